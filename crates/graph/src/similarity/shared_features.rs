//! The cosine between genes' sets of features, each feature weighted by its rarity.

use mnet_learn::TopK;
use rayon::prelude::*;

use super::neighbours::{Edge, edges_to};

/// Each gene's `wanted` most similar others. `pairs` are (gene, feature), sorted and distinct, with both
/// numbered from 0 below `genes` and `features`. A feature weighs ln(genes with any / genes with it).
pub fn similar_pairs(pairs: &[(u32, u32)], genes: usize, features: usize, wanted: usize) -> Vec<Edge> {
    let sets: Vec<&[(u32, u32)]> = pairs.chunk_by(|a, b| a.0 == b.0).collect();
    let mut holders = vec![Vec::new(); features];
    pairs.iter().for_each(|&(gene, feature)| holders[feature as usize].push(gene));
    let squared_weights: Vec<f64> =
        holders.iter().map(|genes| (sets.len() as f64 / genes.len() as f64).ln().powi(2)).collect();
    let mut lengths = vec![0.0; genes];
    pairs.iter().for_each(|&(gene, feature)| lengths[gene as usize] += squared_weights[feature as usize]);
    lengths.iter_mut().for_each(|length: &mut f64| *length = length.sqrt());

    let pick = |(products, touched): &mut (Vec<f64>, Vec<u32>), set: &&[(u32, u32)]| {
        let gene = set[0].0;
        for &(_, feature) in *set {
            let weight = squared_weights[feature as usize];
            for &other in
                holders[feature as usize].iter().take_while(|_| weight > 0.0).filter(|&&other| other != gene)
            {
                if products[other as usize] == 0.0 {
                    touched.push(other);
                }
                products[other as usize] += weight;
            }
        }
        mnet_interrupt::checkpoint();
        let mut nearest = TopK::new(wanted);
        for other in touched.drain(..) {
            let product = std::mem::take(&mut products[other as usize]);
            nearest.offer(other, (product / (lengths[gene as usize] * lengths[other as usize])) as f32);
        }
        edges_to(gene, nearest)
    };
    sets.par_iter().map_init(|| (vec![0.0; genes], Vec::new()), pick).flatten_iter().collect()
}
