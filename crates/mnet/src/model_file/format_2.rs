//! Format 2: a manifest and named arrays.
//!
//! A name or a type that has been released must keep its meaning. New fields and arrays need no new version, as
//! long as they are optional: give a field `#[serde(default)]`, and test for an array with `Arrays::contains`.

use std::collections::BTreeMap;

use mnet_graph::sparse::indicator_matrix;
use mnet_graph::{
    Dataset, GeneProduct, Labels, Lookup, Members, Network, Ontology, OntologyTerm, Proteins, RetiredId,
    Sparse, Term,
};
use mnet_solver::{Settings, Weighting};
use mnet_store::{Arrays, Invalid, Provenance};
use serde::{Deserialize, Serialize};

use super::parts::{self, Parts};
use crate::model::Model;

/// What `names/proteins` holds for a name that fits several proteins, and for one that fits none.
const AMBIGUOUS: i32 = -1;
const UNKNOWN: i32 = -2;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Manifest {
    method: String,
    weighted_labels: bool,
    exact: bool,
    seed: u64,
    networks: Vec<String>,
    aspects: Vec<Aspect>,
    provenance: Provenance,
    #[serde(default)]
    taxon: Option<u32>,
    #[serde(default)]
    min_members: Option<usize>,
    /// Absent beside a `min_members`, there was no limit.
    #[serde(default)]
    max_members: Option<usize>,
}

#[derive(Serialize, Deserialize)]
struct Aspect {
    name: String,
    parameters: BTreeMap<String, f64>,
}

pub(super) fn write(model: &Model) -> (Manifest, Arrays) {
    let Dataset { proteins, networks, aspects, homology, ontology, term_sizes, members, taxon, .. } =
        &model.dataset;
    let mut arrays = Arrays::default();
    arrays.put_text("proteins/ids", proteins.ids.iter().map(String::as_str));
    arrays.put_text("proteins/symbols", proteins.symbols.iter().map(String::as_str));
    arrays.put_text("names/texts", proteins.names.iter().map(|(name, _)| name.as_str()));
    let meanings = proteins.names.iter().map(|&(_, meaning)| match meaning {
        Lookup::Protein(index) => index as i32,
        Lookup::Ambiguous => AMBIGUOUS,
        Lookup::Unknown => UNKNOWN,
    });
    arrays.put("names/proteins", &meanings.collect::<Vec<_>>());
    for (at, Network { edges, .. }) in networks.iter().enumerate() {
        let mut own = pattern(edges);
        own.put("weights", edges.data());
        arrays.put_nested(&format!("networks/{at}"), own);
    }
    for (at, labels) in aspects.iter().enumerate() {
        arrays.put_nested(&format!("aspects/{at}"), write_labels(labels));
    }
    if let Some(homology) = homology {
        arrays.put_nested("homology", super::homology::write(homology));
    }
    if !proteins.products.is_empty() {
        let field =
            |of: fn(&GeneProduct) -> &str| proteins.products.iter().map(move |it| it.as_ref().map_or("", of));
        arrays.put_text("products/databases", field(|product| &product.database));
        arrays.put_text("products/ids", field(|product| &product.id));
        arrays.put_text("products/kinds", field(|product| &product.kind));
    }
    if let Some(ontology) = ontology {
        arrays.put_nested("ontology", write_ontology(ontology));
        arrays.put("term-sizes", term_sizes);
    }
    arrays.put_nested("learned", model.fitted.to_arrays());

    let aspect = |(labels, settings): (&Labels, &Settings)| Aspect {
        name: labels.aspect.clone(),
        parameters: settings.parameter().map(|(name, value)| (name.into(), value)).into_iter().collect(),
    };
    let manifest = Manifest {
        method: model.settings.method().name().into(),
        weighted_labels: model.settings.labels() == Weighting::Weighted,
        exact: model.settings.exact,
        seed: model.settings.seed,
        networks: networks.iter().map(|network| network.name.clone()).collect(),
        aspects: aspects.iter().zip(model.settings()).map(aspect).collect(),
        provenance: model.provenance.clone(),
        taxon: *taxon,
        min_members: members.map(|members| members.min),
        max_members: members.and_then(|members| members.max),
    };
    (manifest, arrays)
}

