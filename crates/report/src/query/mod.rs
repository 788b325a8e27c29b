//! A query's subnetwork: as a page to explore, as a picture, and as GraphML for Cytoscape, all in one layout.

mod graphml;
mod layout;
mod modules;
mod page;
mod picture;

use mnet::Error;
use mnet::query::Query;

use self::graphml::GraphMl;
use self::page::Page;
use self::picture::Picture;
use crate::folder::ResultsFolder;

/// The page that [`write_subnetwork`] writes.
pub const QUERY_PAGE: &str = "query.html";
/// All that it writes.
pub const SUBNETWORK_FILES: &[&str] = &[QUERY_PAGE, "subnetwork.svg", "subnetwork.graphml"];

/// Adds the [`SUBNETWORK_FILES`], which show the listed genes and the best candidates. `seed` seeds their layout.
pub fn write_subnetwork(query: &Query, seed: u64, folder: &mut ResultsFolder) -> Result<(), Error> {
    let picture = Picture::new(query, seed);
    folder.add(QUERY_PAGE, |out| writeln!(out, "{}", Page::new(query, &picture)))?;
    folder.add("subnetwork.svg", |out| writeln!(out, "{picture}"))?;
    folder.add("subnetwork.graphml", |out| writeln!(out, "{}", GraphMl::new(query, &picture)))
}
