use std::path::Path;

use mnet_store::Outputs;

/// The flag of every command that writes.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Force {
    /// Also overwrite files that this command did not write, or that were changed since; never an input
    #[arg(long)]
    force: bool,
}

impl Force {
    /// What the `command` that reads `inputs` may write over.
    pub fn outputs(self, command: &str, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Outputs {
        Outputs::new(command, inputs, self.force)
    }
}
