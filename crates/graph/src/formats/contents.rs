//! What a reader is asked for, and what it fills in.

use std::path::{Path, PathBuf};

use mnet_tabular::read::Row;
use mnet_tabular::{Error, FileSummary, Message, Names, spelling};

use super::side_claims::SideClaims;
use crate::accessions::go_number;
use crate::evidence::EvidenceFilter;
use crate::identifiers::Genes;
use crate::inputs::{Inputs, Purpose};
use crate::layout::Kind;
use crate::limits;
use crate::similarity::{Edge, keep_heaviest};
use crate::taxa::TaxonFilter;

/// One file's share of the [`Inputs`].
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub inputs: &'a Inputs,
    pub purpose: Purpose,
    pub kind: Kind,
    pub format: Option<&'a str>,
    pub columns: &'a [String],
    /// The taxa to keep, as one species. Empty for the first one met.
    pub taxa: &'a [u32],
}

/// One network of a file, between the file's own protein numbers.
#[derive(Default)]
pub struct EdgeList {
    /// The name of a channel; `None` if the file is one network.
    pub name: Option<String>,
    pub edges: Vec<Edge>,
}

/// What a file says about a term.
#[derive(Clone, Default)]
pub struct TermFacts {
    pub name: String,
    pub aspect: Option<&'static str>,
}

impl TermFacts {
    /// Takes `name`, unless the term has one.
    pub fn call(&mut self, name: &str) {
        if self.name.is_empty() && !name.is_empty() {
            self.name = name.replace(char::is_control, " ");
        }
    }
}

/// All that one file holds, in its own names.
#[derive(Default)]
pub struct Contents {
    pub proteins: Names,
    pub networks: Vec<EdgeList>,
    pub terms: Names,
    pub term_facts: Vec<TermFacts>,
    /// Protein and term.
    pub annotations: Vec<(u32, u32)>,
    pub side_claims: SideClaims,
    pub genes: Genes,
    pub taxa: TaxonFilter,
    pub summary: FileSummary,
    pub notes: Vec<Message>,
    /// Whether it rightly holds no network, though it lies among some.
    pub is_companion: bool,
    /// Whether its content left no doubt about its format.
    pub is_recognised: bool,
    /// Whether it comes from a source that lists only a protein's most specific terms.
    pub needs_ontology: bool,
    /// The path that its networks are named after.
    pub called: PathBuf,
    /// For a FASTA file, the longest record of each record's gene. Empty for any other.
    pub longest_isoforms: Vec<u32>,
    evidence: EvidenceFilter,
    /// Titles that differ only in case or punctuation are one channel.
    channels: Names,
    channel_places: Vec<usize>,
}

impl Contents {
    pub fn new(path: &Path, request: &Request) -> Self {
        Self {
            taxa: TaxonFilter::new(request.taxa),
            evidence: EvidenceFilter::new(request.inputs),
            called: path.into(),
            summary: FileSummary { path: path.into(), ..FileSummary::default() },
            ..Self::default()
        }
    }

    /// What a FASTA file says of its records' names.
    pub fn of_sequences(
        proteins: Names,
        longest_isoforms: Vec<u32>,
        genes: Genes,
        summary: FileSummary,
    ) -> Self {
        Self { proteins, longest_isoforms, genes, summary, ..Self::default() }
    }

    /// The number of the protein `name`, or `None` if it is no name and its row is dropped.
    pub fn protein(&mut self, row: &Row, name: &str) -> Result<Option<u32>, Error> {
        self.protein_named(name).map_err(|problem| row.error(problem))
    }

    /// Like [`protein`](Self::protein), for a name that is in no row.
    pub fn protein_named(&mut self, name: &str) -> Result<Option<u32>, String> {
        if let Some(known) = self.proteins.find(name) {
            return Ok(Some(known));
        }
        let name = spelling::plain_name(name);
        if let Some(reason) = spelling::fault(name) {
            self.summary.drop(reason, name);
            return Ok(None);
        }
        self.proteins.admit(name, limits::PROTEINS, "proteins").map(Some)
    }

    /// The number of the term or feature `id`.
    pub fn term(&mut self, row: &Row, id: &str) -> Result<u32, Error> {
        if let Some(known) = self.terms.find(id) {
            return Ok(known);
        }
        if let Some(number) = go_number(id).filter(|_| !id.starts_with("GO:")) {
            return self.term(row, &format!("GO:{number}"));
        }
        let id = if id.starts_with('\'') { spelling::plain_name(id) } else { id };
        let term = add_name(&mut self.terms, row, id, limits::TERMS, "terms")?;
        self.term_facts.resize_with(self.terms.len(), TermFacts::default);
        Ok(term)
    }

