//! The study of the MNet paper and its supplement, on any data set.

use mnet_solver::{Settings, Weighting};

use super::cross_validation::Study;
use super::relevance::{self, Relevance};
use super::run::Run;
use super::sweep::{Sweep, SweepPlan};
use super::tables::FoldTables;
use super::task::{Failures, MNET, MNET_PAPER, Task};
use super::timing::Timing;
use crate::config::ModelConfig;
use crate::error::{Error, Unsolved};

/// The methods that the paper compares, with both variants of MNet.
pub const PAPER_METHODS: [&str; 7] = [MNET, MNET_PAPER, "sw", "promk", "omg", "lig", "msknn"];

/// One question that the paper asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// MNet with weighted against unweighted labels.
    LabelWeighting,
    /// Every method, with paired differences from MNet.
    Comparison,
    /// Each network alone, its weights, and what is lost without it.
    Relevance,
    /// Each method across its parameter's range.
    Sensitivity,
    /// Seconds for each method and aspect.
    Runtime,
}

/// The checked settings of a reproduction, so that a usage error is refused before any data is loaded.
#[derive(Clone, Debug)]
pub struct ReproductionPlan {
    parts: Vec<Part>,
    /// MNet comes first.
    methods: Vec<Settings>,
}

/// What the parts found. One that was not asked for is empty, and runs are in the order of the aspects.
#[derive(Clone, Debug, Default)]
pub struct Reproduction {
    /// Each variant of MNet with weighted labels, then with unweighted ones.
    pub label_weighting: Vec<Run>,
    /// MNet, MNet at lambda 0, and the other methods.
    pub comparison: Vec<Run>,
    /// One for each aspect.
    pub relevance: Vec<Relevance>,
    /// One for each parameter, with the methods that have it.
    pub sensitivity: Vec<Sweep>,
    /// One for each aspect and method.
    pub runtime: Vec<Timing>,
    /// The runs that are missing above.
    pub unsolved: Vec<Unsolved>,
}

impl Part {
    /// In the order of the result tables.
    pub const ALL: [Self; 5] =
        [Self::LabelWeighting, Self::Comparison, Self::Relevance, Self::Sensitivity, Self::Runtime];

    /// Its name in tables.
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

    /// MNet, and then the methods that it is compared with.
    pub fn methods(&self) -> &[Settings] {
        &self.methods
    }
}

impl Study<'_> {
    /// A run on which the solver fails is listed as unsolved, and the rest go on. Fails if none is solved.
    ///
    /// The parts of a study [with checkpoints](Self::with_checkpoints) share the runs that they have in common.
    pub fn reproduce(&self, plan: &ReproductionPlan) -> Result<Reproduction, Error> {
        let asked = |part| plan.parts.contains(&part);
        let is_mnet = |settings: &&Settings| settings.method().uses("lambda");
        let methods = Task::each(&plan.methods);
        let (mut found, mut failures) = (Reproduction::default(), Failures::default());

        // First, because the other parts can use its runs, and it cannot use theirs.
        if asked(Part::Runtime) {
            let timings = self.time(Part::Runtime.name(), &methods)?;
            found.runtime = timings.into_iter().filter_map(|timing| failures.solved(timing)).collect();
        }
        if asked(Part::LabelWeighting) {
            let both = |mnet: &Settings| {
                [Weighting::Weighted, Weighting::Unweighted]
                    .map(|labels| Task::new(mnet.with_labels(labels), format!("labels={labels}")))
            };
            let tasks: Vec<Task> = plan.methods.iter().filter(is_mnet).flat_map(both).collect();
            found.label_weighting = failures.all_solved(self.attempt(Part::LabelWeighting.name(), &tasks)?);
        }
        if asked(Part::Comparison) {
            let mut tasks = Vec::new();
            for settings in &plan.methods {
                tasks.push(Task::new(*settings, ""));
                // Unscaled weights run away there, which `sensitivity` shows.
                if settings.method().name() == MNET {
                    tasks.push(Task::new(settings.with("lambda", 0.0)?, "lambda=0"));
                }
            }
            found.comparison = failures.all_solved(self.attempt(Part::Comparison.name(), &tasks)?);
        }
        if asked(Part::Relevance) {
            found.relevance = relevance::measure(self, &methods, &mut failures)?;
        }
        let parameter = |settings: &Settings| settings.method().parameter().map(|it| it.0.name);
        for name in plan.methods.iter().filter(|_| asked(Part::Sensitivity)).filter_map(parameter) {
            if found.sensitivity.iter().all(|sweep| sweep.parameter != name) {
                let owners: Vec<Settings> =
                    plan.methods.iter().copied().filter(|it| parameter(it) == Some(name)).collect();
                let sweep = SweepPlan::over(&owners, name, &[])?;
                let stage = format!("{} to {name}", Part::Sensitivity.name());
                found
                    .sensitivity
                    .push(sweep.with_runs(failures.all_solved(self.attempt(&stage, &sweep.tasks)?)));
            }
        }
        found.unsolved = failures.0;
        match found.unsolved.first() {
            Some(unsolved) if found.runs().is_empty() => Err(unsolved.clone().into()),
            _ => Ok(found),
        }
    }
}

