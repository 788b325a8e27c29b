//! What every face of mnet calls: configs, folds, cross-validation, metrics, model files and run records.
//!
//! ```no_run
//! use mnet_experiment::{Config, Metric, Silent, Study};
//! use mnet_graph::Purpose;
//!
//! let config = Config::read("yeast.toml".as_ref())?;
//! let (dataset, _) = mnet_graph::load(&config.inputs, Purpose::Evaluate)?;
//! let study = Study::new(&dataset, &config.folds, config.model.seed, &Silent)?;
//! for run in study.evaluate(&config.model.settings()?, None)? {
//!     println!("{}: Fmax {:.3}", run.aspect, run.metric(Metric::Fmax).mean);
//! }
//! # Ok::<(), mnet_experiment::Error>(())
//! ```

mod assessment;
mod config;
mod error;
mod explain;
mod fit;
mod folds;
mod jobs;
mod metrics;
mod model;
mod notes;
mod output;
mod overlay;
mod pieces;
mod predict;
mod query;
mod reproduce;
mod run;
mod score_matrix;
mod study;
mod sweep;
mod temporal;

pub use assessment::{
    AccretionSource, AspectResult, Assessed, Assessment, Curve, Normalisation, Optimum, Point, Rules,
};
pub use config::{Config, FoldsConfig, ModelConfig};
pub use error::Error;
pub use explain::Explanation;
pub use jobs::{Fault, JobPlan, Merged};
pub use metrics::{CurvePoint, Measures, Metric, Tenth};
pub use mnet_interrupt::{MOST_THREADS, Progress, Silent};
pub use model::{AspectModel, Model};
pub use notes::{examples, unmatched_notes, untested_notes};
pub use output::{Cell, FoldTable, ResultsFolder, ScoresTable, Submission, peak_memory, write_predictions};
pub use predict::{AspectPredictions, PredictOptions};
pub use query::{Edge, Predictability, Query, RankedGene, Role, Subnetwork};
pub use reproduce::{
    NetworkRuns, PAPER_METHODS, Part, Relevance, Reproduction, ReproductionPlan, against_mnet,
};
pub use run::{Chosen, FoldResult, Run, SizeGroup, Unsolved, highest_first};
pub use score_matrix::ScoreMatrix;
pub use study::{Study, Timing};
pub use sweep::{Sweep, SweepPlan};
pub use temporal::Forecast;
