//! The evidence about a panel of proteins.
//!
//! Each kind of evidence is a poll: it gives every training protein a weight, and a term gets its members'
//! total. A protein's own weight is set to zero, which describes a training protein as a new one would be.

use mnet_graph::Sparse;
use mnet_learn::vectorised;

use super::features::Evidence;
use crate::kernel::{Row, WIDTH, multiply};
use crate::sparse::{row_entries, row_indices, row_sums};
use crate::system::{Form, Solution, System};
use crate::{AspectProblem, Error};

/// Networks that get a poll each. With more, the lightest share one.
const MOST_POLLED_NETWORKS: usize = 16;
/// MNet drops networks that add little to the others, but they still reach proteins that those do not. So this
/// share of the weight is spread evenly.
const EVEN_SHARE: f64 = 0.15;
/// Looser than for a score: the classifier learns from polls that are solved just as loosely.
const TOLERANCE: f32 = 2e-3;

/// What the polls need, whichever proteins they are about.
pub(super) struct Sources<'a> {
    problem: &'a AspectProblem,
    /// Each with what a training protein adds to its diagonal.
    systems: Vec<(System, f32)>,
    /// The composite of all networks, normalised anew.
    pub even: Sparse,
    /// The inverse length of each of its rows.
    per_length: Vec<f32>,
    /// The heaviest networks.
    named: Vec<&'a Sparse>,
    rest: Option<Sparse>,
    /// For each polled network, each protein's log degree on a common scale.
    degrees: Vec<Vec<f32>>,
    tolerance: f32,
}

/// One kind of evidence. Each lane is a protein.
pub(super) struct Poll {
    /// For each term.
    pub votes: Vec<Row>,
    /// The weight of all training proteins.
    pub turnout: Row,
}

impl<'a> Sources<'a> {
    pub fn new(problem: &'a AspectProblem, weights: &[f64]) -> Self {
        let networks = &problem.networks;
        let diagonal =
            |base: f32, held: f32| problem.trained.iter().map(|&t| base + held * f32::from(t)).collect();
        let widened: Vec<f64> = weights
            .iter()
            .map(|weight| (1.0 - EVEN_SHARE) * weight + EVEN_SHARE / weights.len() as f64)
            .collect();
        let even = renormalised(networks.composite(&widened));
        // The small diagonals keep long unlabelled chains from slowing the solves.
        let systems = vec![
            (System::new(Form::Squared, networks.composite(weights), diagonal(0.02, 1.0)), 1.0),
            (System::new(Form::Squared, even.clone(), diagonal(0.2, 1.0)), 1.0),
            (System::new(Form::Plain, even.clone(), diagonal(1.3, 0.3)), 0.3),
        ];

        let mut order: Vec<usize> = (0..weights.len()).collect();
        order.sort_by(|&a, &b| weights[b].total_cmp(&weights[a]));
        let (named, rest) = order.split_at(order.len().min(MOST_POLLED_NETWORKS));
        let shares: Vec<f64> =
            (0..weights.len()).map(|m| if rest.contains(&m) { widened[m] } else { 0.0 }).collect();
        let rest = (!rest.is_empty()).then(|| renormalised(networks.composite(&shares)));
        let named = named.iter().map(|&m| &networks.matrices()[m]).collect();
        let per_length = row_sums(&even, |weight| weight * weight)
            .iter()
            .map(|sum| (sum + 1e-12).sqrt().recip())
            .collect();
        let mut sources = Self {
            problem,
            systems,
            even,
            per_length,
            named,
            rest,
            degrees: Vec::new(),
            tolerance: TOLERANCE,
        };
        let log_degrees = |matrix: &Sparse| {
            (0..matrix.rows()).map(|i| (row_indices(matrix, i).len() as f32).ln_1p()).collect()
        };
        sources.degrees = sources.polled().map(log_degrees).collect();
        sources
    }

    pub fn polled(&self) -> impl Iterator<Item = &Sparse> {
        self.named.iter().copied().chain(&self.rest)
    }

