//! Lists of terms for proteins, or of proteins for a term.

mod information;
mod options;
mod predictions;
mod selection;

use std::sync::{Mutex, PoisonError};

use mnet_graph::sparse::row_indices;
use mnet_graph::{Labels, ProteinId};
use mnet_interrupt::Progress;
use mnet_solver::Tile;
use mnet_tabular::{OptionKey, message};
use rayon::prelude::*;

pub use options::PredictOptions;
pub use predictions::{Prediction, Predictions};

use self::options::Rule;
use self::selection::{Candidates, Scored, Selector};
use crate::error::Error;
use crate::predictor::Predictor;

/// One aspect's selector, and the candidates of each protein.
type Work<'a> = (Selector<'a>, Vec<Mutex<Candidates>>);

impl Predictor {
    /// What the `options` ask for about each of `proteins`. Neither an ontology's root nor a term that the
    /// annotations deny is ever listed. Memory grows with the lists, not with proteins times terms.
    pub fn predict(
        &self,
        proteins: &[ProteinId],
        options: &PredictOptions,
        progress: &dyn Progress,
    ) -> Result<Predictions<'_>, Error> {
        options.check()?;
        let (model, scorer) = (self.model(), self.scorer());
        let (aspects, rule) = (options.aspects_in(model)?, options.rule(model)?);
        let all = &model.dataset.aspects;
        let is_asked =
            |aspect: usize, protein: u32| !options.unannotated || is_unannotated(&all[aspect], protein);
        let mut proteins = model.indices(proteins)?;
        proteins.retain(|&protein| aspects.iter().any(|&aspect| is_asked(aspect, protein)));
        let terms: usize = aspects.iter().map(|&aspect| all[aspect].terms.len()).sum();
        progress.begin("predicting", (proteins.len() * terms) as u64);

        let start = |(aspect, labels)| {
            aspects.contains(&aspect).then(|| {
                let usual_count = self.problem().aspects[aspect].mean_labels();
                let selector = Selector::new(labels, options, rule, scorer.priorities(aspect), usual_count);
                let candidates = proteins.iter().map(|_| Mutex::new(selector.no_candidates())).collect();
                (selector, candidates)
            })
        };
        let work: Vec<Option<Work>> = all.iter().enumerate().map(start).collect();
        let known = |aspect: usize, place: usize| row_indices(&all[aspect].members, proteins[place] as usize);
        let notes = self.score(&aspects, &proteins, &|Tile { aspect, rows, pairs }| {
            let Some((selector, candidates)) = &work[aspect] else { return };
            let is_wanted =
                |protein: u32| scorer.linked(aspect)[protein as usize] && is_asked(aspect, protein);
            for row in rows.iter().filter(|row| is_wanted(proteins[row.place])) {
                let mut candidates = candidates[row.place].lock().unwrap_or_else(PoisonError::into_inner);
                selector.offer(&mut candidates, row.terms, row.scores, known(aspect, row.place));
            }
            progress.advance(pairs as u64);
        })?;
        let pick = |(aspect, work): (usize, Option<Work>)| {
            let Some((selector, candidates)) = work else { return vec![Vec::new(); proteins.len()] };
            let candidates =
                candidates.into_par_iter().map(|it| it.into_inner().unwrap_or_else(PoisonError::into_inner));
            candidates.enumerate().map(|(place, it)| selector.pick(it, known(aspect, place))).collect()
        };
        let lists: Vec<Vec<Vec<Scored>>> = work.into_iter().enumerate().map(pick).collect();

        let mut notes: Vec<_> = notes.into_iter().map(Into::into).collect();
        if proteins.is_empty() && options.unannotated {
            notes.push(message!(
                "every protein has labels, so ",
                OptionKey::new("unannotated"),
                " leaves none"
            ));
        }
        let silent = (0..proteins.len()).filter(|&place| lists.iter().all(|lists| lists[place].is_empty()));
        if let (count @ 1.., Rule::MostSpecific, None) = (silent.count(), rule, options.top_k) {
            notes.push(message!(
                format!(
                    "{count} of {} proteins have no new term that is likely enough to list; ",
                    proteins.len()
                ),
                OptionKey::new("top-k").set_to("3"),
                " gives the best guesses"
            ));
        }
        let proteins = proteins.into_iter().map(ProteinId).collect();
        Ok(Predictions::new(self, options.clone(), aspects, proteins, lists, notes))
    }
}

/// A label with the root alone is how curators say that nothing is known.
pub(crate) fn is_unannotated(labels: &Labels, protein: u32) -> bool {
    row_indices(&labels.members, protein as usize).iter().all(|&term| labels.terms[term as usize].is_root)
}
