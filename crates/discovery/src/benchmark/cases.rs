//! The ranks that methods give to known discoveries.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Case, Corpus, Graph, Method, Pool, Question, Sources, Task, Year};
use mnet_learn::Ranking;

use crate::Error;
use crate::{BenchmarkPlan, Literature};

pub struct CaseRanks {
    pub plan: BenchmarkPlan,
    /// Those that could be ranked.
    pub cases: Vec<RankedCase>,
    pub files: Vec<PathBuf>,
    pub notes: Vec<String>,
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
        let listed = crate::read_cases((literature.open)(path)?)?;
        let (listed, without_b): (Vec<_>, Vec<_>) =
            listed.into_iter().partition(|case| self.task == Task::Open || case.b.is_some());
        let mut found =
            CaseRanks { plan: self.clone(), cases: Vec::new(), files: Vec::new(), notes: Vec::new() };
        found.notes.extend(without_b.iter().map(|case| format!("{} is left out: it has no B", case.name)));

        // Cases on the same graph share its training.
        let mut groups: Vec<(_, Vec<Case>)> = Vec::new();
        for case in listed {
            let setting = (sources_of(&case, literature.sources), case.cutoff.or(literature.cutoff));
            match groups.iter_mut().find(|group| group.0 == setting) {
                Some(group) => group.1.push(case),
                None => groups.push((setting, vec![case])),
            }
        }
        let mut loaded: Option<(&Sources, Arc<Corpus>)> = None;
        for ((sources, cutoff), cases) in &groups {
            if sources != literature.sources && !sources.input[0].exists() {
                found.notes.extend(cases.iter().map(|case| {
                    format!("{} is left out: there is no {}", case.name, sources.input[0].display())
                }));
                continue;
            }
            let corpus =
                match loaded.take().filter(|(own, corpus)| *own == sources && !corpus.states_metrics()) {
                    Some((_, corpus)) => corpus,
                    None => Literature { sources, cutoff: *cutoff, ..literature }.corpus(&self.methods)?,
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
            loaded = Some((sources, corpus));
        }
        if found.cases.is_empty() {
            return Err(Error::Unanswerable(format!(
                "no discovery of {} can be ranked:\n{}",
                path.display(),
                found.notes.join("\n")
            )));
        }
        Ok(found)
    }
}

/// A case's own file counts only within a folder.
fn sources_of(case: &Case, sources: &Sources) -> Sources {
    match (&case.input, &sources.input[..]) {
        (Some(own), [folder]) if folder.is_dir() => {
            Sources { input: vec![folder.join(own)], ..sources.clone() }
        }
        _ => sources.clone(),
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
    pub fn rows(&self) -> impl Iterator<Item = (Method, &RankedCase, CaseRank)> {
        let methods = self.plan.methods.iter().enumerate();
        methods.flat_map(|(at, &method)| self.cases.iter().map(move |case| (method, case, case.ranks[at])))
    }

    fn add(&mut self, graph: &Arc<Graph>, cases: &[Case], literature: Literature) -> Result<(), Error> {
        let plan = self.plan.possible_on(graph, &mut self.notes);
        if !self.cases.is_empty() && plan.methods != self.plan.methods {
            return Err(Error::Unanswerable(
                "the discoveries' files do not all have the same metrics".into(),
            ));
        }
        self.plan = plan;
        let mut trials = Vec::new();
        for case in cases {
            match trial(graph, case, self.plan.task) {
                Ok((pool, gold)) => {
                    let (candidates, ranks) =
                        (pool.candidates().len(), vec![CaseRank::default(); self.plan.methods.len()]);
                    trials.push((
                        pool,
                        gold,
                        RankedCase { name: case.name.clone(), cutoff: graph.cutoff(), candidates, ranks },
                    ));
                }
                Err(problem) => self.notes.push(format!("{} is left out: {problem}", case.name)),
            }
        }
        if trials.is_empty() {
            return Ok(());
        }
        self.plan.for_each_round(graph, literature.progress, &mut self.notes, |round| {
            for (pool, gold, RankedCase { ranks, .. }) in &mut trials {
                for (scores, &(method, share)) in round.scores(pool).zip(&round.shares) {
                    let CaseRank { rank, ties } = &mut ranks[method];
                    *rank += share * Ranking::new(&scores, &[*gold as u32]).mid_ranks().sum::<f64>();
                    *ties = (scores.iter().filter(|&&score| score == scores[*gold]).count() - 1).max(*ties);
                }
            }
        })?;
        self.cases.extend(trials.into_iter().map(|(.., case)| case));
        Ok(())
    }
}

/// The case's candidates, and its answer's place among them.
fn trial(graph: &Graph, case: &Case, task: Task) -> Result<(Pool, usize), Error> {
    let (a, c) = (graph.find(&case.a)?, graph.find(&case.c)?);
    let (question, gold, problem) = match case.b.as_ref().filter(|_| task == Task::Closed) {
        Some(b) => (Question::Closed(a, c), graph.find(b)?, "B is not linked to both A and C"),
        None if graph.are_linked(a, c) => (Question::Open(a), c, "A and C are linked already"),
        None => (Question::Open(a), c, "C is not two steps from A"),
    };
    let pool = graph.ask(question)?;
    let place = pool.candidates().binary_search(&gold);
    Ok((pool, place.map_err(|_| Error::Unanswerable(format!("{problem} by {}", graph.cutoff())))?))
}
