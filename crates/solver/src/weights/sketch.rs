//! A few columns that stand in for all the terms while the weights are learned.
//!
//! The rounds use F only through traces, which are quadratic in the labels Z. Adding up several terms with
//! random signs keeps each one's own share exact, and leaves cross terms whose mean is zero. Those are large
//! only for terms with proteins in common, so each term goes to the column that it overlaps least.

use mnet_graph::limits;
use rand::RngExt;

use crate::kernel::{Row, WIDTH};
use crate::sparse::row_indices;
use crate::{AspectProblem, Error, Settings};

const FEWEST_COLUMNS: usize = 64;
/// More terms in a column are more than can be kept from overlapping.
const TERMS_PER_COLUMN: usize = 24;

/// The columns of the first sketch of so many `terms`.
pub(super) fn first_width(terms: usize) -> usize {
    terms.min(terms.div_ceil(TERMS_PER_COLUMN).next_multiple_of(WIDTH).max(FEWEST_COLUMNS))
}

/// The columns of the sketch to try after one of `columns`, if it fits in memory. The last has one for each term.
pub(super) fn next_width(problem: &AspectProblem, columns: usize) -> Option<usize> {
    // So near to all terms, a sketch saves less than the check of it costs.
    let wider = if 6 * columns > problem.terms.len() { problem.terms.len() } else { 3 * columns };
    (problem.trained.len().saturating_mul(wider) <= limits::LABEL_VALUES).then_some(wider)
}

/// The weighted labels as panels of so many `columns` in all.
pub(super) fn label_panels(
    problem: &AspectProblem,
    settings: &Settings,
    columns: usize,
) -> Result<Vec<Vec<Row>>, Error> {
    let weights = problem.term_weights(settings.labels());
    let members = |term: usize| row_indices(&problem.members, term).iter().map(|&protein| protein as usize);
    let terms = problem.terms.len();
    let proteins = problem.trained.len();
    if proteins.saturating_mul(columns) > limits::LABEL_VALUES {
        return Err(Error::TooManyColumns { proteins, columns, limit: limits::LABEL_VALUES });
    }
    let mut panels = vec![vec![Row::ZERO; proteins]; columns.div_ceil(WIDTH)];
    let mut add = |term: usize, column: usize, sign: f32| {
        members(term)
            .for_each(|protein| panels[column / WIDTH][protein].0[column % WIDTH] += sign * weights[term]);
    };
    if columns == terms {
        (0..terms).for_each(|term| add(term, term, 1.0));
        return Ok(panels);
    }

    let mut largest_first: Vec<usize> = (0..terms).collect();
    largest_first.sort_by_key(|&term| std::cmp::Reverse(members(term).len()));
    // Folds differ in their number of labels, and with signs of their own their errors average out.
    let mut random = mnet_learn::generator(settings.seed, &format!("sketch {}", problem.labels.nnz()));
    let mut taken = vec![0.0f32; proteins * columns];
    // What a protein would overlap in each column by chance, which spreads terms that overlap nothing.
    let mut crowding = vec![0.0f32; columns];
    let trained = problem.training_size().max(1) as f32;
    for term in largest_first {
        let size = members(term).len() as f32;
        let mut overlap: Vec<f32> = crowding.iter().map(|crowding| crowding * size).collect();
        for protein in members(term) {
            overlap
                .iter_mut()
                .zip(&taken[protein * columns..])
                .for_each(|(overlap, taken)| *overlap += taken);
        }
        let column = (0..columns).min_by(|&a, &b| overlap[a].total_cmp(&overlap[b])).unwrap_or(0);
        members(term).for_each(|protein| taken[protein * columns + column] += weights[term]);
        crowding[column] += weights[term] * size / trained;
        add(term, column, if random.random() { 1.0 } else { -1.0 });
    }
    Ok(panels)
}
