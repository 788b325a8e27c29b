//! A data set as plain files that load back to the same data.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mnet_store::{OutputFolder, Outputs};
use mnet_tabular::Error;
use mnet_tabular::read::files_in;

use crate::dataset::{Dataset, Network};
use crate::inputs::Inputs;
use crate::load::plain;
use crate::members::MaxMembers;
use crate::ontology::{escaped, go_aspect};

const CONFIG: &str = "mnet.toml";
const FILES: [&str; 6] = ["networks/*", "labels.tsv", "terms.obo", "symbols.tsv", "sequences.fasta", CONFIG];
const MARK: &str = "# Exported by mnet";

/// Writes `networks/NAME.tsv`, `labels.tsv`, `terms.obo`, `symbols.tsv` and `sequences.fasta` if any is known, and an `mnet.toml`
/// that loads them. No file appears before all are written, and only those of an earlier export are replaced.
pub fn export(dataset: &Dataset, folder: &Path) -> Result<(), Error> {
    export_to(dataset, claim_export(folder, &Outputs::new("inspect", [""; 0], false))?)
}

/// Claims a `folder` for [`export_to`], before the data is loaded.
pub fn claim_export(folder: &Path, outputs: &Outputs) -> Result<OutputFolder, Error> {
    // Version 0.1.0 left no record of an export but its config.
    let config = fs::read_to_string(folder.join(CONFIG)).unwrap_or_default();
    let mut earlier = Vec::new();
    if config.starts_with(MARK) {
        let networks = files_in(&folder.join("networks")).unwrap_or_default();
        earlier.extend(
            networks.iter().filter_map(|path| Some(format!("networks/{}", path.file_name()?.display()))),
        );
        earlier.extend(
            FILES.into_iter().filter(|&name| name == CONFIG || config.contains(name)).map(String::from),
        );
    }
    Ok(OutputFolder::adopting(folder, &FILES, outputs, &earlier)?)
}

/// Like [`export`], to a folder that was claimed.
pub fn export_to(dataset: &Dataset, mut folder: OutputFolder) -> Result<(), Error> {
    let names = file_names(&dataset.networks);
    let ids: Vec<Cow<str>> = dataset.proteins.ids.iter().map(|id| cell(id)).collect();
    let mut add = |name: &Path, fill: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        folder.add(&name.to_string_lossy(), fill)
    };
    let networks: Vec<PathBuf> = names.iter().map(|name| format!("networks/{name}").into()).collect();
    for (network, path) in dataset.networks.iter().zip(&networks) {
        add(path, &|file| {
            network.edges.iter().try_for_each(|(weight, (a, b))| {
                writeln!(file, "{}\t{}\t{weight}", ids[a as usize], ids[b as usize])
            })
        })?;
    }
    let mut inputs =
        Inputs { networks, min_members: Some(1), max_members: Some(MaxMembers(None)), ..Inputs::default() };
    // Nothing is left to be judged when the files are read back.
    inputs.columns.extend(
        names.iter().map(|name| (format!("networks/{name}"), ["1", "2", "3"].map(String::from).into())),
    );
    if let Some(homology) = &dataset.homology {
        add(inputs.sequences.insert("sequences.fasta".into()), &|file| {
            let own = dataset
                .proteins
                .ids
                .iter()
                .zip(homology.sequences.iter().skip(homology.reference_proteins()));
            let mut known = own.filter(|(_, sequence)| !sequence.is_empty());
            known
                .try_for_each(|(id, sequence)| writeln!(file, ">{id}\n{}", String::from_utf8_lossy(sequence)))
        })?;
    }
    if dataset.aspects.iter().any(|labels| labels.members.nnz() > 0) {
        inputs.formats.insert("labels.tsv".into(), "literal-pairs".into());
        add(inputs.annotations.insert("labels.tsv".into()), &|file| write_labels(file, dataset, &ids))?;
        add(inputs.ontology.insert("terms.obo".into()), &|file| write_terms(file, dataset))?;
    }
    if dataset.proteins.symbols.iter().any(|symbol| !symbol.is_empty()) {
        inputs.aliases.push("symbols.tsv".into());
        add(&inputs.aliases[0], &|file| {
            writeln!(file, "#id\tsymbol")?;
            let mut pairs =
                ids.iter().zip(&dataset.proteins.symbols).filter(|(_, symbol)| !symbol.is_empty());
            pairs.try_for_each(|(id, symbol)| writeln!(file, "{id}\t{}", cell(symbol)))
        })?;
    }
    let config = inputs.to_config()?;
    add(Path::new(CONFIG), &|file| write!(file, "{MARK}\n\n{config}"))?;
    Ok(folder.commit(Default::default())?)
}

/// Distinct names can become alike as files' names, and some file systems ignore case.
fn file_names(networks: &[Network]) -> Vec<String> {
    // The config gives a format for `labels.tsv`, which must mean no network.
    let mut taken = HashSet::from(["labels".to_owned()]);
    let file_name = |network: &Network| {
        let mut name = plain(&network.name);
        while !taken.insert(name.to_lowercase()) {
            name.push('_');
        }
        name + ".tsv"
    };
    networks.iter().map(file_name).collect()
}

/// Keeps a name from being a formula in a spreadsheet, and from reading back as a comment or without its quotes.
fn cell(name: &str) -> Cow<'_, str> {
    if name.starts_with(['#', '!', '%', '/', '`', '"', '>', '<', '{']) {
        format!("\"{}\"", name.replace('"', "\"\"")).into()
    } else if name.starts_with(['=', '+', '-', '@']) {
        mnet_tabular::TsvText(name).to_string().into()
    } else {
        name.into()
    }
}

fn write_labels(file: &mut dyn Write, dataset: &Dataset, ids: &[Cow<str>]) -> io::Result<()> {
    for labels in &dataset.aspects {
        // A third column keeps GO's aspects apart even without terms.obo.
        let aspect = go_aspect(&labels.aspect)
            .filter(|_| dataset.aspects.len() > 1)
            .map(|aspect| format!("\t{aspect}"))
            .unwrap_or_default();
        for (_, (protein, term)) in labels.members.iter() {
            writeln!(file, "{}\t{}{aspect}", ids[protein as usize], cell(&labels.terms[term as usize].id))?;
        }
    }
    Ok(())
}

/// Only the kept terms. A reader finds the roots as terms with a child and no parent, so every other term
/// has a parent outside the file, and each root a child without members.
fn write_terms(file: &mut dyn Write, dataset: &Dataset) -> io::Result<()> {
    writeln!(file, "format-version: 1.2")?;
    for labels in &dataset.aspects {
        let namespace = escaped(&labels.aspect, true);
        for term in &labels.terms {
            let id = escaped(&term.id, true);
            writeln!(
                file,
                "\n[Term]\nid: {id}\nname: {}\nnamespace: {namespace}",
                escaped(&term.name, false)
            )?;
            for &ancestor in &term.ancestors {
                writeln!(file, "is_a: {}", escaped(&labels.terms[ancestor as usize].id, true))?;
            }
            if term.is_root {
                writeln!(file, "\n[Term]\nid: omitted:below-{id}\nnamespace: {namespace}\nis_a: {id}")?;
            } else if term.ancestors.is_empty() {
                writeln!(file, "is_a: omitted:ancestors")?;
            }
        }
    }
    Ok(())
}
