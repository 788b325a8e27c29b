//! From one protein's scores in one aspect to its list.

use std::collections::{BTreeMap, HashSet};

use mnet_graph::{Labels, Term};
use mnet_learn::TopK;

use super::information::TermInformation;
use super::options::{PredictOptions, Rule};

/// Most scores are too low to keep, which one look at the highest of so many shows.
const SCREENED: usize = 32;

/// A term and its score.
pub(super) type Scored = (u32, f32);

/// Picks the lists of one aspect.
pub(super) struct Selector<'a> {
    terms: &'a [Term],
    options: &'a PredictOptions,
    /// Only for [`Rule::MostSpecific`].
    information: Option<TermInformation>,
    rule: Rule,
    /// What a score is multiplied by in the order of the list.
    priorities: Vec<f32>,
    highest_priority: f32,
    /// How many of the best to keep, whatever their scores.
    best_count: usize,
    /// Every score from this up is kept.
    pool_floor: f32,
}

/// The scores of one protein that may still reach its list. Their number does not grow with the terms'.
#[derive(Clone)]
pub(super) struct Candidates {
    /// Each term carries the bits of its score, since the order is by score times priority.
    best: TopK<(u32, u32)>,
    pool: Vec<Scored>,
}

impl<'a> Selector<'a> {
    /// `priorities` and `usual_count` are those of [`Rule::ByPriority`].
    pub fn new(
        labels: &'a Labels,
        options: &'a PredictOptions,
        rule: Rule,
        priorities: &[f32],
        usual_count: usize,
    ) -> Self {
        let information = (rule == Rule::MostSpecific).then(|| TermInformation::of(labels));
        let priorities: Vec<f32> = match (&information, rule) {
            (Some(information), _) => information.bits.clone(),
            (_, Rule::ByPriority) => priorities.into(),
            _ => vec![1.0; labels.terms.len()],
        };
        let (best_count, pool_floor) = match (rule, options.top_k, options.min_score) {
            (Rule::Only(_), ..) => (0, f32::NEG_INFINITY),
            (Rule::MostSpecific, _, Some(least)) | (_, None, Some(least)) => (0, least),
            (Rule::MostSpecific, None, None) => (0, PredictOptions::LIKELY),
            (Rule::MostSpecific, Some(count), None) => (count, PredictOptions::CONCEIVABLE),
            (_, count, _) => (count.unwrap_or(usual_count), f32::INFINITY),
        };
        let highest_priority = priorities.iter().copied().fold(0.0, f32::max);
        Self {
            terms: &labels.terms,
            options,
            information,
            rule,
            priorities,
            highest_priority,
            best_count,
            pool_floor,
        }
    }

    pub fn no_candidates(&self) -> Candidates {
        Candidates { best: TopK::new(self.best_count), pool: Vec::new() }
    }

    /// Keeps those of the `scores` that may be listed for a protein with the `known` terms.
    pub fn offer(&self, candidates: &mut Candidates, terms: &[u32], scores: &[f32], known: &[u32]) {
        let span = match self.rule {
            Rule::Only(only) => terms.binary_search(&only).map_or(0..0, |at| at..at + 1),
            _ => 0..terms.len(),
        };
        for (terms, scores) in terms[span.clone()].chunks(SCREENED).zip(scores[span].chunks(SCREENED)) {
            let highest =
                scores.iter().fold(0.0, |highest, &score| if score > highest { score } else { highest });
            if highest >= self.pool_floor || self.is_among_best(candidates, highest * self.highest_priority) {
                terms
                    .iter()
                    .zip(scores)
                    .for_each(|(&term, &score)| self.offer_one(candidates, term, score, known));
            }
        }
    }

    fn offer_one(&self, candidates: &mut Candidates, term: u32, score: f32, known: &[u32]) {
        let value = score * self.priorities[term as usize];
        let (is_best, is_pooled) = (self.is_among_best(candidates, value), score >= self.pool_floor);
        // Exactly zero means that nothing speaks for the term, or that the annotations deny it.
        if (is_best || is_pooled)
            && score != 0.0
            && self.options.min_score.is_none_or(|least| score >= least)
            && self.may_list(term, known)
        {
            if is_best {
                candidates.best.offer((term, score.to_bits()), value);
            }
            candidates.pool.extend(is_pooled.then_some((term, score)));
        }
    }

