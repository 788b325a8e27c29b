//! What the nets learn from: equal numbers of positive and negative examples.

use mnet_learn::Generator;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::error::Error;
use crate::graph::Graph;
use crate::lists::Lists;
use crate::method::Architecture;

/// Draws in a row that may fail before the graph counts as having no such example.
const MOST_FAILURES: usize = 100_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Example {
    /// A link's ends, or a path. For a window they are A and C, and then its place among the `linking` lists.
    pub concepts: [u32; 3],
    pub target: f32,
}

#[derive(Default)]
pub(super) struct Examples {
    pub training: Vec<Example>,
    /// For the choice of the epoch.
    pub held_out: Vec<Example>,
    pub linking: Lists,
}

/// The common neighbours of `a` and `c`, those with the heaviest link to `a` first.
pub(super) fn linking(graph: &Graph, jaccard: &[f32], a: u32, c: u32) -> Vec<u32> {
    let mut common: Vec<(u32, f32)> =
        graph.common_neighbours(a, c).map(|(b, [entry, _])| (b, jaccard[entry])).collect();
    common.sort_by(|first, second| second.1.total_cmp(&first.1));
    common.into_iter().map(|(b, _)| b).collect()
}

impl Examples {
    pub fn draw(
        graph: &Graph,
        architecture: Architecture,
        count: usize,
        random: &mut Generator,
    ) -> Result<Self, Error> {
        let linked: Vec<u32> = (0..graph.size()).filter(|&concept| graph.degree(concept) > 0).collect();
        let any = |random: &mut Generator| linked[random.random_range(..linked.len())];
        let are_apart = |a, c| a != c && !graph.are_linked(a, c);
        let apart =
            |random: &mut Generator| Some([any(random), any(random), 0]).filter(|&[a, c, _]| are_apart(a, c));
        let path = |random: &mut Generator| {
            let a = any(random);
            let b = *graph.neighbours.get(a).choose(random)?;
            Some([a, b, *graph.neighbours.get(b).choose(random)?]).filter(|&[a, _, c]| a != c)
        };
        let jaccard = if architecture == Architecture::Od2 { graph.jaccard()? } else { Vec::new() };

        let mut examples = Self::default();
        for _ in 0..count / 2 {
            mnet_interrupt::checkpoint();
            let mut first = |draw: &dyn Fn(&mut Generator) -> Option<[u32; 3]>| {
                (0..MOST_FAILURES).find_map(|_| draw(random)).ok_or_else(|| {
                    Error::unanswerable(format!(
                        "the graph is too small or too dense to give {} its examples",
                        architecture.name()
                    ))
                })
            };
            match architecture {
                Architecture::Cd1 | Architecture::Od1 => {
                    let link = |random: &mut Generator| {
                        let entry = random.random_range(..graph.cooccurrences.len());
                        Some([graph.neighbours.owner(entry), graph.neighbours.items()[entry], 0])
                    };
                    examples.add(first(&link)?, 1, 1.0);
                    examples.add(first(&apart)?, 1, 0.0);
                }
                Architecture::Cd2 => {
                    let unlinked = |random: &mut Generator| {
                        let ([a, c, _], b) = (apart(random)?, any(random));
                        (are_apart(a, b) && are_apart(b, c)).then_some([a, b, c])
                    };
                    examples.add(first(&path)?, 2, 1.0);
                    examples.add(first(&unlinked)?, 2, 0.0);
                }
                Architecture::Od2 => {
                    let [a, _, c] = first(&|random| path(random).filter(|&[a, _, c]| are_apart(a, c)))?;
                    let [other_a, other_c, _] = first(&apart)?;
                    let mut linking = self::linking(graph, &jaccard, a, c);
                    let share =
                        linking.len() as f32 / (graph.degree(a) + graph.degree(c) - linking.len()) as f32;
                    examples.add_window([a, c], &linking, 100.0 * share)?;
                    // As many rows as the positive has, or their number would give the class away.
                    linking.fill_with(|| any(random));
                    examples.add_window([other_a, other_c], &linking, 0.0)?;
                }
            }
        }
        if examples.training.is_empty() || examples.held_out.is_empty() {
            examples.training.append(&mut examples.held_out);
            examples.held_out.clone_from(&examples.training);
        }
        Ok(examples)
    }

    fn add_window(&mut self, [a, c]: [u32; 2], linking: &[u32], target: f32) -> Result<(), Error> {
        if self.linking.items().len() + linking.len() > crate::limits::MENTIONS {
            return Err(Error::TooLarge {
                limit: crate::limits::MENTIONS,
                what: "rows in the examples' windows",
            });
        }
        self.add([a, c, self.linking.len() as u32], 1, target);
        self.linking.push(linking);
        Ok(())
    }

    /// A tenth is held out by its two ends, the second at `last`, so that a repeat never lands on the other side.
    fn add(&mut self, concepts: [u32; 3], last: usize, target: f32) {
        let (low, high) = (concepts[0].min(concepts[last]), concepts[0].max(concepts[last]));
        let mixed = (u64::from(low) << 32 | u64::from(high)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let side = if mixed > u64::MAX / 10 { &mut self.training } else { &mut self.held_out };
        side.push(Example { concepts, target });
    }
}
