use mnet::{Config, Error, ModelConfig};

use super::folds::FoldsArgs;
use super::inputs::InputArgs;
use super::model::ModelArgs;

/// The flags of every command that cross-validates.
#[derive(clap::Args)]
pub struct StudyArgs {
    #[command(flatten)]
    inputs: InputArgs,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    folds: FoldsArgs,
}

impl StudyArgs {
    /// The defaults, then the config, then these flags.
    pub fn resolve(self) -> Result<Config, Error> {
        self.resolve_with(|_| Ok(()))
    }

    /// The same for a command that must `adapt` the config's model before the flags override it.
    pub fn resolve_with(
        self,
        adapt: impl FnOnce(&mut ModelConfig) -> Result<(), Error>,
    ) -> Result<Config, Error> {
        let mut config = self.inputs.resolve()?;
        adapt(&mut config.model)?;
        self.model.apply(&mut config.model);
        config.complete_for_evaluating();
        self.folds.apply(&mut config.folds)?;
        Ok(config)
    }
}
