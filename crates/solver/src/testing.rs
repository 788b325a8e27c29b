//! A small seeded problem, and its parts as dense matrices for independent answers.

use std::collections::BTreeMap;
use std::sync::Arc;

use mnet_graph::{Network, Sparse, Term};
use nalgebra::DMatrix;
use rand::RngExt;

use crate::sparse::{from_rows, indicator_matrix};
use crate::weights::Scaling;
use crate::{AspectProblem, Fitted, Networks, Problem, Scorer, Settings, Weights};

const PROTEINS: usize = 102;
/// More than the sketch has columns.
const TERMS: usize = 140;
const MODULES: usize = 5;

/// Three networks that each know some of the planted modules. A quarter of the proteins have no labels.
pub struct Example {
    pub networks: Arc<Networks>,
    terms: Vec<Term>,
    labels: Sparse,
}

/// A method with the one aspect that it was fitted to.
pub struct Trained(Problem, Fitted);

impl Trained {
    pub fn new(problem: AspectProblem, settings: Settings) -> Self {
        let problem = Problem::from(problem);
        let fitted = Fitted::fit(&problem, &settings, &mnet_interrupt::Silent).unwrap();
        Self(problem, fitted)
    }

    pub fn weights(&self) -> Option<&Weights> {
        self.1.weights(0)
    }

    pub fn scorer(&self) -> Box<dyn Scorer + '_> {
        self.1.prepare(&self.0)
    }

    pub fn scores(&self, proteins: &[u32]) -> mnet_metrics::Scores {
        self.scorer().scores(0, proteins).unwrap()
    }
}

impl Example {
    /// Two unlabelled proteins that are joined only to each other.
    pub const ISLAND: [usize; 2] = [PROTEINS - 2, PROTEINS - 1];

    pub fn new(seed: u64) -> Self {
        let mut random = mnet_learn::generator(seed, "example");
        let networks = [(0..2, 0.002), (1..4, 0.004), (3..5, 0.008)].map(|(modules, between)| {
            let mut edges = vec![(Self::ISLAND[0], Self::ISLAND[1], 1.0)];
            for (i, j) in (0..PROTEINS - 2).flat_map(|j| (0..j).map(move |i| (i, j))) {
                let within = i % MODULES == j % MODULES && modules.contains(&(i % MODULES));
                if random.random_bool(if within { 0.4 } else { between }) {
                    edges.push((i, j, random.random_range(0.1..1.0)));
                }
            }
            network(PROTEINS, edges)
        });
        let rows = (0..PROTEINS).map(|protein| {
            let chance = |term: usize| if term % MODULES == protein % MODULES { 0.3 } else { 0.01 };
            let trained = protein % 4 != 0 && !Self::ISLAND.contains(&protein);
            // The last term has no member at all.
            let terms = (0..TERMS - 1).filter(|&term| trained && random.random_bool(chance(term)));
            terms.map(|term| term as u32).collect::<Vec<_>>()
        });
        let labels = indicator_matrix(TERMS, rows);
        Self { networks: Networks::new(&networks).into(), terms: vec![Term::default(); TERMS], labels }
    }

    pub fn problem(&self) -> AspectProblem {
        AspectProblem::new(&self.networks, self.terms[..].into(), self.labels.clone())
    }

    pub fn fit<const N: usize>(&self, method: &str, parameters: [(&str, f64); N]) -> Trained {
        Trained::new(self.problem(), settings(method, parameters))
    }

    pub fn identity(&self) -> DMatrix<f64> {
        DMatrix::identity(PROTEINS, PROTEINS)
    }

    pub fn dense_networks(&self) -> Vec<DMatrix<f64>> {
        self.networks.matrices().iter().map(dense).collect()
    }

    pub fn dense_composite(&self, weights: &[f64]) -> DMatrix<f64> {
        self.dense_networks().iter().zip(weights).map(|(network, &weight)| network * weight).sum()
    }

    pub fn dense_labels(&self) -> DMatrix<f64> {
        dense(&self.labels)
    }

