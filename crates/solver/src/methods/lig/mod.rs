//! LIG, locally informative graphs (Shiga and Mamitsuka, 2012). Only its outline was available, so the details
//! are ours.
//!
//! Each network is split into soft spectral clusters with memberships g. Subgraph s has the weights
//! W_ij g_is g_js, their total w_s and the Laplacian L_s. The method alternates
//! F = (H + sum alpha_s L_s + 1e-3 I)^-1 H Y and alpha_s in proportion to w_s / (1 + tr(F' L_s F)), scaled to sum
//! to `subgraphs`. A network's reported weight is the share of its subgraphs.

mod embedding;
mod mixture;

use std::sync::Arc;

use mnet_graph::{Dataset, Sparse};
use mnet_learn::vectorised;
use mnet_store::{Arrays, Invalid};
use rayon::prelude::*;

use super::by_aspect::{AspectMethod, Prepared};
use crate::kernel::Row;
use crate::propagate::Propagation;
use crate::sparse::{row_entries, row_sums};
use crate::system::{Form, System};
use crate::weights::{Panel, Scaling, alternate, take_shares};
use crate::{AspectProblem, Error, Networks, Settings, Weights};

const RIDGE: f32 = 1e-3;

/// For each network, each protein's membership of each subgraph, by rows.
type Memberships = Vec<Vec<f32>>;

#[derive(Debug)]
pub(crate) struct Lig {
    memberships: Arc<Memberships>,
    /// Each subgraph's share, network by network.
    shares: Vec<f64>,
    weights: Weights,
}

impl Lig {
    pub fn fit(problem: &AspectProblem, subgraphs: usize, settings: &Settings) -> Result<Self, Error> {
        let memberships = memberships(&problem.networks, subgraphs, settings.seed)?;
        let parts = || problem.networks.matrices().par_iter().zip(&*memberships);
        let totals: Vec<f64> =
            parts().flat_map_iter(|(matrix, g)| edge_sums(matrix, g, |_, _| 1.0)).collect();
        let start = vec![1.0; totals.len()];
        let learned = alternate(
            problem,
            settings,
            (start, Scaling::ToSumOne),
            |shares| system(problem, &memberships, shares),
            |panels| {
                let roughness = parts().flat_map_iter(|(matrix, g)| {
                    edge_sums(
                        matrix,
                        g,
                        #[inline(always)]
                        |i, j| distance(panels, i, j),
                    )
                });
                let roughness: Vec<f64> = roughness.collect();
                Ok(totals.iter().zip(roughness).map(|(total, roughness)| total / (1.0 + roughness)).collect())
            },
        )?;
        let values = learned.values.chunks(subgraphs).map(|shares| shares.iter().sum()).collect();
        Ok(Self { memberships, shares: learned.values.clone(), weights: Weights { values, ..learned } })
    }

    pub fn from_arrays(arrays: &mut Arrays, subgraphs: usize, dataset: &Dataset) -> Result<Self, Invalid> {
        let (networks, each) = (dataset.networks.len(), dataset.proteins.ids.len() * subgraphs);
        let memberships: Vec<f32> = arrays.take_exactly("memberships", networks * each)?;
        let are_shares = memberships.iter().all(|share| (0.0..=1.001).contains(share));
        Invalid::unless(are_shares, "a membership of a subgraph is not from 0 to 1")?;
        Ok(Self {
            memberships: Arc::new(memberships.chunks(each).map(Vec::from).collect()),
            shares: take_shares(arrays, "shares", networks * subgraphs)?,
            weights: Weights::from_arrays(arrays, networks, Scaling::ToSumOne)?,
        })
    }
}

impl AspectMethod for Lig {
    fn prepare<'a>(&'a self, problem: &'a AspectProblem) -> Prepared<'a> {
        let propagation = Propagation::new(problem, system(problem, &self.memberships, &self.shares));
        Box::new(move |proteins, sink| propagation.score(proteins, sink))
    }

    fn weights(&self) -> Option<&Weights> {
        Some(&self.weights)
    }

    fn to_arrays(&self) -> Arrays {
        let mut arrays = self.weights.to_arrays();
        arrays.put("memberships", &self.memberships.concat());
        arrays.put("shares", &self.shares);
        arrays
    }
}

/// No label has a part in these, so all folds and aspects share them.
pub(crate) fn memberships(
    networks: &Networks,
    subgraphs: usize,
    seed: u64,
) -> Result<Arc<Memberships>, Error> {
    let cluster = |matrix: &Sparse| {
        let mut random = mnet_learn::generator(seed, "lig");
        let (proteins, points) = embedding::embed(matrix, subgraphs, &mut random)?;
        let mut memberships = vec![0.0; matrix.rows() * subgraphs];
        for (protein, row) in proteins.iter().zip(mixture::memberships(&points, subgraphs, &mut random)) {
            memberships[protein * subgraphs..][..subgraphs].copy_from_slice(&row.0[..subgraphs]);
        }
        Ok(memberships)
    };
    let key = format!("lig {subgraphs} {seed}");
    networks.remember(key, || networks.matrices().par_iter().with_max_len(1).map(cluster).collect())
}

