//! The prediction methods. A new one is a file, and a line at the end of the list below.

mod explain;
mod frequency;
mod gene_list;
mod lig;
mod mnet;
mod msknn;
mod omg;
mod plus;
mod promk;
mod sw;
mod uniform;

use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

pub use self::explain::Contribution;
pub use self::gene_list::{ListRanker, ListRanking};
use crate::{Description, Error, Networks, Problem, Scores, SettingError, Settings, Sink, Weights};

/// A method, as the thing that it learns.
pub trait Method: Sized {
    const DESCRIPTION: Description;

    /// Does ahead of the folds what they would otherwise all start on at once. Fitting works without it.
    fn prepare(_: &Networks, _: &Settings) -> Result<(), Error> {
        Ok(())
    }

    fn fit(problem: &Problem, settings: &Settings) -> Result<Self, Error>;

    /// Scores every term for `proteins`, on the problem that it was fitted to.
    fn score(&self, problem: &Problem, proteins: &[u32], sink: Sink) -> Result<(), Error>;

    fn weights(&self) -> Option<&Weights> {
        None
    }

    /// What each term's score is multiplied by when a protein's best terms are picked, if anything.
    fn priorities(&self, _: &Problem) -> Option<Vec<f32>> {
        None
    }
}

macro_rules! methods {
    ($($module:ident::$method:ident,)*) => {
        /// Every method.
        pub const METHODS: &[Description] = &[$($module::$method::DESCRIPTION),*];

        /// What one of the methods learned.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum Fitted {
            $($method($module::$method),)*
        }

        impl Fitted {
            /// Works out once what `settings` need from the networks alone, before folds are fitted side by side.
            pub fn prepare(networks: &Networks, settings: &Settings) -> Result<(), Error> {
                $(if settings.method().name == $module::$method::DESCRIPTION.name {
                    $module::$method::prepare(networks, settings)?;
                })*
                Ok(())
            }

            /// Fits the method that `settings` name. Each of its parameters needs a value.
            pub fn fit(problem: &Problem, settings: &Settings) -> Result<Self, Error> {
                $(if settings.method().name == $module::$method::DESCRIPTION.name {
                    return $module::$method::fit(problem, settings).map(Self::$method);
                })*
                Err(unknown(settings.method().name).into())
            }

            /// Hands `sink` the score of every term for `proteins`, on the problem that this was fitted to.
            pub fn score_tiles(&self, problem: &Problem, proteins: &[u32], sink: Sink) -> Result<(), Error> {
                match self {
                    $(Self::$method(fitted) => fitted.score(problem, proteins, sink),)*
                }
            }

            /// What each term's score is multiplied by when a protein's best terms are picked.
            pub fn priorities(&self, problem: &Problem) -> Vec<f32> {
                let priorities = match self {
                    $(Self::$method(fitted) => fitted.priorities(problem),)*
                };
                priorities.unwrap_or_else(|| vec![1.0; problem.terms.len()])
            }

            /// `None` for a method that does not weigh networks.
            pub fn weights(&self) -> Option<&Weights> {
                match self {
                    $(Self::$method(fitted) => fitted.weights(),)*
                }
            }
        }
    };
}

// Model files number the methods by their place here, so the order must stay.
methods! {
    mnet::Mnet,
    uniform::Uniform,
    frequency::Frequency,
    sw::Sw,
    promk::Promk,
    omg::Omg,
    lig::Lig,
    msknn::Msknn,
    plus::MnetPlus,
}

impl Fitted {
    /// The scores of `proteins` as one table.
    pub fn scores(&self, problem: &Problem, proteins: &[u32]) -> Result<Scores, Error> {
        let terms = problem.terms.len();
        Scores::check_size(proteins.len(), terms)?;
        let scores = Mutex::new(Scores::new(terms, vec![0.0; proteins.len() * terms]));
        self.score_tiles(problem, proteins, &|tile| {
            scores.lock().unwrap_or_else(PoisonError::into_inner).insert(&tile)
        })?;
        Ok(scores.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Whether a score is the chance that the protein has the term.
    pub fn gives_probabilities(&self) -> bool {
        matches!(self, Self::MnetPlus(_))
    }

    /// Which proteins have a path to a training protein, through the networks that this gives any weight.
    pub fn linked(&self, problem: &Problem) -> Vec<bool> {
        let weights =
            self.weights().map_or_else(|| problem.equal_weights(), |weights| weights.values.clone());
        problem.networks.linked(&weights, &problem.trained)
    }
}

pub fn method_named(name: &str) -> Result<&'static Description, SettingError> {
    METHODS.iter().find(|method| method.name == name).ok_or_else(|| unknown(name))
}

fn unknown(name: &str) -> SettingError {
    let known: Vec<&str> = METHODS.iter().map(|method| method.name).collect();
    SettingError::UnknownMethod { name: name.into(), known: known.join(", ") }
}
