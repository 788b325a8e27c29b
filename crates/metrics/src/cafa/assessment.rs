//! From the files to each method's curves.

use std::path::{Path, PathBuf};

use mnet_graph::{Annotations, Ontology};
use mnet_tabular::quoted;
use rayon::prelude::*;
use serde::Serialize;

use super::predictions::{Predictions, Thresholds};
use super::results::{AspectResult, Assessed};
use super::rules::Rules;
use super::truth::Truth;
use super::{accretion, curve};
use mnet_tabular::{Error, Message, OptionKey, message};

/// What to assess, and how.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct Assessment {
    /// One file for each method.
    pub predictions: Vec<PathBuf>,
    /// The true labels, in any format of annotations.
    pub truth: PathBuf,
    /// Labels that were known beforehand. They and their ancestors count neither as predicted nor as true.
    pub known: Option<PathBuf>,
    /// An OBO file.
    pub ontology: PathBuf,
    /// Without it, terms are only counted.
    pub accretion: Option<AccretionSource>,
    /// For the truth, the known and the training labels, as in [`mnet_graph::Inputs`].
    pub evidence: Vec<String>,
    /// How the metrics are worked out.
    pub rules: Rules,
}

/// Where the terms' information accretion comes from.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AccretionSource {
    /// A table of terms and their bits.
    Table(PathBuf),
    /// Annotations to work it out from.
    TrainingLabels(PathBuf),
}

impl Assessment {
    /// Every file that [`run`](Self::run) reads.
    pub fn files(&self) -> Vec<PathBuf> {
        let accretion = self
            .accretion
            .iter()
            .map(|(AccretionSource::Table(path) | AccretionSource::TrainingLabels(path))| path);
        self.predictions
            .iter()
            .chain([&self.truth, &self.ontology])
            .chain(&self.known)
            .chain(accretion)
            .cloned()
            .collect()
    }

    /// Reads the files and scores each method in each aspect.
    pub fn run(&self) -> Result<Assessed, Error> {
        let thresholds = Thresholds::new(self.rules.step)?;
        let (ontology, tables) =
            rayon::join(|| Ontology::read(&self.ontology), || self.read_tables(&thresholds));
        let (ontology, (truth, predicted)) = (ontology?, tables?);
        let mut notes = Vec::new();
        let placed = Truth::new(&ontology, &truth, &mut notes)?;
        let accretion = match &self.accretion {
            Some(AccretionSource::Table(path)) => Some(accretion::from_table(path, &placed, &mut notes)?),
            Some(AccretionSource::TrainingLabels(path)) => {
                let training = Annotations::read(path, &self.evidence)?;
                Some(accretion::from_labels(&Truth::new(&ontology, &training, &mut notes)?))
            }
            None => None,
        };

        let known = self.known.as_ref().map(|path| {
            let file = Annotations::read(path, &self.evidence)?;
            Truth::new(&ontology, &file, &mut notes).map(|known| known.by_protein(&file, &truth, &mut notes))
        });
        let known = known.transpose()?;

        let mut results = Vec::new();
        for (path, predicted) in self.predictions.iter().zip(&predicted) {
            let (method, before) = (self.method_name(path), results.len());
            predicted.note_losses(&method, &ontology, &mut notes);
            for (aspect, members) in &placed.aspects {
                let scorer = curve::AspectScorer::new(&ontology, aspect, predicted, self.rules, &thresholds);
                match scorer.curves(members, known.as_deref(), accretion.as_deref()) {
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
                return Err(no_overlap(path, predicted, &truth));
            }
        }
        let computed =
            accretion.filter(|_| matches!(self.accretion, Some(AccretionSource::TrainingLabels(_))));
        let accretion =
            computed.map(|bits| ontology.terms().iter().map(|it| it.id.clone()).zip(bits).collect());
        Ok(Assessed { results, accretion, ontology_release: ontology.release().map(String::from), notes })
    }

    fn read_tables(&self, thresholds: &Thresholds) -> Result<(Annotations, Vec<Predictions>), Error> {
        let truth = Annotations::read(&self.truth, &self.evidence)?;
        let predicted: Vec<_> = self
            .predictions
            .par_iter()
            .map(|path| Predictions::read(path, &truth.proteins, thresholds))
            .collect();
        // Collected in order first, so that the same error is reported every time.
        Ok((truth, predicted.into_iter().collect::<Result<_, _>>()?))
    }

    /// The file's name, with its folders if another file has the same name.
    fn method_name(&self, path: &Path) -> String {
        let is_shared =
            self.predictions.iter().filter(|other| other.file_name() == path.file_name()).count() > 1;
        path.file_name().filter(|_| !is_shared).unwrap_or(path.as_os_str()).to_string_lossy().into()
    }
}

fn no_overlap(path: &Path, predicted: &Predictions, truth: &Annotations) -> Error {
    let pair = |protein: &str, term: &str| format!("{} with {}", quoted(protein), quoted(term));
    let found = predicted.first_row().map_or("no rows".into(), |(protein, term)| pair(protein, term));
    let advice = if predicted.names_only_other_proteins() {
        let (list, format) =
            (OptionKey::new("proteins").set_to("LIST"), OptionKey::new("format").set_to("cafa"));
        message!(
            ". Both must spell proteins alike: mnet predict ",
            list,
            " ",
            format,
            " keeps the names in LIST"
        )
    } else {
        Message::default()
    };
    let problem = format!(
        "no prediction for a true protein and a term of its aspect reaches the lowest threshold. The file has \
         {found}, the truth {}",
        pair(truth.proteins.get(0), truth.terms.get(0))
    );
    Error::in_file(path, message!(problem, advice))
}
