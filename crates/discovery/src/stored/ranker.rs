//! Ranker files. A checksum vouches for the bytes but not for their writer, so every part is validated.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use mnet_store::{Arrays, Container, Invalid, Payload};
use mnet_tabular::quoted;
use ndarray::Array2;

use super::ranker_v1;
use super::schema::{Forecast, Manifest, Net};
use crate::error::Error;
use crate::forecast::{self, Forecaster, History, SVD_DIMENSIONS, Svd};
use crate::limits;
use crate::line::Embedding;
use crate::method::{Architecture, Combiner, Family, Method};
use crate::neural::{Epochs, NeuralRanker, Weights};
use crate::question::Task;
use crate::ranker::{Learned, Ranker};

impl Ranker {
    /// The kind of file that holds one.
    pub const FILE: Container = Container { kind: "an mnet ranker file", magic: *b"MNETRANK", version: 2 };

    /// Writes it as a file of the newest format.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let Self { method, task, cutoff, learned, provenance } = self.clone();
        let (method, name, mut arrays) = (method.to_string(), task.to_string(), Arrays::default());
        let mut manifest = Manifest { method, task: name, cutoff, provenance, ..Manifest::default() };
        match learned {
            Learned::Nothing => {}
            Learned::Forecaster(Forecaster { weights, history, svd_dimensions, svd }) => {
                arrays.put_text("features", forecast::feature_names(task));
                arrays.put("weights", &weights);
                if let Some(svd) = &svd {
                    arrays.put("svd", &svd.vectors.iter().copied().collect::<Vec<_>>());
                }
                manifest.forecast = Some(Forecast {
                    history: history.map(|History { questions, first, last }| (questions, first, last)),
                    svd_dimensions,
                    svd_graph: svd.map(|svd| svd.graph.clone()),
                });
            }
            Learned::Neural(net) => {
                let (Embedding { ids, width, values }, Epochs { run, best, loss }) =
                    (&*net.embedding, net.epochs);
                arrays.put_text("concepts", ids.iter().map(String::as_str));
                arrays.put("vectors", values);
                arrays.put("parameters", &net.weights.parameters());
                manifest.net = Some(Net { width: *width, epochs: run, best_epoch: best, loss: Some(loss) });
            }
        }
        Self::FILE.write_archive(out, &manifest, &arrays)
    }

    /// Opens a file of any released format.
    pub fn open(path: &Path) -> Result<Self, Error> {
        decode(path, Self::FILE.read(path)?)
    }

    /// The same for a file's content.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let name = Path::new("the ranker");
        decode(name, Self::FILE.read_from(name, bytes)?)
    }
}

fn decode(path: &Path, payload: Payload) -> Result<Ranker, Error> {
    let parts =
        if payload.version == 1 { ranker_v1::upgrade(payload.value()?) } else { Ok(payload.into_archive()?) };
    let ranker = parts.and_then(|(manifest, arrays)| validated(manifest, arrays));
    Ok(ranker.map_err(|why| mnet_store::Error::damaged(path, why))?)
}

fn validated(manifest: Manifest, mut arrays: Arrays) -> Result<Ranker, Invalid> {
    let Manifest { method: name, task, cutoff, provenance, forecast, net } = manifest;
    let task: Task = task.parse().map_err(|error: Error| Invalid(error.to_string()))?;
    let method = Method::all(task).into_iter().find(|method| method.to_string() == name);
    let method =
        method.ok_or_else(|| Invalid(format!("this mnet has no {task} method {}", quoted(&name))))?;
    let learned = match (method.family, forecast, net) {
        (Family::Popularity | Family::Metric(_), None, None) => Learned::Nothing,
        (Family::Default | Family::Forecast, Some(forecast), None) => {
            Learned::Forecaster(forecaster(task, forecast, &mut arrays)?)
        }
        (Family::Net(architecture, combiner), None, Some(net)) => {
            Learned::Neural(Box::new(neural(architecture, combiner, net, &mut arrays)?))
        }
        _ => return Err(Invalid("what it learned does not fit its method".into())),
    };
    Ok(Ranker { method, task, cutoff, learned, provenance })
}

fn forecaster(task: Task, stored: Forecast, arrays: &mut Arrays) -> Result<Forecaster, Invalid> {
    let Forecast { history, svd_dimensions, svd_graph } = stored;
    Invalid::unless(SVD_DIMENSIONS.contains(&svd_dimensions), "its SVD has an unknown size")?;
    let (names, weights) = (arrays.take_text("features")?, finite(arrays, "weights")?);
    Invalid::unless(names.len() == weights.len(), "it has not one weight for each feature")?;
    let weights = forecast::weights_by_name(task, names.iter().map(String::as_str).zip(weights))
        .map_err(|name| Invalid(format!("this mnet has no feature {}", quoted(name))))?;
    let svd = |graph| {
        let values = finite(arrays, "svd")?;
        let vectors = Array2::from_shape_vec((values.len() / svd_dimensions, svd_dimensions), values);
        Ok(Arc::new(Svd { graph, vectors: vectors.map_err(|_| Invalid("its SVD has a broken row".into()))? }))
    };
    let history = history.map(|(questions, first, last)| History { questions, first, last });
    Ok(Forecaster { weights, history, svd_dimensions, svd: svd_graph.map(svd).transpose()? })
}

fn neural(
    architecture: Architecture,
    combiner: Combiner,
    Net { width, epochs, best_epoch, loss }: Net,
    arrays: &mut Arrays,
) -> Result<NeuralRanker, Invalid> {
    let (ids, values) = (arrays.take_text("concepts")?, finite(arrays, "vectors")?);
    let is_whole = (1..=2 * limits::DIMENSIONS).contains(&width) && values.len() == ids.len() * width;
    Invalid::unless(is_whole, "it has not one vector for each concept")?;
    let inputs = combiner.width(width, architecture.arity());
    let weights = Weights::from_parameters(architecture, inputs, &finite(arrays, "parameters")?)
        .ok_or_else(|| Invalid("its net does not fit its method".into()))?;
    let epochs = Epochs { run: epochs, best: best_epoch, loss: loss.unwrap_or(f32::INFINITY) };
    Ok(NeuralRanker { combiner, embedding: Arc::new(Embedding { ids, width, values }), weights, epochs })
}

fn finite(arrays: &mut Arrays, name: &str) -> Result<Vec<f32>, Invalid> {
    let values: Vec<f32> = arrays.take(name)?;
    Invalid::unless(
        values.iter().all(|value| value.is_finite()),
        &format!("its array {name} is not finite"),
    )?;
    Ok(values)
}
