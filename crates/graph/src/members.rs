//! Which term sizes are kept.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The fewest and the most proteins that a kept term has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Members {
    pub min: usize,
    /// `None` for no limit.
    pub max: Option<usize>,
}

impl Members {
    /// The paper's.
    pub const PAPER: Self = Self { min: 10, max: Some(300) };
    /// Every term that there is anything to learn from.
    pub const WHOLE: Self = Self { min: 3, max: None };

    pub fn admits(self, size: usize) -> bool {
        size >= self.min && self.max.is_none_or(|max| size <= max)
    }
}

impl fmt::Display for Members {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.max {
            Some(max) => write!(out, "{} to {max}", self.min),
            None => write!(out, "{} or more", self.min),
        }
    }
}

/// The option `max-members`: a number, or `none` for no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "toml::Value", into = "toml::Value")]
pub struct MaxMembers(pub Option<usize>);

impl FromStr for MaxMembers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "none" | "inf" => Ok(Self(None)),
            number => {
                number.parse().map(|max| Self(Some(max))).map_err(|_| "expected a whole number, or none")
            }
        }
    }
}

impl TryFrom<toml::Value> for MaxMembers {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

impl From<MaxMembers> for toml::Value {
    fn from(max: MaxMembers) -> Self {
        max.0.and_then(|max| i64::try_from(max).ok()).map_or("none".into(), Self::Integer)
    }
}
