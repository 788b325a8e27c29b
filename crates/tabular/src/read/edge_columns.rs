//! Which columns of a table of edges are the two ends and the weight.

use super::number::{is_fraction, is_number};
use super::sample::Sample;
use super::title::{ENDS, SIDES, THINGS, Title, is_in};
use crate::error::Error;
use crate::message;

/// A weight below this is more likely a p-value.
const TINY: f64 = 1e-10;
/// Only the first columns are compared with each other.
const MOST_COMPARED: usize = 64;

/// The columns of an edge list.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EdgeColumns {
    /// The same column twice if it names whole edges, for [`split_edge_name`].
    pub ends: [usize; 2],
    pub weight: Option<usize>,
    /// Other names of the two ends, such as symbols beside identifiers.
    pub other_names: Vec<[usize; 2]>,
    /// Numbers under an unknown title, which are no weights as long as they never vary.
    pub constant: Vec<usize>,
}

/// The ends in Cytoscape's name for an edge, `A (interacts with) B`.
pub fn split_edge_name(cell: &str) -> Option<[&str; 2]> {
    let (first, rest) = cell.split_once(" (")?;
    Some([first, rest.split_once(") ")?.1])
}

impl EdgeColumns {
    /// By the titles, or by position in a plain table without any. An error shows how to pick the columns.
    pub fn judge(sample: &Sample) -> Result<Self, Error> {
        let columns = sample.columns();
        if columns.len() < 2 && !sample.holds(0, |cell| split_edge_name(cell).is_some()) {
            return Err(
                sample.error("it has one column, like a list of names; an edge needs two names in its row")
            );
        }
        let found = if sample.is_titled() {
            Self::by_title(sample, &columns)
        } else {
            Self::by_position(sample, columns)
        }?;
        // A number may have been left in a name's cell, where tabs and spaces are mixed.
        let last_word = |cell: &'_ str| cell.rsplit(' ').next().unwrap_or_default().to_owned();
        let holds_numbers = |&&column: &&usize| {
            sample.holds(column, |cell| is_number(&last_word(cell)))
                && sample.cells(column).any(|cell| is_fraction(&last_word(cell)))
        };
        match found.ends.iter().find(holds_numbers) {
            Some(column) => {
                Err(refusal(sample, &format!("column {} holds numbers, not names", column + 1), None))
            }
            None => Ok(found),
        }
    }

    fn by_position(sample: &Sample, mut columns: Vec<usize>) -> Result<Self, Error> {
        if let [first, a, b, ..] = columns[..] {
            if sample.holds_integers(first)
                && sample.is_text(a)
                && sample.is_text(b)
                && sample.distinct(first).len() == sample.rows().len()
            {
                columns.remove(0);
            } else if sample.counts_rows(first)
                && sample.rows().len() >= 10
                && sample.holds_integers(b)
                && !sample.is_constant(b)
            {
                return Err(refusal(sample, "its first column may be names or row numbers", Some([a, b])));
            }
        }
        // NetworkX writes `{}`, or `{'weight': 0.5}`.
        columns.retain(|&column| {
            column != 2 || !sample.rows().iter().all(|row| ["{}", "{'weight':"].contains(&row.get(2)))
        });
        match columns[..] {
            [a, b] => Ok(Self { ends: [a, b], ..Self::default() }),
            [a, b, weight] if holds_p_values(sample, weight) => Err(no_weight(sample, [a, b], weight)),
            [a, b, weight] => Ok(Self { ends: [a, b], weight: Some(weight), ..Self::default() }),
            _ => Err(refusal(
                sample,
                &format!("it has {} columns, and no titles that tell them apart", columns.len()),
                None,
            )),
        }
    }

