//! The engine's errors as Python's ordinary exceptions.

use std::fmt::Display;
use std::io;

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::wording::spelled;

/// An exception still to be raised. Each crate's error converts to it, so that `?` works.
pub struct Failure(PyErr);

impl Failure {
    /// A `ValueError`: the data or a setting is at fault.
    pub fn value(message: impl Display) -> Self {
        Self(PyValueError::new_err(message.to_string()))
    }

    /// A `RuntimeError`: the input was sound, but gave no result.
    pub fn runtime(message: impl Display) -> Self {
        Self(PyRuntimeError::new_err(message.to_string()))
    }

    /// The `OSError` that goes with `cause`, such as `FileNotFoundError`.
    pub fn os(cause: &io::Error, message: impl Display) -> Self {
        Self(io::Error::new(cause.kind(), message.to_string()).into())
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl From<mnet_store::Error> for Failure {
    fn from(error: mnet_store::Error) -> Self {
        use mnet_store::Error::{Read, Write};
        match &error {
            Read { cause, .. } | Write { cause, .. } => Self::os(cause, &error),
            _ if error.can_be_forced() => {
                Self::os(&io::ErrorKind::AlreadyExists.into(), spelled(&(&error).into()))
            }
            _ => Self::value(error),
        }
    }
}

impl From<mnet_graph::Error> for Failure {
    fn from(error: mnet_graph::Error) -> Self {
        use mnet_graph::Error::{Program, Read, Store};
        match error {
            Program(problem) => Self::runtime(spelled(&problem)),
            Store(error) => error.into(),
            Read { ref cause, .. } => Self::os(cause, &error),
            _ => Self::value(spelled(&error.message())),
        }
    }
}

impl From<mnet::Error> for Failure {
    fn from(error: mnet::Error) -> Self {
        use mnet::Error::{Config, Input, Solver, Store, Unsolved};
        match error {
            Input(error) => error.into(),
            Store(error) => error.into(),
            Config { ref cause, .. } if cause.kind() != io::ErrorKind::InvalidData => Self::os(cause, &error),
            Solver(_) | Unsolved(_) => Self::runtime(spelled(&error.message())),
            _ => Self::value(spelled(&error.message())),
        }
    }
}
