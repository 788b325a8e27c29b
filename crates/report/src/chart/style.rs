//! Colours and markers that tell series apart, and the legend that explains them.

use std::f64::consts::TAU;

use super::drawing::{Anchor, Drawing, Point};

/// Okabe and Ito's colours for colour-blind readers, with the yellow, which is faint on white, held back.
const DISTINCT: [&str; 9] =
    ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7", "#555555", "#f0e442", "#aaaaaa"];
/// Regular polygons: corners, turns by which the first is off the top, and a radius that evens out the areas.
const MARKERS: [(u8, f64, f64); 5] =
    [(12, 0.0, 3.2), (4, 0.125, 4.0), (3, 0.0, 4.6), (4, 0.0, 4.2), (3, 0.5, 4.6)];
const LEGEND_ROW: f64 = 18.0;

/// Lines differ in their markers as well as their colours, so that they survive printing in grey.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub colour: &'static str,
    marker: Option<usize>,
}

impl Style {
    /// For the many series that are not named one by one.
    pub const FAINT: Self = Self { colour: "#c4c4c4", marker: None };

    /// For the series at `place` among unrelated ones.
    pub fn distinct(place: usize) -> Self {
        Self { colour: DISTINCT[place % DISTINCT.len()], marker: Some(place % MARKERS.len()) }
    }

    pub(super) fn mark(self, drawing: &mut Drawing, (x, y): Point) {
        let Some((corners, offset, radius)) = self.marker.map(|marker| MARKERS[marker]) else { return };
        let angles = (0..corners).map(|corner| TAU * (offset + f64::from(corner) / f64::from(corners)));
        let corners: Vec<Point> =
            angles.map(|angle| (x + radius * angle.sin(), y - radius * angle.cos())).collect();
        drawing.polygon(&corners, self.colour);
    }
}

/// Lists the names downwards from `corner`, each after the key that `draw_key` centres on a point.
pub(super) fn legend<'a>(
    drawing: &mut Drawing,
    corner: Point,
    entries: impl IntoIterator<Item = (&'a str, Style)>,
    draw_key: impl Fn(&mut Drawing, Style, Point),
) {
    for (row, (name, style)) in entries.into_iter().enumerate() {
        let y = corner.1 + LEGEND_ROW * (row as f64 + 0.5);
        draw_key(drawing, style, (corner.0 + 24.0, y));
        drawing.text(name, (corner.0 + 38.0, y), Anchor::Start);
    }
}
