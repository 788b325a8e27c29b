//! Runs DIAMOND, which must be on the PATH.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use mnet_interrupt::{Progress, checkpoint};
use mnet_tabular::{Error, OptionKey, message};

use crate::homology::{Hit, Hits};

/// All that decides the hits besides the sequences. The block size bounds DIAMOND's memory on large databases.
pub const SETTINGS: &str = "blastp --sensitive --max-target-seqs 100 --evalue 0.001 --block-size 0.1 \
    --index-chunks 1 --outfmt 6 qseqid sseqid pident length bitscore";

const FOLDER_PREFIX: &str = "mnet-search-";
const DATABASE: &str = "database.fasta";
const POLL_EVERY: Duration = Duration::from_millis(20);
/// The last lines of its log, which an error shows.
const LINES_KEPT: usize = 3;
const STEPS: u64 = 1000;

/// The hits of each of the `queries`, with subjects as places in the `database`.
pub fn search(
    queries: &[&[u8]],
    database: &[&[u8]],
    stage: &str,
    progress: &dyn Progress,
) -> Result<Hits, Error> {
    let unwritable = |cause| mnet_store::Error::Write { path: std::env::temp_dir(), cause };
    clear_abandoned_folders();
    let folder = tempfile::Builder::new().prefix(FOLDER_PREFIX).tempdir().map_err(unwritable)?;
    let _in_use = write_fasta(&folder.path().join(DATABASE), database).map_err(unwritable)?;
    write_fasta(&folder.path().join("queries.fasta"), queries).map_err(unwritable)?;

    let mut command = Command::new("diamond");
    command.args(SETTINGS.split_whitespace()).arg("--threads").arg(rayon::current_num_threads().to_string());
    for (flag, name) in [("--db", DATABASE), ("--query", "queries.fasta"), ("--out", "hits.tsv")] {
        command.arg(flag).arg(folder.path().join(name));
    }
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    let child = Running(command.spawn().map_err(not_started)?);
    progress.begin(stage, STEPS);
    child.follow(progress)?;
    read_hits(&folder.path().join("hits.tsv"), queries, database)
        .map_err(|cause| Error::Program(format!("cannot read the hits that DIAMOND wrote: {cause}").into()))
}

fn not_started(cause: io::Error) -> Error {
    Error::Program(match cause.kind() {
        io::ErrorKind::NotFound => message!(
            "sequences are compared by DIAMOND, but no program `diamond` is on the PATH. Install it with \
             `apt install diamond-aligner`, `conda install -c bioconda diamond` or `brew install diamond`. Or \
             give hits of your own with ",
            OptionKey::new("hits")
        ),
        _ => format!("cannot start DIAMOND: {cause}").into(),
    })
}

/// Names each sequence by its place. The file is locked while the handle lives.
fn write_fasta(path: &Path, sequences: &[&[u8]]) -> io::Result<File> {
    let mut out = BufWriter::new(File::create(path)?);
    // Elsewhere a lock would keep DIAMOND out. Without locks, an abandoned folder only takes space.
    #[cfg(unix)]
    let _ = out.get_ref().try_lock();
    for (place, sequence) in sequences.iter().enumerate() {
        writeln!(out, ">{place}")?;
        out.write_all(sequence)?;
        writeln!(out)?;
    }
    Ok(out.into_inner()?)
}

/// Ctrl-C ends a process before it can tidy up.
fn clear_abandoned_folders() {
    for entry in fs::read_dir(std::env::temp_dir()).into_iter().flatten().flatten() {
        let is_abandoned = |database: File| {
            cfg!(unix) && database.metadata().is_ok_and(|it| it.len() > 0) && database.try_lock().is_ok()
        };
        if entry.file_name().to_string_lossy().starts_with(FOLDER_PREFIX)
            && File::open(entry.path().join(DATABASE)).is_ok_and(is_abandoned)
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Ends the program if the work is left early. If mnet itself is killed, the program's next line of log does.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

impl Running {
    /// Waits for the end, and turns the log into progress.
    fn follow(mut self, progress: &dyn Progress) -> Result<(), Error> {
        let (sender, log) = mpsc::channel();
        if let Some(stderr) = self.0.stderr.take() {
            let mut lines = BufReader::new(stderr).split(b'\n').map_while(Result::ok);
            std::thread::spawn(move || lines.try_for_each(|line| sender.send(line)));
        }
        let (mut last_lines, mut done) = (VecDeque::new(), 0);
        loop {
            checkpoint();
            let line = match log.recv_timeout(POLL_EVERY) {
                Ok(line) => String::from_utf8_lossy(&line).trim().to_owned(),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            let reached = share_done(&line).map_or(0, |share| (share * STEPS as f64) as u64).max(done);
            progress.advance(reached - std::mem::replace(&mut done, reached));
            last_lines.extend((!line.is_empty()).then_some(line));
            last_lines.drain(..last_lines.len().saturating_sub(LINES_KEPT));
        }
        let status = self.0.wait().map_err(not_started)?;
        if status.success() {
            return Ok(());
        }
        let log: String = last_lines.iter().map(|line| format!("\n  {line}")).collect();
        Err(Error::Program(format!("DIAMOND failed ({status}), so nothing was written{log}").into()))
    }
}

/// From `Processing query block 1, reference block 1/2, shape 3/16.` A block's alignments follow its shapes,
/// and take about a third as long.
fn share_done(line: &str) -> Option<f64> {
    let fraction = |key: &str| {
        let (part, whole) = line.split_once(key)?.1.split([',', '.']).next()?.split_once('/')?;
        Some((part.parse::<f64>().ok()? - 1.0, whole.parse::<f64>().ok()?))
    };
    let ((block, blocks), (shape, shapes)) = (fraction("reference block ")?, fraction("shape ")?);
    Some(((block + 0.75 * shape / shapes) / blocks).min(1.0))
}

fn read_hits(path: &Path, queries: &[&[u8]], database: &[&[u8]]) -> io::Result<Hits> {
    let parse = |line: &str| -> Option<(usize, Hit)> {
        let [query, subject, identity, length, bits] = line.split('\t').collect::<Vec<_>>()[..] else {
            return None;
        };
        let (query, subject): (usize, u32) = (query.parse().ok()?, subject.parse().ok()?);
        let longer = queries.get(query)?.len().max(database.get(subject as usize)?.len());
        Some((
            query,
            Hit::of_columns(
                subject,
                bits.parse().ok()?,
                identity.parse().ok()?,
                length.parse().ok()?,
                longer,
            )?,
        ))
    };
    let mut rows = vec![Vec::new(); queries.len()];
    for line in BufReader::new(File::open(path)?).lines() {
        let line = line?;
        let (query, hit) = parse(&line)
            .ok_or_else(|| io::Error::other(format!("{} is no hit", mnet_tabular::quoted(&line))))?;
        rows[query].push(hit);
    }
    Ok(Hits::from_rows(rows))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_log_tells_how_far_the_search_is() {
        let line = "Processing query block 1, reference block 2/2, shape 9/16, index chunk 1/4.";
        assert_eq!(super::share_done(line), Some((1.0 + 0.75 / 2.0) / 2.0));
        assert_eq!(super::share_done("Masking reference...  [0.005s]"), None);
    }
}
