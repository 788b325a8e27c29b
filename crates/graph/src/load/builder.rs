//! The one way from files, frames and arrays to a data set.

use std::path::Path;
use std::sync::Arc;

use mnet_interrupt::{Progress, Silent};
use mnet_tabular::{Error, Message, OptionKey, a_few, message, quoted};

use super::files::{self, Files};
use super::memory::{Memory, Source};
use super::proteome::Proteome;
use super::reference::{LoadedReference, account};
use super::reference_labels::ReferenceLabels;
use super::transfer::{Goal, Transfer};
use super::{join, labels, networks};
use crate::dataset::{Dataset, Labels, Network};
use crate::formats::Contents;
use crate::inputs::{Inputs, Purpose};
use crate::layout::STRING;
use crate::matched::Matched;
use crate::members::Members;
use crate::reference_config::ReferenceConfig;
use crate::summary::{NetworkSummary, Summary};

/// Reads, cleans and joins the files that `inputs` name, which must include annotations unless they are to train on.
pub fn load(inputs: &Inputs, purpose: Purpose) -> Result<(Dataset, Summary), Error> {
    let builder = DatasetBuilder::new(inputs.clone());
    builder.require_labels(purpose)?;
    builder.build(purpose)
}

/// Collects networks, annotations and names, in files or in memory, and cleans and joins them all alike.
///
/// ```
/// use mnet_graph::{DatasetBuilder, Inputs, Purpose, Source};
///
/// let (dataset, _summary) = DatasetBuilder::new(Inputs { min_members: Some(1), ..Inputs::default() })
///     .network("screen", Source::edges([("TP53", "MDM2", 0.9), ("MDM2", "TP53", 0.4), ("TP53", "ATM", 0.7)]))?
///     .annotations(Source::pairs([("TP53", "apoptosis"), ("ATM", "DNA repair")]))
///     .build(Purpose::Train)?;
/// assert_eq!(dataset.networks[0].edges.nnz(), 2);
/// assert!(dataset.is_member(dataset.protein("ATM").unwrap(), dataset.term("DNA repair").unwrap()));
/// # Ok::<(), mnet_graph::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct DatasetBuilder {
    inputs: Inputs,
    memory: Memory,
    nodes: Vec<String>,
    notes: Vec<Message>,
}

impl DatasetBuilder {
    /// Starts from the options in `inputs`, and any files that they name.
    pub fn new(inputs: Inputs) -> Self {
        Self { inputs, ..Self::default() }
    }

    /// Adds a network, or the data to build one from, under a `name` that a file could have.
    pub fn network(mut self, name: &str, source: impl Into<Source>) -> Result<Self, Error> {
        let path = self.memory.rename(Path::new("networks").join(name), source.into());
        let problem = if path.file_name() != Some(name.as_ref()) || name.is_empty() {
            "cannot name a network, as it could not name a file"
        } else if self.inputs.networks.contains(&path) {
            "names two networks"
        } else {
            self.inputs.networks.push(path);
            return Ok(self);
        };
        Err(Error::setting(format!("{} {problem}", quoted(name))))
    }

    /// Adds a file of networks, or a folder of them, under their own names.
    pub fn network_files(mut self, path: impl AsRef<Path>) -> Self {
        self.inputs.networks.push(path.as_ref().into());
        self
    }

    /// Takes the nodes of a graph or a matrix, so that the summary can tell of those that have no edge.
    pub fn nodes(mut self, nodes: impl IntoIterator<Item = String>) -> Self {
        self.nodes.extend(nodes);
        self
    }

    /// Sets the known labels.
    pub fn annotations(mut self, source: impl Into<Source>) -> Self {
        self.inputs.annotations = Some(self.memory.add("annotations", source.into()));
        self
    }

    /// Sets the ontology, in OBO format.
    pub fn ontology(mut self, source: impl Into<Source>) -> Self {
        self.inputs.ontology = Some(self.memory.add("ontology", source.into()));
        self
    }

    /// Adds a table whose rows list names of one gene.
    pub fn aliases(mut self, source: impl Into<Source>) -> Self {
        let name = format!("aliases_{}", self.inputs.aliases.len() + 1);
        self.inputs.aliases.push(self.memory.add(&name, source.into()));
        self
    }

    /// Sets a table of terms and their names.
    pub fn term_names(mut self, source: impl Into<Source>) -> Self {
        self.inputs.term_names = Some(self.memory.add("term_names", source.into()));
        self
    }

    /// Sets the proteins' sequences: FASTA, or [pairs](Source::pairs) of a name and a sequence.
    pub fn sequences(mut self, source: impl Into<Source>) -> Self {
        self.inputs.sequences = Some(self.memory.add("sequences", source.into()));
        self
    }

    /// Adds another species, by its config or the folder of its `mnet.toml`.
    pub fn reference(mut self, config: impl AsRef<Path>) -> Self {
        self.inputs.references.push(config.as_ref().into());
        self
    }

