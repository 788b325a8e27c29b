//! A trained model: its file, what it learned, and the questions that it answers.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use mnet_experiment::{PredictOptions, Silent, unmatched_notes};
use mnet_graph::{Matched, Purpose};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::answers::{self, Explanation, Query};
use crate::failure::Failure;
use crate::job::{Account, Job};
use crate::table::{Column, Table};
use crate::work::Threads;

#[pyclass(frozen, module = "mnet._native")]
pub struct Model(mnet_experiment::Model);

/// Names, or a file that lists them.
#[derive(FromPyObject)]
enum List {
    Names(Vec<String>),
    File(PathBuf),
}

/// What one aspect was fitted with.
#[derive(IntoPyObject)]
struct Settings {
    aspect: String,
    method: &'static str,
    labels: String,
    parameters: BTreeMap<&'static str, f64>,
    exact: bool,
    seed: u64,
}

/// A matrix of scores, with the names of its rows and columns.
#[derive(IntoPyObject)]
struct Scores<'py> {
    values: Bound<'py, PyArray2<f32>>,
    proteins: Vec<String>,
    terms: Vec<String>,
    notes: Vec<String>,
}

#[pyfunction]
pub fn train(py: Python<'_>, job: Job, threads: Threads) -> PyResult<(Model, Account)> {
    threads.run(py, || {
        let (config, memory) = job.resolve()?;
        let settings = config.model.only_settings()?;
        let (dataset, summary) = memory.load(&config.inputs, Purpose::Train)?;
        let model = mnet_experiment::Model::train(dataset, &settings, &Silent)?;
        let account = Account::new(&summary, model.cautions());
        Ok((Model(model), account))
    })
}