    fn by_title(sample: &Sample, columns: &[usize]) -> Result<Self, Error> {
        let mut pairs = titled_ends(sample);
        if pairs.is_empty() {
            let unclear =
                || refusal(sample, "its titles do not tell which two columns are the ends of an edge", None);
            pairs.push(untitled_ends(sample, columns).ok_or_else(unclear)?);
        }
        let ends = pairs.remove(0);
        pairs.retain(|pair| {
            pair.iter().all(|column| !ends.contains(column) && sample.title(*column).is_name())
        });
        let is_free = |column: &usize| {
            !ends.contains(column) && !pairs.as_flattened().contains(column) && !sample.is_index(*column)
        };
        let has_number = |&column: &usize| {
            sample.is_numeric(column)
                || (sample.title(column).is_weight()
                    && sample.cells(column).any(|cell| cell.contains(char::is_numeric)))
        };
        let numbers: Vec<usize> = columns.iter().copied().filter(is_free).filter(has_number).collect();
        let titled = |test: &dyn Fn(&Title) -> bool| {
            numbers.iter().copied().filter(|&it| test(sample.title(it))).collect::<Vec<_>>()
        };

        // Of several, the plainest title wins: `weight` over `score`, and that over `text_score`.
        let plainest: [&dyn Fn(&Title) -> bool; 4] = [
            &|title| title.is(&["weight edge"]) && title.has("weight"),
            &|title| title.is(&["score combined"]),
            &|title| {
                title.is_weight() && !title.has("count freq frequency value support overlap identity pident")
            },
            &Title::is_weight,
        ];
        let weights = plainest.into_iter().map(titled).find(|found| !found.is_empty()).unwrap_or_default();
        let falling = titled(&Title::falls);
        let is_unknown = |&&it: &&usize| {
            sample.has_fractions(it) || !(sample.title(it).is_remark() || sample.title(it).is_name())
        };
        let (constant, unknown): (Vec<usize>, Vec<usize>) =
            numbers.iter().filter(is_unknown).partition(|&&it| sample.is_constant(it));
        let (weight, constant) = match (&weights[..], &falling[..], &unknown[..]) {
            (&[weight], ..) if sample.title(weight).is(&["value"]) && holds_p_values(sample, weight) => {
                return Err(no_weight(sample, ends, weight));
            }
            (&[weight], ..) => (Some(weight), Vec::new()),
            ([], [], []) => (None, constant),
            ([], &[column], &[] | &[_]) if unknown.iter().all(|&it| it == column) => {
                return Err(no_weight(sample, ends, column));
            }
            _ => {
                let choices = if weights.is_empty() { [unknown, falling].concat() } else { weights };
                let mut labels: Vec<String> = choices.iter().take(6).map(|&it| sample.label(it)).collect();
                labels.sort();
                labels.dedup();
                let problem = format!("it is unclear whether {} is the weight", labels.join(" or "));
                return Err(refusal(sample, &problem, Some(ends)));
            }
        };
        Ok(Self { ends, weight, other_names: pairs, constant })
    }
}

/// The pairs of columns whose titles make them the ends of an edge, best first.
pub fn titled_ends(sample: &Sample) -> Vec<[usize; 2]> {
    let title = |column: usize| sample.title(column);
    let is_name = |&column: &usize| {
        title(column).is_name_or("") && !sample.has_fractions(column) && sample.cells(column).next().is_some()
    };
    let mut names: Vec<usize> = sample.columns().into_iter().filter(is_name).take(MOST_COMPARED).collect();
    let is_end = |column: usize| ENDS.iter().any(|words| title(column).has(words));
    let is_thing = |column: usize| title(column).is_name() && title(column).has(THINGS) && !is_end(column);
    // Beside a gene and its target, `source` is where the row came from.
    let all = names.clone();
    names.retain(|&column| {
        !title(column).is(&["source"])
            || !all.iter().any(|&other| is_thing(other))
            || all.iter().any(|&other| title(other).is(&["target"]) && sample.share_names(column, other))
    });
    let has_named_rows = sample
        .columns()
        .into_iter()
        .any(|it| title(it).is_name() || (title(it).is_empty() && sample.is_text(it)));
    let has_named_things = all.iter().any(|&column| is_thing(column) && sample.is_text(column));
    let are_mates = |&[a, b]: &[usize; 2]| {
        let is_marked = |(first, second): (&str, &str)| {
            SIDES[0].into_iter().zip(SIDES[1]).any(|marks| marks == (first, second))
                || (is_in(first, ENDS[0]) && is_in(second, ENDS[1]))
        };
        let differences: Vec<_> = title(a).words().zip(title(b).words()).filter(|(a, b)| a != b).collect();
        // A matrix may call its samples A and B, or left and right, or number them.
        let has_third =
            || sample.position(&sample.heading(a).replace('1', "3")).is_some_and(|third| third != a);
        let are_samples = sample.is_numeric(a)
            && (has_third()
                || (!title(a).is_name() && if is_end(a) { has_named_things } else { has_named_rows }));
        title(a).words().count() == title(b).words().count()
            && matches!(differences[..], [only] if is_marked(only))
            && !are_samples
    };
    let mut pairs: Vec<[usize; 2]> =
        names.iter().flat_map(|&a| names.iter().map(move |&b| [a, b])).filter(are_mates).collect();
    pairs.sort_by_key(|&[a, b]| {
        let is_counter = title(a).is(&["id i j x y 1 a"]) && sample.is_numeric(a);
        (
            is_counter,
            title(a).has("name symbol"),
            title(a).words().count(),
            title(a).is(&["source"]),
            title(a),
            title(b),
        )
    });
    // Titles of two forms, as `TF` and `target gene`, or `gene` and `partner`.
    names.retain(|&column| is_end(column) || is_thing(column));
    if let [a, b] = names[..]
        && pairs.is_empty()
        && (is_end(a) || is_end(b))
        && sample.is_text(a) == sample.is_text(b)
    {
        pairs.push([a, b]);
    }
    // Cytoscape names each edge, and numbers its ends in its own way.
    let names_edges = |&column: &usize| {
        title(column).has("name") && sample.holds(column, |cell| split_edge_name(cell).is_some())
    };
    match sample.columns().into_iter().filter(names_edges).min_by_key(|&column| title(column)) {
        Some(column) if pairs.first().is_none_or(|pair| !sample.is_text(pair[0])) => vec![[column; 2]],
        _ => pairs,
    }
}