    /// Leaves out the sequences, references and hits, with a `note` that says why.
    pub fn without_sequences(mut self, note: Message) -> Self {
        self.notes.extend(self.inputs.sequences.is_some().then_some(note));
        self.inputs.clear_sequences();
        self
    }

    /// The options, with a made-up path for each source in memory.
    pub fn inputs(&self) -> &Inputs {
        &self.inputs
    }

    /// Fails if there are none, for a caller that is to learn from them.
    pub fn require_annotations(&self) -> Result<&Path, Error> {
        let problem = || {
            Error::Setting(message!(
                "no annotations were given; name a file with ",
                OptionKey::new("annotations")
            ))
        };
        self.inputs.annotations.as_deref().ok_or_else(problem)
    }

    /// Likewise, but for training the references' labels will do, and networks alone make a model for gene lists.
    pub fn require_labels(&self, purpose: Purpose) -> Result<(), Error> {
        if purpose == Purpose::Train
            && (!self.inputs.references.is_empty() || self.inputs.sequences.is_none())
        {
            Ok(())
        } else {
            self.require_annotations().map(drop)
        }
    }

    /// Without annotations or references the data set has no aspect. The result does not depend on the thread count.
    pub fn build(&self, purpose: Purpose) -> Result<(Dataset, Summary), Error> {
        self.build_with(purpose, &Silent)
    }

    /// Like [`build`](Self::build), with the `progress` of the search for homologues.
    pub fn build_with(&self, purpose: Purpose, progress: &dyn Progress) -> Result<(Dataset, Summary), Error> {
        self.build_and_account(purpose, Some(progress))
    }

    /// Like [`build`](Self::build), but no sequence has a hit. It shows quickly how the files fit together.
    pub fn build_without_search(&self, purpose: Purpose) -> Result<(Dataset, Summary), Error> {
        self.build_and_account(purpose, None)
    }

    fn build_and_account(
        &self,
        purpose: Purpose,
        progress: Option<&dyn Progress>,
    ) -> Result<(Dataset, Summary), Error> {
        let goal = if purpose == Purpose::Train { Goal::Training } else { Goal::CrossValidation };
        let (dataset, mut summary, files) = self.build_keeping_files(goal, progress)?;
        files.account(&mut summary);
        Ok((dataset, summary))
    }

    /// Whether the other [`Purpose`] would give another data set than the one of this `summary`.
    pub fn depends_on_purpose(&self, summary: &Summary) -> bool {
        let has_channels =
            self.inputs.string_channels.is_empty() && summary.read.iter().any(|file| file.format == STRING);
        has_channels
            || !self.inputs.references.is_empty()
            || self.inputs.members(Purpose::Train.members())
                != self.inputs.members(Purpose::Evaluate.members())
    }