/// For each subgraph, the sum over its edges of their weights times `value`.
fn edge_sums(matrix: &Sparse, memberships: &[f32], value: impl Fn(usize, usize) -> f32) -> Vec<f64> {
    let subgraphs = memberships.len() / matrix.rows();
    let g = |protein: usize| &memberships[protein * subgraphs..][..subgraphs];
    let (mut sums, mut row) = (vec![0.0; subgraphs], vec![0.0f32; subgraphs]);
    vectorised!({
        for i in 0..matrix.rows() {
            for (j, weight) in row_entries(matrix, i).take_while(|&(j, _)| j < i) {
                let weight = weight * value(i, j);
                row.iter_mut().zip(g(j)).for_each(|(sum, g)| *sum += weight * g);
            }
            for ((sum, row), g) in sums.iter_mut().zip(&mut row).zip(g(i)) {
                *sum += f64::from(std::mem::take(row) * g);
            }
        }
    });
    sums
}

/// The squared distance between two rows of F.
#[inline(always)]
fn distance(panels: &[Panel], i: usize, j: usize) -> f32 {
    let mut squares = Row::ZERO;
    for panel in panels {
        let difference = panel.solution.x[i] - panel.solution.x[j];
        squares += difference * difference;
    }
    squares.folded::<4>().iter().sum()
}

fn system(problem: &AspectProblem, memberships: &Memberships, shares: &[f64]) -> System {
    let subgraphs = shares.len() / memberships.len();
    let mut own = vec![0.0; subgraphs];
    let composite = problem.networks.composite_by_rows(|i, row| {
        for ((matrix, g), shares) in
            problem.networks.matrices().iter().zip(memberships).zip(shares.chunks(subgraphs))
        {
            for ((own, share), g) in own.iter_mut().zip(shares).zip(&g[i * subgraphs..]) {
                *own = (share * subgraphs as f64) as f32 * g;
            }
            for (j, weight) in row_entries(matrix, i) {
                row[j] += weight * own.iter().zip(&g[j * subgraphs..]).map(|(own, g)| own * g).sum::<f32>();
            }
        }
    });
    let degrees = row_sums(&composite, |weight| weight);
    let diagonal =
        degrees.iter().zip(&problem.trained).map(|(degree, &trained)| degree + f32::from(trained) + RIDGE);
    System::new(Form::Plain, composite, diagonal.collect())
}

#[cfg(test)]
mod tests {
    use nalgebra::DMatrix;

    use super::*;
    use crate::testing::{Example, assert_close, settings};

    #[test]
    fn matches_the_dense_iteration_on_the_same_memberships() {
        let example = Example::new(15);
        let lig = Lig::fit(&example.problem(), 4, &settings("lig", [])).unwrap();
        let (mut laplacians, mut totals) = (Vec::new(), Vec::new());
        for (w, g) in example.dense_networks().iter().zip(&*lig.memberships) {
            for s in 0..4 {
                let part =
                    w.map_with_location(|i, j, w| w * f64::from(g[i * 4 + s]) * f64::from(g[j * 4 + s]));
                totals.push(part.sum());
                laplacians.push(DMatrix::from_diagonal(&part.column_sum()) - part);
            }
        }
        let f = |shares: &[f64]| {
            let mixed: DMatrix<f64> = laplacians.iter().zip(shares).map(|(l, share)| l * (4.0 * share)).sum();
            example.dense_solve(example.dense_clamp() + mixed + example.identity() * 1e-3)
        };
        let expected = crate::testing::dense_rounds(12, |shares| {
            let f = f(shares);
            laplacians.iter().zip(&totals).map(|(l, total)| total / (1.0 + f.dot(&(l * &f)))).collect()
        });
        assert_close(&lig.shares, &expected, 1e-3);
        let scores = f(&lig.shares);
        example.assert_scores(&example.fit("lig", [("subgraphs", 4.0)]), &scores);
    }

    #[test]
    fn two_cliques_joined_by_one_edge_become_two_subgraphs() {
        let pairs = (0..40).flat_map(|j| (0..j).map(move |i| (i, j, 1.0)));
        let network =
            crate::testing::network(41, pairs.filter(|&(i, j, _)| i / 20 == j / 20 || (i, j) == (0, 39)));
        let g = &memberships(&Networks::new(&[network]), 2, 0).unwrap()[0];
        let first = usize::from(g[1] > g[0]);
        assert!((0..40).all(|protein| g[2 * protein + (first + protein / 20) % 2] > 0.99), "{g:?}");
        assert_eq!(g[80..], [0.0, 0.0]);
    }
}
