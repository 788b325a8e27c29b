//! Methods see the years up to a cut-off, and are judged on the links that came after, or on known discoveries.

mod cases;
mod matched;
mod plan;
mod time_sliced;

pub use cases::{CaseRank, CaseRanks, RankedCase};
pub use plan::{BenchmarkPlan, Negatives};
pub use time_sliced::{Benchmark, RANK_METRICS};
