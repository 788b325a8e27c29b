//! The evidence about a panel of proteins, and the features that it gives each (protein, term) pair.
//!
//! Most evidence is a vote: labelled proteins get weights, and a term gets its members' share of the total weight.
//! Each lane of a [`Row`] is one protein, or in a block of features one pair.

use std::sync::Arc;

use mnet_graph::Sparse;
use mnet_learn::vectorised;

use crate::kernel::{Row, WIDTH, multiply};

/// A vote's enrichment is the log of its share over the term's frequency, plus this.
const LEAST_ENRICHMENT: f32 = 0.02;

/// The kinds of evidence that an explanation tells apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Networks,
    OtherAspects,
    Homologues,
    NeighboursHomologues,
}

/// A lane and a term.
pub(super) type Pair = (u32, u32);

/// What is known of each term, whichever protein is asked about.
#[derive(Debug, Default)]
pub(super) struct TermFeatures {
    /// Above 0 and below 1.
    pub frequencies: Vec<f32>,
    /// Columns that are features as they stand.
    pub plain: Vec<Vec<f32>>,
    /// For each channel, how often its edges from a term's members end in members.
    pub coherences: Vec<Vec<f32>>,
}

/// How many of each part an [`Evidence`] has, which fixes the number of features.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shape {
    pub plain: usize,
    pub votes: usize,
    pub maxima: usize,
    pub channels: usize,
    pub about: usize,
}

/// A term's share is its sum times `scale`, plus its frequency times `background`.
pub(super) struct Vote {
    pub kind: Kind,
    pub sums: Vec<Row>,
    pub total: Row,
    scale: Row,
    background: Row,
}

#[derive(Default)]
pub(super) struct Evidence {
    pub terms: Arc<TermFeatures>,
    pub votes: Vec<Vote>,
    /// For each term, the strength of its strongest single voter, from 0 to 1.
    pub maxima: Vec<(Kind, Vec<Row>)>,
    /// The vote of the neighbours in each channel.
    pub channels: Vec<Vote>,
    /// Features of the proteins, whatever the term.
    pub about: Vec<Row>,
    /// Memory that is kept from panel to panel.
    spare: Vec<Vec<Row>>,
}

impl Shape {
    /// How many features the screen reads.
    pub fn screened(self) -> usize {
        2 + self.plain + 2 * self.votes + self.maxima
    }

    /// How many the classifier reads.
    pub fn described(self) -> usize {
        self.screened() + self.votes + self.about + 2 * self.channels + if self.channels > 0 { 5 } else { 0 }
    }
}

impl Vote {
    /// The shares go from the vote's own, at a `confidence` of 1, to the terms' frequencies at 0.
    pub fn new(kind: Kind, sums: Vec<Row>, total: Row, confidence: Row) -> Self {
        let scale =
            Row::from_fn(|lane| if total.0[lane] > 1e-12 { confidence.0[lane] / total.0[lane] } else { 0.0 });
        Self { kind, sums, total, scale, background: (total * scale).map(|own| (1.0 - own).max(0.0)) }
    }

    /// The best term's share, and the log of the voters' mean number of labels.
    pub fn outcome(&self) -> [Row; 2] {
        vectorised!({
            let [mut best, mut labels] = [Row::ZERO; 2];
            for &sum in &self.sums {
                (best, labels) = (best.max(sum), labels + sum);
            }
            [best * self.scale, ln((labels * self.scale).map(|labels| labels + 1.0))]
        })
    }

    #[inline(always)]
    pub fn share(&self, term: usize, frequency: f32) -> Row {
        self.sums[term] * self.scale + self.background * frequency
    }
}

impl Evidence {
    /// Starts on another panel.
    pub fn clear(&mut self, terms: &Arc<TermFeatures>) {
        self.terms = terms.clone();
        self.spare.extend(self.votes.drain(..).chain(self.channels.drain(..)).map(|vote| vote.sums));
        self.spare.extend(self.maxima.drain(..).map(|(_, values)| values));
        self.about.clear();
    }

    /// So many `rows` of zeros, in memory at hand.
    pub fn zeros(&mut self, rows: usize) -> Vec<Row> {
        let fitting = self.spare.iter().rposition(|spare| spare.len() == rows);
        let mut zeros = fitting.map_or_else(|| Vec::with_capacity(rows), |at| self.spare.swap_remove(at));
        zeros.clear();
        zeros.resize(rows, Row::ZERO);
        zeros
    }

    pub fn recycle(&mut self, rows: impl IntoIterator<Item = Vec<Row>>) {
        self.spare.extend(rows);
    }

    /// `matrix` times `panel`, with `change` applied to each row.
    #[inline(always)]
    pub fn product(&mut self, matrix: &Sparse, panel: &[Row], change: impl Fn(Row) -> Row) -> Vec<Row> {
        let fitting = self.spare.iter().rposition(|spare| spare.len() == matrix.rows());
        let mut product =
            fitting.map_or_else(|| vec![Row::ZERO; matrix.rows()], |at| self.spare.swap_remove(at));
        multiply(
            matrix,
            panel,
            #[inline(always)]
            |row, sum| product[row] = change(sum),
        );
        product
    }

