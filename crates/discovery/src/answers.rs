//! One question's ranked answers, each with its linking concepts and their documents.

use crate::{Graph, Path, Pool, Question, Scorer};
use rayon::prelude::*;

use crate::Error;

/// The paths that are shown for an answer, and the documents for each of their links.
const PATHS: usize = 3;
const DOCUMENTS: usize = 3;

/// A question that the graph can answer. It is checked before anything is trained for it.
pub struct Inquiry<'a> {
    graph: &'a Graph,
    pool: Pool,
}

pub struct Answers<'a> {
    pub graph: &'a Graph,
    pub question: Question,
    /// How many were ranked.
    pub candidates: usize,
    /// Best first.
    pub best: Vec<Answer>,
}

pub struct Answer {
    pub concept: u32,
    pub score: f32,
    /// How many paths lead to it.
    pub path_count: usize,
    /// The strongest of them.
    pub paths: Vec<Path>,
}

impl<'a> Inquiry<'a> {
    /// Open discovery from `a`, or closed discovery between `a` and `c`, each by any of its names.
    pub fn new(graph: &'a Graph, a: &str, c: Option<&str>) -> Result<Self, Error> {
        let (a, c) = (graph.find(a)?, c.map(|c| graph.find(c)).transpose()?);
        Ok(Self { graph, pool: graph.ask(c.map_or(Question::Open(a), |c| Question::Closed(a, c)))? })
    }

    /// What a user should know about the question.
    pub fn note(&self) -> Option<String> {
        let Question::Closed(a, c) = self.pool.question() else { return None };
        let [first, second] = [a, c].map(|end| self.graph.corpus().concepts.full_name(end));
        self.graph
            .are_linked(a, c)
            .then(|| format!("{first} and {second} are linked already by {}", self.graph.cutoff()))
    }

    /// The `most` best answers of a `scorer` for this graph.
    pub fn answer(&self, scorer: &Scorer, most: usize) -> Result<Answers<'a>, Error> {
        let (graph, question) = (self.graph, self.pool.question());
        if scorer.task() != question.task() {
            return Err(Error::Setting(format!(
                "the ranker is for {} discovery, not {}",
                scorer.task(),
                question.task()
            )));
        }
        let answer = |(concept, score)| {
            mnet_interrupt::checkpoint();
            let (path_count, paths) = graph.evidence(question, concept, PATHS, DOCUMENTS);
            Answer { concept, score, path_count, paths }
        };
        let best = scorer.ranked(&self.pool).into_par_iter().take(most).map(answer).collect();
        Ok(Answers { graph, question, candidates: self.pool.candidates().len(), best })
    }
}

impl Answer {
    /// The documents behind the links of its strongest paths, each once.
    pub fn documents(&self) -> Vec<&str> {
        let mut seen = Vec::new();
        for document in self
            .paths
            .iter()
            .flat_map(|path| &path.links)
            .flat_map(|link| &link.documents)
            .map(String::as_str)
        {
            if !seen.contains(&document) {
                seen.push(document);
            }
        }
        seen
    }
}

impl Answers<'_> {
    /// The identifiers and the names of an answer's linking concepts, and its documents, each parted by `|`.
    pub fn lists(&self, answer: &Answer) -> [String; 3] {
        let (concepts, via) = (&self.graph.corpus().concepts, || answer.paths.iter().map(|path| path.via));
        [
            via().map(|it| concepts.id(it)).collect(),
            via().map(|it| concepts.label(it)).collect(),
            answer.documents(),
        ]
        .map(|items| items.join("|"))
    }
}
