//! The methods and their parameters.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::SettingError;

/// A prediction method with its parameter. A parameter that is `None` is chosen on the training proteins.
///
/// Parsing a name gives the defaults, and `docs/methods.md` defines each method.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Method {
    /// MNet, which learns the networks' weights together with the propagated labels.
    Mnet {
        /// How much the weights follow the propagated labels, against the known ones alone.
        lambda: f64,
    },
    /// MNet's propagation with equal weights.
    Uniform,
    /// Each term's share of the training proteins.
    Frequency,
    /// GeneMANIA with simultaneous weights.
    Sw,
    /// ProMK.
    Promk {
        /// A small value picks one network, and a large one weighs all alike.
        lambda2: Option<f64>,
    },
    /// Optimised multigraph learning.
    Omg {
        /// The nearer to 1, the more the weights differ.
        r: Option<f64>,
    },
    /// Locally informative graphs.
    Lig {
        /// How many parts each network is split into.
        subgraphs: usize,
    },
    /// Multi-source k nearest neighbours.
    Msknn {
        /// How many labelled neighbours vote in each network.
        neighbours: usize,
    },
    /// The votes of neighbours and homologues, combined into calibrated probabilities.
    MnetPlus,
    /// MNet as published, whose weights are not scaled to sum 1.
    MnetPaper {
        /// As for [`Mnet`](Self::Mnet).
        lambda: f64,
    },
}

/// A method's parameter, for configs and sweeps, which set it by name.
#[derive(Debug)]
pub struct Parameter {
    /// As `--set` and result tables give it.
    pub name: &'static str,
    /// The values worth trying.
    pub range: &'static [f64],
    allows: fn(f64) -> bool,
    /// `allows` in words.
    expected: &'static str,
}

const LAMBDA: Parameter = Parameter {
    name: "lambda",
    range: &[0.0, 1e-2, 1e-1, 1e0, 1e1, 1e2, 1e3, 1e4, 1e5],
    allows: |lambda| (0.0..=1e100).contains(&lambda),
    expected: "from 0 to 1e100",
};
const LAMBDA2: Parameter = Parameter {
    name: "lambda2",
    range: &[1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7],
    allows: |lambda2| (1e-100..=1e100).contains(&lambda2),
    expected: "from 1e-100 to 1e100",
};
const R: Parameter = Parameter {
    name: "r",
    range: &[1.2, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0],
    allows: |r| r > 1.0 && r <= 1e6,
    expected: "above 1 and at most 1e6",
};
const SUBGRAPHS: Parameter = Parameter {
    name: "subgraphs",
    range: &[1.0, 5.0, 10.0, 20.0, 30.0],
    allows: |subgraphs| (1.0..=30.0).contains(&subgraphs) && subgraphs.fract() == 0.0,
    expected: "a whole number from 1 to 30",
};
const NEIGHBOURS: Parameter = Parameter {
    name: "neighbours",
    range: &[1.0, 5.0, 10.0, 20.0, 50.0, 100.0],
    allows: |neighbours| neighbours >= 1.0 && neighbours.fract() == 0.0,
    expected: "a whole number from 1 up",
};

impl Method {
    /// MNet at the paper's lambda.
    pub const MNET: Self = Self::Mnet { lambda: 1.0 };

    /// MNet as the paper defines and sets it.
    pub const MNET_PAPER: Self = Self::MnetPaper { lambda: 1.0 };

    /// Every method, with its defaults.
    pub const ALL: &[Self] = &[
        Self::MNET,
        Self::MNET_PAPER,
        Self::Uniform,
        Self::Frequency,
        Self::Sw,
        Self::Promk { lambda2: None },
        Self::Omg { r: None },
        Self::Lig { subgraphs: 5 },
        Self::Msknn { neighbours: 20 },
        Self::MnetPlus,
    ];

