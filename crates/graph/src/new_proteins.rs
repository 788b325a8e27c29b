//! Appends proteins that are known only by their sequences to a data set.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use mnet_interrupt::Progress;
use mnet_tabular::{Error, FileSummary, Message, OptionKey, a_few, counted, message};

use crate::dataset::Dataset;
use crate::homology::{Hit, Hits, Homology};
use crate::load::{Memory, Source};
use crate::proteins::{Lookup, Proteins};
use crate::reference_config::folder_name;
use crate::search::table::{self, Record, Species};
use crate::search::{MOST_HITS, Search};
use crate::sparse::Sparse;

/// A copy of a data set with more proteins, which have hits but no edge or label.
///
/// They come after all others, so its identifiers are no longer in order and it cannot be stored.
#[derive(Debug)]
pub struct NewProteins {
    pub dataset: Dataset,
    /// The records' names in the file's order, by which the data set knows them.
    pub names: Vec<String>,
    pub notes: Vec<Message>,
}

impl NewProteins {
    /// Searches the `sequences` against the data set's and its references', unless there are `hits` of the user's.
    ///
    /// A record with the name and the sequence of one of the data set's proteins is that protein. With another
    /// sequence it is a new one, and takes over the name.
    pub fn append(
        dataset: &Dataset,
        sequences: Source,
        hits: &[PathBuf],
        progress: &dyn Progress,
    ) -> Result<Self, Error> {
        let Some(homology) = &dataset.homology else {
            let option = OptionKey::new("sequences");
            return Err(Error::mismatch(message!(
                "the model has no sequences to compare new ones with; train it with ",
                option
            )));
        };
        let mut memory = Memory::default();
        let path = memory.add("sequences", sequences);
        let fasta = memory.read_sequences(&path)?;
        let (first_own, known) = (homology.reference_proteins(), homology.sequences.len());
        let (mut all, mut records, mut new) = ((*homology.sequences).clone(), Vec::new(), Vec::new());
        let (mut same, mut namesakes) = (Vec::new(), Vec::new());
        for ((record, name), sequence) in fasta.names.iter().enumerate().zip(fasta.sequences.iter()) {
            let namesake = dataset.proteins.find(name);
            if let Some(protein) =
                namesake.filter(|&it| homology.sequences.get(first_own + it as usize) == sequence)
            {
                records.push(protein);
                same.push(name);
            } else {
                records.push((all.len() - first_own) as u32);
                namesakes.extend(namesake.map(|_| name));
                new.push((name, fasta.symbol(record)));
                all.push(sequence);
            }
        }

        let mut read = vec![fasta.summary.clone()];
        let given = (!hits.is_empty()).then(|| {
            let (folder, theirs) = (folder_name(&path).unwrap_or_default(), reference_names(homology));
            let own = |name: &str| {
                let record = fasta.names.find(name).map(|record| records[record as usize]);
                Some(Record::Sequence(record.or_else(|| dataset.proteins.find(name))? + first_own as u32))
            };
            let species: Vec<_> =
                [Species { prefix: &folder, find: Box::new(own) }].into_iter().chain(theirs).collect();
            table::read(hits, &|path: &Path| memory.open(path), &species, &all, &mut read)
        });
        let mut search = Search::new(&all, known, given.transpose()?, progress);
        let mut rows: Vec<Vec<Hit>> = homology.hits.rows().map(Vec::from).collect();
        rows.resize(all.len(), Vec::new());
        search.fill(
            &mut rows,
            known as u32..all.len() as u32,
            &format!("DIAMOND: {}", counted(new.len(), "new sequence")),
        )?;
        rows.iter_mut().for_each(|row| row.truncate(MOST_HITS));

        let mut notes = search.notes;
        notes.extend(FileSummary::notes(&read).into_iter().map(Message::from));
        let lonely =
            new.iter().zip(&rows[known..]).filter(|(_, row)| row.is_empty()).map(|((name, _), _)| *name);
        for (names, what) in [
            (same, "in the model already, under the same name, and predicted with all that it knows"),
            (namesakes, "predicted as new, though the model has another protein of that name"),
            (lonely.collect(), "without any homologue"),
        ] {
            let note =
                || format!("{} {what}: {}", counted(names.len(), "sequence"), a_few(names.iter().copied()));
            notes.extend((!names.is_empty()).then(note).map(Message::from));
        }
        let hits = Arc::new(Hits::from_rows(rows));
        let homology = Homology { references: homology.references.clone(), sequences: Arc::new(all), hits };
        Ok(Self {
            dataset: enlarged(dataset, &new, homology),
            names: fasta.names.iter().map(String::from).collect(),
            notes,
        })
    }
}

fn reference_names(homology: &Homology) -> impl Iterator<Item = Species<'_>> {
    homology.references.iter().zip(homology.reference_ranges()).map(|(reference, range)| {
        let numbers: foldhash::HashMap<&str, u32> =
            reference.proteins.iter().map(String::as_str).zip(range.start as u32..).collect();
        Species {
            prefix: &reference.name,
            find: Box::new(move |name| numbers.get(name).copied().map(Record::Sequence)),
        }
    })
}

/// `new` has each protein's name and symbol.
fn enlarged(dataset: &Dataset, new: &[(&str, &str)], homology: Homology) -> Dataset {
    let (mut dataset, taken) = (dataset.clone(), new.iter().map(|it| it.0).collect::<foldhash::HashSet<_>>());
    let Proteins { mut ids, mut symbols, mut names, mut products, .. } =
        std::mem::take(&mut dataset.proteins);
    names.retain(|(name, meaning)| {
        !taken.contains(&**name) && !matches!(*meaning, Lookup::Protein(at) if ids[at as usize] == *name)
    });
    ids.iter_mut().filter(|id| taken.contains(id.as_str())).for_each(|id| id.push_str(" (in the model)"));
    ids.extend(new.iter().map(|it| it.0.to_owned()));
    symbols.extend(new.iter().map(|it| it.1.to_owned()));
    let count = ids.len();
    products.resize(if products.is_empty() { 0 } else { count }, None);
    dataset.proteins = Proteins::new(ids, symbols, names);
    dataset.proteins.products = products;

    dataset.networks.iter_mut().for_each(|network| resize(&mut network.edges, (count, count)));
    for labels in &mut dataset.aspects {
        let shape = (count, labels.terms.len());
        [&mut labels.members, &mut labels.denied, &mut labels.electronic]
            .into_iter()
            .for_each(|it| resize(it, shape));
    }
    dataset.homology = Some(homology);
    dataset
}

/// Adds empty rows and columns.
fn resize(matrix: &mut Sparse, shape: (usize, usize)) {
    let (mut starts, columns, values) = std::mem::replace(matrix, Sparse::zero((0, 0))).into_raw_storage();
    starts.resize(shape.0 + 1, columns.len());
    *matrix = Sparse::new(shape, starts, columns, values);
}
