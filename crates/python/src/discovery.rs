//! Literature-based discovery: a ranker on its graph, and benchmarks.

use std::path::PathBuf;
use std::sync::Arc;

use mnet_discovery::{
    BenchmarkPlan, Corpus, CorpusFiles, Embedding, Error, Filter, Graph, Literature, Method, Ranker, Scorer,
    Search, Task, Training, Year,
};
use mnet_graph::Memory;
use mnet_interrupt::Silent;
use mnet_tabular::read::Lines;
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::failure::Failure;
use crate::input::Input;
use crate::table::Frame;
use crate::wording::spelled;
use crate::work::Threads;

/// The corpus and the ranker as bytes, and the graph's cut-off.
type Pickled = (Vec<u8>, Vec<u8>, Year);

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

/// An `mnet._discovery.Filter`.
#[derive(FromPyObject)]
struct FilterArguments {
    check_tags: bool,
    stop_list: Vec<String>,
    stop_file: Option<PathBuf>,
    types: Vec<String>,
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
        let files = CorpusFiles {
            input: (1..)
                .zip(self.input)
                .map(|(place, input): (usize, _)| add(&format!("records_{place}"), input))
                .collect(),
            years: self.years.map(|input| add("years", input)),
            names: self.names.map(|input| add("names", input)),
        };
        let table = table.map(|(name, input)| add(name, input));
        let literature =
            Literature { files: &files, cutoff, open: &|path| memory.open(path), progress: &Silent };
        work(Setting { literature, task, training, table }).map_err(Into::into)
    }
}

impl Discoverer {
    fn on(graph: Arc<Graph>, ranker: Ranker) -> Result<Self, Error> {
        Ok(Self { scorer: Scorer::new(&graph, &ranker)?, graph, ranker })
    }
}

#[pymethods]
impl Discoverer {
    /// From a pickle.
    #[new]
    fn new(py: Python<'_>, corpus: &[u8], ranker: &[u8], cutoff: Year) -> PyResult<Self> {
        Threads::default().run(py, || {
            Ok(Self::on(Graph::at(&Corpus::from_bytes(corpus)?, Some(cutoff))?, Ranker::from_bytes(ranker)?)?)
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Pickled)> {
        let (mut corpus, mut ranker) = (Vec::new(), Vec::new());
        py.detach(|| self.graph.corpus().write(&mut corpus).and_then(|()| self.ranker.write(&mut ranker)))?;
        Ok((py.get_type::<Self>(), (corpus, ranker, self.graph.cutoff())))
    }

    /// Trains the `method`, or else opens the file `saved`.
    #[staticmethod]
    fn fit(
        py: Python<'_>,
        records: Records,
        method: &str,
        saved: Option<PathBuf>,
        threads: Threads,
    ) -> PyResult<Self> {
        let fit = |Setting { literature, task, training, .. }: Setting| {
            if let Some(path) = saved {
                let ranker = Ranker::open(&path)?;
                return Self::on(literature.graph_for(&ranker)?, ranker);
            }
            let method = Method::named(method, task)?;
            let graph = literature.graph(method)?;
            Self::on(graph.clone(), Ranker::train(&graph, task, method, training, &Silent)?)
        };
        threads.run(py, || records.with(None, fit))
    }

    fn save(&self, py: Python<'_>, path: PathBuf, force: bool) -> PyResult<()> {
        let outputs = mnet_store::Outputs::new(
            "discover",
            self.graph.corpus().files.iter().map(|file| &file.path),
            force,
        );
        let save = || Ranker::FILE.claim(&path, &outputs)?.write(|out| self.ranker.write(out));
        Ok(py.detach(save).map_err(Failure::from)?)
    }

    /// The method, the cut-off, what was loaded and learned, and any warnings.
    fn describe(&self) -> (String, Year, String, Vec<String>) {
        let (Self { graph, ranker, .. }, note) = (self, self.ranker.training_note());
        let lines: Vec<_> =
            [graph.corpus().to_string(), graph.to_string()].into_iter().chain(note.clone()).collect();
        let warnings = note.into_iter().filter(|_| ranker.uses_fixed_rule()).collect();
        (ranker.method().to_string(), graph.cutoff(), lines.join("\n"), warnings)
    }

    fn answer(
        &self,
        py: Python<'_>,
        a: &str,
        c: Option<&str>,
        top: Option<usize>,
        filter: FilterArguments,
        threads: Threads,
    ) -> PyResult<(Frame, Vec<String>)> {
        threads.run(py, || {
            let FilterArguments { check_tags, mut stop_list, stop_file, types } = filter;
            if let Some(path) = stop_file {
                stop_list = Filter::read_stop_list(Lines::open(&path)?)?;
            }
            let search = Search::new(&self.graph, a, c, &Filter { check_tags, stop_list, types })?;
            let answers = search.answer(&self.scorer, top.unwrap_or(usize::MAX))?;
            Ok((Frame(answers.table()), search.warnings.iter().map(spelled).collect()))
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
#[allow(clippy::too_many_arguments)]
pub fn benchmark(
    py: Python<'_>,
    records: Records,
    methods: Vec<String>,
    runs: usize,
    queries: Option<Input>,
    max_queries: Option<usize>,
    negatives: &str,
    threads: Threads,
) -> PyResult<(Frame, Vec<String>, Vec<String>)> {
    let run = |Setting { literature, task, training, table }: Setting| {
        let plan = BenchmarkPlan::new(&methods, Some(task), training, runs)?;
        let found = plan.run(literature, table.as_deref(), max_queries, negatives.parse()?)?;
        let [notes, warnings] = [&found.notes, &found.warnings].map(|it| it.iter().map(spelled).collect());
        Ok((Frame(found.table()), notes, warnings))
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
) -> PyResult<(Frame, Vec<String>)> {
    let run = |Setting { literature, task, training, table }: Setting| {
        let plan = BenchmarkPlan::new(&methods, Some(task), training, runs)?;
        let found = plan.rank_cases(literature, &table.unwrap_or_default())?;
        Ok((Frame(found.table()), found.warnings.iter().map(spelled).collect()))
    };
    threads.run(py, || records.with(Some(("cases", cases)), run))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Input(error) => error.into(),
            Error::Store(error) => error.into(),
            _ => Self::value(spelled(&error.message())),
        }
    }
}
