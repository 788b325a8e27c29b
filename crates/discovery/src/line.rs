//! LINE (Tang et al. 2015): vectors whose products tell linked concepts from others.
//!
//! Each order is trained by one thread, so a seed always gives the same vectors, on any processor.

use std::io::{self, Write};

use mnet_interrupt::Progress;
use mnet_learn::{Sampler, generator, vectorised};
use rand::RngExt;

use crate::error::Error;
use crate::graph::Graph;
use crate::training::Training;

const NEGATIVES: usize = 5;
const TARGETS: usize = 1 + NEGATIVES;
const RATE: f32 = 0.025;
/// The paper's 1e9 is for graphs of millions of links.
const SAMPLES_PER_LINK: u64 = 200;
const SAMPLES: std::ops::RangeInclusive<u64> = 5_000_000..=1_000_000_000;
/// Samples are drawn this many at a time, so that their waits for memory overlap.
const BATCH: usize = 256;
const BATCHES_BETWEEN_REPORTS: u64 = 256;
/// Past this the sigmoid counts as 0 or 1.
const BOUND: f32 = 6.0;
const SIGMOID_STEPS: usize = 1024;
const LANES: usize = 8;

/// Part of a vector. The last one of each is padded with zeros, which stay zero.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Chunk([f32; LANES]);

/// The first and the second order joined, at unit length, for each concept.
#[derive(Clone, Debug)]
pub struct Embedding {
    pub(crate) ids: Vec<String>,
    pub(crate) width: usize,
    pub(crate) values: Vec<f32>,
}

/// What both orders draw from.
struct Draws {
    /// Each entry's two ends.
    ends: Vec<[u32; 2]>,
    entries: Sampler,
    negatives: Sampler,
    samples: u64,
}

impl Embedding {
    pub fn train(graph: &Graph, training: &Training, progress: &dyn Progress) -> Result<Self, Error> {
        training.check()?;
        if graph.links() == 0 {
            return Err(Error::unanswerable(format!(
                "there is no link up to {} to learn from",
                graph.cutoff()
            )));
        }
        let weights = graph.jaccard()?;
        let degree = |concept| graph.row(concept, &weights).map(|(_, weight)| weight.max(0.0)).sum::<f32>();
        let scaled = (SAMPLES_PER_LINK * graph.links() as u64).clamp(*SAMPLES.start(), *SAMPLES.end());
        let draws = Draws {
            negatives: Sampler::new((0..graph.size()).map(|concept| degree(concept).powf(0.75))),
            entries: Sampler::new(weights.iter().map(|weight| weight.max(0.0))),
            ends: graph.map_entries(|from, to, _| [from, to]),
            samples: training.samples.unwrap_or(scaled),
        };
        progress.begin("embedding the graph", draws.samples.saturating_mul(2));
        let order = |order| draws.train(order, graph.size() as usize, training, progress);
        let (first, second) = rayon::join(|| order(1), || order(2));

        let (dimensions, mut values) = (training.dimensions, Vec::new());
        for (first, second) in first.chunks(dimensions).zip(second.chunks(dimensions)) {
            let length = first.iter().chain(second).map(|value| value * value).sum::<f32>().sqrt().max(1e-20);
            values.extend(first.iter().chain(second).map(|value| value / length));
        }
        let ids = (0..graph.size()).map(|concept| graph.corpus().concepts.id(concept).into()).collect();
        Ok(Self { ids, width: 2 * dimensions, values })
    }

    /// Each concept's identifier and vector.
    pub fn vectors(&self) -> impl ExactSizeIterator<Item = (&str, &[f32])> {
        self.ids.iter().map(String::as_str).zip(self.values.chunks(self.width))
    }

    /// Writes word2vec's text format, in which a name cannot hold a space: `_` stands for it.
    pub fn write_word2vec(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{} {}", self.ids.len(), self.width)?;
        let mut digits = zmij::Buffer::new();
        self.vectors().try_for_each(|(id, vector)| {
            let mut line = id.replace(char::is_whitespace, "_");
            vector.iter().for_each(|&value| line.extend([" ", digits.format(value)]));
            writeln!(out, "{line}")
        })
    }
}

