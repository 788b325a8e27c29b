//! What a method offers to set, and a checked choice of it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{SettingError, method_named};

/// A method's name and parameters.
#[derive(Debug)]
pub struct Description {
    pub name: &'static str,
    pub about: &'static str,
    /// Whether it can propagate weighted labels. The others always use unweighted ones.
    pub weighs_labels: bool,
    pub parameters: &'static [Parameter],
}

/// A number that a method depends on.
#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    /// `None` if it is to be chosen from `range` on the training proteins.
    pub default: Option<f64>,
    /// The values worth trying.
    pub range: &'static [f64],
    pub(crate) allows: fn(f64) -> bool,
    /// `allows` in words.
    pub(crate) expected: &'static str,
}

/// Whether rarer terms count for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weighting {
    Weighted,
    Unweighted,
}

/// One method with its parameters, checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    method: MethodName,
    pub labels: Weighting,
    parameters: BTreeMap<String, f64>,
    /// Learn the weights from every term, not from a sketch.
    pub exact: bool,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct MethodName(#[serde(skip)] &'static Description);

impl Settings {
    /// Takes from `given` the parameters that `method` has, and defaults for the rest.
    pub fn new(
        method: &'static Description,
        labels: Weighting,
        given: &BTreeMap<String, f64>,
        exact: bool,
        seed: u64,
    ) -> Result<Self, SettingError> {
        let labels = if method.weighs_labels { labels } else { Weighting::Unweighted };
        let mut settings =
            Self { method: MethodName(method), labels, parameters: BTreeMap::new(), exact, seed };
        for parameter in method.parameters {
            if let Some(value) = given.get(parameter.name).copied().or(parameter.default) {
                settings = settings.with(parameter.name, value)?;
            }
        }
        Ok(settings)
    }

    /// A copy with one parameter changed.
    pub fn with(&self, name: &str, value: f64) -> Result<Self, SettingError> {
        let unknown = || SettingError::UnknownParameter { name: name.into(), method: self.method().name };
        let &Parameter { name, allows, expected, .. } = self.parameter(name).ok_or_else(unknown)?;
        if !allows(value) {
            return Err(SettingError::OutOfRange { name, expected, value });
        }
        let mut changed = self.clone();
        changed.parameters.insert(name.into(), value);
        Ok(changed)
    }

    pub fn method(&self) -> &'static Description {
        self.method.0
    }

    pub fn parameter(&self, name: &str) -> Option<&'static Parameter> {
        self.method().parameters.iter().find(|parameter| parameter.name == name)
    }

    /// `None` for a parameter that is still to be chosen, or that the method lacks.
    pub fn value(&self, name: &str) -> Option<f64> {
        self.parameters.get(name).copied()
    }

    pub(crate) fn require(&self, parameter: &Parameter) -> Result<f64, SettingError> {
        self.value(parameter.name).ok_or(SettingError::Missing { name: parameter.name })
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.method().name)?;
        self.parameters.iter().try_for_each(|(name, value)| write!(out, ", {name} {value}"))?;
        if self.method().weighs_labels { write!(out, ", {} labels", self.labels) } else { Ok(()) }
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

impl PartialEq for MethodName {
    fn eq(&self, other: &Self) -> bool {
        self.0.name == other.0.name
    }
}

impl TryFrom<String> for MethodName {
    type Error = SettingError;

    fn try_from(name: String) -> Result<Self, SettingError> {
        method_named(&name).map(Self)
    }
}

impl From<MethodName> for String {
    fn from(method: MethodName) -> Self {
        method.0.name.into()
    }
}
