//! How long work reports its advance, since libraries do not print.

/// Hears from any thread.
pub trait Progress: Sync {
    /// A stage of `steps` steps starts, and the one before it is over.
    fn begin(&self, stage: &str, steps: u64);
    fn advance(&self, steps: u64);
}

/// Shows nothing.
#[derive(Clone, Copy, Debug)]
pub struct Silent;

impl Progress for Silent {
    fn begin(&self, _: &str, _: u64) {}
    fn advance(&self, _: u64) {}
}
