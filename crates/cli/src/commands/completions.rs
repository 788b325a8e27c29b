use std::io::Write;

use clap_complete::Shell;

use crate::console::Console;

/// Print a script with which a shell completes commands, flags and values
#[derive(clap::Args)]
#[command(after_help = "Example:\n  mnet completions bash > ~/.local/share/bash-completion/completions/mnet")]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut definition: clap::Command, console: &Console) -> anyhow::Result<()> {
        // Into memory first, because the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "mnet", &mut script);
        console.omit_closing_line();
        Ok(console.stdout().write_all(&script)?)
    }
}
