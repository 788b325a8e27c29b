//! The records of a FASTA file.

use std::io::{self, Read};

use mnet_tabular::read::Lines;
use mnet_tabular::{Error, quoted};
use needletail::parser::{FastaReader, FastxReader};

use crate::limits;

/// Calls `visit` with the line, header and raw sequence of each record. What it returns is a fault of that line.
pub fn for_each(
    mut lines: Lines,
    mut visit: impl FnMut(u64, &str, &[u8]) -> Result<(), String>,
) -> Result<(), Error> {
    let path = lines.path().clone();
    let top = lines.peek(|line| !is_comment(line))?;
    let first = match top.iter().find(|(_, line)| !is_comment(line)) {
        Some((number, line)) if line.trim_start().starts_with('>') => *number,
        Some((number, line)) => {
            let problem = format!("a FASTA record starts with > and a name, not with {}", quoted(line));
            return Err(Error::at_line(&path, *number, problem));
        }
        None => return Err(Error::in_file(&path, "it is empty")),
    };
    let mut text = Text { lines, number: first - 1, line: String::new(), used: 0, bytes: 0, failure: None };
    // Without one more line, the parser would take an empty last record for a file that was cut off.
    let mut reader = FastaReader::new((&mut text).chain(&b" \n"[..]));
    // The text is well formed by now, so only reading it can fail.
    while let Some(Ok(record)) = reader.next() {
        let (line, header) = (record.start_line_number() + first - 1, String::from_utf8_lossy(record.id()));
        visit(line, header.trim(), record.raw_seq())
            .map_err(|problem| Error::at_line(&path, line, problem))?;
    }
    drop(reader);
    text.failure.map_or(Ok(()), Err)
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with([';', '#'])
}

/// The lines as the parser wants them: trimmed, ended by LF, and with comments blanked, so that numbers stay.
struct Text {
    lines: Lines,
    /// Of the last line that was passed on.
    number: u64,
    line: String,
    used: usize,
    bytes: usize,
    failure: Option<Error>,
}

impl Text {
    fn next_line(&mut self) -> Result<(), Error> {
        let mut raw = std::mem::take(&mut self.line);
        self.used = 0;
        while let Some(number) = self.lines.read(&mut raw)? {
            self.bytes += raw.len();
            if self.bytes > limits::FASTA_BYTES {
                let problem = format!("past the limit of {} bytes of sequences", limits::FASTA_BYTES);
                return Err(Error::at_line(self.lines.path(), number, problem));
            } else if !is_comment(&raw) {
                self.line = "\n".repeat((number - self.number - 1) as usize);
                self.line.extend([raw.trim(), "\n"]);
                self.number = number;
                break;
            }
        }
        Ok(())
    }
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.used == self.line.len()
            && let Err(error) = self.next_line()
        {
            self.failure = Some(error);
            return Err(io::ErrorKind::Other.into());
        }
        let count = (&self.line.as_bytes()[self.used..]).read(buffer)?;
        self.used += count;
        Ok(count)
    }
}
