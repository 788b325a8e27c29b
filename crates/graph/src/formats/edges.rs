//! Networks that list their edges: one a row, a protein's partners a row as in SIF, or as a square matrix.

use mnet_tabular::read::{Lines, split_edge_name};
use mnet_tabular::{Error, message, quoted};

use super::contents::{Contents, Request};
use super::protein_columns::ProteinColumns;
use crate::layout::{Basis, Layout, Role};

pub fn read(lines: &mut Lines, layout: &Layout, _: &Request, contents: &mut Contents) -> Result<u64, Error> {
    let (sample, ends) = (&layout.sample, [0, 1].map(|end| ProteinColumns::new(layout, end)));
    let (weight, system, constant) =
        (layout.first(Role::Weight), layout.first(Role::Network), layout.all(Role::Constant));
    let (names, width) = (layout.all(Role::Protein), layout.row_width());
    let names_edges = matches!(names[..], [a, b] if a == b);
    if let Some(column) = weight.filter(|&column| sample.title(column).falls()) {
        contents.notes.push(
            format!("{} is read as a weight, as asked: larger must mean stronger", sample.label(column))
                .into(),
        );
    }
    // A frame's names are looked up once for each code, if its rows hold nothing else to heed.
    let is_bare =
        names.len() == 2 && !names_edges && layout.columns.len() == 2 + usize::from(weight.is_some());
    let mut by_code: [Vec<Option<u32>>; 2] = Default::default();
    lines.for_each_row(sample, |row| {
        let codes = if is_bare { row.code(names[0]).zip(row.code(names[1])) } else { None };
        if let Some((a, b)) = codes.and_then(|(a, b)| (*by_code[0].get(a)?).zip(*by_code[1].get(b)?))
            && let Some(weight @ f32::MIN_POSITIVE..=f32::MAX) =
                weight.map_or(Some(1.0), |column| Some(row.stored_number(column)? as f32))
            && a != b
        {
            contents.networks[0].edges.push((a, b, weight));
            return Ok(());
        }
        width.check(row)?;
        if row.width() == 1 && !names_edges && row.get(0).contains([' ', ',', ';', '\t']) {
            return Err(row.error(format!(
                "{} is not separated into columns as the other rows are",
                quoted(row.get(0))
            )));
        } else if let Some(&column) = constant.iter().find(|&&it| row.get(it) != sample.rows()[0].get(it)) {
            let (weighted, plain) =
                (sample.option_to_pick(&[names[0], names[1], column]), sample.option_to_pick(&names));
            return Err(row.error(message!(
                sample.label(column),
                " varies; if it is the weight give ",
                weighted,
                ", or else ",
                plain
            )));
        } else if !contents.admits_taxa(ends.each_ref().map(|end| end.taxon(row))) {
            return Ok(());
        }
        let mut pair = ends.each_ref().map(|end| end.name(row, &mut contents.genes));
        if names_edges {
            pair = split_edge_name(pair[0])
                .ok_or_else(|| row.error(format!("{} does not name two proteins", quoted(pair[0]))))?;
        }
        let is_whole = pair.iter().all(|name| !name.is_empty());
        let weight =
            weight.filter(|_| is_whole).map_or(Ok(1.0), |column| row.largest_number(column, "weight"))?;
        let network = match system {
            Some(column) => contents.channel(row, "biogrid", row.get(column))?,
            None => contents.only_network(),
        };
        contents.link(row, network, pair, weight)?;
        for ((known, code), name) in
            by_code.iter_mut().zip(codes.into_iter().flat_map(<[usize; 2]>::from)).zip(pair)
        {
            known.resize(known.len().max(code + 1), None);
            known[code] = contents.proteins.find(name);
        }
        Ok(())
    })
}

/// A protein, a relation, and one or more partners. All relations make one network.
pub fn read_sif(
    lines: &mut Lines,
    layout: &Layout,
    _: &Request,
    contents: &mut Contents,
) -> Result<u64, Error> {
    let network = contents.only_network();
    lines.for_each_row(&layout.sample, |row| {
        if row.width() == 1 {
            contents.summary.drop("proteins without a partner", row.get(0));
            return Ok(());
        }
        row.require(3)?;
        let mut partners = row.cells().skip(2).filter(|partner| !partner.is_empty());
        partners.try_for_each(|partner| contents.link(row, network, [row.get(0), partner], 1.0))
    })
}

/// Zeros and missing cells are no edges, so a triangle is enough.
pub fn read_matrix(
    lines: &mut Lines,
    layout: &Layout,
    _: &Request,
    contents: &mut Contents,
) -> Result<u64, Error> {
    let (sample, values) = (&layout.sample, layout.all(Role::Value));
    let (network, protein) = (contents.only_network(), ProteinColumns::new(layout, 0));
    let mut named: foldhash::HashSet<&str> = values.iter().map(|&column| sample.heading(column)).collect();
    let (mut strangers, columns, width) = (0, named.len(), layout.row_width());
    let rows = lines.for_each_row(sample, |row| {
        width.check(row)?;
        let (_, name) = protein.id(row);
        strangers += usize::from(!named.remove(name));
        values.iter().try_for_each(|&column| match row.optional_number(column, "weight")? {
            None | Some(0.0) => Ok(()),
            Some(weight) => contents.link(row, network, [name, sample.heading(column)], weight),
        })
    })?;
    // Numbered genes and numbered samples look alike in a sample.
    if layout.basis == Basis::Judged && sample.is_index(layout.columns[0].0) && strangers + named.len() > 0 {
        let option = sample.option("formats").set_to("expression");
        return Err(sample.error(message!(
            format!(
                "it has {rows} numbered rows and {columns} columns; if these are genes and samples, give "
            ),
            option
        )));
    }
    Ok(rows)
}
