//! One file for each command.

mod answer;
mod completions;
mod demo;
mod discover;
mod embed;
mod evaluate;
mod explain;
mod fetch;
mod inspect;
mod jobs;
mod loading;
mod man;
mod predict;
mod query;
mod reproduce;
mod score;
mod sweep;
mod temporal;
mod train;

use crate::console::Console;

#[derive(clap::Subcommand)]
pub enum Command {
    Demo(demo::Demo),
    Evaluate(evaluate::Evaluate),
    Train(train::Train),
    Predict(predict::Predict),
    Explain(explain::Explain),
    Query(query::Query),
    Embed(embed::Embed),
    Score(score::Score),
    Temporal(temporal::Temporal),
    Sweep(sweep::Sweep),
    Reproduce(reproduce::Reproduce),
    Inspect(inspect::Inspect),
    Fetch(fetch::Fetch),
    #[command(subcommand)]
    Jobs(jobs::Jobs),
    #[command(subcommand)]
    Discover(Box<discover::Discover>),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    /// `definition` gives all commands and flags, for the two that describe them.
    pub fn run(self, definition: fn() -> clap::Command, console: &Console) -> anyhow::Result<()> {
        match self {
            Self::Demo(command) => command.run(console),
            Self::Evaluate(command) => command.run(console),
            Self::Train(command) => command.run(console),
            Self::Predict(command) => command.run(console),
            Self::Explain(command) => command.run(console),
            Self::Query(command) => command.run(console),
            Self::Embed(command) => command.run(console),
            Self::Score(command) => command.run(console),
            Self::Temporal(command) => command.run(console),
            Self::Sweep(command) => command.run(console),
            Self::Reproduce(command) => command.run(console),
            Self::Inspect(command) => command.run(console),
            Self::Fetch(command) => command.run(console),
            Self::Jobs(command) => command.run(console),
            Self::Discover(command) => command.run(console),
            Self::Completions(command) => command.run(definition(), console),
            Self::Man(command) => command.run(definition(), console),
        }
    }
}
