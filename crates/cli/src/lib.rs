//! The `mnet` command: arguments in, text and progress out.

mod args;
mod commands;
mod console;
mod flags;
mod help;
mod summary;

use std::ffi::OsString;
use std::io;

use clap::{CommandFactory, FromArgMatches, Parser};
use mnet_experiment::MOST_THREADS;

use crate::commands::Command;
use crate::console::Console;

const FAILURE: u8 = 1;
const WRONG_USAGE: u8 = 2;

/// Predicts protein function from several functional association networks and known GO labels.
#[derive(Parser)]
#[command(name = "mnet", version, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    #[arg(help_heading = "General")]
    threads: Option<u16>,
    /// Print no progress or notes, only errors
    #[arg(long, short, global = true, help_heading = "General")]
    quiet: bool,
}

/// Every command and flag: the one source of parsing, help, completions and the manual.
fn definition() -> clap::Command {
    help::grouped(Cli::command())
}

/// Runs the command line `arguments`, the program's name first, and gives the exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli =
        match definition().try_get_matches_from(arguments).and_then(|found| Cli::from_arg_matches(&found)) {
            Ok(cli) => cli,
            Err(error) => {
                let _ = error.print();
                return if error.use_stderr() { WRONG_USAGE } else { 0 };
            }
        };
    let console = Console::new(cli.quiet);
    let outcome = rayon::ThreadPoolBuilder::new()
        .num_threads(cli.threads.map_or(0, usize::from))
        .build()
        .map_err(anyhow::Error::from)
        .and_then(|pool| pool.install(|| cli.command.run(&console)));
    match outcome {
        Ok(()) => {
            console.close();
            0
        }
        Err(error)
            if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            0
        }
        Err(error) => {
            console.error(&error);
            if matches!(error.downcast_ref(), Some(mnet_experiment::Error::Usage(_)))
                || matches!(error.downcast_ref(), Some(mnet_graph::Error::Setting(_)))
                || error.downcast_ref().is_some_and(mnet_discovery::Error::is_usage)
            {
                WRONG_USAGE
            } else {
                FAILURE
            }
        }
    }
}
