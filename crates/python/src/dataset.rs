//! A data set that is loaded once and used many times.

use std::sync::{Arc, OnceLock};

use mnet::DatasetBuilder;
use mnet::data::{Inputs, Purpose, Sparse, Summary};
use numpy::{PyArray1, ToPyArray};
use pyo3::prelude::*;

use crate::failure::Failure;

pub type Loaded = Arc<(mnet::Dataset, Summary)>;

/// Values, columns and the start of each row, as SciPy takes them.
type Csr<'py> = (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<u32>>, Bound<'py, PyArray1<usize>>);

#[pyclass(frozen, module = "mnet._native")]
pub struct Dataset {
    builder: DatasetBuilder,
    for_training: Loaded,
    /// Loaded when it is first needed, as it may have other STRING channels or term sizes.
    for_evaluation: OnceLock<Loaded>,
}

impl Dataset {
    pub fn new(builder: DatasetBuilder) -> Result<Self, Failure> {
        Ok(Self {
            for_training: builder.build(Purpose::Train)?.into(),
            builder,
            for_evaluation: OnceLock::new(),
        })
    }

    pub fn inputs(&self) -> &Inputs {
        self.builder.inputs()
    }

    pub fn load(&self, purpose: Purpose) -> Result<Loaded, Failure> {
        self.builder.require_labels(purpose)?;
        if purpose == Purpose::Train || !self.builder.depends_on_purpose(&self.for_training.1) {
            return Ok(self.for_training.clone());
        }
        let loaded = self
            .for_evaluation
            .get()
            .map_or_else(|| self.builder.build(purpose).map(Arc::new), |it| Ok(it.clone()))?;
        Ok(self.for_evaluation.get_or_init(|| loaded).clone())
    }

    pub fn summary(&self) -> &Summary {
        &self.for_training.1
    }
}

#[pymethods]
impl Dataset {
    fn proteins(&self) -> Vec<String> {
        self.for_training.0.proteins.ids.clone()
    }

    fn networks<'py>(&self, py: Python<'py>) -> Vec<(String, Csr<'py>)> {
        self.for_training
            .0
            .networks
            .iter()
            .map(|network| (network.name.clone(), csr(py, &network.edges)))
            .collect()
    }

    /// Each aspect with its terms.
    fn labels<'py>(&self, py: Python<'py>) -> Vec<(String, Vec<String>, Csr<'py>)> {
        let aspects = self.for_training.0.aspects.iter();
        aspects
            .map(|it| {
                (
                    it.aspect.clone(),
                    it.terms.iter().map(|term| term.id.clone()).collect(),
                    csr(py, &it.members),
                )
            })
            .collect()
    }
}

fn csr<'py>(py: Python<'py>, matrix: &Sparse) -> Csr<'py> {
    (matrix.data().to_pyarray(py), matrix.indices().to_pyarray(py), matrix.proper_indptr().to_pyarray(py))
}
