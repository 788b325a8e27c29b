//! The default ranker's evidence that A will be linked to C.

use mnet_learn::vectorised;

use super::profile::{Profile, TRAITS};
use crate::EdgeMetric;

/// What each feature is, and its weight in the fixed rule. Most are logarithms.
pub(super) const FEATURES: [(&str, f32); TRAITS + 24] = [
    ("units", 0.0),
    ("units, squared", 0.0),
    ("links", 0.0),
    ("documents for each unit", 0.0),
    ("the share of its documents that are of the last year or so", 0.1),
    ("the share that are of the last four years or so", 0.7),
    ("documents with few concepts", 0.1),
    ("the share of its links that are new", 0.0),
    ("age", 0.0),
    ("the neighbours' links", 0.0),
    ("the length of its affinities", 0.0),
    ("its links' mean affinity", 0.0),
    ("how near its neighbours are to its topics", 0.0),
    ("common neighbours", 0.0),
    ("the Jaccard indices of the first links", 0.0),
    ("the chance of C given A's typical neighbours", 0.2),
    ("the same, times C's units", 0.0),
    ("the paths' recency", 0.0),
    ("the cosine of the affinities", 0.0),
    ("the cosine of the 16 broadest topics", 0.0),
    ("the cosine of the 32 broadest topics", 0.0),
    ("the cosine of all topics", 1.0),
    ("the same, times C's units", 0.0),
    ("the same, times A's units", 0.0),
    ("paths of three links", 0.0),
    ("links to concepts with A's affinities", 0.0),
    ("the chance of C given concepts with A's affinities", 0.25),
    ("the same, times C's units", 0.0),
    ("the chance of such concepts given C", 0.0),
    ("the chance of C given concepts with A's topics", 0.15),
    ("the units that such concepts suggest A and C should have shared", 0.0),
    ("the units that chance suggests they should have shared", 0.0),
    ("documents that hold both without a link", 0.25),
    ("documents on concepts like A", 0.2),
    ("the share of them that are recent", 0.15),
    ("documents like A's", 0.0),
    ("documents very like A's", 0.0),
];

/// A few sums that are kept side by side, so that one vector instruction adds to all.
type Lanes = [f32; 8];

pub(super) fn features(profile: &Profile, a: u32, candidates: &[u32]) -> Vec<[f32; FEATURES.len()]> {
    let graph = &*profile.graph;
    let units = |concept: u32| graph.units[concept as usize] as f32;
    let mut two_steps = two_steps(profile, a);
    two_steps[a as usize] = [0.0; 8];
    // Here and below, floors keep subnormal numbers out of the powers.
    let cosine = |(&[product, ..], scale): (&Lanes, &f32)| {
        Some(product * scale * profile.inverse_length[a as usize]).filter(|&it| it > 1e-4).unwrap_or(0.0)
    };
    let cosines: Vec<f32> = two_steps.iter().zip(&profile.inverse_length).map(cosine).collect();
    let mut likeness = vec![[0.0; 3]; cosines.len()];
    vectorised!(for (likeness, topics) in likeness.iter_mut().zip(&profile.topics) {
        *likeness = profile.topics[a as usize].cosines(topics);
    });
    let voters = voters(profile, a, &two_steps, &cosines, &likeness);
    let in_documents = in_documents(profile, a, &cosines);

    let row = |&c: &u32| {
        let at = c as usize;
        let [_, damped, common, first_links, typical, recent, ..] = two_steps[at];
        let [three_links, by_affinity, _, _, given_like, given_c, given_topics, _] =
            votes(profile, &voters, c);
        let ([together, like, recent_like, near, nearest, ..], [broadest, broad, all]) =
            (in_documents[at], likeness[at]);
        let (log_typical, log_given_like) = ((typical + 1e-6).ln(), (given_like + 1e-6).ln());
        // Factors of a product are near zero for ordinary concepts, so that it does not just repeat them.
        let size = |concept: u32| (profile.traits[concept as usize][0] - 2.0) / 3.0;
        let own = [
            (common + 0.1).ln(),
            (first_links + 1e-6).ln(),
            log_typical,
            (log_typical + 7.0) * size(c),
            (recent / damped + 1e-2).ln(),
            (cosines[at] + 1e-3).ln(),
            broadest,
            broad,
            all,
            all * size(c),
            all * size(a),
            (three_links + 1e-3).ln(),
            (by_affinity + 1e-4).ln(),
            log_given_like,
            (log_given_like + 7.0) * size(c),
            (given_c / units(c) + 1e-6).ln(),
            (given_topics + 1e-6).ln(),
            (1.0 + given_like * units(a)).ln(),
            (1.0 + units(a) * units(c) / graph.era.units as f32).ln(),
            (together + 1e-2).ln(),
            (like + 1e-7).ln(),
            ((recent_like + 1e-7) / (like + 1e-7)).ln(),
            (near + 1e-7).ln(),
            (nearest + 1e-6).ln(),
        ];
        let mut row = [0.0; FEATURES.len()];
        row[..TRAITS].copy_from_slice(&profile.traits[at]);
        row[TRAITS..].copy_from_slice(&own);
        row
    };
    candidates.iter().map(row).collect()
}

