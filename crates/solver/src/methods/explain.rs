//! One MNet score as a sum over the term's training proteins and the networks.
//!
//! With A = H + (I - W)'(I - W) and x = A^-1 e, e marking the protein, the score is the sum of z x_j over the
//! term's members j, z being the term's weight. With u = (I - W)x, a member's row of A x = e reads
//! 2 x_j = e_j + sum_m alpha_m (W_m (x + u))_j, which splits its share by the network of the step into j.

use crate::kernel::{Row, multiply};
use crate::sparse::{row_entries, row_indices};
use crate::system::{Solution, System};
use crate::{AspectProblem, Contribution, Error, Source, Via};

/// The parts of the score of `term` for `protein`. `system` is A under these `weights`, and `label` is z.
pub(super) fn contributions(
    problem: &AspectProblem,
    system: &System,
    weights: &[f64],
    label: f64,
    protein: u32,
    term: usize,
) -> Result<Vec<Contribution>, Error> {
    let x = influence(problem, system, protein as usize)?;
    let mut x_plus_u = vec![0.0; x.len()];
    multiply(&problem.networks.composite(weights), &x, |i, wx| {
        x_plus_u[i] = 2.0 * f64::from(x[i].0[0]) - f64::from(wx.0[0]);
    });

    let mut all = Vec::new();
    for &source in row_indices(&problem.members, term) {
        let from = Some(Source::Protein(source));
        let own = Contribution {
            source: from,
            via: Via::OwnLabel,
            value: f64::from(source == protein),
            is_neighbour: false,
        };
        let mut parts = vec![own];
        for (network, (matrix, weight)) in problem.networks.matrices().iter().zip(weights).enumerate() {
            let steps = row_entries(matrix, source as usize).map(|(i, edge)| f64::from(edge) * x_plus_u[i]);
            let is_neighbour = row_indices(matrix, source as usize).binary_search(&protein).is_ok();
            let value = weight * steps.sum::<f64>();
            parts.push(Contribution { source: from, via: Via::Network(network), value, is_neighbour });
        }
        parts.retain(|part| part.value != 0.0);
        // The row holds only to the solver's tolerance. Sharing out its residual keeps the sum at the score.
        let residual =
            2.0 * f64::from(x[source as usize].0[0]) - parts.iter().map(|it| it.value).sum::<f64>();
        let size: f64 = parts.iter().map(|part| part.value.abs()).sum();
        all.extend(parts.into_iter().map(|part| Contribution {
            value: (part.value + residual * part.value.abs() / size) * label / 2.0,
            ..part
        }));
    }
    Ok(all)
}

/// A^-1 e in a panel's first column, solved just as it is when the protein is scored.
fn influence(problem: &AspectProblem, system: &System, protein: usize) -> Result<Vec<Row>, Error> {
    let (mut unit, mut solution) = (vec![Row::ZERO; problem.trained.len()], Solution::default());
    unit[protein].0[0] = 1.0;
    solution.reset(system);
    system.start_from_unit(protein, 0, &mut solution);
    system.solve_accurately(&unit, &mut solution)?;
    Ok(solution.x)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Example, assert_close};

    const TERM: usize = 3;

    #[test]
    fn each_part_matches_the_dense_inverse_and_all_sum_to_the_score() {
        let example = Example::new(12);
        let y = example.dense_labels();
        let member = y.column(TERM).iter().position(|&label| label == 1.0).unwrap();
        for (method, label) in [("mnet", (y.sum() / y.column(TERM).sum()).ln()), ("uniform", 1.0)] {
            let fitted = example.fit(method, []);
            let weights = &fitted.weights().unwrap().values;
            let laplacian = example.identity() - example.dense_composite(weights);
            let inverse = (example.dense_clamp() + &laplacian * &laplacian).pseudo_inverse(1e-9).unwrap();
            for protein in [8, member] {
                let parts = fitted.scorer().explain(0, protein as u32, TERM).unwrap().unwrap();
                let x_plus_u = (example.identity() + &laplacian) * inverse.column(protein);
                for (network, w) in example.dense_networks().iter().enumerate() {
                    let expected =
                        (w * &x_plus_u).component_mul(&y.column(TERM)) * weights[network] * label / 2.0;
                    let mut found = vec![0.0; y.nrows()];
                    for part in parts.iter().filter(|part| part.via == Via::Network(network)) {
                        let Some(Source::Protein(source)) = part.source else { panic!("{part:?}") };
                        found[source as usize] = part.value;
                        assert_eq!(part.is_neighbour, w[(protein, source as usize)] > 0.0);
                    }
                    assert_close(&found, expected.as_slice(), 1e-4 * label);
                }
                let own: f64 = parts.iter().filter(|it| it.via == Via::OwnLabel).map(|it| it.value).sum();
                assert_close(&[own], &[y[(protein, TERM)] * label / 2.0], 1e-4 * label);
                let score = fitted.scores(&[protein as u32]).row(0)[TERM];
                assert!(score > 0.05);
                assert_close(&[parts.iter().map(|part| part.value).sum()], &[f64::from(score)], 1e-5);
            }
        }
    }

    #[test]
    fn nothing_reaches_an_island() {
        let example = Example::new(12);
        let parts = example.fit("mnet", []).scorer().explain(0, Example::ISLAND[0] as u32, TERM);
        assert_eq!(parts.unwrap(), Some(Vec::new()));
    }
}
