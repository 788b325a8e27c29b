//! Tables that hold a network, or the data to build one from.

use mnet_tabular::read::title::{REMARKS, THINGS};
use mnet_tabular::read::{
    EdgeColumns, Sample, Title, is_fraction, is_missing, is_number, name_column, titled_ends,
};
use mnet_tabular::spelling::shape;
use mnet_tabular::{Error, message};

use super::role::{Layout, Reader, Role, wrong_count};
use crate::accessions::{has_go_id, is_feature};
use crate::identifiers::Level;

pub const EDGE_LIST: &str = "an edge list";
/// With two samples every correlation is 1 or -1.
pub const FEWEST_SAMPLES: usize = 3;

const FEATURES: &str =
    "feature domain pfam interpro prosite motif family phenotype pathway keyword signature";
const RELATIONS: [&str; 12] =
    ["pp", "pd", "pr", "rc", "cr", "gl", "gi", "pm", "mp", "ppi", "interacts", "interacts-with"];
/// Numbers about a gene, which tools put beside the samples.
const ATTRIBUTES: &str = "gweight gorder tx cds exon exonic effective eff width size pos tss bp gc content percent \
    percentage coordinate mean base ave avg average median sd std var variance se total sum min max expr log fold \
    change fc lfc stat statistic cpm tpm fpkm rpkm count expected num read rank cluster module";

pub fn judge(sample: &Sample, picked: &[usize]) -> Result<Layout, Error> {
    let has_ends = sample.is_titled() && !titled_ends(sample).is_empty();
    match *picked {
        [] if is_square(sample) => refuse_distances(matrix(sample, picked)?),
        [] if has_ends => edges(sample, picked),
        [] if is_sif(sample) => sif(sample, picked),
        [] if is_expression(sample) => expression(sample, picked),
        [] if !feature_columns(sample).is_empty() => features(sample, picked),
        [_, second] if sample.title(second).has(FEATURES) || sample.holds(second, is_feature) => {
            features(sample, picked)
        }
        [_, _, _, _, ..] => expression(sample, picked),
        _ => edges(sample, picked),
    }
}

pub fn edges(sample: &Sample, picked: &[usize]) -> Result<Layout, Error> {
    let columns = match *picked {
        [] => EdgeColumns::judge(sample)?,
        [a, b] | [a, b, _] => {
            EdgeColumns { ends: [a, b], weight: picked.get(2).copied(), ..EdgeColumns::default() }
        }
        _ => return Err(wrong_count(sample, "two proteins and perhaps a weight")),
    };
    let mut layout = Layout::new(EDGE_LIST, Reader::Edges, sample).with_ends(Role::Protein, columns.ends);
    for pair in columns.other_names {
        let title = sample.title(pair[0]);
        if title.has("symbol name")
            && title.is_name()
            && !sample.cells(pair[0]).any(|cell| cell.contains(' '))
        {
            layout = layout.with_ends(Role::Alias(Level::Symbol), pair);
        }
    }
    Ok(layout.with(Role::Weight, columns.weight).with(Role::Constant, columns.constant))
}

/// Without a header, a middle column that never names a protein, between two that share some.
fn is_sif(sample: &Sample) -> bool {
    let rows = || sample.rows().iter().filter(|row| row.width() > 2);
    let partners = || rows().flat_map(|row| row.cells().skip(2));
    let (relations, are_numbered) = (sample.distinct(1), sample.is_numeric(0));
    let has_weights = partners()
        .any(|cell| if are_numbered { is_fraction(cell) } else { is_number(cell) || is_missing(cell) });
    let is_apart = !relations.iter().any(|name| is_number(name))
        && !sample.share_names(1, 0)
        && !sample.share_names(1, 2);
    let shared = sample.distinct(0).intersection(&sample.distinct(2)).count();
    let is_ragged = rows().any(|row| row.width() != sample.width());
    let is_likely = sample.file_name().ends_with(".sif")
        || relations.iter().all(|name| RELATIONS.contains(name))
        || (shared > usize::from(are_numbered) && (is_ragged || sample.width() == 3));
    sample.header().is_none() && rows().next().is_some() && is_apart && !has_weights && is_likely
}