pub(super) fn read(manifest: Manifest, mut arrays: Arrays) -> Result<Parts, Invalid> {
    let (ids, symbols) = (arrays.take_text("proteins/ids")?, arrays.take_text("proteins/symbols")?);
    let names = arrays.take_text("names/texts")?;
    let meanings = arrays.take_exactly("names/proteins", names.len())?.into_iter().map(|code| match code {
        AMBIGUOUS => Lookup::Ambiguous,
        UNKNOWN => Lookup::Unknown,
        index => Lookup::Protein(index as u32),
    });
    let (count, names) = (ids.len(), names.into_iter().zip(meanings).collect());
    let (mut proteins, mut networks, mut aspects) =
        (Proteins::from_sorted(ids, symbols, names), Vec::new(), Vec::new());
    if arrays.contains("products/ids") {
        let (databases, ids) = (arrays.take_text("products/databases")?, arrays.take_text("products/ids")?);
        let fields = databases.into_iter().zip(ids).zip(arrays.take_text("products/kinds")?);
        proteins.products = fields
            .map(|((database, id), kind)| (!id.is_empty()).then_some(GeneProduct { database, id, kind }))
            .collect();
    }
    for (at, name) in manifest.networks.into_iter().enumerate() {
        let mut own = arrays.take_nested(&format!("networks/{at}"));
        let edges = parts::sparse(count, &own.take("starts")?, own.take("columns")?, own.take("weights")?)?;
        networks.push(Network::new(name, edges).map_err(parts::invalid)?);
    }
    let mut parameters = Vec::new();
    for (at, aspect) in manifest.aspects.into_iter().enumerate() {
        aspects.push(read_labels(aspect.name, arrays.take_nested(&format!("aspects/{at}")))?);
        parameters.push(aspect.parameters);
    }
    let homology = super::homology::read(arrays.take_nested("homology"))?;
    let mut dataset =
        Dataset::with_homology(proteins, networks, aspects, homology).map_err(parts::invalid)?;
    dataset.taxon = manifest.taxon;
    dataset.members = manifest.min_members.map(|min| Members { min, max: manifest.max_members });
    if arrays.contains("term-sizes") {
        let ontology = read_ontology(arrays.take_nested("ontology"))?;
        dataset.term_sizes = arrays.take_exactly("term-sizes", ontology.terms().len())?;
        dataset.ontology = Some(ontology.into());
    }
    let settings =
        parts::settings(&manifest.method, manifest.weighted_labels, manifest.exact, manifest.seed)?;
    let learned = Some(arrays.take_nested("learned"));
    Ok(Parts { dataset, settings, parameters, learned, provenance: manifest.provenance })
}

fn write_labels(Labels { terms, members, denied, electronic, reference_members, .. }: &Labels) -> Arrays {
    let mut arrays = Arrays::default();
    arrays.put_text("term-ids", terms.iter().map(|term| term.id.as_str()));
    arrays.put_text("term-names", terms.iter().map(|term| term.name.as_str()));
    arrays.put("is-root", &terms.iter().map(|term| term.is_root).collect::<Vec<_>>());
    let ancestors = terms.iter().map(|term| term.ancestors.iter().copied());
    arrays.put_nested("ancestors", pattern(&indicator_matrix(terms.len(), ancestors)));
    arrays.put_nested("labels", pattern(members));
    if reference_members.rows() > 0 {
        arrays.put_nested("reference-labels", pattern(reference_members));
    }
    for (name, matrix) in
        [("denied", denied), ("electronic", electronic)].into_iter().filter(|it| it.1.nnz() > 0)
    {
        arrays.put_nested(name, pattern(matrix));
    }
    arrays
}

