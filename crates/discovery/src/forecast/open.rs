//! The evidence that A will be linked to C.

use mnet_learn::vectorised;

use super::graph_features::GraphFeatures;
use crate::edge_metric::EdgeMetric;

/// Most are logarithms. "Similar" concepts are those like A, by the cosine of their PPMI rows or SVD vectors.
pub(super) const FEATURES: [&str; 25] = [
    "common-neighbours",
    "first-link-jaccard",
    "given-neighbours",
    "given-neighbours-by-units",
    "path-recency",
    "ppmi-cosine",
    "svd-cosine-16",
    "svd-cosine-32",
    "svd-cosine",
    "svd-cosine-by-units",
    "svd-cosine-by-units-of-a",
    "three-step-paths",
    "links-to-similar",
    "given-similar",
    "given-similar-by-units",
    "similar-given-c",
    "given-svd-similar",
    "units-expected-from-similar",
    "units-expected-by-chance",
    "shared-documents",
    "documents-on-similar",
    "recency-of-documents-on-similar",
    "near-documents",
    "nearest-documents",
    "context-cosine",
];

pub(super) const FIXED_RULE: &[(&str, f32)] = &[
    ("share-of-last-year", 0.1),
    ("share-of-last-four-years", 0.7),
    ("small-documents", 0.1),
    ("given-neighbours", 0.2),
    ("given-similar", 0.25),
    ("given-svd-similar", 0.15),
    ("shared-documents", 0.25),
    ("documents-on-similar", 0.2),
    ("recency-of-documents-on-similar", 0.15),
    ("context-cosine", 4.0),
];

/// A few sums that are kept side by side, so that one vector instruction adds to all.
type Lanes = [f32; 8];

pub(super) fn features(features: &GraphFeatures, a: u32, candidates: &[u32]) -> Vec<[f32; FEATURES.len()]> {
    let graph = &*features.graph;
    let units = |concept: u32| graph.popularity(concept);
    let mut two_steps = two_steps(features, a);
    two_steps[a as usize] = [0.0; 8];
    // Here and below, floors keep subnormal numbers out of the powers.
    let cosine = |(&[product, ..], scale): (&Lanes, &f32)| {
        Some(product * scale * features.inverse_length[a as usize]).filter(|&it| it > 1e-4).unwrap_or(0.0)
    };
    let cosines: Vec<f32> = two_steps.iter().zip(&features.inverse_length).map(cosine).collect();
    let mut svd_cosines = vec![[0.0; 3]; cosines.len()];
    vectorised!(for (svd_cosines, svd) in svd_cosines.iter_mut().zip(&features.svd) {
        *svd_cosines = features.svd[a as usize].cosines(svd);
    });
    let voters = voters(features, a, &two_steps, &cosines, &svd_cosines);
    let in_documents = in_documents(features, a, &cosines);

    let row = |&c: &u32| {
        let at = c as usize;
        let [_, damped, common, first_links, typical, recent, ..] = two_steps[at];
        let [three_links, by_ppmi, _, _, given_like, given_c, given_svd, _] = votes(features, &voters, c);
        let ([together, like, recent_like, near, nearest, ..], [broadest, broad, all]) =
            (in_documents[at], svd_cosines[at]);
        let (log_typical, log_given_like) = ((typical + 1e-6).ln(), (given_like + 1e-6).ln());
        // Centred, so that an interaction term does not merely repeat its other factor.
        let size = |concept: u32| (features.of_concepts[concept as usize][0] - 2.0) / 3.0;
        [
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
            (by_ppmi + 1e-4).ln(),
            log_given_like,
            (log_given_like + 7.0) * size(c),
            (given_c / units(c) + 1e-6).ln(),
            (given_svd + 1e-6).ln(),
            (1.0 + given_like * units(a)).ln(),
            (1.0 + units(a) * units(c) / graph.snapshot.units as f32).ln(),
            (together + 1e-2).ln(),
            (like + 1e-7).ln(),
            ((recent_like + 1e-7) / (like + 1e-7)).ln(),
            (near + 1e-7).ln(),
            (nearest + 1e-6).ln(),
            features.context_cosine(a, c),
        ]
    };
    candidates.iter().map(row).collect()
}

