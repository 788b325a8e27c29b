//! A trained model: its file, what it learned, and the questions that it answers.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use mnet::data::{Purpose, Source};
use mnet::query::{GeneRanker, QueryOptions};
use mnet::{Format, GeneVectors, PredictOptions, Predictor, ProteinList, Silent};
use mnet_graph::Matched;
use mnet_store::Outputs;
use mnet_tabular::OptionKey;
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::failure::Failure;
use crate::input::Input;
use crate::job::{Account, Job};
use crate::table::Frame;
use crate::wording::spelled;
use crate::work::Threads;

#[pyclass(frozen, module = "mnet._native")]
pub struct Model {
    model: Arc<mnet::Model>,
    /// Made for the first question.
    predictor: OnceLock<Predictor>,
    ranker: OnceLock<GeneRanker>,
    /// The last that were asked for, with their seed.
    vectors: Mutex<Option<(u64, Arc<GeneVectors>)>>,
    /// The files that it was trained from, which `save` never overwrites.
    inputs: Vec<PathBuf>,
}

/// Names, or a file that lists them.
#[derive(FromPyObject)]
enum List {
    Names(Vec<String>),
    File(PathBuf),
}

/// The arguments of `predict`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Listing {
    proteins: Option<List>,
    top_k: Option<i64>,
    min_score: Option<f32>,
    include_known: bool,
    with_ancestors: bool,
    unannotated: bool,
    aspects: Vec<String>,
    term: Option<String>,
}

/// What one aspect was fitted with. `labels` is `None` for a method that does not weigh them.
#[derive(IntoPyObject)]
struct Settings {
    aspect: String,
    method: &'static str,
    labels: Option<String>,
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

/// The fields of an `mnet.Query`.
#[derive(IntoPyObject)]
struct Query {
    ranking: Frame,
    weights: Frame,
    metrics: Frame,
    unmatched: Frame,
    support: Frame,
    enrichment: Frame,
    isolated: Vec<String>,
    notes: Vec<String>,
}

/// The fields of an `mnet.Explanation`.
#[derive(IntoPyObject)]
struct Explanation {
    protein: String,
    term: String,
    term_name: String,
    aspect: String,
    is_known: bool,
    score: f64,
    probability: Option<f32>,
    contributions: Frame,
}

#[pyfunction]
pub fn train(py: Python<'_>, job: Job, threads: Threads) -> PyResult<(Model, Account)> {
    threads.run(py, || {
        let mut note = None;
        let (config, data) =
            job.resolve_between(|_| Ok(()), |config| note = config.complete_for_annotating())?;
        let settings = config.model.only_settings()?;
        let (dataset, summary) = Arc::unwrap_or_clone(data.load(&config, Purpose::Train)?);
        let model =
            mnet::Model::train(dataset, &settings, &Silent)?.with_provenance(&config.inputs, &summary)?;
        let is_untested =
            |&(aspect, _): &(usize, String)| model.training(aspect).is_some_and(|it| it.held_out.is_none());
        let untested =
            model.accuracy().into_iter().enumerate().filter(is_untested).map(|(_, sentence)| sentence);
        let account = Account::new(&summary, note.iter().map(spelled).chain(model.notes()).chain(untested));
        let inputs = config.paths().filter_map(|path| path.canonicalize().ok()).collect();
        Ok((Model { inputs, ..model.into() }, account))
    })
}

#[pymethods]
impl Model {
    /// From the bytes of a model file.
    #[new]
    fn new(py: Python<'_>, content: &[u8]) -> PyResult<Self> {
        Threads::default().run(py, || Ok(mnet::Model::read(content)?.into()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Vec<u8>,))> {
        let mut content = Vec::new();
        py.detach(|| self.model.write(&mut content))?;
        Ok((py.get_type::<Self>(), (content,)))
    }

    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf, threads: Threads) -> PyResult<Self> {
        threads.run(py, || Ok(mnet::Model::open(&path)?.into()))
    }

    fn save(&self, py: Python<'_>, path: PathBuf, force: bool) -> PyResult<()> {
        let claim = || mnet::Model::FILE.claim(&path, &Outputs::new("train", &self.inputs, force));
        Ok(py.detach(|| claim()?.write(|out| self.model.write(out))).map_err(Failure::from)?)
    }

    fn notes(&self) -> Vec<String> {
        self.model.notes()
    }

    fn accuracy(&self) -> Vec<String> {
        self.model.accuracy()
    }

    fn refit_note(&self) -> Option<String> {
        self.model.refit_note()
    }

    fn gives_probabilities(&self) -> bool {
        self.model.gives_probabilities()
    }

    /// As JSON.
    fn provenance(&self) -> String {
        serde_json::to_string(self.model.provenance()).unwrap_or_default()
    }

    fn settings(&self) -> Vec<Settings> {
        let describe = |(labels, settings): (&mnet::data::Labels, &mnet::Settings)| Settings {
            aspect: labels.aspect.clone(),
            method: settings.method().name(),
            labels: settings.method().uses("labels").then(|| settings.labels().to_string()),
            parameters: settings.parameter().into_iter().collect(),
            exact: settings.exact && settings.method().uses("exact"),
            seed: settings.seed,
        };
        self.model.dataset().aspects.iter().zip(self.model.settings()).map(describe).collect()
    }

