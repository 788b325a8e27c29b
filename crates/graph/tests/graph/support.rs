//! A folder of small inputs, and readable views of what loads from it.

use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::{Compression, write::GzEncoder};
use mnet_graph::{Dataset, DatasetBuilder, Inputs, Purpose, Summary};
use mnet_tabular::{Message, OptionValue};
use tempfile::TempDir;

pub struct Files {
    pub folder: TempDir,
    pub inputs: Inputs,
    pub purpose: Purpose,
}

impl Files {
    /// No files yet, and no least size for a term.
    pub fn new() -> Self {
        let inputs = Inputs { min_members: Some(1), ..Inputs::default() };
        Self { folder: tempfile::tempdir().unwrap(), inputs, purpose: Purpose::Evaluate }
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn named_network(mut self, name: &str, content: impl AsRef<[u8]>) -> Self {
        self.inputs.networks.push(self.write(name, content));
        self
    }

    pub fn network(self, content: impl AsRef<[u8]>) -> Self {
        let name = format!("net{}.txt", self.inputs.networks.len() + 1);
        self.named_network(&name, content)
    }

    pub fn annotations(mut self, content: impl AsRef<[u8]>) -> Self {
        self.inputs.annotations = Some(self.write("annotations.txt", content));
        self
    }

    pub fn ontology(mut self, content: &str) -> Self {
        self.inputs.ontology = Some(self.write("ontology.obo", content));
        self
    }

    pub fn aliases(mut self, content: &str) -> Self {
        self.inputs
            .aliases
            .push(self.write(&format!("aliases{}.txt", self.inputs.aliases.len() + 1), content));
        self
    }

    pub fn with(mut self, change: impl FnOnce(&mut Inputs)) -> Self {
        change(&mut self.inputs);
        self
    }

    #[track_caller]
    pub fn load(&self) -> (Dataset, Summary) {
        DatasetBuilder::new(self.inputs.clone()).build(self.purpose).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The first network's edges, as `A B 0.5`.
    #[track_caller]
    pub fn edges(&self) -> Vec<String> {
        edges(&self.load().0, 0)
    }

    /// Every aspect's labels, as `A GO:1`.
    #[track_caller]
    pub fn labels(&self) -> Vec<String> {
        labels(&self.load().0)
    }

    /// Asserts that loading fails with a message that has all of `parts`.
    #[track_caller]
    pub fn refuses(&self, parts: &[&str]) {
        match DatasetBuilder::new(self.inputs.clone()).build(self.purpose) {
            Ok((dataset, _)) => {
                panic!("loaded {:?} and {:?}, not {parts:?}", edges(&dataset, 0), labels(&dataset))
            }
            Err(error) => {
                let text = spelled(&error.message());
                assert!(parts.iter().all(|part| text.contains(part)), "{text}\nlacks one of {parts:?}");
            }
        }
    }
}

pub fn network(content: impl AsRef<[u8]>) -> Files {
    Files::new().network(content)
}

pub fn edges(dataset: &Dataset, network: usize) -> Vec<String> {
    let id = |index: u32| &dataset.proteins.ids[index as usize];
    dataset.networks[network]
        .edges
        .iter()
        .map(|(weight, (a, b))| format!("{} {} {weight}", id(a), id(b)))
        .collect()
}

pub fn labels(dataset: &Dataset) -> Vec<String> {
    let mut all = Vec::new();
    for labels in &dataset.aspects {
        for (_, (protein, term)) in labels.members.iter() {
            all.push(format!(
                "{} {}",
                dataset.proteins.ids[protein as usize], labels.terms[term as usize].id
            ));
        }
    }
    all
}

pub fn network_names(dataset: &Dataset) -> Vec<&str> {
    dataset.networks.iter().map(|network| network.name.as_str()).collect()
}

/// How many things were dropped for the reasons that mention `reason`.
pub fn dropped(summary: &Summary, reason: &str) -> u64 {
    let counts = summary.read.iter().flat_map(|file| &file.dropped);
    counts.filter(|count| count.reason.contains(reason)).map(|count| count.count).sum()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// One GAF row of 17 columns.
pub fn gaf(id: &str, symbol: &str, synonyms: &str, term: &str) -> String {
    format!(
        "DB\t{id}\t{symbol}\t\t{term}\tPMID:1\tIDA\t\tP\ta protein\t{synonyms}\tprotein\ttaxon:9606\t20200101\tDB\t\t\n"
    )
}

pub fn read_config(path: &Path) -> Inputs {
    let config: toml::Table = std::fs::read_to_string(path).unwrap().parse().unwrap();
    let mut inputs: Inputs = config["inputs"].clone().try_into().unwrap();
    inputs.relative_to(path.parent().unwrap());
    inputs
}

/// With each option as `--key input=value`.
pub fn spelled(message: &Message) -> String {
    message.spell(|option| {
        let value = match &option.value {
            Some(OptionValue::Text(text)) => text.clone(),
            Some(OptionValue::List(items)) => items.join(","),
            _ => return format!("--{}", option.key),
        };
        format!(
            "--{} {}{value}",
            option.key,
            option.input.as_ref().map_or(String::new(), |input| format!("{input}="))
        )
    })
}

/// Loads `inputs` for training, with the `content` of each file that they name.
pub fn load_texts(
    mut inputs: Inputs,
    content: impl Fn(&str) -> String,
) -> Result<(Dataset, Summary), mnet_graph::Error> {
    let source =
        |path: &PathBuf| mnet_graph::Source::Bytes(content(path.to_str().unwrap()).as_bytes().into());
    let (networks, aliases) = (std::mem::take(&mut inputs.networks), std::mem::take(&mut inputs.aliases));
    let mut builder = DatasetBuilder::new(inputs.clone());
    for path in &networks {
        builder = builder.network(path.to_str().unwrap(), source(path))?;
    }
    builder = aliases.iter().map(source).fold(builder, DatasetBuilder::aliases);
    builder = inputs.annotations.iter().map(source).fold(builder, DatasetBuilder::annotations);
    builder = inputs.term_names.iter().map(source).fold(builder, DatasetBuilder::term_names);
    inputs.ontology.iter().map(source).fold(builder, DatasetBuilder::ontology).build(Purpose::Train)
}
