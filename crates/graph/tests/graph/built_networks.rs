//! Networks from expression, features and hits, held to plain all-pairs versions in double precision.

use std::collections::BTreeMap;

use mnet_graph::Dataset;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::support::{dropped, network};

/// Asserts that the first network joins each of `vectors` to its `wanted` nearest by positive cosine.
fn assert_nearest_by_cosine(dataset: &Dataset, vectors: &[Vec<f64>], wanted: usize) {
    let dot = |a: usize, b: usize| vectors[a].iter().zip(&vectors[b]).map(|(x, y)| x * y).sum::<f64>();
    let lengths: Vec<f64> = (0..vectors.len()).map(|a| dot(a, a).sqrt()).collect();
    let mut expected = BTreeMap::new();
    for a in 0..vectors.len() {
        let cosine = |b: usize| ((dot(a, b) / (lengths[a] * lengths[b])) as f32, b);
        let mut others: Vec<(f32, usize)> =
            (0..vectors.len()).filter(|&b| b != a).map(cosine).filter(|pair| pair.0 > 0.0).collect();
        others.sort_by(|x, y| y.0.total_cmp(&x.0));
        expected.extend(others.iter().take(wanted).map(|&(cosine, b)| ((a.min(b), a.max(b)), cosine)));
    }
    let gene = |index: u32| dataset.proteins.ids[index as usize][1..].parse::<usize>().unwrap();
    let found: BTreeMap<_, _> =
        dataset.networks[0].edges.iter().map(|(&weight, (a, b))| ((gene(a), gene(b)), weight)).collect();
    assert!(found.keys().eq(expected.keys()), "{} edges, not the {} expected", found.len(), expected.len());
    assert!(found.values().zip(expected.values()).all(|(a, b)| (a - b).abs() < 1e-5));
}

#[test]
fn expression_links_each_gene_to_its_most_correlated() {
    // More genes than one tile, listed backwards.
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let profiles: Vec<Vec<f64>> =
        (0..901).map(|_| (0..12).map(|_| f64::from(random.random_range(0..4000)) / 8.0).collect()).collect();
    let row = |(gene, profile): (usize, &Vec<f64>)| {
        profile.iter().fold(format!("\nG{gene:04}"), |row, value| format!("{row}\t{value}"))
    };
    let header = (1..=12).fold("gene".to_string(), |header, sample| format!("{header}\ts{sample}"));
    let files = network(header + &profiles.iter().enumerate().rev().map(row).collect::<String>())
        .with(|inputs| inputs.neighbours = 5);
    let centre =
        |profile: &Vec<f64>| profile.iter().map(|value| value - profile.iter().sum::<f64>() / 12.0).collect();
    assert_nearest_by_cosine(&files.load().0, &profiles.iter().map(centre).collect::<Vec<_>>(), 5);
}

#[test]
fn a_matrix_is_recognised_under_any_header_and_unusable_genes_are_counted() {
    let rows = "A,1,2,3,4\nB,2,4,6,8\nC,4,3,2,1\nFLAT,5,5,5,5\nEMPTY,NA,,NaN,1\n";
    let described = rows
        .replace(",1,2,", ",a kinase,1,2,")
        .replace("B,", "B,x,")
        .replace("C,", "C,y,")
        .replace("T,", "T,z,")
        .replace("Y,", "Y,w,");
    let forms = ["", "gene,s1,s2,s3,s4\n", ",s1,s2,s3,s4\n", "s1,s2,s3,s4\n", "Gene,0,10,20,30\n"]
        .map(|header| format!("{header}{rows}"));
    for form in forms.into_iter().chain([format!("#1.2\n5,4\nName,Description,s1,s2,s3,s4\n{described}")]) {
        let (dataset, summary) = network(&form).load();
        assert_eq!(dataset.proteins.ids, ["A", "B"], "{form}");
        assert!((dataset.networks[0].edges.data()[0] - 1.0).abs() < 1e-6);
        assert_eq!((dropped(&summary, "never vary"), dropped(&summary, "too few")), (1, 1), "{form}");
    }
    network(format!("{rows}D,1,2,high,4\n")).refuses(&["line 6", "\"high\""]);
}

#[test]
fn a_missing_value_takes_its_genes_mean() {
    assert_eq!(network("A,1,NA,5,3\nB,1,2,4,8\n").edges(), network("A,1,3,5,3\nB,1,2,4,8\n").edges());
}

#[test]
fn features_link_genes_by_the_cosine_of_their_idf_weighted_sets() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let has: Vec<Vec<bool>> = (0..120)
        .map(|gene| {
            (0..30).map(|feature| feature == gene % 30 || random.random_range(0..feature + 3) == 0).collect()
        })
        .collect();
    let rows = |gene: usize| {
        (0..30)
            .filter(|&feature| has[gene][feature])
            .map(|feature| format!("G{gene:04}\tPF{feature:05}\n").repeat(2))
            .collect::<String>()
    };
    let files = network((0..120).rev().map(rows).collect::<String>()).with(|inputs| inputs.neighbours = 4);
    let idf = |feature: usize| (120.0 / has.iter().filter(|set| set[feature]).count() as f64).ln();
    let vectors: Vec<Vec<f64>> = has
        .iter()
        .map(|set| (0..30).map(|feature| if set[feature] { idf(feature) } else { 0.0 }).collect())
        .collect();
    assert_nearest_by_cosine(&files.load().0, &vectors, 4);
}

#[test]
fn features_may_be_titled_listed_in_a_cell_or_gene_sets() {
    let expected = network("A\tPF00001\nB\tPF00001\nA\tPF00002\nB\tPF00002\nC\tPF00003\n").edges();
    assert_eq!(expected, ["A B 1"]);
    assert_eq!(
        network("Entry\tPfam\nA\tPF00001;PF00002;\nB\tPF00002;PF00001;\nC\tPF00003;\nD\t\n").edges(),
        expected
    );
    assert_eq!(network("gene,domain\nA,kinase\nB,kinase\nC,helicase\n").edges(), expected);
    let sets = network("one\t\tA\tB\tA\ntwo\t\tC\n")
        .with(|inputs| inputs.formats = [("net1".into(), "features".into())].into());
    assert_eq!(sets.edges(), expected);
}

#[test]
fn hits_keep_each_querys_best_subjects_by_bit_score() {
    let hit = |(a, b, e_value, bits): (&str, &str, &str, u32)| {
        format!("{a}\t{b}\t88.5\t200\t23\t0\t1\t200\t1\t200\t{e_value}\t{bits}\n")
    };
    let p1 = "sp|P00001|A_HUMAN";
    let hits = [
        (p1, p1, "0.0", 900),
        (p1, "B", "1e-180", 500),
        (p1, "B", "2e-9", 60),
        (p1, "C", "1e-20", 90),
        ("B", p1, "1e-170", 480),
        ("B", "D", "0.5", 20),
    ];
    let files = network(hits.map(hit).concat()).annotations("P00001 GO:1\n");
    assert_eq!(files.edges(), [format!("B {p1} 500"), format!("C {p1} 90")]);
    assert_eq!(files.labels(), [format!("{p1} GO:1")]);
    assert_eq!(files.with(|inputs| inputs.neighbours = 1).edges(), [format!("B {p1} 500")]);
}
