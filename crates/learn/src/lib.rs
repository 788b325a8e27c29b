//! Ranks, statistics and seeded generators. Nothing here knows about biology.

mod best;
mod ranks;
mod seed;
mod spread;

pub use best::Best;
pub use ranks::{Ranking, count_at_least};
pub use seed::{Generator, generator};
pub use spread::Spread;
