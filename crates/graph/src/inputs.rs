//! What to load, and how.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use mnet_tabular::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::members::{MaxMembers, Members};

/// The `[inputs]` table of a config.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Inputs {
    /// Files, or folders of them. A gene keeps the identifier of the first network that has it.
    pub networks: Vec<PathBuf>,
    pub annotations: Option<PathBuf>,
    pub ontology: Option<PathBuf>,
    /// The proteins' sequences, in FASTA format.
    pub sequences: Option<PathBuf>,
    /// The configs of other species, or their folders, whose labels reach homologous proteins.
    pub references: Vec<PathBuf>,
    /// Tables of BLAST's or DIAMOND's hits, in place of a search.
    pub hits: Vec<PathBuf>,
    /// Also take those terms from the references that the species seems unable to have.
    pub no_taxon_constraints: bool,
    /// Empty for every aspect that has terms.
    pub aspects: Vec<String>,
    pub aliases: Vec<PathBuf>,
    pub term_names: Option<PathBuf>,
    /// The fewest proteins that a kept term has. If it is unset, the [`Purpose`] decides.
    pub min_members: Option<usize>,
    /// Likewise the most.
    pub max_members: Option<MaxMembers>,
    /// The NCBI taxon to keep from files of several species, or several that are one species, such as a
    /// strain's and its species'. Empty for that of the networks.
    #[serde(deserialize_with = "one_or_more", serialize_with = "one_alone")]
    pub taxon: Vec<u32>,
    /// The only evidence codes to use, or `all`. Empty for all but `exclude_evidence`.
    pub evidence: Vec<String>,
    pub exclude_evidence: Vec<String>,
    /// Any of `acts_upstream_of`, `contributes_to` and `colocalizes_with`, whose rows are then no labels.
    pub exclude_qualifiers: Vec<String>,
    /// The least combined score, out of 1000, of a pair in a STRING file.
    pub string_threshold: u16,
    /// The STRING channels to use, or `all`. Empty leaves the choice to the [`Purpose`].
    pub string_channels: Vec<String>,
    /// How many neighbours each gene picks in a network that is built from its data.
    pub neighbours: usize,
    /// A format for the files whose content does not tell. Keys are file names, or the ends of paths.
    pub formats: BTreeMap<String, String>,
    /// The columns to read, by name or by number from 1, with keys as in `formats`.
    #[serde(deserialize_with = "names_or_numbers")]
    pub columns: BTreeMap<String, Vec<String>>,
}

fn names_or_numbers<'de, D: Deserializer<'de>>(source: D) -> Result<BTreeMap<String, Vec<String>>, D::Error> {
    let text = |column: toml::Value| column.as_str().map_or_else(|| column.to_string(), String::from);
    let files = BTreeMap::<String, Vec<toml::Value>>::deserialize(source)?;
    Ok(files.into_iter().map(|(file, columns)| (file, columns.into_iter().map(text).collect())).collect())
}

fn one_or_more<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<u32>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a taxon's number, or a list of them")]
    enum Taxa {
        One(Option<u32>),
        More(Vec<u32>),
    }
    Ok(match Taxa::deserialize(source)? {
        Taxa::One(taxon) => taxon.into_iter().collect(),
        Taxa::More(taxa) => taxa,
    })
}

fn one_alone<S: Serializer>(taxa: &[u32], sink: S) -> Result<S::Ok, S::Error> {
    if let [only] = taxa { only.serialize(sink) } else { taxa.serialize(sink) }
}

impl Default for Inputs {
    fn default() -> Self {
        Self {
            networks: Vec::new(),
            annotations: None,
            ontology: None,
            sequences: None,
            references: Vec::new(),
            hits: Vec::new(),
            no_taxon_constraints: false,
            aspects: Vec::new(),
            aliases: Vec::new(),
            term_names: None,
            min_members: None,
            max_members: None,
            taxon: Vec::new(),
            evidence: Vec::new(),
            exclude_evidence: ["IEA", "ND", "RCA", "NAS"].map(String::from).into(),
            exclude_qualifiers: Vec::new(),
            string_threshold: 400,
            string_channels: Vec::new(),
            neighbours: 50,
            formats: BTreeMap::new(),
            columns: BTreeMap::new(),
        }
    }
}

impl Inputs {
    /// Takes every relative path as starting from `folder`, where a config lies.
    pub fn relative_to(&mut self, folder: &Path) {
        let single = [&mut self.annotations, &mut self.ontology, &mut self.term_names, &mut self.sequences]
            .into_iter()
            .flatten();
        for path in self
            .networks
            .iter_mut()
            .chain(&mut self.aliases)
            .chain(&mut self.references)
            .chain(&mut self.hits)
            .chain(single)
        {
            if path != mnet_tabular::read::STDIN {
                *path = folder.join(&*path);
            }
        }
    }

    /// The term sizes to keep: those that are set, or else the `defaults`.
    pub fn members(&self, defaults: Members) -> Members {
        Members {
            min: self.min_members.unwrap_or(defaults.min),
            max: self.max_members.map_or(defaults.max, |max| max.0),
        }
    }

    /// Sets the term sizes that are unset, for a caller whose `defaults` are not its [`Purpose`]'s.
    pub fn or_members(self, defaults: Members) -> Self {
        let Members { min, max } = self.members(defaults);
        Self { min_members: Some(min), max_members: Some(MaxMembers(max)), ..self }
    }

    /// Leaves out the sequences, and all that needs them.
    pub fn clear_sequences(&mut self) {
        (self.sequences, self.references, self.hits) = (None, Vec::new(), Vec::new());
    }

    /// Every file and folder that it names.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let single =
            [&self.annotations, &self.ontology, &self.term_names, &self.sequences].into_iter().flatten();
        self.networks.iter().chain(&self.aliases).chain(&self.references).chain(&self.hits).chain(single)
    }

    /// The text of a config with these inputs, leaving out what is at its default.
    pub fn to_config(&self) -> Result<String, Error> {
        let unwritable = |cause| Error::setting(format!("cannot write the inputs as TOML: {cause}"));
        let defaults = toml::Table::try_from(Self::default()).map_err(unwritable)?;
        let mut own = toml::Table::try_from(self).map_err(unwritable)?;
        own.retain(|key, value| defaults.get(key) != Some(value));
        Ok(toml::Table::from_iter([("inputs".to_owned(), own.into())]).to_string())
    }
}

/// What the data is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Leaves out the STRING channels that share sources with GO, which would inflate test scores.
    Evaluate,
    Train,
}

impl Purpose {
    /// The term sizes to keep where the inputs set none.
    pub fn members(self) -> Members {
        match self {
            Self::Evaluate => Members::PAPER,
            Self::Train => Members::WHOLE,
        }
    }
}