pub fn sif(sample: &Sample, _: &[usize]) -> Result<Layout, Error> {
    // Its rows differ in length, so a short or long first one is no preamble.
    let sample = if sample.header().is_some() { sample } else { &sample.starting_at(|_| true) };
    Ok(Layout::new("a SIF network", Reader::Sif, sample))
}

/// The column whose cells are mostly titles of columns of numbers.
fn square_corner(sample: &Sample) -> Option<usize> {
    let columns = sample.columns();
    let numeric = columns.iter().filter(|&&column| !sample.is_text(column));
    let titles: foldhash::HashSet<&str> = numeric.map(|&column| sample.heading(column)).collect();
    let numbers = titles.len();
    let names_columns = |&column: &usize| {
        let is_plausible = sample.is_text(column)
            || (sample.is_index(column) && numbers > 4 && numbers > sample.rows().len());
        is_plausible && !sample.is_constant(column) && sample.holds(column, |cell| titles.contains(cell))
    };
    columns.into_iter().find(names_columns).filter(|_| numbers > 1 && sample.rows().len() > 1)
}

fn is_square(sample: &Sample) -> bool {
    square_corner(sample).is_some()
}

pub fn matrix(sample: &Sample, picked: &[usize]) -> Result<Layout, Error> {
    let columns = if picked.is_empty() { sample.columns() } else { picked.into() };
    let Some(corner) = picked
        .first()
        .copied()
        .or(square_corner(sample))
        .or(columns.first().copied())
        .filter(|_| sample.header().is_some())
    else {
        return Err(
            sample.error("a square matrix needs the proteins' names in its first row and its first column")
        );
    };
    let is_value = |&column: &usize| {
        let title = sample.title(column);
        let is_remark = sample.is_constant(column) && title.is(&[REMARKS]);
        !(column == corner
            || sample.is_text(column)
            || title.is_empty()
            || sample.is_index(column)
            || is_remark)
    };
    let layout = Layout::new("a square matrix", Reader::Matrix, sample).with(Role::Protein, [corner]);
    Ok(layout.with(Role::Value, columns.into_iter().filter(is_value)))
}

/// Distances are 0 on the diagonal and hardly anywhere else.
fn refuse_distances(layout: Layout) -> Result<Layout, Error> {
    let (sample, values, corner) = (&layout.sample, layout.all(Role::Value), layout.columns[0].0);
    let is_distances = |row: &mnet_tabular::read::Row| {
        let is_zero = |&&column: &&usize| row.number(column, "").is_ok_and(|value| value == 0.0);
        let zeros: Vec<&usize> = values.iter().filter(is_zero).collect();
        20 * zeros.len() < 20 + values.len()
            && zeros.iter().any(|&&column| sample.heading(column) == row.get(corner))
    };
    if values.len() > 2
        && sample.mostly(is_distances)
        && values.iter().any(|&column| {
            sample.cells(column).any(|cell| cell.parse::<f64>().is_ok_and(|it| it != 0.0 && it != 1.0))
        })
    {
        return Err(sample.error(message!(
            "only its diagonal is 0, as in a matrix of distances, where smaller means stronger. Turn them into \
             similarities, or if they are weights already, give ",
            sample.option("formats").set_to("matrix")
        )));
    }
    Ok(layout)
}

/// Whether a title is that of a gene's coordinates, length, identifier or statistics.
fn is_attribute(title: &Title) -> bool {
    let is_numbered = title.words().any(is_number) && !title.has("log");
    let is_known = title.is_name_or(&[ATTRIBUTES, REMARKS].join(" "))
        && (title.is_name() || title.has(ATTRIBUTES) || title.has(REMARKS));
    title.is_p_value() || (!is_numbered && (is_known || title.has("length entrez chromosome")))
}

/// The columns that could be samples.
fn sample_columns(sample: &Sample) -> Vec<usize> {
    let is_sample = |&column: &usize| match sample.header() {
        Some(_) => !sample.is_text(column) && !sample.is_index(column) && !is_attribute(sample.title(column)),
        None => !sample.is_text(column),
    };
    sample.columns().into_iter().skip(usize::from(sample.header().is_none())).filter(is_sample).collect()
}

