//! What each network is worth.

use mnet::metrics::{MeanSd, Metric};
use mnet::study::{Relevance, Run};

use super::common::{STAR, distinct, title};
use crate::chart::{Estimate, RowBars};
use crate::section::Section;
use crate::{CaptionedTable, Field, Value};

const CAPTION: &str = "MNet's MacroF1 on each network alone, its weights, and what MNet loses without it.";

pub(super) fn section(aspects: &[Relevance]) -> Section {
    let methods = distinct(aspects.iter().flat_map(|aspect| &aspect.together).map(Run::name));
    let (mut rows, mut agreement) = (Vec::new(), Vec::new());
    let mut section = Section::new("Network relevance", []);
    for found in aspects {
        let run_of = |method: &str| found.together.iter().find(|run| run.name() == method);
        let weights: Vec<_> = methods.iter().map(|method| run_of(method)?.weights()).collect();
        let weight = |method: usize, network: usize| {
            weights[method].as_ref().map_or(MeanSd::of([]), |weights| weights[network])
        };
        let order = found.best_alone_first();

        for &network in &order {
            let mut row = vec![
                Field::new("aspect", &found.aspect),
                Field::new("network", &found.networks[network].name),
                Field::titled("macro_f1_alone", "MacroF1 alone", found.alone(network)),
            ];
            row.extend(methods.iter().enumerate().map(|(at, method)| {
                Field::titled(&format!("{method}_weight"), &format!("{method} weight"), weight(at, network))
            }));
            row.extend([Metric::MacroF1, Metric::Fmax].map(|metric| {
                let (key, title) = (format!("{}_lost", metric.name()), format!("{} lost", title(metric)));
                Field::titled(&key, &title, found.loss(network, metric))
            }));
            rows.push(row);
        }
        agreement.extend(found.together.iter().map(|run| {
            vec![
                Field::new("aspect", &found.aspect),
                Field::new("method", &run.name()),
                Field::titled("spearman", "rank correlation", Value::Rounded(found.agreement(run), 2)),
            ]
        }));

        let panel = |title: &str, value: &dyn Fn(usize) -> Estimate| {
            (title.to_string(), order.iter().map(|&network| value(network)).collect())
        };
        let mut panels = vec![panel("MacroF1 alone", &|network| found.alone(network).into())];
        for (at, method) in methods.iter().enumerate() {
            panels.push(panel(&format!("{method} weight"), &|network| weight(at, network).into()));
        }
        panels.push(panel("MacroF1 lost without it", &|network| found.loss(network, Metric::MacroF1).into()));
        let names = order.iter().map(|&network| found.networks[network].name.clone()).collect();
        section.add_figure(
            "relevance",
            &found.aspect,
            "what each network is worth. Whiskers show one sd, and for the loss its 95% interval.",
            RowBars { rows: names, panels, same_scale: false },
        );
    }
    let agreement_caption = "Spearman's correlation between a network's MacroF1 alone and its weight.";
    section.tables = vec![
        CaptionedTable::new("relevance", format!("{CAPTION} {STAR}"), rows).main(),
        CaptionedTable::new("relevance-agreement", agreement_caption, agreement).main(),
    ];
    section
}
