//! A small graph with its nodes on a circle, where no edge passes through a node and no names overlap.

use std::f64::consts::TAU;

use super::drawing::{Anchor, PADDING, Point, text_width};
use super::style::legend;
use super::{Chart, Drawing, Style};

/// The least arc from one node to the next.
const SPACING: f64 = 16.0;
const LEAST_RADIUS: f64 = 130.0;
const NAME_GAP: f64 = 9.0;

pub(crate) struct Ring {
    pub nodes: Vec<(String, Style)>,
    /// Places among the nodes. Earlier edges lie on top.
    pub edges: Vec<([usize; 2], Style)>,
    pub node_key: Vec<(String, Style)>,
    pub edge_key: Vec<(String, Style)>,
}

impl Ring {
    /// The nodes in an order that keeps clusters together: next comes the one most tied to the last few.
    fn order(&self) -> Vec<usize> {
        let mut pull: Vec<Option<f64>> = vec![Some(0.0); self.nodes.len()];
        let mut order = Vec::new();
        loop {
            let waiting = pull.iter().enumerate().filter_map(|(node, pull)| Some((node, (*pull)?)));
            let Some((next, _)) = waiting.min_by(|a, b| b.1.total_cmp(&a.1)) else { return order };
            order.push(next);
            pull[next] = None;
            pull.iter_mut().flatten().for_each(|pull| *pull *= 0.7);
            for ([a, b], _) in self.edges.iter().filter(|(ends, _)| ends.contains(&next)) {
                pull[a + b - next].iter_mut().for_each(|pull| *pull += 1.0);
            }
        }
    }
}

impl Chart for Ring {
    fn draw(self, title: &str) -> Option<Drawing> {
        let widest = self.nodes.iter().map(|(name, _)| text_width(name)).reduce(f64::max)?;
        let count = self.nodes.len() as f64;
        let radius = (count * SPACING / TAU).max(LEAST_RADIUS);
        let centre = PADDING + widest + NAME_GAP + radius;
        let mut angles = vec![0.0; self.nodes.len()];
        (0u32..)
            .zip(self.order())
            .for_each(|(place, node)| angles[node] = TAU * (f64::from(place) + 0.5) / count);
        let point = |node: usize, radius: f64| -> Point {
            (centre + radius * angles[node].sin(), centre - radius * angles[node].cos())
        };

        let mut drawing = Drawing::new(title);
        let width = if self.edges.len() > 200 { 0.5 } else { 1.0 };
        for (ends, style) in self.edges.iter().rev() {
            drawing.line(&ends.map(|node| point(node, radius)), style.colour, width);
        }
        for (node, (name, style)) in self.nodes.iter().enumerate() {
            style.mark(&mut drawing, point(node, radius));
            // Names on the left are turned over, so that none stands on its head.
            let degrees = angles[node].to_degrees().round() as i32;
            let (anchor, turn) =
                if degrees <= 180 { (Anchor::Start, degrees - 90) } else { (Anchor::End, degrees - 270) };
            drawing.turned_text(name, point(node, radius + NAME_GAP), anchor, turn);
        }
        let key = self.node_key.iter().map(|(name, style)| (name.as_str(), *style));
        legend(&mut drawing, (2.0 * centre, PADDING), key, |drawing, style, at| style.mark(drawing, at));
        let key = self.edge_key.iter().map(|(name, style)| (name.as_str(), *style));
        legend(&mut drawing, (2.0 * centre, PADDING + 60.0), key, |drawing, style, (x, y)| {
            drawing.line(&[(x - 9.0, y), (x + 9.0, y)], style.colour, 2.0);
        });
        Some(drawing)
    }
}
