//! BLAST's and DIAMOND's tabular hits. Each query links to its best subjects, weighted by bit score.

use mnet_tabular::Error;
use mnet_tabular::read::Lines;

use super::contents::{Contents, Request};
use crate::identifiers::Level;
use crate::layout::Layout;
use crate::similarity::{Edge, edges_to};

const E_VALUE: usize = 10;
const BIT_SCORE: usize = 11;
const LARGEST_E_VALUE: f32 = 1e-3;

pub fn read(
    lines: &mut Lines,
    layout: &Layout,
    request: &Request,
    contents: &mut Contents,
) -> Result<u64, Error> {
    let mut hits: Vec<Edge> = Vec::new();
    let rows = lines.for_each_row(&layout.sample, |row| {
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
        let mut nearest = mnet_learn::TopK::new(request.inputs.neighbours);
        hits.iter().for_each(|&(_, subject, score)| nearest.offer(ranks[subject as usize], score));
        edges.extend(edges_to(ranks[hits[0].0 as usize], nearest));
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
    Ok(rows)
}
