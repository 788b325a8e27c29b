//! Small files that name concepts: the queries of a benchmark, and known discoveries.

use std::path::PathBuf;

use mnet_tabular::read::{Lines, is_missing};
use mnet_tabular::{Error, quoted};

use super::year::{year_at, year_in};
use crate::corpus::Year;
use crate::graph::Graph;
use crate::question::Task;

/// A known discovery: A leads to C, through B if that is known.
#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub name: String,
    pub a: String,
    pub b: Option<String>,
    pub c: String,
    pub cutoff: Option<Year>,
    /// Its own file, within the folder that is the input.
    pub input: Option<PathBuf>,
}

/// Reads a table with the header `a`, `c` and any of `b`, `cutoff`, `name` and `input`. Without a header the
/// columns are A, C or A, B, C, and then any cut-off.
pub fn read_cases(mut lines: Lines) -> Result<Vec<Case>, Error> {
    let sample = lines.sample()?;
    let table = sample.with_header(&["a", "c"]).unwrap_or_else(|| sample.starting_at(|_| true));
    let [a, b, c, cutoff, name, input] = if table.header().is_some() {
        let cutoff = table.position("cutoff").or(table.position("year"));
        let [a, b, c, name, input] = ["a", "b", "c", "name", "input"].map(|title| table.position(title));
        [a, b, c, cutoff, name, input]
    } else {
        let last = table.width() - 1;
        let cutoff = table
            .mostly(|row| row.get(last).len() == 4 && year_in(row.get(last)).is_some())
            .then_some(last)
            .filter(|&last| last > 1);
        match cutoff.unwrap_or(last + 1) {
            2 => [Some(0), None, Some(1), cutoff, None, None],
            3 => [Some(0), Some(1), Some(2), cutoff, None, None],
            _ => {
                return Err(
                    table.error("known discoveries need the columns a and c, and may have b and cutoff")
                );
            }
        }
    };
    let mut cases = Vec::new();
    lines.for_each_row(&table, |row| {
        let cell = |column: Option<usize>| {
            column.map(|column| row.get(column)).filter(|cell| !is_missing(cell)).map(String::from)
        };
        let (a, c) = cell(a).zip(cell(c)).ok_or_else(|| row.error("a discovery needs both A and C"))?;
        let cutoff = cutoff.map(|column| year_at(row, column)).transpose()?.flatten();
        let name = cell(name).unwrap_or_else(|| format!("{a} - {c}"));
        cases.push(Case { name, a, b: cell(b), c, cutoff, input: cell(input).map(PathBuf::from) });
        Ok(())
    })?;
    Ok(cases)
}

/// Reads a list of concepts, or for closed discovery also of pairs, two to a row. Gives each row's concepts, and
/// what was wrong with the names that were left out.
pub fn read_queries(
    mut lines: Lines,
    graph: &Graph,
    task: Task,
) -> Result<(Vec<Vec<u32>>, Vec<String>), Error> {
    let (mut rows, mut problems, mut line, mut is_first) = (Vec::new(), Vec::new(), String::new(), true);
    let clean = |text: &'_ str| text.trim().trim_matches([',', ';']).trim().trim_matches('"').to_string();
    let find = |text: &str| match graph.corpus().concepts.all_matching(&clean(text))[..] {
        [only] => Some(only),
        _ => None,
    };
    while lines.read(&mut line)?.is_some() {
        if line.trim_start().starts_with('#') || clean(&line).is_empty() {
            continue;
        }
        // Names hold commas and spaces, so a line is parted only if that finds concepts.
        let parts = |mark: char| line.split(mark).filter(|part| !clean(part).is_empty()).collect::<Vec<_>>();
        let mut readings = ['\n', '\t', ';', ',', ' '].into_iter().map(parts);
        let whole = readings.clone().find(|parts| parts.iter().all(|part| find(part).is_some()));
        let names = whole.or_else(|| readings.find(|parts| parts.len() > 1 && find(parts[0]).is_some()));
        // A first line that names no concept is a title.
        if std::mem::take(&mut is_first)
            && names.is_none()
            && !line.contains(|letter: char| letter.is_ascii_digit())
        {
            problems.push(format!("{} is taken for a title", quoted(line.trim())));
            continue;
        }
        let mut known = Vec::new();
        for name in names.unwrap_or(vec![&line]) {
            match find(name).filter(|&concept| concept < graph.size()) {
                Some(concept) => known.push(concept),
                None => {
                    problems.push(format!("{} is no one concept up to the cut-off", quoted(&clean(name))))
                }
            }
        }
        match (task, &known[..]) {
            (Task::Closed, [_, _]) => rows.push(known),
            _ => rows.extend(known.into_iter().map(|concept| vec![concept])),
        }
    }
    if rows.is_empty() {
        let first = problems.last().map_or(String::new(), |problem| format!(": {problem}"));
        return Err(Error::in_file(lines.path(), format!("it lists no concept of the graph{first}")));
    }
    Ok((rows, problems))
}
