//! Chosen rows of F, the solution of A F = B, for labels B.
//!
//! A is symmetric, so a protein's row is also B' A^-1 e. Whichever are fewer, terms or proteins, are solved for.

use rayon::prelude::*;

use crate::kernel::{Row, WIDTH, multiply};
use crate::sparse::row_indices;
use crate::system::{Solution, System};
use crate::{AspectProblem, DenseSink, DenseTile, Error};

/// A system with its right-hand side.
pub(crate) struct Propagation<'a> {
    pub problem: &'a AspectProblem,
    pub system: System,
    /// A training protein's row of B is its labels times these.
    pub term_weights: Vec<f32>,
    /// Any other protein's row, if not zero.
    pub prior: Option<Vec<f32>>,
}

/// One thread's memory, kept from panel to panel.
#[derive(Default)]
struct Scratch {
    b: Vec<Row>,
    solution: Solution,
    tile: Vec<f32>,
}

impl<'a> Propagation<'a> {
    /// Propagates the labels as they are.
    pub fn new(problem: &'a AspectProblem, system: System) -> Self {
        Self { problem, system, term_weights: vec![1.0; problem.terms.len()], prior: None }
    }

    pub fn score(&self, proteins: &[u32], sink: DenseSink) -> Result<(), Error> {
        let (mut places, terms) = ((0..proteins.len()).collect::<Vec<_>>(), self.problem.terms.len());
        if proteins.len().div_ceil(WIDTH) < terms.div_ceil(WIDTH) {
            // A panel takes as long as its slowest column. The bits of floats above 0 are in their order.
            places.sort_by_cached_key(|&place| {
                self.system.difficulty(proteins[place] as usize).abs().to_bits()
            });
            places.par_chunks(WIDTH).try_for_each_init(Scratch::default, |scratch, places| {
                self.by_proteins(proteins, places, scratch, sink)
            })
        } else {
            (0..terms).into_par_iter().step_by(WIDTH).try_for_each_init(Scratch::default, |scratch, first| {
                self.by_terms(proteins, &places, first, scratch, sink)
            })
        }
    }

    fn by_terms(
        &self,
        proteins: &[u32],
        places: &[usize],
        first: usize,
        scratch: &mut Scratch,
        sink: DenseSink,
    ) -> Result<(), Error> {
        let Scratch { b, solution, tile } = self.clear(scratch);
        let terms = first..self.problem.terms.len().min(first + WIDTH);
        if let Some(prior) = &self.prior {
            self.untrained()
                .for_each(|protein| b[protein].0[..terms.len()].copy_from_slice(&prior[terms.clone()]));
        }
        for (lane, term) in terms.clone().enumerate() {
            for &protein in row_indices(&self.problem.members, term) {
                b[protein as usize].0[lane] = self.term_weights[term];
            }
        }
        self.system.solve_accurately(b, solution)?;
        for &place in places {
            tile.extend_from_slice(&solution.x[proteins[place] as usize].0[..terms.len()]);
        }
        sink(DenseTile { places, terms, values: tile });
        Ok(())
    }

    fn by_proteins(
        &self,
        proteins: &[u32],
        places: &[usize],
        scratch: &mut Scratch,
        sink: DenseSink,
    ) -> Result<(), Error> {
        let Scratch { b, solution, tile } = self.clear(scratch);
        for (lane, &place) in places.iter().enumerate() {
            b[proteins[place] as usize].0[lane] = 1.0;
            self.system.start_from_unit(proteins[place] as usize, lane, solution);
        }
        self.system.solve_accurately(b, solution)?;

        let terms = self.problem.terms.len();
        let untrained = || self.untrained().fold(Row::ZERO, |sum, protein| sum + solution.x[protein]);
        let background = self.prior.as_ref().map(|prior| (prior, untrained()));
        tile.resize(places.len() * terms, 0.0);
        multiply(
            &self.problem.members,
            &solution.x,
            #[inline(always)]
            |term, sum| {
                let mut scores = sum * self.term_weights[term];
                if let Some((prior, untrained)) = background {
                    scores += untrained * prior[term];
                }
                tile[term..].iter_mut().step_by(terms).zip(scores.0).for_each(|(cell, score)| *cell = score);
            },
        );
        sink(DenseTile { places, terms: 0..terms, values: tile });
        Ok(())
    }

    fn untrained(&self) -> impl Iterator<Item = usize> {
        (0..self.problem.trained.len()).filter(|&protein| !self.problem.trained[protein])
    }

    fn clear<'s>(&self, scratch: &'s mut Scratch) -> &'s mut Scratch {
        scratch.b.clear();
        scratch.b.resize(self.problem.trained.len(), Row::ZERO);
        scratch.solution.reset(&self.system);
        scratch.tile.clear();
        scratch
    }
}
