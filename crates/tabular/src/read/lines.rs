//! The lines of a plain or gzipped file, streamed.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::frame::Frame;
use crate::error::Error;
use crate::limits;

/// The path that means standard input.
pub const STDIN: &str = "-";

const BUFFER: usize = 1 << 16;
const LINES_BETWEEN_CHECKPOINTS: u64 = 256;
const GZIP: &[u8] = b"\x1f\x8b";
const NOT_TEXT: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "a zip archive or an Excel workbook (unpack it, or save the sheet as text)"),
    (b"\xd0\xcf\x11\xe0", "an Excel workbook (save the sheet as text)"),
    (b"MATLAB ", "a MATLAB file (scripts/convert_mat.py converts it)"),
    (b"BZh9", "a bzip2 archive (unpack it)"),
    (b"\xfd7zXZ", "an xz archive (unpack it)"),
    (b"\x28\xb5\x2f\xfd", "a zstd archive (unpack it)"),
    (b"%PDF-", "a PDF document"),
];

/// Opens a path as text.
pub type Opener<'a> = &'a (dyn Fn(&Path) -> Result<Lines, Error> + Sync);

/// The lines that hold more than spaces, numbered as an editor numbers them. LF, CRLF and CR end a line.
pub struct Lines {
    path: Arc<Path>,
    reader: Box<dyn BufRead + Send>,
    number: u64,
    after_return: bool,
    ahead: VecDeque<(u64, String)>,
    /// Stands in for the text, which is then empty.
    pub(super) frame: Option<Frame>,
}

impl Lines {
    /// Opens a file, or standard input for [`STDIN`].
    pub fn open(path: &Path) -> Result<Self, Error> {
        static IS_TAKEN: AtomicBool = AtomicBool::new(false);
        if path == STDIN && IS_TAKEN.swap(true, Ordering::Relaxed) {
            return Err(Error::in_file(path, "standard input can be read only once; name a file"));
        } else if path == STDIN {
            return Self::new(path, io::stdin());
        }
        Self::new(path, File::open(path).map_err(|cause| unreadable(path, cause))?)
    }

    /// Reads `source`, which messages call `path`.
    pub fn new(path: &Path, mut source: impl Read + Send + 'static) -> Result<Self, Error> {
        let mut magic = Vec::new();
        (&mut source).take(8).read_to_end(&mut magic).map_err(|cause| unreadable(path, cause))?;
        if let Some(&(_, looks_like)) = NOT_TEXT.iter().find(|(start, _)| magic.starts_with(start)) {
            return Err(Error::wrong_kind(path, looks_like, "text"));
        }
        let gzipped = magic.starts_with(GZIP);
        let source = BufReader::with_capacity(BUFFER, Cursor::new(magic).chain(source));
        let bytes: Box<dyn Read + Send> =
            if gzipped { Box::new(MultiGzDecoder::new(source)) } else { Box::new(source) };
        let text = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .strip_bom(true)
            .build_with_buffer(bytes, vec![0; BUFFER])
            .map_err(|cause| unreadable(path, cause))?;
        Ok(Self::of_text(path, text))
    }

    /// A table in memory, which messages call `path`.
    pub fn of_frame(path: &Path, frame: Frame) -> Self {
        Self { frame: Some(frame), ..Self::of_text(path, io::empty()) }
    }

    fn of_text(path: &Path, text: impl Read + Send + 'static) -> Self {
        let (path, reader) = (path.into(), Box::new(BufReader::with_capacity(BUFFER, text)));
        Self { path, reader, number: 0, after_return: false, ahead: VecDeque::new(), frame: None }
    }

    pub fn path(&self) -> &Arc<Path> {
        &self.path
    }

    /// The text that has been neither read nor peeked at, for a format that has no lines.
    pub fn text(&mut self) -> &mut dyn BufRead {
        &mut self.reader
    }

    /// Puts the next line in `line` and gives its number, or `None` at the end.
    pub fn read(&mut self, line: &mut String) -> Result<Option<u64>, Error> {
        match self.ahead.pop_front() {
            Some((number, text)) => {
                *line = text;
                Ok(Some(number))
            }
            // A list that is read line by line may come as a frame.
            None if let Some(frame) = &self.frame => {
                *line = frame.spelled_row(self.number as usize).join("\t");
                self.number += 1;
                Ok((self.number <= frame.height() as u64).then_some(self.number))
            }
            None => self.read_from_source(line),
        }
    }

    /// The next `count` lines, which are not used up.
    pub fn peek_first(&mut self, mut count: usize) -> Result<Vec<(u64, String)>, Error> {
        self.peek(|line| {
            // Long lines count as several, which bounds the memory.
            count = count.saturating_sub(1 + line.len() / BUFFER);
            count == 0
        })
    }

    /// Looks at the coming lines without using them up, until `enough` says so of one.
    pub fn peek(&mut self, mut enough: impl FnMut(&str) -> bool) -> Result<Vec<(u64, String)>, Error> {
        let mut line = String::new();
        let mut done = self.ahead.iter().any(|(_, line)| enough(line));
        while !done && let Some(number) = self.read_from_source(&mut line)? {
            done = enough(&line);
            self.ahead.push_back((number, line.clone()));
        }
        Ok(self.ahead.iter().cloned().collect())
    }

    fn read_from_source(&mut self, line: &mut String) -> Result<Option<u64>, Error> {
        let mut bytes = std::mem::take(line).into_bytes();
        loop {
            bytes.clear();
            let ended = self.fill(&mut bytes)?;
            self.number += 1;
            if self.number.is_multiple_of(LINES_BETWEEN_CHECKPOINTS) {
                mnet_interrupt::checkpoint();
            }
            if !bytes.trim_ascii().is_empty() {
                let broken = |_| Error::at_line(&self.path, self.number, "this is not UTF-8 text");
                *line = String::from_utf8(bytes).map_err(broken)?;
                return Ok(Some(self.number));
            }
            if !ended {
                return Ok(None);
            }
        }
    }

    /// Appends one line, and tells whether a line end closed it.
    fn fill(&mut self, line: &mut Vec<u8>) -> Result<bool, Error> {
        loop {
            let buffer = self.reader.fill_buf().map_err(|cause| unreadable(&self.path, cause))?;
            let Some(&first) = buffer.first() else { return Ok(false) };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            if line.len() > limits::LINE_BYTES {
                let problem = format!("the line is longer than the limit of {} bytes", limits::LINE_BYTES);
                return Err(Error::at_line(&self.path, self.number + 1, problem));
            }
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(used);
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

fn unreadable(path: &Path, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => {
            Error::in_file(path, format!("the gzip data is cut off or damaged ({cause}); get the file again"))
        }
        _ => Error::Read { path: path.into(), cause },
    }
}
