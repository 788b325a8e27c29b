//! One aspect's stages, and how their probabilities are mixed.
//!
//! With enough labels of its own, a species learns from them, and references add a little. Without, the transfer
//! stage gives it provisional labels, and the species stage learns from those how to carry them over the networks.

use mnet_graph::Sparse;
use mnet_graph::sparse::{indicator_matrix, row_indices};
use mnet_learn::vectorised;
use mnet_store::{Arrays, Invalid};
use rayon::prelude::*;

use super::evidence::{Evidence, Kind};
use super::homology::Homologues;
use super::neighbourhood::Diffusion;
use super::species::{Sources, Species, SpeciesModel, Uses};
use super::stage::Stage;
use super::transfer::{self, Transfer};
use crate::error::Error;
use crate::kernel::{Row, WIDTH};
use crate::learned::{HeldOutAccuracy, Training};
use crate::problem::{AspectProblem, Targets};

/// With fewer labelled proteins than this, and than a fifth of those that hit the references, it learns from those.
const ENOUGH_LABELLED: usize = 500;
/// A term with this probability from the transfer stage is a provisional label, given a homologue this similar.
const PROVISIONAL: f32 = 0.2;
const LEAST_SIMILARITY: f32 = 0.15;
/// About this share of the provisional labels is right.
const PROVISIONAL_TRUST: f32 = 0.6;
/// The transfer stage's share of the mix, without a homologue and with a close one.
const BESIDE_PROVISIONAL: [f32; 2] = [0.2, 0.6];
const BESIDE_OWN: [f32; 2] = [0.0, 0.3];
const CLOSE: f32 = 0.4;
/// Below this confidence in the diffusion, a protein that has no other evidence is drawn towards the frequencies.
const WELL_LINKED: f32 = 0.75;

#[derive(Debug)]
pub(super) struct AspectModel {
    pub transfer: Option<Stage>,
    pub species: SpeciesModel,
    /// The labels that the species stage learned from, if not the species' own.
    pub provisional: Option<Sparse>,
    pub training: Training,
}

/// An aspect's model with all that its evidence is gathered from.
pub(super) struct Prepared<'a> {
    pub model: &'a AspectModel,
    pub problem: &'a AspectProblem,
    pub homologues: Option<Homologues<'a>>,
    pub species: Species<'a>,
    transfer: Option<Transfer>,
}

/// What the probabilities of each stage, and the terms' frequencies, are multiplied by in the mix.
#[derive(Clone, Copy)]
pub(super) struct Mix {
    species: Row,
    transfer: Row,
    frequency: Row,
}

/// Each stage's evidence about a panel.
#[derive(Default)]
pub(super) struct Panel {
    pub species: Evidence,
    pub transfer: Evidence,
}

impl AspectModel {
    pub fn fit(
        problem: &AspectProblem,
        others: &[&AspectProblem],
        targets: Targets,
        seed: u64,
    ) -> Result<Self, Error> {
        let (homologues, proteins, labelled) =
            (Homologues::new(problem), problem.trained.len(), problem.training_size());
        let sources = Sources { problem, others, homologues: homologues.as_ref(), proteins };
        let with_references = homologues.as_ref().filter(|homologues| !homologues.references().is_empty());
        let lacks_labels = with_references.is_some_and(|homologues| {
            let references = homologues.references();
            let has_hit = |&protein: &usize| {
                homologues.hits_in(homologues.sequence(protein), &references).next().is_some()
            };
            labelled < ENOUGH_LABELLED
                && (labelled < super::stage::FEWEST_PROTEINS
                    || 5 * labelled < (0..proteins).filter(has_hit).count())
        });
        if labelled == 0 && !lacks_labels {
            return Err(Error::NoLabels);
        }
        // Cross-validation's test proteins are as well studied as the rest, and the species' own labels say it all.
        let transfer = with_references.filter(|_| lacks_labels || targets == Targets::Unstudied);
        let (stage, across) =
            transfer.map(|homologues| transfer::fit(homologues, &problem.roots(), seed)).unzip();

        if let Some((homologues, stage)) = transfer.zip(stage.as_ref()).filter(|_| lacks_labels) {
            let labels = provisional_labels(problem, homologues, stage);
            let uses = Uses { other_aspects: false, homologues: false };
            let (species, _) = SpeciesModel::fit(sources, labels.clone(), uses, Targets::Labelled, seed);
            let training = Training { labelled, is_from_references: true, held_out: across.flatten() };
            return Ok(Self { transfer: Some(stage.clone()), species, provisional: Some(labels), training });
        }
        // Cross-validation hides a test protein's labels in the other aspects, so there is nothing to learn from them.
        let other_aspects =
            targets == Targets::Unstudied && others.iter().any(|other| other.training_size() > 0);
        let uses = Uses { other_aspects, homologues: homologues.is_some() };
        let (species, held_out) = SpeciesModel::fit(sources, problem.labels.clone(), uses, targets, seed);
        Ok(Self {
            transfer: stage,
            species,
            provisional: None,
            training: Training { labelled, is_from_references: false, held_out },
        })
    }