    fn proteins(&self) -> Frame {
        Frame(self.model.proteins_table())
    }

    fn terms(&self) -> Frame {
        Frame(self.model.terms_table())
    }

    fn labels(&self) -> Frame {
        Frame(self.model.labels_table())
    }

    fn weights(&self) -> Frame {
        Frame(self.model.weights_table())
    }

    fn with_sequences(
        &self,
        py: Python<'_>,
        sequences: Input,
        hits: Vec<PathBuf>,
        threads: Threads,
    ) -> PyResult<(Self, Vec<String>)> {
        threads.run(py, || {
            let file = if let Source::File(path) = &sequences.source { Some(path) } else { None };
            let read = file.into_iter().chain(&hits).filter_map(|path| path.canonicalize().ok());
            let inputs = self.inputs.iter().cloned().chain(read).collect();
            let (model, notes) = self.model.with_sequences(sequences.source, &hits, &Silent)?;
            Ok((Self { inputs, ..model.into() }, notes.iter().map(spelled).collect()))
        })
    }

    /// The predictions, the unmatched names and the notes.
    fn predict(
        &self,
        py: Python<'_>,
        listing: Listing,
        threads: Threads,
    ) -> PyResult<(Frame, Vec<String>, Vec<String>)> {
        threads.run(py, || {
            let (targets, options, on_list) = self.resolve(listing)?;
            let predictions = self.predictor()?.predict(&targets.ids(), &options, &Silent)?;
            let notes = on_list.into_iter().chain(predictions.notes.iter().map(spelled)).collect();
            Ok((Frame(predictions.table()), unmatched(&targets), notes))
        })
    }

    /// The unmatched names and the notes.
    fn export(
        &self,
        py: Python<'_>,
        listing: Listing,
        file: (PathBuf, String, Option<String>, bool),
        threads: Threads,
    ) -> PyResult<(Vec<String>, Vec<String>)> {
        threads.run(py, || {
            let (path, format, team, force) = file;
            let format = format.parse::<Format>()?.with_team(team)?;
            let list = if let Some(List::File(list)) = &listing.proteins { Some(list) } else { None };
            let out = format.claim(&path, &Outputs::new("predict", self.inputs.iter().chain(list), force))?;
            let (targets, options, on_list) = self.resolve(listing)?;
            let (export, mut notes) =
                (self.predictor()?.export(&targets, &options, &format, &Silent)?, Vec::new());
            out.write(|out| export.write(out).map(|due| notes = due))?;
            Ok((unmatched(&targets), on_list.into_iter().chain(notes.iter().map(spelled)).collect()))
        })
    }

    fn scores<'py>(
        &self,
        py: Python<'py>,
        proteins: Option<List>,
        aspect: Option<&str>,
        threads: Threads,
    ) -> PyResult<Scores<'py>> {
        let (proteins, notes, matrix) = threads.run(py, || {
            let (names, mut notes) = self.names(proteins)?;
            notes.extend(self.model.check_list(&self.model.proteins(&names), OptionKey::new("proteins"))?);
            let rows: Vec<_> = names.iter().map(|name| self.model.proteins(&[name]).ids().pop()).collect();
            Ok((names, notes, self.predictor()?.score_matrix(&rows, aspect)?))
        })?;
        let aspects = &self.model.dataset().aspects;
        let terms: Vec<String> =
            matrix.terms.iter().map(|it| aspects[it.aspect()].terms[it.index()].id.clone()).collect();
        let values = matrix.values.into_pyarray(py).reshape([proteins.len(), terms.len()])?;
        Ok(Scores { values, proteins, terms, notes: [notes, matrix.notes].concat() })
    }

    fn query(
        &self,
        py: Python<'_>,
        lists: (List, List, Option<List>),
        top: usize,
        seed: u64,
        threads: Threads,
    ) -> PyResult<Query> {
        let (genes, negatives, background) = lists;
        let matched = |list: List| {
            let ((texts, notes), known) = (self.names(Some(list))?, &self.model.dataset().proteins);
            let names: Vec<String> = texts.iter().flat_map(|text| Matched::split(text, known)).collect();
            Ok::<_, Failure>((self.model.proteins(&names), notes))
        };
        threads.run(py, || {
            let ((genes, mut notes), (negatives, more)) = (matched(genes)?, matched(negatives)?);
            let (background, last) = background.map(matched).transpose()?.unzip();
            let options = QueryOptions { negatives, background, top, seed };
            notes.extend(
                more.into_iter().chain(last.into_iter().flatten()).chain(options.unmatched_notes(&genes)),
            );
            let answer = self.ranker()?.query(&genes, &options)?;
            let ids = &self.model.dataset().proteins.ids;
            Ok(Query {
                ranking: Frame(answer.ranking_table()),
                weights: Frame(answer.weights_table()),
                metrics: Frame(answer.metrics_table()),
                unmatched: Frame(answer.unmatched_table()),
                support: Frame(answer.support_table()),
                enrichment: Frame(answer.enrichment.table()),
                isolated: answer.isolated().into_iter().map(|gene| ids[gene.index()].clone()).collect(),
                notes: [notes, answer.cautions(), answer.enrichment.notes].concat(),
            })
        })
    }

    /// The vectors, row by row, and notes. A name that means no protein gets NaN.
    fn transform<'py>(
        &self,
        py: Python<'py>,
        proteins: Option<List>,
        dimensions: usize,
        seed: u64,
        threads: Threads,
    ) -> PyResult<(Bound<'py, PyArray2<f32>>, Vec<String>)> {
        let (rows, values, notes) = threads.run(py, || {
            let (names, mut notes) = self.names(proteins)?;
            notes.extend(self.model.check_list(&self.model.proteins(&names), OptionKey::new("proteins"))?);
            let vectors = self.vectors(dimensions, seed)?;
            let unknown = vec![f32::NAN; dimensions];
            let row = |name| self.model.protein(name).ok().and_then(|it| vectors.of(it)).unwrap_or(&unknown);
            Ok((
                names.len(),
                names.iter().map(String::as_str).flat_map(row).copied().collect::<Vec<_>>(),
                notes,
            ))
        })?;
        Ok((values.into_pyarray(py).reshape([rows, dimensions])?, notes))
    }

    fn explain(&self, py: Python<'_>, protein: &str, term: &str, threads: Threads) -> PyResult<Explanation> {
        threads.run(py, || {
            let answer = self.predictor()?.explain(self.model.protein(protein)?, self.model.term(term)?)?;
            Ok(Explanation {
                protein: self.model.dataset().proteins.ids[answer.protein.index()].clone(),
                term: answer.term.id.clone(),
                term_name: answer.term.name.clone(),
                aspect: answer.aspect.into(),
                is_known: answer.is_known,
                score: answer.score,
                probability: answer.probability,
                contributions: Frame(answer.table()),
            })
        })
    }
}

