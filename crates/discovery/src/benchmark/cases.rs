//! The ranks that methods give to known discoveries.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::corpus::{Corpus, Year};
use crate::error::Error;
use crate::graph::Graph;
use crate::literature::Literature;
use crate::question::{Candidates, Question, Task};
use crate::read::{Case, CorpusFiles};
use mnet_learn::Ranking;
use mnet_tabular::{Message, Table, message};

use super::plan::{BenchmarkPlan, metrics_table};

pub struct CaseRanks {
    pub plan: BenchmarkPlan,
    /// Those that could be ranked.
    pub cases: Vec<RankedCase>,
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Message>,
}

pub struct RankedCase {
    pub name: String,
    pub cutoff: Year,
    pub candidates: usize,
    /// For each method.
    pub ranks: Vec<CaseRank>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CaseRank {
    /// The mid-rank, and over several runs their mean.
    pub rank: f64,
    /// The other candidates with the same score, in the worst run.
    pub ties: usize,
}

impl CaseRank {
    /// The paper's bar for a rank that is of no use.
    pub const MOST_TIES: usize = 10;

    pub fn is_tied(self) -> bool {
        self.ties > Self::MOST_TIES
    }
}

impl BenchmarkPlan {
    /// Ranks the known discoveries in the file at `path`: C from A, or in closed discovery B from both.
    pub fn rank_cases(&self, literature: Literature, path: &Path) -> Result<CaseRanks, Error> {
        let listed = crate::read::read_cases((literature.open)(path)?)?;
        let (listed, without_b): (Vec<_>, Vec<_>) =
            listed.into_iter().partition(|case| self.task == Task::Open || case.b.is_some());
        let mut found =
            CaseRanks { plan: self.clone(), cases: Vec::new(), files: Vec::new(), warnings: Vec::new() };
        found
            .warnings
            .extend(without_b.iter().map(|case| format!("{} is left out: it has no B", case.name).into()));

        // Cases on the same graph share its training.
        let mut groups: Vec<(_, Vec<Case>)> = Vec::new();
        for case in listed {
            let setting = (files_of(&case, literature.files), case.cutoff.or(literature.cutoff));
            match groups.iter_mut().find(|group| group.0 == setting) {
                Some(group) => group.1.push(case),
                None => groups.push((setting, vec![case])),
            }
        }
        let mut loaded: Option<(&CorpusFiles, Arc<Corpus>)> = None;
        for ((files, cutoff), cases) in &groups {
            if files != literature.files && !files.input[0].exists() {
                found.warnings.extend(cases.iter().map(|case| {
                    format!("{} is left out: there is no {}", case.name, files.input[0].display()).into()
                }));
                continue;
            }
            let corpus = match loaded.take().filter(|(own, corpus)| *own == files && !corpus.states_metrics())
            {
                Some((_, corpus)) => corpus,
                None => Literature { files, cutoff: *cutoff, ..literature }.corpus(&self.methods)?,
            };
            found.files.extend(
                corpus
                    .files
                    .iter()
                    .map(|file| file.path.clone())
                    .filter(|path| !found.files.contains(path))
                    .collect::<Vec<_>>(),
            );
            found.add(&Graph::at(&corpus, *cutoff)?, cases, literature)?;
            loaded = Some((files, corpus));
        }
        if found.cases.is_empty() {
            return Err(Error::unanswerable(message!(
                format!("no discovery of {} can be ranked:\n", path.display()),
                Message::join(&found.warnings, "\n")
            )));
        }
        Ok(found)
    }
}

/// A case's own file counts only within a folder.
fn files_of(case: &Case, files: &CorpusFiles) -> CorpusFiles {
    match (&case.input, &files.input[..]) {
        (Some(own), [folder]) if folder.is_dir() => {
            CorpusFiles { input: vec![folder.join(own)], ..files.clone() }
        }
        _ => files.clone(),
    }
}

impl CaseRanks {
    /// The mean and the median of a method's ranks, and whether too many candidates tie with any answer.
    pub fn summary(&self, method: usize) -> (f64, f64, bool) {
        let mut ranks: Vec<f64> = self.cases.iter().map(|case| case.ranks[method].rank).collect();
        ranks.sort_by(f64::total_cmp);
        let (count, is_tied) = (ranks.len(), self.cases.iter().any(|case| case.ranks[method].is_tied()));
        (ranks.iter().sum::<f64>() / count as f64, (ranks[(count - 1) / 2] + ranks[count / 2]) / 2.0, is_tied)
    }

