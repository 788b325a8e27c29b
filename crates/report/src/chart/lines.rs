//! Lines in panels.

use super::drawing::Point;
use super::frame::{Frame, TOP};
use super::style::legend;
use super::{Axis, Chart, Drawing, Estimate, Style};

/// More markers than this would hide a line.
const MOST_MARKERS: usize = 10;

pub(crate) struct Lines {
    pub panels: Vec<Panel>,
    pub y_title: &'static str,
    pub scale: Scale,
}

/// The y axis.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scale {
    /// One for all panels, from zero.
    Shared,
    Logarithmic,
    /// One for each panel, around its values. Such panels stand in rows of three.
    Own,
}

pub(crate) struct Panel {
    pub title: String,
    pub x: Axis,
    pub x_title: &'static str,
    pub lines: Vec<Line>,
}

/// Lines of one name share an entry in the legend. Earlier lines lie on top of later ones.
pub(crate) struct Line {
    pub name: String,
    pub style: Style,
    pub points: Vec<(f64, Estimate)>,
}

impl Lines {
    /// A single panel on a linear scale.
    pub fn new(x_title: &'static str, x: Axis, y_title: &'static str, lines: Vec<Line>) -> Self {
        Self {
            panels: vec![Panel { title: String::new(), x, x_title, lines }],
            y_title,
            scale: Scale::Shared,
        }
    }
}

impl Chart for Lines {
    fn draw(self, title: &str) -> Option<Drawing> {
        let lines = || self.panels.iter().flat_map(|panel| &panel.lines);
        let values = || lines().flat_map(|line| &line.points).map(|(_, estimate)| estimate);
        values().find(|value| value.is_known())?;
        let shared = match self.scale {
            Scale::Logarithmic => Axis::logarithmic(values().map(|estimate| estimate.value)),
            _ => Axis::covering(values(), 6),
        };
        let is_own = self.scale == Scale::Own;
        let (width, height, gap, in_row) =
            if is_own { (260.0, 160.0, 54.0, 3) } else { (320.0, 220.0, 16.0, usize::MAX) };
        let margin = if is_own { gap } else { Frame::margin(&shared, self.y_title) };

        let mut drawing = Drawing::new(title);
        let mut corner = (0.0, TOP);
        for (place, panel) in self.panels.iter().enumerate() {
            let own =
                is_own.then(|| Axis::around(panel.lines.iter().flat_map(|it| &it.points).map(|it| &it.1), 4));
            let left = margin + (place % in_row) as f64 * (width + gap);
            let top = TOP + (place / in_row) as f64 * (height + 88.0);
            let frame = Frame { left, top, width, height, x: &panel.x, y: own.as_ref().unwrap_or(&shared) };
            frame.draw(&mut drawing, &panel.title, panel.x_title);
            if place == 0 || is_own {
                frame.label_y(&mut drawing, self.y_title);
            }
            panel.lines.iter().rev().for_each(|line| line.draw(&mut drawing, &frame));
            corner.0 = frame.top_right().0.max(corner.0);
        }
        let mut entries: Vec<(&str, Style)> = Vec::new();
        for line in lines().filter(|line| !line.points.is_empty()) {
            if entries.iter().all(|(name, _)| *name != line.name) {
                entries.push((&line.name, line.style));
            }
        }
        legend(&mut drawing, corner, entries, |drawing, style, (x, y)| {
            drawing.line(&[(x - 9.0, y), (x + 9.0, y)], style.colour, 1.6);
            style.mark(drawing, (x, y));
        });
        Some(drawing)
    }
}

impl Line {
    fn draw(&self, drawing: &mut Drawing, frame: &Frame) {
        let placed = self.points.iter().map(|&(x, estimate)| frame.point(x, estimate.value));
        let points: Vec<Point> = placed.filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
        drawing.line(&points, self.style.colour, 1.6);
        for &(x, estimate) in self.points.iter().filter(|(_, estimate)| estimate.margin > 0.0) {
            drawing.line(&estimate.ends().map(|end| frame.point(x, end)), self.style.colour, 1.0);
        }
        for &point in points.iter().step_by(points.len().div_ceil(MOST_MARKERS).max(1)) {
            self.style.mark(drawing, point);
        }
    }
}
