//! Decides which names, across all files, are the same protein.

use mnet_tabular::{Error, Names, OptionKey, a_few, message};
use rayon::prelude::*;

use super::files::Files;
use crate::accessions::{stable_id, without_isoform};
use crate::formats::Contents;
use crate::identifiers::{Catalog, Genes, Match, Route};
use crate::layout::EDGE_LIST;
use crate::limits;
use crate::proteins::{GeneProduct, Lookup, Proteins};
use crate::summary::Summary;

/// Two sets of names that share less than one in this many of the smaller are in different identifiers.
const LEAST_OVERLAP: usize = 20;
/// A network with fewer proteins may miss all others by chance.
const SMALLEST_JUDGED_NETWORK: usize = 50;

/// The proteins, and the one that each file's names mean.
pub struct Joined {
    pub proteins: Proteins,
    pub in_networks: Vec<Vec<Option<u32>>>,
    pub in_annotations: Vec<Option<u32>>,
    pub in_side_claims: Vec<Option<u32>>,
}

pub fn join(files: &mut Files, summary: &mut Summary) -> Result<Joined, Error> {
    let listing = || files.networks.iter().chain(&files.annotations);
    let lists: Vec<&Names> = listing().map(|file| &file.proteins).collect();
    let tables: Vec<&Genes> = files.aliases.iter().chain(listing()).map(|file| &file.genes).collect();
    let catalog = Catalog::new(&lists, &tables);

    // While networks are joined, a protein is known by the catalog's number for its identifier.
    let mut protein_of: Vec<Option<u32>> = vec![None; catalog.names().len()];
    let mut in_networks = Vec::new();
    for (file, names) in files.networks.iter_mut().zip(&catalog.lists) {
        in_networks.push(join_network(file, names, &catalog, &mut protein_of)?);
    }
    // A protein keeps the first network's spelling, and of several there the first by name.
    let mut spellings = vec![None; protein_of.len()];
    for (place, (file, proteins)) in files.networks.iter().zip(&in_networks).enumerate() {
        for ((text, &name), _) in
            file.proteins.iter().zip(&catalog.lists[place]).zip(proteins).filter(|it| it.1.is_some())
        {
            let spelling = (place, without_isoform(text));
            spellings[name as usize] = Some(spellings[name as usize].unwrap_or(spelling).min(spelling));
        }
    }
    let spelling = |name: u32| spellings[name as usize].unwrap_or_default().1;
    let mut ids: Vec<u32> = (0..)
        .zip(&protein_of)
        .filter(|&(name, &protein)| protein == Some(name))
        .map(|(name, _)| name)
        .collect();
    if ids.is_empty() {
        return Err(Error::mismatch("none of the network files holds a network"));
    }
    if ids.len() > limits::PROTEINS {
        return Err(Error::mismatch(format!(
            "the networks have {} proteins, past the limit of {}",
            ids.len(),
            limits::PROTEINS
        )));
    }
    ids.sort_unstable_by_key(|&name| spelling(name));
    let mut places = vec![0; protein_of.len()];
    (0..).zip(&ids).for_each(|(place, &name)| places[name as usize] = place);
    in_networks
        .iter_mut()
        .flatten()
        .chain(&mut protein_of)
        .flatten()
        .for_each(|protein| *protein = places[*protein as usize]);

    let proteins = describe_proteins(
        &ids,
        ids.iter().map(|&name| spelling(name).into()).collect(),
        &catalog,
        &protein_of,
    );
    let has_sequences = has_sequences(files);
    let mut joined = Joined { proteins, in_networks, in_annotations: Vec::new(), in_side_claims: Vec::new() };
    if let (Some(file), Some(names)) = (&mut files.annotations, catalog.lists.last()) {
        joined.in_annotations = join_annotations(file, names, &catalog, &protein_of, has_sequences);
        let find = |name: u32| {
            let name = file.side_claims.proteins.get(name);
            match catalog.names().find(stable_id(name)).map(|name| catalog.protein(name, &protein_of, true)) {
                Some(Match::One(protein, _)) => Some(protein),
                Some(_) => None,
                None => joined.proteins.find(name),
            }
        };
        joined.in_side_claims = (0..file.side_claims.proteins.len() as u32)
            .into_par_iter()
            .with_min_len(2048)
            .map(find)
            .collect();
        joined.proteins.products = choose_products(file, &joined);
    }
    check_overlap(files, &joined, summary)?;
    note_case_twins(&joined.proteins, summary);
    Ok(joined)
}

