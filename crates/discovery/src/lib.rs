//! Literature-based discovery: links that the literature implies but has not yet stated.
//!
//! Files become a [`Corpus`] of dated records, and the records up to a year a [`Graph`]. A [`Ranker`] is trained on
//! the graph alone, and its [`Scorer`] ranks the candidates of a [`Search`]. A [`BenchmarkPlan`] judges methods on
//! the years after the cut-off.
//!
//! ```
//! use mnet_discovery::{Corpus, CorpusFiles, Filter, Graph, Method, Ranker, Scorer, Search, Task, Training};
//! use mnet_tabular::read::Lines;
//!
//! let records = "pmid,year,concepts\n1,1980,fish oil|viscosity\n2,1982,viscosity|Raynaud\n";
//! let files = CorpusFiles { input: vec!["records.csv".into()], ..CorpusFiles::default() };
//! // `Lines::open` would read the file from disk.
//! let corpus = Corpus::read(&files, Default::default(), &|path| Lines::new(path, records.as_bytes()))?;
//! let graph = Graph::at(&corpus, None)?;
//! let ranker = Ranker::train(&graph, Task::Open, Method::DEFAULT, Training::PAPER, &mnet_interrupt::Silent)?;
//! let search = Search::new(&graph, "Raynaud", None, &Filter::default())?;
//! let answers = search.answer(&Scorer::new(&graph, &ranker)?, 10)?;
//! assert_eq!(corpus.concepts.label(answers.best[0].concept), "fish oil");
//! # Ok::<(), mnet_discovery::Error>(())
//! ```

mod answers;
mod benchmark;
mod concepts;
mod corpus;
mod edge_metric;
mod error;
mod evidence;
mod filter;
mod forecast;
mod graph;
pub mod limits;
mod line;
mod link_values;
mod lists;
mod literature;
mod method;
mod neural;
mod paths;
mod question;
mod ranker;
mod read;
mod scorer;
mod stored;
mod test_query;
mod training;

pub use answers::{Answer, Answers, Search};
pub use benchmark::{Benchmark, BenchmarkPlan, CaseRank, CaseRanks, Negatives, RANK_METRICS, RankedCase};
pub use concepts::Concepts;
pub use corpus::{Corpus, Year};
pub use edge_metric::EdgeMetric;
pub use error::Error;
pub use evidence::{Link, LinkPath};
pub use filter::Filter;
pub use graph::Graph;
pub use line::Embedding;
pub use literature::Literature;
pub use method::{Accumulator, Aggregator, Architecture, Combiner, Family, Method};
pub use question::{Question, Task};
pub use ranker::Ranker;
pub use read::{CorpusFiles, ReadOptions, read_queries};
pub use scorer::Scorer;
pub use training::Training;
