//! A force-directed layout in two levels: the nodes within each module, and then the modules as discs that never
//! overlap. The forces are those of d3-force.

use std::collections::BTreeMap;

use fjadra::{Collide, ManyBody, PositionX, PositionY, SimulationBuilder};
use mnet_learn::{Generator, generator};
use rand::RngExt;

use super::modules::{Link, modules};

/// The least space between two modules.
const GAP: f64 = 22.0;
/// Rows of unlinked nodes are at least this wide.
const LEAST_WIDTH: f64 = 480.0;
/// Steps of a simulation. Half of d3's default settles graphs of this size.
const TICKS: usize = 150;

pub(super) type Point = [f64; 2];

/// In whole pixels from the top left corner.
pub(super) struct Layout {
    pub positions: Vec<Point>,
    /// Each node's place among the `discs`, if it has a link.
    pub modules: Vec<Option<usize>>,
    /// Each module's centre and radius, the largest first.
    pub discs: Vec<(Point, f64)>,
    pub size: Point,
}

impl Layout {
    /// For nodes that need room of these `radii`.
    pub fn new(radii: &[f64], links: &[Link], seed: u64) -> Self {
        let (groups, lone): (Vec<_>, Vec<_>) =
            modules(radii.len(), links).into_iter().partition(|it| it.len() > 1);
        let (mut random, mut positions) = (generator(seed, "layout"), vec![[0.0; 2]; radii.len()]);
        let (mut modules, mut places) = (vec![None; radii.len()], vec![0; radii.len()]);
        for (module, nodes) in groups.iter().enumerate() {
            nodes
                .iter()
                .enumerate()
                .for_each(|(place, &node)| (modules[node], places[node]) = (Some(module), place));
        }
        let (mut within, mut between) = (vec![Vec::new(); groups.len()], BTreeMap::new());
        for &(ends, weight) in links {
            match ends.map(|node| modules[node]) {
                [Some(a), Some(b)] if a == b => within[a].push((ends.map(|node| places[node]), weight)),
                [Some(a), Some(b)] => *between.entry([a.min(b), a.max(b)]).or_insert(0.0) += weight,
                _ => {}
            }
        }

        let mut extents = Vec::new();
        for (nodes, links) in groups.iter().zip(&within) {
            let own: Vec<f64> = nodes.iter().map(|&node| radii[node]).collect();
            let points = simulate(&own, links, &mut random);
            let [low, high] = bounds(&points, &own);
            let centred =
                points.iter().map(|point| [0, 1].map(|axis| point[axis] - (low[axis] + high[axis]) / 2.0));
            nodes.iter().zip(centred).for_each(|(&node, point)| positions[node] = point);
            extents.push(
                nodes
                    .iter()
                    .map(|&node| distance(positions[node], [0.0; 2]) + radii[node])
                    .fold(0.0, f64::max),
            );
        }
        let room: Vec<f64> = extents.iter().map(|extent| extent + GAP / 2.0).collect();
        let centres = simulate(&room, &Vec::from_iter(between), &mut random);
        let [low, high] = bounds(&centres, &room);
        let centres: Vec<Point> =
            centres.iter().map(|it| [0, 1].map(|axis| (it[axis] - low[axis]).round())).collect();
        for (nodes, centre) in groups.iter().zip(&centres) {
            nodes.iter().for_each(|&node| {
                positions[node] = [0, 1].map(|axis| (positions[node][axis] + centre[axis]).round())
            });
        }

        let discs = centres.into_iter().zip(extents.iter().map(|extent| extent.round())).collect();
        let size = [(high[0] - low[0]).max(LEAST_WIDTH).ceil(), (high[1] - low[1]).max(0.0).ceil()];
        let mut layout = Self { positions, modules, discs, size };
        let lone = lone.concat();
        let cell = 2.0 * lone.iter().map(|&node| radii[node]).fold(0.0, f64::max).ceil();
        for (at, &node) in lone.iter().enumerate() {
            layout.positions[node] = in_rows(at, cell, size);
            layout.size[1] = layout.positions[node][1] + ROW / 2.0;
        }
        layout
    }
}

const ROW: f64 = 52.0;

