//! The ways to rank, and their names.

use std::fmt;

use crate::edge_metric::EdgeMetric;
use crate::error::Error;
use crate::question::Task;

/// Joins the two links of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregator {
    Min,
    Avg,
    Max,
}

/// Joins the paths to one candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accumulator {
    Sum,
    Max,
}

/// The neural models of the paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    /// Scores a link, for closed discovery.
    Cd1,
    /// Scores a path.
    Cd2,
    /// Scores a link, for open discovery.
    Od1,
    /// Scores all paths to a candidate.
    Od2,
}

/// Joins the vectors of two or three concepts into one row of a net's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combiner {
    Average,
    Concatenate,
    Hadamard,
    L1,
    L2,
}

/// Where scores come from. Methods with the same family share their training.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// What is likelier than its popularity explains.
    Default,
    /// What is likeliest, by the same model.
    Forecast,
    Popularity,
    Metric(EdgeMetric),
    Net(Architecture, Combiner),
}

/// A family, and for one that scores links, how they make a candidate's score. Displays as `jaccard/min/sum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    pub family: Family,
    pub aggregator: Option<Aggregator>,
    /// Closed discovery has one path for each candidate, and needs none.
    pub accumulator: Option<Accumulator>,
}

impl Aggregator {
    pub const ALL: [Self; 3] = [Self::Min, Self::Avg, Self::Max];

    pub fn name(self) -> &'static str {
        ["min", "avg", "max"][self as usize]
    }
}

impl Accumulator {
    pub const ALL: [Self; 2] = [Self::Sum, Self::Max];

    pub fn name(self) -> &'static str {
        ["sum", "max"][self as usize]
    }
}

impl Architecture {
    pub const ALL: [Self; 4] = [Self::Cd1, Self::Cd2, Self::Od1, Self::Od2];

    pub fn name(self) -> &'static str {
        ["cd-1", "cd-2", "od-1", "od-2"][self as usize]
    }

    pub fn task(self) -> Task {
        if matches!(self, Self::Cd1 | Self::Cd2) { Task::Closed } else { Task::Open }
    }

    fn usual_combiner(self) -> Combiner {
        if self == Self::Od2 { Combiner::Hadamard } else { Combiner::Concatenate }
    }

    /// The concepts in one row of its input.
    pub(crate) fn arity(self) -> usize {
        if matches!(self, Self::Cd1 | Self::Od1) { 2 } else { 3 }
    }
}

impl Combiner {
    pub const ALL: [Self; 5] = [Self::Average, Self::Concatenate, Self::Hadamard, Self::L1, Self::L2];

    pub fn name(self) -> &'static str {
        ["average", "concatenate", "hadamard", "l1", "l2"][self as usize]
    }

    pub(crate) fn width(self, vector_width: usize, arity: usize) -> usize {
        if self == Self::Concatenate { arity * vector_width } else { vector_width }
    }
}

impl Family {
    /// Whether it scores single links, which an aggregator then joins.
    pub fn scores_links(self) -> bool {
        matches!(self, Self::Metric(_) | Self::Net(Architecture::Cd1 | Architecture::Od1, _))
    }

    /// The edge metric that it cannot do without.
    pub fn metric(self) -> Option<EdgeMetric> {
        match self {
            Self::Metric(metric) => Some(metric),
            Self::Net(..) => Some(EdgeMetric::Jaccard),
            Self::Default | Self::Forecast | Self::Popularity => None,
        }
    }
}

impl Method {
    pub const DEFAULT: Self = Self::plain(Family::Default);
    pub const POPULARITY: Self = Self::plain(Family::Popularity);

    const fn plain(family: Family) -> Self {
        Self { family, aggregator: None, accumulator: None }
    }

    /// Every method for the `task`, in the order of the paper's tables.
    pub fn all(task: Task) -> Vec<Self> {
        let architectures = Architecture::ALL.into_iter().filter(|architecture| architecture.task() == task);
        let nets = architectures
            .flat_map(|architecture| Combiner::ALL.map(|combiner| Family::Net(architecture, combiner)));
        let mut all = vec![Self::DEFAULT, Self::plain(Family::Forecast), Self::POPULARITY];
        for family in EdgeMetric::ALL.map(Family::Metric).into_iter().chain(nets) {
            if !family.scores_links() {
                all.push(Self::plain(family));
            }
            for aggregator in Aggregator::ALL.map(Some).into_iter().filter(|_| family.scores_links()) {
                match task {
                    Task::Open => all.extend(Accumulator::ALL.map(|it| Self {
                        family,
                        aggregator,
                        accumulator: Some(it),
                    })),
                    Task::Closed => all.push(Self { family, aggregator, accumulator: None }),
                }
            }
        }
        all
    }

