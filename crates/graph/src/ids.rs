//! Typed numbers for a data set's proteins and terms.

/// One protein of a data set. A data set or a model gives them by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProteinId(#[doc(hidden)] pub u32);

/// One term of one aspect of a data set. A data set or a model gives them by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TermId {
    #[doc(hidden)]
    pub aspect: usize,
    #[doc(hidden)]
    pub term: usize,
}

impl ProteinId {
    /// Its place among the data set's proteins.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl TermId {
    /// Its aspect's place among the data set's.
    pub fn aspect(self) -> usize {
        self.aspect
    }

    /// Its place among that aspect's terms.
    pub fn index(self) -> usize {
        self.term
    }
}
