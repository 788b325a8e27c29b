//! Literature-based discovery as every face offers it: answers, time-sliced benchmarks and known discoveries.

mod answers;
mod benchmark;
mod cases;
mod plan;

use std::sync::Arc;

use mnet_discovery::{Corpus, EdgeMetric, Graph, Method, Ranker, Source, Sources, Wanted, Year};
use mnet_graph::Opener;

pub use answers::{Answer, Answers, Inquiry};
pub use benchmark::{Benchmark, RANK_METRICS};
pub use cases::{CaseRank, CaseRanks, RankedCase};
pub use plan::BenchmarkPlan;

use crate::{Error, Progress};

/// Where the records are, and the year up to which they count.
#[derive(Clone, Copy)]
pub struct Literature<'a> {
    pub sources: &'a Sources,
    pub cutoff: Option<Year>,
    pub open: Opener<'a>,
    pub progress: &'a dyn Progress,
}

impl Literature<'_> {
    /// The graph for these `methods`, by default with every year.
    pub fn graph(&self, methods: &[Method]) -> Result<Arc<Graph>, Error> {
        Ok(Graph::at(&self.corpus(methods)?, self.cutoff)?)
    }

    /// The same for a `ranker` that was saved. A net has vectors only for the concepts of its own time, so
    /// that is the default.
    pub fn graph_for(&self, ranker: &Ranker) -> Result<Arc<Graph>, Error> {
        let own = matches!(ranker.method().source, Source::Net(..)).then(|| ranker.cutoff());
        Self { cutoff: self.cutoff.or(own), ..*self }.graph(&[ranker.method()])
    }

    /// The same for LINE alone.
    pub fn graph_to_embed(&self) -> Result<Arc<Graph>, Error> {
        Ok(Graph::at(&self.read(&[EdgeMetric::Jaccard])?, self.cutoff)?)
    }

    fn corpus(&self, methods: &[Method]) -> Result<Arc<Corpus>, Error> {
        self.read(&methods.iter().filter_map(|method| method.source.metric()).collect::<Vec<_>>())
    }

    fn read(&self, metrics: &[EdgeMetric]) -> Result<Arc<Corpus>, Error> {
        self.progress.begin("loading", 1);
        Ok(Corpus::read(self.sources, Wanted { cutoff: self.cutoff, metrics }, self.open)?)
    }
}
