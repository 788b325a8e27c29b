use std::path::{Path, PathBuf};

use mnet::{Config, Error};

use super::config_file;
use super::replace::{replace, replace_list};

const NO_NETWORKS: &str =
    "give --network, or a config that names networks; --sequences can stand in for them";

#[derive(clap::Args)]
#[command(next_help_heading = "Inputs")]
pub struct InputArgs {
    /// A TOML file of settings, which flags override
    #[arg(value_name = "CONFIG.toml")]
    config: Option<PathBuf>,
    /// Networks, or expression matrices, feature tables or BLAST hits to build them from; a folder means its files, and - standard input
    #[arg(long = "network", value_name = "PATH", num_args = 1..)]
    networks: Vec<PathBuf>,
    /// The known labels: a GAF, GPAD, gene2go or GMT file, or a table of proteins and terms
    #[arg(long, value_name = "FILE")]
    annotations: Option<PathBuf>,
    /// An OBO file, to propagate labels to their ancestors
    #[arg(long, value_name = "FILE")]
    ontology: Option<PathBuf>,
    /// The proteins' sequences, whose homologues are then evidence too; needs DIAMOND
    #[arg(long, value_name = "FASTA")]
    sequences: Option<PathBuf>,
    /// Configs of other species with sequences and annotations, whose labels reach homologous proteins
    #[arg(long = "reference", value_name = "CONFIG", num_args = 1..)]
    references: Vec<PathBuf>,
    /// Your own BLAST or DIAMOND hits in the 12-column tabular format, in place of a search
    #[arg(long, value_name = "FILE", num_args = 1..)]
    hits: Vec<PathBuf>,
    /// Leave out the sequences and references that the config names
    #[arg(long, conflicts_with_all = ["sequences", "references", "hits"])]
    no_sequences: bool,
    /// Also take those terms from the references that the species seems unable to have
    #[arg(long)]
    no_taxon_constraints: bool,
    /// The aspects to use [default: all that are annotated]
    #[arg(long = "aspect", value_name = "bp,mf,cc", value_delimiter = ',')]
    aspects: Vec<String>,
    /// Tables whose rows list names of one gene, to join files that use different identifiers
    #[arg(long, value_name = "FILE", num_args = 1..)]
    aliases: Vec<PathBuf>,
    /// A table of terms and their names
    #[arg(long, value_name = "FILE")]
    term_names: Option<PathBuf>,
    /// Leave out terms with fewer proteins [default: 3 to train or forecast with mnet-plus, else 10]
    #[arg(long, value_name = "N")]
    min_members: Option<usize>,
    /// Leave out terms with more proteins; `none` for no limit [default: none to train or forecast with mnet-plus, else 300]
    #[arg(long, value_name = "N")]
    max_members: Option<mnet_graph::MaxMembers>,
    /// The NCBI taxon to keep from files of several species; several numbers count as one species [default: that of the networks]
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    taxon: Vec<u32>,
    /// Use only these evidence codes, or `all`
    #[arg(long, value_name = "CODES", value_delimiter = ',', conflicts_with = "exclude_evidence")]
    evidence: Vec<String>,
    /// Leave out these evidence codes [default: IEA,ND,RCA,NAS]
    #[arg(long, value_name = "CODES", value_delimiter = ',')]
    exclude_evidence: Vec<String>,
    /// Leave out the annotations with these qualifiers: acts_upstream_of, contributes_to, colocalizes_with
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    exclude_qualifiers: Vec<String>,
    /// The least combined score of a STRING pair, out of 1000 [default: 400]
    #[arg(long, value_name = "N")]
    string_threshold: Option<u16>,
    /// STRING channels, or `all` [default: all to train; all but database and textmining to evaluate]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    string_channels: Vec<String>,
    /// Neighbours that each gene picks in a network built from its data [default: 50]
    #[arg(long, value_name = "N")]
    neighbours: Option<usize>,
    #[arg(long = "input-format", value_name = "FILE=FORMAT", value_parser = file_setting)]
    #[arg(help = format!("Read a file as one of: {}", mnet_graph::format_names().join(", ")))]
    formats: Vec<(String, String)>,
    /// Read these columns of a file, by name or by number from 1; 5-28 is a range
    #[arg(long, value_name = "FILE=A,B,WEIGHT", value_parser = file_setting)]
    columns: Vec<(String, String)>,
}

impl InputArgs {
    /// The argument that belongs to no flag.
    pub fn positional(&self) -> Option<&Path> {
        self.config.as_deref()
    }

