//! What a later release of the annotations adds to a data set that was built from an earlier one.

use std::path::{Path, PathBuf};

use mnet_interrupt::Progress;
use mnet_tabular::{Error, FileSummary, Names, OptionKey, message};
use serde::Serialize;

use super::builder::DatasetBuilder;
use super::files::{self, Files};
use super::transfer::Goal;
use crate::annotations::read_alone;
use crate::dataset::{Dataset, Labels};
use crate::formats::Contents;
use crate::identifiers::{Catalog, Genes, Match};
use crate::inputs::Inputs;
use crate::ontology::{ANY_ASPECT, Ontology, PROTEIN_BINDING};
use crate::sparse::Sparse;
use crate::summary::Summary;

/// GO's experimental evidence codes, those for high throughput included.
const EXPERIMENTAL: [&str; 11] =
    ["EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"];

/// The files of the release to test on.
#[derive(Clone, Debug, Serialize)]
pub struct LaterRelease {
    pub annotations: PathBuf,
    /// Places the terms that the earlier ontology does not have yet.
    pub ontology: Option<PathBuf>,
}

/// A data set, and the labels that came after it.
#[derive(Debug)]
pub struct Releases {
    /// Just what [`load`](crate::load()) gives: the later release has no part in it.
    pub earlier: Dataset,
    /// For each aspect, proteins by terms: the later experimental labels of the proteins that had none before.
    pub gained: Vec<Sparse>,
    /// Likewise all the later labels of those proteins, by the evidence that the inputs admit.
    pub curated: Vec<Sparse>,
}

/// Loads the `builder`'s inputs for evaluation, and matches the `later` release to its proteins and terms.
pub fn load_releases(
    builder: &DatasetBuilder,
    later: &LaterRelease,
    progress: &dyn Progress,
) -> Result<(Releases, Summary), Error> {
    let inputs = builder.inputs();
    let earlier_path = builder.require_annotations()?;
    let is_pipe = |path: &&Path| *path == mnet_tabular::read::STDIN || (path.exists() && !path.is_file());
    if let Some(path) = [earlier_path, &later.annotations].into_iter().find(is_pipe) {
        return Err(Error::in_file(path, "a release is read twice, so it must be a plain file"));
    }
    if later.ontology.is_some() && inputs.ontology.is_none() {
        return Err(Error::Setting(message!(
            OptionKey::new("later-ontology"),
            " needs the earlier one too, with ",
            OptionKey::new("ontology")
        )));
    }
    let (earlier, mut summary, files) = builder.build_keeping_files(Goal::Forecast, Some(progress))?;

    let taxon = files.annotations.iter().chain(&files.networks).find_map(|file| file.summary.taxon);
    let experimental = Inputs {
        evidence: EXPERIMENTAL.map(String::from).into(),
        exclude_qualifiers: inputs.exclude_qualifiers.clone(),
        ..Inputs::default()
    };
    let taxa = if inputs.taxon.is_empty() { taxon.as_slice() } else { &inputs.taxon };
    // Releases of one source share their layout.
    let format = files::setting(&inputs.formats, earlier_path).map(String::as_str);
    let columns = files::setting(&inputs.columns, earlier_path).map_or(&[][..], Vec::as_slice);
    let read = |path: &Path, inputs| read_alone(path, inputs, taxa, format, columns);
    let ((before, after), (all_after, later_ontology)) = rayon::join(
        || rayon::join(|| read(earlier_path, &experimental), || read(&later.annotations, &experimental)),
        || (read(&later.annotations, inputs), later.ontology.as_deref().map(Ontology::read).transpose()),
    );
    let (before, mut after, all_after, later_ontology) = (before?, after?, all_after?, later_ontology?);

    let ontology = files.ontology.as_ref().map(|(ontology, _)| &**ontology);
    let [in_before, in_after] = match_proteins(&earlier, &files, [&before, &after]);
    let [_, in_all_after] = match_proteins(&earlier, &files, [&before, &all_after]);
    let implied = implied_terms(&after, ontology, later_ontology.as_ref());
    let all_implied = implied_terms(&all_after, ontology, later_ontology.as_ref());
    // As in CAFA, an interaction screen alone tells no function.
    let telling =
        after.terms.iter().zip(&implied).map(|(id, all)| if id == PROTEIN_BINDING { &[][..] } else { all });
    let telling: Vec<Vec<String>> = telling.map(Vec::from).collect();
    let (gained, curated) = earlier
        .aspects
        .iter()
        .map(|labels| {
            let was_known = annotated_in(labels, &before, &in_before, ontology);
            let told = gained_labels(labels, &after, &in_after, &telling, &was_known);
            let is_untested: Vec<bool> = told.outer_iterator().map(|row| row.nnz() == 0).collect();
            (
                gained_labels(labels, &after, &in_after, &implied, &is_untested),
                gained_labels(labels, &all_after, &in_all_after, &all_implied, &is_untested),
            )
        })
        .unzip();

    let is_placed: Vec<bool> = implied.iter().map(|ids| !ids.is_empty()).collect();
    for &(_, term) in after.annotations.iter().filter(|&&(_, term)| !is_placed[term as usize]) {
        after.summary.drop("annotations with no place in the earlier ontology", after.terms.get(term));
    }
    for (name, _) in after.proteins.iter().zip(&in_after).filter(|(_, protein)| protein.is_none()) {
        after.summary.drop("annotated names that fit no one gene of the networks", name);
    }
    files.account(&mut summary);
    summary.files.extend([&later.annotations].into_iter().chain(&later.ontology).cloned());
    summary.read.push(FileSummary { taxon, ..after.summary });
    Ok((Releases { earlier, gained, curated }, summary))
}

