//! From evidence to a score that can be compared between lists: Platt scaling, on the held-out listed genes.

/// The L2 penalty on the slope, so that one lucky edge in a short list proves little.
const PENALTY: f64 = 0.5;
/// Even if evidence tells nothing, the scores keep its order.
const LEAST_SLOPE: f64 = 0.01;
const MOST_STEPS: usize = 50;

/// The log odds that a gene is listed, as a line in the logarithm of its evidence.
#[derive(Clone, Copy, Debug)]
pub(super) struct Calibration {
    intercept: f64,
    slope: f64,
}

impl Calibration {
    /// For a list that cannot be tested: the odds are in proportion to the evidence.
    pub fn untested(listed: usize, candidates: usize) -> Self {
        Self { intercept: (0.5 * listed as f64 / candidates.max(listed) as f64).ln(), slope: 1.0 }
    }

    /// From the evidence of each listed gene when it was `held_out`, and of the `unlisted` genes in each of the `folds`.
    pub fn fit(held_out: &[f32], unlisted: &[f32], folds: usize) -> Self {
        let examples = held_out.iter().map(|&it| (logarithm(it), 1.0, 1.0));
        let examples: Vec<_> =
            examples.chain(unlisted.iter().map(|&it| (logarithm(it), 0.0, 1.0 / folds as f64))).collect();
        let chance =
            Self { intercept: ((held_out.len() * folds) as f64 / unlisted.len() as f64).ln(), slope: 0.0 };
        let widest = examples.iter().map(|it| it.0.abs()).fold(0.0, f64::max);
        let mut line = chance;
        for _ in 0..MOST_STEPS {
            let ([mut g0, mut g1], [mut h00, mut h01, mut h11]) =
                ([0.0, -PENALTY * line.slope], [1e-9, 0.0, PENALTY]);
            for &(x, y, weight) in &examples {
                let p = line.probability(x);
                let (error, variance) = (weight * (y - p), weight * p * (1.0 - p));
                (g0, g1) = (g0 + error, g1 + error * x);
                (h00, h01, h11) = (h00 + variance, h01 + variance * x, h11 + variance * x * x);
            }
            let determinant = h00 * h11 - h01 * h01;
            let step = [(h11 * g0 - h01 * g1) / determinant, (h00 * g1 - h01 * g0) / determinant];
            // Newton's step, shortened by this much, always lowers a logistic loss.
            let change = step[0].abs() + widest * step[1].abs();
            if change < 1e-6 {
                break;
            }
            let length = change.ln_1p() / change;
            line =
                Self { intercept: line.intercept + length * step[0], slope: line.slope + length * step[1] };
        }
        if line.slope > LEAST_SLOPE { line } else { Self { slope: LEAST_SLOPE, ..chance } }
    }

    /// The chance of being listed that the `evidence` adds to that of a gene with none.
    pub fn score(self, evidence: f32) -> f32 {
        let without = self.probability(0.0);
        ((self.probability(logarithm(evidence)) - without) / (1.0 - without)).max(-1.0) as f32
    }

    fn probability(self, x: f64) -> f64 {
        (1.0 + (-self.intercept - self.slope * x).exp()).recip()
    }
}

/// Negatives can make the evidence negative.
fn logarithm(evidence: f32) -> f64 {
    f64::from(evidence.abs()).ln_1p().copysign(evidence.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repeated(groups: [(f32, usize); 2]) -> Vec<f32> {
        groups.into_iter().flat_map(|(evidence, count)| vec![evidence; count]).collect()
    }

    #[test]
    fn a_score_is_the_share_of_listed_genes_beyond_that_without_evidence() {
        // Listed are 200 of 1,000 genes without evidence and 600 of 1,000 with it. Each fold sees all the others.
        let line =
            Calibration::fit(&repeated([(0.0, 200), (50.0, 600)]), &repeated([(0.0, 4000), (50.0, 2000)]), 5);
        assert!((line.score(50.0) - (0.6 - 0.2) / 0.8).abs() < 1e-3);
        assert_eq!(line.score(0.0), 0.0);
    }

    #[test]
    fn evidence_that_misleads_scores_next_to_nothing_in_the_same_order() {
        let line = Calibration::fit(&[0.0; 20], &repeated([(0.0, 4000), (50.0, 2000)]), 5);
        assert!(0.0 < line.score(49.0) && line.score(49.0) < line.score(50.0) && line.score(50.0) < 1e-3);
    }
}
