//! The terms that a list has more often than chance explains.

use mnet_graph::sparse::{filled_rows, row_indices};
use mnet_graph::{Dataset, Labels, ProteinId, Term, TermId};
use mnet_learn::{benjamini_hochberg, hypergeometric_tail};
use mnet_tabular::Table;
use rayon::prelude::*;

use crate::error::Error;
use crate::lookup::ProteinList;
use crate::model::Model;

/// Between the names in one cell. A few genes have a comma in their names.
pub(super) const SEPARATOR: &str = ";";
/// A term is redundant if this share of its listed genes have a better term above or below it, or if the two
/// terms' listed genes have this Jaccard index.
const REDUNDANT: f64 = 2.0 / 3.0;

/// The hypergeometric test of every term.
#[derive(Debug)]
pub struct Enrichment<'a> {
    dataset: &'a Dataset,
    /// All terms that were tested, by rising p-value.
    pub terms: Vec<EnrichedTerm<'a>>,
    /// What was left out of the background or added to it, a sentence each.
    pub notes: Vec<String>,
}

/// The test of one term.
#[derive(Clone, Debug)]
pub struct EnrichedTerm<'a> {
    /// Which term was tested.
    pub id: TermId,
    /// Its identifier and name.
    pub term: &'a Term,
    /// Such as `bp`.
    pub aspect: &'a str,
    /// The listed genes that have it, ascending.
    pub genes: Vec<ProteinId>,
    /// The genes of the background that have it.
    pub members: usize,
    /// The listed genes in the background.
    pub listed: usize,
    /// The genes in the background.
    pub background: usize,
    /// The chance that as many of the listed genes have it, or more.
    pub p: f64,
    /// The p-value, adjusted over the aspect's terms by Benjamini and Hochberg's method.
    pub fdr: f64,
    /// For a significant term that is redundant, the place of the better term that stands for it.
    pub folded_into: Option<usize>,
}

impl Model {
    /// Tests every term but the roots against the proteins with a label in its aspect, or else against a
    /// `background`, to which the listed `genes` are added. Terms without a member in it are not tested.
    pub fn enrichment(
        &self,
        genes: &ProteinList,
        background: Option<&ProteinList>,
    ) -> Result<Enrichment<'_>, Error> {
        let (mut listed, mut notes) = (self.indices(&genes.ids())?, Vec::new());
        listed.sort_unstable();
        let given = background.map(|names| self.background(names, &listed, &mut notes)).transpose()?;
        let test = |(aspect, labels)| test_aspect(aspect, labels, &listed, given.as_deref());
        let mut terms: Vec<EnrichedTerm> = self.dataset.aspects.iter().enumerate().flat_map(test).collect();
        // Of terms with the same genes, the most specific comes first.
        terms.sort_by(|a, b| a.p.total_cmp(&b.p).then(b.term.ancestors.len().cmp(&a.term.ancestors.len())));
        fold(&mut terms);
        Ok(Enrichment { dataset: &self.dataset, terms, notes })
    }

    fn background(
        &self,
        names: &ProteinList,
        listed: &[u32],
        notes: &mut Vec<String>,
    ) -> Result<Vec<u32>, Error> {
        notes.extend(
            self.check_list(names, "the background")?.map(|note| format!("In the background, {note}")),
        );
        let mut genes = self.indices(&names.ids())?;
        let given = genes.len();
        genes.extend(listed);
        genes.sort_unstable();
        genes.dedup();
        if genes.len() == listed.len() {
            return Err(Error::unanswerable("the background has no gene that is not on the list"));
        } else if genes.len() > given {
            notes.push(format!(
                "The background lacked {} of the listed genes, which were added.",
                genes.len() - given
            ));
        }
        Ok(genes)
    }
}

