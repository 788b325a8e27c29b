//! Everything that goes to standard error: bars on a terminal, plain lines elsewhere.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use mnet::{Message, Progress};
use mnet_report::peak_memory;

/// How often a log hears of a stage that is still running.
const LOG_EVERY: Duration = Duration::from_secs(5);

pub struct Console {
    quiet: bool,
    started: Instant,
    stage: Mutex<Option<Stage>>,
    closes: AtomicBool,
}

struct Stage {
    /// Hidden, but still counting, when standard error is no terminal.
    bar: ProgressBar,
    logged: Instant,
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self { quiet, started: Instant::now(), stage: Mutex::new(None), closes: AtomicBool::new(true) }
    }

    /// Ends any stage, and tells the user something.
    pub fn note(&self, message: impl Display) {
        self.end_stage();
        if !self.quiet {
            say(message.to_string().trim_end());
        }
    }

    pub fn error(&self, message: &Message) {
        self.end_stage();
        say(format_args!("error: {}", crate::flags::spelled(message)));
    }

    /// For commands that a shell may run each time it starts.
    pub fn omit_closing_line(&self) {
        self.closes.store(false, Ordering::Relaxed);
    }

    /// The closing line, with time and memory.
    pub fn close(&self) {
        if !self.closes.load(Ordering::Relaxed) {
            return;
        }
        let memory =
            peak_memory().map_or(String::new(), |bytes| format!(", peak memory {} MB", bytes / 1_000_000));
        self.note(format_args!("Done in {:.2} s{memory}", self.started.elapsed().as_secs_f64()));
    }

    /// Standard output, once no bar is in its way.
    pub fn stdout(&self) -> io::StdoutLock<'static> {
        self.end_stage();
        io::stdout().lock()
    }

    fn end_stage(&self) {
        *self.stage() = None;
    }

    fn stage(&self) -> MutexGuard<'_, Option<Stage>> {
        self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn log(&self, message: impl Display) {
        say(format_args!("[{:.1} s] {message}", self.started.elapsed().as_secs_f64()));
    }
}

impl Progress for Console {
    fn begin(&self, stage: &str, steps: u64) {
        self.end_stage();
        if self.quiet {
            return;
        }
        let bar = if io::stderr().is_terminal() { ProgressBar::new(steps) } else { ProgressBar::hidden() };
        bar.set_length(steps);
        bar.set_message(stage.to_string());
        if bar.is_hidden() {
            self.log(stage);
        } else {
            let template = if steps > 1 {
                "{spinner} {msg} {bar:30} {percent}% {elapsed}"
            } else {
                "{spinner} {msg} {elapsed}"
            };
            bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
            bar.enable_steady_tick(Duration::from_millis(100));
        }
        *self.stage() = Some(Stage { bar, logged: Instant::now() });
    }

    fn advance(&self, steps: u64) {
        if let Some(Stage { bar, logged }) = &mut *self.stage() {
            bar.inc(steps);
            if bar.is_hidden() && logged.elapsed() >= LOG_EVERY {
                *logged = Instant::now();
                let percent = 100 * bar.position() / bar.length().unwrap_or(0).max(1);
                self.log(format_args!("{}: {percent}%", bar.message()));
            }
        }
    }
}

/// Unlike `eprintln!`, survives a closed standard error.
fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
