//! CAFA's protein-centric assessment of anyone's predictions. `docs/cafa.md` defines it.
//!
//! Each score is reduced on reading to the number of thresholds that it passes. A protein's terms are then
//! visited once, from the highest down, so nothing grows with proteins times terms or times thresholds.

mod accretion;
mod benchmark;
mod calls;
mod curve;

use std::path::{Path, PathBuf};

use mnet_graph::{Annotations, Ontology, quoted};
use rayon::prelude::*;
use serde::Serialize;

use self::benchmark::Benchmark;
use self::calls::{Calls, Thresholds};
pub use self::curve::{Curve, Optimum, Point};
use crate::Error;

/// What to assess, and how.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Assessment {
    /// One file for each method.
    pub predictions: Vec<PathBuf>,
    pub truth: PathBuf,
    pub ontology: PathBuf,
    /// Without it, terms are only counted.
    pub accretion: Option<AccretionSource>,
    /// For the truth and the training labels, as in [`mnet_graph::Inputs`].
    pub evidence: Vec<String>,
    pub rules: Rules,
}

/// Where the terms' information accretion comes from.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AccretionSource {
    Table(PathBuf),
    TrainingLabels(PathBuf),
}

/// The choices that differ from one assessment to another.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Rules {
    /// Whether a term with a score of its own keeps it, even below a descendant's.
    pub fill: bool,
    pub normalisation: Normalisation,
    /// Between thresholds.
    pub step: f64,
    /// Whether terms without a parent are left out of the unweighted metrics.
    pub no_roots: bool,
    /// A protein's rows in an aspect count until it has more terms than this.
    pub max_terms: Option<usize>,
}

/// Over which proteins the means are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Normalisation {
    /// Precision over those with a prediction, and the rest over all.
    Cafa,
    Predicted,
    All,
}

/// What an [`Assessment`] found.
#[derive(Debug)]
pub struct Assessed {
    /// Method by method.
    pub results: Vec<AspectResult>,
    /// Each term's information accretion, if it was worked out from training labels.
    pub accretion: Option<Vec<(String, f64)>>,
    /// What was left out.
    pub notes: Vec<String>,
}

/// One method in one aspect.
#[derive(Debug)]
pub struct AspectResult {
    pub method: String,
    pub aspect: String,
    /// How many have a true term in the aspect.
    pub proteins: usize,
    /// Every term counts as 1.
    pub plain: Curve,
    /// Every term counts as its information accretion.
    pub weighted: Option<Curve>,
}

impl AspectResult {
    /// Each metric by its name in tables.
    pub fn metrics(&self) -> Vec<(&'static str, Optimum)> {
        let weighted =
            self.weighted.iter().flat_map(|it| [("weighted_fmax", it.fmax()), ("smin", it.smin())]);
        let plain = [("fmax", self.plain.fmax()), ("unweighted_smin", self.plain.smin())];
        [plain[0]].into_iter().chain(weighted).chain([plain[1]]).collect()
    }
}

impl Assessment {
    /// Every file that [`run`](Self::run) reads.
    pub fn files(&self) -> Vec<PathBuf> {
        let accretion = self
            .accretion
            .iter()
            .map(|(AccretionSource::Table(path) | AccretionSource::TrainingLabels(path))| path);
        self.predictions.iter().chain([&self.truth, &self.ontology]).chain(accretion).cloned().collect()
    }

    pub fn run(&self) -> Result<Assessed, Error> {
        let thresholds = Thresholds::new(self.rules.step)?;
        let (ontology, tables) =
            rayon::join(|| Ontology::read(&self.ontology), || self.read_tables(&thresholds));
        let (ontology, (truth, calls)) = (ontology?, tables?);
        let mut notes = Vec::new();
        let benchmark = Benchmark::new(&ontology, &truth, &mut notes)?;
        let accretion = match &self.accretion {
            Some(AccretionSource::Table(path)) => Some(accretion::from_table(path, &benchmark, &mut notes)?),
            Some(AccretionSource::TrainingLabels(path)) => {
                let training = Annotations::read(path, &self.evidence)?;
                Some(accretion::from_labels(&Benchmark::new(&ontology, &training, &mut notes)?))
            }
            None => None,
        };

        let mut results = Vec::new();
        for (path, calls) in self.predictions.iter().zip(&calls) {
            let (method, before) = (self.method_name(path), results.len());
            calls.note_losses(&method, &ontology, &mut notes);
            for (aspect, members) in &benchmark.aspects {
                let sweep = curve::Sweep::new(&ontology, aspect, calls, self.rules, &thresholds);
                match sweep.curves(members, accretion.as_deref()) {
                    Some((plain, weighted)) => {
                        let (method, aspect) = (method.clone(), aspect.to_string());
                        results.push(AspectResult {
                            method,
                            aspect,
                            proteins: members.len(),
                            plain,
                            weighted,
                        });
                    }
                    None => {
                        notes.push(format!("{method} predicts nothing for the true proteins of {aspect}"))
                    }
                }
            }
            if results.len() == before {
                return Err(no_overlap(path, calls, &truth));
            }
        }
        let computed =
            accretion.filter(|_| matches!(self.accretion, Some(AccretionSource::TrainingLabels(_))));
        let accretion =
            computed.map(|bits| ontology.terms().iter().map(|it| it.id.clone()).zip(bits).collect());
        Ok(Assessed { results, accretion, notes })
    }

    fn read_tables(&self, thresholds: &Thresholds) -> Result<(Annotations, Vec<Calls>), Error> {
        let truth = Annotations::read(&self.truth, &self.evidence)?;
        let calls: Vec<_> =
            self.predictions.par_iter().map(|path| Calls::read(path, &truth.proteins, thresholds)).collect();
        // Collected in order first, so that the same error is reported every time.
        Ok((truth, calls.into_iter().collect::<Result<_, _>>()?))
    }

    /// The file's name, with its folders if another file has the same name.
    fn method_name(&self, path: &Path) -> String {
        let is_shared =
            self.predictions.iter().filter(|other| other.file_name() == path.file_name()).count() > 1;
        path.file_name().filter(|_| !is_shared).unwrap_or(path.as_os_str()).to_string_lossy().into()
    }
}

fn no_overlap(path: &Path, calls: &Calls, truth: &Annotations) -> Error {
    let pair = |protein: &str, term: &str| format!("{} with {}", quoted(protein), quoted(term));
    let found = calls.first_row().map_or("no rows".into(), |(protein, term)| pair(protein, term));
    let advice = if calls.names_only_other_proteins() {
        ". Both must spell proteins alike: `mnet predict --proteins LIST --format cafa` keeps the names in LIST"
    } else {
        ""
    };
    let problem = format!(
        "no prediction for a true protein and a term of its aspect reaches the lowest threshold. The file has \
         {found}, the truth {}{advice}",
        pair(truth.proteins.get(0), truth.terms.get(0))
    );
    mnet_graph::Error::in_file(path, problem).into()
}
