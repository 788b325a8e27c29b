//! What a caller needs from the readers.

use crate::corpus::Year;
use crate::edge_metric::EdgeMetric;

/// What to keep of a file that states every metric for every year, and is too large to keep whole.
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions<'a> {
    /// `None` for the last year.
    pub cutoff: Option<Year>,
    pub metrics: &'a [EdgeMetric],
    /// Whether to take a plain edge list, which has no years.
    pub edge_lists: bool,
}
