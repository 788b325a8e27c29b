//! The `mnet` command: arguments in, text and progress out.

mod args;
mod commands;
mod console;
mod failure;
mod flags;
mod help;
mod summary;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};
use mnet_interrupt::MOST_THREADS;

use crate::commands::Command;
use crate::console::Console;

use crate::failure::WRONG_USAGE;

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
        .and_then(|pool| pool.install(|| cli.command.run(definition, &console)));
    match outcome {
        Ok(()) => {
            console.close();
            0
        }
        Err(error) => failure::explained(&error).map_or(0, |(message, code)| {
            console.error(&message);
            code
        }),
    }
}
