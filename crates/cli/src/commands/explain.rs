use std::io::{self, Write};
use std::path::PathBuf;

use mnet::data::Proteins;
use mnet::{Annotated, Contribution, Explanation};
use mnet_store::Signature;

use super::answer::{self, Format, deliver, full_name};
use crate::args::{Force, NewSequencesArgs};
use crate::console::Console;
use crate::summary::print_table;

const UNREACHED: &str = "No protein with this term can be reached through the networks that have weight.";

/// Show the annotated proteins, networks and homologues that carry a prediction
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
    #[command(flatten)]
    new: NewSequencesArgs,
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
                text.contains("\n\nBy network:\n  ")
                    || text.contains("\n\nBy evidence:\n  ")
                    || text.ends_with(&format!(".\n{UNREACHED}\n"))
            }),
        ];
        let outputs = self.force.outputs("explain", self.new.paths().chain([&self.model]));
        let out = self.out.as_ref().map(|out| outputs.file_of_any(out, signatures)).transpose()?;

        let predictor = answer::open(&self.model, &self.new, console)?;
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
    let Explanation { protein, aspect, term, is_known, is_denied, score, probability, .. } = explanation;
    let (protein, term) = (full_name(names, *protein), format!("{} {}", term.id, term.name));
    let known = match (is_known, is_denied) {
        (true, _) => " It was trained with this term.",
        (_, true) => " The annotations deny it with NOT, so it is never predicted.",
        _ => "",
    };
    let term = term.trim_end();
    match probability {
        None => format!("{protein} scores {score:.4} for {term} ({aspect}).{known}"),
        Some(probability) => {
            format!("{protein} has {term} ({aspect}) with probability {probability:.3}.{known}")
        }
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

    let shows = |value: f64| value.abs() >= 0.00005;

    writeln!(out, "\nBy {}:", if explanation.probability.is_some() { "evidence" } else { "network" })?;
    let networks = explanation.by_network().into_iter().filter(|&(_, sum)| shows(sum));
    print_table(&mut out, &networks.map(|(name, sum)| vec![number(sum), name.into()]).collect::<Vec<_>>())?;

    let sources: Vec<_> = explanation.by_source().filter(|&(_, sum, _)| shows(sum)).collect();
    let (named, others) = sources.split_at(top.min(sources.len()));
    let row = |&(source, sum, parts): &(Annotated, f64, &[Contribution])| {
        let is_own = source.species.is_empty() && source.id == names.ids[explanation.protein.index()];
        let route = if is_own { "its own label".into() } else { route(source, parts) };
        vec![number(sum), answer::with_symbol(source.id, source.symbol), route]
    };
    let mut rows: Vec<Vec<String>> = named.iter().map(row).collect();
    if !others.is_empty() {
        rows.push(vec![number(others.iter().map(|other| other.1).sum()), format!("{} more", others.len())]);
    }
    if !rows.is_empty() {
        writeln!(out, "\nBy annotated protein:")?;
    }
    print_table(&mut out, &rows)
}

/// How one annotated protein's label arrives.
fn route(source: Annotated, parts: &[Contribution]) -> String {
    let direct: Vec<&str> = parts.iter().filter(|part| part.is_neighbour).map(|part| part.network).collect();
    let neighbour = (!direct.is_empty()).then(|| format!("a neighbour in {}", direct.join(", ")));
    let homologue = parts.iter().find_map(|part| part.identity).map(|identity| {
        let species = if source.species.is_empty() { "the same species" } else { source.species };
        format!("a homologue in {species}, {:.0}% identical", 100.0 * identity)
    });
    match homologue.into_iter().chain(neighbour).collect::<Vec<_>>().join("; ") {
        direct if !direct.is_empty() => direct,
        _ if parts[0].network.starts_with('(') => "through other proteins".into(),
        _ => format!("through other proteins, most of all in {}", parts[0].network),
    }
}
