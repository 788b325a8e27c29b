//! `scores.tsv.gz`: every term's score for every test protein.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use mnet_graph::Labels;
use mnet_solver::Scores;
use mnet_store::AtomicFile;
use rayon::prelude::*;

use super::tables::{RUN_COLUMNS, run_cells};
use super::{Cell, ResultsFolder};
use crate::{Error, FoldResult};

const NAME: &str = "scores.tsv.gz";
/// Each gzip member holds about this many rows, so that members can be compressed side by side.
const MEMBER_ROWS: usize = 1 << 16;
const MEMBERS_AT_ONCE: usize = 64;

/// The table of scores, written as the folds finish.
#[derive(Debug)]
pub struct ScoresTable(AtomicFile);

impl ScoresTable {
    pub fn new(folder: &ResultsFolder) -> Result<Self, Error> {
        let mut file = folder.draft(NAME)?;
        compress(format!("{RUN_COLUMNS}\tprotein\tterm\tscore\n").as_bytes())
            .and_then(|header| file.write_all(&header))
            .map_err(|cause| file.error(cause))?;
        Ok(Self(file))
    }

    /// Hands the finished table to `folder`.
    pub fn finish(self, folder: &mut ResultsFolder) {
        folder.keep(NAME, self.0);
    }

    pub(crate) fn append(
        &mut self,
        labels: &Labels,
        fold: &FoldResult,
        proteins: &[&str],
        scores: &Scores,
    ) -> Result<(), Error> {
        let run = run_cells(&labels.aspect, fold);
        let terms: Vec<String> = labels.terms.iter().map(|term| format!("{}\t", Cell(&term.id))).collect();
        let member = |rows: &[usize]| {
            let (mut text, mut digits) = (String::new(), zmij::Buffer::new());
            for &row in rows {
                let start = format!("{run}\t{}\t", Cell(proteins[row]));
                for (term, &score) in terms.iter().zip(scores.row(row)) {
                    text.extend([&start, term, digits.format(score), "\n"]);
                }
            }
            compress(text.as_bytes())
        };
        let rows: Vec<usize> = (0..proteins.len()).collect();
        let member_proteins = MEMBER_ROWS.div_ceil(terms.len());
        for batch in rows.chunks(member_proteins * MEMBERS_AT_ONCE) {
            let members: io::Result<Vec<_>> = batch.par_chunks(member_proteins).map(member).collect();
            members
                .and_then(|members| members.iter().try_for_each(|member| self.0.write_all(member)))
                .map_err(|cause| self.0.error(cause))?;
        }
        Ok(())
    }
}

fn compress(text: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(2));
    encoder.write_all(text)?;
    encoder.finish()
}
