//! Solves for the error along W's leading eigenvector directly, between sweeps.
//!
//! In a well-mixed network every other error dies in a few sweeps, while this one swings to and fro.
//! For a vector v near it, x and u are shifted by the multiples of v that make both equations of
//! the squared form hold on average over v. Any v gives the same solution.

use crate::kernel::Row;
use crate::tiled::Tiled;

const POWER_STEPS: usize = 5;

#[derive(Debug)]
pub(super) struct SmoothMode {
    /// Of length 1, and within one component, so that a protein that no label reaches stays at exactly 0.
    v: Vec<f32>,
    wv: Vec<f32>,
    /// v'(I - W)v
    roughness: f32,
    /// v'Dv
    held: f32,
}

/// How far each equation is from holding along v: v'(u - (I - W)x), and v'(Dx + (I - W)u - b).
pub(super) type Excess = [Row; 2];

impl SmoothMode {
    pub fn new(w: &Tiled, diagonal: &[f32]) -> Self {
        let proteins = 0..diagonal.len();
        // The best-connected protein is taken to lie in the main component.
        let hub = proteins.clone().max_by_key(|&i| w.row_entries(i).count());
        let mut v: Vec<f32> = proteins.map(|i| f32::from(Some(i) == hub)).collect();
        let mut wv = w.times(&v);
        for _ in 0..POWER_STEPS {
            let length = dot(&wv, wv.iter().copied()).sqrt().max(f32::MIN_POSITIVE);
            v = wv.iter().map(|value| value / length).collect();
            wv = w.times(&v);
        }
        let roughness = dot(&v, v.iter().zip(&wv).map(|(v, wv)| v - wv));
        let held = dot(&v, v.iter().zip(diagonal).map(|(v, diagonal)| v * diagonal));
        Self { v, wv, roughness, held }
    }

    /// A protein's values in v and in Wv.
    #[inline(always)]
    pub fn at(&self, protein: usize) -> (f32, f32) {
        (self.v[protein], self.wv[protein])
    }

    /// Accounts for a step of one protein's pair.
    #[inline(always)]
    pub fn add_step(&self, excess: &mut Excess, protein: usize, [dx, du]: [Row; 2], diagonal: f32) {
        let (v, wv) = self.at(protein);
        excess[0] += du * v - dx * (v - wv);
        excess[1] += dx * (v * diagonal) + du * (v - wv);
    }

    /// The multiples of v to add to x and to u, which clear the `excess`. None in columns whose `omega` is 0.
    pub fn take_shift(&self, excess: &mut Excess, omega: Row) -> [Row; 2] {
        let ([first, second], Self { roughness, held, .. }) =
            (std::mem::replace(excess, [Row::ZERO; 2]), self);
        let determinant = held + roughness * roughness;
        // Where hardly a label holds v, the shift would be rounding errors blown up.
        let scale =
            omega.map(|omega| if omega > 0.0 && determinant > 1e-3 { determinant.recip() } else { 0.0 });
        [(first * *roughness - second) * scale, (first * -*held - second * *roughness) * scale]
    }
}

fn dot(a: &[f32], b: impl Iterator<Item = f32>) -> f32 {
    a.iter().zip(b).map(|(&a, b)| f64::from(a) * f64::from(b)).sum::<f64>() as f32
}