    /// The methods that a name stands for: a group, or a method with any of its parts left open.
    pub fn matching(name: &str, task: Task) -> Result<Vec<Self>, Error> {
        let lower = name.trim().to_ascii_lowercase().replace('_', "-");
        let mut parts: Vec<&str> = lower.split('/').map(str::trim).collect();
        let combiner = parts.get(1).and_then(|part| Combiner::ALL.into_iter().find(|it| it.name() == *part));
        parts.drain(1..1 + usize::from(combiner.is_some()));
        let fits = |method: &Self| {
            let (family, group, own_combiner) = match method.family {
                Family::Default => ("default", "", None),
                Family::Forecast => ("forecast", "", None),
                Family::Popularity => ("popularity", "baselines", None),
                Family::Metric(metric) => (metric.name(), "baselines", None),
                Family::Net(architecture, combiner) => (architecture.name(), "neural", Some(combiner)),
            };
            let rule: Vec<&str> = method.rule().collect();
            // One name can then serve both tasks.
            let is_spare = |parts: &[&str]| {
                task == Task::Closed && parts.len() == 3 && ["sum", "max"].contains(&parts[2])
            };
            let wanted_rule = &parts[1..if is_spare(&parts) { 2 } else { parts.len() }];
            !parts[0].is_empty()
                && [family, group, "all"].contains(&parts[0])
                && (combiner.is_none() || combiner == own_combiner)
                && rule.starts_with(wanted_rule)
        };
        let found: Vec<Self> = Self::all(task).into_iter().filter(fits).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        Err(Error::setting(
            match Architecture::ALL
                .into_iter()
                .find(|architecture| architecture.name() == parts[0] && architecture.task() != task)
            {
                Some(architecture) => {
                    format!("{} is for {} discovery, not {task}", architecture.name(), architecture.task())
                }
                None => format!("there is no method {}. {}", mnet_tabular::quoted(name), Self::grammar(task)),
            },
        ))
    }

    /// The one method that a name means. Open parts are filled with the paper's best on its cases.
    pub fn named(name: &str, task: Task) -> Result<Self, Error> {
        let found = Self::matching(name, task)?;
        let family = |method: &Self| method.to_string().split('/').next().map(String::from);
        if found.iter().any(|method| family(method) != family(&found[0])) {
            return Err(Error::setting(format!(
                "{} names several methods; pick one",
                mnet_tabular::quoted(name)
            )));
        }
        let is_usual = |method: &&Self| matches!(method.family, Family::Net(architecture, combiner) if combiner == architecture.usual_combiner());
        Ok(*found.iter().find(is_usual).unwrap_or(&found[0]))
    }

    /// How the methods of a `task` are named, for help and messages.
    pub fn grammar(task: Task) -> String {
        let (rule, first, second) = match task {
            Task::Open => ("min|avg|max/sum|max", "od-1", "od-2"),
            Task::Closed => ("min|avg|max", "cd-1", "cd-2"),
        };
        let (metrics, combiners) = (EdgeMetric::ALL.map(EdgeMetric::name), Combiner::ALL.map(Combiner::name));
        format!(
            "Methods are default, forecast, popularity, METRIC/{rule}, {first}/COMBINER/{rule} and {second}/COMBINER. \
             Metrics: {}. Combiners: {}",
            metrics.join(", "),
            combiners.join(", ")
        )
    }

    /// The names of the aggregator and the accumulator, as far as it has them.
    pub fn rule(&self) -> impl Iterator<Item = &'static str> {
        self.aggregator.map(Aggregator::name).into_iter().chain(self.accumulator.map(Accumulator::name))
    }
}

impl fmt::Display for Family {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Default => out.write_str("default"),
            Self::Forecast => out.write_str("forecast"),
            Self::Popularity => out.write_str("popularity"),
            Self::Metric(metric) => out.write_str(metric.name()),
            Self::Net(architecture, combiner) => write!(out, "{}/{}", architecture.name(), combiner.name()),
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.family)?;
        self.rule().try_for_each(|part| write!(out, "/{part}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_method_answers_to_its_name_alone() {
        for task in [Task::Open, Task::Closed] {
            for method in Method::all(task) {
                assert_eq!(Method::matching(&method.to_string(), task).unwrap(), [method]);
            }
        }
    }

    #[test]
    fn open_parts_mean_every_choice_or_the_usual_one() {
        let count = |name| Method::matching(name, Task::Open).map_or(0, |found| found.len());
        assert_eq!(
            ["baselines", "neural", "all", "Doc_Count", "od-1/max", "od-2"].map(count),
            [49, 35, 86, 6, 10, 5]
        );
        assert_eq!(["", "count/sum", "count/l1", "od-2/min", "cd-1"].map(count), [0; 5]);
        let name = |name, task| Method::named(name, task).unwrap().to_string();
        assert_eq!(name("od-2", Task::Open), "od-2/hadamard");
        assert_eq!(name("llr", Task::Open), "llr/min/sum");
        assert_eq!(name("llr/max/sum", Task::Closed), "llr/max");
        assert!(Method::named("baselines", Task::Open).is_err());
    }
}
