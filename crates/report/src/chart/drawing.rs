//! Shapes and text on a white sheet, in pixels from its top left corner.

use askama::Template;

const FONT_SIZE: f64 = 12.0;
/// The space around everything drawn.
pub(super) const PADDING: f64 = 8.0;

pub(super) type Point = (f64, f64);

/// Grows to the right and downwards to hold what is drawn, and displays as SVG.
#[derive(Debug, Default, Template)]
#[template(path = "drawing.svg")]
pub(crate) struct Drawing {
    title: String,
    width: f64,
    height: f64,
    shapes: Vec<Shape>,
    labels: Vec<Label>,
}

#[derive(Debug)]
struct Shape {
    outline: String,
    paint: Paint,
}

#[derive(Debug)]
enum Paint {
    Fill(&'static str),
    Stroke(&'static str, f64),
}

#[derive(Debug)]
struct Label {
    text: String,
    at: Point,
    anchor: Anchor,
    /// Degrees clockwise.
    turn: i32,
}

/// Which part of a text lies at its point.
#[derive(Clone, Copy, Debug)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    fn name(self) -> &'static str {
        ["start", "middle", "end"][self as usize]
    }
}

impl Drawing {
    pub(super) fn new(title: &str) -> Self {
        Self { title: printable(title), ..Self::default() }
    }

    pub(super) fn line(&mut self, points: &[Point], colour: &'static str, width: f64) {
        self.shape(points, Paint::Stroke(colour, width));
    }

    pub(super) fn polygon(&mut self, corners: &[Point], colour: &'static str) {
        self.shape(corners, Paint::Fill(colour));
    }

    pub(super) fn rectangle(&mut self, a: Point, b: Point, colour: &'static str) {
        self.polygon(&[a, (b.0, a.1), b, (a.0, b.1)], colour);
    }

    pub(super) fn text(&mut self, text: &str, at: Point, anchor: Anchor) {
        self.turned_text(text, at, anchor, 0);
    }

    pub(super) fn turned_text(&mut self, text: &str, at: Point, anchor: Anchor, turn: i32) {
        let (length, (sin, cos)) = (text_width(text), f64::from(turn).to_radians().sin_cos());
        let start = -length * [0.0, 0.5, 1.0][anchor as usize];
        for along in [start, start + length] {
            self.hold((at.0 + along * cos, at.1 + along * sin + FONT_SIZE / 2.0));
        }
        self.labels.push(Label { text: printable(text), at, anchor, turn });
    }

    /// Leaves out a shape with a point that has no place.
    fn shape(&mut self, points: &[Point], paint: Paint) {
        if points.len() > 1 && points.iter().all(|(x, y)| x.is_finite() && y.is_finite()) {
            points.iter().for_each(|&point| self.hold(point));
            let pairs: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
            self.shapes.push(Shape { outline: format!("M{}", pairs.join(" ")), paint });
        }
    }

    fn hold(&mut self, (x, y): Point) {
        self.width = self.width.max(x + PADDING);
        self.height = self.height.max(y + PADDING);
    }
}

/// A little more than Helvetica takes, since the viewer chooses the font.
pub(crate) fn text_width(text: &str) -> f64 {
    let ems = |letter| match letter {
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | ' ' | '.' | ',' | '(' | ')' | '-' | '/' => 0.35,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.95,
        'A'..='Z' | '&' => 0.75,
        '!'..='~' => 0.58,
        _ => 1.0,
    };
    FONT_SIZE * text.chars().map(ems).sum::<f64>()
}

/// XML has no way to write most control characters, not even escaped.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
