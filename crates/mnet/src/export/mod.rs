//! Predictions as files for people and for other tools.

mod cafa;
mod gaf;
mod gmt;

use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;

use mnet_interrupt::Progress;
use mnet_store::{OutputFile, Outputs, Signature};
use mnet_tabular::{Message, OptionKey, message, quoted};

use crate::error::Error;
use crate::lookup::ProteinList;
use crate::model::Model;
use crate::predict::{PredictOptions, Predictions};
use crate::predictor::Predictor;

/// A file format for predictions.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Format {
    /// The [table](Predictions::table).
    #[default]
    Tsv,
    /// A submission to CAFA 5 or 6.
    Cafa {
        /// With a team's name, one to CAFA 2 to 4.
        team: Option<String>,
    },
    /// GO's annotation file format 2.2, with the evidence code IEA.
    Gaf,
    /// A gene set for each term, with its known and its predicted members.
    Gmt,
}

/// Predictions that are ready to be written in one format.
pub struct Export<'a> {
    format: &'a Format,
    model: &'a Model,
    targets: &'a ProteinList,
    predictions: Predictions<'a>,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Ok(match name {
            "tsv" => Self::Tsv,
            "cafa" => Self::Cafa { team: None },
            "gaf" => Self::Gaf,
            "gmt" => Self::Gmt,
            _ => {
                Err(Error::usage(format!("{} is no format; there are tsv, cafa, gaf and gmt", quoted(name))))?
            }
        })
    }
}

impl Format {
    /// The same with a `team`'s name, which only a submission to CAFA can have.
    pub fn with_team(self, team: Option<String>) -> Result<Self, Error> {
        match (self, team) {
            (format, None) => Ok(format),
            (Self::Cafa { .. }, team) => Ok(Self::Cafa { team }),
            _ => Err(Error::usage(message!(
                OptionKey::new("team"),
                " goes with ",
                OptionKey::new("format").set_to("cafa")
            ))),
        }
    }

    /// Claims `path` for this format. It may hold earlier predictions in any.
    pub fn claim(&self, path: &Path, outputs: &Outputs) -> Result<OutputFile, Error> {
        let table = Signature::Start(b"protein\tterm\tscore\taspect\trank\tsymbol\tterm_name".into());
        let mut signatures = vec![table, Signature::Receipt];
        if *self != Self::Tsv {
            signatures.reverse();
        }
        Ok(outputs.file_of_any(path, signatures)?)
    }

    /// The `options` with this format's defaults.
    fn adapt(&self, model: &Model, options: &PredictOptions) -> Result<PredictOptions, Error> {
        let mut options = options.clone();
        let or_least =
            |options: &PredictOptions, least| if options.has_cut() { options.min_score } else { Some(least) };
        match self {
            Self::Cafa { .. } if model.gives_probabilities() && !options.is_plain_ranking(model) => {
                (options.min_score, options.with_ancestors) =
                    (or_least(&options, PredictOptions::CONCEIVABLE), true);
            }
            // These carry no scores, so a whole ranking would give the term to every protein.
            Self::Gaf | Self::Gmt if options.term.is_some() && model.gives_probabilities() => {
                options.min_score = or_least(&options, PredictOptions::LIKELY);
            }
            Self::Gaf | Self::Gmt if options.term.is_some() && !options.has_cut() => {
                return Err(Error::usage(message!(
                    "this format has no scores, so say where the ranking ends, with ",
                    OptionKey::new("top-k"),
                    " or ",
                    OptionKey::new("min-score")
                )));
            }
            _ => {}
        }
        Ok(options)
    }
}

impl Predictor {
    /// Like [`predict`](Self::predict), with the `format`'s defaults. What it cannot hold is refused before the work.
    pub fn export<'a>(
        &'a self,
        targets: &'a ProteinList,
        options: &PredictOptions,
        format: &'a Format,
        progress: &dyn Progress,
    ) -> Result<Export<'a>, Error> {
        let model = self.model();
        let options = format.adapt(model, options)?;
        match format {
            Format::Cafa { team } => cafa::check(model, targets, team.as_deref())?,
            Format::Gaf => gaf::check(model, &options.aspects_in(model)?)?,
            Format::Tsv | Format::Gmt => {}
        }
        Ok(Export { format, model, targets, predictions: self.predict(&targets.ids(), &options, progress)? })
    }
}

impl Export<'_> {
    /// Writes the file, and gives notes on what it lacks.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<Vec<Message>> {
        let Self { model, targets, predictions, .. } = self;
        let note = match self.format {
            Format::Tsv => predictions.write_tsv(out).map(|()| None),
            Format::Cafa { team } => cafa::write(out, model, targets, predictions, team.as_deref()),
            Format::Gaf => gaf::write(out, model, predictions),
            Format::Gmt => gmt::write(out, model, targets, predictions).map(|()| None),
        }?;
        Ok(predictions.notes.iter().cloned().chain(note).collect())
    }
}
