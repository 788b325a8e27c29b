//! Loads small files written for the purpose, and real ones where `MNET_TEST_DATA` has them.

mod annotations;
mod built_networks;
mod fetch;
mod identifiers;
mod layouts;
mod lists;
mod networks;
mod ontology;
mod properties;
mod real_files;
mod rearranged;
mod references;
mod refusals;
mod round_trip;
mod sequences;
mod support;
mod tables;
