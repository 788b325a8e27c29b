//! The optional arrays of format 2 that hold sequences, references and hits.

use std::sync::Arc;

use mnet_graph::{Hit, Hits, Homology, Reference};
use mnet_store::{Arrays, Invalid};

pub(super) fn write(Homology { references, sequences, hits }: &Homology) -> Arrays {
    let mut arrays = Arrays::default();
    arrays.put_text("references", references.iter().map(|reference| reference.name.as_str()));
    for (at, Reference { proteins, symbols, .. }) in references.iter().enumerate() {
        arrays.put_text(&format!("references/{at}/ids"), proteins.iter().map(String::as_str));
        arrays.put_text(&format!("references/{at}/symbols"), symbols.iter().map(String::as_str));
    }
    arrays.put_text("sequences", sequences.iter().map(|it| str::from_utf8(it).unwrap_or_default()));
    let each = || hits.rows().flatten();
    arrays.put("hits/counts", &hits.rows().map(|row| row.len() as u32).collect::<Vec<_>>());
    arrays.put("hits/subjects", &each().map(|hit| hit.subject).collect::<Vec<_>>());
    arrays.put("hits/bits", &each().map(|hit| hit.bits).collect::<Vec<_>>());
    arrays.put("hits/identities", &each().map(|hit| hit.identity).collect::<Vec<_>>());
    arrays.put("hits/coverages", &each().map(|hit| hit.coverage).collect::<Vec<_>>());
    arrays
}

/// `None` for a model without sequences.
pub(super) fn read(mut arrays: Arrays) -> Result<Option<Homology>, Invalid> {
    if arrays.is_empty() {
        return Ok(None);
    }
    let mut references = Vec::new();
    for (at, name) in arrays.take_text("references")?.into_iter().enumerate() {
        let mut own = arrays.take_nested(&format!("references/{at}"));
        references.push(Reference {
            name,
            proteins: own.take_text("ids")?,
            symbols: own.take_text("symbols")?,
        });
    }
    let sequences = Arc::new(arrays.take_text("sequences")?.iter().map(String::as_bytes).collect());
    let counts: Vec<u32> = arrays.take("hits/counts")?;
    let total = counts.iter().map(|&count| count as usize).sum();
    let subjects: Vec<u32> = arrays.take_exactly("hits/subjects", total)?;
    let mut numbers = |name| arrays.take_exactly::<f32>(name, total);
    let (bits, identities, coverages) =
        (numbers("hits/bits")?, numbers("hits/identities")?, numbers("hits/coverages")?);
    let mut hits = (0..total).map(|at| Hit {
        subject: subjects[at],
        bits: bits[at],
        identity: identities[at],
        coverage: coverages[at],
    });
    let hits = Hits::from_rows(counts.iter().map(|&count| hits.by_ref().take(count as usize).collect()));
    Ok(Some(Homology { references, sequences, hits: Arc::new(hits) }))
}
