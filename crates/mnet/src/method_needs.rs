//! Which methods can do with sequences in place of networks or labels.

use mnet_graph::Dataset;
use mnet_solver::Method;
use mnet_tabular::{OptionKey, message};

use crate::error::Error;

pub(crate) fn uses_sequences(method: Method) -> bool {
    method == Method::MnetPlus
}

/// Fails unless the `method` has something to learn from in the `dataset`.
pub(crate) fn check(method: Method, dataset: &Dataset) -> Result<(), Error> {
    if dataset.homology.is_none() || uses_sequences(method) {
        return Ok(());
    }
    let has_labels = dataset.aspects.iter().all(|labels| labels.members.nnz() > 0);
    require_networks_and_labels(method, !dataset.networks.is_empty(), has_labels)
}

pub(crate) fn require_networks_and_labels(
    method: Method,
    has_networks: bool,
    has_labels: bool,
) -> Result<(), Error> {
    let lacking = match (has_networks, has_labels) {
        (true, true) => return Ok(()),
        (false, _) => "a network",
        (true, false) => "the species' own annotations",
    };
    let option = OptionKey::new("methods").set_to(Method::MnetPlus);
    Err(Error::usage(message!(format!("{method} needs {lacking}; to learn from sequences, give "), option)))
}
