//! The numbers that describe a (protein, term) pair to the classifier.

use mnet_learn::vectorised;

use super::evidence::Poll;
use super::term_profiles::TermProfiles;
use crate::kernel::{Row, WIDTH};

/// The polls about a panel of proteins, ready to be read term by term.
pub(super) struct Evidence {
    /// The polls of more than neighbours.
    wide: Vec<Scaled>,
    neighbours: Vec<Scaled>,
    /// The features that are the same for every term.
    about_proteins: Vec<Row>,
}

struct Scaled {
    votes: Vec<Row>,
    per_turnout: Row,
    per_best: Row,
}

impl Evidence {
    /// `neighbours` and `degrees` have an entry for each polled network.
    pub fn new(wide: impl Iterator<Item = Poll>, neighbours: Vec<Poll>, degrees: Vec<Row>) -> Self {
        let mut about_proteins = degrees;
        let mut scale = |Poll { votes, turnout }: Poll, wide: bool| {
            let best = votes.iter().fold(Row::ZERO, |best, &votes| best.max(votes));
            // Propagation can give negative weights, and then the turnout is no bound on the votes.
            let per_turnout = turnout.max(best).map(|turnout| (turnout + 1e-9).recip());
            if wide {
                let labels = votes.iter().fold(Row::ZERO, |sum, &votes| sum + votes) * per_turnout;
                about_proteins.extend([log_scale(turnout, 1e-3), best * per_turnout, log_scale(labels, 1.0)]);
            }
            Scaled { votes, per_turnout, per_best: best.map(|best| (best + 1e-9).recip()) }
        };
        let wide = wide.map(|poll| scale(poll, true)).collect();
        let neighbours = neighbours.into_iter().map(|poll| scale(poll, false)).collect();
        Self { wide, neighbours, about_proteins }
    }

    /// A rough probability, to tell the hard false pairs from the easy ones.
    pub fn support(&self, term: usize) -> Row {
        self.wide.iter().map(|poll| poll.votes[term] * poll.per_turnout).fold(Row::ZERO, Row::max)
    }

    pub fn describe(&self, term: usize, profiles: &TermProfiles) -> Vec<Row> {
        let mut features = Vec::with_capacity(2 * self.about_proteins.len() + 2 * self.neighbours.len());
        features.extend(&self.about_proteins);
        let constant = |value: f32| Row([value; WIDTH]);
        vectorised!({
            let frequency = profiles.frequency(term);
            let overall = profiles.coherences(term)[self.neighbours.len()];
            features.extend([constant(frequency.ln()), constant(overall.sqrt())]);
            for poll in &self.wide {
                let share = poll.votes[term] * poll.per_turnout;
                features.extend([
                    share,
                    log_scale(share, 0.02 * frequency),
                    poll.votes[term] * poll.per_best,
                ]);
            }
            let [mut trusted, mut best, mut agreeing, mut expected] = [Row::ZERO; 4];
            for (poll, &coherence) in self.neighbours.iter().zip(profiles.coherences(term)) {
                let share = poll.votes[term] * poll.per_turnout;
                features.extend([share.map(f32::sqrt), constant(coherence.sqrt())]);
                trusted += share * coherence;
                best = best.max(share * coherence);
                agreeing += share.map(|share| f32::from(share > 0.0));
                expected += poll.per_best.map(|per_best| f32::from(per_best < 1e8)) * coherence;
            }
            let relative = trusted * expected.map(|expected| (expected + 0.01).recip());
            features.extend([
                log_scale(trusted, 1e-3),
                best.map(f32::sqrt),
                agreeing,
                expected,
                relative.map(f32::sqrt),
            ]);
        });
        features
    }
}

/// About log2(1 + |x| / `unit`) with the sign of x. A float's bits are a logarithm with straight pieces, and cost nothing.
#[inline(always)]
fn log_scale(row: Row, unit: f32) -> Row {
    let per_unit = unit.recip();
    row.map(|x| {
        (((1.0 + x.abs() * per_unit).to_bits() - 1f32.to_bits()) as i32 as f32 / (1 << 23) as f32).copysign(x)
    })
}
