//! Literature-based discovery: a ranker on its graph, and benchmarks.

use std::path::PathBuf;
use std::sync::Arc;

use mnet_discovery::{
    BenchmarkPlan, Embedding, Error, Graph, Inquiry, Literature, Method, Ranker, Scorer, Sources, Task,
    Trainer, Training, Year,
};
use mnet_graph::Memory;
use mnet_interrupt::Silent;
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;

use crate::failure::Failure;
use crate::input::Input;
use crate::table::{Column, Table};
use crate::wording::reworded;
use crate::work::Threads;

/// An `mnet._discovery.Records`: the data and the settings of one call.
#[derive(FromPyObject)]
pub struct Records {
    input: Vec<Input>,
    years: Option<Input>,
    names: Option<Input>,
    task: String,
    cutoff: Option<Year>,
    seed: u64,
    dimensions: usize,
    samples: Option<u64>,
    examples: usize,
    epochs: Option<usize>,
}

/// A ranker that is ready for the questions of one graph.
#[pyclass(frozen, module = "mnet._native")]
pub struct Discoverer {
    graph: Arc<Graph>,
    ranker: Ranker,
    scorer: Scorer,
}

/// What [`Records`] come to, with one more table if the work needs it.
struct Setting<'a> {
    literature: Literature<'a>,
    task: Task,
    training: Training,
    table: Option<PathBuf>,
}

impl Records {
    /// Does `work` on the records and on a `table`, which messages call by its name.
    fn with<T>(
        self,
        table: Option<(&str, Input)>,
        work: impl FnOnce(Setting) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let Self { cutoff, seed, dimensions, samples, examples, epochs, .. } = self;
        let (task, training) = (self.task.parse()?, Training { dimensions, samples, examples, epochs, seed });
        training.check()?;
        let mut memory = Memory::default();
        let mut add = |name: &str, input: Input| memory.add(name, input.source);
        let sources = Sources {
            input: (1..)
                .zip(self.input)
                .map(|(place, input): (usize, _)| add(&format!("records_{place}"), input))
                .collect(),
            years: self.years.map(|input| add("years", input)),
            names: self.names.map(|input| add("names", input)),
        };
        let table = table.map(|(name, input)| add(name, input));
        let literature =
            Literature { sources: &sources, cutoff, open: &|path| memory.open(path), progress: &Silent };
        work(Setting { literature, task, training, table }).map_err(|error| match error {
            Error::Input(error) => memory.show_row(error).into(),
            other => other.into(),
        })
    }
}

#[pymethods]
impl Discoverer {
    /// Trains the `method`, or else opens the file `saved`.
    #[new]
    fn new(
        py: Python<'_>,
        records: Records,
        method: &str,
        saved: Option<PathBuf>,
        threads: Threads,
    ) -> PyResult<Self> {
        let fit = |Setting { literature, task, training, .. }: Setting| {
            let (graph, ranker) = match saved {
                Some(path) => {
                    let ranker = Ranker::open(&path)?;
                    (literature.graph_for(&ranker)?, ranker)
                }
                None => {
                    let method = Method::named(method, task)?;
                    let graph = literature.graph(&[method])?;
                    let ranker = Trainer::new(&graph, task, training, &Silent).ranker(method)?;
                    (graph, ranker)
                }
            };
            Ok(Self { scorer: Scorer::of_ranker(&graph, &ranker)?, graph, ranker })
        };
        threads.run(py, || records.with(None, fit))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        Ok(py.detach(|| self.ranker.save(&path)).map_err(Failure::from)?)
    }

    /// The method, the cut-off, and what was loaded and learned.
    fn describe(&self) -> (String, Year, String) {
        let lines = [self.graph.corpus().to_string(), self.graph.to_string()]
            .into_iter()
            .chain(self.ranker.account());
        (self.ranker.method().to_string(), self.graph.cutoff(), lines.collect::<Vec<_>>().join("\n"))
    }

    fn cautions(&self) -> Vec<String> {
        self.ranker.account().filter(|_| self.ranker.fell_back()).into_iter().collect()
    }

