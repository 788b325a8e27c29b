//! The guess to beat: every protein gets each term's share of the training proteins.

use serde::{Deserialize, Serialize};

use super::Method;
use crate::{Description, Error, Problem, Settings, Sink, Tile};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Frequency;

impl Method for Frequency {
    const DESCRIPTION: Description = Description {
        name: "frequency",
        about: "each term's share of the training proteins, whatever the networks say",
        weighs_labels: false,
        parameters: &[],
    };

    fn fit(_: &Problem, _: &Settings) -> Result<Self, Error> {
        Ok(Self)
    }

    fn score(&self, problem: &Problem, proteins: &[u32], sink: Sink) -> Result<(), Error> {
        let shares: Vec<f32> = problem.frequencies().iter().map(|&share| share as f32).collect();
        (0..proteins.len())
            .for_each(|place| sink(Tile { places: &[place], terms: 0..shares.len(), values: &shares }));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use nalgebra::DMatrix;

    use crate::testing::Example;

    #[test]
    fn gives_each_terms_share() {
        let example = Example::new(10);
        let (y, trained) = (example.dense_labels(), example.dense_clamp().trace());
        let shares = DMatrix::from_fn(y.nrows(), y.ncols(), |_, term| y.column(term).sum() / trained);
        example.assert_scores(&example.fit("frequency", []), &shares);
    }
}