    pub fn to_arrays(&self) -> Arrays {
        let mut arrays = Arrays::default();
        arrays.put_nested("species", self.species.to_arrays());
        self.transfer.iter().for_each(|stage| arrays.put_nested("transfer", stage.to_arrays()));
        if let Some(labels) = &self.provisional {
            arrays.put(
                "provisional/counts",
                &labels.outer_iterator().map(|row| row.nnz() as u32).collect::<Vec<_>>(),
            );
            arrays.put("provisional/terms", labels.indices());
        }
        arrays.put("labelled", &[self.training.labelled as u64]);
        let held_out =
            self.training.held_out.iter().flat_map(|it| [it.proteins as f64, it.fmax, it.frequency_fmax]);
        arrays.put("held-out", &held_out.collect::<Vec<_>>());
        arrays
    }

    pub fn from_arrays(
        arrays: &mut Arrays,
        proteins: usize,
        networks: usize,
        terms: usize,
        has_hits: bool,
    ) -> Result<Self, Invalid> {
        let species = SpeciesModel::from_arrays(&mut arrays.take_nested("species"), networks, terms)?;
        let mut own = arrays.take_nested("transfer");
        let transfer =
            (!own.is_empty()).then(|| Stage::from_arrays(&mut own, transfer::SHAPE)).transpose()?;
        Invalid::unless(has_hits || !(species.uses.homologues || transfer.is_some()), "it lacks its hits")?;
        let provisional = arrays.contains("provisional/counts").then(|| {
            let (counts, columns) = (
                arrays.take_exactly::<u32>("provisional/counts", proteins)?,
                arrays.take::<u32>("provisional/terms")?,
            );
            let ends = counts.iter().scan(0, |end, &count| {
                *end += count as usize;
                Some(*end)
            });
            let (starts, ones): (Vec<usize>, _) =
                ([0].into_iter().chain(ends).collect(), vec![1.0; columns.len()]);
            let labels = (starts[proteins] == columns.len())
                .then(|| Sparse::try_new((proteins, terms), starts, columns, ones).ok());
            labels.flatten().ok_or(Invalid("its provisional labels are malformed".into()))
        });
        let held_out = match arrays.take::<f64>("held-out")?[..] {
            [proteins, fmax, frequency_fmax] => {
                Some(HeldOutAccuracy { proteins: proteins as usize, fmax, frequency_fmax })
            }
            _ => None,
        };
        let labelled = arrays.take_one::<u64>("labelled")? as usize;
        let training = Training { labelled, is_from_references: provisional.is_some(), held_out };
        Ok(Self { transfer, species, provisional: provisional.transpose()?, training })
    }
}

/// Each protein's own labels, and the terms that the transfer `stage` finds likely.
fn provisional_labels(problem: &AspectProblem, homologues: &Homologues, stage: &Stage) -> Sparse {
    let proteins: Vec<u32> = (0..problem.trained.len() as u32).collect();
    let transfer = Transfer::new(homologues, proteins.len());
    let label = |evidence: &mut Evidence, proteins: &[u32]| {
        let similarity = transfer.gather(homologues, proteins, evidence);
        let probabilities = stage.probabilities(evidence, proteins.len());
        let mut rows: Vec<Vec<u32>> =
            proteins.iter().map(|&it| row_indices(&problem.labels, it as usize).into()).collect();
        for (term, row) in (0..).zip(&probabilities) {
            let likely = (0..proteins.len())
                .filter(|&lane| row.0[lane] > PROVISIONAL && similarity.0[lane] > LEAST_SIMILARITY);
            likely.for_each(|lane| rows[lane].push(term));
        }
        evidence.recycle([probabilities]);
        for row in &mut rows {
            row.sort_unstable();
            row.dedup();
        }
        rows
    };
    let rows: Vec<_> =
        proteins.par_chunks(WIDTH).with_min_len(8).map_init(Evidence::default, label).collect();
    indicator_matrix(problem.terms.len(), rows.into_iter().flatten())
}