    fn answer(
        &self,
        py: Python<'_>,
        a: &str,
        c: Option<&str>,
        top: Option<usize>,
        threads: Threads,
    ) -> PyResult<(Table, Option<String>)> {
        threads.run(py, || {
            let inquiry = Inquiry::new(&self.graph, a, c)?;
            let answers = inquiry.answer(&self.scorer, top.unwrap_or(usize::MAX))?;
            let (concepts, best) = (&self.graph.corpus().concepts, || answers.best.iter());
            let lists: Vec<[String; 3]> = best().map(|answer| answers.lists(answer)).collect();
            let table = Table::default()
                .with("rank", Column::Whole((1..).take(lists.len()).collect()))
                .with("concept", Column::text(best().map(|answer| concepts.id(answer.concept))))
                .with("name", Column::text(best().map(|answer| concepts.name(answer.concept))))
                .with("score", Column::Single(best().map(|answer| answer.score).collect()))
                .with("paths", Column::Whole(best().map(|answer| answer.path_count as i64).collect()));
            let titles = ["via", "via_names", "documents"].into_iter().enumerate();
            let table = titles.fold(table, |table, (at, title)| {
                table.with(title, Column::text(lists.iter().map(|it| &it[at])))
            });
            Ok((table, inquiry.note()))
        })
    }
}

#[pyfunction]
pub fn embed(
    py: Python<'_>,
    records: Records,
    threads: Threads,
) -> PyResult<(Vec<String>, Bound<'_, PyArray2<f32>>)> {
    let train = |Setting { literature, training, .. }: Setting| {
        Embedding::train(&*literature.graph_to_embed()?, &training, &Silent)
    };
    let embedding = threads.run(py, || records.with(None, train))?;
    let ids: Vec<String> = embedding.vectors().map(|(id, _)| id.into()).collect();
    let values: Vec<f32> = embedding.vectors().flat_map(|(_, vector)| vector).copied().collect();
    let shape = [ids.len(), values.len() / ids.len()];
    Ok((ids, values.into_pyarray(py).reshape(shape)?))
}

#[pyfunction]
pub fn benchmark(
    py: Python<'_>,
    records: Records,
    methods: Vec<String>,
    runs: usize,
    queries: Option<Input>,
    max_queries: Option<usize>,
    threads: Threads,
) -> PyResult<(Table, Vec<String>)> {
    let run = |Setting { literature, task, training, table }: Setting| {
        let found = BenchmarkPlan::new(&methods, Some(task), training, runs)?.run(
            literature,
            table.as_deref(),
            max_queries,
        )?;
        let rows: Vec<_> = found.rows().collect();
        let table = Table::default()
            .with("method", Column::text(rows.iter().map(|row| &row.0)))
            .with("metric", Column::text(rows.iter().map(|row| row.1)))
            .with("value", Column::Double(rows.iter().map(|row| row.2).collect()));
        Ok((table, found.notes.iter().map(reworded).collect()))
    };
    threads.run(py, || records.with(queries.map(|input| ("queries", input)), run))
}

#[pyfunction]
pub fn rank_cases(
    py: Python<'_>,
    records: Records,
    methods: Vec<String>,
    runs: usize,
    cases: Input,
    threads: Threads,
) -> PyResult<(Table, Vec<String>)> {
    let run = |Setting { literature, task, training, table }: Setting| {
        let found = BenchmarkPlan::new(&methods, Some(task), training, runs)?
            .rank_cases(literature, &table.unwrap_or_default())?;
        let rows: Vec<_> = found.rows().collect();
        let table = Table::default()
            .with("method", Column::text(rows.iter().map(|(method, ..)| method.to_string())))
            .with("case", Column::text(rows.iter().map(|(_, case, _)| &case.name)))
            .with("cutoff", Column::Whole(rows.iter().map(|(_, case, _)| case.cutoff.into()).collect()))
            .with("rank", Column::Double(rows.iter().map(|(.., own)| own.rank).collect()))
            .with(
                "candidates",
                Column::Whole(rows.iter().map(|(_, case, _)| case.candidates as i64).collect()),
            )
            .with("ties", Column::Whole(rows.iter().map(|(.., own)| own.ties as i64).collect()))
            .with("too_many_ties", Column::Truth(rows.iter().map(|(.., own)| own.is_tied()).collect()));
        Ok((table, found.notes.iter().map(reworded).collect()))
    };
    threads.run(py, || records.with(Some(("cases", cases)), run))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(error) => error.into(),
            Error::Store(error) => error.into(),
            _ => Self::value(error),
        }
    }
}