    /// The place in `networks` of the channel that `source` calls `title`.
    pub fn channel(&mut self, row: &Row, source: &str, title: &str) -> Result<usize, Error> {
        if let Some(known) = self.channels.find(title) {
            return Ok(self.channel_places[known as usize]);
        }
        let words =
            title.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name =
            Some(std::iter::once(source).chain(words).collect::<Vec<_>>().join("_").to_ascii_lowercase());
        let place =
            self.networks.iter().position(|network| network.name == name).unwrap_or(self.networks.len());
        add_name(&mut self.channels, row, title, limits::NETWORKS, "networks")?;
        self.networks.extend((place == self.networks.len()).then(|| EdgeList { name, edges: Vec::new() }));
        self.channel_places.push(place);
        Ok(place)
    }

    /// The place in `networks` of a file's only network.
    pub fn only_network(&mut self) -> usize {
        self.networks.resize_with(1, EdgeList::default);
        0
    }

    /// Takes the file's only network from a builder, whose gene numbers are places in `proteins`.
    pub fn set_built_network(&mut self, mut edges: Vec<Edge>, proteins: &[u32]) {
        edges
            .iter_mut()
            .for_each(|edge| *edge = (proteins[edge.0 as usize], proteins[edge.1 as usize], edge.2));
        edges.retain(|edge| edge.0 != edge.1);
        keep_heaviest(&mut edges);
        self.networks = vec![EdgeList { name: None, edges }];
    }

    /// The two ends of an edge, or `None` if it is dropped.
    pub fn pair(&mut self, row: &Row, a: &str, b: &str) -> Result<Option<(u32, u32)>, Error> {
        if a == b && !a.is_empty() {
            self.summary.drop("self-loops", a);
            return Ok(None);
        }
        let Some(a) = self.protein(row, a)? else { return Ok(None) };
        Ok(self.protein(row, b)?.map(|b| (a, b)))
    }

    /// Adds an edge, or counts why not.
    pub fn link(&mut self, row: &Row, network: usize, [a, b]: [&str; 2], weight: f32) -> Result<(), Error> {
        if weight <= 0.0 {
            self.summary.drop("edges of zero or negative weight", "");
        } else if let Some((a, b)) = self.pair(row, a, b)? {
            self.networks[network].edges.push((a, b, weight));
        }
        Ok(())
    }

    /// Whether a row about `taxon` is wanted; counts it if not.
    pub fn admits_taxon(&mut self, taxon: Option<u32>) -> bool {
        let admitted = taxon.is_none_or(|taxon| self.taxa.admits(taxon));
        if !admitted {
            self.summary.drop("rows of other species", "");
        }
        admitted
    }

    /// Whether an interaction lies within the wanted species; counts it if not.
    pub fn admits_taxa(&mut self, [a, b]: [Option<u32>; 2]) -> bool {
        if a.zip(b).is_some_and(|(a, b)| self.taxa.species(a) != self.taxa.species(b)) {
            self.summary.drop("rows that join two species", "");
            return false;
        }
        self.admits_taxon(a.or(b))
    }

    /// Whether a row with this evidence is a label; counts it if not.
    pub fn admits_evidence(&mut self, evidence: &str) -> bool {
        self.evidence.judge(evidence).inspect_err(|reason| self.summary.drop(reason, evidence)).is_ok()
    }

    /// Whether a row with this qualifier is a label; counts it if not.
    pub fn admits_qualifier(&mut self, qualifier: &str) -> bool {
        let is_excluded = self.evidence.excludes_qualifier(qualifier);
        if is_excluded {
            self.summary.drop("rows with a qualifier that is left out", qualifier);
        }
        !is_excluded
    }

    /// Like [`term`](Self::term), but `None` for a cell that marks a missing one.
    pub fn label_term(&mut self, row: &Row, id: &str) -> Result<Option<u32>, Error> {
        // Terms, unlike genes, may be numbers such as 1.100.
        let is_missing = || {
            (spelling::fault(id).is_some() && !spelling::is_formatted_number(id))
                || ["NA", "N/A", "NaN", "nan", "NULL", "None"].contains(&id)
        };
        match self.terms.find(id) {
            None if is_missing() => Ok(None),
            known => known.map_or_else(|| self.term(row, id), Ok).map(Some),
        }
    }

    /// Gives `protein` the term `id`, and returns what is known of the term unless the row is dropped.
    pub fn annotate(&mut self, row: &Row, protein: &str, id: &str) -> Result<Option<&mut TermFacts>, Error> {
        let Some(term) = self.label_term(row, id)? else {
            self.summary.drop("rows without a term", id);
            return Ok(None);
        };
        let Some(protein) = self.protein(row, protein)? else { return Ok(None) };
        self.annotations.push((protein, term));
        Ok(self.term_facts.get_mut(term as usize))
    }
}

fn add_name(names: &mut Names, row: &Row, name: &str, limit: usize, what: &str) -> Result<u32, Error> {
    names.admit(name, limit, what).map_err(|problem| row.error(problem))
}