#[pymethods]
impl Model {
    /// From the bytes of a model file.
    #[new]
    fn new(py: Python<'_>, content: &[u8]) -> PyResult<Self> {
        Ok(Self(py.detach(|| mnet_experiment::Model::from_bytes(content)).map_err(Failure::from)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Vec<u8>,))> {
        Ok((py.get_type::<Self>(), (py.detach(|| self.0.to_bytes()).map_err(Failure::from)?,)))
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        Ok(Self(py.detach(|| mnet_experiment::Model::open(&path)).map_err(Failure::from)?))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        Ok(py.detach(|| self.0.save(&path)).map_err(Failure::from)?)
    }

    fn cautions(&self) -> Vec<String> {
        self.0.cautions().collect()
    }

    fn settings(&self) -> Vec<Settings> {
        let describe = |(labels, learned): (&mnet_graph::Labels, &mnet_experiment::AspectModel)| {
            let (settings, method) = (&learned.settings, learned.settings.method());
            let parameters =
                method.parameters.iter().filter_map(|it| Some((it.name, settings.value(it.name)?)));
            Settings {
                aspect: labels.aspect.clone(),
                method: method.name,
                labels: settings.labels.to_string(),
                parameters: parameters.collect(),
                exact: settings.exact,
                seed: settings.seed,
            }
        };
        self.0.dataset().aspects.iter().zip(self.0.aspects()).map(describe).collect()
    }

    fn proteins(&self) -> Table {
        let proteins = &self.0.dataset().proteins;
        Table::default()
            .with("protein", Column::text(&proteins.ids))
            .with("symbol", Column::text(&proteins.symbols))
    }

    fn terms(&self) -> Table {
        let terms = answers::all_terms(self.0.dataset());
        Table::default()
            .with("term", Column::text(terms.iter().map(|(_, term)| &term.id)))
            .with("aspect", Column::text(terms.iter().map(|(aspect, _)| aspect)))
            .with("term_name", Column::text(terms.iter().map(|(_, term)| &term.name)))
    }

    fn weights(&self) -> Table {
        let (dataset, mut rows) = (self.0.dataset(), Vec::new());
        for (labels, learned) in dataset.aspects.iter().zip(self.0.aspects()) {
            let weights = learned.fitted.weights().into_iter().flat_map(|weights| &weights.values);
            rows.extend(
                dataset.networks.iter().zip(weights).map(|(it, &weight)| (&labels.aspect, &it.name, weight)),
            );
        }
        Table::default()
            .with("aspect", Column::text(rows.iter().map(|(aspect, ..)| aspect)))
            .with("network", Column::text(rows.iter().map(|(_, network, _)| network)))
            .with("weight", Column::Double(rows.iter().map(|&(.., weight)| weight).collect()))
    }

    fn predict(
        &self,
        py: Python<'_>,
        proteins: Option<List>,
        top_k: Option<i64>,
        include_known: bool,
        threads: Threads,
    ) -> PyResult<(Table, Vec<String>)> {
        threads.run(py, || {
            let positive = |count: i64| {
                let checked = usize::try_from(count).ok().and_then(NonZeroUsize::new).map(usize::from);
                checked.ok_or_else(|| Failure::value(format!("top_k must be at least 1, not {count}")))
            };
            let options = PredictOptions { top_k: top_k.map(positive).transpose()?, include_known };
            let (matched, note) = self.0.match_list(&self.names(proteins)?, "`proteins`")?;
            let proteins = matched.proteins();
            let predictions = self.0.predict(&proteins, options, &Silent)?;
            let notes = note.into_iter().chain(self.0.unlinked_notes(&predictions)).collect();
            Ok((answers::predictions(self.0.dataset(), &proteins, &predictions), notes))
        })
    }

    fn scores<'py>(
        &self,
        py: Python<'py>,
        proteins: Option<List>,
        aspect: Option<&str>,
        threads: Threads,
    ) -> PyResult<Scores<'py>> {
        let dataset = self.0.dataset();
        let (proteins, terms, note, matrix) = threads.run(py, || {
            let names = self.names(proteins)?;
            let (_, note) = self.0.match_list(&names, "`proteins`")?;
            let rows: Vec<Option<u32>> = names.iter().map(|name| dataset.proteins.find(name)).collect();
            let terms = self.0.aspects_named(aspect)?.into_iter().flat_map(|at| &dataset.aspects[at].terms);
            Ok((
                names,
                terms.map(|term| term.id.clone()).collect(),
                note,
                self.0.score_matrix(&rows, aspect)?,
            ))
        })?;
        let values = matrix.values.into_pyarray(py).reshape([proteins.len(), matrix.columns])?;
        Ok(Scores { values, proteins, terms, notes: note.into_iter().chain(matrix.notes).collect() })
    }

    fn query(
        &self,
        py: Python<'_>,
        genes: List,
        negatives: List,
        seed: u64,
        threads: Threads,
    ) -> PyResult<Query> {
        let known = &self.0.dataset().proteins;
        let matched = |list: List| {
            let names = self.names(Some(list))?;
            let names: Vec<String> = names.iter().flat_map(|text| Matched::split(text, known)).collect();
            Ok::<_, Failure>(Matched::new(&names, known))
        };
        threads.run(py, || {
            let (genes, negatives) = (matched(genes)?, matched(negatives)?);
            let answer = self.0.query(&genes, &negatives, seed)?;
            let mut notes = unmatched_notes(&genes, &negatives);
            notes.extend(answer.caution().map(String::from));
            Ok(Query::new(&answer, [&genes, &negatives], notes))
        })
    }

    fn explain(&self, py: Python<'_>, protein: &str, term: &str, threads: Threads) -> PyResult<Explanation> {
        threads.run(py, || Ok(Explanation::new(&self.0.explain(protein, term)?)))
    }
}

impl Model {
    /// Without a list, all the model's proteins.
    fn names(&self, list: Option<List>) -> Result<Vec<String>, Failure> {
        Ok(match list {
            Some(List::Names(names)) => names,
            Some(List::File(path)) => mnet_graph::read_names(&path)?.names,
            None => self.0.dataset().proteins.ids.clone(),
        })
    }
}
