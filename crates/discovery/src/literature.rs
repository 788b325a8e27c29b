//! From files to the graph that a method needs.

use std::sync::Arc;

use crate::{Corpus, EdgeMetric, Graph, Method, Ranker, Source, Sources, Wanted, Year};
use mnet_tabular::read::Opener;

use crate::Error;
use mnet_interrupt::Progress;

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
        Graph::at(&self.corpus(methods)?, self.cutoff)
    }

    /// The same for a `ranker` that was saved. A net has vectors only for the concepts of its own time, so
    /// that is the default.
    pub fn graph_for(&self, ranker: &Ranker) -> Result<Arc<Graph>, Error> {
        let own = matches!(ranker.method().source, Source::Net(..)).then(|| ranker.cutoff());
        Self { cutoff: self.cutoff.or(own), ..*self }.graph(&[ranker.method()])
    }

    /// The same for LINE alone.
    pub fn graph_to_embed(&self) -> Result<Arc<Graph>, Error> {
        Graph::at(&self.read(&[EdgeMetric::Jaccard])?, self.cutoff)
    }

    pub(crate) fn corpus(&self, methods: &[Method]) -> Result<Arc<Corpus>, Error> {
        self.read(&methods.iter().filter_map(|method| method.source.metric()).collect::<Vec<_>>())
    }

    fn read(&self, metrics: &[EdgeMetric]) -> Result<Arc<Corpus>, Error> {
        self.progress.begin("loading", 1);
        Corpus::read(self.sources, Wanted { cutoff: self.cutoff, metrics }, self.open)
    }
}