/// The centre of the cell at `place`, in rows of cells that are so `wide`, below a drawing of that `size`.
pub(super) fn in_rows(place: usize, wide: f64, size: Point) -> Point {
    let columns = ((size[0] / wide) as usize).max(1);
    [((place % columns) as f64 + 0.5) * wide, size[1] + ((place / columns) as f64 + 0.5) * ROW]
}

/// Draws linked discs together, the harder the heavier their link, and keeps all from overlapping.
fn simulate(radii: &[f64], links: &[Link], random: &mut Generator) -> Vec<Point> {
    let mut degrees = vec![0.0; radii.len()];
    links.iter().for_each(|&(ends, weight)| ends.iter().for_each(|&end| degrees[end] += weight));
    let strengths: Vec<f64> =
        links.iter().map(|&([a, b], weight)| weight / degrees[a].min(degrees[b])).collect();
    let lengths: Vec<f64> = links.iter().map(|&([a, b], _)| radii[a] + radii[b]).collect();
    let springs = fjadra::Link::new(links.iter().map(|&([a, b], _)| (a, b)))
        .strength(move |_: &_, link: usize| strengths[link])
        .distance(move |_: &_, link: usize| lengths[link]);
    let spread = radii.iter().map(|radius| radius * radius).sum::<f64>().sqrt();
    let start = radii.iter().map(|_| [(); 2].map(|()| spread * random.random_range(-1.0..1.0)));
    let mut simulation = SimulationBuilder::new()
        .with_alpha_decay(1.0 - 0.001f64.powf(1.0 / TICKS as f64))
        .build(start)
        .add_force("links", springs)
        .add_force("charge", ManyBody::new().strength(-60.0))
        .add_force("x", PositionX::new().strength(0.06))
        .add_force("y", PositionY::new().strength(0.1));
    // Discs cannot pass each other once they collide, so they first find their neighbours as points.
    simulation.tick(TICKS / 4);
    let room = radii.to_vec();
    let mut simulation =
        simulation.add_force("collision", Collide::new().radius(move |at| room[at]).iterations(2));
    simulation.step();

    // The forces leave slight overlaps, which a uniform stretch removes.
    let points: Vec<Point> = simulation.positions().collect();
    let pairs = (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let stretch = pairs
        .map(|(a, b)| (radii[a] + radii[b]) / distance(points[a], points[b]).max(1.0))
        .fold(1.0, f64::max);
    points.iter().map(|point| point.map(|it| it * stretch)).collect()
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The corners of the box around discs.
fn bounds(centres: &[Point], radii: &[f64]) -> [Point; 2] {
    let reach = |axis: usize, sign: f64| {
        sign * centres
            .iter()
            .zip(radii)
            .map(|(it, radius)| sign * it[axis] + radius)
            .fold(f64::NEG_INFINITY, f64::max)
    };
    [-1.0, 1.0].map(|sign| [reach(0, sign), reach(1, sign)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn planted_modules_stand_apart_and_no_nodes_overlap() {
        // Three cliques of 12 whose nodes alternate, a sparse mesh between them, and two nodes without links.
        let pairs = (0..36).flat_map(|a| (0..a).map(move |b| [a, b]));
        let weighed = pairs.map(|[a, b]| ([a, b], if a % 3 == b % 3 { 1.0 + (a % 5) as f64 } else { 1.0 }));
        let links: Vec<Link> = weighed.filter(|([a, b], _)| a % 3 == b % 3 || (a + b) % 7 == 0).collect();
        let radii: Vec<f64> = (0..38).map(|node| 20.0 + f64::from(node % 4)).collect();
        let Layout { positions, modules, discs, size } = Layout::new(&radii, &links, 0);
        assert_eq!((discs.len(), modules[36], modules[37]), (3, None, None));
        for a in 0..38 {
            assert!((0..2).all(|axis| (radii[a] - 1.0..size[axis]).contains(&positions[a][axis])));
            for b in 0..a {
                assert!(a >= 36 || (modules[a] == modules[b]) == (a % 3 == b % 3));
                let gap = if modules[a] == modules[b] || a >= 36 { 0.0 } else { GAP };
                assert!(
                    distance(positions[a], positions[b]) > radii[a] + radii[b] + gap - 3.0,
                    "{a} and {b}"
                );
            }
        }
        assert_eq!(positions, Layout::new(&radii, &links, 0).positions);
        assert_ne!(positions, Layout::new(&radii, &links, 1).positions);
    }
}