impl<'a> Prepared<'a> {
    /// `proteins` is how many the model was trained with.
    pub fn new(
        model: &'a AspectModel,
        problem: &'a AspectProblem,
        others: &[&'a AspectProblem],
        proteins: usize,
    ) -> Self {
        let homologues = Homologues::new(problem);
        let labels = model.provisional.as_ref().map_or_else(
            || problem.labels.clone(),
            |labels| {
                let row = |protein| if protein < labels.rows() { row_indices(labels, protein) } else { &[] };
                indicator_matrix(
                    labels.cols(),
                    (0..problem.trained.len()).map(|protein| row(protein).iter().copied()),
                )
            },
        );
        let sources = Sources { problem, others, homologues: homologues.as_ref(), proteins };
        let (species, transfer) = rayon::join(
            || Species::new(sources, labels, &model.species),
            || {
                model
                    .transfer
                    .as_ref()
                    .and(homologues.as_ref())
                    .map(|homologues| Transfer::new(homologues, proteins))
            },
        );
        Self { model, problem, homologues, species, transfer }
    }

    /// Gathers both stages' evidence about `proteins`.
    pub fn gather(&self, proteins: &[u32], panel: &mut Panel) -> (Diffusion, Mix) {
        let diffusion = self.species.gather(proteins, self.homologues.as_ref(), &mut panel.species);
        let has_more = |lane: usize| {
            let mut votes = panel.species.votes.iter();
            votes.any(|vote| {
                matches!(vote.kind, Kind::OtherAspects | Kind::Homologues) && vote.total.0[lane] > 0.0
            })
        };
        // The examples may hold no protein that is tied as weakly, so the classifier is not trusted with it.
        let informed = Row::from_fn(|lane| {
            (diffusion.confidence.0[lane] / WELL_LINKED).max(has_more(lane).into()).min(1.0)
        });
        let rest = |share: Row| share.map(|share| 1.0 - share);
        let Some((transfer, homologues)) = self.transfer.as_ref().zip(self.homologues.as_ref()) else {
            return (diffusion, Mix { species: informed, transfer: Row::ZERO, frequency: rest(informed) });
        };
        let closeness =
            transfer.gather(homologues, proteins, &mut panel.transfer).map(|it| (it / CLOSE).min(1.0).sqrt());
        let species =
            |[none, close]: [f32; 2]| informed * closeness.map(|it| 1.0 - none - (close - none) * it);
        let (species, trust) = match self.model.provisional {
            Some(_) => (species(BESIDE_PROVISIONAL), PROVISIONAL_TRUST),
            None => (species(BESIDE_OWN), 1.0),
        };
        let (transfer, frequency) = match self.model.provisional {
            Some(_) => (rest(species), Row::ZERO),
            None => (informed - species, rest(informed)),
        };
        (diffusion, Mix { species: species * trust, transfer, frequency })
    }

    /// For each term, the mixed probabilities of the first so many `lanes`.
    pub fn probabilities(&self, panel: &mut Panel, mix: Mix, lanes: usize) -> Vec<Row> {
        let mut mixed = self.model.species.stage.probabilities(&mut panel.species, lanes);
        let transferred =
            self.model.transfer.as_ref().map(|stage| stage.probabilities(&mut panel.transfer, lanes));
        vectorised!(for (term, (mixed, &frequency)) in
            mixed.iter_mut().zip(&panel.species.terms.frequencies).enumerate()
        {
            let transferred = transferred.as_ref().map_or(Row::ZERO, |transferred| transferred[term]);
            let sum = *mixed * mix.species + transferred * mix.transfer + mix.frequency * frequency;
            *mixed = sum.map(|sum| mnet_learn::smaller(sum, 1.0));
        });
        panel.transfer.recycle(transferred);
        mixed
    }

    /// Whoever has a term has its ancestors, so none may be less likely than it.
    pub fn lift_ancestors(&self, probabilities: &mut [Row]) {
        vectorised!(for (at, term) in self.problem.terms.iter().enumerate() {
            let own = probabilities[at];
            for &ancestor in &term.ancestors {
                probabilities[ancestor as usize] = probabilities[ancestor as usize].max(own);
            }
        });
    }
}