    /// Polls the training proteins about up to a panel of `proteins`.
    pub fn gather(&self, proteins: &[u32]) -> Result<Evidence, Error> {
        let (mut panel, mut solution) = (vec![Row::ZERO; self.problem.trained.len()], Solution::default());
        let propagated = self.by_propagation(proteins, &mut panel, &mut solution)?;
        let diffusion = &mut solution.x;
        let by_labels = self.by_labels(proteins, &propagated[propagated.len() - 1], diffusion, &mut panel);
        let by_closeness = self.by_closeness(proteins, &mut panel, diffusion);
        let degrees: Vec<Row> = self.degrees.iter().map(|degrees| across(proteins, degrees)).collect();
        self.weigh_by_degrees(&degrees, &mut panel);
        let by_degrees = self.poll(proteins, &mut panel);
        let by_neighbours = |matrix: &Sparse| {
            spread_rows(matrix, proteins, &mut panel);
            self.poll(proteins, &mut panel)
        };
        let neighbours = self.polled().map(by_neighbours).collect();
        let wide = propagated.into_iter().chain(by_labels).chain(by_closeness).chain([by_degrees]);
        Ok(Evidence::new(wide, neighbours, degrees))
    }

    /// One poll for each system. The last is a diffusion, whose weights stay in `solution`.
    fn by_propagation(
        &self,
        proteins: &[u32],
        zeros: &mut [Row],
        solution: &mut Solution,
    ) -> Result<Vec<Poll>, Error> {
        let lanes = || proteins.iter().map(|&protein| protein as usize).enumerate();
        lanes().for_each(|(lane, protein)| zeros[protein].0[lane] = 1.0);
        let propagate = |(system, held): &(System, f32)| {
            solution.reset(system);
            lanes().for_each(|(lane, protein)| system.start_from_unit(protein, lane, solution));
            system.solve(zeros, solution, self.tolerance)?;
            // Sherman-Morrison: the solution if the protein itself were not held to its labels.
            let mut release = Row::ZERO;
            for (lane, protein) in lanes() {
                let own = held * f32::from(self.problem.trained[protein]) * solution.x[protein].0[lane];
                release.0[lane] = (1.0 - own).max(1e-3).recip();
            }
            solution.x.iter_mut().for_each(|row| *row = *row * release);
            Ok(self.poll(proteins, &mut solution.x))
        };
        self.systems.iter().map(propagate).collect()
    }

    /// Polls that look at the voters' own labels: those anywhere that agree with the diffusion's `outcome`, those
    /// nearby that do, and all nearby with one vote to share among their labels.
    fn by_labels(&self, proteins: &[u32], outcome: &Poll, diffusion: &[Row], panel: &mut [Row]) -> [Poll; 3] {
        let cosines = self.agreement(outcome);
        let labels = |protein| row_indices(&self.problem.labels, protein).len().max(1) as f32;
        let weights: [&dyn Fn(usize) -> Row; 3] = [
            &|voter| squared(squared(cosines[voter])),
            &|voter| diffusion[voter] * squared(cosines[voter]),
            &|voter| diffusion[voter] * labels(voter).recip(),
        ];
        weights.map(|weight| {
            panel.iter_mut().enumerate().for_each(|(voter, row)| *row = weight(voter));
            self.poll(proteins, panel)
        })
    }

    /// Polls of those who share the protein's neighbours, and of its very closest neighbours.
    fn by_closeness(&self, proteins: &[u32], rows: &mut [Row], scratch: &mut [Row]) -> [Poll; 2] {
        let per_length = across(proteins, &self.per_length);
        spread_rows(&self.even, proteins, rows);
        self.weigh_by_shared_neighbours(rows, per_length, scratch);
        rows.iter_mut().for_each(|weight| *weight = squared(*weight * per_length));
        [self.poll(proteins, scratch), self.poll(proteins, rows)]
    }

    fn poll(&self, proteins: &[u32], weights: &mut [Row]) -> Poll {
        proteins.iter().enumerate().for_each(|(lane, &protein)| weights[protein as usize].0[lane] = 0.0);
        let mut votes = vec![Row::ZERO; self.problem.terms.len()];
        multiply(
            &self.problem.members,
            weights,
            #[inline(always)]
            |term, sum| votes[term] = sum,
        );
        let voters = weights.iter().zip(&self.problem.trained).filter(|(_, trained)| **trained);
        Poll { votes, turnout: voters.fold(Row::ZERO, |sum, (&weight, _)| sum + weight) }
    }

