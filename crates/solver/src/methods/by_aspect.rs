//! Methods that fit each aspect on its own and score all of its terms, as most do.

use std::fmt::Debug;
use std::sync::OnceLock;

use mnet_store::Arrays;

use crate::error::Error;
use crate::learned::{Contribution, Learned, Scorer};
use crate::problem::{AspectProblem, Problem};
use crate::scores::{DenseSink, ScoreRow, Sink, Tile};
use crate::weights::Weights;

/// Scores every term of an aspect for some proteins.
pub(crate) type Prepared<'a> = Box<dyn Fn(&[u32], DenseSink) -> Result<(), Error> + Send + Sync + 'a>;

/// What a method learned about one aspect. [`Learned`] and [`Scorer`] say what each function means.
pub(crate) trait AspectMethod: Debug + Send + Sync {
    fn prepare<'a>(&'a self, problem: &'a AspectProblem) -> Prepared<'a>;

    fn weights(&self) -> Option<&Weights> {
        None
    }

    fn to_arrays(&self) -> Arrays {
        self.weights().map(Weights::to_arrays).unwrap_or_default()
    }

    fn explain(
        &self,
        _: &AspectProblem,
        _protein: u32,
        _term: usize,
    ) -> Result<Option<Vec<Contribution>>, Error> {
        Ok(None)
    }
}

/// One for each aspect.
#[derive(Debug)]
pub(crate) struct ByAspect(pub Vec<Box<dyn AspectMethod>>);

/// An aspect is prepared when it is first scored, so that a question about one does not pay for all.
struct AspectScorer<'a> {
    method: &'a dyn AspectMethod,
    problem: &'a AspectProblem,
    prepared: OnceLock<Prepared<'a>>,
    linked: OnceLock<Vec<bool>>,
    priorities: Vec<f32>,
}

impl Learned for ByAspect {
    fn to_arrays(&self) -> Arrays {
        let mut arrays = Arrays::default();
        (0..)
            .zip(&self.0)
            .for_each(|(aspect, it): (usize, _)| arrays.put_nested(&aspect.to_string(), it.to_arrays()));
        arrays
    }

    fn prepare<'a>(&'a self, problem: &'a Problem) -> Box<dyn Scorer + 'a> {
        let scorers = self.0.iter().zip(&problem.aspects).map(|(method, problem)| AspectScorer {
            method: &**method,
            problem,
            prepared: OnceLock::new(),
            linked: OnceLock::new(),
            priorities: vec![1.0; problem.terms.len()],
        });
        Box::new(scorers.collect::<Vec<_>>())
    }

    fn weights(&self, aspect: usize) -> Option<&Weights> {
        self.0[aspect].weights()
    }
}

impl Scorer for Vec<AspectScorer<'_>> {
    fn score(&self, aspects: &[usize], proteins: &[u32], sink: Sink) -> Result<(), Error> {
        aspects.iter().try_for_each(|&aspect| {
            let AspectScorer { method, problem, prepared, .. } = &self[aspect];
            // Not inside `get_or_init`: while this waits for other threads, rayon may run another caller here.
            let prepared = prepared.get().unwrap_or_else(|| {
                let made = method.prepare(problem);
                prepared.get_or_init(|| made)
            });
            let all_terms: Vec<u32> = (0..problem.terms.len() as u32).collect();
            prepared(proteins, &|tile| {
                let terms = &all_terms[tile.terms];
                let rows = tile.places.iter().zip(tile.values.chunks(terms.len()));
                let rows: Vec<_> = rows.map(|(&place, scores)| ScoreRow { place, terms, scores }).collect();
                sink(Tile { aspect, rows: &rows, pairs: tile.values.len() });
            })
        })
    }

    fn linked(&self, aspect: usize) -> &[bool] {
        let AspectScorer { method, problem, linked, .. } = &self[aspect];
        linked.get_or_init(|| {
            let weights = method.weights().map_or_else(|| problem.equal_weights(), |it| it.values.clone());
            problem.networks.linked(&weights, &problem.trained)
        })
    }

    fn priorities(&self, aspect: usize) -> &[f32] {
        &self[aspect].priorities
    }

    fn explain(&self, aspect: usize, protein: u32, term: usize) -> Result<Option<Vec<Contribution>>, Error> {
        self[aspect].method.explain(self[aspect].problem, protein, term)
    }
}
