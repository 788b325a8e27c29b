//! A plain edge list: two nodes and perhaps a weight. It has no years, so it serves LINE alone.

use mnet_tabular::Error;
use mnet_tabular::read::{EdgeColumns, Lines, Sample, is_number};

use super::year::year_in;
use crate::corpus::{Builder, StatedMetrics, UNDATED};
use crate::edge_metric::EdgeMetric;

/// Whether it is no table of records, which has three columns and years in one of them.
pub fn fits(table: &Sample) -> bool {
    let columns = table.columns();
    let is_titled = |words| columns.iter().any(|&column| table.title(column).has(words));
    let is_date =
        |cell: &str| cell.split([' ', '-', '/', '.']).any(|it| is_number(it) && year_in(it).is_some());
    // Numbered nodes and large weights may look like years.
    let is_weight = |column: usize| table.title(column).is_weight() || table.has_fractions(column);
    let looks_undated =
        || is_weight(columns[2]) || !columns.iter().any(|&column| table.holds(column, is_date));
    columns.len() < 3 || (!is_titled("year yr py date pubdate") && looks_undated())
}

pub fn read(mut lines: Lines, table: &Sample, builder: &mut Builder) -> Result<(), Error> {
    // Its own refusals advise an option that discovery does not have.
    let Some(EdgeColumns { ends, weight, .. }) =
        EdgeColumns::judge(table).ok().filter(|it| it.ends[0] != it.ends[1])
    else {
        return Err(table.error(
            "expected the columns source, target and perhaps weight (larger is stronger), or document, year and concepts",
        ));
    };
    let (mut weights, mut concepts) = (Vec::new(), Vec::new());
    builder.file.rows = lines.for_each_row(table, |row| {
        row.require(ends[0].max(ends[1]) + 1)?;
        let weight =
            weight.map_or(Ok(Some(1.0)), |column| row.optional_number(column, "weight"))?.unwrap_or(0.0);
        if weight < 0.0 {
            return Err(row.error("the weight is negative, and LINE draws edges by their weights"));
        }
        concepts.clear();
        for column in ends {
            concepts.extend(builder.concept(row.get(column)).map_err(|problem| row.error(problem))?);
        }
        match concepts[..] {
            _ if weight == 0.0 => builder.file.drop("edges without a weight above zero", row.get(ends[0])),
            [a, b] if a != b => {
                weights.push(weight);
                builder.unit(None, UNDATED, &mut concepts).map_err(|problem| row.error(problem))?;
            }
            _ => builder.file.drop("edges without two different ends", row.get(ends[0])),
        }
        Ok(())
    })?;
    table.account(ends.into_iter().chain(weight), &mut builder.file);
    // LINE draws edges by this metric.
    let values = vec![(EdgeMetric::Jaccard, weights)];
    builder.stated = Some(StatedMetrics { cutoff: None, last_year: UNDATED, values });
    Ok(())
}
