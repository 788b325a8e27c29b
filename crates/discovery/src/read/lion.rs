//! LION's `edges.csv`: an edge a row, with its first year and each metric's value in every year from then on.

use mnet_tabular::read::{Lines, Row, Sample};
use mnet_tabular::{Error, quoted};

use super::options::ReadOptions;
use super::year::year_at;
use crate::corpus::{Builder, StatedMetrics, Year};
use crate::edge_metric::EdgeMetric;

const COLUMNS: [&str; 3] = [":START_ID", ":END_ID", "year:int"];

pub fn fit(sample: &Sample) -> Option<Sample> {
    sample.with_header(&COLUMNS)
}

pub fn read(
    mut lines: Lines,
    table: &Sample,
    options: ReadOptions,
    builder: &mut Builder,
) -> Result<(), Error> {
    let (start, end, year) =
        (table.column(&COLUMNS[..1])?, table.column(&COLUMNS[1..2])?, table.column(&COLUMNS[2..])?);
    let column_of = |metric: EdgeMetric| {
        let names = [metric.name()].into_iter().chain((metric == EdgeMetric::TTest).then_some("studentt"));
        let mut titles =
            names.flat_map(|name| ["float", "int"].map(|kind| format!("metric_{name}:{kind}[]")));
        titles.find_map(|title| table.position(&title)).map(|column| (metric, column))
    };
    let columns: Vec<(EdgeMetric, usize)> = EdgeMetric::ALL.into_iter().filter_map(column_of).collect();
    let kept: Vec<_> = columns.iter().filter(|(metric, _)| options.metrics.contains(metric)).collect();
    let values = kept.iter().map(|(metric, _)| (*metric, Vec::new())).collect();
    let (mut stated, mut concepts) =
        (StatedMetrics { cutoff: options.cutoff, last_year: 0, values }, Vec::new());
    builder.file.rows = lines.for_each_row(table, |row| {
        let first_year = year_at(row, year)?.ok_or_else(|| row.error("the year is missing"))?;
        for column in [start, end] {
            concepts.extend(builder.concept(row.get(column)).map_err(|problem| row.error(problem))?);
        }
        if concepts.len() < 2 || concepts[0] == concepts[1] {
            concepts.clear();
            builder.file.drop("edges without two different ends", row.get(start));
            return Ok(());
        }
        if let Some(&(_, column)) = columns.first() {
            let later_years = row.get(column).bytes().filter(|&byte| byte == b';').count();
            stated.last_year = stated.last_year.max(first_year.saturating_add(later_years.min(1000) as Year));
        }
        // An edge from after the cut-off needs no value, but keeps its place.
        let age = options.cutoff.unwrap_or(Year::MAX).saturating_sub(first_year);
        for (&&(_, column), (_, values)) in kept.iter().zip(&mut stated.values) {
            values.push(value_at(row, column, age)?);
        }
        builder.unit(None, first_year, &mut concepts).map_err(|problem| row.error(problem))
    })?;
    builder.stated = Some(stated);
    Ok(())
}

/// The value so many years after the first, or the last one of a list that ends before.
fn value_at(row: &Row, column: usize, age: Year) -> Result<f32, Error> {
    let text = row.get(column).split(';').take(usize::from(age) + 1).last().unwrap_or_default().trim();
    let value = text.parse().ok().filter(|value: &f32| value.is_finite());
    value
        .ok_or_else(|| row.error(format!("{} in column {} is not a finite number", quoted(text), column + 1)))
}