fn gene_column(sample: &Sample) -> Option<usize> {
    let (samples, mut others) = (sample_columns(sample), sample.columns());
    others.retain(|column| samples.binary_search(column).is_err());
    let first = || others.first().copied().filter(|&first| !sample.has_fractions(first));
    if sample.header().is_some() { name_column(sample, &others) } else { first() }
}

/// A name and many numbers in each row. A table of edges has a second name, or repeats its first.
fn is_expression(sample: &Sample) -> bool {
    let columns = sample.columns();
    let numbers =
        columns.iter().filter(|&&column| sample.is_numeric(column) && !sample.is_index(column)).count();
    let texts: Vec<usize> =
        columns.iter().copied().filter(|&column| sample.is_text(column)).take(16).collect();
    let gene = gene_column(sample);
    let is_linked = |&other: &usize| {
        let rows_differ = |gene| !sample.rows().iter().any(|row| row.get(gene) == row.get(other));
        gene.is_some_and(|gene| gene != other && sample.share_names(gene, other) && rows_differ(gene))
    };
    let is_plain = match sample.header() {
        Some(_) => !columns.iter().any(|&column| sample.title(column).is(&["weight score"])),
        None => texts == columns[..1] || (texts.is_empty() && columns.len() >= 8),
    };
    let is_distinct = gene.is_none_or(|gene| 2 * sample.distinct(gene).len() > sample.cells(gene).count());
    numbers >= FEWEST_SAMPLES
        && is_plain
        && is_distinct
        && !texts.iter().any(is_linked)
        && feature_columns(sample).is_empty()
}

pub fn expression(sample: &Sample, picked: &[usize]) -> Result<Layout, Error> {
    let layout = Layout::new("an expression matrix", Reader::Expression, sample);
    if let [gene, ref samples @ ..] = *picked {
        let is_enough = samples.len() >= FEWEST_SAMPLES;
        let layout = layout.with(Role::Protein, [gene]).with(Role::Value, samples.to_vec());
        return is_enough
            .then_some(layout)
            .ok_or_else(|| wrong_count(sample, "the gene and then 3 or more samples"));
    }
    let mut samples = sample_columns(sample);
    let pick = |gene: usize, samples: &[usize]| sample.option_to_pick(&[&[gene], samples].concat());
    let Some(gene) = gene_column(sample) else {
        let advice = sample
            .columns()
            .into_iter()
            .find(|&it| sample.is_text(it))
            .map(|gene| message!("; pick it and the samples, as in ", pick(gene, &samples)));
        return Err(sample.error(message!(
            "it is unclear which column of this matrix names the genes",
            advice.unwrap_or_default()
        )));
    };
    // Whole numbers far above every measured value are coordinates or identifiers, whatever their title.
    let sizes = |column| sample.cells(column).filter_map(|cell| cell.parse::<f64>().ok()).map(f64::abs);
    let measured: Vec<usize> =
        samples.iter().copied().filter(|&column| sample.has_fractions(column)).collect();
    if 2 * measured.len() > samples.len() {
        let largest = measured.iter().flat_map(|&column| sizes(column)).fold(0.0, f64::max);
        samples.retain(|&column| {
            !sample.holds_integers(column)
                || 2 * sizes(column).filter(|&it| it > 10.0 * largest).count() < sample.rows().len()
        });
    }
    let statistics = sample.columns().into_iter().filter(|&it| {
        sample.title(it).is_p_value()
            || (is_attribute(sample.title(it)) && sample.title(it).has("fc lfc fold stat"))
    });
    let statistics: Vec<String> = statistics.take(4).map(|column| sample.label(column)).collect();
    let is_mirrored = |(i, j): (usize, usize)| {
        let cell = |row: usize, place: usize| Some(sample.rows().get(row)?.get(*samples.get(place)?));
        cell(i, j).is_some() && cell(i, j) == cell(j, i)
    };
    let corner = || (0..samples.len().min(12)).flat_map(|i| (0..i).map(move |j| (i, j)));
    let problem = if samples.iter().any(|&column| has_go_id(sample.heading(column))) {
        "it looks like a matrix of annotations, not a network".into()
    } else if !statistics.is_empty() || samples.len() < FEWEST_SAMPLES {
        let titles =
            if statistics.is_empty() { String::new() } else { format!(" ({})", statistics.join(", ")) };
        format!(
            "it looks like a table of statistics{titles}, not an expression matrix, which has 3 or more samples"
        )
    } else if sample.rows().len() <= samples.len()
        && corner().all(is_mirrored)
        && samples[0..3].iter().all(|&it| !sample.is_constant(it))
    {
        "it looks like a square matrix, which needs the same names in its first row and its first column"
            .into()
    } else {
        // Rounding must not depend on the order of the columns.
        samples.sort_by_key(|&column| sample.heading(column));
        return Ok(layout.with(Role::Protein, [gene]).with(Role::Value, samples).with_aliases());
    };
    let advice = (samples.len() >= FEWEST_SAMPLES).then(|| {
        message!("; if some columns are samples, pick the gene and those, as in ", pick(gene, &samples))
    });
    Err(sample.error(message!(problem, advice.unwrap_or_default())))
}