    /// Every method's rank in every case.
    pub fn table(&self) -> Table {
        let methods = self.plan.methods.iter().enumerate();
        let rows = methods
            .flat_map(|(at, method)| self.cases.iter().map(move |case| (method, case, case.ranks[at])));
        let (cases, ranks) = (rows.clone().map(|row| row.1), rows.clone().map(|row| row.2));
        Table::default()
            .with("method", rows.map(|(method, ..)| method.to_string()))
            .with("case", cases.clone().map(|case| &case.name))
            .with("cutoff", cases.clone().map(|case| case.cutoff))
            .with("rank", ranks.clone().map(|own| own.rank))
            .with("candidates", cases.map(|case| case.candidates))
            .with("ties", ranks.clone().map(|own| own.ties))
            .with("too_many_ties", ranks.map(CaseRank::is_tied))
    }

    /// Each method's mean and median rank.
    pub fn metrics_table(&self) -> Table {
        let summaries = (0..self.plan.methods.len()).map(|method| self.summary(method));
        let values: Vec<[f64; 2]> = summaries.map(|(mean, median, _)| [mean, median]).collect();
        metrics_table(&self.plan.methods, ["mean_rank", "median_rank"], &values)
    }

    fn add(&mut self, graph: &Arc<Graph>, cases: &[Case], literature: Literature) -> Result<(), Error> {
        let plan = self.plan.possible_on(graph, &mut self.warnings);
        if !self.cases.is_empty() && plan.methods != self.plan.methods {
            return Err(Error::unanswerable("the discoveries' files do not all have the same metrics"));
        }
        self.plan = plan;
        let mut queries = Vec::new();
        for case in cases {
            match test_query(graph, case, self.plan.task) {
                Ok((candidates, gold)) => {
                    let (count, ranks) =
                        (candidates.concepts.len(), vec![CaseRank::default(); self.plan.methods.len()]);
                    queries.push((
                        candidates,
                        gold,
                        RankedCase {
                            name: case.name.clone(),
                            cutoff: graph.cutoff(),
                            candidates: count,
                            ranks,
                        },
                    ));
                }
                Err(problem) => self.warnings.push(message!(&case.name, " is left out: ", problem.message())),
            }
        }
        if queries.is_empty() {
            return Ok(());
        }
        self.plan.for_each_round(graph, literature.progress, &mut self.warnings, |round| {
            for (candidates, gold, RankedCase { ranks, .. }) in &mut queries {
                for (scores, &(method, share)) in round.scores(candidates).zip(&round.shares) {
                    let CaseRank { rank, ties } = &mut ranks[method];
                    *rank += share * Ranking::new(&scores, &[*gold as u32]).mid_ranks().sum::<f64>();
                    *ties = (scores.iter().filter(|&&score| score == scores[*gold]).count() - 1).max(*ties);
                }
            }
        })?;
        self.cases.extend(queries.into_iter().map(|(.., case)| case));
        Ok(())
    }
}

/// The case's candidates, and its answer's place among them.
fn test_query(graph: &Graph, case: &Case, task: Task) -> Result<(Candidates, usize), Error> {
    let (a, c) = (graph.find(&case.a)?, graph.find(&case.c)?);
    let (question, gold, problem) = match case.b.as_ref().filter(|_| task == Task::Closed) {
        Some(b) => (Question::Closed(a, c), graph.find(b)?, "B is not linked to both A and C"),
        None if graph.are_linked(a, c) => (Question::Open(a), c, "A and C are linked already"),
        None => (Question::Open(a), c, "C is not two steps from A"),
    };
    let candidates = graph.ask(question)?;
    let place = candidates.concepts.binary_search(&gold);
    Ok((candidates, place.map_err(|_| Error::unanswerable(format!("{problem} by {}", graph.cutoff())))?))
}