fn test_aspect<'a>(
    aspect: usize,
    labels: &'a Labels,
    listed: &[u32],
    given: Option<&[u32]>,
) -> Vec<EnrichedTerm<'a>> {
    let background = given.map_or_else(|| filled_rows(&labels.members), Vec::from);
    let (mut members, mut genes) = (vec![0; labels.terms.len()], vec![Vec::new(); labels.terms.len()]);
    let mut draws = 0;
    for &gene in &background {
        let own = row_indices(&labels.members, gene as usize);
        own.iter().for_each(|&term| members[term as usize] += 1);
        if listed.binary_search(&gene).is_ok() {
            own.iter().for_each(|&term| genes[term as usize].push(ProteinId(gene)));
            draws += 1;
        }
    }
    let test = |(index, genes): (usize, Vec<ProteinId>)| {
        let (term, members) = (&labels.terms[index], members[index]);
        (members > 0 && !term.is_root).then(|| EnrichedTerm {
            term,
            aspect: &labels.aspect,
            p: hypergeometric_tail(genes.len(), members, draws, background.len()),
            genes,
            members,
            listed: draws,
            background: background.len(),
            fdr: 1.0,
            folded_into: None,
            id: TermId { aspect, term: index },
        })
    };
    let mut terms: Vec<EnrichedTerm> = genes.into_par_iter().enumerate().filter_map(test).collect();
    let adjusted = benjamini_hochberg(&terms.iter().map(|it| it.p).collect::<Vec<_>>());
    terms.iter_mut().zip(adjusted).for_each(|(term, fdr)| term.fdr = fdr);
    terms
}

fn fold(terms: &mut [EnrichedTerm]) {
    let mut kept = Vec::new();
    for at in 0..terms.len() {
        if terms[at].is_significant() {
            terms[at].folded_into = kept.iter().copied().find(|&better| terms[at].repeats(&terms[better]));
            kept.extend(terms[at].folded_into.is_none().then_some(at));
        }
    }
}

impl EnrichedTerm<'_> {
    /// Whether its FDR is within [`Enrichment::FDR`].
    pub fn is_significant(&self) -> bool {
        self.fdr <= Enrichment::FDR
    }

    /// Its name, or else its identifier.
    pub fn title(&self) -> &str {
        if self.term.name.is_empty() { &self.term.id } else { &self.term.name }
    }

    fn repeats(&self, better: &Self) -> bool {
        if self.id.aspect() != better.id.aspect() {
            return false;
        }
        let implies = |a: &Self, b: &Self| a.term.ancestors.binary_search(&(b.id.index() as u32)).is_ok();
        let shared = self.genes.iter().filter(|gene| better.genes.binary_search(gene).is_ok()).count();
        let unshared =
            if implies(self, better) || implies(better, self) { 0 } else { better.genes.len() - shared };
        shared as f64 >= REDUNDANT * (self.genes.len() + unshared) as f64
    }
}

impl<'a> Enrichment<'a> {
    /// The false discovery rate up to which a term is significant.
    pub const FDR: f64 = 0.05;

    /// The significant terms that are not redundant, best first, each with the terms that it stands for.
    pub fn folded(&self) -> Vec<(&EnrichedTerm<'a>, Vec<&EnrichedTerm<'a>>)> {
        let mut groups = std::collections::BTreeMap::new();
        for (at, term) in self.terms.iter().enumerate().filter(|(_, term)| term.is_significant()) {
            let (_, redundant) = groups.entry(term.folded_into.unwrap_or(at)).or_insert((term, Vec::new()));
            redundant.extend(term.folded_into.map(|_| term));
        }
        groups.into_values().collect()
    }

    /// What to say in place of the significant terms if there are none.
    pub fn why_none(&self) -> String {
        if self.terms.is_empty() {
            "The model has no annotations to test the list for enrichment.".into()
        } else {
            format!("No term is enriched at an FDR of {}.", Self::FDR)
        }
    }

    /// `term`, `name`, `overlap`, `members`, `p`, `fdr`, `aspect`, `listed`, `background`, `folded_into`, `genes`.
    pub fn table(&self) -> Table {
        let terms = || self.terms.iter();
        let names = |genes: &[ProteinId]| {
            genes.iter().map(|gene| self.dataset.proteins.label(gene.0)).collect::<Vec<_>>().join(SEPARATOR)
        };
        Table::default()
            .with("term", terms().map(|it| &it.term.id))
            .with("name", terms().map(|it| &it.term.name))
            .with("overlap", terms().map(|it| it.genes.len()))
            .with("members", terms().map(|it| it.members))
            .with("p", terms().map(|it| it.p))
            .with("fdr", terms().map(|it| it.fdr))
            .with("aspect", terms().map(|it| it.aspect))
            .with("listed", terms().map(|it| it.listed))
            .with("background", terms().map(|it| it.background))
            .with("folded_into", terms().map(|it| it.folded_into.map_or("", |at| &self.terms[at].term.id)))
            .with("genes", terms().map(|it| names(&it.genes)))
    }
}
