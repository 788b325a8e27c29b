//! The tables that `discover` gives.

use std::io::{self, Write};

use mnet_discovery::{Answers, Benchmark, CaseRank, CaseRanks, RankedCase};
use mnet_experiment::{Cell, Error, ResultsFolder};

/// A row for each answer, best first. Lists in a cell are parted by `|`.
pub fn write_answers(answers: &Answers, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "rank\tconcept\tname\tscore\tpaths\tvia\tvia_names\tdocuments")?;
    let concepts = &answers.graph.corpus().concepts;
    (1..).zip(&answers.best).try_for_each(|(rank, answer): (usize, _)| {
        let (id, name) = (Cell(concepts.id(answer.concept)), Cell(concepts.name(answer.concept)));
        write!(out, "{rank}\t{id}\t{name}\t{:?}\t{}", answer.score, answer.path_count)?;
        let [via, names, documents] = answers.lists(answer);
        writeln!(out, "\t{}\t{}\t{}", Cell(&via), Cell(&names), Cell(&documents))
    })
}

/// Adds the answers, and a row for each link on their strongest paths.
pub fn add_answers(folder: &mut ResultsFolder, answers: &Answers) -> Result<(), Error> {
    folder.add("answers.tsv", |out| write_answers(answers, out))?;
    folder.add("links.tsv", |out| {
        writeln!(out, "concept\tvia\tfrom\tto\tfirst_year\tdocument_count\tdocuments")?;
        let id = |concept| Cell(answers.graph.corpus().concepts.id(concept));
        for (answer, path) in answers.best.iter().flat_map(|it| it.paths.iter().map(move |path| (it, path))) {
            for link in &path.links {
                let ([from, to], documents) = (link.ends.map(id), link.documents.join("|"));
                write!(out, "{}\t{}\t{from}\t{to}", id(answer.concept), id(path.via))?;
                writeln!(out, "\t{}\t{}\t{}", link.first_year, link.count, Cell(&documents))?;
            }
        }
        Ok(())
    })
}

pub fn add_benchmark(folder: &mut ResultsFolder, benchmark: &Benchmark) -> Result<(), Error> {
    folder.record("cutoff", benchmark.graph.cutoff());
    folder.record("queries", benchmark.queries);
    folder.record("notes", [&benchmark.accounts[..], &benchmark.notes].concat());
    add_method_metrics(folder, benchmark.rows())
}

/// Adds every method's rank in every case, and their means and medians.
pub fn add_case_ranks(folder: &mut ResultsFolder, found: &CaseRanks) -> Result<(), Error> {
    folder.record("notes", found.notes.clone());
    folder.add("cases.tsv", |out| {
        writeln!(out, "method\tcase\tcutoff\trank\tcandidates\tties\ttoo_many_ties")?;
        found.rows().try_for_each(|(method, RankedCase { name, cutoff, candidates, .. }, own)| {
            let (name, CaseRank { rank, ties }) = (Cell(name), own);
            writeln!(out, "{method}\t{name}\t{cutoff}\t{rank}\t{candidates}\t{ties}\t{}", own.is_tied())
        })
    })?;
    add_method_metrics(
        folder,
        found.plan.methods.iter().enumerate().flat_map(|(at, method)| {
            let (mean, median, _) = found.summary(at);
            [(method.to_string(), "mean_rank", mean), (method.to_string(), "median_rank", median)]
        }),
    )
}

fn add_method_metrics(
    folder: &mut ResultsFolder,
    mut rows: impl Iterator<Item = (String, &'static str, f64)>,
) -> Result<(), Error> {
    folder.add("metrics.tsv", |out| {
        writeln!(out, "method\tmetric\tvalue")?;
        rows.try_for_each(|(method, metric, value)| writeln!(out, "{method}\t{metric}\t{value}"))
    })
}
