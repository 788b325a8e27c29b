//! The data set that is built into the program.

use std::path::Path;

use crate::{Dataset, Error, Inputs, Purpose, Summary, load_from};
use mnet_tabular::read::Lines;

/// Human genes with GO labels and four networks, built as a user's gene-to-feature tables would be.
/// The summary lists no files, as none is on disk.
pub fn demo() -> Result<(Dataset, Summary), Error> {
    let networks = mnet_datasets::FEATURE_TABLES.map(|(name, _)| name);
    let inputs = Inputs {
        networks: networks.map(Into::into).into(),
        formats: networks.map(|name| (name.into(), "features".into())).into(),
        annotations: Some(mnet_datasets::ANNOTATIONS.0.into()),
        ontology: Some(mnet_datasets::ONTOLOGY.0.into()),
        aliases: vec![mnet_datasets::GENES.0.into()],
        ..Inputs::default()
    };
    let open = |path: &Path| {
        let others = [mnet_datasets::ANNOTATIONS, mnet_datasets::ONTOLOGY, mnet_datasets::GENES];
        let file =
            mnet_datasets::FEATURE_TABLES.into_iter().chain(others).find(|(name, _)| path == Path::new(name));
        Lines::new(path, file.map_or(&[][..], |(_, bytes)| bytes))
    };
    let (dataset, summary) = load_from(&inputs, Purpose::Evaluate, &open)?;
    Ok((dataset, Summary { files: Vec::new(), ..summary }))
}
