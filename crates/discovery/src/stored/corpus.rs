//! A corpus as bytes, for Python's pickles. It comes back through the builder, which checks it like any input.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use mnet_store::{Arrays, Container, Invalid};
use serde::{Deserialize, Serialize};

use crate::corpus::{Builder, Corpus, StatedMetrics};
use crate::edge_metric::EdgeMetric;
use crate::error::Error;

const RECORDS: Container = Container { kind: "mnet's literature records", magic: *b"MNETRECS", version: 1 };

#[derive(Serialize, Deserialize)]
struct Manifest {
    /// For edges with stated metrics, each in the array of its name: their year, and the last of the file.
    stated: Option<(Option<u16>, u16)>,
}

impl Corpus {
    /// Writes all that questions need, which leaves out the summaries of the files.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (mut arrays, concepts, units) =
            (Arrays::default(), &self.concepts.all, 0..self.units.len() as u32);
        // No name holds a control character.
        let names: Vec<_> =
            concepts.iter().map(|it| format!("{}\n{}", it.name, it.synonyms.join("\n"))).collect();
        let types: Vec<_> = concepts.iter().map(|it| it.types.join("\n")).collect();
        let documents: Vec<_> =
            units.clone().map(|unit| self.document_name(unit).unwrap_or_default()).collect();
        arrays.put_text("ids", concepts.iter().map(|it| &*it.id));
        for (name, texts) in [("names", names), ("types", types), ("documents", documents)] {
            arrays.put_text(name, texts.iter().map(String::as_str));
        }
        arrays.put("years", &units.map(|unit| self.year_of(unit)).collect::<Vec<_>>());
        arrays.put("sizes", &self.units.iter().map(|unit| unit.len() as u32).collect::<Vec<_>>());
        arrays.put("mentions", self.units.items());
        self.stated
            .iter()
            .flat_map(|it| &it.values)
            .for_each(|(metric, values)| arrays.put(metric.name(), values));
        let stated = self.stated.as_ref().map(|it| (it.cutoff, it.last_year));
        RECORDS.write_archive(out, &Manifest { stated }, &arrays)
    }

    /// Brings back what [`write`](Self::write) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Arc<Self>, Error> {
        let name = Path::new("the records");
        let (manifest, arrays) = RECORDS.read_from(name, bytes)?.into_archive()?;
        let builder = rebuild(manifest, arrays).map_err(|why| mnet_store::Error::damaged(name, why))?;
        Ok(Arc::new(builder.finish(Vec::new())?))
    }
}

fn rebuild(Manifest { stated }: Manifest, mut arrays: Arrays) -> Result<Builder, Invalid> {
    let (mut builder, ids, broken) = (Builder::default(), arrays.take_text("ids")?, "its records are broken");
    let (names, types, documents) =
        (arrays.take_text("names")?, arrays.take_text("types")?, arrays.take_text("documents")?);
    Invalid::unless(names.len() == ids.len() && types.len() == ids.len(), broken)?;
    for (concept, ((id, names), types)) in (0..).zip(ids.iter().zip(names).zip(types)) {
        Invalid::unless(builder.concept(id) == Ok(Some(concept)), broken)?;
        names.lines().for_each(|name| builder.call(concept, name));
        types.lines().for_each(|name| builder.classify(concept, name));
    }
    let (years, sizes): (Vec<u16>, Vec<u32>) =
        (arrays.take_exactly("years", documents.len())?, arrays.take_exactly("sizes", documents.len())?);
    let mentions: Vec<u32> = arrays.take("mentions")?;
    Invalid::unless(mentions.iter().all(|&concept| (concept as usize) < ids.len()), broken)?;
    let mut mentions = &mentions[..];
    for ((document, year), size) in documents.iter().zip(years).zip(sizes) {
        let is_sound = |unit: &&[u32]| stated.is_none() || matches!(unit, [a, b] if a != b);
        let unit = mentions.split_off(..size as usize).filter(is_sound).ok_or(Invalid(broken.into()))?;
        let document = stated.is_none().then(|| builder.document(document)).transpose().map_err(Invalid)?;
        builder.unit(document, year, &mut unit.to_vec()).map_err(Invalid)?;
    }
    if let Some((cutoff, last_year)) = stated {
        let metrics: Vec<_> = EdgeMetric::ALL.into_iter().filter(|it| arrays.contains(it.name())).collect();
        let column = |metric: EdgeMetric| Ok((metric, arrays.take_exactly(metric.name(), documents.len())?));
        let values = metrics.into_iter().map(column).collect::<Result<_, _>>()?;
        builder.stated = Some(StatedMetrics { cutoff, last_year, values });
    }
    Ok(builder)
}
