//! Accuracy by how close a test protein's nearest labelled homologue is.

use mnet_graph::sparse::row_indices;
use mnet_graph::{Hit, Homology, Labels};
use mnet_metrics::{Measures, Metric};
use serde::{Deserialize, Serialize};

/// The test proteins of one fold with about the same best identity to a labelled protein.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct IdentityGroup {
    /// Its place in [`NAMES`](Self::NAMES).
    pub group: usize,
    /// How many there are.
    pub proteins: usize,
    /// At the threshold that is best for these proteins.
    pub fmax: f64,
    /// Likewise. `None` without an ontology.
    pub weighted_fmax: Option<f64>,
}

impl IdentityGroup {
    /// The groups, from the farthest to the closest.
    pub const NAMES: [&str; 5] = ["no homologue", "under 30%", "30% to 50%", "50% to 70%", "70% or more"];
    const LEAST_IDENTITIES: [f32; 4] = [0.0, 0.3, 0.5, 0.7];

    /// Has `measure` judge each group's places among the `test` proteins, whose own labels do not count.
    pub(super) fn of_fold<E>(
        homology: &Homology,
        labels: &Labels,
        test: &[u32],
        measure: impl Fn(&[usize]) -> Result<Measures, E>,
    ) -> Result<Vec<Self>, E> {
        let (first, mut is_tested) = (homology.reference_proteins(), vec![false; labels.members.rows()]);
        test.iter().for_each(|&protein| is_tested[protein as usize] = true);
        let is_labelled = |hit: &&Hit| match (hit.subject as usize).checked_sub(first) {
            Some(own) => !is_tested[own] && !row_indices(&labels.members, own).is_empty(),
            None => !row_indices(&labels.reference_members, hit.subject as usize).is_empty(),
        };
        let mut groups = Self::NAMES.map(|_| Vec::new());
        for (place, &protein) in test.iter().enumerate() {
            let identities =
                homology.hits.of(first + protein as usize).iter().filter(is_labelled).map(|hit| hit.identity);
            let best = identities.reduce(f32::max);
            groups[Self::LEAST_IDENTITIES.partition_point(|&least| Some(least) <= best)].push(place);
        }
        let judge = |(group, places): (usize, &Vec<usize>)| {
            let measures = measure(places)?;
            let weighted = measures.metrics().into_iter().find(|&metric| metric == Metric::WeightedFmax);
            let weighted_fmax = weighted.map(|metric| measures.get(metric));
            Ok(Self { group, proteins: places.len(), fmax: measures.get(Metric::Fmax), weighted_fmax })
        };
        groups.iter().enumerate().filter(|(_, places)| !places.is_empty()).map(judge).collect()
    }
}

#[cfg(test)]
mod tests {
    use mnet_graph::sparse::{indicator_matrix, select_rows};
    use mnet_graph::{Hits, Reference, Term};
    use mnet_metrics::Scores;

    use super::*;

    #[test]
    fn only_a_homologue_whose_labels_were_trained_on_counts() {
        // Sequence 0 is the reference's. Proteins 0 to 2 are tested, 3 is trained on, and 4 has no label.
        let hit = |subject, identity| Hit { subject, bits: 50.0, identity, coverage: 1.0 };
        let hits = [
            vec![],
            vec![hit(2, 0.9), hit(5, 0.9)],
            vec![hit(0, 0.5), hit(4, 0.2)],
            vec![hit(4, 0.29), hit(1, 1.0)],
        ];
        let references = vec![Reference { proteins: vec!["R".into()], ..Reference::default() }];
        let homology =
            Homology { references, sequences: Default::default(), hits: Hits::from_rows(hits).into() };
        let members = indicator_matrix(1, [&[0][..], &[0], &[0], &[0], &[]].map(|row| row.iter().copied()));
        let mut labels = Labels::new("bp", vec![Term::default()], members).unwrap();
        labels.reference_members = indicator_matrix(1, [[0]]);
        let measure = |places: &[usize]| {
            let scores =
                Scores::new(1, places.iter().map(|&place| if place == 1 { 1.0 } else { 0.5 }).collect());
            Ok::<_, ()>(Measures::new(&scores, &select_rows(&labels.members, &[0]), 1))
        };
        let groups = IdentityGroup::of_fold(&homology, &labels, &[0, 1, 2], measure).unwrap();
        let names: Vec<_> = groups.iter().map(|it| (IdentityGroup::NAMES[it.group], it.proteins)).collect();
        assert_eq!(names, [("no homologue", 1), ("under 30%", 1), ("50% to 70%", 1)]);
    }
}
