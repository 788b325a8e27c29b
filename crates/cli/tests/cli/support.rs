//! Running the binary, a small data set, and reading tables back.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use flate2::read::MultiGzDecoder;
use tempfile::TempDir;

/// The flags for [`Sandbox::with_modules`].
pub const MODULES: &str = "--network networks --annotations labels.tsv --min-members 2";

/// A table's row, by column name.
pub type Record = BTreeMap<String, String>;

/// A folder of its own in which to run `mnet`, and perhaps one to use as the PATH.
pub struct Sandbox(TempDir, Option<PathBuf>);

#[derive(Debug)]
pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap(), None)
    }

    /// From now on, programs are looked for only in this folder of the sandbox.
    pub fn with_programs_in(self, folder: &str) -> Self {
        let path = self.path(folder);
        Self(self.0, Some(path))
    }

    /// Proteins P0 to P119 in six modules, by their number modulo 6. The network `good` follows the modules and
    /// `noise` does not. Those below P108 have their module's term M and some of 80 rarer terms R. X1 and X2 are
    /// joined only to each other. `folds.tsv` has five folds.
    pub fn with_modules() -> Self {
        let sandbox = Self::new();
        let lines = |line: &dyn Fn(usize) -> String, count| (0..count).map(line).collect::<String>();
        let edges = |p: usize, steps: [usize; 3]| {
            steps.map(|step| format!("P{p}\tP{}\t{}\n", (p + step) % 120, 1 + p % 5)).concat()
        };
        sandbox.write("networks/good.tsv", lines(&|p| edges(p, [6, 18, 42]), 120) + "X1\tX2\t1\n");
        sandbox.write("networks/noise.tsv", lines(&|p| edges(p, [1, 8, 24]), 120));
        let labels = |p: usize| format!("P{p}\tM{}\nP{p}\tR{}\nP{p}\tR{}\n", p % 6, p % 42, 42 + p * 7 % 38);
        sandbox.write("labels.tsv", lines(&labels, 108));
        sandbox.write("folds.tsv", lines(&|p| format!("P{p}\t{}\n", 1 + p % 5), 120));
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// A file's text, unzipped if its name says so.
    pub fn read(&self, name: &str) -> String {
        let bytes = fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"));
        let mut text = String::new();
        if name.ends_with(".gz") {
            MultiGzDecoder::new(&bytes[..]).read_to_string(&mut text)
        } else {
            (&bytes[..]).read_to_string(&mut text)
        }
        .unwrap();
        text
    }

    pub fn table(&self, name: &str) -> Vec<Record> {
        table(&self.read(name))
    }

    pub fn run_with(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mnet"));
        command.env("MNET_CACHE", self.path("cache")).envs(self.1.iter().map(|path| ("PATH", path)));
        let output = command.current_dir(&self.0).args(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Runs a command line, split at spaces, that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> Outcome {
        let outcome = self.run_with(line.split_whitespace());
        assert_eq!(outcome.code, 0, "mnet {line}\n{}", outcome.stderr);
        outcome
    }

    /// Runs a command line that must end with `code` and say each of `words`.
    #[track_caller]
    pub fn fails(&self, line: &str, code: i32, words: &[&str]) {
        let Outcome { code: found, stderr, .. } = self.run_with(line.split_whitespace());
        assert!(
            found == code && words.iter().all(|word| stderr.contains(word)),
            "mnet {line}\nexit {found}: {stderr}"
        );
    }
}

pub fn table(text: &str) -> Vec<Record> {
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let header: Vec<String> = lines.next().unwrap().collect();
    lines.map(|cells| header.iter().cloned().zip(cells).collect()).collect()
}

/// The rows that have all the given cells.
pub fn matching<'a>(rows: &'a [Record], cells: &[(&str, &str)]) -> Vec<&'a Record> {
    rows.iter().filter(|row| cells.iter().all(|&(column, cell)| row[column] == cell)).collect()
}

/// The mean of `column` over the rows that have all the given cells, of which there must be some.
#[track_caller]
pub fn mean(rows: &[Record], cells: &[(&str, &str)], column: &str) -> f64 {
    let rows = matching(rows, cells);
    assert!(!rows.is_empty(), "no row has {cells:?}");
    rows.iter().map(|row| row[column].parse::<f64>().unwrap()).sum::<f64>() / rows.len() as f64
}

/// Whether DIAMOND is installed. Otherwise says that `what` is skipped.
pub fn has_diamond(what: &str) -> bool {
    let is_there = std::process::Command::new("diamond").arg("version").output().is_ok();
    if !is_there {
        let _ = writeln!(std::io::stderr(), "skipped {what}: DIAMOND is not installed");
    }
    is_there
}

/// The folder of third parties' data, if `MNET_TEST_DATA` names one. Otherwise says that `what` is skipped.
pub fn test_data(what: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("MNET_TEST_DATA").map(|folder| Path::new(&folder).canonicalize().unwrap());
    if folder.is_none() {
        // Written directly, because the test harness hides what `eprintln!` prints.
        let _ = writeln!(std::io::stderr(), "skipped {what}: MNET_TEST_DATA is not set");
    }
    folder
}
