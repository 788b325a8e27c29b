//! `mnet._native`, which the Python sources beside this crate wrap and `mnet/_native.pyi` describes.
//!
//! A function takes its data as [`input::Input`], does its work inside [`work::Threads::run`], fails with a
//! [`failure::Failure`], and returns a [`table::Frame`] for each data frame.

mod dataset;
mod discovery;
mod failure;
mod input;
mod job;
mod model;
mod study;
mod table;
mod wording;
mod work;

use std::ffi::OsString;
use std::io::{self, Write};

use pyo3::prelude::*;

/// Runs the command line `arguments`, the program's name first, and gives the exit code.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let code = mnet_cli::run(arguments);
        // Only a Rust `main` does this by itself.
        let _ = io::stdout().flush();
        code
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const DIMENSIONS: usize = mnet_discovery::Training::PAPER.dimensions;
    #[pymodule_export]
    const EXAMPLES: usize = mnet_discovery::Training::PAPER.examples;
    #[pymodule_export]
    const RUNS: usize = mnet_discovery::BenchmarkPlan::RUNS;

    #[pymodule_export]
    use crate::dataset::Dataset;
    #[pymodule_export]
    use crate::discovery::{Discoverer, benchmark, embed, rank_cases};
    #[pymodule_export]
    use crate::job::load;
    #[pymodule_export]
    use crate::model::{Model, train};
    #[pymodule_export]
    use crate::run_command;
    #[pymodule_export]
    use crate::study::{evaluate, sweep};
}
