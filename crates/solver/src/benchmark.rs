//! What `benches/kernel.rs` measures. It is here so that the kernel can stay private.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::kernel::{Row, WIDTH, multiply};
use crate::networks::Networks;

/// The entries of the networks' union, and the GFLOP/s of products with it on all threads for a second.
pub fn kernel_rate(networks: &Networks) -> (usize, f64) {
    let union = networks.composite(&vec![1.0; networks.count()]);
    let rates = rayon::broadcast(|_| {
        let panel = vec![Row([1.0; WIDTH]); union.cols()];
        let mut product = panel.clone();
        let (started, mut products) = (Instant::now(), 0);
        while started.elapsed() < Duration::from_secs(1) {
            multiply(&union, &panel, |row, sum| product[row] = sum);
            black_box(&mut product);
            products += 1;
        }
        (2 * union.nnz() * WIDTH * products) as f64 / started.elapsed().as_nanos() as f64
    });
    (union.nnz(), rates.iter().sum())
}
