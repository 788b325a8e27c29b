//! Literature-based discovery: links that the literature implies but has not yet stated.
//!
//! Files become a [`Corpus`] of dated records, and the records up to a year a [`Graph`]. A [`Trainer`] is handed
//! only the graph, and a [`Scorer`] ranks the [`Pool`] of candidates for a [`Question`].
//!
//! ```no_run
//! use mnet_discovery::{Corpus, Graph, Method, Question, Scorer, Sources, Task, Trainer, Training};
//!
//! let sources = Sources { input: vec!["pubmed.xml.gz".into()], ..Sources::default() };
//! let corpus = Corpus::read(&sources, Default::default(), &mnet_tabular::read::Lines::open)?;
//! let graph = Graph::at(&corpus, None)?;
//! let mut trainer = Trainer::new(&graph, Task::Open, Training::default(), &mnet_interrupt::Silent);
//! let scorer = Scorer::of_ranker(&graph, &trainer.ranker(Method::DEFAULT)?)?;
//! for (concept, score) in scorer.ranked(&graph.ask(Question::Open(graph.find("Migraine Disorders")?))?) {
//!     println!("{} {score}", corpus.concepts.label(concept));
//! }
//! # Ok::<(), mnet_discovery::Error>(())
//! ```

mod answers;
mod benchmark;
mod concepts;
mod corpus;
mod edge_metric;
mod error;
mod evidence;
mod forecast;
mod graph;
pub mod limits;
mod line;
mod lists;
mod literature;
mod method;
mod neural;
mod paths;
mod question;
mod ranker;
mod read;
mod scorer;
mod trial;

pub use answers::{Answer, Answers, Inquiry};
pub use benchmark::{Benchmark, BenchmarkPlan, CaseRank, CaseRanks, RANK_METRICS, RankedCase};
pub use concepts::Concepts;
pub use corpus::{Corpus, Year};
pub use edge_metric::EdgeMetric;
pub use error::Error;
pub use evidence::{Link, Path};
pub use graph::Graph;
pub use line::Embedding;
pub use literature::Literature;
pub use method::{Accumulator, Aggregator, Method, Source};
pub use neural::{Combiner, Model};
pub use question::{Pool, Question, Task};
pub use ranker::{Ranker, Trainer, Training};
pub use read::{Case, Sources, Wanted, read_cases, read_queries};
pub use scorer::Scorer;
pub use trial::Trial;
