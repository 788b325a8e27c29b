//! The guess to beat: every protein gets each term's share of the training proteins.

use super::by_aspect::{AspectMethod, Prepared};
use crate::{AspectProblem, DenseTile};

#[derive(Debug)]
pub(crate) struct Frequency;

impl AspectMethod for Frequency {
    fn prepare<'a>(&'a self, problem: &'a AspectProblem) -> Prepared<'a> {
        let shares: Vec<f32> = problem.frequencies().iter().map(|&share| share as f32).collect();
        Box::new(move |proteins, sink| {
            (0..proteins.len())
                .for_each(|at| sink(DenseTile { places: &[at], terms: 0..shares.len(), values: &shares }));
            Ok(())
        })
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