    /// H.
    pub fn dense_clamp(&self) -> DMatrix<f64> {
        DMatrix::from_diagonal(&self.dense_labels().column_sum().map(|labels| labels.min(1.0)))
    }

    /// MNet's K, pair by pair and term by term.
    pub fn dense_target(&self) -> DMatrix<f64> {
        let (y, h) = (self.dense_labels(), self.dense_clamp());
        let (sizes, l) = (y.row_sum(), h.trace());
        DMatrix::from_fn(PROTEINS, PROTEINS, |i, j| {
            let reward = |c: usize| match y[(i, c)] + y[(j, c)] {
                2.0 => ((l - sizes[c]) / l).powi(2),
                1.0 => sizes[c] * (l - sizes[c]) / (l * l),
                _ => 0.0,
            };
            h[(i, i)] * h[(j, j)] * (0..TERMS).map(reward).sum::<f64>()
        })
    }

    /// The F of `matrix` F = Y that is zero wherever it is free to be.
    pub fn dense_solve(&self, matrix: DMatrix<f64>) -> DMatrix<f64> {
        matrix.pseudo_inverse(1e-9).unwrap() * self.dense_labels()
    }

    /// tr(F' (I - W_m) F) for each network.
    pub fn dense_roughness(&self, f: &DMatrix<f64>) -> Vec<f64> {
        self.dense_networks().iter().map(|w| f.dot(&((self.identity() - w) * f))).collect()
    }

    /// Asks for a few proteins, which are solved for one by one, and for many, which are solved for by terms.
    pub fn assert_scores(&self, fitted: &Trained, expected: &DMatrix<f64>) {
        let many = (0..2 * PROTEINS as u32).map(|at| at % PROTEINS as u32).collect();
        for proteins in [vec![8, 3, 101, 40], many] {
            let scores = fitted.scores(&proteins);
            for (place, &protein) in proteins.iter().enumerate() {
                let found: Vec<f64> = scores.row(place).iter().map(|&score| f64::from(score)).collect();
                let row: Vec<f64> = expected.row(protein as usize).iter().copied().collect();
                assert_close(&found, &row, 1e-3 * expected.amax());
            }
        }
    }
}

/// Where the weights end when `next` is repeated from equal ones, scaled to sum 1 each time.
pub fn dense_rounds(count: usize, next: impl Fn(&[f64]) -> Vec<f64>) -> Vec<f64> {
    dense_rounds_with(count, Scaling::ToSumOne, next)
}

pub fn dense_rounds_with(count: usize, scaling: Scaling, next: impl Fn(&[f64]) -> Vec<f64>) -> Vec<f64> {
    let mut weights = vec![1.0 / count as f64; count];
    for _ in 0..20 {
        let unscaled = next(&weights);
        let divisor = if scaling == Scaling::None { 1.0 } else { unscaled.iter().sum() };
        let old = std::mem::replace(&mut weights, unscaled.iter().map(|weight| weight / divisor).collect());
        let change: f64 = old.iter().zip(&weights).map(|(old, new)| (old - new).abs()).sum();
        if change < 1e-3 * weights.iter().sum::<f64>() {
            break;
        }
    }
    weights
}

/// Exact settings for `method`.
pub fn settings<const N: usize>(method: &str, parameters: [(&str, f64); N]) -> Settings {
    let defaults = Settings::new(method.parse().unwrap()).unwrap().with_exact(true);
    parameters.iter().fold(defaults, |settings, &(name, value)| settings.with(name, value).unwrap())
}

/// A network from its edges (i, j, weight), each with i < j.
pub fn network(proteins: usize, edges: impl IntoIterator<Item = (usize, usize, f32)>) -> Network {
    let mut rows = vec![BTreeMap::new(); proteins];
    for (i, j, weight) in edges {
        rows[i].insert(j, weight);
    }
    Network::new("", from_rows(proteins, rows)).unwrap()
}

pub fn dense(matrix: &Sparse) -> DMatrix<f64> {
    DMatrix::from_fn(matrix.rows(), matrix.cols(), |i, j| {
        matrix.get(i, j).map_or(0.0, |&value| f64::from(value))
    })
}

#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance, "at {at}: {found} against {expected}");
    }
}
