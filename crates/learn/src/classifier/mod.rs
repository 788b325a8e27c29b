//! A probabilistic classifier: a neural network with two hidden layers of 32 ReLU units.

mod examples;
mod layers;
mod logistic;
mod train;

pub use examples::Examples;
pub use layers::{BLOCK, Classifier};
pub use logistic::logistic_regression;
pub use train::Schedule;
