//! From a method's name to its code: fitting it, and bringing it back from a model file.

use mnet_graph::Dataset;
use mnet_interrupt::{Progress, Silent};
use mnet_store::{Arrays, Invalid};

use crate::error::Error;
use crate::learned::{Learned, Scorer, Training};
use crate::method::Method;
use crate::methods::by_aspect::{AspectMethod, ByAspect};
use crate::methods::frequency::Frequency;
use crate::methods::lig::{self, Lig};
use crate::methods::mnet::Mnet;
use crate::methods::msknn::Msknn;
use crate::methods::omg::Omg;
use crate::methods::plus::{MnetPlus, Topology};
use crate::methods::promk::Promk;
use crate::methods::sw::Sw;
use crate::methods::uniform::Uniform;
use crate::networks::Networks;
use crate::problem::{AspectProblem, Problem};
use crate::settings::Settings;
use crate::tuning::best_by_fmax;
use crate::weights::{Scaling, Weights};

/// What one method learned about each aspect of a [`Problem`].
#[derive(Debug)]
pub struct Fitted {
    /// For each aspect, with the parameter filled in.
    settings: Vec<Settings>,
    learned: Box<dyn Learned>,
}

impl Fitted {
    /// Works out what `settings` need from the networks alone, which folds would otherwise all start on at once.
    pub fn share(networks: &Networks, settings: &Settings) -> Result<(), Error> {
        match settings.method() {
            Method::Lig { subgraphs } => lig::memberships(networks, subgraphs, settings.seed).map(drop),
            Method::MnetPlus => {
                Topology::cosines(networks);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Fits the method, first choosing a parameter that was left open. `progress` advances by 1 for each aspect.
    pub fn fit(problem: &Problem, settings: &Settings, progress: &dyn Progress) -> Result<Self, Error> {
        if settings.method() == Method::MnetPlus && !problem.aspects.is_empty() {
            let learned = Box::new(MnetPlus::fit(problem, settings, progress)?);
            return Ok(Self { settings: vec![*settings; problem.aspects.len()], learned });
        }
        let fit = |aspect| fit_aspect(aspect, *settings).inspect(|_| progress.advance(1));
        let (settings, learned) = problem.aspects.iter().map(fit).collect::<Result<_, _>>()?;
        Ok(Self { settings, learned: Box::new(ByAspect(learned)) })
    }

    /// Brings back what [`to_arrays`](Self::to_arrays) gave, if it fits the `dataset` and each aspect's `settings`.
    pub fn from_arrays(
        mut arrays: Arrays,
        settings: Vec<Settings>,
        dataset: &Dataset,
    ) -> Result<Self, Invalid> {
        Invalid::unless(
            settings.len() == dataset.aspects.len(),
            "its settings are not those of its aspects",
        )?;
        if let Some(first) = settings.first().filter(|first| first.method() == Method::MnetPlus) {
            let learned = Box::new(MnetPlus::from_arrays(arrays, first.labels(), dataset)?);
            return Ok(Self { settings, learned });
        }
        let load = |(aspect, settings): (usize, &Settings)| {
            load_aspect(&mut arrays.take_nested(&aspect.to_string()), settings, dataset)
        };
        let learned = settings.iter().enumerate().map(load).collect::<Result<_, _>>()?;
        Ok(Self { settings, learned: Box::new(ByAspect(learned)) })
    }

    /// All that a model file must keep, beyond the data set and the settings.
    pub fn to_arrays(&self) -> Arrays {
        self.learned.to_arrays()
    }

    /// Gets ready to score on the `problem` that this was fitted to.
    pub fn prepare<'a>(&'a self, problem: &'a Problem) -> Box<dyn Scorer + 'a> {
        self.learned.prepare(problem)
    }

    /// For each aspect, with any parameter that was chosen on its training proteins.
    pub fn settings(&self) -> &[Settings] {
        &self.settings
    }

    /// `None` for a method that does not weigh networks.
    pub fn weights(&self, aspect: usize) -> Option<&Weights> {
        self.learned.weights(aspect)
    }

    /// Whether a score is the chance that the protein has the term.
    pub fn gives_probabilities(&self) -> bool {
        self.learned.gives_probabilities()
    }

    /// `None` for a method that does not test itself.
    pub fn training(&self, aspect: usize) -> Option<Training> {
        self.learned.training(aspect)
    }
}

fn fit_aspect(
    problem: &AspectProblem,
    settings: Settings,
) -> Result<(Settings, Box<dyn AspectMethod>), Error> {
    let learned: Box<dyn AspectMethod> = match settings.method() {
        Method::Promk { lambda2: None } | Method::Omg { r: None } => {
            let scores = |inner: &Problem, candidate: &Settings, test: &[u32]| {
                Fitted::fit(inner, candidate, &Silent)?.prepare(inner).scores(0, test)
            };
            return fit_aspect(problem, best_by_fmax(problem, settings, scores)?);
        }
        Method::Mnet { lambda } => Box::new(Mnet::fit(problem, lambda, Scaling::ToSumOne, &settings)?),
        Method::MnetPaper { lambda } => Box::new(Mnet::fit(problem, lambda, Scaling::None, &settings)?),
        Method::Uniform => Box::new(Uniform(Weights::scaled(problem.equal_weights()))),
        Method::Frequency => Box::new(Frequency),
        Method::Sw => Box::new(Sw::fit(problem)?),
        Method::Promk { lambda2: Some(lambda2) } => Box::new(Promk::fit(problem, lambda2, &settings)?),
        Method::Omg { r: Some(r) } => Box::new(Omg::fit(problem, r, &settings)?),
        Method::Lig { subgraphs } => Box::new(Lig::fit(problem, subgraphs, &settings)?),
        Method::Msknn { neighbours } => Box::new(Msknn { neighbours }),
        Method::MnetPlus => unreachable!("it fits all aspects together"),
    };
    Ok((settings, learned))
}

fn load_aspect(
    arrays: &mut Arrays,
    settings: &Settings,
    dataset: &Dataset,
) -> Result<Box<dyn AspectMethod>, Invalid> {
    let (networks, labels) = (dataset.networks.len(), settings.labels());
    let mut weights = || Weights::from_arrays(arrays, networks, Scaling::ToSumOne);
    Ok(match settings.method() {
        Method::Promk { lambda2: None } | Method::Omg { r: None } => {
            Err(Invalid("a parameter has no value".into()))?
        }
        Method::Mnet { .. } => Box::new(Mnet { weights: weights()?, labels }),
        Method::MnetPaper { .. } => {
            Box::new(Mnet { weights: Weights::from_arrays(arrays, networks, Scaling::None)?, labels })
        }
        Method::Uniform => Box::new(Uniform(weights()?)),
        Method::Frequency => Box::new(Frequency),
        Method::Sw => Box::new(Sw(weights()?)),
        Method::Promk { .. } => Box::new(Promk(weights()?)),
        Method::Omg { r: Some(r) } => Box::new(Omg { weights: weights()?, r }),
        Method::Lig { subgraphs } => Box::new(Lig::from_arrays(arrays, subgraphs, dataset)?),
        Method::Msknn { neighbours } => Box::new(Msknn { neighbours }),
        Method::MnetPlus => Err(Invalid("its aspects are of different methods".into()))?,
    })
}
