//! Work that lets other Python threads run, and that Ctrl-C stops.

use mnet_interrupt::MOST_THREADS;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::failure::Failure;

/// A `threads` argument: a number, or `None` for all cores.
#[derive(Clone, Copy, Default)]
pub struct Threads(usize);

impl FromPyObject<'_, '_> for Threads {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        match object.extract::<Option<i64>>()? {
            None => Ok(Self::default()),
            Some(count @ 1..=MOST_THREADS) => Ok(Self(count as usize)),
            Some(count) => Err(PyValueError::new_err(format!(
                "threads must be from 1 to {MOST_THREADS}, or None for all cores, not {count}"
            ))),
        }
    }
}

impl Threads {
    /// Does `work` without the interpreter lock. An exception from a signal handler ends it at its next
    /// [`mnet_interrupt::checkpoint`], and is raised once no thread is working any more.
    pub fn run<T: Send>(
        self,
        py: Python<'_>,
        work: impl FnOnce() -> Result<T, Failure> + Send,
    ) -> PyResult<T> {
        // A daemon thread cannot attach while the interpreter shuts down.
        let check_signals = || Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
        let outcome = py.detach(|| mnet_interrupt::run(self.0, work, check_signals));
        let finished = outcome.map_err(|cause| PyRuntimeError::new_err(cause.to_string()))??;
        finished.map_err(PyErr::from)
    }
}
