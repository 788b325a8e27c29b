//! PubTator's annotations, with the texts or without. Each document is a unit.

use mnet_tabular::read::Lines;
use mnet_tabular::{Error, OptionKey, message};

use super::year::Years;
use crate::corpus::Builder;

/// One line's document, and what it says of it.
struct Entry<'a> {
    document: &'a str,
    is_title: bool,
    /// The kind, the identifiers and the text of a mention.
    mention: Option<[&'a str; 3]>,
}

fn entry(line: &str) -> Option<Entry<'_>> {
    let (document, rest) = line.split_at(line.find(['|', '\t'])?);
    let document = document.trim();
    if rest.starts_with('|') {
        let is_text = rest.starts_with("|t|") || rest.starts_with("|a|");
        return is_text.then_some(Entry { document, is_title: rest.starts_with("|t|"), mention: None });
    }
    let is_offset = mnet_tabular::spelling::is_digits;
    let is_kind = |cell: &str| {
        !cell.is_empty() && cell.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '_')
    };
    let mention = match rest[1..].split('\t').map(str::trim).collect::<Vec<_>>()[..] {
        [from, to, text, kind, ref ids @ ..] if is_offset(from) && is_offset(to) => {
            Some([kind, ids.first().copied().unwrap_or_default(), text])
        }
        // BioRED's relations, which end by saying whether they are new.
        [kind, _, _, "Novel" | "No" | "None"] if is_kind(kind) => None,
        // The bulk tables, whose last cell names the tagger.
        [kind, ids, texts, _] if is_kind(kind) => {
            Some([kind, ids, texts.split('|').next().unwrap_or_default()])
        }
        // Relations, which are curated and no mentions.
        [kind, _, _] if is_kind(kind) => None,
        _ => return None,
    };
    Some(Entry { document, is_title: false, mention })
}

pub fn fits(lines: &mut Lines) -> Result<bool, Error> {
    const KINDS: [&str; 6] = ["Gene", "Disease", "Chemical", "Species", "CellLine", "Mutation"];
    let is_sure = |entry: Entry| {
        entry.is_title || entry.mention.is_some_and(|[kind, ..]| KINDS.iter().any(|it| kind.ends_with(it)))
    };
    Ok(lines.peek_first(5)?.iter().filter_map(|(_, line)| entry(line)).any(is_sure))
}

pub fn read(mut lines: Lines, years: Option<&Years>, builder: &mut Builder) -> Result<(), Error> {
    let path = lines.path().clone();
    let years = years.ok_or_else(|| {
        let problem = format!("{} is in PubTator's format, which has no dates; give ", path.display());
        Error::Setting(message!(problem, OptionKey::new("years"), ", a table of documents and years"))
    })?;
    let (first, mut line, mut concepts, mut current) =
        (builder.next_unit(), String::new(), Vec::new(), String::new());
    while let Some(number) = lines.read(&mut line)? {
        let at_line = |problem: String| Error::at_line(&path, number, problem);
        let Some(Entry { document, is_title, mention }) = entry(&line) else {
            if line.starts_with('#') {
                continue;
            }
            return Err(at_line(format!(
                "{} is no title, abstract or annotation",
                mnet_tabular::quoted(&line)
            )));
        };
        let year = years.of(document);
        if year.is_none() && document != current {
            builder.file.drop("documents without a year", document);
        }
        document.clone_into(&mut current);
        let Some(year) = year else { continue };
        builder.file.rows += 1;
        let document = builder.document(document).map_err(at_line)?;
        if is_title {
            builder.withdraw(document);
        }
        let Some([kind, ids, text]) = mention else { continue };
        let ids = identifiers(kind, ids);
        for id in &ids {
            let Some(concept) = builder.concept(id).map_err(at_line)? else { continue };
            builder.classify(concept, kind);
            if ids.len() == 1 {
                builder.call(concept, text);
            }
            // The bulk tables scatter a document's mentions, so each is a fragment that is joined later.
            concepts.push(concept);
            builder.unit(Some(document), year, &mut concepts).map_err(at_line)?;
        }
    }
    if builder.next_unit() == first {
        return Err(Error::in_file(&path, "none of its annotated documents is in the table of years"));
    }
    builder.join_lone_concepts(first);
    Ok(())
}

/// Bare numbers get their kind as a prefix, since gene 9606 is not species 9606.
fn identifiers(kind: &str, cell: &str) -> Vec<String> {
    if kind.ends_with("Mutation")
        || kind.ends_with("Variant")
        || kind.ends_with("AcidChange")
        || kind.ends_with("Allele")
        || kind == "SNP"
    {
        return variant(cell).into_iter().collect();
    }
    let ids = cell.split(['|', ';', ',', '+']);
    let ids = ids.map(|id| id.split("(Tax:").next().unwrap_or_default().trim());
    let named = ids.filter(|id| !["", "-", "-1", "None"].contains(id));
    named
        .map(|id| if mnet_tabular::spelling::is_digits(id) { format!("{kind}:{id}") } else { id.into() })
        .collect()
}

/// A variant's dbSNP number, or else its change and its gene. Its `VariantGroup` holds within one document only.
fn variant(cell: &str) -> Option<String> {
    let fields = || cell.split(';').map(str::trim).filter(|field| !["", "-", "None"].contains(field));
    let field = |tag: &str| fields().find_map(|field| field.strip_prefix(tag));
    let number = field("RS#:")
        .or(field("rs"))
        .and_then(|rest| rest.split(|letter: char| !letter.is_ascii_digit()).next());
    if let Some(number) = number.filter(|number| !number.is_empty()) {
        return Some(format!("rs{number}"));
    }
    let change = field("HGVS:")
        .or(field("tmVar:"))
        .or(fields().find(|field| !field.contains(':') || field.contains('|')))?;
    Some(field("CorrespondingGene:").map_or(change.into(), |gene| format!("Gene:{gene}:{change}")))
}
