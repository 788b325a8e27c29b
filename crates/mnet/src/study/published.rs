//! What Yu, Zhu, Domeniconi and Guo (2015) report, from their own networks and labels of 2014.

use mnet_learn::MeanSd;
use mnet_metrics::Metric;
use mnet_solver::Weighting;

/// A row of the supplement's Table 2: MNet at lambda 1 on the authors' 44 yeast networks.
#[derive(Clone, Copy, Debug)]
pub struct Published {
    /// Such as `bp`.
    pub aspect: &'static str,
    /// Whether rarer terms counted for more.
    pub labels: Weighting,
    means: [f64; 5],
    sds: [f64; 5],
}

impl Published {
    /// The paper's five. Its MicroF1 is not the usual one.
    pub const METRICS: [Metric; 5] =
        [Metric::MicroF1Paper, Metric::MacroF1, Metric::Fmax, Metric::Fauc, Metric::Pauc];

    /// In the table's order.
    #[rustfmt::skip]
    pub const ALL: [Self; 6] = [
        Self::new("bp", Weighting::Weighted,   [0.2693, 0.1593, 0.3166, 0.8192, 0.8803], [0.0092, 0.0091, 0.0124, 0.0144, 0.0050]),
        Self::new("bp", Weighting::Unweighted, [0.2531, 0.1026, 0.2912, 0.8192, 0.8754], [0.0082, 0.0072, 0.0112, 0.0114, 0.0047]),
        Self::new("cc", Weighting::Weighted,   [0.4039, 0.2431, 0.5185, 0.8743, 0.9262], [0.0118, 0.0141, 0.0158, 0.0190, 0.0060]),
        Self::new("cc", Weighting::Unweighted, [0.3827, 0.1437, 0.4879, 0.8749, 0.9195], [0.0138, 0.0098, 0.0151, 0.0190, 0.0058]),
        Self::new("mf", Weighting::Weighted,   [0.2638, 0.1306, 0.3221, 0.7832, 0.8623], [0.0144, 0.0137, 0.0188, 0.0178, 0.0079]),
        Self::new("mf", Weighting::Unweighted, [0.2430, 0.0737, 0.2838, 0.7824, 0.8557], [0.0131, 0.0089, 0.0161, 0.0181, 0.0080]),
    ];

    const fn new(aspect: &'static str, labels: Weighting, means: [f64; 5], sds: [f64; 5]) -> Self {
        Self { aspect, labels, means, sds }
    }

    /// The rows for these `aspects`, or all rows if none of them is the paper's.
    pub fn for_aspects(aspects: &[&str]) -> Vec<Self> {
        let rows: Vec<Self> = Self::ALL.into_iter().filter(|row| aspects.contains(&row.aspect)).collect();
        if rows.is_empty() { Self::ALL.into() } else { rows }
    }

    /// The mean and sd over its five folds, which are NaN for a metric that it lacks.
    pub fn metric(&self, metric: Metric) -> MeanSd {
        let at = Self::METRICS.iter().position(|&it| it == metric);
        at.map_or(MeanSd::of([]), |at| MeanSd { mean: self.means[at], sd: self.sds[at], count: 5 })
    }
}