impl Reproduction {
    /// Every fold's results, with the columns `part` and `setting`.
    pub fn tables(&self) -> FoldTables {
        let (parts, runs): (Vec<Part>, Vec<&Run>) = self.runs().into_iter().unzip();
        FoldTables::with_columns(&runs, |table, rows| {
            let setting =
                |&run: &usize| if runs[run].variant.is_empty() { "default" } else { &runs[run].variant };
            table
                .with("part", rows.iter().map(|&run| parts[run].name()))
                .with("setting", rows.iter().map(setting))
        })
    }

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
}

/// The run of this `name` among one aspect's `runs`, paired with each of the others. Empty if it has no result.
pub fn against<'a>(name: &str, runs: &'a [Run]) -> Vec<(&'a Run, &'a Run)> {
    let (named, rivals): (Vec<&Run>, Vec<&Run>) = runs.iter().partition(|run| run.name() == name);
    named.into_iter().flat_map(|run| rivals.iter().map(move |&rival| (run, rival))).collect()
}

#[cfg(test)]
mod tests {
    use mnet_graph::Purpose;
    use mnet_interrupt::Silent;

    use super::*;
    use crate::config::Config;
    use crate::study::task::FoldOutcome;

    /// No small input is known to make the solver fail, so the failure is left as a checkpoint.
    #[test]
    fn a_fold_that_fails_costs_only_its_own_run() {
        let toy = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/toy/mnet.toml");
        let (config, folder) = (Config::read(&toy).unwrap(), tempfile::tempdir().unwrap());
        let (mut dataset, _) = mnet_graph::load(&config.inputs, Purpose::Evaluate).unwrap();
        dataset.aspects.truncate(1);
        let study =
            Study::new(&dataset, &config.folds, 0, &Silent).unwrap().with_checkpoints(folder.path()).unwrap();
        let (mnet, checkpoints) =
            (Settings::new(mnet_solver::Method::MNET).unwrap(), study.checkpoints.as_ref().unwrap());
        let key = checkpoints.keys.of(&Task::new(mnet, ""), 0, &study.splits[0][1]).unwrap();
        checkpoints.save(&key, &FoldOutcome::Err("no convergence".into())).unwrap();
        let model = ModelConfig { methods: vec![MNET.into()], ..config.model };

        let found =
            study.reproduce(&ReproductionPlan::new(&[Part::LabelWeighting], &model).unwrap()).unwrap();
        assert_eq!(
            found.label_weighting.iter().map(Run::name).collect::<Vec<_>>(),
            ["mnet labels=unweighted"]
        );
        let [unsolved] = &found.unsolved[..] else { panic!("{:?}", found.unsolved) };
        assert!(unsolved.to_string().ends_with("mnet labels=weighted: no convergence"), "{unsolved}");

        let sweep = |values: &[f64]| study.sweep(&SweepPlan::new(&model, "lambda", values).unwrap());
        let swept = sweep(&[1.0, 10.0]).unwrap();
        assert_eq!((&*swept.runs[0].variant, &*swept.unsolved[0].name), ("lambda=10", "mnet lambda=1"));
        assert!(matches!(sweep(&[1.0]), Err(Error::Unsolved(_))));
        assert!(matches!(study.evaluate(&[mnet]), Err(Error::Unsolved(_))));
    }
}
