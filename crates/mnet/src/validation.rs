//! The rules of a data set, which one from a model file or built by hand might break.

use mnet_graph::sparse::row_indices;
use mnet_graph::{Dataset, Hit, Homology, Labels, Lookup, Sparse};
use mnet_store::Invalid;

/// Checks every index and number that later code relies on. `Sparse` vouches for its own structure.
pub(crate) fn check(Dataset { proteins, networks, aspects, homology, .. }: &Dataset) -> Result<(), Invalid> {
    let count = proteins.ids.len();
    Invalid::unless(
        count > 0 && proteins.symbols.len() == count,
        "its proteins and symbols differ in number",
    )?;
    Invalid::unless(proteins.ids.is_sorted_by(|a, b| a < b), "its proteins are not distinct and in order")?;
    let is_known =
        |(_, meaning): &(String, Lookup)| !matches!(*meaning, Lookup::Protein(at) if at as usize >= count);
    Invalid::unless(proteins.names.iter().all(is_known), "a name stands for a protein that it lacks")?;
    let in_order = proteins.names.is_sorted_by(|(a, _), (b, _)| without_case(a).le(without_case(b)));
    Invalid::unless(in_order, "its names are not in order")?;

    Invalid::unless(!networks.is_empty() || homology.is_some(), "it has neither networks nor sequences")?;
    for edges in networks.iter().map(|network| &network.edges) {
        Invalid::unless(has_shape(edges, count, count), "a network is not over its proteins")?;
        let is_upper = |row| row_indices(edges, row).first().is_none_or(|&column| column as usize > row);
        Invalid::unless((0..count).all(is_upper), "a network is not a strict upper triangle")?;
        let is_weight = |weight: &f32| *weight > 0.0 && weight.is_finite();
        Invalid::unless(edges.data().iter().all(is_weight), "an edge's weight is not positive and finite")?;
    }
    homology.iter().try_for_each(|homology| check_homology(homology, count))?;
    let transferred = homology.as_ref().map_or(0, Homology::reference_proteins);
    for Labels { terms, reference_members, .. } in aspects {
        Invalid::unless(
            has_shape(reference_members, transferred, terms.len())
                && reference_members.data().iter().all(|&value| value == 1.0),
            "its references' labels are not their proteins by its terms",
        )?;
    }
    aspects.iter().try_for_each(|labels| check_labels(labels, count))
}

fn check_homology(homology: &Homology, proteins: usize) -> Result<(), Invalid> {
    let (Homology { references, sequences, hits }, count) =
        (homology, homology.reference_proteins() + proteins);
    let have_symbols = references.iter().all(|reference| reference.symbols.len() == reference.proteins.len());
    Invalid::unless(have_symbols, "a reference's proteins and symbols differ in number")?;
    Invalid::unless(
        sequences.len() == count && hits.rows().len() == count,
        "its sequences or hits are not one for each protein",
    )?;
    Invalid::unless(
        sequences.residues().iter().all(u8::is_ascii_uppercase),
        "a sequence is not in capital letters",
    )?;
    let is_hit = |query: usize, hit: &Hit| {
        let are_shares = [hit.identity, hit.coverage].iter().all(|share| (0.0..=1.0).contains(share));
        (hit.subject as usize) < count
            && hit.subject as usize != query
            && hit.bits > 0.0
            && hit.bits.is_finite()
            && are_shares
    };
    let are_hits = hits.rows().enumerate().all(|(query, row)| row.iter().all(|hit| is_hit(query, hit)));
    Invalid::unless(are_hits, "a hit has a subject or a score that cannot be")
}

fn check_labels(Labels { terms, members, .. }: &Labels, proteins: usize) -> Result<(), Invalid> {
    Invalid::unless(!terms.is_empty(), "an aspect has no term")?;
    Invalid::unless(has_shape(members, proteins, terms.len()), "its labels are not proteins by terms")?;
    Invalid::unless(members.data().iter().all(|&value| value == 1.0), "a label's value is not 1")?;
    let are_terms = |ancestors: &[u32]| {
        ancestors.is_sorted_by(|a, b| a < b)
            && ancestors.last().is_none_or(|&last| (last as usize) < terms.len())
    };
    Invalid::unless(
        terms.iter().all(|term| are_terms(&term.ancestors)),
        "a term's ancestors are not its terms in order",
    )
}

fn has_shape(matrix: &Sparse, rows: usize, columns: usize) -> bool {
    matrix.is_csr() && matrix.shape() == (rows, columns)
}

fn without_case(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().map(|byte| byte.to_ascii_lowercase())
}