    /// The cosine between each training protein's labels and the `poll`'s votes.
    fn agreement(&self, poll: &Poll) -> Vec<Row> {
        let length = poll.votes.iter().fold(Row::ZERO, |sum, &votes| sum + votes * votes);
        let scale = length.map(|length| (length + 1e-20).sqrt().recip());
        let labels = &self.problem.labels;
        let mut cosines = vec![Row::ZERO; labels.rows()];
        multiply(
            labels,
            &poll.votes,
            #[inline(always)]
            |protein, sum| {
                let cosine = sum * scale * (row_indices(labels, protein).len().max(1) as f32).sqrt().recip();
                // Powers of smaller ones would be slow subnormal numbers.
                cosines[protein] = cosine.map(|cosine| if cosine > 1e-4 { cosine } else { 0.0 });
            },
        );
        cosines
    }

    /// Weighs proteins by the cubed cosine between their neighbourhoods and the panel's, which are `rows`.
    fn weigh_by_shared_neighbours(&self, rows: &[Row], per_length: Row, weights: &mut [Row]) {
        multiply(
            &self.even,
            rows,
            #[inline(always)]
            |protein, shared| {
                // Each is also a neighbour of itself, with the mean weight of both.
                let own = per_length.map(|per_length| (per_length + self.per_length[protein]).recip());
                let cosine = (shared + rows[protein] * own) * per_length * self.per_length[protein];
                weights[protein] = cosine.map(|cosine| if cosine > 1e-6 { cosine.powi(3) } else { 0.0 });
            },
        );
    }

    /// Weighs proteins by how like the panel's `own` their degrees are, which speaks where no neighbour does.
    fn weigh_by_degrees(&self, own: &[Row], weights: &mut [Row]) {
        vectorised!({
            for (protein, weight) in weights.iter_mut().enumerate() {
                let mut distance = Row([1.0; WIDTH]);
                for (&own, degrees) in own.iter().zip(&self.degrees) {
                    let gap = own.map(|own| own - degrees[protein]);
                    distance += gap * gap * 0.25;
                }
                *weight = distance.map(|distance| distance.powi(4).recip());
            }
        });
    }
}

/// The `values` of `proteins`, one in each lane.
fn across(proteins: &[u32], values: &[f32]) -> Row {
    Row::from_fn(|lane| proteins.get(lane).map_or(0.0, |&protein| values[protein as usize]))
}

fn squared(row: Row) -> Row {
    row * row
}

/// Makes each lane of `panel` the row of one of `proteins`.
fn spread_rows(matrix: &Sparse, proteins: &[u32], panel: &mut [Row]) {
    panel.fill(Row::ZERO);
    for (lane, &protein) in proteins.iter().enumerate() {
        row_entries(matrix, protein as usize).for_each(|(other, weight)| panel[other].0[lane] = weight);
    }
}

/// W_ij / sqrt(d_i d_j) once more, so that proteins in few networks count as much as those in many.
fn renormalised(mut composite: Sparse) -> Sparse {
    let scale: Vec<f32> =
        row_sums(&composite, |weight| weight).iter().map(|degree| degree.sqrt().recip()).collect();
    for (i, mut row) in composite.outer_iterator_mut().enumerate() {
        row.iter_mut().for_each(|(j, weight)| *weight = *weight * scale[i] * scale[j]);
    }
    composite
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::methods::plus::term_profiles::TermProfiles;
    use crate::testing::{Example, assert_close};

    #[test]
    fn a_training_protein_is_described_as_if_it_had_no_labels() {
        let example = Example::new(18);
        let (known, weights) = (example.problem(), [0.5, 0.3, 0.2]);
        let hidden = known.without(&[7]);
        assert!(known.trained[7] && !hidden.trained[7]);
        let profiles = TermProfiles::new(&hidden, &Sources::new(&hidden, &weights));
        let features = |problem: &AspectProblem| {
            let evidence =
                Sources { tolerance: 1e-6, ..Sources::new(problem, &weights) }.gather(&[7]).unwrap();
            let all = (0..problem.terms.len()).flat_map(|term| evidence.describe(term, &profiles));
            all.map(|feature| f64::from(feature.0[0])).collect::<Vec<_>>()
        };
        assert_close(&features(&known), &features(&hidden), 0.01);
    }
}