/// For each concept, sums over its paths of two links from `a`.
fn two_steps(profile: &Profile, a: u32) -> Vec<Lanes> {
    let (graph, affinity) = (&*profile.graph, &profile.affinity);
    let links = |from| graph.row(from, &graph.tallies).zip(&affinity[graph.neighbours.range(from)]);
    let typicality: f32 =
        links(a).map(|((_, tally), affinity)| tally.units as f32 * affinity).sum::<f32>() + 1e-9;
    let mut sums = vec![[0.0; 8]; graph.size() as usize];
    vectorised!(for ((b, &tally), &affinity) in links(a) {
        let (damping, jaccard) =
            ((graph.degree(b) as f32).sqrt().recip(), graph.counted(EdgeMetric::Jaccard, a, b, tally));
        let typical = tally.units as f32 * affinity / typicality / graph.units[b as usize] as f32;
        let first = [affinity, damping, 1.0, jaccard, typical, tally.recency * damping, 0.0, 0.0];
        for ((c, tally), &affinity) in links(b) {
            let second = [affinity, 1.0, 1.0, 1.0, tally.units as i32 as f32, tally.recency, 0.0, 0.0];
            let sums = &mut sums[c as usize];
            (0..8).for_each(|lane| sums[lane] += first[lane] * second[lane]);
        }
    });
    sums
}

/// How much each concept's links say about `a`'s next ones, in the lanes of [`votes`].
fn voters(
    profile: &Profile,
    a: u32,
    two_steps: &[Lanes],
    cosines: &[f32],
    likeness: &[[f32; 3]],
) -> Vec<Lanes> {
    let graph = &*profile.graph;
    let (mut voters, mut totals) = (Vec::with_capacity(cosines.len()), [1e-30; 4]);
    for voter in 0..graph.size() {
        let (at, degree) = (voter as usize, graph.degree(voter).max(1) as f32);
        let ([_, damped, ..], [.., topics], root) =
            (two_steps[at], likeness[at], (graph.units[at] as f32).sqrt());
        let square = cosines[at] * cosines[at];
        let topical = if voter != a && topics > 0.01 { topics.powi(6) } else { 0.0 };
        let shares = [square, square * root, square * square, topical * root];
        (0..4).for_each(|lane| totals[lane] += shares[lane]);
        voters.push([
            damped / degree.sqrt(),
            square,
            0.0,
            0.0,
            square / root,
            square * square,
            topical / root,
            0.0,
        ]);
    }
    let divisors = [1.0, totals[0], 1.0, 1.0, totals[1], totals[2], totals[3], 1.0];
    voters.iter_mut().for_each(|voter| (0..8).for_each(|lane| voter[lane] /= divisors[lane]));
    voters
}

/// The votes of `c`'s neighbours: in the first four lanes once for each link, in the others once for each unit.
fn votes(profile: &Profile, voters: &[Lanes], c: u32) -> Lanes {
    vectorised!({
        let mut sums = [0.0; 8];
        for (voter, tally) in profile.graph.row(c, &profile.graph.tallies) {
            let (vote, both) = (voters[voter as usize], tally.units as i32 as f32);
            let weights = [1.0, 1.0, 1.0, 1.0, both, both, both, both];
            (0..8).for_each(|lane| sums[lane] += weights[lane] * vote[lane]);
        }
        sums
    })
}

/// For each concept, sums over its documents of how much they have to do with `a`.
fn in_documents(profile: &Profile, a: u32, cosines: &[f32]) -> Vec<Lanes> {
    let (graph, square_rarity) = (&*profile.graph, |at: usize| profile.rarity[at] * profile.rarity[at]);
    let mut sources: Vec<[f32; 4]> =
        (0..cosines.len()).map(|at| [0.0, cosines[at] * cosines[at], 0.0, square_rarity(at)]).collect();
    sources[a as usize][0] = 1.0;
    for (b, tally) in graph.row(a, &graph.tallies) {
        sources[b as usize][2] =
            square_rarity(b as usize) * tally.units as f32 / graph.units[a as usize] as f32;
    }
    let (mut sums, mut totals) = (vec![[0.0; 8]; cosines.len()], [0.0f64; 8]);
    vectorised!(for (concepts, &freshness) in profile.documents.iter().zip(&profile.freshness) {
        let mut own = [0.0; 4];
        for &concept in concepts {
            let source = sources[concept as usize];
            (0..4).for_each(|lane| own[lane] += source[lane]);
        }
        let ([holds_a, like, shared, square_length], size) = (own, concepts.len() as f32);
        let like = like / size.sqrt();
        // The document's likeness to A's, with rare concepts counting for more.
        let near = Some(shared / (square_length + 1e-6).sqrt())
            .filter(|&near| near > 1e-3 && holds_a == 0.0)
            .unwrap_or(0.0);
        let weights = [holds_a / size, like, like * freshness, near.powi(3), near.powi(8), 0.0, 0.0, 0.0];
        (0..8).for_each(|lane| totals[lane] += f64::from(weights[lane]));
        for &concept in concepts {
            let sums = &mut sums[concept as usize];
            (0..8).for_each(|lane| sums[lane] += weights[lane]);
        }
    });
    totals[0] = 1.0;
    let totals = totals.map(|total| total as f32 + 1e-30);
    sums.iter_mut().for_each(|sums| (0..8).for_each(|lane| sums[lane] /= totals[lane]));
    sums
}
