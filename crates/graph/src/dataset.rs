//! The cleaned data that every method starts from.

use std::sync::Arc;

use mnet_tabular::Error;
use serde::{Deserialize, Serialize};

use crate::homology::{Hit, Homology};
use crate::ids::{ProteinId, TermId};
use crate::members::Members;
use crate::ontology::Ontology;
use crate::proteins::{Proteins, require};
use crate::similarity::keep_heaviest;
use crate::sparse::{Sparse, from_entries, row_indices};

/// Networks and labels over one set of proteins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dataset {
    pub proteins: Proteins,
    /// At least one, unless there is `homology`.
    pub networks: Vec<Network>,
    /// None if there were no annotations, and then no method fits.
    pub aspects: Vec<Labels>,
    /// `None` without sequences.
    pub homology: Option<Homology>,
    /// All of the ontology that was given, the terms that were not kept included.
    pub ontology: Option<Arc<Ontology>>,
    /// The members of each of the `ontology`'s terms. Empty without one.
    pub term_sizes: Vec<u32>,
    /// The term sizes that were kept, if that is known.
    pub members: Option<Members>,
    /// The NCBI taxon as the annotations write it, or else as the other files do.
    pub taxon: Option<u32>,
}

/// An undirected network without self-loops.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Network {
    pub name: String,
    /// The strict upper triangle, proteins by proteins. Weights are positive, finite and not normalised.
    pub edges: Sparse,
}

/// The annotations of one aspect, propagated and cut to the wanted term sizes. Each matrix is proteins by terms,
/// and stores only ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Labels {
    /// `bp`, `mf`, `cc`, another ontology's namespace, or `all` where nothing says which.
    pub aspect: String,
    /// At least one, in byte order of their identifiers.
    pub terms: Vec<Term>,
    pub members: Sparse,
    /// The terms of NOT rows and all below them, except those that the protein is a member of.
    pub denied: Sparse,
    /// The terms of IEA rows and all above them, whether or not that evidence counts for `members`.
    pub electronic: Sparse,
    /// The references' proteins by the same terms, propagated too. It has no rows without references.
    pub reference_members: Sparse,
}

/// A label that proteins can have.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub id: String,
    /// Empty where no name is known.
    pub name: String,
    /// Every other kept term that this one implies, as ascending indices. Empty without an ontology.
    pub ancestors: Vec<u32>,
    /// The top of an ontology, which says nothing and is never predicted.
    pub is_root: bool,
}

impl Dataset {
    /// Fails unless the parts fit each other. [`DatasetBuilder`](crate::DatasetBuilder) makes them from names.
    pub fn new(proteins: Proteins, networks: Vec<Network>, aspects: Vec<Labels>) -> Result<Self, Error> {
        Self::with_homology(proteins, networks, aspects, None)
    }

    /// Like [`new`](Self::new), with sequences and their hits.
    pub fn with_homology(
        proteins: Proteins,
        networks: Vec<Network>,
        aspects: Vec<Labels>,
        homology: Option<Homology>,
    ) -> Result<Self, Error> {
        let dataset = Self {
            proteins,
            networks,
            aspects,
            homology,
            ontology: None,
            term_sizes: Vec::new(),
            members: None,
            taxon: None,
        };
        dataset.check().map(|()| dataset)
    }

    /// Checks every index and number that methods rely on, which a data set that was stored or changed may break.
    pub fn check(&self) -> Result<(), Error> {
        self.proteins.check()?;
        let count = self.proteins.ids.len();
        require(
            !self.networks.is_empty() || self.homology.is_some(),
            "it has neither networks nor sequences",
        )?;
        self.homology.iter().try_for_each(|homology| check_homology(homology, count))?;
        let transferred = self.homology.as_ref().map_or(0, Homology::reference_proteins);
        for network in &self.networks {
            require(network.edges.rows() == count, "a network is not over its proteins")?;
            network.check()?;
        }
        for labels in &self.aspects {
            require(labels.members.rows() == count, "its labels are not over its proteins")?;
            require(
                labels.reference_members.rows() == transferred,
                "its references' labels are not over their proteins",
            )?;
            labels.check()?;
        }
        let terms = self.ontology.as_ref().map_or(0, |ontology| ontology.terms().len());
        require(self.term_sizes.len() == terms, "its term sizes are not its ontology's")
    }

    /// The protein that `name` means, by identifier, symbol or alias.
    pub fn protein(&self, name: &str) -> Option<ProteinId> {
        self.proteins.find(name).map(ProteinId)
    }

    /// The kept term with this identifier.
    pub fn term(&self, id: &str) -> Option<TermId> {
        let find = |labels: &Labels| labels.terms.iter().position(|term| term.id == id);
        self.aspects
            .iter()
            .enumerate()
            .find_map(|(aspect, labels)| Some(TermId { aspect, term: find(labels)? }))
    }

    /// Whether the protein has the term as a label.
    pub fn is_member(&self, protein: ProteinId, term: TermId) -> bool {
        self.has(protein, term, |labels| &labels.members)
    }

