//! From files to the graph that a method needs.

use std::sync::Arc;

use mnet_interrupt::Progress;
use mnet_tabular::read::Opener;

use crate::corpus::{Corpus, Year};
use crate::edge_metric::EdgeMetric;
use crate::error::Error;
use crate::graph::Graph;
use crate::method::{Family, Method};
use crate::ranker::Ranker;
use crate::read::{CorpusFiles, ReadOptions};

/// Where the records are, and the year up to which they count.
#[derive(Clone, Copy)]
pub struct Literature<'a> {
    pub files: &'a CorpusFiles,
    /// By default the last.
    pub cutoff: Option<Year>,
    pub open: Opener<'a>,
    pub progress: &'a dyn Progress,
}

impl Literature<'_> {
    /// The graph to train this `method` on.
    pub fn graph(&self, method: Method) -> Result<Arc<Graph>, Error> {
        Graph::at(&self.corpus(&[method])?, self.cutoff)
    }

    /// The graph for a `ranker` that was saved. A net has vectors only for the concepts of its own time, so that
    /// is its default cut-off.
    pub fn graph_for(&self, ranker: &Ranker) -> Result<Arc<Graph>, Error> {
        let own = matches!(ranker.method.family, Family::Net(..)).then_some(ranker.cutoff);
        Self { cutoff: self.cutoff.or(own), ..*self }.graph(ranker.method)
    }

    /// The graph for LINE alone, which may also come from a plain edge list.
    pub fn graph_to_embed(&self) -> Result<Arc<Graph>, Error> {
        Graph::at(&self.read(&[EdgeMetric::Jaccard], true)?, self.cutoff)
    }

    pub(crate) fn corpus(&self, methods: &[Method]) -> Result<Arc<Corpus>, Error> {
        self.read(&methods.iter().filter_map(|method| method.family.metric()).collect::<Vec<_>>(), false)
    }

    fn read(&self, metrics: &[EdgeMetric], edge_lists: bool) -> Result<Arc<Corpus>, Error> {
        self.progress.begin("loading", 1);
        Corpus::read(self.files, ReadOptions { cutoff: self.cutoff, metrics, edge_lists }, self.open)
    }
}
