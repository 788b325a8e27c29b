//! Ranks, statistics, a classifier and seeded generators. Nothing here knows about biology.

mod best;
mod classifier;
mod correlation;
mod interval;
mod ranks;
mod seed;
mod spread;

pub use best::Best;
pub use classifier::{Classifier, Examples, Schedule};
pub use correlation::rank_correlation;
pub use interval::Interval;
pub use ranks::{Ranking, count_at_least};
pub use seed::{Generator, generator};
pub use spread::Spread;
