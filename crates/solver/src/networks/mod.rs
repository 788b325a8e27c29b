//! The normalised networks, and what can be worked out from them without any label.

mod composite;
mod gram;
mod normalised;

pub use normalised::Networks;
