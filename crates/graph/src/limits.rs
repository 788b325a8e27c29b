//! Sizes past which input is refused, all well above real use.

pub use mnet_tabular::limits::*;

/// Proteins in all networks together, and genes in one annotation file.
pub const PROTEINS: usize = 1_000_000;
/// Distinct names in all network files, before those of one protein are joined.
pub const NETWORK_NAMES: usize = 2_000_000;
/// Terms in an ontology or an annotation file, and features in a table.
pub const TERMS: usize = 1_000_000;
/// Networks in a data set.
pub const NETWORKS: usize = 2_000;
/// Genes that are compared, all with all, to build a network.
pub const COMPARED_GENES: usize = 200_000;
/// Distinct names in one table of identifiers.
pub const ALIASES: usize = 10_000_000;
/// Bytes in a FASTA file. Swiss-Prot has 290 million.
pub const FASTA_BYTES: usize = 1_000_000_000;
/// Bytes in a config.
pub const CONFIG_BYTES: usize = 16 << 20;
/// Test proteins times terms in one fold, at 4 bytes each.
pub const SCORES: usize = 2_000_000_000;
/// Proteins times label columns while network weights are learned, at 16 to 30 bytes each.
pub const LABEL_VALUES: usize = 1_000_000_000;
