//! `mnet-plus` over all aspects, as the rest of the crate sees a method.

use std::sync::OnceLock;

use mnet_graph::Dataset;
use mnet_interrupt::Progress;
use mnet_store::{Arrays, Invalid};
use rayon::prelude::*;

use super::explain::explain;
use super::model::{AspectModel, Panel, Prepared};
use crate::error::Error;
use crate::kernel::WIDTH;
use crate::learned::{Contribution, Learned, Scorer, Training};
use crate::problem::{AspectProblem, Problem, Targets};
use crate::scores::{ScoreRow, Sink, Tile};
use crate::settings::{Settings, Weighting};
use crate::weights::Weights;

#[derive(Debug)]
pub(crate) struct MnetPlus {
    aspects: Vec<AspectModel>,
    /// How many it was trained with. New sequences may follow them.
    proteins: usize,
    /// It decides only the order of a protein's best terms.
    labels: Weighting,
}

struct PlusScorer<'a> {
    method: &'a MnetPlus,
    problem: &'a Problem,
    /// An aspect is prepared when it is first asked about.
    prepared: Vec<OnceLock<(Prepared<'a>, Vec<bool>)>>,
    priorities: Vec<Vec<f32>>,
}

impl MnetPlus {
    pub fn fit(problem: &Problem, settings: &Settings, progress: &dyn Progress) -> Result<Self, Error> {
        let fit = |at: usize| {
            let fitted = AspectModel::fit(
                learned_from(problem, at),
                &others(problem, at),
                problem.targets,
                settings.seed,
            );
            fitted.inspect(|_| progress.advance(1))
        };
        let aspects = (0..problem.aspects.len()).map(fit).collect::<Result<_, _>>()?;
        Ok(Self { aspects, proteins: problem.networks.proteins(), labels: settings.labels() })
    }

    pub fn from_arrays(mut arrays: Arrays, labels: Weighting, dataset: &Dataset) -> Result<Self, Invalid> {
        let proteins = arrays.take_one::<u64>("proteins")? as usize;
        Invalid::unless(
            proteins <= dataset.proteins.ids.len(),
            "it was trained on more proteins than it has",
        )?;
        let load = |(at, labels): (usize, &mnet_graph::Labels)| {
            let (mut own, has_hits) = (arrays.take_nested(&at.to_string()), dataset.homology.is_some());
            AspectModel::from_arrays(&mut own, proteins, dataset.networks.len(), labels.terms.len(), has_hits)
        };
        Ok(Self {
            aspects: dataset.aspects.iter().enumerate().map(load).collect::<Result<_, _>>()?,
            proteins,
            labels,
        })
    }
}

/// Cross-validation's test proteins were as open to a screen as the rest.
fn learned_from(problem: &Problem, aspect: usize) -> &AspectProblem {
    match problem.targets {
        Targets::Labelled => &problem.aspects[aspect],
        Targets::Unstudied => problem.aspects[aspect].without_screens(),
    }
}

fn others(problem: &Problem, aspect: usize) -> Vec<&AspectProblem> {
    let all = problem.aspects.iter().chain(&problem.others).enumerate();
    all.filter(|&(at, _)| at != aspect).map(|(_, other)| other).collect()
}

impl Learned for MnetPlus {
    fn to_arrays(&self) -> Arrays {
        let mut arrays = Arrays::default();
        arrays.put("proteins", &[self.proteins as u64]);
        self.aspects
            .iter()
            .enumerate()
            .for_each(|(at, model)| arrays.put_nested(&at.to_string(), model.to_arrays()));
        arrays
    }

    fn prepare<'a>(&'a self, problem: &'a Problem) -> Box<dyn Scorer + 'a> {
        let priorities = |(aspect, model): (&AspectProblem, &AspectModel)| {
            aspect.term_weights(if model.provisional.is_some() { Weighting::Unweighted } else { self.labels })
        };
        Box::new(PlusScorer {
            method: self,
            problem,
            prepared: self.aspects.iter().map(|_| OnceLock::new()).collect(),
            priorities: problem.aspects.iter().zip(&self.aspects).map(priorities).collect(),
        })
    }

    fn weights(&self, aspect: usize) -> Option<&Weights> {
        Some(&self.aspects[aspect].species.weights).filter(|weights| !weights.values.is_empty())
    }

