//! The study of the MNet paper and its supplement, on any data set.

mod relevance;

use mnet_solver::{Settings, Weighting};

pub use relevance::{NetworkRuns, Relevance};

use crate::study::{Outcome, Task};
use crate::{Error, ModelConfig, Run, Study, Sweep, SweepPlan, Timing, Unsolved};

/// The methods that the paper compares.
pub const PAPER_METHODS: [&str; 6] = [MNET, "sw", "promk", "omg", "lig", "msknn"];
const MNET: &str = "mnet";

/// One question that the paper asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    LabelWeighting,
    Comparison,
    Relevance,
    Sensitivity,
    Runtime,
}

/// The checked settings of a reproduction, so that a slip is refused before any data is loaded.
#[derive(Clone, Debug)]
pub struct ReproductionPlan {
    parts: Vec<Part>,
    /// MNet comes first.
    methods: Vec<Settings>,
}

/// What the parts found. One that was not asked for is empty, and runs are in the order of the aspects.
#[derive(Clone, Debug, Default)]
pub struct Reproduction {
    /// MNet with weighted labels, then with unweighted ones.
    pub label_weighting: Vec<Run>,
    /// MNet, MNet at lambda 0, then the other methods.
    pub comparison: Vec<Run>,
    pub relevance: Vec<Relevance>,
    /// One for each parameter of each method.
    pub sensitivity: Vec<Sweep>,
    pub runtime: Vec<Timing>,
    /// The runs that are missing above.
    pub unsolved: Vec<Unsolved>,
}

impl Part {
    pub const ALL: [Self; 5] =
        [Self::LabelWeighting, Self::Comparison, Self::Relevance, Self::Sensitivity, Self::Runtime];

    pub fn name(self) -> &'static str {
        ["label-weighting", "comparison", "relevance", "sensitivity", "runtime"][self as usize]
    }
}

impl ReproductionPlan {
    /// The `parts` with the `model`'s methods. MNet, which every part is about, is added if need be.
    pub fn new(parts: &[Part], model: &ModelConfig) -> Result<Self, Error> {
        let mut model = model.clone();
        model.methods.insert(0, MNET.into());
        Ok(Self { parts: parts.into(), methods: model.settings()? })
    }
}

impl Study<'_> {
    /// A run on which the solver fails is listed as unsolved, and the rest go on. Fails if none is solved.
    ///
    /// The parts of a [`resumable`](Self::resumable) study share the runs that they have in common.
    pub fn reproduce(&self, plan: &ReproductionPlan) -> Result<Reproduction, Error> {
        let (mnet, asked) = (&plan.methods[0], |part| plan.parts.contains(&part));
        let methods = Task::each(&plan.methods);
        let mut found = Reproduction::default();

        // First, because the other parts can use its runs, and it cannot use theirs.
        if asked(Part::Runtime) {
            let timings = self.time(Part::Runtime.name(), &methods)?;
            found.runtime = timings.into_iter().filter_map(|timing| found.solved(timing)).collect();
        }
        if asked(Part::LabelWeighting) {
            let tasks = [Weighting::Weighted, Weighting::Unweighted].map(|labels| {
                let mut settings = mnet.clone();
                settings.labels = labels;
                Task::new(settings, format!("labels={labels}"))
            });
            found.label_weighting = found.all_solved(self.attempt(Part::LabelWeighting.name(), &tasks)?);
        }
        if asked(Part::Comparison) {
            let mut tasks = methods.clone();
            tasks.insert(1, Task::new(mnet.with("lambda", 0.0)?, "lambda=0"));
            found.comparison = found.all_solved(self.attempt(Part::Comparison.name(), &tasks)?);
        }
        if asked(Part::Relevance) {
            found.relevance = relevance::measure(self, &methods, &mut found)?;
        }
        for settings in plan.methods.iter().filter(|_| asked(Part::Sensitivity)) {
            for parameter in settings.method().parameters {
                let sweep = SweepPlan::over(std::slice::from_ref(settings), parameter.name, &[])?;
                let stage = format!("{} of {}", Part::Sensitivity.name(), settings.method().name);
                let runs = found.all_solved(self.attempt(&stage, &sweep.tasks)?);
                found.sensitivity.push(sweep.with_runs(runs));
            }
        }
        match found.unsolved.first() {
            Some(unsolved) if found.runs().is_empty() => Err(unsolved.clone().into()),
            _ => Ok(found),
        }
    }
}

impl Reproduction {
    /// Every run, with the part that it belongs to.
    pub fn runs(&self) -> Vec<(Part, &Run)> {
        Part::ALL
            .into_iter()
            .flat_map(|part| self.runs_of(part).into_iter().map(move |run| (part, run)))
            .collect()
    }

    /// Runs on all the networks that stand for the study: the comparison, or else the nearest thing to it.
    pub fn main_runs(&self) -> Vec<Run> {
        let candidates = [
            self.runs_of(Part::Comparison),
            self.runs_of(Part::Runtime),
            self.relevance.iter().flat_map(|aspect| &aspect.together).collect(),
            self.runs_of(Part::LabelWeighting),
            self.sensitivity.iter().take(1).flat_map(|sweep| &sweep.runs).collect(),
        ];
        candidates.into_iter().find(|runs| !runs.is_empty()).into_iter().flatten().cloned().collect()
    }

    fn runs_of(&self, part: Part) -> Vec<&Run> {
        match part {
            Part::LabelWeighting => self.label_weighting.iter().collect(),
            Part::Comparison => self.comparison.iter().collect(),
            Part::Relevance => self.relevance.iter().flat_map(Relevance::runs).collect(),
            Part::Sensitivity => self.sensitivity.iter().flat_map(|sweep| &sweep.runs).collect(),
            Part::Runtime => self.runtime.iter().map(|timing| &timing.run).collect(),
        }
    }

    /// The result, or else a note of the failure, once however many parts meet it.
    fn solved<T>(&mut self, outcome: Result<T, Unsolved>) -> Option<T> {
        if let Err(failure) = &outcome
            && !self.unsolved.contains(failure)
        {
            self.unsolved.push(failure.clone());
        }
        outcome.ok()
    }

    fn all_solved(&mut self, outcomes: Vec<Vec<Outcome>>) -> Vec<Run> {
        outcomes.into_iter().flatten().filter_map(|outcome| self.solved(outcome)).collect()
    }
}

/// MNet's run among one aspect's `runs`, paired with each of the others. Empty if MNet has no result.
pub fn against_mnet(runs: &[Run]) -> Vec<(&Run, &Run)> {
    let (mnet, rivals): (Vec<&Run>, Vec<&Run>) = runs.iter().partition(|run| run.name() == MNET);
    mnet.into_iter().flat_map(|mnet| rivals.iter().map(move |&rival| (mnet, rival))).collect()
}