/// The only two columns that could be names, or that share some.
fn untitled_ends(sample: &Sample, columns: &[usize]) -> Option<[usize; 2]> {
    let could_be = |&column: &usize| {
        let title = sample.title(column);
        let is_other = title.is_remark() || title.is_weight() || title.is(&["id"]) || sample.is_index(column);
        (sample.is_text(column) || title.is_name()) && !is_other
    };
    let mut names: Vec<usize> = columns.iter().copied().filter(could_be).take(MOST_COMPARED).collect();
    if names.len() > 2 || columns.len() > 3 {
        names.retain(|&column| !sample.is_constant(column));
    }
    let pairs = names.iter().enumerate().flat_map(|(at, &a)| names[at + 1..].iter().map(move |&b| [a, b]));
    let linked: Vec<[usize; 2]> = pairs.filter(|&[a, b]| sample.share_names(a, b)).collect();
    match (&linked[..], &names[..], columns) {
        (&[ends], ..) => Some(ends),
        (_, &[a, b], _) => Some([a, b]),
        (_, _, &[a, b]) if !sample.is_index(a) && !sample.is_index(b) => Some([a, b]),
        _ => None,
    }
}

fn holds_p_values(sample: &Sample, column: usize) -> bool {
    let values: Vec<f64> = sample.cells(column).filter_map(|cell| cell.parse().ok()).collect();
    let tiny = values.iter().filter(|&&value| value > 0.0 && value < TINY).count();
    values.iter().all(|value| (0.0..=1.0).contains(value)) && tiny > 0 && 10 * tiny >= values.len()
}

fn no_weight(sample: &Sample, ends: [usize; 2], column: usize) -> Error {
    sample.error(message!(
        sample.label(column),
        " is no weight, since smaller means stronger there. Replace it by a weight, such as -log10(p) or \
         1 / distance, or keep only the rows that you trust and read them unweighted with ",
        sample.option_to_pick(&ends),
    ))
}

/// States the `problem`, and the likeliest choice of columns that can be read.
fn refusal(sample: &Sample, problem: &str, ends: Option<[usize; 2]>) -> Error {
    let mut columns = sample.columns();
    columns.truncate(MOST_COMPARED);
    let ends = ends.unwrap_or_else(|| {
        let is_linked =
            |column: usize| columns.iter().any(|&other| other != column && sample.share_names(column, other));
        let mut names = columns.clone();
        names.sort_by_cached_key(|&column| {
            let is_no_name =
                sample.has_fractions(column) || sample.is_index(column) || sample.counts_rows(column);
            (is_no_name, !is_linked(column), sample.is_constant(column), !sample.is_text(column))
        });
        names.first_chunk().map_or([0, 1], |&[a, b]| [a.min(b), a.max(b)])
    });
    let could_weigh = |&column: &usize| {
        let is_other = sample.title(column).falls()
            || sample.is_index(column)
            || sample.counts_rows(column) && sample.rows().len() > 1;
        !ends.contains(&column)
            && !is_other
            && sample.rows().iter().all(|row| row.largest_number(column, "").is_ok())
    };
    let weight = columns
        .into_iter()
        .filter(could_weigh)
        .min_by_key(|&it| (!sample.title(it).is_weight(), sample.is_constant(it), !sample.has_fractions(it)));
    let [a, b] = ends.map(|column| sample.label(column));
    let weighted = weight.map(|weight| {
        message!(
            " weighted by ",
            sample.label(weight),
            ", give ",
            sample.option_to_pick(&[ends[0], ends[1], weight]),
            "; for them"
        )
    });
    sample.error(message!(
        format!("{problem}. For edges between {a} and {b}"),
        weighted.unwrap_or_default(),
        " unweighted, give ",
        sample.option_to_pick(&ends)
    ))
}
