//! The prediction methods. A new one is a file here, a variant of `Method`, and its arms in `fitted.rs`.

pub(crate) mod by_aspect;
mod explain;
pub(crate) mod frequency;
pub(crate) mod gene_list;
pub(crate) mod lig;
pub(crate) mod mnet;
pub(crate) mod msknn;
pub(crate) mod omg;
pub(crate) mod plus;
pub(crate) mod promk;
pub(crate) mod sw;
pub(crate) mod uniform;
