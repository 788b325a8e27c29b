//! The test for over-representation, and the correction for many tests.

use statrs::distribution::{DiscreteCDF, Hypergeometric};

use crate::top_k::highest_first;

/// The chance of at least `overlap` `members` among so many `draws` from a `population`, without replacement.
/// NaN if the members or the draws outnumber the population.
pub fn hypergeometric_tail(overlap: usize, members: usize, draws: usize, population: usize) -> f64 {
    let tail =
        |it: Hypergeometric| (overlap as u64).checked_sub(1).map_or(1.0, |fewer| it.sf(fewer).min(1.0));
    Hypergeometric::new(population as u64, members as u64, draws as u64).map_or(f64::NAN, tail)
}

/// Benjamini and Hochberg's adjusted p-values: for each test, the least false discovery rate at which it passes.
pub fn benjamini_hochberg(p_values: &[f64]) -> Vec<f64> {
    let (count, mut least) = (p_values.len(), 1f64);
    let mut adjusted = vec![0.0; count];
    for (larger, test) in highest_first(p_values.iter().copied()).into_iter().enumerate() {
        least = least.min(p_values[test] * (count as f64 / (count - larger) as f64));
        adjusted[test] = least;
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cases_worked_on_paper() {
        // Of the 120 draws of 3 from 10, 4 have 3 of the 4 members, and 36 have 2.
        for (overlap, draws) in [(0, 120.0), (2, 40.0), (3, 4.0), (4, 0.0)] {
            assert!((hypergeometric_tail(overlap, 4, 3, 10) - draws / 120.0).abs() < 1e-14);
        }
        assert_eq!(benjamini_hochberg(&[0.75, 0.0625, 0.5, 0.0625]), [0.75, 0.125, 0.5 * (4.0 / 3.0), 0.125]);
    }
}
