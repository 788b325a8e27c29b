//! The kernel's GFLOP/s on all cores: `cargo bench -p mnet-solver -- DATASET...`, each a folder with `networks/`
//! and `bp.tsv.gz`.

use std::hint::black_box;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use mnet_graph::{Inputs, Purpose};
use mnet_solver::{Networks, Row, WIDTH, instruction_set, multiply};

fn main() -> Result<(), mnet_graph::Error> {
    for folder in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).map(PathBuf::from) {
        let networks = vec![folder.join("networks")];
        let inputs = Inputs { networks, annotations: Some(folder.join("bp.tsv.gz")), ..Inputs::default() };
        let networks = Networks::new(&mnet_graph::load(&inputs, Purpose::Evaluate)?.0.networks);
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
        let (name, rate) = (folder.display(), rates.iter().sum::<f64>());
        println!(
            "{name}: {} entries, {rate:.0} GFLOP/s on {} threads, {}",
            union.nnz(),
            rates.len(),
            instruction_set()
        );
    }
    Ok(())
}
