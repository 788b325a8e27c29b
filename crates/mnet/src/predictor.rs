//! A model that is ready for questions.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use mnet_solver::{ListRanker, Networks, Problem, Scorer, Sink};

use crate::denial::without_denied;
use crate::error::Error;
use crate::lookup::examples;
use crate::model::Model;

/// A [`Model`] with what is prepared once, such as its normalised networks and linear systems.
///
/// It can be shared between threads, and a second question costs only its own solve.
pub struct Predictor(Cell);

struct Owner {
    model: Arc<Model>,
    problem: Problem,
}

struct Prepared<'a> {
    scorer: Box<dyn Scorer + 'a>,
    list_ranker: OnceLock<ListRanker<'a>>,
}

self_cell::self_cell!(
    struct Cell {
        owner: Owner,
        #[not_covariant]
        dependent: Prepared,
    }
);

impl Predictor {
    /// Prepares a `Model`, or an `Arc` of one.
    pub fn new(model: impl Into<Arc<Model>>) -> Self {
        let model = model.into();
        let problem = Problem::new(&Networks::of(&model.dataset), &model.dataset);
        Self(Cell::new(Owner { model, problem }, |Owner { model, problem }| Prepared {
            scorer: model.fitted.prepare(problem),
            list_ranker: OnceLock::new(),
        }))
    }

    /// The model, which knows the proteins and terms by name.
    pub fn model(&self) -> &Model {
        &self.0.borrow_owner().model
    }

    pub(crate) fn problem(&self) -> &Problem {
        &self.0.borrow_owner().problem
    }

    pub(crate) fn scorer(&self) -> &dyn Scorer {
        self.0.with_dependent(|_, prepared| &*prepared.scorer as &dyn Scorer)
    }

    pub(crate) fn list_ranker(&self) -> &ListRanker<'_> {
        self.0.with_dependent(|owner, Prepared { list_ranker, .. }| {
            // Not inside `get_or_init`: while this waits for other threads, rayon may run another caller here.
            list_ranker.get().unwrap_or_else(|| {
                let made = ListRanker::new(&owner.problem.networks);
                list_ranker.get_or_init(|| made)
            })
        })
    }

    /// Scores the `proteins`, with 0 for what the annotations deny. Gives a sentence for each of the `aspects` in
    /// which no evidence reaches some.
    pub(crate) fn score(
        &self,
        aspects: &[usize],
        proteins: &[u32],
        sink: Sink,
    ) -> Result<Vec<String>, Error> {
        let dataset = &self.model().dataset;
        let none = |_| proteins.iter().map(|_| AtomicBool::new(false)).collect();
        let has_score: Vec<Vec<AtomicBool>> = dataset.aspects.iter().map(none).collect();
        self.scorer().score(aspects, proteins, &|tile| {
            for (row, has_score) in tile.rows.iter().map(|row| (row, &has_score[tile.aspect][row.place])) {
                if !has_score.load(Relaxed) && row.scores.iter().any(|&score| score != 0.0) {
                    has_score.store(true, Relaxed);
                }
            }
            without_denied(tile, &dataset.aspects[tile.aspect].denied, proteins, sink)
        })?;
        let note = |&aspect: &usize| {
            let (linked, each) = (self.scorer().linked(aspect), proteins.iter().zip(&has_score[aspect]));
            let unlinked =
                each.filter(|&(&protein, has_score)| !linked[protein as usize] || !has_score.load(Relaxed));
            let names: Vec<&str> =
                unlinked.map(|(&protein, _)| dataset.proteins.ids[protein as usize].as_str()).collect();
            (!names.is_empty()).then(|| {
                format!(
                    "{}: no predictions for {} of {} proteins, which no weighted network links closely enough to a labelled one: {}",
                    dataset.aspects[aspect].aspect,
                    names.len(),
                    proteins.len(),
                    examples(names.iter().copied())
                )
            })
        };
        Ok(aspects.iter().filter_map(note).collect())
    }
}