    /// Its name in configs, tables and model files.
    pub fn name(self) -> &'static str {
        self.description().0
    }

    /// A line for a list of methods.
    pub fn about(self) -> &'static str {
        self.description().1
    }

    fn description(self) -> (&'static str, &'static str) {
        match self {
            Self::Mnet { .. } => ("mnet", "learns the networks' weights together with the propagated labels"),
            Self::MnetPaper { .. } => {
                ("mnet-paper", "MNet as published, without scaling the weights to sum 1")
            }
            Self::Uniform => ("uniform", "MNet's propagation with equal weights"),
            Self::Frequency => {
                ("frequency", "each term's share of the training proteins, whatever the networks say")
            }
            Self::Sw => ("sw", "GeneMANIA with simultaneous weights"),
            Self::Promk { .. } => {
                ("promk", "weighs networks by how smooth the propagated labels are on them")
            }
            Self::Omg { .. } => ("omg", "optimised multigraph learning"),
            Self::Lig { .. } => ("lig", "weighs the parts of each network on their own"),
            Self::Msknn { .. } => ("msknn", "votes of each network's nearest labelled neighbours"),
            Self::MnetPlus => {
                ("mnet-plus", "votes of neighbours and homologues, combined into calibrated probabilities")
            }
        }
    }

    /// Whether it uses the setting with this key in a config: `labels`, `exact`, or a parameter's name.
    pub fn uses(self, key: &str) -> bool {
        match key {
            "labels" => matches!(self, Self::Mnet { .. } | Self::MnetPaper { .. } | Self::MnetPlus),
            "exact" => !matches!(
                self,
                Self::Uniform | Self::Frequency | Self::Sw | Self::Msknn { .. } | Self::MnetPlus
            ),
            name => self.parameter().is_some_and(|(parameter, _)| parameter.name == name),
        }
    }

    /// Its parameter, if it has one, with the value, unless that is still to be chosen.
    pub fn parameter(self) -> Option<(&'static Parameter, Option<f64>)> {
        match self {
            Self::Mnet { lambda } | Self::MnetPaper { lambda } => Some((&LAMBDA, Some(lambda))),
            Self::Promk { lambda2 } => Some((&LAMBDA2, lambda2)),
            Self::Omg { r } => Some((&R, r)),
            Self::Lig { subgraphs } => Some((&SUBGRAPHS, Some(subgraphs as f64))),
            Self::Msknn { neighbours } => Some((&NEIGHBOURS, Some(neighbours as f64))),
            Self::Uniform | Self::Frequency | Self::Sw | Self::MnetPlus => None,
        }
    }

    /// The same method with its parameter `name` at `value`, which must be in range.
    pub fn with(self, name: &str, value: f64) -> Result<Self, SettingError> {
        let Some((parameter, _)) = self.parameter().filter(|(parameter, _)| parameter.name == name) else {
            return Err(SettingError::UnknownParameter { name: name.into(), method: self.name() });
        };
        if !(parameter.allows)(value) {
            return Err(SettingError::OutOfRange {
                name: parameter.name,
                expected: parameter.expected,
                value,
            });
        }
        Ok(match self {
            Self::Mnet { .. } => Self::Mnet { lambda: value },
            Self::MnetPaper { .. } => Self::MnetPaper { lambda: value },
            Self::Promk { .. } => Self::Promk { lambda2: Some(value) },
            Self::Omg { .. } => Self::Omg { r: Some(value) },
            Self::Lig { .. } => Self::Lig { subgraphs: value as usize },
            Self::Msknn { .. } => Self::Msknn { neighbours: value as usize },
            Self::Uniform | Self::Frequency | Self::Sw | Self::MnetPlus => self,
        })
    }
}

impl FromStr for Method {
    type Err = SettingError;

    fn from_str(name: &str) -> Result<Self, SettingError> {
        Self::ALL.iter().copied().find(|method| method.name() == name).ok_or_else(|| {
            let known: Vec<&str> = Self::ALL.iter().map(|method| method.name()).collect();
            SettingError::UnknownMethod { name: name.into(), known: known.join(", ") }
        })
    }
}

impl fmt::Display for Method {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}
