//! BLAST's and DIAMOND's tabular hits. Each query links to its best subjects, weighted by bit score.

use super::{Contents, Fit, Format, Kind, Request};
use crate::Error;
use crate::identifiers::Level;
use crate::similarity::{Edge, Nearest};
use mnet_tabular::read::{Row, TableReader, is_number};
use mnet_tabular::spelling::is_digits;

pub const FORMAT: Format = Format {
    name: "hits",
    description: "BLAST or DIAMOND hits",
    serves: &[Kind::Network],
    recognise: |table| {
        Fit::Certain
            .when(table.mostly(is_hit) && table.sample().iter().filter(|row| !is_hit(row)).count() < 3)
    },
    read,
};

const E_VALUE: usize = 10;
const BIT_SCORE: usize = 11;
const LARGEST_E_VALUE: f32 = 1e-3;

/// Query, subject, percent identity, seven counts and positions, e-value and bit score.
fn is_hit(row: &Row) -> bool {
    let at_most =
        |column, most| row.get(column).replace(',', ".").parse::<f64>().is_ok_and(|value| value <= most);
    at_most(2, 100.0)
        && (3..E_VALUE).all(|column| is_digits(row.get(column)))
        && at_most(E_VALUE, 10.0)
        && !is_digits(row.get(E_VALUE).trim_start_matches('0'))
        && (6..E_VALUE).all(|column| row.get(column) != "0")
        && is_number(row.get(BIT_SCORE))
}

fn read(table: &mut TableReader, request: &Request, contents: &mut Contents) -> Result<(), Error> {
    let mut hits: Vec<Edge> = Vec::new();
    table.for_each(|row| {
        let score = row.number(BIT_SCORE, "bit score")?;
        if row.number(E_VALUE, "e-value")? > LARGEST_E_VALUE {
            contents.summary.drop("hits with an e-value above 0.001", "");
        } else if let Some((query, subject)) = contents.pair(row, row.get(0), row.get(1))? {
            hits.push((query, subject, score));
        }
        Ok(())
    })?;

    let (order, ranks) = contents.proteins.ranking();
    hits.sort_unstable_by(|a, b| (a.0, a.1).cmp(&(b.0, b.1)).then(b.2.total_cmp(&a.2)));
    hits.dedup_by_key(|hit| (hit.0, hit.1));
    let mut edges = Vec::new();
    for hits in hits.chunk_by(|a, b| a.0 == b.0) {
        let mut nearest = Nearest::new(request.inputs.neighbours);
        hits.iter().for_each(|&(_, subject, score)| nearest.offer(score, ranks[subject as usize]));
        edges.extend(nearest.into_edges(ranks[hits[0].0 as usize]));
    }
    contents.set_built_network(edges, &order);

    // UniProt's FASTA files call a protein sp|P04637|P53_HUMAN.
    for id in contents.proteins.iter() {
        if let Some(names) = id.strip_prefix("sp|").or_else(|| id.strip_prefix("tr|"))
            && let Some(record) = contents.genes.start(id)
        {
            contents.genes.add(record, names, Level::Id);
        }
    }
    Ok(())
}