    /// Hands `visit` the screen's features of one term, in order.
    #[inline(always)]
    pub fn screened(&self, term: usize, mut visit: impl FnMut(Row)) {
        let frequency = self.terms.frequencies[term];
        visit(Row([1.0; WIDTH]));
        visit(ln(Row([frequency / (1.0 - frequency); WIDTH])));
        for vote in &self.votes {
            let share = vote.share(term, frequency);
            visit(enrichment(share * frequency.recip()));
            visit(share);
        }
        for (_, values) in &self.maxima {
            visit(values[term]);
        }
        for column in &self.terms.plain {
            visit(Row([column[term]; WIDTH]));
        }
    }

    /// Sets `features` to the classifier's features of up to a block of `pairs`. They start like the screen's.
    pub fn describe(&self, pairs: &[Pair], features: &mut Vec<Row>) {
        let pairs: [Pair; WIDTH] = std::array::from_fn(|at| pairs[at.min(pairs.len() - 1)]);
        features.clear();
        vectorised!({
            let frequency = of_terms(&pairs, &self.terms.frequencies);
            let per_frequency = frequency.map(f32::recip);
            features.extend([ln(frequency), ln(frequency.map(|frequency| 1.0 - frequency))]);
            for vote in &self.votes {
                let own = of_pairs(&pairs, &vote.sums) * of_lanes(&pairs, &vote.scale);
                let share = own + of_lanes(&pairs, &vote.background) * frequency;
                let total = of_lanes(&pairs, &vote.total).map(|total| total + 1e-3);
                features.extend([enrichment(share * per_frequency), share, ln(total)]);
            }
            for (_, values) in &self.maxima {
                features.push(of_pairs(&pairs, values));
            }
            for column in &self.terms.plain {
                features.push(of_terms(&pairs, column));
            }
            for values in &self.about {
                features.push(of_lanes(&pairs, values));
            }
            let [mut trusted, mut best, mut agreeing, mut possible] = [Row::ZERO; 4];
            for (vote, coherences) in self.channels.iter().zip(&self.terms.coherences) {
                let (scale, coherence) = (of_lanes(&pairs, &vote.scale), of_terms(&pairs, coherences));
                let share = of_pairs(&pairs, &vote.sums) * scale;
                features.extend([share.map(f32::sqrt), coherence.map(f32::sqrt)]);
                trusted += share * coherence;
                best = best.max(share * coherence);
                agreeing += share.map(|share| f32::from(share > 0.0));
                possible += scale.map(|scale| f32::from(scale > 0.0)) * coherence;
            }
            if !self.channels.is_empty() {
                let met = trusted * possible.map(|possible| (possible + 1e-3).recip());
                features.extend([
                    trusted.map(f32::sqrt),
                    best.map(f32::sqrt),
                    possible.map(f32::sqrt),
                    agreeing,
                    met,
                ]);
            }
        });
    }

    /// Makes one `kind` of evidence say nothing about `term` in one lane.
    pub fn silence(&mut self, kind: Kind, term: usize, lane: usize) {
        for vote in self.votes.iter_mut().filter(|vote| vote.kind == kind) {
            vote.sums[term].0[lane] = vote.total.0[lane] * self.terms.frequencies[term];
        }
        let maxima = self.maxima.iter_mut().filter(|(own, _)| *own == kind).map(|(_, values)| values);
        let channels = self.channels.iter_mut().filter(|vote| vote.kind == kind).map(|vote| &mut vote.sums);
        maxima.chain(channels).for_each(|values| values[term].0[lane] = 0.0);
    }
}

#[inline(always)]
fn of_pairs(pairs: &[Pair; WIDTH], values: &[Row]) -> Row {
    let mut row = Row::ZERO;
    for (cell, &(lane, term)) in row.0.iter_mut().zip(pairs) {
        *cell = values[term as usize].0[lane as usize % WIDTH];
    }
    row
}

#[inline(always)]
fn of_lanes(pairs: &[Pair; WIDTH], values: &Row) -> Row {
    let mut row = Row::ZERO;
    for (cell, &(lane, _)) in row.0.iter_mut().zip(pairs) {
        *cell = values.0[lane as usize % WIDTH];
    }
    row
}

#[inline(always)]
fn of_terms(pairs: &[Pair; WIDTH], values: &[f32]) -> Row {
    let mut row = Row::ZERO;
    for (cell, &(_, term)) in row.0.iter_mut().zip(pairs) {
        *cell = values[term as usize];
    }
    row
}

#[inline(always)]
fn enrichment(ratio: Row) -> Row {
    ln(ratio.map(|ratio| ratio + LEAST_ENRICHMENT))
}

/// The logarithm to within 0.03, read off the bits. It never falls, which is all that a feature needs.
#[inline(always)]
pub(super) fn ln(row: Row) -> Row {
    row.map(|value| (value.to_bits() as i32 - ONE) as f32 * LN_PER_BIT)
}

/// The inverse of [`ln`].
#[inline(always)]
pub(super) fn exp(row: Row) -> Row {
    // Adding 1.5 x 2^23 leaves a whole number in the low bits, which unlike a cast is a vector instruction.
    const ROUND: f32 = 12_582_912.0;
    row.map(|value| {
        let coarse = (value.clamp(-40.0, 40.0) * (1.0 / LN_PER_BIT / 128.0) + ROUND).to_bits();
        f32::from_bits((coarse.wrapping_sub(ROUND.to_bits()) << 7).wrapping_add(ONE as u32))
    })
}

const ONE: i32 = 1.0f32.to_bits() as i32;
const LN_PER_BIT: f32 = std::f32::consts::LN_2 / (1 << 23) as f32;