    /// Whether the annotations say that the protein has not this term.
    pub fn is_denied(&self, protein: ProteinId, term: TermId) -> bool {
        self.has(protein, term, |labels| &labels.denied)
    }

    /// Whether the annotations give the protein this term by IEA.
    pub fn is_electronic(&self, protein: ProteinId, term: TermId) -> bool {
        self.has(protein, term, |labels| &labels.electronic)
    }

    fn has(&self, protein: ProteinId, term: TermId, matrix: fn(&Labels) -> &Sparse) -> bool {
        self.aspects
            .get(term.aspect)
            .is_some_and(|labels| matrix(labels).get(protein.index(), term.term).is_some())
    }
}

impl Network {
    /// Fails unless `edges` is a strict upper triangle of positive weights.
    pub fn new(name: impl Into<String>, edges: Sparse) -> Result<Self, Error> {
        let network = Self { name: name.into(), edges };
        network.check().map(|()| network)
    }

    /// A network over `proteins` from `edges` in any order. A repeated pair keeps its largest weight.
    pub fn from_edges(
        name: impl Into<String>,
        proteins: &Proteins,
        edges: impl IntoIterator<Item = (ProteinId, ProteinId, f32)>,
    ) -> Result<Self, Error> {
        let count = proteins.ids.len();
        let mut edges: Vec<_> = edges.into_iter().map(|(a, b, weight)| (a.0, b.0, weight)).collect();
        require(
            edges.iter().all(|edge| (edge.0.max(edge.1) as usize) < count),
            "an edge's end is not one of its proteins",
        )?;
        require(edges.iter().all(|edge| is_weight(&edge.2)), BAD_WEIGHT)?;
        keep_heaviest(&mut edges);
        Self::new(name, from_entries((count, count), edges))
    }

    fn check(&self) -> Result<(), Error> {
        let edges = &self.edges;
        let is_upper = |row| row_indices(edges, row).first().is_none_or(|&column| column as usize > row);
        let is_square = edges.is_csr() && edges.rows() == edges.cols();
        require(is_square && (0..edges.rows()).all(is_upper), "a network is not a strict upper triangle")?;
        require(edges.data().iter().all(is_weight), BAD_WEIGHT)
    }
}

const BAD_WEIGHT: &str = "an edge's weight is not positive and finite";

fn is_weight(weight: &f32) -> bool {
    *weight > 0.0 && weight.is_finite()
}

impl Labels {
    /// Fails unless `members` is proteins by `terms`, with only ones. Nothing is denied or electronic.
    pub fn new(aspect: impl Into<String>, terms: Vec<Term>, members: Sparse) -> Result<Self, Error> {
        let (none, reference_members) = (Sparse::zero(members.shape()), Sparse::zero((0, terms.len())));
        let labels = Self {
            aspect: aspect.into(),
            terms,
            members,
            denied: none.clone(),
            electronic: none,
            reference_members,
        };
        labels.check().map(|()| labels)
    }

    fn check(&self) -> Result<(), Error> {
        let shape = (self.members.rows(), self.terms.len());
        require(!self.terms.is_empty(), "an aspect has no term")?;
        require(
            self.denied.shape() == shape && self.electronic.shape() == shape,
            "its labels are not proteins by terms",
        )?;
        for matrix in [&self.members, &self.denied, &self.electronic, &self.reference_members] {
            require(matrix.is_csr() && matrix.cols() == shape.1, "its labels are not proteins by terms")?;
            require(matrix.data().iter().all(|&value| value == 1.0), "a label's value is not 1")?;
        }
        let are_terms = |term: &Term| {
            term.ancestors.is_sorted_by(|a, b| a < b)
                && term.ancestors.iter().all(|&it| (it as usize) < shape.1)
        };
        require(self.terms.iter().all(are_terms), "a term's ancestors are not its terms in order")
    }
}

fn check_homology(homology: &Homology, proteins: usize) -> Result<(), Error> {
    let (Homology { references, sequences, hits }, count) =
        (homology, homology.reference_proteins() + proteins);
    let have_symbols = references.iter().all(|reference| reference.symbols.len() == reference.proteins.len());
    require(have_symbols, "a reference's proteins and symbols differ in number")?;
    require(
        sequences.len() == count && hits.rows().len() == count,
        "its sequences or hits are not one for each protein",
    )?;
    require(sequences.residues().iter().all(u8::is_ascii_uppercase), "a sequence is not in capital letters")?;
    let is_hit = |query: usize, hit: &Hit| {
        let are_shares = [hit.identity, hit.coverage].iter().all(|share| (0.0..=1.0).contains(share));
        (hit.subject as usize) < count
            && hit.subject as usize != query
            && hit.bits > 0.0
            && hit.bits.is_finite()
            && are_shares
    };
    let are_hits = hits.rows().enumerate().all(|(query, row)| row.iter().all(|hit| is_hit(query, hit)));
    require(are_hits, "a hit has a subject or a score that cannot be")
}
