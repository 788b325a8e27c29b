//! The kernel's GFLOP/s on all cores: `cargo bench -p mnet-solver -- DATASET...`, each a folder with `networks/`
//! and `bp.tsv.gz`.

use std::path::PathBuf;

use mnet_graph::{Inputs, Purpose};
use mnet_solver::{Networks, instruction_set, kernel_rate};

fn main() -> Result<(), mnet_graph::Error> {
    for folder in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).map(PathBuf::from) {
        let networks = vec![folder.join("networks")];
        let inputs = Inputs { networks, annotations: Some(folder.join("bp.tsv.gz")), ..Inputs::default() };
        let networks = Networks::new(&mnet_graph::load(&inputs, Purpose::Evaluate)?.0.networks);
        let ((entries, rate), threads) = (kernel_rate(&networks), rayon::current_num_threads());
        println!(
            "{}: {entries} entries, {rate:.0} GFLOP/s on {threads} threads, {}",
            folder.display(),
            instruction_set()
        );
    }
    Ok(())
}