/// Matches a file's nodes to the proteins of earlier files; the rest become proteins.
fn join_network(
    file: &mut Contents,
    names: &[u32],
    catalog: &Catalog,
    protein_of: &mut [Option<u32>],
) -> Result<Vec<Option<u32>>, Error> {
    let mut is_node = vec![false; names.len()];
    for &(a, b, _) in file.networks.iter().flat_map(|network| &network.edges) {
        (is_node[a as usize], is_node[b as usize]) = (true, true);
    }
    // A gene with sequences is a protein, but a shorter isoform only if a network has it.
    for (record, &longest) in file.longest_isoforms.iter().enumerate() {
        is_node[record] = longest as usize == record || protein_of[names[record] as usize].is_some();
    }
    if !is_node.contains(&true) && !file.is_companion {
        let losses = Some(file.summary.losses())
            .filter(|losses| !losses.is_empty())
            .map(|losses| format!(" (dropped: {losses})"));
        return Err(Error::in_file(
            &file.summary.path,
            format!("read as {}, it gives no edge{}", file.summary.format, losses.unwrap_or_default()),
        ));
    }
    let find = |(&name, &is_node): (&u32, &bool)| is_node.then(|| catalog.protein(name, protein_of, true));
    let matches: Vec<Option<Match>> = names.par_iter().zip(&is_node).with_min_len(2048).map(find).collect();

    let found = || {
        matches.iter().filter_map(|found| {
            if let Some(Match::One(protein, route)) = *found { Some((protein, route)) } else { None }
        })
    };
    // Among the fly's genes another case is another gene, unless the whole file is in another case.
    let is_in_other_case =
        2 * found().filter(|&(_, route)| route == Route::OtherCase).count() > found().count();
    let named_surely: foldhash::HashSet<u32> =
        found().filter(|&(_, route)| route <= Route::IdOrSymbol).map(|(protein, _)| protein).collect();
    let mut proteins = Vec::with_capacity(names.len());
    for (&name, found) in names.iter().zip(&matches) {
        let text = catalog.names().get(name);
        let protein = found.map(|found| match found {
            Match::One(_, Route::OtherCase) if !is_in_other_case => name,
            // A file that has both names takes them for two genes.
            Match::One(protein, route) if route >= Route::Synonym && named_surely.contains(&protein) => name,
            Match::One(protein, route) => {
                count_route(file, route, text);
                protein
            }
            Match::Ambiguous
                if catalog.other_spellings(name).next().is_none() && !named_surely.is_empty() =>
            {
                file.summary.change("names of several genes, each as a protein of its own", text);
                name
            }
            Match::Ambiguous | Match::None => name,
        });
        if protein == Some(name) {
            protein_of[name as usize] = protein;
        }
        proteins.push(protein);
    }
    Ok(proteins)
}

fn has_sequences(files: &Files) -> bool {
    files.networks.iter().any(|file| !file.longest_isoforms.is_empty())
}

fn count_route(file: &mut Contents, route: Route, name: &str) {
    match route {
        Route::Exact => {}
        Route::IdOrSymbol => file.summary.change("names matched through an id or symbol", name),
        Route::Synonym => file.summary.change("names matched through a synonym", name),
        Route::OtherCase => file.summary.change("names matched in another case", name),
    }
}

fn join_annotations(
    file: &mut Contents,
    names: &[u32],
    catalog: &Catalog,
    protein_of: &[Option<u32>],
    has_sequences: bool,
) -> Vec<Option<u32>> {
    let matches: Vec<Match> =
        names.par_iter().with_min_len(2048).map(|&name| catalog.protein(name, protein_of, true)).collect();
    let count = |(&name, found): (&u32, Match)| {
        let name = catalog.names().get(name);
        match found {
            Match::One(protein, route) => {
                count_route(file, route, name);
                return Some(protein);
            }
            Match::Ambiguous => file.summary.drop("annotated names that fit several genes", name),
            Match::None if has_sequences => {
                file.summary.drop("annotated genes with no edge and no sequence", name)
            }
            Match::None => file.summary.drop("annotated genes in no network", name),
        }
        None
    };
    names.iter().zip(matches).map(count).collect()
}

