//! From [`Inputs`] to a [`Dataset`]: read the files, join their names, build the matrices.

mod census;
mod files;
mod join;
mod labels;
mod later;
mod memory;
mod networks;

pub use later::{LaterRelease, Releases, load_releases};
pub use memory::{Memory, Source};
pub(crate) use networks::plain;

use crate::{Dataset, Error, Inputs, Labels, Network, NetworkSummary, Purpose, Summary};
use mnet_tabular::read::{Lines, Opener};
use mnet_tabular::{OptionKey, message};

/// Reads, cleans and joins the files that `inputs` name. The result does not depend on the thread count.
pub fn load(inputs: &Inputs, purpose: Purpose) -> Result<(Dataset, Summary), Error> {
    load_from(inputs, purpose, &Lines::open)
}

/// Like [`load`], with files that need not be on disk.
pub fn load_from(inputs: &Inputs, purpose: Purpose, open: Opener) -> Result<(Dataset, Summary), Error> {
    if inputs.annotations.is_none() {
        return Err(no_annotations());
    }
    assemble(inputs, purpose, open)
}

/// Like [`load`], but annotations are optional. Without them the data set has no aspect and fits no method.
pub fn load_for_inspection(inputs: &Inputs, purpose: Purpose) -> Result<(Dataset, Summary), Error> {
    assemble(inputs, purpose, &Lines::open)
}

fn assemble(inputs: &Inputs, purpose: Purpose, open: Opener) -> Result<(Dataset, Summary), Error> {
    let (dataset, mut summary, files) = assemble_keeping_files(inputs, purpose, open)?;
    files.account(&mut summary);
    Ok((dataset, summary))
}

fn no_annotations() -> Error {
    Error::Setting(message!("no annotations were given; name a file with ", OptionKey::new("annotations")))
}

/// The files are still to be accounted for in the summary.
fn assemble_keeping_files(
    inputs: &Inputs,
    purpose: Purpose,
    open: Opener,
) -> Result<(Dataset, Summary, files::Files), Error> {
    check(inputs)?;
    let mut files = files::read(inputs, purpose, open)?;
    let mut summary = Summary::default();
    let joined = join::join(&mut files, &mut summary)?;
    let proteins = joined.proteins.ids.len();
    let (mut label_summary, ontology) =
        (Summary::default(), files.ontology.as_ref().map(|(ontology, _)| ontology));
    let (networks, aspects) = rayon::join(
        || networks::build(&mut files.networks, &joined.in_networks, proteins, &mut summary),
        || {
            let Some(annotations) = &mut files.annotations else { return Ok(Vec::new()) };
            let sources = labels::Sources { inputs, ontology, names: files.term_names.as_ref() };
            labels::build(annotations, &joined.in_annotations, proteins, &sources, &mut label_summary)
        },
    );
    let dataset =
        Dataset { proteins: joined.proteins, networks: networks?, aspects: aspects?, homology: None };
    summary.aspects = label_summary.aspects;
    summary.notes.append(&mut label_summary.notes);
    count_coverage(&dataset, &mut summary);
    Ok((dataset, summary, files))
}

fn check(inputs: &Inputs) -> Result<(), Error> {
    let option = OptionKey::new;
    Err(Error::Setting(if inputs.networks.is_empty() {
        message!("no network was given; name a file or a folder with ", option("networks"))
    } else if inputs.min_members > inputs.max_members {
        message!(option("min-members"), " is above ", option("max-members"))
    } else if inputs.string_threshold > 1000 {
        message!(option("string-threshold"), " is a score from 0 to 1000")
    } else if inputs.neighbours == 0 {
        message!(option("neighbours"), " must be 1 or more")
    } else {
        return crate::evidence::check_codes(inputs);
    }))
}

fn count_coverage(dataset: &Dataset, summary: &mut Summary) {
    let has_label = |protein: usize, labels: &Labels| !labels.members.indptr().outer_inds(protein).is_empty();
    summary.proteins = dataset.proteins.ids.len();
    let is_labelled: Vec<bool> = (0..summary.proteins)
        .map(|protein| dataset.aspects.iter().any(|labels| has_label(protein, labels)))
        .collect();
    summary.labelled = is_labelled.iter().filter(|&&is| is).count();
    let count = |network: &Network| {
        let mut is_node = vec![false; is_labelled.len()];
        network
            .edges
            .iter()
            .for_each(|(_, (a, b))| (is_node[a as usize], is_node[b as usize]) = (true, true));
        NetworkSummary {
            name: network.name.clone(),
            proteins: is_node.iter().filter(|&&is| is).count(),
            edges: network.edges.nnz(),
            labelled: is_node.iter().zip(&is_labelled).filter(|&(&node, &labelled)| node && labelled).count(),
        }
    };
    summary.networks = dataset.networks.iter().map(count).collect();
}

/// The matrix of `entries`, which are (row, column, value) in ascending order without repeats.
fn sparse(shape: (usize, usize), entries: impl Iterator<Item = (u32, u32, f32)>) -> crate::Sparse {
    let mut starts = vec![0; shape.0 + 1];
    let (columns, values) = entries
        .inspect(|&(row, ..)| starts[row as usize + 1] += 1)
        .map(|(_, column, value)| (column, value))
        .unzip();
    (0..shape.0).for_each(|row| starts[row + 1] += starts[row]);
    crate::Sparse::new(shape, starts, columns, values)
}
