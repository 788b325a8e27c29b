//! Questions about a list of genes: which other genes belong with it, and what it is about.
//!
//! ```
//! use mnet::query::{GeneRanker, QueryOptions};
//! # use mnet::Model;
//! # let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/models-v2/mnet.mnet");
//!
//! let ranker = GeneRanker::new(Model::open(&file)?)?;
//! let genes = ranker.model().proteins(&ranker.model().dataset().proteins.ids[..4]);
//! let answer = ranker.query(&genes, &QueryOptions::default())?;
//! assert!(answer.candidates().all(|candidate| !answer.supporters(candidate.protein).is_empty()));
//! println!("{}{}", answer.ranking_table(), answer.enrichment.table());
//! # Ok::<(), mnet::Error>(())
//! ```

mod answer;
mod calibration;
mod enrichment;
mod predictability;
mod ranker;
mod subnetwork;
mod support;
mod tables;

pub use answer::{Query, RankedGene, Role};
pub use enrichment::{EnrichedTerm, Enrichment};
pub use predictability::Predictability;
pub use ranker::{GeneRanker, QueryOptions};
pub use subnetwork::{Edge, Subnetwork};
pub use support::Support;