/// Of a protein's several entries in the annotations, one with labels wins, and then the shortest identifier.
fn choose_products(file: &Contents, joined: &Joined) -> Vec<Option<GeneProduct>> {
    let claims = &file.side_claims;
    let mut entries: Vec<_> =
        claims.products.iter().map(|&(name, words)| (claims.proteins.get(name), name, words)).collect();
    entries.sort_by_cached_key(|&(id, ..)| (file.proteins.find(id).is_none(), id.len(), id));
    let mut products = vec![None; if entries.is_empty() { 0 } else { joined.proteins.ids.len() }];
    for (id, name, words) in entries {
        let Some(protein) = joined.in_side_claims[name as usize] else { continue };
        let [database, kind] = words.map(|word| claims.words.get(word).into());
        products[protein as usize].get_or_insert(GeneProduct { database, id: id.into(), kind });
    }
    products
}

fn describe_proteins(
    ids: &[u32],
    spellings: Vec<String>,
    catalog: &Catalog,
    protein_of: &[Option<u32>],
) -> Proteins {
    let text = |name: u32| catalog.names().get(name).to_owned();
    let alias = |name: u32| {
        let has_twin = || catalog.other_spellings(name).next().is_some();
        let meaning = match catalog.protein(name, protein_of, false) {
            Match::One(protein, _) => Lookup::Protein(protein),
            Match::Ambiguous => Lookup::Ambiguous,
            // Kept so that a gene outside the networks is not taken for its twin in another case.
            Match::None if has_twin() && catalog.protein(name, protein_of, true) == Match::Ambiguous => {
                Lookup::Unknown
            }
            Match::None => return None,
        };
        Some((text(name), meaning))
    };
    let others = (0..protein_of.len() as u32)
        .into_par_iter()
        .filter(|&name| protein_of[name as usize].is_none() && catalog.is_worth_storing(name));
    let symbols = ids.par_iter().map(|&name| catalog.symbol(name).unwrap_or_default().to_owned()).collect();
    let mut aliases: Vec<(String, Lookup)> = others.filter_map(alias).collect();
    let stable = ids.iter().map(|&name| (text(name), name));
    for (text, name) in stable.chain(catalog.other_probes.iter().cloned()) {
        if let Match::One(protein, _) = catalog.protein(name, protein_of, false)
            && text != spellings[protein as usize]
        {
            aliases.push((text, Lookup::Protein(protein)));
        }
    }
    Proteins::new(spellings, symbols, aliases)
}

