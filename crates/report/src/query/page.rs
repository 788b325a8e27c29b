//! The page. All its text is written here and escaped by the template; its script only shows, hides and recolours.

use askama::Template;
use mnet::ProteinId;
use mnet::query::{EnrichedTerm, Query, RankedGene, Role, Support};

use super::picture::Picture;

/// More are only in `enrichment.tsv`.
const TERMS_SHOWN: usize = 100;
const TERMS_OF_A_GENE: usize = 5;

#[derive(Template)]
#[template(path = "query.html")]
pub(super) struct Page<'a> {
    query: &'a Query<'a>,
    picture: &'a Picture,
    /// Each with the redundant terms that it stands for.
    terms: Vec<(&'a EnrichedTerm<'a>, Vec<&'a EnrichedTerm<'a>>)>,
    more_terms: usize,
    notes: Vec<String>,
}

impl<'a> Page<'a> {
    pub fn new(query: &'a Query, picture: &'a Picture) -> Self {
        let mut terms = query.enrichment.folded();
        let more_terms = terms.len().saturating_sub(TERMS_SHOWN);
        terms.truncate(TERMS_SHOWN);
        let unmatched: Vec<String> =
            query.unmatched().map(|(name, reason)| format!("{name} ({reason})")).collect();
        let unmatched =
            (!unmatched.is_empty()).then(|| format!("Names that were left out: {}", unmatched.join(", ")));
        let notes = query
            .isolated_note()
            .into_iter()
            .chain(unmatched)
            .chain(query.enrichment.notes.clone())
            .collect();
        Self { query, picture, terms, more_terms, notes }
    }

    /// The first few listed genes.
    fn title(&self) -> String {
        let first: Vec<&str> =
            self.query.listed().take(3).map(|gene| self.query.label(gene.protein)).collect();
        match self.query.listed().count() - first.len() {
            0 => first.join(", "),
            more => format!("{} and {more} more", first.join(", ")),
        }
    }

    /// The drawn candidates, each with its place in the picture.
    fn candidates(&self) -> Vec<(usize, &RankedGene)> {
        self.picture.genes.iter().enumerate().filter(|(_, gene)| gene.role == Role::Candidate).collect()
    }

    fn name(&self, gene: &ProteinId) -> &str {
        self.query.label(*gene)
    }

    /// Empty if that is its name.
    fn id(&self, gene: &ProteinId) -> &str {
        let id = &self.query.dataset().proteins.ids[gene.index()];
        if id == self.name(gene) { "" } else { id }
    }

    fn supporters(&self, gene: &ProteinId) -> Vec<Support> {
        self.query.supporters(*gene)
    }

    fn first_supporters(&self, gene: &ProteinId) -> String {
        self.supporters(gene).iter().take(3).map(|it| self.name(&it.supporter)).collect::<Vec<_>>().join(", ")
    }

    fn networks(&self, support: &Support) -> String {
        self.query.supporting_networks(std::slice::from_ref(support)).join(", ")
    }

    /// The places in the picture of the listed genes that have the `term`.
    fn places(&self, term: &EnrichedTerm) -> String {
        let drawn = self.picture.genes.iter().enumerate();
        let own = drawn.filter(|(_, gene)| term.genes.binary_search(&gene.protein).is_ok());
        own.map(|(place, _)| place.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The best of the list's enriched terms that a gene is annotated with.
    fn terms_of(&self, gene: &ProteinId) -> Vec<&str> {
        let own = self.terms.iter().filter(|(term, _)| self.query.dataset().is_member(*gene, term.id));
        own.take(TERMS_OF_A_GENE).map(|(term, _)| term.title()).collect()
    }
}
