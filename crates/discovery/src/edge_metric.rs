//! How strong a link is, in the textbook forms of LION's eight metrics.

use std::sync::LazyLock;

/// The units and the documents that hold both ends of a link.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cooccurrence {
    pub units: u32,
    pub documents: u32,
    /// 1 if the latest of them is of the graph's last year, and less the older it is.
    pub recency: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeMetric {
    Npmi,
    Scp,
    Chi2,
    TTest,
    Llr,
    Jaccard,
    Count,
    DocCount,
}

impl EdgeMetric {
    /// In the order of the paper's tables.
    pub const ALL: [Self; 8] = [
        Self::Npmi,
        Self::Scp,
        Self::Chi2,
        Self::TTest,
        Self::Llr,
        Self::Jaccard,
        Self::Count,
        Self::DocCount,
    ];

    pub fn name(self) -> &'static str {
        ["npmi", "scp", "chi2", "t-test", "llr", "jaccard", "count", "doc-count"][self as usize]
    }

    /// For two concepts that `x` and `y` of all `n` units hold. Exactly the same either way round, so that
    /// equal links tie.
    #[inline(always)]
    pub(crate) fn value(self, both: Cooccurrence, [x, y]: [u32; 2], n: u32) -> f32 {
        let [k, x, y, n] = [both.units, x.min(y), x.max(y), n].map(f64::from);
        let value = match self {
            Self::Count => k,
            Self::DocCount => both.documents.into(),
            Self::Jaccard => k / (x + y - k),
            Self::Scp => k * k / (x * y),
            Self::Npmi if k == n => 1.0,
            Self::Npmi => ((ln(k) - ln(x)) + (ln(n) - ln(y))) / (ln(n) - ln(k)),
            // A concept that is in every unit is independent of any other.
            Self::Chi2 if y == n => 0.0,
            Self::Chi2 => n * (k * n - x * y).powi(2) / (x * y * (n - x) * (n - y)),
            Self::TTest => (k - x * y / n) / k.sqrt(),
            Self::Llr => {
                let cell = |seen: f64, row: f64, column: f64| {
                    if seen > 0.0 { seen * ((ln(seen) - ln(row)) + (ln(n) - ln(column))) } else { 0.0 }
                };
                2.0 * (cell(k, x, y)
                    + cell(x - k, x, n - y)
                    + cell(y - k, n - x, y)
                    + cell(n - x - y + k, n - x, n - y))
            }
        };
        value as f32
    }
}

/// The logarithm of a count. Most counts are small, and looked up.
#[inline(always)]
fn ln(count: f64) -> f64 {
    static SMALL: LazyLock<Vec<f64>> =
        LazyLock::new(|| (0..=u16::MAX).map(|count| f64::from(count).ln()).collect());
    SMALL.get(count as u32 as usize).copied().unwrap_or_else(|| count.ln())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(k: u32, ends: [u32; 2], n: u32) -> [f32; 8] {
        EdgeMetric::ALL
            .map(|metric| metric.value(Cooccurrence { units: k, documents: 2, recency: 0.0 }, ends, n))
    }

    #[test]
    fn a_table_worked_with_scipy() {
        // chi2_contingency([[3, 7], [2, 88]], correction=False), plain and with lambda_="log-likelihood".
        let expected = [0.510974, 0.18, 14.619883, 1.443376, 8.30389, 0.25, 3.0, 2.0];
        let found = values(3, [10, 5], 100);
        assert!(
            found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-4),
            "{found:?}"
        );
        assert_eq!(found, values(3, [5, 10], 100));
    }

    #[test]
    fn concepts_in_every_unit_have_finite_values() {
        assert_eq!(values(4, [4, 4], 4), [1.0, 1.0, 0.0, 0.0, 0.0, 1.0, 4.0, 2.0]);
        assert_eq!(values(1, [4, 1], 4)[..5], [0.0, 0.25, 0.0, 0.0, 0.0]);
    }
}
