//! What each network predicts alone, what weight it gets, and what is lost without it.

use mnet_learn::{Interval, MeanSd, highest_first, rank_correlation};
use mnet_metrics::Metric;

use super::cross_validation::Study;
use super::run::Run;
use super::task::{Failures, MNET, MNET_PAPER, Scope, Task};
use super::terms::TermResult;
use crate::error::Error;

/// The methods whose weights the paper sets beside the networks' own scores.
const WEIGHING_METHODS: [&str; 4] = [MNET, MNET_PAPER, "sw", "promk"];

/// The networks' worth for one aspect.
#[derive(Clone, Debug)]
pub struct Relevance {
    /// Such as `bp`.
    pub aspect: String,
    /// The methods that weigh the networks, each on all of them.
    pub together: Vec<Run>,
    /// In the order of the weights.
    pub networks: Vec<NetworkRuns>,
}

/// MNet on one network and on all the others. `None` where the solver failed, or there is no other network.
#[derive(Clone, Debug)]
pub struct NetworkRuns {
    /// The network's.
    pub name: String,
    /// MNet on this network alone.
    pub alone: Option<Run>,
    /// MNet on all the others.
    pub without: Option<Run>,
}

/// What one network does for one term.
#[derive(Clone, Copy, Debug)]
pub struct TermGain<'a> {
    /// With all the networks.
    pub term: &'a TermResult,
    /// How much lower its average precision is without the network.
    pub gain: f64,
}

impl Relevance {
    /// MNet's MacroF1 on this network alone.
    pub fn alone(&self, network: usize) -> MeanSd {
        self.networks[network].alone.as_ref().map_or(MeanSd::of([]), |run| run.metric(Metric::MacroF1))
    }

    /// How much lower MNet's metric is without this network.
    pub fn loss(&self, network: usize, metric: Metric) -> Interval {
        match (self.mnet(), &self.networks[network].without) {
            (Some(all), Some(without)) => all.lead_over(without, metric),
            _ => Interval { mean: f64::NAN, margin: f64::NAN },
        }
    }

    /// The tested terms, from the one that this network helps most to the one that it harms most.
    pub fn term_gains(&self, network: usize) -> Vec<TermGain<'_>> {
        let runs = self.mnet().zip(self.networks[network].without.as_ref());
        let pairs = runs.into_iter().flat_map(|(all, without)| all.terms.iter().zip(&without.terms));
        let gains = pairs.map(|(term, without)| TermGain { term, gain: term.ap - without.ap });
        let mut gains: Vec<TermGain> = gains.filter(|it| !it.gain.is_nan()).collect();
        gains.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        gains
    }

    /// The rank correlation between the networks' MacroF1 alone and their mean weights in `run`.
    pub fn agreement(&self, run: &Run) -> f64 {
        let weights = run.weights().unwrap_or_default();
        rank_correlation(weights.iter().enumerate().map(|(at, weight)| (self.alone(at).mean, weight.mean)))
    }

    /// The networks by falling MacroF1 alone.
    pub fn best_alone_first(&self) -> Vec<usize> {
        highest_first((0..self.networks.len()).map(|network| self.alone(network).mean))
    }

    fn mnet(&self) -> Option<&Run> {
        self.together.iter().find(|run| run.name() == MNET)
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = &Run> {
        self.together
            .iter()
            .chain(self.networks.iter().flat_map(|runs| runs.alone.iter().chain(&runs.without)))
    }
}

/// `methods` start with MNet.
pub(super) fn measure(
    study: &Study,
    methods: &[Task],
    failures: &mut Failures,
) -> Result<Vec<Relevance>, Error> {
    let names = || study.dataset.networks.iter().map(|network| &network.name);
    let subsets = |word: &str, scope: fn(usize) -> Scope| -> Vec<Task> {
        let task =
            |(at, name)| Task { scope: scope(at), variant: format!("{word}={name}"), ..methods[0].clone() };
        names().enumerate().map(task).collect()
    };
    let weighing = methods.iter().filter(|task| WEIGHING_METHODS.contains(&task.settings.method().name()));
    let left_out = if names().len() > 1 { subsets("without", Scope::Without) } else { Vec::new() };
    let attempt = |what: &str, tasks: &[Task]| study.attempt(&format!("relevance: {what}"), tasks);
    let together = attempt("all networks", &weighing.cloned().collect::<Vec<_>>())?;
    let alone = attempt("each network alone", &subsets("only", Scope::Only))?;
    let without = attempt("each network left out", &left_out)?;

    let mut aspects = Vec::new();
    for (((labels, together), alone), without) in
        study.dataset.aspects.iter().zip(together).zip(alone).zip(without)
    {
        let together = failures.all_solved(vec![together]);
        let mut without = without.into_iter();
        let networks = names().zip(alone).map(|(name, alone)| NetworkRuns {
            name: name.clone(),
            alone: failures.solved(alone),
            without: without.next().and_then(|outcome| failures.solved(outcome)),
        });
        aspects.push(Relevance { aspect: labels.aspect.clone(), together, networks: networks.collect() });
    }
    Ok(aspects)
}
