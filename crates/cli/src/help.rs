//! The top-level help, whose commands are grouped by task, and a walk over all commands.

use std::fmt::Write;

use clap::Command;

/// Each task with its commands. Their descriptions stay with their definitions.
const TASKS: &[(&str, &[&str])] = &[
    ("Get started", &["demo", "fetch", "inspect"]),
    ("Predict functions", &["train", "predict", "explain"]),
    ("Work with gene lists", &["query", "embed"]),
    ("Measure accuracy", &["evaluate", "temporal", "score"]),
    ("Run studies", &["sweep", "reproduce", "jobs"]),
    ("Discover links", &["discover"]),
    ("Set up the shell", &["completions", "man"]),
];

/// `root` with its commands listed by task, for which clap has no setting.
pub fn grouped(root: Command) -> Command {
    let (header, literal) = (root.get_styles().get_header(), root.get_styles().get_literal());
    let width = root.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or(0);
    let mut template = String::from("{about}\n\n{usage-heading} {usage}\n");
    for (task, names) in TASKS {
        for (at, command) in names.iter().filter_map(|name| root.find_subcommand(name)).enumerate() {
            if at == 0 {
                let _ = writeln!(template, "\n{header}{task}:{header:#}");
            }
            let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
            let _ = writeln!(template, "  {literal}{name:width$}{literal:#}  {about}");
        }
    }
    let _ = write!(template, "\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    root.help_template(template)
        .after_help("`mnet COMMAND --help` gives a command's flags, their defaults and an example.")
}

/// Every command below `parent` at any depth, each before its own subcommands.
pub fn descendants(parent: &Command) -> Vec<&Command> {
    let children = parent.get_subcommands().filter(|child| child.get_name() != "help");
    children.flat_map(|child| [child].into_iter().chain(descendants(child))).collect()
}

/// The shell lines of a command's example, as they are shown.
pub fn example(command: &Command) -> Option<String> {
    let text = command.get_after_help()?.to_string();
    text.split_once("Example:\n").map(|(_, lines)| lines.into())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::{Cli, definition};

    fn built() -> Command {
        let mut root = definition();
        root.build();
        root
    }

    #[test]
    fn every_command_is_listed_under_one_task() {
        for command in definition().get_subcommands() {
            let name = command.get_name();
            let tasks = TASKS.iter().filter(|(_, names)| names.contains(&name));
            assert_eq!(tasks.count(), 1, "`{name}` must be in TASKS once");
        }
    }

    #[test]
    fn every_command_and_flag_has_help() {
        let root = built();
        for command in descendants(&root).into_iter().chain([&root]) {
            let name = command.get_name();
            assert!(command.get_about().is_some(), "`{name}` has no description");
            for flag in command.get_arguments() {
                let help = flag.get_help().unwrap_or_default().to_string();
                assert!(!help.is_empty(), "`{}` of `{name}` has no help", flag.get_id());
            }
        }
    }

    #[test]
    fn every_leaf_command_has_an_example_of_itself_that_parses() {
        let root = built();
        for command in descendants(&root).into_iter().filter(|command| !command.has_subcommands()) {
            let name = command.get_bin_name().unwrap();
            let lines = example(command).unwrap_or_else(|| panic!("`{name}` has no example"));
            assert!(
                lines.lines().any(|line| line.trim().starts_with(name)),
                "`{name}` is not in its example"
            );
            for line in lines.replace("\\\n", " ").lines() {
                let words = shlex::split(line).unwrap().into_iter().take_while(|word| word != ">");
                if let Err(error) = Cli::try_parse_from(words) {
                    panic!("{line}\n{error}");
                }
            }
        }
    }
}