impl Draws {
    /// The vectors of one `order`, one after another.
    fn train(&self, order: u8, concepts: usize, training: &Training, progress: &dyn Progress) -> Vec<f32> {
        let (dimensions, mut random) =
            (training.dimensions, generator(training.seed, &format!("line {order}")));
        let chunks = dimensions.div_ceil(LANES);
        // In the second order a concept has another vector as a target, and these follow the others.
        let targets_from = if order == 1 { 0 } else { concepts as u32 };
        let mut vectors = vec![Chunk::default(); (targets_from as usize + concepts) * chunks];
        for vector in vectors.chunks_mut(chunks).take(concepts) {
            let values = vector.iter_mut().flat_map(|chunk| &mut chunk.0).take(dimensions);
            values.for_each(|value| *value = (random.random::<f32>() - 0.5) / dimensions as f32);
        }
        let sigmoids: [f32; SIGMOID_STEPS] = std::array::from_fn(|step| match step {
            0 => 0.0,
            _ if step + 1 == SIGMOID_STEPS => 1.0,
            _ => mnet_learn::sigmoid((2.0 * (step as f32 + 0.5) / SIGMOID_STEPS as f32 - 1.0) * BOUND),
        });

        let mut batch = [[0; 1 + TARGETS]; BATCH];
        for (number, done) in (1u64..).zip((0..self.samples).step_by(BATCH)) {
            let batch = &mut batch[..(self.samples - done).min(BATCH as u64) as usize];
            batch.iter_mut().for_each(|sample| sample[0] = self.entries.draw(&mut random));
            for sample in batch.iter_mut() {
                let [from, to] = self.ends[sample[0] as usize];
                (sample[0], sample[1]) = (from, targets_from + to);
            }
            for sample in batch.iter_mut() {
                sample[2..].fill_with(|| targets_from + self.negatives.draw(&mut random));
            }
            let rate = RATE * (1.0 - done as f32 / self.samples as f32).max(1e-4);
            vectorised!(descend(&mut vectors, chunks, batch, rate, &sigmoids));
            if number.is_multiple_of(BATCHES_BETWEEN_REPORTS) {
                mnet_interrupt::checkpoint();
                progress.advance(BATCHES_BETWEEN_REPORTS * BATCH as u64);
            }
        }
        let own = vectors.chunks(chunks).take(concepts);
        own.flat_map(|vector| vector.iter().flat_map(|chunk| chunk.0).take(dimensions)).collect()
    }
}

/// A step for each sample: its source, its neighbour and its negatives. All six products are taken before any
/// vector moves, so that they overlap in the processor.
#[inline(always)]
fn descend(
    vectors: &mut [Chunk],
    chunks: usize,
    batch: &[[u32; 1 + TARGETS]],
    rate: f32,
    sigmoids: &[f32; SIGMOID_STEPS],
) {
    let vectors = std::cell::Cell::from_mut(vectors).as_slice_of_cells();
    for (at, sample) in batch.iter().enumerate() {
        let vector = |concept: u32| &vectors[concept as usize * chunks..][..chunks];
        for &coming in batch.get(at + 2).map_or(&[][..], |coming| coming) {
            mnet_learn::prefetch(vector(coming).as_ptr(), vector(coming).len());
        }
        let source = vector(sample[0]);
        let mut targets = [source; TARGETS];
        for (target, &concept) in targets.iter_mut().zip(&sample[1..]) {
            *target = vector(concept);
        }

        let mut sums = [[0.0; LANES]; TARGETS];
        for chunk in 0..chunks {
            let own = source[chunk].get().0;
            for (sum, target) in sums.iter_mut().zip(targets) {
                let other = target[chunk].get().0;
                (0..LANES).for_each(|lane| sum[lane] += own[lane] * other[lane]);
            }
        }
        // Without this barrier, the horizontal sums below stop the loop above from being vectorised.
        let (sums, mut gradients) = (std::hint::black_box(sums), [0.0; TARGETS]);
        for (target, (gradient, sum)) in gradients.iter_mut().zip(sums).enumerate() {
            let product = ((sum[0] + sum[4]) + (sum[2] + sum[6])) + ((sum[1] + sum[5]) + (sum[3] + sum[7]));
            let step = ((product + BOUND) * (SIGMOID_STEPS as f32 / BOUND / 2.0)) as u32;
            *gradient = rate * (f32::from(target == 0) - sigmoids[(step as usize).min(SIGMOID_STEPS - 1)]);
        }
        for chunk in 0..chunks {
            let own = source[chunk].get().0;
            let mut moved = own;
            for (gradient, target) in gradients.into_iter().zip(targets) {
                let mut other = target[chunk].get().0;
                (0..LANES).for_each(|lane| moved[lane] += gradient * other[lane]);
                (0..LANES).for_each(|lane| other[lane] += gradient * own[lane]);
                target[chunk].set(Chunk(other));
            }
            source[chunk].set(Chunk(moved));
        }
    }
}
