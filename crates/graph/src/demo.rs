//! The data set that is built into the program.

use mnet_tabular::Error;

use crate::dataset::Dataset;
use crate::inputs::{Inputs, Purpose};
use crate::load::{DatasetBuilder, Source};
use crate::summary::Summary;

/// Human genes with GO labels and four networks, built as a user's gene-to-feature tables would be.
/// The summary lists no files, as none is on disk.
pub fn demo(purpose: Purpose) -> Result<(Dataset, Summary), Error> {
    let source = |(_, bytes): (&str, &[u8])| Source::Bytes(bytes.into());
    let formats = mnet_datasets::FEATURE_TABLES.map(|(name, _)| (name.into(), "features".into())).into();
    let mut builder = DatasetBuilder::new(Inputs { formats, ..Inputs::default() })
        .annotations(source(mnet_datasets::ANNOTATIONS))
        .ontology(source(mnet_datasets::ONTOLOGY))
        .aliases(source(mnet_datasets::GENES));
    for table in mnet_datasets::FEATURE_TABLES {
        builder = builder.network(table.0, source(table))?;
    }
    let (dataset, summary) = builder.build(purpose)?;
    Ok((dataset, Summary { files: Vec::new(), ..summary }))
}
