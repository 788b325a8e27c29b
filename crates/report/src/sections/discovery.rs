//! Discovery benchmarks, in the shape of the paper's tables: a row for each family and a column for each rule.

use mnet_discovery::{Benchmark, CaseRank, CaseRanks, Method, RANK_METRICS};

use super::common::distinct;
use crate::chart::{Estimate, RowBars};
use crate::section::Section;
use crate::{CaptionedTable, Field, Value};

/// The table's name, the title and the decimals of each of [`RANK_METRICS`].
const METRICS: [(&str, &str, usize); 4] =
    [("mr", "Mean rank", 1), ("map", "MAP", 4), ("mrr", "MRR", 4), ("r-precision", "R-precision", 4)];
/// With more methods than this, the summary has only each family's best.
const LONGEST_SUMMARY: usize = 20;
const FIRST_COLUMN: &str = "Methods without an aggregator stand in the first column.";

pub(crate) fn benchmark(found: &Benchmark) -> Vec<Section> {
    let methods = &found.plan.methods;
    let (shown, caption) = summarised(methods, "MAP", |at| -found.values[at][1]);
    let value = |at: usize, metric: usize| Value::Rounded(found.values[at][metric], METRICS[metric].2);
    let row = |&at: &usize| {
        let values =
            (0..4).map(|metric| Field::titled(RANK_METRICS[metric], METRICS[metric].1, value(at, metric)));
        [Field::new("method", &methods[at].to_string())].into_iter().chain(values).collect()
    };
    let mut summary =
        Section::new("Summary", [CaptionedTable::new("summary", caption, shown.iter().map(row)).main()]);
    let panel = |metric: usize| {
        (
            METRICS[metric].1.into(),
            shown.iter().map(|&at| Estimate::exact(found.values[at][metric])).collect(),
        )
    };
    let rows = shown.iter().map(|&at| methods[at].to_string()).collect();
    let bars = RowBars { rows, panels: [1, 0].map(panel).into(), same_scale: false };
    summary.add_figure(
        "methods",
        &found.plan.task.to_string(),
        "a higher MAP and a lower mean rank are better.",
        bars,
    );
    summary.notes = found.notes.iter().chain(&found.warnings).map(ToString::to_string).collect();

    let table = |metric: usize| {
        by_rule(METRICS[metric].0, &format!("{}.", METRICS[metric].1), methods, |at| value(at, metric))
    };
    vec![summary, Section::new("Every method", (0..4).map(table))]
}

pub(crate) fn cases(found: &CaseRanks) -> Vec<Section> {
    let methods = &found.plan.methods;
    let star = format!("A star marks more than {} ties with a known answer.", CaseRank::MOST_TIES);
    let rank = |rank: f64, is_tied: bool| Value::Text(format!("{rank:.1}{}", if is_tied { "*" } else { "" }));
    let mean = |at| rank(found.summary(at).0, found.summary(at).2);
    let median = |at| rank(found.summary(at).1, found.summary(at).2);

    let (shown, caption) = summarised(methods, "mean rank", |at| found.summary(at).0);
    let row = |&at: &usize| {
        let overall = [
            Field::new("method", &methods[at].to_string()),
            Field::new("mean", mean(at)),
            Field::new("median", median(at)),
        ];
        // One column a case reads well only for a few; cases.tsv has all.
        let cases = found
            .cases
            .iter()
            .take(10)
            .map(|case| Field::new(&case.name, rank(case.ranks[at].rank, case.ranks[at].is_tied())));
        overall.into_iter().chain(cases).collect()
    };
    let table = CaptionedTable::new(
        "summary",
        format!("The known answers' ranks. {caption} {star}"),
        shown.iter().map(row),
    );
    let tables = [
        by_rule("mean-rank", &format!("Mean rank. {star}"), methods, mean),
        by_rule("median-rank", &format!("Median rank. {star}"), methods, median),
    ];
    vec![
        Section {
            notes: found.warnings.iter().map(ToString::to_string).collect(),
            ..Section::new("Summary", [table.main()])
        },
        Section::new("Every method", tables),
    ]
}

/// The places of the methods to sum up with, lowest `loss` first, and a caption that says which they are.
fn summarised(methods: &[Method], measure: &str, loss: impl Fn(usize) -> f64) -> (Vec<usize>, String) {
    let mut order: Vec<usize> = (0..methods.len()).collect();
    order.sort_by(|&a, &b| loss(a).total_cmp(&loss(b)));
    if methods.len() <= LONGEST_SUMMARY {
        return (order, format!("Methods by {measure}."));
    }
    let families = distinct(order.iter().map(|&at| methods[at].family));
    let best = families
        .into_iter()
        .filter_map(|family| order.iter().copied().find(|&at| methods[at].family == family));
    (
        best.collect(),
        format!("Methods by {measure}, each metric and net with the rule that did best on these queries."),
    )
}

fn by_rule(
    name: &'static str,
    caption: &str,
    methods: &[Method],
    value: impl Fn(usize) -> Value,
) -> CaptionedTable {
    let rule = |method: &Method| method.rule().collect::<Vec<_>>().join("/");
    let mut rules = distinct(methods.iter().map(rule).filter(|rule| !rule.is_empty()));
    let caption = if rules.is_empty() { caption.into() } else { format!("{caption} {FIRST_COLUMN}") };
    if rules.is_empty() {
        rules.push("value".into());
    }
    let row = |family| {
        let cell = |(column, title): (usize, &String)| {
            let fits = |method: &Method| {
                method.family == family
                    && (rule(method) == *title || (column == 0 && method.aggregator.is_none()))
            };
            Field::new(title, methods.iter().position(fits).map_or(Value::Exact(f64::NAN), &value))
        };
        [Field::new("approach", &family.to_string())]
            .into_iter()
            .chain(rules.iter().enumerate().map(cell))
            .collect()
    };
    CaptionedTable::new(
        name,
        caption,
        distinct(methods.iter().map(|method| method.family)).into_iter().map(row),
    )
}
