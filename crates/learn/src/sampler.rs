//! Draws by weight in constant time, by Walker's alias method.

use rand::Rng;

use crate::Generator;

/// Draws the indices of the weights that it was made from.
#[derive(Clone, Debug)]
pub struct Sampler {
    /// Each column's share of 2^32 that is its own, and who has the rest.
    columns: Vec<(u32, u32)>,
}

impl Sampler {
    /// There must be a weight, and none may be negative. If all are zero, all are as likely.
    pub fn new(weights: impl IntoIterator<Item = f32>) -> Self {
        let mut heights: Vec<f64> = weights.into_iter().map(f64::from).collect();
        let mean = heights.iter().sum::<f64>() / heights.len() as f64;
        let mut columns: Vec<(u32, u32)> = (0..heights.len() as u32).map(|own| (u32::MAX, own)).collect();
        let (mut low, mut high): (Vec<u32>, Vec<u32>) =
            (0..heights.len() as u32).partition(|&at| heights[at as usize] < mean);
        while let (Some(short), Some(&tall)) = (low.pop(), high.last()) {
            columns[short as usize] = ((heights[short as usize] / mean * 2f64.powi(32)) as u32, tall);
            heights[tall as usize] -= mean - heights[short as usize];
            if heights[tall as usize] < mean {
                low.extend(high.pop());
            }
        }
        Self { columns }
    }

    #[inline(always)]
    pub fn draw(&self, random: &mut Generator) -> u32 {
        // The high half of the product picks the column, and the low half is still uniform.
        let product = u128::from(random.next_u64()) * self.columns.len() as u128;
        let (own, coin) = ((product >> 64) as u32, (product >> 32) as u32);
        let (share, other) = self.columns[own as usize];
        std::hint::select_unpredictable(coin < share, own, other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_follow_the_weights() {
        let weights = [5.0, 0.0, 1.0, 3.0, 0.5, 0.5];
        let (sampler, mut random, mut counts) =
            (Sampler::new(weights), crate::generator(0, "test"), [0.0; 6]);
        (0..100_000).for_each(|_| counts[sampler.draw(&mut random) as usize] += 1e-4);
        assert_eq!(counts[1], 0.0);
        assert!(counts.iter().zip(weights).all(|(count, weight): (&f32, f32)| (count - weight).abs() < 0.06));
    }
}
