//! STRING's downloads, and the tables of its web site and its API. Each channel is a network.

use mnet_tabular::read::Lines;
use mnet_tabular::{Error, OptionKey, message, quoted};

use super::contents::{Contents, Request};
use super::protein_columns::ProteinColumns;
use crate::accessions::split_string_id;
use crate::identifiers::Level;
use crate::inputs::Purpose;
use crate::layout::{Layout, Role};

const COMBINED: &str = "combined";
/// STRING's chance that any two proteins are linked. Every channel's score includes it once.
const PRIOR: f32 = 0.041;

/// A column of scores, and its name.
type Channel = (usize, &'static str);

pub fn read(
    lines: &mut Lines,
    layout: &Layout,
    request: &Request,
    contents: &mut Contents,
) -> Result<u64, Error> {
    let (sample, ends) = (&layout.sample, [0, 1].map(|end| ProteinColumns::new(layout, end)));
    let as_channel = |&(column, role, _): &(usize, Role, usize)| {
        if let Role::Channel(name) = role { Some((column, name)) } else { None }
    };
    let all: Vec<Channel> = layout.columns.iter().filter_map(as_channel).collect();
    let (combined, chosen) = (all[0].0, choose_channels(layout, &all, request, contents)?);
    // Homology only corrects other channels in STRING's score.
    let is_evidence = |channel: &&Channel| ![COMBINED, "homology"].contains(&channel.1);
    let recombines = chosen.iter().any(|it| is_evidence(&it))
        && !chosen.contains(&all[0])
        && all.iter().filter(is_evidence).any(|it| !chosen.contains(it));
    let networks = chosen
        .iter()
        .map(|(_, name)| contents.channel(&sample.rows()[0], "string", name))
        .collect::<Result<Vec<_>, _>>()?;
    // The web site's scores run up to 1.
    let is_scaled = !sample.mostly(|row| row.number(combined, "").is_ok_and(|score| score > 1.0));
    let (scale, threshold) =
        (if is_scaled { 1.0 } else { 1000.0 }, f32::from(request.inputs.string_threshold));
    let passes = |score: f32| 1000.0 * score + 0.5 >= threshold;
    let mut scores = vec![0.0; chosen.len()];
    let rows = lines.for_each_row(sample, |row| {
        if !passes(row.number(combined, "combined score")? / scale) {
            contents.summary.drop("rows below the STRING threshold", "");
            return Ok(());
        }
        for (score, &(column, _)) in scores.iter_mut().zip(&chosen) {
            *score = if row.stored_number(column).is_none() && row.get(column) == "0" {
                0.0
            } else {
                row.number(column, "score")? / scale
            };
        }
        let evidence = scores.iter().zip(&chosen).filter(|(_, channel)| is_evidence(channel));
        if recombines && !passes(combine(evidence.map(|(&score, _)| score))) {
            contents
                .summary
                .drop("rows that pass the STRING threshold only through channels that are left out", "");
            return Ok(());
        }
        let [a, b] = ends.each_ref().map(|end| end.name(row, &mut contents.genes));
        let Some((a, b)) = contents.pair(row, a, b)? else { return Ok(()) };
        for (&score, &network) in scores.iter().zip(&networks).filter(|(score, _)| **score > 0.0) {
            contents.networks[network].edges.push((a, b, score));
        }
        Ok(())
    })?;

    let first = sample.rows()[0].cells().find_map(split_string_id);
    contents.taxa.state(first.map(|(taxon, _)| taxon));
    for id in contents.proteins.iter() {
        if let Some((_, plain)) = split_string_id(id) {
            let (record, _) = contents.genes.record(id, Level::Id);
            contents.genes.add(record, plain, Level::Id);
        }
    }
    Ok(rows)
}

/// STRING's rule: the chance that any channel is right, with the prior counted once.
fn combine(scores: impl Iterator<Item = f32>) -> f32 {
    let all_wrong: f32 = scores.map(|score| (1.0 - score.max(PRIOR)) / (1.0 - PRIOR)).product();
    1.0 - all_wrong * (1.0 - PRIOR)
}

/// `all` starts with the combined score.
fn choose_channels(
    layout: &Layout,
    all: &[Channel],
    request: &Request,
    contents: &mut Contents,
) -> Result<Vec<Channel>, Error> {
    let (wanted, mut chosen) = (&request.inputs.string_channels, all[1..].to_vec());
    let names = |channels: &[Channel]| channels.iter().map(|it| it.1).collect::<Vec<_>>().join(", ");
    let guards_test = request.purpose == Purpose::Evaluate && wanted.is_empty();
    if chosen.is_empty() {
        let note = "STRING's combined score includes the database and textmining channels, which share sources with GO and inflate test scores; a links.detailed file lets them be left out";
        contents.notes.extend(guards_test.then(|| note.into()));
        return Ok(all.into());
    } else if guards_test {
        let shares_sources =
            |channel: &mut Channel| ["database", "textmining"].iter().any(|it| channel.1.starts_with(it));
        let left_out: Vec<Channel> = chosen.extract_if(.., shares_sources).collect();
        contents.notes.extend((!left_out.is_empty()).then(|| message!(
            format!("left out STRING's {}, also of the combined score: they share sources with GO and inflate test scores (", names(&left_out)),
            OptionKey::new("string-channels").set_to("all"),
            " keeps them, as training does)"
        )));
    } else if !wanted.is_empty() && !wanted.iter().any(|name| name.eq_ignore_ascii_case("all")) {
        // STRING spells some channels differently from file to file.
        let stem = |name: &str| {
            name.to_ascii_lowercase().replace("_score", "").replace("rr", "r").replace("ents", "ental")
        };
        let find = |name: &String| {
            let found =
                all.iter().find(|it| stem(it.1) == stem(name) || layout.sample.position(name) == Some(it.0));
            found.copied().ok_or_else(|| {
                layout.sample.error(format!("there is no channel {}; it has {}", quoted(name), names(all)))
            })
        };
        chosen = wanted.iter().map(find).collect::<Result<_, _>>()?;
        chosen.sort_unstable();
        chosen.dedup();
    }
    Ok(chosen)
}
