//! Each file's edges as named matrices over all proteins.

use std::path::Path;

use mnet_tabular::{Error, quoted};
use rayon::prelude::*;

use crate::dataset::Network;
use crate::formats::Contents;
use crate::limits;
use crate::similarity::keep_heaviest;
use crate::sparse::{Sparse, from_entries};
use crate::summary::Summary;

const EXTENSIONS: [&str; 19] = [
    "gz", "bgz", "txt", "tsv", "csv", "tab", "tab2", "tab3", "mitab", "sif", "gmt", "gct", "m8", "out",
    "dat", "edges", "edgelist", "ssv", "ncol",
];
/// A name is also a file's name in an export.
const LONGEST_NAME: usize = 200;

/// A file's name without its extensions. Other dots stay, as in `Co-expression.Smith-2010.txt`.
pub fn stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut stem = if path == mnet_tabular::read::STDIN { "stdin" } else { &*name };
    while let Some((rest, last)) = stem.rsplit_once('.')
        && !rest.is_empty()
        && EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(last))
    {
        stem = rest;
    }
    stem.into()
}

/// The networks in order of name. `in_files` gives the protein of each of each file's names.
pub fn build(
    files: &mut [Contents],
    in_files: &[Vec<Option<u32>>],
    proteins: usize,
    summary: &mut Summary,
) -> Result<Vec<Network>, Error> {
    let built: Vec<Vec<(Vec<String>, Sparse)>> = files
        .par_iter_mut()
        .zip(in_files)
        .map(|(file, in_file)| build_file(file, in_file, proteins))
        .collect();
    let (built, empty): (Vec<_>, Vec<_>) =
        built.into_iter().flatten().partition(|(_, edges)| edges.nnz() > 0);
    if !empty.is_empty() {
        let names: Vec<&str> = empty.iter().map(|(names, _)| names[0].as_str()).collect();
        summary.notes.push(format!("left out, having no edges: {}", names.join(", ")).into());
    }
    if built.len() > limits::NETWORKS {
        return Err(Error::mismatch(format!(
            "there are {} networks, past the limit of {}",
            built.len(),
            limits::NETWORKS
        )));
    }
    // Each takes the shortest of its names that no other has, even on a disk that ignores case.
    let choose = |own: usize| {
        let rivals =
            || built.iter().enumerate().filter(|&(other, _)| other != own).flat_map(|(_, (names, _))| names);
        let names = &built[own].0;
        names.iter().find(|name| !rivals().any(|other| other.eq_ignore_ascii_case(name))).cloned().ok_or_else(
            || {
                Error::mismatch(format!(
                    "two networks would be called {}; rename or remove one file",
                    quoted(&names[0])
                ))
            },
        )
    };
    let names = (0..built.len()).map(choose).collect::<Result<Vec<String>, Error>>()?;
    let mut networks: Vec<Network> =
        names.into_iter().zip(built).map(|(name, (_, edges))| Network { name, edges }).collect();
    networks.sort_by(|a, b| a.name.cmp(&b.name));
    summary.notes.extend(repeats_note(&networks).map(Into::into));
    Ok(networks)
}

/// Names the networks that have nearly the same edges.
fn repeats_note(networks: &[Network]) -> Option<String> {
    let is_most = |(part, whole): (usize, usize)| 10 * part >= 9 * whole;
    let shared = |edges: &mut dyn Iterator<Item = (&f32, (u32, u32))>, other: &Network| {
        edges.filter(|&(_, (a, b))| other.edges.get(a as usize, b as usize).is_some()).count()
    };
    let twin = |(place, network): (usize, &Network)| {
        // A few edges rule out most pairs.
        let probes: Vec<_> = network.edges.iter().take(32).collect();
        networks[..place].iter().find_map(|other| {
            let sizes = [network.edges.nnz(), other.edges.nnz()];
            let is_likely = is_most((sizes[0].min(sizes[1]), sizes[0].max(sizes[1])))
                && 2 * shared(&mut probes.iter().copied(), other) > probes.len();
            let share = is_likely
                .then(|| (shared(&mut network.edges.iter(), other), sizes[0].max(sizes[1])))
                .filter(|&it| is_most(it))?;
            Some(format!(
                "{} and {} share {}% of their edges",
                other.name,
                network.name,
                100 * share.0 / share.1
            ))
        })
    };
    let twins: Vec<String> = networks.iter().enumerate().filter_map(twin).take(8).collect();
    (!twins.is_empty())
        .then(|| format!("{}; networks that repeat each other split one weight", twins.join(", ")))
}

/// A file's matrices, each with the names that it could take, shortest first.
fn build_file(file: &mut Contents, in_file: &[Option<u32>], proteins: usize) -> Vec<(Vec<String>, Sparse)> {
    let mut built = Vec::new();
    for mut network in std::mem::take(&mut file.networks) {
        let rows = network.edges.len();
        let edges = &mut network.edges;
        edges.retain_mut(|edge| {
            let ends = in_file[edge.0 as usize].zip(in_file[edge.1 as usize]).filter(|(a, b)| a != b);
            ends.inspect(|&(a, b)| *edge = (a, b, edge.2)).is_some()
        });
        let joined = edges.len();
        keep_heaviest(edges);
        file.summary.drop_many("edges between two names of one protein", rows - joined);
        file.summary.drop_many("repeats of an edge", joined - edges.len());

        let path = &file.called;
        let folder = path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let parts: Vec<String> = [folder.into_owned(), stem(path)]
            .into_iter()
            .chain(network.name)
            .filter(|part| !part.is_empty())
            .collect();
        let names = (0..parts.len().max(1))
            .rev()
            .map(|first| parts[first..].join("_").replace(char::is_control, "_"))
            .collect();
        built.push((names, from_entries((proteins, proteins), network.edges)));
    }
    built
}

/// `name` made safe as a file's name.
pub fn plain(name: &str) -> String {
    let name = name.replace(|letter: char| letter.is_control() || "/\\:*?\"<>|".contains(letter), "_");
    let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
    if name.starts_with(char::is_alphanumeric) || name.starts_with('_') {
        name.into()
    } else {
        format!("_{name}")
    }
}
