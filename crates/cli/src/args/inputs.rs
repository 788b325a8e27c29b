use std::path::PathBuf;

use mnet_experiment::{Config, Error};

use super::{replace, replace_list};

#[derive(clap::Args)]
#[command(next_help_heading = "Inputs")]
pub struct InputArgs {
    /// A TOML file of settings, which flags override
    #[arg(value_name = "CONFIG.toml")]
    config: Option<PathBuf>,
    /// Network files; a folder means every file in it
    #[arg(long = "network", value_name = "PATH", num_args = 1..)]
    networks: Vec<PathBuf>,
    /// The known labels
    #[arg(long, value_name = "FILE")]
    annotations: Option<PathBuf>,
    /// An OBO file, to propagate labels to their ancestors
    #[arg(long, value_name = "FILE")]
    ontology: Option<PathBuf>,
    /// The aspects to use [default: all that are annotated]
    #[arg(long = "aspect", value_name = "bp,mf,cc", value_delimiter = ',')]
    aspects: Vec<String>,
    /// Tables whose rows list names of one gene
    #[arg(long, value_name = "FILE", num_args = 1..)]
    aliases: Vec<PathBuf>,
    /// A table of terms and their names
    #[arg(long, value_name = "FILE")]
    term_names: Option<PathBuf>,
    /// Leave out terms with fewer proteins [default: 10]
    #[arg(long, value_name = "N")]
    min_members: Option<usize>,
    /// Leave out terms with more proteins [default: 300]
    #[arg(long, value_name = "N")]
    max_members: Option<usize>,
}

impl InputArgs {
    /// The defaults, then the config, then these flags.
    pub fn resolve(self) -> Result<Config, Error> {
        let mut config = self.config.as_deref().map(Config::read).transpose()?.unwrap_or_default();
        let inputs = &mut config.inputs;
        replace_list(&mut inputs.networks, self.networks);
        replace(&mut inputs.annotations, self.annotations.map(Some));
        replace(&mut inputs.ontology, self.ontology.map(Some));
        replace_list(&mut inputs.aspects, self.aspects);
        replace_list(&mut inputs.aliases, self.aliases);
        replace(&mut inputs.term_names, self.term_names.map(Some));
        replace(&mut inputs.min_members, self.min_members);
        replace(&mut inputs.max_members, self.max_members);
        if inputs.networks.is_empty() || inputs.annotations.is_none() {
            return Err(Error::Usage("give --network and --annotations, or a config that names both".into()));
        }
        Ok(config)
    }
}
