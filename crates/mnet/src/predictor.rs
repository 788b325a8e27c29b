//! A model that is ready for questions.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use mnet_solver::{Networks, Problem, Scorer, Sink};
use mnet_tabular::{OptionKey, message};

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
}

self_cell::self_cell!(
    struct Cell {
        owner: Owner,
        #[not_covariant]
        dependent: Prepared,
    }
);

impl Predictor {
    /// Prepares a `Model`, or an `Arc` of one. Fails if it was trained without labels.
    pub fn new(model: impl Into<Arc<Model>>) -> Result<Self, Error> {
        let model = model.into();
        if model.dataset.aspects.is_empty() {
            let problem =
                "this model has no terms to predict, since it was trained on networks alone; train it with ";
            return Err(Error::unanswerable(message!(problem, OptionKey::new("annotations"))));
        }
        let problem = Problem::new(&Networks::of(&model.dataset), &model.dataset);
        Ok(Self(Cell::new(Owner { model, problem }, |Owner { model, problem }| Prepared {
            scorer: model.fitted.prepare(problem),
        })))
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
