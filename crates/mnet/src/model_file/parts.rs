//! What every format is read into, before it is validated.

use std::collections::BTreeMap;

use mnet_graph::{Dataset, Sparse};
use mnet_solver::{Method, Settings, Weighting};
use mnet_store::{Arrays, Invalid, Provenance};

pub(super) struct Parts {
    pub dataset: Dataset,
    pub settings: Settings,
    /// For each aspect, the method's parameters by name.
    pub parameters: Vec<BTreeMap<String, f64>>,
    /// `None` if the method must be fitted anew.
    pub learned: Option<Arrays>,
    pub provenance: Provenance,
}

pub(super) fn settings(method: &str, is_weighted: bool, exact: bool, seed: u64) -> Result<Settings, Invalid> {
    let known = method.parse::<Method>().and_then(Settings::new);
    let settings = known.map_err(|why| Invalid(format!("{why}. A later mnet may have it")))?;
    let labels = if is_weighted { Weighting::Weighted } else { Weighting::Unweighted };
    Ok(settings.with_labels(labels).with_exact(exact).with_seed(seed))
}

/// A matrix in compressed sparse rows, with one more of `starts` than it has rows.
pub(super) fn sparse(
    width: usize,
    starts: &[u64],
    columns: Vec<u32>,
    values: Vec<f32>,
) -> Result<Sparse, Invalid> {
    let spans_entries = starts.first() == Some(&0) && starts.last() == Some(&(columns.len() as u64));
    Invalid::unless(spans_entries && starts.is_sorted(), "a matrix's rows do not span its entries")?;
    let starts: Vec<usize> = starts.iter().map(|&start| start as usize).collect();
    Sparse::try_new((starts.len() - 1, width), starts, columns, values)
        .map_err(|(.., why)| Invalid(format!("a matrix is malformed: {why}")))
}

/// Why a part of a data set could not be made.
pub(super) fn invalid(why: mnet_graph::Error) -> Invalid {
    Invalid(why.to_string())
}
