use std::io::{self, Write};
use std::path::PathBuf;

use mnet_experiment::{Explanation, Model};
use mnet_solver::Contribution;

use super::answer::{Format, deliver, full_name};
use crate::console::Console;
use crate::summary::print_table;

/// Show the annotated proteins and the networks that carry a prediction
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mnet explain human.mnet BRCA1 GO:0006281")]
pub struct Explain {
    /// A model from `mnet train`
    #[arg(value_name = "FILE.mnet")]
    model: PathBuf,
    /// Any of the protein's names
    protein: String,
    /// The term's identifier or name
    term: String,
    /// Annotated proteins to name in the text
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Text to read, or a table of every annotated protein and network
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Explain {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        if let Some(out) = &self.out {
            super::refuse_to_overwrite(out, [&self.model])?;
        }
        let model = Model::open(&self.model)?;
        let explanation = model.explain(&self.protein, &self.term)?;
        if self.format == Format::Tsv {
            console.note(headline(&explanation));
        }
        deliver(self.out.as_deref(), console, |out| match self.format {
            Format::Text => describe(out, &explanation, self.top),
            Format::Tsv => explanation.write_table(out),
        })
    }
}

fn headline(explanation: &Explanation) -> String {
    let Explanation { dataset, protein, aspect, term, is_known, score, probability, .. } = explanation;
    let (protein, term) = (full_name(&dataset.proteins, *protein), format!("{} {}", term.id, term.name));
    let known = if *is_known { " It was trained with this term." } else { "" };
    let term = term.trim_end();
    match probability {
        None => format!("{protein} scores {score:.4} for {term} ({aspect}).{known}"),
        Some(probability) => format!(
            "{protein} has {term} ({aspect}) with probability {probability:.3}.{known}\n\
             The parts sum to its MNet score of {score:.4}, one of the kinds of evidence behind that probability."
        ),
    }
}

fn describe(mut out: &mut dyn Write, explanation: &Explanation, top: usize) -> io::Result<()> {
    writeln!(out, "{}", headline(explanation))?;
    if explanation.contributions.is_empty() {
        return writeln!(
            out,
            "No protein with this term can be reached through the networks that have weight."
        );
    }
    let number = |value: f64| format!("{value:7.4}");

    writeln!(out, "\nBy network:")?;
    let networks = explanation.by_network().into_iter().map(|(name, sum)| vec![number(sum), name.into()]);
    print_table(&mut out, &networks.collect::<Vec<_>>())?;

    writeln!(out, "\nBy annotated protein:")?;
    let row = |(sum, parts): (f64, &[Contribution])| {
        vec![
            number(sum),
            full_name(&explanation.dataset.proteins, parts[0].source),
            route(explanation, parts),
        ]
    };
    let mut rows: Vec<Vec<String>> = explanation.by_source().take(top).map(row).collect();
    let others: Vec<f64> = explanation.by_source().skip(top).map(|(sum, _)| sum).collect();
    if !others.is_empty() {
        rows.push(vec![number(others.iter().sum()), format!("{} more", others.len())]);
    }
    print_table(&mut out, &rows)
}

/// How one annotated protein's label arrives.
fn route(explanation: &Explanation, parts: &[Contribution]) -> String {
    let direct: Vec<&str> =
        parts.iter().filter(|part| part.is_neighbour).map(|part| explanation.network_name(part)).collect();
    if parts[0].source == explanation.protein {
        "its own label".into()
    } else if direct.is_empty() {
        format!("through other proteins, most of all in {}", explanation.network_name(&parts[0]))
    } else {
        format!("a neighbour in {}", mnet_experiment::examples(direct.into_iter()))
    }
}
