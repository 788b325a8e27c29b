//! Two proteins and perhaps a weight in each row. GeneMANIA's networks are such lists.

use super::{Contents, Fit, Format, Kind, Request, how_to_pick, picked_columns};
use crate::{Error, quoted};
use mnet_tabular::read::{Row, TableReader, has_word, is_missing, is_number};
use mnet_tabular::spelling::without_decimal_zero;

pub const FORMAT: Format =
    Format { name: "edges", description: "an edge list", serves: &[Kind::Network], recognise, read };

const WEIGHTS: [&str; 6] = ["score", "weight", "confidence", "correlation", "similarity", "strength"];
/// Numbers that are no weights, or that fall as a link grows stronger.
const NOT_WEIGHTS: [&str; 14] = [
    "pvalue", "p-value", "p_value", "p.value", "p value", "pval", "padj", "qvalue", "evalue", "e-value",
    "fdr", "distance", "pubmed", "pmid",
];

pub fn is_fraction(cell: &str) -> bool {
    cell.contains(['.', ',']) && is_number(cell) && without_decimal_zero(cell) == cell
}

fn is_remark(cell: &str) -> bool {
    cell.is_empty()
        || (cell.starts_with(char::is_alphabetic) && cell.parse::<f32>().is_err() && !is_missing(cell))
}

fn recognise(table: &mut TableReader) -> Fit {
    let is_weighted =
        table.width() == 3 && table.mostly(|row| is_fraction(row.get(2)) && !is_fraction(row.get(1)));
    if is_weighted { Fit::Certain } else { Fit::Fallback }
}

fn read(table: &mut TableReader, request: &Request, contents: &mut Contents) -> Result<(), Error> {
    let picked = picked_columns(table, request, 2..=3, "two proteins and perhaps a weight")?;
    let is_picked = picked.is_some();
    let columns = picked.map_or_else(|| guess_columns(table), Ok)?;
    let (a, b, weight) = (columns[0], columns[1], columns.get(2).copied());
    // A stray cell may be the rest of a number or a name that was split in two.
    let widest = if is_picked {
        usize::MAX
    } else {
        table.width().max(table.header().map_or(0, |header| header.width()))
    };
    let network = contents.only_network();
    table.for_each(|row| {
        if row.width() > widest {
            let extra = quoted(row.get(row.width() - 1));
            return Err(
                row.error(format!("{extra} is in column {}, but the other rows have {widest}", row.width()))
            );
        }
        let pair = [row.get(a), row.get(b)];
        if row.width() == 1 && pair[0].contains([' ', ',', ';', '\t']) {
            return Err(
                row.error(format!("{} is not parted into columns as the other rows are", quoted(pair[0])))
            );
        }
        let is_whole = pair.iter().all(|name| !name.is_empty());
        let weight = weight.filter(|_| is_whole).map_or(Ok(1.0), |column| row.number(column, "weight"))?;
        contents.link(row, network, pair, weight)
    })
}

fn guess_columns(table: &TableReader) -> Result<Vec<usize>, Error> {
    let mut columns = table.columns();
    let ask = |problem: &str| {
        let (weighted, plain) = (how_to_pick(table, "1,2,3"), how_to_pick(table, "1,2"));
        table.error(format!("{problem}; pick the two proteins and the weight, by number or name, as in {weighted}, or {plain} for no weight"))
    };
    let titled = |column: usize, words: &[&str]| has_word(table.title(column), words);
    let is_weight = |&column: &usize| {
        titled(column, &WEIGHTS)
            && !titled(column, &NOT_WEIGHTS)
            && (columns.len() == 3 || table.sample().iter().any(|row| is_number(row.get(column))))
    };
    let named: Vec<usize> = columns.iter().copied().filter(is_weight).collect();
    match (columns.len(), &named[..]) {
        (0, _) => return Err(table.error("the file has no rows of data")),
        (1, _) => {
            return Err(table
                .error("it has one column, like a list of names; a network needs two proteins in each row"));
        }
        (2, _) => {}
        (_, &[weight]) => {
            columns.retain(|&column| column != weight);
            columns.splice(2.., [weight]);
        }
        (3, _) if titled(columns[2], &NOT_WEIGHTS) => {
            return Err(ask(&format!(
                "{} is no weight, which must grow with a link's strength",
                quoted(table.title(columns[2]))
            )));
        }
        // A column of remarks, by its title and its content.
        (3, _)
            if !table.title(columns[2]).is_empty()
                && table.sample().iter().all(|row| is_remark(row.get(columns[2]))) =>
        {
            columns.pop();
        }
        (3, _) => {}
        (count, _) => {
            return Err(ask(&format!(
                "it has {count} columns, and {} are named like a score or weight",
                named.len()
            )));
        }
    }
    // Names such as 1e5 look like numbers, but hardly like 0.5.
    let holds_weights = |&&column: &&usize| {
        let last_word = |row: &Row| row.get(column).rsplit(' ').next().unwrap_or_default().to_owned();
        table.mostly(|row| is_number(&last_word(row)))
            && table.sample().iter().any(|row| is_fraction(&last_word(row)))
    };
    match columns[..2].iter().find(holds_weights) {
        Some(column) => Err(ask(&format!("column {} holds numbers, not proteins", column + 1))),
        None => Ok(columns),
    }
}
