//! Bars from zero, with whiskers.

use super::drawing::{Anchor, Point, text_width};
use super::frame::{Frame, INK, TOP};
use super::style::legend;
use super::{Axis, Chart, Drawing, Estimate, Style};

/// Upright bars: a group for each category, and in it a bar for each series.
pub(crate) struct GroupedBars {
    pub groups: Vec<String>,
    /// Each with a value for every group.
    pub series: Vec<(String, Style, Vec<Estimate>)>,
    pub y_title: &'static str,
}

/// Lying bars in panels side by side, which suits many rows with long names.
pub(crate) struct RowBars {
    pub rows: Vec<String>,
    /// Each with its title and a value for every row.
    pub panels: Vec<(String, Vec<Estimate>)>,
    pub same_scale: bool,
}

impl Chart for GroupedBars {
    fn draw(self, title: &str) -> Option<Drawing> {
        let values = || self.series.iter().flat_map(|(_, _, values)| values);
        values().find(|value| value.is_known())?;
        let count = self.series.len() as f64;
        let widest = self.groups.iter().map(|group| text_width(group)).fold(14.0 * count, f64::max);
        let width = (widest + 6.0) * self.groups.len() as f64;
        let (x, y) = (Axis::categories(self.groups), Axis::covering(values(), 6));
        let frame =
            Frame { left: Frame::margin(&y, self.y_title), top: TOP, width, height: 220.0, x: &x, y: &y };

        let mut drawing = Drawing::new(title);
        frame.draw(&mut drawing, "", "");
        frame.label_y(&mut drawing, self.y_title);
        let step = 0.8 / count.max(2.0);
        for (place, (_, style, values)) in self.series.iter().enumerate() {
            for (group, &value) in values.iter().enumerate() {
                let middle = group as f64 + step * (place as f64 - (count - 1.0) / 2.0);
                bar(&mut drawing, value, *style, |along, across| frame.point(middle + across * step, along));
            }
        }
        let entries = self.series.iter().map(|(name, style, _)| (name.as_str(), *style));
        legend(&mut drawing, frame.top_right(), entries, |drawing, style, (x, y)| {
            drawing.rectangle((x - 6.0, y - 6.0), (x + 6.0, y + 6.0), style.colour);
        });
        Some(drawing)
    }
}

impl Chart for RowBars {
    fn draw(self, title: &str) -> Option<Drawing> {
        const GAP: f64 = 40.0;
        let all = || self.panels.iter().flat_map(|(_, values)| values);
        all().find(|value| value.is_known())?;
        let height = self.rows.len() as f64 * if self.rows.len() > 20 { 14.0 } else { 19.0 };
        let (width, steps) = if self.panels.len() > 2 { (130.0, 3) } else { (240.0, 5) };
        let y = Axis::categories(self.rows).reversed();

        let mut drawing = Drawing::new(title);
        for (place, (name, values)) in self.panels.iter().enumerate() {
            let x =
                if self.same_scale { Axis::covering(all(), steps) } else { Axis::covering(values, steps) };
            let left = Frame::margin(&y, "") + place as f64 * (width + GAP);
            let frame = Frame { left, top: TOP, width, height, x: &x, y: &y };
            // Stripes lead the eye from a name to the farthest panel.
            for row in (0..values.len()).step_by(2) {
                let [top, bottom] = [-0.5, 0.5].map(|side| frame.point(0.0, row as f64 + side).1);
                drawing.rectangle((left, top), (left + width, bottom), "#f5f5f5");
            }
            frame.draw(&mut drawing, name, "");
            if place == 0 {
                frame.label_y(&mut drawing, "");
            }
            for (row, &value) in values.iter().enumerate() {
                let point = |along, across: f64| frame.point(along, row as f64 + 0.8 * across);
                bar(&mut drawing, value, Style::distinct(4), point);
                if !value.is_known() {
                    let (x, y) = point(0.0, 0.0);
                    drawing.text("n/a", (x + 4.0, y), Anchor::Start);
                }
            }
            let zero = frame.point(0.0, 0.0).0;
            drawing.line(&[(zero, TOP), (zero, TOP + height)], INK, 1.0);
        }
        Some(drawing)
    }
}

/// `point` places a value along the bar and a share of the bar's room across it, 0 being the middle.
fn bar(drawing: &mut Drawing, estimate: Estimate, style: Style, point: impl Fn(f64, f64) -> Point) {
    drawing.rectangle(point(0.0, -0.45), point(estimate.value, 0.45), style.colour);
    if estimate.margin > 0.0 {
        let [low, high] = estimate.ends();
        let whisker = [(low, -0.2), (low, 0.2), (low, 0.0), (high, 0.0), (high, -0.2), (high, 0.2)];
        drawing.line(&whisker.map(|(along, across)| point(along, across)), INK, 1.0);
    }
}
