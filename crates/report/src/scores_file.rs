//! `scores.tsv.gz`: every term's score for every test protein.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use mnet::study::{HeldOut, Run, Study};
use mnet::{Error, Settings};
use rayon::prelude::*;

use crate::folder::ResultsFolder;

/// Each gzip member holds about this many rows, so that members can be compressed side by side.
const MEMBER_ROWS: usize = 1 << 16;
const MEMBERS_AT_ONCE: usize = 64;

impl ResultsFolder {
    /// What [`evaluate_with_scores`](Self::evaluate_with_scores) writes.
    pub const SCORES_FILE: &str = "scores.tsv.gz";

    /// Evaluates, and writes the held-out scores as the folds finish.
    pub fn evaluate_with_scores(&mut self, study: &Study, settings: &[Settings]) -> Result<Vec<Run>, Error> {
        let (mut file, mut is_first) = (self.files.draft(Self::SCORES_FILE)?, true);
        let runs = study.evaluate_with(settings, |held_out| {
            let written = append(&mut file, &held_out, std::mem::take(&mut is_first));
            Ok(written.map_err(|cause| file.error(cause))?)
        })?;
        self.files.keep(Self::SCORES_FILE, file);
        Ok(runs)
    }
}

fn append(file: &mut impl Write, held_out: &HeldOut, with_header: bool) -> io::Result<()> {
    let (proteins, step) = (held_out.proteins.len(), MEMBER_ROWS.div_ceil(held_out.scores.terms()));
    let member = |&first: &usize| {
        let (table, mut text) = (held_out.table(first..proteins.min(first + step)), Vec::new());
        if with_header && first == 0 { table.write_tsv(&mut text) } else { table.write_tsv_rows(&mut text) }?;
        let mut encoder = GzEncoder::new(Vec::new(), Compression::new(2));
        encoder.write_all(&text)?;
        encoder.finish()
    };
    for firsts in (0..proteins).step_by(step).collect::<Vec<_>>().chunks(MEMBERS_AT_ONCE) {
        let members = firsts.par_iter().map(member).collect::<io::Result<Vec<_>>>()?;
        members.iter().try_for_each(|member| file.write_all(member))?;
    }
    Ok(())
}