    fn gives_probabilities(&self) -> bool {
        true
    }

    fn training(&self, aspect: usize) -> Option<Training> {
        Some(self.aspects[aspect].training)
    }
}

impl<'a> PlusScorer<'a> {
    fn prepared(&self, aspect: usize) -> &(Prepared<'a>, Vec<bool>) {
        // Not inside `get_or_init`: while this waits for other threads, rayon may run another caller here.
        self.prepared[aspect].get().unwrap_or_else(|| {
            let (model, problem) = (&self.method.aspects[aspect], learned_from(self.problem, aspect));
            let prepared = Prepared::new(model, problem, &others(self.problem, aspect), self.method.proteins);
            let linked = linked(&prepared);
            self.prepared[aspect].get_or_init(|| (prepared, linked))
        })
    }

    fn checked(&self, aspect: usize) -> Result<&Prepared<'a>, Error> {
        if self.method.aspects[aspect].species.fits(&self.problem.networks) {
            Ok(&self.prepared(aspect).0)
        } else {
            Err(Error::OtherNetworks)
        }
    }
}

/// Which proteins have a path to a labelled one, a homologue that is labelled or has such a path, or other labels.
fn linked(Prepared { problem, homologues, species, .. }: &Prepared) -> Vec<bool> {
    let mut is_voter = vec![false; problem.trained.len()];
    species.voters.proteins.iter().for_each(|&voter| is_voter[voter as usize] = true);
    let by_edges = problem.networks.linked(&problem.equal_weights(), &is_voter);
    let is_linked = |protein: usize| {
        by_edges[protein]
            || species.other_aspects.as_ref().is_some_and(|others| others.has_labels(protein))
            || homologues.as_ref().is_some_and(|homologues| {
                homologues.labelled_hits(homologues.sequence(protein)).next().is_some()
                    || homologues.stand_ins(protein).iter().any(|&(other, _)| by_edges[other])
            })
    };
    (0..by_edges.len()).map(is_linked).collect()
}

impl Scorer for PlusScorer<'_> {
    fn score(&self, aspects: &[usize], proteins: &[u32], sink: Sink) -> Result<(), Error> {
        let prepared: Vec<_> =
            aspects.par_iter().map(|&aspect| self.checked(aspect)).collect::<Result<_, _>>()?;
        for (&aspect, prepared) in aspects.iter().zip(prepared) {
            let terms: Vec<u32> = (0..prepared.problem.terms.len() as u32).collect();
            let score = |(panel, values): &mut (Panel, Vec<f32>), (at, proteins): (usize, &[u32])| {
                let (diffusion, mix) = prepared.gather(proteins, panel);
                let mut probabilities = prepared.probabilities(panel, mix, proteins.len());
                prepared.lift_ancestors(&mut probabilities);
                values.resize(proteins.len() * terms.len(), 0.0);
                // A few terms at a time, so that their rows stay in the nearest cache.
                for (first, rows) in (0..).step_by(64).zip(probabilities.chunks(64)) {
                    for (lane, values) in values.chunks_mut(terms.len()).enumerate().take(WIDTH) {
                        values[first..].iter_mut().zip(rows).for_each(|(value, row)| *value = row.0[lane]);
                    }
                }
                panel.species.recycle([diffusion.weights, probabilities]);
                let rows = (at * WIDTH..).zip(values.chunks(terms.len()));
                let rows: Vec<_> =
                    rows.map(|(place, scores)| ScoreRow { place, terms: &terms, scores }).collect();
                sink(Tile { aspect, rows: &rows, pairs: values.len() });
            };
            proteins.par_chunks(WIDTH).enumerate().with_min_len(4).for_each_init(Default::default, score);
        }
        Ok(())
    }

    fn linked(&self, aspect: usize) -> &[bool] {
        &self.prepared(aspect).1
    }

    fn priorities(&self, aspect: usize) -> &[f32] {
        &self.priorities[aspect]
    }

    fn explain(&self, aspect: usize, protein: u32, term: usize) -> Result<Option<Vec<Contribution>>, Error> {
        Ok(Some(explain(self.checked(aspect)?, protein, term)))
    }
}