/// For each concept, sums over its paths of two links from `a`.
fn two_steps(features: &GraphFeatures, a: u32) -> Vec<Lanes> {
    let (graph, ppmi) = (&*features.graph, &features.ppmi);
    let links = |from| graph.row(from, &graph.cooccurrences).zip(&ppmi[graph.neighbours.range(from)]);
    let typicality: f32 = links(a).map(|((_, both), ppmi)| both.units as f32 * ppmi).sum::<f32>() + 1e-9;
    let mut sums = vec![[0.0; 8]; graph.size() as usize];
    vectorised!(for ((b, &both), &ppmi) in links(a) {
        let (damping, jaccard) =
            ((graph.degree(b) as f32).sqrt().recip(), graph.counted(EdgeMetric::Jaccard, a, b, both));
        let typical = both.units as f32 * ppmi / typicality / graph.units[b as usize] as f32;
        let first = [ppmi, damping, 1.0, jaccard, typical, both.recency * damping, 0.0, 0.0];
        for ((c, both), &ppmi) in links(b) {
            let second = [ppmi, 1.0, 1.0, 1.0, both.units as i32 as f32, both.recency, 0.0, 0.0];
            let sums = &mut sums[c as usize];
            (0..8).for_each(|lane| sums[lane] += first[lane] * second[lane]);
        }
    });
    sums
}

/// The weight of each concept's vote for its neighbours, by its similarity to `a`, in the lanes of [`votes`].
fn voters(
    features: &GraphFeatures,
    a: u32,
    two_steps: &[Lanes],
    cosines: &[f32],
    svd_cosines: &[[f32; 3]],
) -> Vec<Lanes> {
    let graph = &*features.graph;
    let (mut voters, mut totals) = (Vec::with_capacity(cosines.len()), [1e-30; 4]);
    for voter in 0..graph.size() {
        let (at, degree) = (voter as usize, graph.degree(voter).max(1) as f32);
        let ([_, damped, ..], [.., svd], root) =
            (two_steps[at], svd_cosines[at], (graph.units[at] as f32).sqrt());
        let square = cosines[at] * cosines[at];
        let by_svd = if voter != a && svd > 0.01 { svd.powi(6) } else { 0.0 };
        let shares = [square, square * root, square * square, by_svd * root];
        (0..4).for_each(|lane| totals[lane] += shares[lane]);
        voters.push([
            damped / degree.sqrt(),
            square,
            0.0,
            0.0,
            square / root,
            square * square,
            by_svd / root,
            0.0,
        ]);
    }
    let divisors = [1.0, totals[0], 1.0, 1.0, totals[1], totals[2], totals[3], 1.0];
    voters.iter_mut().for_each(|voter| (0..8).for_each(|lane| voter[lane] /= divisors[lane]));
    voters
}

/// The votes of `c`'s neighbours: in the first four lanes once for each link, in the others once for each unit.
fn votes(features: &GraphFeatures, voters: &[Lanes], c: u32) -> Lanes {
    vectorised!({
        let mut sums = [0.0; 8];
        for (voter, both) in features.graph.row(c, &features.graph.cooccurrences) {
            let (vote, both) = (voters[voter as usize], both.units as i32 as f32);
            let weights = [1.0, 1.0, 1.0, 1.0, both, both, both, both];
            (0..8).for_each(|lane| sums[lane] += weights[lane] * vote[lane]);
        }
        sums
    })
}

/// For each concept, sums over its documents of how much they have to do with `a`.
fn in_documents(features: &GraphFeatures, a: u32, cosines: &[f32]) -> Vec<Lanes> {
    let (graph, square_idf) = (&*features.graph, |at: usize| features.idf[at] * features.idf[at]);
    let mut sources: Vec<[f32; 4]> =
        (0..cosines.len()).map(|at| [0.0, cosines[at] * cosines[at], 0.0, square_idf(at)]).collect();
    sources[a as usize][0] = 1.0;
    for (b, both) in graph.row(a, &graph.cooccurrences) {
        sources[b as usize][2] = square_idf(b as usize) * both.units as f32 / graph.units[a as usize] as f32;
    }
    let (mut sums, mut totals) = (vec![[0.0; 8]; cosines.len()], [0.0f64; 8]);
    vectorised!(for (concepts, &recency) in features.documents.iter().zip(&features.recency) {
        let mut own = [0.0; 4];
        for &concept in concepts {
            let source = sources[concept as usize];
            (0..4).for_each(|lane| own[lane] += source[lane]);
        }
        let ([holds_a, like, shared, square_length], size) = (own, concepts.len() as f32);
        let like = like / size.sqrt();
        // The document's similarity to A's, with rare concepts counting for more.
        let near = Some(shared / (square_length + 1e-6).sqrt())
            .filter(|&near| near > 1e-3 && holds_a == 0.0)
            .unwrap_or(0.0);
        let weights = [holds_a / size, like, like * recency, near.powi(3), near.powi(8), 0.0, 0.0, 0.0];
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