/// Refuses annotations that miss the networks, and a network that misses both them and all other networks.
fn check_overlap(files: &Files, joined: &Joined, summary: &mut Summary) -> Result<(), Error> {
    let ids = &joined.proteins.ids;
    let mut holders = vec![0; ids.len()];
    let nodes: Vec<Vec<u32>> = joined.in_networks.iter().map(|proteins| distinct(proteins)).collect();
    nodes.iter().flatten().for_each(|&protein| holders[protein as usize] += 1);
    let annotated = distinct(&joined.in_annotations);
    let fix = message!(
        "; if they are of one species, give a table that lists both kinds of name with ",
        OptionKey::new("aliases")
    );
    let other_ids = |own: &[u32]| {
        a_few(
            (0..)
                .zip(ids)
                .filter(|(protein, _)| own.binary_search(protein).is_err())
                .map(|(_, id)| id.as_str()),
        )
    };

    if let Some(file) = &files.annotations {
        let (path, genes) = (file.summary.path.display(), file.proteins.len());
        if genes == 0 {
            return Err(Error::in_file(
                &file.summary.path,
                format!("no annotation is left (dropped: {})", file.summary.losses()),
            ));
        }
        let others = match (has_sequences(files), files.networks.len()) {
            (false, _) => "networks",
            (true, 1) => "sequences",
            (true, _) => "networks or sequences",
        };
        if annotated.len() * LEAST_OVERLAP < genes.min(ids.len()) {
            let missed =
                file.proteins.iter().zip(&joined.in_annotations).filter(|(_, protein)| protein.is_none());
            return Err(Error::mismatch(message!(
                format!(
                    "only {} of the {genes} genes in {path} are in the {others}. It has names like {}, the {others} like {}",
                    annotated.len(),
                    a_few(missed.map(|(name, _)| name)),
                    other_ids(&annotated),
                ),
                &fix
            )));
        }
        annotated.iter().for_each(|&protein| holders[protein as usize] += 1);
    }
    for (file, nodes) in files.networks.iter().zip(&nodes).filter(|(_, nodes)| nodes.len() < ids.len()) {
        let shared = nodes.iter().filter(|&&protein| holders[protein as usize] > 1).count();
        if shared * LEAST_OVERLAP < nodes.len().min(ids.len() - nodes.len()) {
            let own = nodes
                .iter()
                .filter(|&&protein| holders[protein as usize] == 1)
                .map(|&protein| ids[protein as usize].as_str());
            let problem = format!(
                "only {shared} of the {} proteins in {} are in any other file. It has names like {}, the others like {}",
                nodes.len(),
                file.summary.path.display(),
                a_few(own),
                other_ids(nodes),
            );
            let problem = message!(problem, &fix);
            if (files.annotations.is_some() || has_sequences(files)) && nodes.len() >= SMALLEST_JUDGED_NETWORK
            {
                return Err(Error::mismatch(problem));
            }
            summary.notes.push(problem);
        }
    }
    files
        .networks
        .iter()
        .zip(&joined.in_networks)
        .try_for_each(|(file, proteins)| check_both_ends(file, proteins, &annotated))
}

/// Refuses an edge list whose second column is neither annotated nor ever first: it holds no proteins.
fn check_both_ends(file: &Contents, proteins: &[Option<u32>], annotated: &[u32]) -> Result<(), Error> {
    let [network] = &file.networks[..] else { return Ok(()) };
    let mut sides = vec![[false; 2]; proteins.len()];
    network.edges.iter().for_each(|&(a, b, _)| (sides[a as usize][0], sides[b as usize][1]) = (true, true));
    let on_side = |side: usize| {
        (0..).zip(proteins).zip(&sides).filter(move |(_, sides)| sides[side]).map(|(pair, _)| pair)
    };
    let is_annotated = |(_, protein): (u32, &Option<u32>)| {
        protein.is_some_and(|protein| annotated.binary_search(&protein).is_ok())
    };
    let is_lopsided = !sides.contains(&[true; 2])
        && on_side(0).filter(|&node| is_annotated(node)).count() >= SMALLEST_JUDGED_NETWORK
        && !on_side(1).any(is_annotated);
    if !is_lopsided || file.summary.format != EDGE_LIST {
        return Ok(());
    }
    let (seconds, name) = (
        a_few(on_side(1).map(|(node, _)| file.proteins.get(node))),
        file.summary.path.file_name().unwrap_or_default(),
    );
    let problem = message!(
        format!("its second column, with {seconds}, holds no known protein; if these are features, give "),
        OptionKey::new("formats").for_input(name.display()).set_to("features")
    );
    Err(Error::in_file(&file.summary.path, problem))
}

fn distinct(proteins: &[Option<u32>]) -> Vec<u32> {
    let mut proteins: Vec<u32> = proteins.iter().flatten().copied().collect();
    proteins.sort_unstable();
    proteins.dedup();
    proteins
}

fn note_case_twins(proteins: &Proteins, summary: &mut Summary) {
    let is_id = |(name, meaning): &&(String, Lookup)| matches!(*meaning, Lookup::Protein(protein) if proteins.ids[protein as usize] == *name);
    let ids: Vec<&str> = proteins.names.iter().filter(is_id).map(|(name, _)| name.as_str()).collect();
    let twins: Vec<&[&str]> = ids.windows(2).filter(|pair| pair[0].eq_ignore_ascii_case(pair[1])).collect();
    if let Some(pair) = twins.first() {
        summary.notes.push(
            format!(
                "names that differ only in case are different proteins: {} and {} more such pairs",
                a_few(pair.iter().copied()),
                twins.len() - 1
            )
            .into(),
        );
    }
}
