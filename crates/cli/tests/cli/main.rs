//! The `mnet` command, used as a user would.

mod benchmarks;
mod demo;
mod discover;
mod evaluate;
mod explain;
mod fetch;
mod help;
mod inspect;
mod jobs;
mod limits;
mod manual;
mod model_files;
mod names;
mod plus;
mod predict;
mod query;
mod report;
mod reproduce;
mod resume;
mod score;
mod slips;
mod submission;
mod support;
mod sweep;
mod temporal;
mod toy_yeast;
