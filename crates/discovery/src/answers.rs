//! One question's ranked answers, each with its linking concepts and their documents.

use std::collections::HashSet;

use mnet_tabular::{Message, OptionKey, Table, counted, message};
use rayon::prelude::*;

use crate::error::Error;
use crate::evidence::LinkPath;
use crate::filter::{Exclusion, Filter};
use crate::graph::Graph;
use crate::question::{Candidates, Question};
use crate::scorer::Scorer;

/// The paths that are shown for an answer, and the documents for each of their links.
const PATHS: usize = 3;
const DOCUMENTS: usize = 3;

/// A question that the graph can answer. It is checked before anything is trained for it.
pub struct Search<'a> {
    graph: &'a Graph,
    candidates: Candidates,
    /// The places of the candidates that pass the filter.
    kept: Vec<usize>,
    /// For each concept, whether it may be shown as the middle of a path.
    may_link: Vec<bool>,
    /// What a user should know about the question.
    pub warnings: Vec<Message>,
    /// What the default filter left out.
    pub note: Option<Message>,
}

pub struct Answers<'a> {
    pub graph: &'a Graph,
    pub question: Question,
    /// How many were ranked.
    pub candidates: usize,
    /// Best first, and ties by identifier.
    pub best: Vec<Answer>,
}

pub struct Answer {
    pub concept: u32,
    pub score: f32,
    /// How many paths lead to it.
    pub path_count: usize,
    /// The strongest of them.
    pub paths: Vec<LinkPath>,
}

impl<'a> Search<'a> {
    /// Open discovery from `a`, or closed discovery between `a` and `c`, each by any of its names.
    pub fn new(graph: &'a Graph, a: &str, c: Option<&str>, filter: &Filter) -> Result<Self, Error> {
        let (concepts, mut warnings) = (&graph.corpus().concepts, Vec::new());
        let (a, c) = (graph.find(a)?, c.map(|c| graph.find(c)).transpose()?);
        let candidates = graph.ask(c.map_or(Question::Open(a), |c| Question::Closed(a, c)))?;
        if let Some(c) = c.filter(|&c| graph.are_linked(a, c)) {
            let ([first, second], cutoff) = ([a, c].map(|end| concepts.full_name(end)), graph.cutoff());
            warnings.push(format!("{first} and {second} are linked already by {cutoff}").into());
        }

        let exclusions = filter.exclusions(concepts, &mut warnings)?;
        let may_link: Vec<bool> =
            exclusions.iter().map(|it| matches!(it, None | Some(Exclusion::Type))).collect();
        let has_path = c.is_none().then(|| graph.two_steps_from(a, |via| may_link[via as usize]));
        let passes =
            |concept: usize| exclusions[concept].is_none() && has_path.as_ref().is_none_or(|it| it[concept]);
        let kept: Vec<usize> =
            (0..candidates.concepts.len()).filter(|&at| passes(candidates.concepts[at] as usize)).collect();

        let near = candidates.concepts.iter().chain(if c.is_none() { graph.neighbours.get(a) } else { &[] });
        let tags = near.filter(|&&concept| exclusions[concept as usize] == Some(Exclusion::CheckTag)).count();
        let advice = message!(" left out; ", OptionKey::new("check-tags").on(), " keeps them");
        let note = (tags > 0).then(|| message!(counted(tags, "MeSH check tag"), advice));
        if kept.is_empty() {
            let problem =
                format!("the filters leave none of {}", counted(candidates.concepts.len(), "candidate"));
            return Err(Error::Unanswerable(Message::join([problem.into()].into_iter().chain(note), ": ")));
        }
        Ok(Self { graph, candidates, kept, may_link, warnings, note })
    }

    /// The `most` best answers of a `scorer` that was made for this graph.
    pub fn answer(&self, scorer: &Scorer, most: usize) -> Result<Answers<'a>, Error> {
        let (graph, question) = (self.graph, self.candidates.question);
        let (own, asked) = (scorer.task, question.task());
        if own != asked {
            return Err(Error::setting(format!("the ranker is for {own} discovery, not {asked}")));
        } else if !std::ptr::eq(graph, &*scorer.graph) {
            return Err(Error::setting("the scorer was made for another graph"));
        }
        let scores = scorer.scores(&self.candidates).swap_remove(0);
        if !scores.iter().all(|score| score.is_finite()) {
            return Err(Error::unanswerable("the ranker gives scores that are not finite; train it again"));
        }
        // Adding zero turns -0 into 0, so that the two tie.
        let mut ranked: Vec<_> =
            self.kept.iter().map(|&at| (self.candidates.concepts[at], scores[at] + 0.0)).collect();
        let id = |concept| graph.corpus().concepts.id(concept);
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| id(a.0).cmp(id(b.0))));
        let answer = |(concept, score)| {
            mnet_interrupt::checkpoint();
            let (path_count, paths) = match question {
                Question::Closed(a, c) => (1, vec![[a, concept, c]]),
                Question::Open(a) => graph.strongest_paths(a, concept, &self.may_link, PATHS),
            };
            let paths = paths.into_iter().map(|path| graph.path(path, DOCUMENTS)).collect();
            Answer { concept, score, path_count, paths }
        };
        let best = ranked.into_par_iter().take(most).map(answer).collect();
        Ok(Answers { graph, question, candidates: self.kept.len(), best })
    }
}

impl Answers<'_> {
    /// A row for each answer. Lists in a cell are separated by `|`.
    pub fn table(&self) -> Table {
        let (concepts, best) = (&self.graph.corpus().concepts, || self.best.iter());
        let via = |answer: &Answer, text: &dyn Fn(u32) -> String| {
            answer.paths.iter().map(|path| text(path.via)).collect::<Vec<_>>().join("|")
        };
        let documents = |answer: &Answer| {
            let all = answer.paths.iter().flat_map(|path| &path.links).flat_map(|link| &link.documents);
            let mut seen = HashSet::new();
            all.map(String::as_str).filter(|&document| seen.insert(document)).collect::<Vec<_>>().join("|")
        };
        Table::default()
            .with("rank", 1..=self.best.len())
            .with("concept", best().map(|answer| concepts.id(answer.concept)))
            .with("name", best().map(|answer| concepts.name(answer.concept)))
            .with("score", best().map(|answer| answer.score))
            .with("paths", best().map(|answer| answer.path_count))
            .with("via", best().map(|answer| via(answer, &|it| concepts.id(it).into())))
            .with("via_names", best().map(|answer| via(answer, &|it| concepts.label(it).into())))
            .with("documents", best().map(documents))
    }

    /// A row for each link on the answers' strongest paths.
    pub fn links_table(&self) -> Table {
        let paths =
            self.best.iter().flat_map(|answer| answer.paths.iter().map(|path| (answer.concept, path)));
        let rows =
            paths.flat_map(|(concept, path)| path.links.iter().map(move |link| (concept, path.via, link)));
        let (id, links) = (|concept| self.graph.corpus().concepts.id(concept), rows.clone().map(|row| row.2));
        Table::default()
            .with("concept", rows.clone().map(|(concept, ..)| id(concept)))
            .with("via", rows.map(|(_, via, _)| id(via)))
            .with("from", links.clone().map(|link| id(link.ends[0])))
            .with("to", links.clone().map(|link| id(link.ends[1])))
            .with("first_year", links.clone().map(|link| link.first_year))
            .with("document_count", links.clone().map(|link| link.count))
            .with("documents", links.map(|link| link.documents.join("|")))
    }
}
