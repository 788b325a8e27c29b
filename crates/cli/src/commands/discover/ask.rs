use std::io::{self, Write};
use std::path::PathBuf;

use mnet_discovery::{Answers, Filter, Link, Method, Question, Ranker, Scorer, Search, Task};
use mnet_report::ResultsFolder;
use mnet_tabular::counted;
use mnet_tabular::read::Lines;
use serde::Serialize;

use super::{RecordArgs, TrainingArgs};
use crate::args::Force;
use crate::commands::answer::{Format, deliver};
use crate::console::Console;
use crate::flags::spelled;

const SHOWN: usize = 10;

/// Rank the concepts that the literature ties to A without linking the two
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet discover open \"Migraine Disorders\" --input pubmed/ --cutoff 1985",
    mut_arg("method", |arg| arg.help(Method::grammar(Task::Open)))
)]
pub struct Open {
    /// A concept's identifier or name
    a: String,
    #[command(flatten)]
    common: Ask,
}

/// Rank the concepts that connect A to C
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  mnet discover closed \"Migraine Disorders\" Magnesium --input pubmed/",
    mut_arg("method", |arg| arg.help(Method::grammar(Task::Closed)))
)]
pub struct Closed {
    /// A concept's identifier or name
    a: String,
    /// Another
    c: String,
    #[command(flatten)]
    common: Ask,
}

#[derive(clap::Args, Serialize)]
#[serde(rename_all = "kebab-case")]
struct Ask {
    #[arg(long, value_name = "NAME", default_value = "default", conflicts_with = "ranker")]
    method: String,
    /// Use a ranker from --save-ranker, and train nothing
    #[arg(long, value_name = "FILE")]
    ranker: Option<PathBuf>,
    /// Keep the trained ranker for other questions
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    save_ranker: Option<PathBuf>,
    /// Answer only with concepts of these types, such as Chemical or Gene
    #[arg(long = "type", value_name = "TYPE,...", value_delimiter = ',')]
    types: Vec<String>,
    /// Concepts to leave out of the answers and their paths, one identifier or name a line
    #[arg(long, value_name = "FILE")]
    stop_list: Option<PathBuf>,
    /// Keep MeSH's check tags, such as Humans, Male and Rats
    #[arg(long)]
    check_tags: bool,
    /// Answers to print [default: 10 as text, all as a table]
    #[arg(long, value_name = "N", alias = "top-k")]
    #[serde(skip)]
    top: Option<usize>,
    /// Text to read, or a table
    #[arg(long, value_enum, default_value_t = Format::Text)]
    #[serde(skip)]
    format: Format,
    /// A folder for all answers, and the links and documents behind them
    #[arg(long, value_name = "DIR")]
    #[serde(skip)]
    out: Option<PathBuf>,
    #[command(flatten)]
    #[serde(skip)]
    force: Force,
    #[command(flatten)]
    #[serde(flatten)]
    records: RecordArgs,
    #[command(flatten)]
    #[serde(flatten)]
    training: TrainingArgs,
}

impl Open {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        self.common.run(&self.a, None, console)
    }
}

impl Closed {
    pub fn run(self, console: &Console) -> anyhow::Result<()> {
        self.common.run(&self.a, Some(&self.c), console)
    }
}

