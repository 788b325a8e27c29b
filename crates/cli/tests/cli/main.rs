//! The `mnet` command, used as a user would.

mod benchmarks;
mod demo;
mod evaluate;
mod predict;
mod report;
mod reproduce;
mod resume;
mod support;
mod sweep;
