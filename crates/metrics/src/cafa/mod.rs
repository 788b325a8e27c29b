//! CAFA's protein-centric assessment of anyone's predictions. `docs/studies.md` defines it.
//!
//! Each score is reduced on reading to the number of thresholds that it passes. A protein's terms are then
//! visited once, from the highest down, so nothing grows with proteins times terms or times thresholds.

mod accretion;
mod assessment;
mod curve;
mod predictions;
mod results;
mod rules;
mod truth;

pub use assessment::{AccretionSource, Assessment};
pub use curve::{Curve, Optimum, Point};
pub use results::{AspectResult, Assessed};
pub use rules::{Normalisation, Rules};