    /// The settings of a command that needs proteins and labels, of which `train` may take the references'.
    pub fn resolve(self) -> Result<Config, Error> {
        Self::with_labels(self.merge()?)
    }

    /// The same for `train`, which makes a model for gene lists from networks alone.
    pub fn resolve_for_training(self) -> Result<Config, Error> {
        let config = self.merge()?;
        if config.inputs.networks.is_empty() || config.inputs.sequences.is_some() {
            Self::with_labels(config)
        } else {
            Ok(config)
        }
    }

    fn with_labels(config: Config) -> Result<Config, Error> {
        let inputs = &config.inputs;
        let has_no_proteins = inputs.networks.is_empty() && inputs.sequences.is_none();
        let problem = match (has_no_proteins, inputs.annotations.is_none() && inputs.references.is_empty()) {
            (true, _) if !inputs.references.is_empty() => {
                "give the proteins to annotate with --sequences, or name their config before --reference"
            }
            (false, true) if inputs.sequences.is_some() => {
                "give the known labels with --annotations, or other species' with --reference"
            }
            (true, true) => "give --network and --annotations, or a config that names both",
            (true, false) => NO_NETWORKS,
            (false, true) => "give the known labels with --annotations, or a config that names them",
            (false, false) => return Ok(config),
        };
        Err(Error::usage(problem))
    }

    /// The same for a command that can do without labels.
    pub fn resolve_networks(self) -> Result<Config, Error> {
        let config = self.merge()?;
        if config.inputs.networks.is_empty() && config.inputs.sequences.is_none() {
            Err(Error::usage(NO_NETWORKS))
        } else {
            Ok(config)
        }
    }

    /// The defaults, then the config, then these flags.
    fn merge(mut self) -> Result<Config, Error> {
        let mut config =
            config_file::read(self.config, [&mut self.networks, &mut self.aliases, &mut self.hits])?;
        self.networks
            .iter()
            .chain(&self.aliases)
            .chain(&self.references)
            .chain(&self.hits)
            .try_for_each(|path| refuse_joined_paths(path))?;
        if !self.exclude_evidence.is_empty() {
            config.override_exclusions(self.exclude_evidence);
        }
        let inputs = &mut config.inputs;
        replace_list(&mut inputs.networks, self.networks);
        replace(&mut inputs.annotations, self.annotations.map(Some));
        replace(&mut inputs.ontology, self.ontology.map(Some));
        if self.no_sequences {
            inputs.clear_sequences();
        }
        replace(&mut inputs.sequences, self.sequences.map(Some));
        replace_list(&mut inputs.references, self.references);
        replace_list(&mut inputs.hits, self.hits);
        inputs.no_taxon_constraints |= self.no_taxon_constraints;
        replace_list(&mut inputs.aspects, self.aspects);
        replace_list(&mut inputs.aliases, self.aliases);
        replace(&mut inputs.term_names, self.term_names.map(Some));
        replace(&mut inputs.min_members, self.min_members.map(Some));
        replace(&mut inputs.max_members, self.max_members.map(Some));
        replace_list(&mut inputs.taxon, self.taxon);
        replace_list(&mut inputs.exclude_qualifiers, self.exclude_qualifiers);
        replace_list(&mut inputs.evidence, self.evidence);
        replace(&mut inputs.string_threshold, self.string_threshold);
        replace_list(&mut inputs.string_channels, self.string_channels);
        replace(&mut inputs.neighbours, self.neighbours);
        inputs.formats.extend(self.formats);
        let split = |(file, columns): (String, String)| {
            (file, columns.split(',').map(|name| name.trim().into()).collect())
        };
        inputs.columns.extend(self.columns.into_iter().map(split));
        Ok(config)
    }
}

/// Other lists take commas, but a file's name may hold one.
fn refuse_joined_paths(path: &Path) -> Result<(), Error> {
    let text = path.to_string_lossy();
    if !path.exists() && text.split(',').all(|part| Path::new(part).exists()) {
        return Err(Error::usage(format!(
            "separate files with spaces, not commas: {}",
            text.replace(',', " ")
        )));
    }
    Ok(())
}

fn file_setting(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.rsplit_once('=').filter(|(file, value)| !file.is_empty() && !value.is_empty());
    parts
        .map(|(file, value)| (file.into(), value.into()))
        .ok_or("name the file first, then `=` and its setting")
}