impl Ask {
    fn run(&self, a: &str, c: Option<&str>, console: &Console) -> anyhow::Result<()> {
        let (task, training) =
            (if c.is_some() { Task::Closed } else { Task::Open }, self.training.training());
        training.check()?;
        let saved = self.ranker.as_deref().map(Ranker::open).transpose()?;
        let method =
            saved.as_ref().map_or_else(|| Method::named(&self.method, task), |ranker| Ok(ranker.method()))?;
        let outputs = self.force.outputs(
            &format!("discover {task}"),
            self.records.paths().chain(&self.ranker).chain(&self.stop_list),
        );
        let folder = self
            .out
            .as_ref()
            .map(|out| ResultsFolder::new(out, &[&["answers.tsv", "links.tsv"]], &outputs))
            .transpose()?;
        let ranker_file =
            self.save_ranker.as_ref().map(|path| Ranker::FILE.claim(path, &outputs)).transpose()?;
        if ranker_file.as_ref().is_some_and(|file| file.is_standard_output()) {
            return Err(
                mnet::Error::usage("the answers go to standard output, so the ranker needs a file").into()
            );
        }
        let stop_list = self.stop_list.as_deref().map(|path| Filter::read_stop_list(Lines::open(path)?));
        let stop_list = stop_list.transpose()?.unwrap_or_default();
        let filter = Filter { check_tags: self.check_tags, stop_list, types: self.types.clone() };

        let sources = self.records.files();
        let literature = self.records.literature(&sources, console);
        let graph = saved.as_ref().map_or_else(|| literature.graph(method), |it| literature.graph_for(it))?;
        super::note_graph(&graph, console);
        let search = Search::new(&graph, a, c, &filter)?;
        search.warnings.iter().chain(&search.note).for_each(|note| console.note(spelled(note)));

        let ranker = saved.map_or_else(|| Ranker::train(&graph, task, method, training, console), Ok)?;
        ranker.training_note().into_iter().for_each(|note| console.note(note));
        ranker_file.iter().try_for_each(|file| file.write(|out| ranker.write(out)))?;
        let printed = self.top.unwrap_or(if self.format == Format::Text { SHOWN } else { usize::MAX });
        let most = if folder.is_some() { usize::MAX } else { printed };
        let mut answers = search.answer(&Scorer::new(&graph, &ranker)?, most)?;

        if let Some(mut folder) = folder {
            folder.add("answers.tsv", |out| answers.table().write_tsv(out))?;
            folder.add("links.tsv", |out| answers.links_table().write_tsv(out))?;
            folder.record("question", [a].into_iter().chain(c).collect::<Vec<_>>());
            folder.record("method", method.to_string());
            folder.record("cutoff", graph.cutoff());
            let files: Vec<_> = super::files(&graph).chain(&self.ranker).chain(&self.stop_list).collect();
            folder.commit_settings(self, Some(training.seed), &files)?;
        }
        answers.best.truncate(printed);
        deliver(None, console, |out| match self.format {
            Format::Text => describe(out, &answers, method),
            Format::Tsv => answers.table().write_tsv(out),
        })?;
        if let Some(out) = &self.out {
            console.note(format_args!("All answers and their links are in {}", out.display()));
        }
        Ok(())
    }
}

fn describe(out: &mut dyn Write, answers: &Answers, method: Method) -> io::Result<()> {
    let concepts = &answers.graph.corpus().concepts;
    let question = match answers.question {
        Question::Open(a) => format!("What may be linked to {}?", concepts.full_name(a)),
        Question::Closed(a, c) => {
            format!("What connects {} to {}?", concepts.full_name(a), concepts.full_name(c))
        }
    };
    writeln!(out, "{question} The best of {}, by {method}:", counted(answers.candidates, "candidate"))?;
    for (rank, answer) in (1..).zip(&answers.best) {
        let decimals = if answer.score.fract() == 0.0 {
            0
        } else {
            (3.0 - answer.score.abs().log10().floor()).clamp(1.0, 9.0) as usize
        };
        write!(out, "\n{rank:3}. {}  score {:.decimals$}", concepts.full_name(answer.concept), answer.score)?;
        if answers.question.task() == Task::Open {
            write!(out, ", {}", counted(answer.path_count, "path"))?;
        }
        writeln!(out)?;
        for path in &answer.paths {
            let ([first, second], via) = (&path.links, concepts.label(path.via));
            let (a, c) = (concepts.label(first.ends[0]), concepts.label(second.ends[1]));
            writeln!(out, "     {a} -[{}]- {via} -[{}]- {c}", sources(first), sources(second))?;
        }
    }
    Ok(())
}

/// The latest documents that state a link, and how many more do.
fn sources(link: &Link) -> String {
    match (link.documents.join(", "), link.count as usize - link.documents.len()) {
        (named, _) if named.is_empty() => format!("since {}", link.first_year),
        (named, 0) => named,
        (named, more) => format!("{named} +{more}"),
    }
}
