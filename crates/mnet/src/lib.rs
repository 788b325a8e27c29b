//! Predicts what proteins do, from functional association networks and known GO labels.
//!
//! ```text
//! files or arrays -> Dataset -> Model -> Predictor -> Table
//!                            -> Study -> Run
//! ```
//!
//! Nothing here prints. Long work reports to a [`Progress`], and results do not depend on the number of threads.
//! The examples use `toy`, a folder of small made-up files.
//!
//! # Load, train and predict
//!
//! ```
//! use mnet::data::{Inputs, Purpose};
//! use mnet::{Method, Model, PredictOptions, Predictor, Settings, Silent};
//! # let toy = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/toy");
//!
//! let inputs = Inputs {
//!     networks: vec![toy.join("networks")],
//!     annotations: Some(toy.join("labels.tsv")),
//!     min_members: Some(2),
//!     ..Inputs::default()
//! };
//! let (dataset, _summary) = mnet::data::load(&inputs, Purpose::Train)?;
//! let model = Model::train(dataset, &Settings::new(Method::MnetPlus)?, &Silent)?;
//!
//! let predictor = Predictor::new(model)?;
//! let proteins = predictor.model().all_proteins().ids();
//! let predictions = predictor.predict(&proteins, &PredictOptions::default(), &Silent)?;
//! assert!(predictions.iter().any(|prediction| prediction.rank == 1 && prediction.score > 0.0));
//! println!("{}", predictions.table());
//! # Ok::<(), mnet::Error>(())
//! ```
//!
//! # A data set from arrays
//!
//! ```
//! use mnet::data::{Inputs, Purpose, Source};
//! use mnet::{DatasetBuilder, Method, Model, Settings, Silent};
//!
//! let edges = [("TP53", "MDM2", 0.9), ("TP53", "ATM", 0.7), ("ATM", "CHEK2", 0.8)];
//! let labels = [("MDM2", "apoptosis"), ("ATM", "DNA repair")];
//! let (dataset, _summary) = DatasetBuilder::new(Inputs { min_members: Some(1), ..Inputs::default() })
//!     .network("screen", Source::edges(edges))?
//!     .annotations(Source::pairs(labels))
//!     .build(Purpose::Train)?;
//! let model = Model::train(dataset, &Settings::new(Method::MNET)?, &Silent)?;
//! assert_eq!(model.dataset().proteins.ids, ["ATM", "CHEK2", "MDM2", "TP53"]);
//! # Ok::<(), mnet::Error>(())
//! ```
//!
//! # Evaluate
//!
//! ```
//! use mnet::data::Purpose;
//! use mnet::metrics::Metric;
//! use mnet::study::Study;
//! use mnet::{Config, Method, Settings, Silent};
//! # let toy = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/toy");
//!
//! let config = Config::read(&toy.join("mnet.toml"))?;
//! let (dataset, _summary) = mnet::data::load(&config.inputs, Purpose::Evaluate)?;
//! let methods = [Settings::new(Method::MNET)?, Settings::new(Method::Frequency)?];
//! let runs = Study::new(&dataset, &config.folds, 0, &Silent)?.evaluate(&methods)?;
//! assert!(runs[0].metric(Metric::Fmax).mean > runs[1].metric(Metric::Fmax).mean);
//! # Ok::<(), mnet::Error>(())
//! ```

#![deny(missing_docs)]

mod config;
mod defaults;
mod denial;
mod error;
mod evidence;
mod explain;
mod export;
pub mod jobs;
mod lookup;
mod method_needs;
mod model;
mod model_file;
mod new_sequences;
mod overlay;
mod predict;
mod predictor;
pub mod query;
mod score_matrix;
pub mod study;
mod term_lookup;
mod vectors;
mod weight_notes;

pub use config::{Config, FoldsConfig, ModelConfig};
pub use error::Error;
pub use explain::{Annotated, Contribution, Explanation};
pub use export::{Export, Format};
pub use lookup::ProteinList;
pub use mnet_graph::{Dataset, DatasetBuilder, ProteinId, TermId};
pub use mnet_interrupt::{Progress, Silent};
pub use mnet_metrics as metrics;
pub use mnet_solver::{
    HeldOutAccuracy, Method, Parameter, SettingError, Settings, Training, WeightFailure, Weighting, Weights,
    instruction_set,
};
pub use mnet_store::Provenance;
pub use mnet_tabular::{Cells, Message, Table};
pub use model::Model;
pub use predict::{PredictOptions, Prediction, Predictions};
pub use predictor::Predictor;
pub use score_matrix::ScoreMatrix;
pub use vectors::GeneVectors;

/// Data sets: reading them from files or memory, and their parts.
pub mod data {
    pub use mnet_graph::{
        Error, Expression, GeneProduct, Hit, Hits, Homology, Inputs, Labels, LaterRelease, MaxMembers,
        Members, Network, Ontology, Proteins, Purpose, Reference, Releases, Sequences, Source, Sparse,
        Summary, Term, demo, load, load_releases, read_names,
    };
    pub use mnet_tabular::read::{Column, Frame};
}

/// The version, with a hash of the sources that decide a result. Checkpoints and job plans belong to one build.
pub const BUILD: &str = env!("MNET_BUILD");

/// Compiles the manual's example.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/architecture.md")]
struct Manual;
