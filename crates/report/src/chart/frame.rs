//! A plotting area with its two axes.

use super::Axis;
use super::drawing::{Anchor, Drawing, PADDING, Point, text_width};

pub(super) const INK: &str = "#222222";
const GRID: &str = "#e4e4e4";
const TICK: f64 = 4.0;
const TEXT_ROW: f64 = 18.0;
/// Leaves room above a frame for its title.
pub(super) const TOP: f64 = PADDING + TEXT_ROW;

pub(super) struct Frame<'a> {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
    pub x: &'a Axis,
    pub y: &'a Axis,
}

impl Frame<'_> {
    /// Where the first frame can start, after the labels of `y` and the title of that axis.
    pub fn margin(y: &Axis, title: &str) -> f64 {
        PADDING + if title.is_empty() { 0.0 } else { TEXT_ROW } + widest_label(y) + 2.0 * TICK
    }

    pub fn point(&self, x: f64, y: f64) -> Point {
        (self.left + self.width * self.x.place(x), self.top + self.height * (1.0 - self.y.place(y)))
    }

    pub fn top_right(&self) -> Point {
        (self.left + self.width, self.top)
    }

    /// Draws the grid and the x axis, with `title` above the frame and `x_title` below it.
    pub fn draw(&self, drawing: &mut Drawing, title: &str, x_title: &str) {
        let (right, bottom) = (self.left + self.width, self.top + self.height);
        for (value, _) in self.y.ticks.iter().filter(|_| self.y.ruled) {
            let y = self.point(0.0, *value).1;
            drawing.line(&[(self.left, y), (right, y)], GRID, 1.0);
        }
        let room = self.width / self.x.ticks.len() as f64;
        let slanted = !self.x.ruled && widest_label(self.x) + 2.0 > room;
        let every = if slanted { (TEXT_ROW / room).ceil() as usize } else { 1 };
        for (value, label) in self.x.ticks.iter().step_by(every) {
            let x = self.point(*value, 0.0).0;
            if self.x.ruled {
                drawing.line(&[(x, self.top), (x, bottom)], GRID, 1.0);
            }
            drawing.line(&[(x, bottom), (x, bottom + TICK)], INK, 1.0);
            let (anchor, turn) = if slanted { (Anchor::End, -45) } else { (Anchor::Middle, 0) };
            drawing.turned_text(label, (x, bottom + 3.0 * TICK), anchor, turn);
        }
        drawing.line(&[(self.left, bottom), (right, bottom)], INK, 1.0);

        let labels_height = if slanted { TEXT_ROW + 0.71 * widest_label(self.x) } else { TEXT_ROW };
        for (text, y) in [(title, self.top - 12.0), (x_title, bottom + labels_height + 3.0 * TICK)] {
            if !text.is_empty() {
                drawing.text(text, (self.left + self.width / 2.0, y), Anchor::Middle);
            }
        }
    }

    /// Of frames side by side that share the y axis, only the first labels it.
    pub fn label_y(&self, drawing: &mut Drawing, title: &str) {
        for (value, label) in &self.y.ticks {
            drawing.text(label, (self.left - 1.5 * TICK, self.point(0.0, *value).1), Anchor::End);
        }
        if !title.is_empty() {
            drawing.turned_text(title, (PADDING + TICK, self.top + self.height / 2.0), Anchor::Middle, -90);
        }
    }
}

fn widest_label(axis: &Axis) -> f64 {
    axis.ticks.iter().map(|(_, label)| text_width(label)).fold(0.0, f64::max)
}
