//! A linear score that puts the relevant items of each list first: a conditional logit model.

use nalgebra::{DMatrix, DVector};
use ndarray::{Array1, Array2, Axis, aview1};
use rayon::prelude::*;

const MOST_ROUNDS: usize = 30;
/// Lists are summed in chunks of this many, so that the thread count changes nothing.
const CHUNK: usize = 32;

/// The items that were to be ranked for one query, or a sample of them.
#[derive(Clone, Debug)]
pub struct List {
    /// Items by features.
    pub features: Array2<f32>,
    /// The logarithm of how many items each one stands for.
    pub log_counts: Array1<f32>,
    /// Each item's weight in the loss; zero unless it is relevant.
    pub relevance: Array1<f32>,
}

/// A loss with its gradient and Hessian.
struct Expansion(f64, DVector<f64>, DMatrix<f64>);

/// The weights that minimise the lists' softmax loss plus `l2_penalty`/2 times the squared distance from `prior`,
/// each weight measured in its feature's deviation within lists. One that never varies keeps its prior weight.
pub fn fit_lists(mut lists: Vec<List>, prior: &[f32], l2_penalty: f64) -> Vec<f32> {
    let (mut squares, mut items) = (Array1::<f32>::zeros(prior.len()), 1);
    for list in &mut lists {
        // Centring changes no softmax, and spares the sums of squares from cancelling.
        if let Some(means) = list.features.mean_axis(Axis(0)) {
            list.features -= &means;
        }
        squares += &list.features.mapv(|value| value * value).sum_axis(Axis(0));
        items += list.features.nrows();
    }
    let penalty = |sum: &f32| l2_penalty * (f64::from(*sum) / items as f64 + 1e-2);
    let penalties = DVector::from_iterator(prior.len(), squares.iter().map(penalty));
    let prior = DVector::from_iterator(prior.len(), prior.iter().map(|&weight| f64::from(weight)));
    let expand = |weights: &DVector<f64>| {
        mnet_interrupt::checkpoint();
        let (shift, narrow) = (weights - &prior, narrowed(weights));
        let pull = penalties.component_mul(&shift);
        let own = Expansion(pull.dot(&shift) / 2.0, pull, DMatrix::from_diagonal(&penalties));
        let chunk = |lists: &[List]| lists.iter().map(|list| list.expansion(&narrow)).reduce(Expansion::plus);
        lists.par_chunks(CHUNK).filter_map(chunk).collect::<Vec<_>>().into_iter().fold(own, Expansion::plus)
    };

    // Newton's method, with a step that is halved until it helps.
    let (mut weights, mut here, mut length) = (prior.clone(), expand(&prior), 1.0);
    for _ in 0..MOST_ROUNDS {
        let Some(step) = here.2.clone().cholesky().map(|factor| factor.solve(&here.1)) else { break };
        if step.dot(&here.1) < 1e-6 * here.0 {
            break;
        }
        let trial = &weights - step * length;
        match expand(&trial) {
            there if there.0 < here.0 => (weights, here, length) = (trial, there, 1.0),
            _ => length /= 2.0,
        }
    }
    narrowed(&weights)
}

fn narrowed(weights: &DVector<f64>) -> Vec<f32> {
    weights.iter().map(|&weight| weight as f32).collect()
}

impl List {
    fn expansion(&self, weights: &[f32]) -> Expansion {
        let scores = self.features.dot(&aview1(weights)) + &self.log_counts;
        let top = scores.fold(f32::MIN, |top, &score| top.max(score));
        // The floor keeps subnormal numbers out.
        let mut shares = scores.mapv(|score| (score - top).max(-40.0).exp());
        let (sum, total) = (shares.sum(), self.relevance.sum());
        shares /= sum;
        let loss = total * (top + sum.ln()) - self.relevance.dot(&scores);
        let expected = self.features.t().dot(&shares);
        let gradient = &expected * total - self.features.t().dot(&self.relevance);
        let deviations = (&self.features - &expected) * &shares.mapv(f32::sqrt).insert_axis(Axis(1));
        let (hessian, width) = (deviations.t().dot(&deviations), weights.len());
        Expansion(
            loss.into(),
            DVector::from_fn(width, |at, _| gradient[at].into()),
            DMatrix::from_fn(width, width, |row, column| (total * hessian[(row, column)]).into()),
        )
    }
}

impl Expansion {
    fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn finds_the_log_odds_and_keeps_the_prior_of_a_constant_feature() {
        // The marked item is chosen 3 times for each 1 of the 4 plain items that the other stands for.
        let list = List {
            features: array![[1.0, 7.0], [0.0, 7.0]],
            log_counts: array![0.0, 4f32.ln()],
            relevance: array![3.0, 1.0],
        };
        let weights = fit_lists(vec![list; 50], &[0.0, 0.25], 1e-3);
        assert!((weights[0] - 12f32.ln()).abs() < 5e-3 && weights[1] == 0.25, "{weights:?}");
    }
}
