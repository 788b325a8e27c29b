//! Which column names the thing that each row is about.

use super::sample::Sample;
use super::title::THINGS;
use crate::spelling::is_digits;

/// Why a column may hold the rows' names, surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    /// `gene`, `Entry`, `ensembl_gene_id`.
    Thing,
    /// `id`, `accession`.
    Id,
    RowNames,
    Symbol,
    Name,
    /// Whole numbers under `id`, which may only count the rows.
    NumericId,
    /// Words under a title that says nothing.
    Text,
    /// Whole numbers under a title that a program made up.
    Numbers,
    /// A frame's index of whole numbers, which holds names only if nothing else does.
    Index,
}

fn sign(sample: &Sample, column: usize) -> Option<Sign> {
    let (title, is_text) = (sample.title(column), sample.is_text(column));
    let is_prose = sample.holds(column, |cell| cell.contains(' '));
    Some(match () {
        () if sample.has_fractions(column) || sample.cells(column).next().is_none() => return None,
        // Cufflinks' `locus` is a place on a chromosome.
        () if sample.holds(column, |cell| {
            cell.split_once(':')
                .is_some_and(|(_, span)| span.split('-').filter(|it| is_digits(it)).count() == 2)
        }) =>
        {
            return None;
        }
        () if sample.is_index(column) => Sign::Index,
        () if title.is_name() && is_prose => Sign::Text,
        () if title.is_name() && title.has("symbol") => Sign::Symbol,
        () if title.is_name() && title.has("name") => Sign::Name,
        () if title.is_name() && title.has(THINGS) => Sign::Thing,
        () if title.is(&["id"]) && !is_text => Sign::NumericId,
        () if title.is_name() => Sign::Id,
        () if is_text
            && (title.is_empty() || title.has("unnamed"))
            && 2 * sample.distinct(column).len() > sample.rows().len() =>
        {
            Sign::RowNames
        }
        () if is_text && !is_prose && !title.is_remark() => Sign::Text,
        () if title.is_placeholder() || title.is(&["x"]) => Sign::Numbers,
        () => return None,
    })
}

/// The column `among` those of a titled table that names the rows, whatever their order. `None` if it is unclear.
pub fn name_column(sample: &Sample, among: &[usize]) -> Option<usize> {
    let rank = |&column: &usize| {
        let (sign, title) = (sign(sample, column)?, sample.title(column));
        // One gene may fill the first rows, but 0 in every row names none.
        let is_constant =
            sample.is_constant(column) && (sign >= Sign::Text || sample.holds(column, |cell| cell == "0"));
        Some((is_constant, sign, title.words().count(), title, column))
    };
    let mut ranked: Vec<_> = among.iter().filter_map(rank).collect();
    ranked.sort_unstable();
    match ranked[..] {
        [(false, Sign::Text, ..), (false, Sign::Text, ..), ..] => None,
        _ => ranked.first().map(|best| best.4),
    }
}