    /// The files are still to be accounted for in the summary. Without `progress` there is no search.
    pub(super) fn build_keeping_files(
        &self,
        goal: Goal,
        progress: Option<&dyn Progress>,
    ) -> Result<(Dataset, Summary, Files), Error> {
        let purpose = goal.purpose();
        let (mut inputs, members) = (self.inputs.clone(), self.inputs.members(purpose.members()));
        check(&inputs, members)?;
        let (mut summary, mut label_summary) =
            (Summary { notes: self.notes.clone(), ..Summary::default() }, Summary::default());
        let configs = ReferenceConfig::read_all(&inputs.references)?;
        if let (None, Some(lender)) =
            (&inputs.ontology, configs.iter().find(|it| it.inputs.ontology.is_some()))
        {
            inputs.ontology.clone_from(&lender.inputs.ontology);
            summary.notes.push(format!("no ontology was given, so that of {} is used", lender.name).into());
        }
        let inputs = &inputs;
        let (files, fasta) = rayon::join(
            || files::read(inputs, purpose, &self.memory),
            || inputs.sequences.as_ref().map(|path| self.memory.read_sequences(path)).transpose(),
        );
        let mut files = files?;
        let (proteome, joined) = match fasta? {
            Some(fasta) => Proteome::join(fasta, &inputs.taxon, &mut files, &mut summary)
                .map(|(it, joined)| (Some(it), joined))?,
            None => (None, join::join(&mut files, &mut summary)?),
        };
        // One by one, since each reference's aliases can take much memory while they are joined.
        let mut references = configs
            .iter()
            .map(|config| LoadedReference::read(config, purpose))
            .collect::<Result<Vec<_>, _>>()?;
        let open = &|path: &Path| self.memory.open(path);
        let transfer = proteome.as_ref().map(|proteome| Transfer {
            inputs,
            goal,
            progress,
            open,
            proteome,
            joined: &joined,
        });
        let (homology, interologs) =
            transfer.map(|it| it.run(&mut references, &mut summary)).transpose()?.unzip();

        let ontology = files.ontology.as_ref().map(|(ontology, _)| Arc::clone(ontology));
        let (networks, labelled) = rayon::join(
            || {
                networks::build(
                    &mut files.networks,
                    &joined.in_networks,
                    joined.proteins.ids.len(),
                    &mut summary,
                )
            },
            || {
                if files.annotations.is_none() && references.is_empty() {
                    return Ok(Default::default());
                }
                let options = labels::Options {
                    inputs,
                    members,
                    ontology: ontology.as_deref(),
                    names: files.term_names.as_ref(),
                };
                let theirs =
                    homology.as_ref().zip(proteome.as_ref()).map(|(homology, proteome)| ReferenceLabels {
                        references: &mut references,
                        homology,
                        // With a limit, a test has the terms of the same test without references.
                        adds_terms: members.max.is_none()
                            || goal == Goal::Training
                            || files.annotations.is_none(),
                        taxa: (!inputs.no_taxon_constraints).then_some(&proteome.taxa),
                    });
                let mut none = Contents::default();
                labels::build(
                    files.annotations.as_mut().unwrap_or(&mut none),
                    &joined,
                    theirs,
                    &options,
                    &mut label_summary,
                )
            },
        );
        let (mut networks, (aspects, mut term_sizes)) = (networks?, labelled?);
        networks.extend(interologs.into_iter().flatten());
        networks.sort_by(|a, b| a.name.cmp(&b.name));
        if let Some(homology) = &homology {
            account(homology, references, progress.is_some(), &mut summary);
        }
        term_sizes.resize(ontology.as_ref().map_or(0, |ontology| ontology.terms().len()), 0);
        let others = || {
            files
                .networks
                .iter()
                .chain(&files.aliases)
                .find_map(|file| file.summary.taxon.or(file.taxa.dominant()))
        };
        let taxon = files
            .annotations
            .as_ref()
            .and_then(|file| file.taxa.written)
            .or(inputs.taxon.first().copied())
            .or_else(others)
            .or_else(|| proteome?.organism?.taxon);
        let dataset = Dataset {
            proteins: joined.proteins,
            networks,
            aspects,
            ontology,
            term_sizes,
            members: Some(members),
            taxon,
            homology,
        };

        (summary.aspects, summary.members) = (label_summary.aspects, dataset.members);
        summary.notes.append(&mut label_summary.notes);
        let isolated = Matched::new(&self.nodes, &dataset.proteins).unknown;
        summary.notes.extend((!isolated.is_empty()).then(|| {
            let examples = a_few(isolated.iter().map(String::as_str));
            format!(
                "{} nodes have no edge in any network and are left out, such as {examples}",
                isolated.len()
            )
            .into()
        }));
        count_coverage(&dataset, &mut summary);
        Ok((dataset, summary, files))
    }
}

fn check(inputs: &Inputs, members: Members) -> Result<(), Error> {
    let option = OptionKey::new;
    Err(Error::Setting(
        if inputs.sequences.is_none() && !(inputs.references.is_empty() && inputs.hits.is_empty()) {
            let given = if inputs.hits.is_empty() { "references" } else { "hits" };
            message!(
                option(given),
                " needs the proteins' own sequences; name a FASTA file with ",
                option("sequences")
            )
        } else if inputs.networks.is_empty() && inputs.sequences.is_none() {
            message!("no network was given; name a file or a folder with ", option("networks"))
        } else if !members.admits(members.min) {
            message!(option("min-members"), " is above ", option("max-members"))
        } else if inputs.string_threshold > 1000 {
            message!(option("string-threshold"), " is a score from 0 to 1000")
        } else if inputs.neighbours == 0 {
            message!(option("neighbours"), " must be 1 or more")
        } else {
            return crate::evidence::check_codes(inputs);
        },
    ))
}

fn count_coverage(dataset: &Dataset, summary: &mut Summary) {
    let has_label = |protein: usize, labels: &Labels| !labels.members.indptr().outer_inds(protein).is_empty();
    summary.proteins = dataset.proteins.ids.len();
    let is_labelled: Vec<bool> = (0..summary.proteins)
        .map(|protein| dataset.aspects.iter().any(|labels| has_label(protein, labels)))
        .collect();
    summary.labelled = is_labelled.iter().filter(|&&is| is).count();
    let count = |network: &Network| {
        let mut is_node = vec![false; is_labelled.len()];
        network
            .edges
            .iter()
            .for_each(|(_, (a, b))| (is_node[a as usize], is_node[b as usize]) = (true, true));
        NetworkSummary {
            name: network.name.clone(),
            proteins: is_node.iter().filter(|&&is| is).count(),
            edges: network.edges.nnz(),
            labelled: is_node.iter().zip(&is_labelled).filter(|&(&node, &labelled)| node && labelled).count(),
        }
    };
    summary.networks = dataset.networks.iter().map(count).collect();
}