/// The columns that hold features, by their accessions, their titles, or as words that genes share.
fn feature_columns(sample: &Sample) -> Vec<usize> {
    let columns = sample.columns();
    let with = |test: &dyn Fn(usize) -> bool| {
        columns.iter().copied().filter(|&column| test(column)).collect::<Vec<_>>()
    };
    let found = with(&|column| sample.holds(column, is_feature));
    if sample.is_titled() {
        let is_titled = |column| sample.title(column).has(FEATURES) && !sample.title(column).has(THINGS);
        let titled =
            with(&|column| is_titled(column) && sample.is_text(column) && !sample.is_constant(column));
        return if found.is_empty() && columns.len() - titled.len() < 5 { titled } else { found };
    }
    let [gene, feature, ..] = columns[..] else { return Vec::new() };
    let gene_shapes: Vec<Vec<u8>> = sample.cells(gene).map(shape).collect();
    let alike = sample.cells(feature).filter(|cell| gene_shapes.contains(&shape(cell))).count();
    // Sorted edges can start with names of another spelling, but features are words of many spellings.
    let are_words = columns.len() == 2
        && sample.distinct(gene).len() >= 20
        && 10 * alike < sample.rows().len()
        && !sample.share_names(gene, feature)
        && sample.holds(feature, |cell| cell.contains(['_', ' ']));
    match (found.contains(&gene), found.contains(&feature) || are_words) {
        (true, false) => vec![gene],
        (false, true) => vec![feature],
        _ => Vec::new(),
    }
}

pub fn features(sample: &Sample, picked: &[usize]) -> Result<Layout, Error> {
    let (mut features, mut others) = (feature_columns(sample), sample.columns());
    others.retain(|column| !features.contains(column));
    let mut gene = if sample.is_titled() { name_column(sample, &others) } else { others.first().copied() };
    match (picked, &others[..]) {
        (&[own, feature], _) => (gene, features) = (Some(own), vec![feature]),
        ([_, ..], _) => return Err(wrong_count(sample, "a gene and a feature")),
        (_, &[a, b, ..]) if features.is_empty() && (others.len() == 2 || !sample.is_titled()) => {
            (gene, features) = if gene == Some(b) { (gene, vec![a]) } else { (Some(a), vec![b]) };
        }
        _ => {}
    }
    let is_clear = features.len() == 1
        || (features.len() > 1 && features.iter().all(|&it| sample.holds(it, is_feature)));
    let Some(gene) = gene.filter(|_| is_clear) else {
        let gene = gene.or(others.first().copied()).unwrap_or(0);
        let pick = sample.option_to_pick(&[gene, features.first().copied().unwrap_or(gene + 1)]);
        return Err(sample.error(message!(
            "it is unclear which columns hold the genes and their features; pick them, as in ",
            pick
        )));
    };
    let layout = Layout::new("a gene-to-feature table", Reader::Features, sample);
    Ok(layout.with(Role::Protein, [gene]).with(Role::Terms, features))
}