    fn is_among_best(&self, candidates: &Candidates, value: f32) -> bool {
        self.best_count > 0 && candidates.best.admits(value)
    }

    fn may_list(&self, term: u32, known: &[u32]) -> bool {
        !self.terms[term as usize].is_root
            && (self.options.include_known || known.binary_search(&term).is_err())
    }

    /// The protein's list, best first.
    pub fn pick(&self, Candidates { best, mut pool }: Candidates, known: &[u32]) -> Vec<Scored> {
        let best = best.ranked().into_iter().map(|((term, bits), _)| (term, f32::from_bits(bits)));
        self.sort(&mut pool);
        let mut list = match &self.information {
            Some(information) => self.most_specific(&pool, best, information),
            None if self.best_count > 0 => best.collect(),
            None => std::mem::take(&mut pool),
        };
        if self.options.with_ancestors && matches!(self.rule, Rule::MostSpecific | Rule::ByPriority) {
            list = self.with_ancestors(&list, &pool, known);
        }
        list.shrink_to_fit();
        list
    }

    /// The likely terms that imply no other. If they are fewer than `top_k`, less likely ones that are related to
    /// none follow, and last any of the `best`.
    fn most_specific(
        &self,
        pool: &[Scored],
        best: impl Iterator<Item = Scored>,
        information: &TermInformation,
    ) -> Vec<Scored> {
        let ancestors = |term: u32| self.terms[term as usize].ancestors.iter().copied();
        let telling =
            || pool.iter().copied().filter(|&(term, score)| score >= information.telling_from[term as usize]);
        let is_likely = |&(term, score): &Scored| {
            let usual = || PredictOptions::LIKELY.max(information.news_from[term as usize]);
            score >= self.options.min_score.unwrap_or_else(usual)
        };
        let (mut listed, mut implied) = (HashSet::new(), HashSet::new());
        let (mut list, count) = (Vec::new(), self.options.top_k.unwrap_or(usize::MAX));
        let likely_implied: HashSet<u32> =
            telling().filter(is_likely).flat_map(|it| ancestors(it.0)).collect();
        let likely = telling().filter(|it| is_likely(it) && !likely_implied.contains(&it.0));
        for (term, score) in likely.chain(telling().filter(|_| self.best_count > 0)) {
            if list.len() == count {
                break;
            }
            if !implied.contains(&term)
                && !ancestors(term).any(|it| listed.contains(&it))
                && listed.insert(term)
            {
                implied.extend(ancestors(term));
                list.push((term, score));
            }
        }
        let missing = count - list.len();
        list.extend(best.filter(|(term, _)| !listed.contains(term)).take(missing));
        list
    }

    /// An ancestor whose own score is not in the `pool` or the `list` gets its descendants' highest, as in CAFA.
    fn with_ancestors(&self, list: &[Scored], pool: &[Scored], known: &[u32]) -> Vec<Scored> {
        let mut all: BTreeMap<u32, f32> = BTreeMap::new();
        for &(term, score) in list {
            for &term in self.terms[term as usize].ancestors.iter().chain([&term]) {
                all.entry(term).and_modify(|highest| *highest = highest.max(score)).or_insert(score);
            }
        }
        for (term, own) in pool.iter().chain(list) {
            all.entry(*term).and_modify(|score| *score = *own);
        }
        let mut all: Vec<Scored> = all.into_iter().filter(|it| self.may_list(it.0, known)).collect();
        self.sort(&mut all);
        all
    }

    fn sort(&self, list: &mut [Scored]) {
        let value = |&(term, score): &Scored| score * self.priorities[term as usize];
        list.sort_unstable_by(|a, b| value(b).total_cmp(&value(a)).then(a.0.cmp(&b.0)));
    }
}
