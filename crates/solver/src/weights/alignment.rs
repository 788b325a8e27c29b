//! How each network agrees with the training labels themselves.

use crate::AspectProblem;
use crate::sparse::{row_entries, row_indices};

impl AspectProblem {
    /// <W_m, K> for each network, without forming the target K.
    ///
    /// For each term, K rewards a pair of training proteins by (1 - q)^2 if both have it, and by q(1 - q) if one
    /// has, q being the term's frequency.
    pub(crate) fn target_alignment(&self) -> &[f64] {
        self.alignment.get_or_init(|| {
            let frequencies = self.frequencies();
            let one: Vec<f64> = frequencies.iter().map(|q| q * (1.0 - q)).collect();
            let both: Vec<f64> =
                frequencies.iter().zip(&one).map(|(q, one)| (1.0 - q).powi(2) - 2.0 * one).collect();
            label_overlaps(self, &both, &one)
        })
    }
}

/// <W_m, T> for each network, over the ordered pairs of training proteins. T_ij sums `shared` over the terms
/// that i and j both have, and `own` over the terms of each.
pub(crate) fn label_overlaps(problem: &AspectProblem, shared: &[f64], own: &[f64]) -> Vec<f64> {
    let AspectProblem { networks, labels, trained, .. } = problem;
    let terms = |protein: usize| row_indices(labels, protein).iter().map(|&term| term as usize);
    let own: Vec<f64> =
        (0..trained.len()).map(|protein| terms(protein).map(|term| own[term]).sum()).collect();
    let (mut held, mut target) = (vec![0.0; shared.len()], vec![0.0; trained.len()]);
    let mut overlaps = vec![0.0; networks.count()];
    for i in (0..trained.len()).filter(|&protein| trained[protein]) {
        terms(i).for_each(|term| held[term] = shared[term]);
        for j in networks.neighbours(i).iter().map(|&j| j as usize).take_while(|&j| j < i) {
            target[j] =
                if trained[j] { own[i] + own[j] + terms(j).map(|term| held[term]).sum::<f64>() } else { 0.0 };
        }
        for (overlap, matrix) in overlaps.iter_mut().zip(networks.matrices()) {
            let below = row_entries(matrix, i).take_while(|&(j, _)| j < i);
            *overlap += 2.0 * below.map(|(j, weight)| f64::from(weight) * target[j]).sum::<f64>();
        }
        terms(i).for_each(|term| held[term] = 0.0);
    }
    overlaps
}

#[cfg(test)]
mod tests {
    use crate::testing::Example;

    #[test]
    fn matches_a_target_built_pair_by_pair() {
        let example = Example::new(4);
        let target = example.dense_target();
        for (found, network) in example.problem().target_alignment().iter().zip(example.dense_networks()) {
            let expected = network.dot(&target);
            assert!(
                expected > 1.0 && (found - expected).abs() < 1e-9 * expected,
                "{found} against {expected}"
            );
        }
    }
}
