//! What a user must be told about learned weights.

use mnet_solver::{WeightFailure, Weights};

/// A sentence about what went wrong with the `weights` of networks of these `names`, if anything did.
pub(crate) fn caution(weights: &Weights, names: &[impl AsRef<str>]) -> Option<String> {
    if weights.fell_back {
        return Some("no network fits the labels, so all weigh the same".into());
    }
    Some(match weights.failure? {
        WeightFailure::Collapsed => format!(
            "the weights have collapsed, with as much as {:.0}% on one network ({}), though several networks fit the labels. MNet does that \
             on noisy or similar networks; compare with the methods uniform and mnet-plus",
            100.0 * weights.shares()[weights.heaviest()],
            names[weights.heaviest()].as_ref()
        ),
        WeightFailure::RanAway => format!(
            "the weights ran away, to a sum as high as {:.0}, so the labels are no longer spread along the edges. A larger \
             lambda or weighted labels may prevent that, and the method mnet does",
            weights.sum()
        ),
    })
}

/// A sentence about the networks that are nearly the same, if the `weights` know of any.
pub(crate) fn near_copies(weights: &Weights, names: &[impl AsRef<str>]) -> Option<String> {
    let [first, second] = weights.near_copies.first()?.map(|network| names[network].as_ref());
    let more = match weights.near_copies.len() - 1 {
        0 => String::new(),
        more => format!(", as are {}", mnet_tabular::counted(more, "more pair")),
    };
    Some(format!(
        "the networks {first} and {second} are near-copies{more}, so how MNet splits their weight means little"
    ))
}
