use std::io::{self, Write};
use std::path::PathBuf;

use mnet::data::Proteins;
use mnet::{Contribution, Explanation};
use mnet_store::Signature;

use super::answer::{self, Format, deliver, full_name};
use crate::args::Force;
use crate::console::Console;
use crate::summary::print_table;

const UNREACHED: &str = "No protein with this term can be reached through the networks that have weight.";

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
    #[command(flatten)]
    force: Force,
}

impl Explain {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        let signatures = vec![
            Signature::Start(b"protein\tnetwork\tcontribution\tneighbour\tsymbol".into()),
            Signature::Test(|text| {
                text.contains("\n\nBy network:\n  ") || text.ends_with(&format!(".\n{UNREACHED}\n"))
            }),
        ];
        let outputs = self.force.outputs("explain", [&self.model]);
        let out = self.out.as_ref().map(|out| outputs.file_of_any(out, signatures)).transpose()?;

        let predictor = answer::open(&self.model, console)?;
        let (model, names) = (predictor.model(), &predictor.model().dataset().proteins);
        let explanation = predictor.explain(model.protein(&self.protein)?, model.term(&self.term)?)?;
        if self.format == Format::Tsv {
            console.note(headline(&explanation, names));
        }
        deliver(out.as_ref(), console, |out| match self.format {
            Format::Text => describe(out, &explanation, names, self.top),
            Format::Tsv => explanation.table().write_tsv(out),
        })
    }
}

fn headline(explanation: &Explanation, names: &Proteins) -> String {
    let Explanation { protein, aspect, term, is_known, score, probability, .. } = explanation;
    let (protein, term) = (full_name(names, *protein), format!("{} {}", term.id, term.name));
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

fn describe(
    mut out: &mut dyn Write,
    explanation: &Explanation,
    names: &Proteins,
    top: usize,
) -> io::Result<()> {
    writeln!(out, "{}", headline(explanation, names))?;
    if explanation.contributions.is_empty() {
        return writeln!(out, "{UNREACHED}");
    }
    let number = |value: f64| format!("{value:7.4}");

    writeln!(out, "\nBy network:")?;
    let networks = explanation.by_network().into_iter().map(|(name, sum)| vec![number(sum), name.into()]);
    print_table(&mut out, &networks.collect::<Vec<_>>())?;

    writeln!(out, "\nBy annotated protein:")?;
    let row = |(sum, parts): (f64, &[Contribution])| {
        vec![number(sum), full_name(names, parts[0].source), route(explanation, parts)]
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
    let direct: Vec<&str> = parts.iter().filter(|part| part.is_neighbour).map(|part| part.network).collect();
    if parts[0].source == explanation.protein {
        "its own label".into()
    } else if direct.is_empty() {
        format!("through other proteins, most of all in {}", parts[0].network)
    } else {
        format!("a neighbour in {}", direct.join(", "))
    }
}