/// The protein that each name of each release means. Both go through the same tables, so that a protein whose
/// identifier changed in between does not pass for a new one.
fn match_proteins(dataset: &Dataset, files: &Files, releases: [&Contents; 2]) -> [Vec<Option<u32>>; 2] {
    let mut ids = Names::default();
    for id in &dataset.proteins.ids {
        ids.intern(id);
    }
    let tables: Vec<&Genes> =
        files.aliases.iter().chain(&files.networks).chain(releases).map(|file| &file.genes).collect();
    let catalog = Catalog::new(&[&ids, &releases[0].proteins, &releases[1].proteins], &tables);
    let mut protein_of = vec![None; catalog.names().len()];
    (0..).zip(&catalog.lists[0]).for_each(|(protein, &name)| protein_of[name as usize] = Some(protein));
    let find = |&name: &u32| match catalog.protein(name, &protein_of, true) {
        Match::One(protein, _) => Some(protein),
        // The earlier release's own tables may be sure where the two together are not.
        Match::Ambiguous | Match::None => dataset.proteins.find(catalog.names().get(name)),
    };
    [1, 2].map(|list| catalog.lists[list].iter().map(find).collect())
}

/// For each of the file's terms, the identifiers that it implies in the `earlier` ontology, which defines the
/// training labels. A newer term stands for its nearest ancestors that the earlier ontology has.
fn implied_terms(file: &Contents, earlier: Option<&Ontology>, later: Option<&Ontology>) -> Vec<Vec<String>> {
    let Some(earlier) = earlier else { return file.terms.iter().map(|id| vec![id.into()]).collect() };
    let mut propagator = earlier.propagator();
    let implied = |id: &str| {
        let direct = match (earlier.resolve(id), later) {
            (Some(terms), _) => terms.into(),
            (None, Some(later)) => nearest_known(id, earlier, later),
            (None, None) => Vec::new(),
        };
        propagator.closure(direct).iter().map(|&term| earlier.terms()[term as usize].id.clone()).collect()
    };
    file.terms.iter().map(implied).collect()
}

fn nearest_known(id: &str, earlier: &Ontology, later: &Ontology) -> Vec<u32> {
    let (mut known, mut visited) = (Vec::new(), foldhash::HashSet::default());
    let mut waiting: Vec<u32> = later.resolve(id).unwrap_or_default().into();
    while let Some(index) = waiting.pop() {
        let term = &later.terms()[index as usize];
        match earlier.resolve(&term.id) {
            Some(terms @ [_, ..]) => known.extend(terms),
            _ if visited.insert(index) => waiting.extend(&term.parents),
            _ => {}
        }
    }
    known
}

/// Which proteins the file gives any term in the aspect of `labels`, kept or not.
fn annotated_in(
    labels: &Labels,
    file: &Contents,
    proteins: &[Option<u32>],
    ontology: Option<&Ontology>,
) -> Vec<bool> {
    let counts = |(id, facts): (&str, &crate::formats::TermFacts)| {
        let placed = ontology.and_then(|it| Some(&*it.terms()[*it.resolve(id)?.first()? as usize].aspect));
        // In doubt a protein counts as known, which only keeps it out of the test.
        labels.aspect == ANY_ASPECT || placed.or(facts.aspect).is_none_or(|aspect| aspect == labels.aspect)
    };
    let counts: Vec<bool> = file.terms.iter().zip(&file.term_facts).map(counts).collect();
    let mut is_annotated = vec![false; labels.members.rows()];
    let named = file.annotations.iter().filter(|&&(_, term)| counts[term as usize]);
    named.filter_map(|&(name, _)| proteins[name as usize]).for_each(|at| is_annotated[at as usize] = true);
    is_annotated
}

fn gained_labels(
    labels: &Labels,
    file: &Contents,
    proteins: &[Option<u32>],
    implied: &[Vec<String>],
    is_left_out: &[bool],
) -> Sparse {
    let column = |id: &String| labels.terms.binary_search_by(|term| term.id.cmp(id)).ok();
    let columns: Vec<Vec<usize>> =
        implied.iter().map(|ids| ids.iter().filter_map(column).collect()).collect();
    let mut entries = Vec::new();
    for &(name, term) in &file.annotations {
        if let Some(protein) = proteins[name as usize].filter(|&protein| !is_left_out[protein as usize]) {
            entries.extend(columns[term as usize].iter().map(|&column| (protein, column as u32)));
        }
    }
    entries.sort_unstable();
    entries.dedup();
    crate::sparse::from_entries(
        labels.members.shape(),
        entries.into_iter().map(|(protein, column)| (protein, column, 1.0)),
    )
}
