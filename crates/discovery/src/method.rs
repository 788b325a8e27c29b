//! The ways to rank, and their names.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Combiner, EdgeMetric, Error, Model, Task};

/// Joins the two links of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aggregator {
    Min,
    Avg,
    Max,
}

/// Joins the paths to one candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Accumulator {
    Sum,
    Max,
}

/// Where scores come from. Methods with the same source share their training.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Default,
    Popularity,
    Metric(EdgeMetric),
    Net(Model, Combiner),
}

/// A source, and for one that scores links, how they make a candidate's score. Displays as `jaccard/min/sum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Method {
    pub source: Source,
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

impl Source {
    /// Whether it scores single links, which an aggregator then joins.
    pub fn scores_links(self) -> bool {
        matches!(self, Self::Metric(_) | Self::Net(Model::Cd1 | Model::Od1, _))
    }

    /// The edge metric that it cannot do without.
    pub fn metric(self) -> Option<EdgeMetric> {
        match self {
            Self::Metric(metric) => Some(metric),
            Self::Net(..) => Some(EdgeMetric::Jaccard),
            Self::Default | Self::Popularity => None,
        }
    }
}

impl Method {
    pub const DEFAULT: Self = Self::plain(Source::Default);
    pub const POPULARITY: Self = Self::plain(Source::Popularity);

    const fn plain(source: Source) -> Self {
        Self { source, aggregator: None, accumulator: None }
    }

    /// Every method for the `task`, in the order of the paper's tables.
    pub fn all(task: Task) -> Vec<Self> {
        let models = Model::ALL.into_iter().filter(|model| model.task() == task);
        let nets = models.flat_map(|model| Combiner::ALL.map(|combiner| Source::Net(model, combiner)));
        let mut all = vec![Self::DEFAULT, Self::POPULARITY];
        for source in EdgeMetric::ALL.map(Source::Metric).into_iter().chain(nets) {
            if !source.scores_links() {
                all.push(Self::plain(source));
            }
            for aggregator in Aggregator::ALL.map(Some).into_iter().filter(|_| source.scores_links()) {
                match task {
                    Task::Open => all.extend(Accumulator::ALL.map(|it| Self {
                        source,
                        aggregator,
                        accumulator: Some(it),
                    })),
                    Task::Closed => all.push(Self { source, aggregator, accumulator: None }),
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
            let (family, group, own_combiner) = match method.source {
                Source::Default => ("default", "", None),
                Source::Popularity => ("popularity", "baselines", None),
                Source::Metric(metric) => (metric.name(), "baselines", None),
                Source::Net(model, combiner) => (model.name(), "neural", Some(combiner)),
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
        Err(Error::Setting(
            match Model::ALL.into_iter().find(|model| model.name() == parts[0] && model.task() != task) {
                Some(model) => format!("{} is for {} discovery, not {task}", model.name(), model.task()),
                None => format!("there is no method {}. {}", mnet_tabular::quoted(name), Self::grammar(task)),
            },
        ))
    }

    /// The one method that a name means. Open parts are filled with the paper's best on its cases.
    pub fn named(name: &str, task: Task) -> Result<Self, Error> {
        let found = Self::matching(name, task)?;
        let family = |method: &Self| method.to_string().split('/').next().map(String::from);
        if found.iter().any(|method| family(method) != family(&found[0])) {
            return Err(Error::Setting(format!(
                "{} names several methods; pick one",
                mnet_tabular::quoted(name)
            )));
        }
        let is_usual = |method: &&Self| matches!(method.source, Source::Net(model, combiner) if combiner == model.usual_combiner());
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
            "Methods are default, popularity, METRIC/{rule}, {first}/COMBINER/{rule} and {second}/COMBINER. \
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

impl fmt::Display for Source {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Default => out.write_str("default"),
            Self::Popularity => out.write_str("popularity"),
            Self::Metric(metric) => out.write_str(metric.name()),
            Self::Net(model, combiner) => write!(out, "{}/{}", model.name(), combiner.name()),
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.source)?;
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
            [49, 35, 85, 6, 10, 5]
        );
        assert_eq!(["", "count/sum", "count/l1", "od-2/min", "cd-1"].map(count), [0; 5]);
        let name = |name, task| Method::named(name, task).unwrap().to_string();
        assert_eq!(name("od-2", Task::Open), "od-2/hadamard");
        assert_eq!(name("llr", Task::Open), "llr/min/sum");
        assert_eq!(name("llr/max/sum", Task::Closed), "llr/max");
        assert!(Method::named("baselines", Task::Open).is_err());
    }
}
