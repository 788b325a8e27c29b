//! How well a list predicts its own members.

use mnet_learn::{MeanSd, Ranking};
use mnet_metrics::k_fold;
use mnet_solver::ListNetworks;

use super::calibration::Calibration;
use crate::error::Error;

const FOLDS: usize = 5;

/// How well the rest of the list finds held-out members among the other genes.
#[derive(Clone, Copy, Debug)]
pub struct Predictability {
    /// The area under the ROC curve, over the folds.
    pub auc: MeanSd,
    /// Over the folds.
    pub average_precision: MeanSd,
    /// The held-out genes' share of those ranked, near which a random ranking's average precision lies.
    pub chance: f64,
}

/// Each fold learns its own weights, to which a held-out gene is like the `others`. Negatives are among those, so that
/// naming one can only lower scores.
pub(super) fn cross_validate(
    networks: &ListNetworks,
    listed: &[u32],
    others: &[u32],
    seed: u64,
) -> Result<(Option<Predictability>, Calibration), Error> {
    if listed.len() < 2 || others.is_empty() {
        return Ok((None, Calibration::untested(listed.len(), others.len())));
    }
    let (mut folds, mut held_out, mut unlisted) = (Vec::new(), Vec::new(), Vec::new());
    for test in k_fold(listed, FOLDS.min(listed.len()), seed, 1) {
        let rest: Vec<u32> =
            listed.iter().copied().filter(|gene| test.binary_search(gene).is_err()).collect();
        let evidence = networks.rank(&rest, &[])?.evidence;
        let evidence: Vec<f32> = test.iter().chain(others).map(|&gene| evidence[gene as usize]).collect();
        let ranking = Ranking::new(&evidence, &(0..test.len() as u32).collect::<Vec<_>>());
        folds.push((ranking, test.len() as f64 / evidence.len() as f64));
        held_out.extend(&evidence[..test.len()]);
        unlisted.extend(&evidence[test.len()..]);
    }
    let predictability = Predictability {
        auc: MeanSd::of(folds.iter().filter_map(|(ranking, _)| ranking.auc())),
        average_precision: MeanSd::of(folds.iter().filter_map(|(ranking, _)| ranking.average_precision())),
        chance: MeanSd::of(folds.iter().map(|&(_, share)| share)).mean,
    };
    Ok((Some(predictability), Calibration::fit(&held_out, &unlisted, folds.len())))
}
