//! The reader of format 1, which mnet 0.1.0 wrote: one value in bincode.
//!
//! These types are that format. Their fields, variants and order must never change.

use std::collections::BTreeMap;

use mnet_graph::{Dataset, Labels, Lookup, Network, Proteins, Sparse, Term};
use mnet_store::{Arrays, Invalid, Provenance};
use serde::Deserialize;

use super::parts::{self, Parts};

#[derive(Deserialize)]
pub(super) struct File<'a> {
    #[serde(borrow)]
    ids: Vec<&'a str>,
    symbols: Vec<&'a str>,
    names: Vec<(&'a str, Meaning)>,
    networks: Vec<(&'a str, Matrix)>,
    aspects: Vec<(&'a str, Vec<StoredTerm<'a>>, Matrix)>,
    learned: Vec<(Settings<'a>, Learned)>,
}

#[derive(Deserialize)]
enum Meaning {
    Protein(u32),
    Ambiguous,
    Unknown,
}

#[derive(Deserialize)]
struct Matrix {
    /// 0 for compressed rows.
    storage: u32,
    _rows: u64,
    width: u64,
    starts: Vec<u64>,
    columns: Vec<u32>,
    values: Vec<f32>,
}

/// Its identifier, name and ancestors, and whether it is a root.
type StoredTerm<'a> = (&'a str, &'a str, Vec<u32>, bool);

#[derive(Deserialize)]
struct Settings<'a> {
    method: &'a str,
    labels: Weighting,
    parameters: Vec<(&'a str, f64)>,
    exact: bool,
    seed: u64,
}

#[derive(Deserialize, PartialEq)]
enum Weighting {
    Weighted,
    Unweighted,
}

#[derive(Deserialize)]
struct Weights {
    values: Vec<f64>,
    changes: Vec<f64>,
    fell_back: bool,
}

/// A matrix and a vector as ndarray stores them: a version, the shape and the numbers.
type Layer = ((u8, [u64; 2], Vec<f32>), (u8, [u64; 1], Vec<f32>));

#[derive(Deserialize)]
#[expect(dead_code, reason = "some fields are only passed over, or repeat the settings")]
enum Learned {
    Mnet(Weights, Weighting),
    Uniform(Weights),
    Frequency,
    Sw(Weights),
    Promk(Weights),
    Omg(Weights, f64),
    Lig { memberships: Vec<Vec<f32>>, shares: Vec<f64>, weights: Weights },
    Msknn(u64),
    MnetPlus { mnet: (Weights, Weighting), profiles: (Vec<f32>, Vec<Vec<f32>>), nets: Vec<Vec<Layer>> },
}

impl File<'_> {
    pub fn into_parts(self) -> Result<Parts, Invalid> {
        let texts = |texts: Vec<&str>| texts.into_iter().map(String::from).collect();
        let name = |(name, meaning): (&str, Meaning)| match meaning {
            Meaning::Protein(index) => (name.into(), Lookup::Protein(index)),
            Meaning::Ambiguous => (name.into(), Lookup::Ambiguous),
            Meaning::Unknown => (name.into(), Lookup::Unknown),
        };
        let network =
            |(name, edges): (&str, Matrix)| Network::new(name, edges.into_sparse()?).map_err(parts::invalid);
        let term = |(id, name, ancestors, is_root): StoredTerm| Term {
            id: id.into(),
            name: name.into(),
            ancestors,
            is_root,
        };
        let labels = |(aspect, terms, members): (&str, Vec<StoredTerm>, Matrix)| {
            let terms = terms.into_iter().map(term).collect();
            Labels::new(aspect, terms, members.into_sparse()?).map_err(parts::invalid)
        };
        let names = self.names.into_iter().map(name).collect();
        let dataset = Dataset::new(
            Proteins::from_sorted(texts(self.ids), texts(self.symbols), names),
            self.networks.into_iter().map(network).collect::<Result<_, Invalid>>()?,
            self.aspects.into_iter().map(labels).collect::<Result<_, Invalid>>()?,
        )
        .map_err(parts::invalid)?;

        let (first, _) = self.learned.first().ok_or(Invalid("it has no aspect".into()))?;
        let settings =
            parts::settings(first.method, first.labels == Weighting::Weighted, first.exact, first.seed)?;
        // Its classifier read features that are no longer computed.
        let must_refit = first.method == "mnet-plus";
        let (mut parameters, mut arrays) = (Vec::new(), Arrays::default());
        for (aspect, (own, learned)) in self.learned.into_iter().enumerate() {
            parameters
                .push(BTreeMap::from_iter(own.parameters.iter().map(|&(name, value)| (name.into(), value))));
            arrays.put_nested(&aspect.to_string(), learned.into_arrays());
        }
        let learned = (!must_refit).then_some(arrays);
        Ok(Parts { dataset, settings, parameters, learned, provenance: Provenance::default() })
    }
}

impl Matrix {
    fn into_sparse(self) -> Result<Sparse, Invalid> {
        Invalid::unless(
            self.storage == 0 && self.width <= u32::MAX.into(),
            "a matrix is not stored by rows",
        )?;
        parts::sparse(self.width as usize, &self.starts, self.columns, self.values)
    }
}

impl Learned {
    /// Under the names that format 2 gives them.
    fn into_arrays(self) -> Arrays {
        let mut arrays = Arrays::default();
        let weights = match self {
            Self::Frequency | Self::Msknn(_) | Self::MnetPlus { .. } => return arrays,
            Self::Mnet(weights, _) | Self::Omg(weights, _) => weights,
            Self::Uniform(weights) | Self::Sw(weights) | Self::Promk(weights) => weights,
            Self::Lig { memberships, shares, weights } => {
                arrays.put("memberships", &memberships.concat());
                arrays.put("shares", &shares);
                weights
            }
        };
        arrays.put("weights", &weights.values);
        arrays.put("weight-changes", &weights.changes);
        arrays.put("fell-back", &[weights.fell_back]);
        arrays
    }
}
