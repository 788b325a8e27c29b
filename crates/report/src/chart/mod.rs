//! Charts, drawn as SVG. Nothing here knows what the numbers mean.

mod axis;
mod bars;
mod drawing;
mod frame;
mod lines;
mod style;

use mnet_learn::{Interval, MeanSd};

pub(crate) use axis::{Axis, short_number};
pub(crate) use bars::{GroupedBars, RowBars};
pub(crate) use drawing::{Drawing, printable, text_width};
pub(crate) use lines::{Line, Lines, Panel, Scale};
pub(crate) use style::Style;

pub(crate) trait Chart {
    /// `None` if there is no value to show. The `title` is for screen readers; a paper sets its own caption.
    fn draw(self, title: &str) -> Option<Drawing>;
}

/// A value with a whisker of `margin` to either side. A NaN is not drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub value: f64,
    margin: f64,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, margin: 0.0 }
    }

    fn ends(self) -> [f64; 2] {
        let margin = self.margin.max(0.0);
        [self.value - margin, self.value + margin]
    }

    fn is_known(self) -> bool {
        self.value.is_finite()
    }
}

impl From<MeanSd> for Estimate {
    fn from(summary: MeanSd) -> Self {
        Self { value: summary.mean, margin: summary.sd }
    }
}

impl From<Interval> for Estimate {
    fn from(interval: Interval) -> Self {
        Self { value: interval.mean, margin: interval.margin }
    }
}
