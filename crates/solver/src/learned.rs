//! What a method must do once it is fitted, and what it may.

use std::fmt::Debug;
use std::sync::{Mutex, PoisonError};

use mnet_metrics::Scores;
use mnet_store::Arrays;

use crate::error::Error;
use crate::problem::Problem;
use crate::scores::{Sink, check_score_count};
use crate::weights::Weights;

/// What a method learned from a [`Problem`]. Aspects are numbered as in that problem.
pub(crate) trait Learned: Debug + Send + Sync {
    /// All that a model file must keep, beyond the data set and the settings.
    fn to_arrays(&self) -> Arrays;

    /// Gets ready to score on the `problem` that it was fitted to.
    fn prepare<'a>(&'a self, problem: &'a Problem) -> Box<dyn Scorer + 'a>;

    /// `None` for a method that does not weigh networks.
    fn weights(&self, aspect: usize) -> Option<&Weights>;

    /// Whether a score is the chance that the protein has the term.
    fn gives_probabilities(&self) -> bool {
        false
    }

    /// `None` for a method that does not test itself.
    fn training(&self, _aspect: usize) -> Option<Training> {
        None
    }
}

/// A fitted method with what it prepares once, such as its linear systems. Indices must be the problem's.
pub trait Scorer: Send + Sync {
    /// Hands `sink` the scores of `proteins` for the terms of `aspects`.
    fn score(&self, aspects: &[usize], proteins: &[u32], sink: Sink) -> Result<(), Error>;

    /// For each protein, whether any evidence about the aspect reaches it.
    fn linked(&self, aspect: usize) -> &[bool];

    /// For each term, what its score is multiplied by when a protein's best terms are picked.
    fn priorities(&self, aspect: usize) -> &[f32];

    /// The parts of one score, without zeros. `None` if the method cannot tell.
    fn explain(&self, aspect: usize, protein: u32, term: usize) -> Result<Option<Vec<Contribution>>, Error>;

    /// The scores of `proteins` in one aspect, as a dense matrix.
    fn scores(&self, aspect: usize, proteins: &[u32]) -> Result<Scores, Error> {
        let terms = self.priorities(aspect).len();
        check_score_count(proteins.len(), terms)?;
        let values = Mutex::new(vec![0.0; proteins.len() * terms]);
        self.score(&[aspect], proteins, &|tile| {
            let mut values = values.lock().unwrap_or_else(PoisonError::into_inner);
            tile.rows.iter().for_each(|row| row.copy_to(&mut values[row.place * terms..][..terms]));
        })?;
        Ok(Scores::new(terms, values.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }
}

/// One part of a score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contribution {
    /// `None` for a part that is no single protein's.
    pub source: Option<Source>,
    pub via: Via,
    pub value: f64,
    /// Whether that network has an edge between the source and the scored protein.
    pub is_neighbour: bool,
}

/// A protein that has the term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Protein(u32),
    /// A reference's, by the number of its sequence.
    Reference(u32),
}

/// The way by which evidence reaches the scored protein.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Via {
    Network(usize),
    OwnLabel,
    /// Paths of several edges, shared neighbours and like degrees.
    WiderNetwork,
    OtherAspects,
    /// With the identity, from 0 to 1, of a single homologue.
    Homology(Option<f32>),
    NeighboursHomologues,
    /// The probability without any evidence for or against the term.
    Background,
    /// What a likelier, more specific term adds by implying this one.
    Descendant,
}

/// What a method had to learn an aspect from, and how well that went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Training {
    /// The species' proteins with a label.
    pub labelled: usize,
    /// Whether those were too few, so that it learned from the references, and was tested on them.
    pub is_from_references: bool,
    /// `None` if there were too few proteins to spare any.
    pub held_out: Option<HeldOutAccuracy>,
}

/// The accuracy on labelled proteins that no classifier learned from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeldOutAccuracy {
    /// How many were held out.
    pub proteins: usize,
    /// Over all terms but the root.
    pub fmax: f64,
    /// The same for guessing each term's frequency.
    pub frequency_fmax: f64,
}
