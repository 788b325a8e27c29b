//! Which tables and figures each kind of result gets.

mod closer_look;
mod common;
pub(crate) mod discovery;
mod identity;
pub(crate) mod loaded;
mod published;
mod relevance;
pub(crate) mod reproduction;
pub(crate) mod runs;
pub(crate) mod sweep;
pub(crate) mod words;
