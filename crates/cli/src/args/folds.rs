use std::path::PathBuf;

use mnet::{Error, FoldsConfig};

use super::replace::replace;

#[derive(clap::Args)]
#[command(next_help_heading = "Folds")]
pub struct FoldsArgs {
    /// How many folds to draw [default: 5]
    #[arg(long, value_name = "N", conflicts_with = "folds_file")]
    folds: Option<usize>,
    /// A table of proteins and their fold numbers
    #[arg(long, value_name = "FILE")]
    folds_file: Option<PathBuf>,
    /// How often to draw new folds [default: 1]
    #[arg(long, value_name = "N")]
    repeats: Option<usize>,
    /// Terms assigned to each protein for the F1 scores [default: the training proteins' mean, rounded up]
    #[arg(long, value_name = "N")]
    top_k: Option<usize>,
}

impl FoldsArgs {
    pub fn apply(self, config: &mut FoldsConfig) -> Result<(), Error> {
        if let Some(count) = self.folds {
            config.override_count(count);
        }
        replace(&mut config.file, self.folds_file.map(Some));
        replace(&mut config.repeats, self.repeats);
        replace(&mut config.top_k, self.top_k.map(Some));
        config.check()
    }
}
