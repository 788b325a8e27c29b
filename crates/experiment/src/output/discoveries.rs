//! The tables that `discover` gives.

use std::io::{self, Write};

use super::{Cell, ResultsFolder};
use crate::{Answers, Benchmark, CaseRank, CaseRanks, Error, RANK_METRICS, RankedCase};

impl Answers<'_> {
    /// A row for each answer, best first. Lists in a cell are parted by `|`.
    pub fn write_table(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "rank\tconcept\tname\tscore\tpaths\tvia\tvia_names\tdocuments")?;
        let (concepts, mut digits) = (&self.graph.corpus().concepts, zmij::Buffer::new());
        (1..).zip(&self.best).try_for_each(|(rank, answer): (usize, _)| {
            let (id, name) = (Cell(concepts.id(answer.concept)), Cell(concepts.name(answer.concept)));
            write!(out, "{rank}\t{id}\t{name}\t{}\t{}", digits.format(answer.score), answer.path_count)?;
            let [via, names, documents] = self.lists(answer);
            writeln!(out, "\t{}\t{}\t{}", Cell(&via), Cell(&names), Cell(&documents))
        })
    }

    /// The identifiers and the names of an answer's linking concepts, and its documents, each parted by `|`.
    pub fn lists(&self, answer: &crate::Answer) -> [String; 3] {
        let (concepts, via) = (&self.graph.corpus().concepts, || answer.paths.iter().map(|path| path.via));
        [
            via().map(|it| concepts.id(it)).collect(),
            via().map(|it| concepts.label(it)).collect(),
            answer.documents(),
        ]
        .map(|items| items.join("|"))
    }
}

impl Benchmark {
    /// The method, the metric and the value of each row of `metrics.tsv`.
    pub fn rows(&self) -> impl Iterator<Item = (String, &'static str, f64)> {
        self.plan.methods.iter().zip(&self.values).flat_map(|(method, values)| {
            RANK_METRICS.into_iter().zip(*values).map(|(metric, value)| (method.to_string(), metric, value))
        })
    }
}

impl ResultsFolder {
    /// Adds the answers, and a row for each link on their strongest paths.
    pub fn add_answers(&mut self, answers: &Answers) -> Result<(), Error> {
        self.add("answers.tsv", |out| answers.write_table(out))?;
        self.add("links.tsv", |out| {
            writeln!(out, "concept\tvia\tfrom\tto\tfirst_year\tdocument_count\tdocuments")?;
            let id = |concept| Cell(answers.graph.corpus().concepts.id(concept));
            for (answer, path) in
                answers.best.iter().flat_map(|it| it.paths.iter().map(move |path| (it, path)))
            {
                for link in &path.links {
                    let ([from, to], documents) = (link.ends.map(id), link.documents.join("|"));
                    write!(out, "{}\t{}\t{from}\t{to}", id(answer.concept), id(path.via))?;
                    writeln!(out, "\t{}\t{}\t{}", link.first_year, link.count, Cell(&documents))?;
                }
            }
            Ok(())
        })
    }

    pub fn add_benchmark(&mut self, benchmark: &Benchmark) -> Result<(), Error> {
        self.record("cutoff", benchmark.graph.cutoff());
        self.record("queries", benchmark.queries);
        self.record("notes", [&benchmark.accounts[..], &benchmark.notes].concat());
        self.add_method_metrics(benchmark.rows())
    }

    /// Adds every method's rank in every case, and their means and medians.
    pub fn add_case_ranks(&mut self, found: &CaseRanks) -> Result<(), Error> {
        self.record("notes", found.notes.clone());
        self.add("cases.tsv", |out| {
            writeln!(out, "method\tcase\tcutoff\trank\tcandidates\tties\ttoo_many_ties")?;
            found.rows().try_for_each(|(method, RankedCase { name, cutoff, candidates, .. }, own)| {
                let (name, CaseRank { rank, ties }) = (Cell(name), own);
                writeln!(out, "{method}\t{name}\t{cutoff}\t{rank}\t{candidates}\t{ties}\t{}", own.is_tied())
            })
        })?;
        self.add_method_metrics(found.plan.methods.iter().enumerate().flat_map(|(at, method)| {
            let (mean, median, _) = found.summary(at);
            [(method.to_string(), "mean_rank", mean), (method.to_string(), "median_rank", median)]
        }))
    }

    fn add_method_metrics(
        &mut self,
        mut rows: impl Iterator<Item = (String, &'static str, f64)>,
    ) -> Result<(), Error> {
        self.add("metrics.tsv", |out| {
            writeln!(out, "method\tmetric\tvalue")?;
            rows.try_for_each(|(method, metric, value)| writeln!(out, "{method}\t{metric}\t{value}"))
        })
    }
}