impl Model {
    fn predictor(&self) -> Result<&Predictor, mnet::Error> {
        made_once(&self.predictor, || Predictor::new(self.model.clone()))
    }

    /// The proteins, the options, and notes on the list.
    fn resolve(&self, listing: Listing) -> Result<(ProteinList, PredictOptions, Vec<String>), Failure> {
        let Listing { proteins, top_k, min_score, include_known, with_ancestors, unannotated, aspects, term } =
            listing;
        if let Some(count @ ..1) = top_k {
            return Err(Failure::value(format!("top_k must be at least 1, not {count}")));
        }
        let (top_k, term) =
            (top_k.map(|count| count as usize), term.map(|it| self.model.term(&it)).transpose()?);
        let (targets, mut notes) = match proteins {
            None => (self.model.all_proteins(), Vec::new()),
            list => self.names(list).map(|(names, notes)| (self.model.proteins(&names), notes))?,
        };
        notes.extend(self.model.check_list(&targets, OptionKey::new("proteins"))?);
        let options =
            PredictOptions { top_k, min_score, include_known, with_ancestors, unannotated, aspects, term };
        Ok((targets, options, notes))
    }

    fn ranker(&self) -> Result<&GeneRanker, mnet::Error> {
        made_once(&self.ranker, || GeneRanker::new(self.model.clone()))
    }

    fn vectors(&self, dimensions: usize, seed: u64) -> Result<Arc<GeneVectors>, mnet::Error> {
        let last = || self.vectors.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, known)) = last().clone().filter(|it| (it.0, it.1.dimensions()) == (seed, dimensions))
        {
            return Ok(known);
        }
        let made = Arc::new(self.ranker()?.embed(dimensions, seed)?);
        *last() = Some((seed, made.clone()));
        Ok(made)
    }

    /// The names, or without a list all the model's proteins, and what was not read of a file.
    fn names(&self, list: Option<List>) -> Result<(Vec<String>, Vec<String>), Failure> {
        Ok(match list {
            Some(List::Names(names)) => (names, Vec::new()),
            Some(List::File(path)) => {
                mnet::data::read_names(&path).map(|it| (it.names, Vec::from_iter(it.note)))?
            }
            None => (self.model.all_names().into(), Vec::new()),
        })
    }
}

fn unmatched(list: &ProteinList) -> Vec<String> {
    list.unmatched().map(|(name, _)| name.into()).collect()
}

fn made_once<T>(
    cell: &OnceLock<T>,
    make: impl FnOnce() -> Result<T, mnet::Error>,
) -> Result<&T, mnet::Error> {
    cell.get().map_or_else(|| make().map(|made| cell.get_or_init(|| made)), Ok)
}

impl From<mnet::Model> for Model {
    fn from(model: mnet::Model) -> Self {
        Self {
            model: model.into(),
            predictor: OnceLock::new(),
            ranker: OnceLock::new(),
            vectors: Mutex::default(),
            inputs: Vec::new(),
        }
    }
}
