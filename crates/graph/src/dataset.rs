//! The cleaned data that every method starts from. Model files store these types.

use serde::{Deserialize, Serialize};

use crate::{Homology, Proteins};

/// A row-major sparse matrix.
pub type Sparse = sprs::CsMatI<f32, u32, usize>;

/// Networks and labels over one set of proteins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dataset {
    pub proteins: Proteins,
    /// With distinct names. At least one, unless there is `homology`.
    pub networks: Vec<Network>,
    /// At least one.
    pub aspects: Vec<Labels>,
    /// `None` without sequences.
    pub homology: Option<Homology>,
}

impl Dataset {
    /// Whether the parts have shapes that fit each other, which a stored data set need not.
    pub fn is_consistent(&self) -> bool {
        let count = self.proteins.ids.len();
        let has_shape = |matrix: &Sparse, columns| matrix.is_csr() && matrix.shape() == (count, columns);
        self.proteins.symbols.len() == count
            && !self.networks.is_empty()
            && self.networks.iter().all(|network| has_shape(&network.edges, count))
            && self.aspects.iter().all(|labels| has_shape(&labels.members, labels.terms.len()))
    }
}

/// An undirected network without self-loops.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    pub name: String,
    /// The strict upper triangle, proteins by proteins. Weights are positive, finite and not normalised.
    pub edges: Sparse,
}

/// The annotations of one aspect, propagated and cut to the wanted term sizes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Labels {
    /// `bp`, `mf`, `cc`, another ontology's namespace, or `all` where nothing says which.
    pub aspect: String,
    /// At least one, in byte order of their identifiers.
    pub terms: Vec<Term>,
    /// Proteins by terms; every stored value is 1.
    pub members: Sparse,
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
