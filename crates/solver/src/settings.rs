//! A checked choice of a method and of how it is fitted.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::SettingError;
use crate::method::Method;

/// Whether rarer terms count for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weighting {
    /// A term weighs the log of all labels over its own.
    Weighted,
    /// Every term weighs 1.
    Unweighted,
}

/// One method, with a parameter that is in range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    method: Method,
    labels: Weighting,
    /// Learn the weights from every term, not from a sketch.
    pub exact: bool,
    /// Seeds all that the method draws at random.
    pub seed: u64,
}

impl Settings {
    /// The `method` with weighted labels if it can use them, the sketch, and seed 0.
    pub fn new(method: Method) -> Result<Self, SettingError> {
        if let Some((parameter, Some(value))) = method.parameter() {
            method.with(parameter.name, value)?;
        }
        Ok(Self { method, labels: Weighting::Weighted, exact: false, seed: 0 })
    }

    /// The same with the parameter `name` at `value`.
    pub fn with(self, name: &str, value: f64) -> Result<Self, SettingError> {
        Ok(Self { method: self.method.with(name, value)?, ..self })
    }

    /// The same with this weighting, for a method that can weigh labels.
    pub fn with_labels(self, labels: Weighting) -> Self {
        Self { labels: if self.method.uses("labels") { labels } else { self.labels }, ..self }
    }

    /// The same with the weights learned from every term, or from a sketch.
    pub fn with_exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// The same with another seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The method and its parameter.
    pub fn method(&self) -> Method {
        self.method
    }

    /// The weighting that the method uses.
    pub fn labels(&self) -> Weighting {
        if self.method.uses("labels") { self.labels } else { Weighting::Unweighted }
    }

    /// The parameter's name and value, unless there is none or it is still to be chosen.
    pub fn parameter(&self) -> Option<(&'static str, f64)> {
        self.method.parameter().and_then(|(parameter, value)| Some((parameter.name, value?)))
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.method)?;
        self.parameter().iter().try_for_each(|(name, value)| write!(out, ", {name} {value}"))?;
        if self.method.uses("labels") { write!(out, ", {} labels", self.labels) } else { Ok(()) }
    }
}

impl fmt::Display for Weighting {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Weighted => "weighted",
            Self::Unweighted => "unweighted",
        })
    }
}
