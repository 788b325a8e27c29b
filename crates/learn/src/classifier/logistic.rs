//! Logistic regression by Newton's method.

use nalgebra::{DMatrix, DMatrixView, DVector};

use super::examples::Examples;
use crate::sigmoid;

const MAX_STEPS: usize = 30;
/// Far from the optimum a full step can overshoot, so none changes the logits by more than this on average.
const LONGEST_STEP: f32 = 2.0;
const SETTLED: f32 = 0.03;

/// The coefficients that minimise the weighted log loss, plus `penalty` / 2 times their squared distance from `prior`.
pub fn logistic_regression(examples: &Examples, prior: &[f32], penalty: f32) -> Vec<f32> {
    let (width, count) = (prior.len(), examples.count());
    let features = DMatrixView::from_slice(&examples.features, width, count);
    let (prior, transposed) = (DVector::from_row_slice(prior), features.transpose());
    let (mut coefficients, mut scaled) = (prior.clone(), features.clone_owned());
    for _ in 0..MAX_STEPS {
        let mut errors = &transposed * &coefficients;
        for (at, error) in errors.iter_mut().enumerate() {
            let (probability, weight) = (sigmoid(*error + examples.offsets[at]), examples.weights[at]);
            *error = weight * (probability - examples.targets[at]);
            let curvature = weight * (probability * (1.0 - probability)).max(1e-9);
            scaled.column_mut(at).axpy(curvature, &features.column(at), 0.0);
        }
        let gradient = features * errors + (&coefficients - &prior) * penalty;
        let mut hessian = &scaled * &transposed + DMatrix::identity(width, width) * penalty;
        // Keeps it definite in single precision.
        hessian.set_diagonal(&(hessian.diagonal() * 1.0001));
        let Some(step) = hessian.cholesky().map(|factor| factor.solve(&gradient)) else { break };
        let length = (&transposed * &step).norm() / (count.max(1) as f32).sqrt();
        coefficients -= step * (LONGEST_STEP / length).min(1.0);
        if length < SETTLED {
            break;
        }
    }
    coefficients.data.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_groups_get_their_own_log_odds() {
        let mut examples = Examples::default();
        for (group, positives, negatives) in [(0.0, 10.0, 990.0), (1.0, 600.0, 400.0)] {
            examples.push([1.0, group], 1.0, positives, 0.0);
            examples.push([1.0, group], 0.0, negatives, 0.0);
        }
        let found = logistic_regression(&examples, &[0.0, 0.0], 1e-6);
        assert!((found[0] - (10.0f32 / 990.0).ln()).abs() < 0.01, "{found:?}");
        assert!((found[0] + found[1] - 1.5f32.ln()).abs() < 0.01, "{found:?}");
        assert_eq!(logistic_regression(&Examples::default(), &[1.0, 2.0], 1.0), [1.0, 2.0]);
    }
}
