//! MEDLINE's XML, as NLM's baseline, its updates and E-utilities give it. An article is a unit of MeSH descriptors.

use mnet_tabular::Error;
use mnet_tabular::read::Lines;
use quick_xml::events::{BytesStart, Event};

use super::year::year_in;
use crate::corpus::{Builder, Year};

/// A file that cannot be read is not, and its reader will say why.
pub fn is_xml(lines: &mut Lines) -> bool {
    lines.text().fill_buf().is_ok_and(|start| start.trim_ascii_start().starts_with(b"<"))
}

#[derive(Default)]
struct Article {
    pmid: String,
    year: Option<Year>,
    concepts: Vec<u32>,
}

/// The element whose children matter.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Other,
    PublicationDate,
    Deletion,
}

pub fn read(mut lines: Lines, builder: &mut Builder) -> Result<(), Error> {
    let path = lines.path().clone();
    let mut reader = quick_xml::Reader::from_reader(lines.text());
    let mut article = Article::default();
    match read_articles(&mut reader, &mut article, builder) {
        Ok(true) => Ok(()),
        Ok(false) => Err(Error::wrong_kind(&path, "a web page or other XML", "MEDLINE XML")),
        Err(problem) => {
            let place = if article.pmid.is_empty() {
                format!("byte {}", reader.buffer_position())
            } else {
                format!("PMID {}", article.pmid)
            };
            Err(Error::in_file(&path, format!("at {place}: {problem}")))
        }
    }
}

/// Tells whether the XML is MEDLINE's.
fn read_articles(
    reader: &mut quick_xml::Reader<impl std::io::BufRead>,
    article: &mut Article,
    builder: &mut Builder,
) -> Result<bool, Box<dyn std::error::Error>> {
    let (mut buffer, mut text_buffer, mut within, mut depth) =
        (Vec::new(), Vec::new(), Within::Other, 0usize);
    loop {
        buffer.clear();
        text_buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => {
                let mut text = |tag: &BytesStart| -> Result<String, Box<dyn std::error::Error>> {
                    Ok(quick_xml::escape::unescape(
                        reader.read_text_into(tag.name(), &mut text_buffer)?.trim(),
                    )?
                    .into())
                };
                match (tag.name().0, within) {
                    (root, _)
                        if depth == 0 && !root.starts_with("Pubmed") && !root.starts_with("Medline") =>
                    {
                        return Ok(false);
                    }
                    ("PMID", Within::Deletion) => {
                        let document = builder.document(&text(&tag)?)?;
                        builder.withdraw(document);
                    }
                    // Later ones are those of comments and corrections.
                    ("PMID", _) if article.pmid.is_empty() => article.pmid = text(&tag)?,
                    ("Year" | "MedlineDate", Within::PublicationDate) => article.year = year_in(&text(&tag)?),
                    ("DescriptorName", _) => {
                        let name = text(&tag)?;
                        // Files from before 2015 have names alone.
                        let id = tag.try_get_attribute("UI")?.map(|id| id.value);
                        if let Some(concept) = builder.concept(id.as_deref().unwrap_or(&name))? {
                            builder.call(concept, &name);
                            article.concepts.push(concept);
                        }
                    }
                    (name, _) => {
                        depth += 1;
                        match name {
                            "MedlineCitation" => *article = Article::default(),
                            "PubDate" => within = Within::PublicationDate,
                            "DeleteCitation" => within = Within::Deletion,
                            _ => {}
                        }
                    }
                }
            }
            Event::End(tag) => {
                depth -= 1;
                match tag.name().0 {
                    "PubDate" | "DeleteCitation" => within = Within::Other,
                    "MedlineCitation" => add(article, builder)?,
                    _ => {}
                }
            }
            Event::Eof if depth > 0 => return Err("the file is cut off; get it again".into()),
            Event::Eof => return Ok(true),
            _ => {}
        }
    }
}

/// An article that comes again is a revision, which replaces the earlier one.
fn add(article: &mut Article, builder: &mut Builder) -> Result<(), String> {
    mnet_interrupt::checkpoint();
    builder.file.rows += 1;
    let document = builder.document(&article.pmid)?;
    builder.withdraw(document);
    match article.year {
        Some(year) => builder.unit(Some(document), year, &mut article.concepts)?,
        None => builder.file.drop("articles without a year", &article.pmid),
    }
    Ok(())
}
