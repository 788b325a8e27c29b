//! What each network is worth.

use mnet::metrics::{MeanSd, Metric};
use mnet::study::{Relevance, Run, TermGain};

use super::common::{STAR, distinct};
use super::words::{run_words, title};
use crate::chart::{Estimate, RowBars};
use crate::section::Section;
use crate::{CaptionedTable, Field, Value};

/// A term counts as helped or harmed if its average precision changes by this much.
const CLEAR_GAIN: f64 = 0.05;
/// For each network.
const TERMS_LISTED: usize = 10;
const CAPTION: &str = "MNet's MacroF1 on each network alone, its weights, and what MNet loses without it.";

pub(super) fn section(aspects: &[Relevance]) -> Section {
    let methods = distinct(aspects.iter().flat_map(|aspect| &aspect.together).map(Run::name));
    let (mut rows, mut agreement, mut terms) = (Vec::new(), Vec::new(), Vec::new());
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
            let mut gains = found.term_gains(network);
            row.extend([("helped", 1.0), ("harmed", -1.0)].map(|(word, sign)| {
                let count = gains.iter().filter(|it| sign * it.gain >= CLEAR_GAIN).count();
                Field::titled(&format!("terms_{word}"), &format!("terms {word}"), count)
            }));
            rows.push(row);
            // A parent with the same proteins as its child would only repeat it.
            gains.dedup_by_key(|it| (it.term.members, it.term.ap, it.gain));
            let best = gains.iter().take_while(|it| it.gain >= CLEAR_GAIN).take(TERMS_LISTED);
            terms.extend(best.map(|gain| term_row(found, network, gain)));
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
            panels.push(panel(&run_of(method).map_or(method.clone(), run_words), &|network| {
                weight(at, network).into()
            }));
        }
        panels.push(panel("MacroF1 lost without it", &|network| found.loss(network, Metric::MacroF1).into()));
        let names = order.iter().map(|&network| found.networks[network].name.clone()).collect();
        section.add_figure(
            "relevance",
            &found.aspect,
            "what each network is worth: MacroF1 alone, its share of each method's weight, and the loss without it. Whiskers show one sd, and for the loss its 95% interval.",
            RowBars { rows: names, panels, same_scale: false },
        );
    }
    let agreement_caption = "Spearman's correlation between a network's MacroF1 alone and its weight.";
    let counted = format!(
        "A term is helped or harmed if the network changes its average precision (AP) by {CLEAR_GAIN} or more. \
         A network that adds only noise harms at least as many as it helps."
    );
    let terms_caption =
        format!("The terms that each network helps most, up to {TERMS_LISTED}, with the folds pooled.");
    section.tables = vec![
        CaptionedTable::new("relevance", format!("{CAPTION} {counted} {STAR}"), rows).main(),
        CaptionedTable::new("relevance-terms", terms_caption, terms),
        CaptionedTable::new("relevance-agreement", agreement_caption, agreement).main(),
    ];
    section
}

fn term_row(found: &Relevance, network: usize, &TermGain { term, gain }: &TermGain) -> Vec<Field> {
    vec![
        Field::new("aspect", &found.aspect),
        Field::new("network", &found.networks[network].name),
        Field::new("term", &term.id),
        Field::new("name", &term.name),
        Field::new("members", term.members),
        Field::titled("ap_without", "AP without it", Value::Rounded(term.ap - gain, 3)),
        Field::titled("ap", "AP with it", Value::Rounded(term.ap, 3)),
        Field::new("gain", Value::Rounded(gain, 3)),
    ]
}