fn read_labels(aspect: String, mut arrays: Arrays) -> Result<Labels, Invalid> {
    let (ids, names) = (arrays.take_text("term-ids")?, arrays.take_text("term-names")?);
    let (count, roots) = (ids.len(), arrays.take_exactly::<bool>("is-root", ids.len())?);
    let ancestors = read_pattern(arrays.take_nested("ancestors"), count)?;
    Invalid::unless(names.len() == count && ancestors.rows() == count, "its terms' arrays differ in length")?;
    let terms = ids.into_iter().zip(names).zip(roots).zip(ancestors.outer_iterator());
    let terms =
        terms.map(|(((id, name), is_root), row)| Term { id, name, ancestors: row.indices().into(), is_root });
    let members = read_pattern(arrays.take_nested("labels"), count)?;
    let mut labels = Labels::new(aspect, terms.collect(), members).map_err(parts::invalid)?;
    for (name, matrix) in [
        ("denied", &mut labels.denied),
        ("electronic", &mut labels.electronic),
        ("reference-labels", &mut labels.reference_members),
    ] {
        if let Some(own) = Some(arrays.take_nested(name)).filter(|own| !own.is_empty()) {
            *matrix = read_pattern(own, count)?;
        }
    }
    Ok(labels)
}

/// The live terms, and then the retired identifiers. `flags` marks roots among those and obsolete terms among
/// these, and `links` are parents and successors.
fn write_ontology(ontology: &Ontology) -> Arrays {
    let (terms, mut arrays) = (ontology.terms(), Arrays::default());
    let retired = ontology.retired().iter().map(|it| (&*it.id, &*it.name, it.is_obsolete, &it.successors));
    let all = terms.iter().map(|it| (&*it.id, &*it.name, it.is_root, &it.parents)).chain(retired);
    arrays.put_text("ids", all.clone().map(|it| it.0));
    arrays.put_text("names", all.clone().map(|it| it.1));
    arrays.put("flags", &all.clone().map(|it| it.2).collect::<Vec<_>>());
    arrays.put_nested("links", pattern(&indicator_matrix(terms.len(), all.map(|it| it.3.iter().copied()))));
    arrays.put_text("aspects", terms.iter().map(|term| &*term.aspect));
    arrays.put_text("release", ontology.release());
    arrays
}

fn read_ontology(mut arrays: Arrays) -> Result<Ontology, Invalid> {
    let (ids, names, aspects) =
        (arrays.take_text("ids")?, arrays.take_text("names")?, arrays.take_text("aspects")?);
    let (flags, links) =
        (arrays.take_exactly("flags", ids.len())?, read_pattern(arrays.take_nested("links"), aspects.len())?);
    let fits = names.len() == ids.len() && links.rows() == ids.len() && aspects.len() <= ids.len();
    Invalid::unless(fits, "its ontology's arrays differ in length")?;
    let mut all =
        ids.into_iter().zip(names).zip(flags).zip(links.outer_iterator().map(|row| row.indices().to_vec()));
    let terms = aspects.into_iter().zip(&mut all);
    let terms = terms
        .map(|(aspect, (((id, name), is_root), parents))| OntologyTerm { id, name, aspect, parents, is_root })
        .collect();
    let retired =
        all.map(|(((id, name), is_obsolete), successors)| RetiredId { id, name, is_obsolete, successors });
    Ontology::new(terms, retired.collect(), arrays.take_text("release")?.pop()).map_err(parts::invalid)
}

/// Where a matrix has entries, in compressed sparse rows.
fn pattern(matrix: &Sparse) -> Arrays {
    let mut arrays = Arrays::default();
    arrays.put("starts", &matrix.proper_indptr().iter().map(|&start| start as u64).collect::<Vec<_>>());
    arrays.put("columns", matrix.indices());
    arrays
}

fn read_pattern(mut arrays: Arrays, width: usize) -> Result<Sparse, Invalid> {
    let columns: Vec<u32> = arrays.take("columns")?;
    let ones = vec![1.0; columns.len()];
    parts::sparse(width, &arrays.take("starts")?, columns, ones)
}
