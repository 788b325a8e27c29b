//! How far to trust each network, and the rounds in which a method learns that.

mod alignment;
mod nonnegative;
mod pair_sums;
mod rounds;
mod sketch;
mod traces;
mod values;

pub(crate) use alignment::label_overlaps;
pub(crate) use nonnegative::minimise_nonnegative;
pub(crate) use rounds::{Panel, alternate, is_scaled, ran_away};
pub(crate) use traces::{Traces, Wanted};
pub(crate) use values::{Scaling, take_shares};
pub use values::{WeightFailure, Weights};
