//! Ranker format 1, one value in bincode. These types are frozen: they say how mnet 0.1.0 wrote it.

use mnet_store::{Arrays, Invalid};
use serde::Deserialize;

use super::schema::{self, Manifest};

const TASKS: [&str; 2] = ["open", "closed"];
const METRICS: [&str; 8] = ["npmi", "scp", "chi2", "t-test", "llr", "jaccard", "count", "doc-count"];
const ARCHITECTURES: [&str; 4] = ["cd-1", "cd-2", "od-1", "od-2"];
const COMBINERS: [&str; 5] = ["average", "concatenate", "hadamard", "l1", "l2"];
const AGGREGATORS: [&str; 3] = ["min", "avg", "max"];
const ACCUMULATORS: [&str; 2] = ["sum", "max"];
/// For each task, the number of features. They are the first of today's.
const FEATURES: [usize; 2] = [37, 28];

/// Each `u32` is a place in one of the lists above.
#[derive(Deserialize)]
pub(super) struct Ranker<'a> {
    family: Family,
    aggregator: Option<u32>,
    accumulator: Option<u32>,
    task: u32,
    cutoff: u16,
    #[serde(borrow)]
    learned: Learned<'a>,
}

#[derive(Deserialize)]
enum Family {
    /// Then the default.
    Forecast,
    Popularity,
    Metric(u32),
    Net(u32, u32),
}

#[derive(Deserialize)]
enum Learned<'a> {
    Nothing,
    Forecaster {
        weights: Vec<f32>,
        history: Option<(usize, u16, u16)>,
    },
    Neural {
        combiner: u32,
        #[serde(borrow)]
        concepts: Vec<&'a str>,
        width: usize,
        vectors: Vec<f32>,
        weights: Weights,
        epochs: (usize, usize, f32),
    },
}

#[derive(Deserialize)]
enum Weights {
    /// Each layer's weights and bias.
    Perceptron(Vec<Layer>),
    /// The filter groups and the bias.
    Cnn(Vec<FilterGroup>, f32),
}

type Layer = (Array<[usize; 2]>, Array<[usize; 1]>);
/// The filters, the head and the running statistics.
type FilterGroup = (Array<[usize; 2]>, [[f32; 32]; 24], [[f32; 32]; 2]);
/// ndarray's version, the shape and the values.
type Array<Shape> = (u8, Shape, Vec<f32>);

/// The same ranker in format 2, still to be validated.
pub(super) fn upgrade(old: Ranker) -> Result<(Manifest, Arrays), Invalid> {
    let name = |names: &[&'static str], at: u32| {
        names.get(at as usize).copied().ok_or_else(|| Invalid("its method is unknown".into()))
    };
    let mut parts = match old.family {
        Family::Forecast => vec!["forecast"],
        Family::Popularity => vec!["popularity"],
        Family::Metric(metric) => vec![name(&METRICS, metric)?],
        Family::Net(net, combiner) => vec![name(&ARCHITECTURES, net)?, name(&COMBINERS, combiner)?],
    };
    parts.extend(old.aggregator.map(|at| name(&AGGREGATORS, at)).transpose()?);
    parts.extend(old.accumulator.map(|at| name(&ACCUMULATORS, at)).transpose()?);
    let (method, task, mut arrays) = (parts.join("/"), name(&TASKS, old.task)?, Arrays::default());
    let mut manifest = Manifest { method, task: task.into(), cutoff: old.cutoff, ..Manifest::default() };
    match old.learned {
        Learned::Nothing => {}
        Learned::Forecaster { weights, history } => {
            let names = crate::forecast::feature_names(task.parse().expect("one of TASKS"));
            arrays.put_text("features", names.take(FEATURES[old.task as usize]));
            arrays.put("weights", &weights);
            manifest.forecast = Some(schema::Forecast { history, svd_dimensions: 96, svd_graph: None });
        }
        Learned::Neural {
            combiner,
            concepts,
            width,
            vectors,
            weights,
            epochs: (epochs, best_epoch, loss),
        } => {
            Invalid::unless(
                matches!(old.family, Family::Net(_, own) if own == combiner),
                "its combiners differ",
            )?;
            let parameters: Vec<f32> = match weights {
                Weights::Perceptron(layers) => {
                    layers.into_iter().flat_map(|(weights, bias)| [weights.2, bias.2].concat()).collect()
                }
                Weights::Cnn(groups, bias) => {
                    let flat = |((.., filters), head, running): FilterGroup| {
                        [&filters, head.as_flattened(), running.as_flattened()].concat()
                    };
                    groups.into_iter().flat_map(flat).chain([bias]).collect()
                }
            };
            arrays.put_text("concepts", concepts);
            arrays.put("vectors", &vectors);
            arrays.put("parameters", &parameters);
            manifest.net = Some(schema::Net { width, epochs, best_epoch, loss: Some(loss) });
        }
    }
    Ok((manifest, arrays))
}
