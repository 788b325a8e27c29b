//! The annotated proteins and the networks that carry one prediction.

use mnet_graph::{Dataset, Labels, Lookup, Term, quoted};
use mnet_solver::{Contribution, Networks, Problem, row_indices};

use crate::{Error, Model, examples};

/// One score of a model, taken apart.
#[derive(Debug)]
pub struct Explanation<'a> {
    pub dataset: &'a Dataset,
    pub protein: u32,
    pub aspect: &'a str,
    pub term: &'a Term,
    /// Whether the protein was trained with the term.
    pub is_known: bool,
    /// The sum of the contributions.
    pub score: f64,
    /// For `mnet-plus`, its probability. The score is then that of the MNet inside it.
    pub probability: Option<f32>,
    /// Those of one source are adjacent. Sources, and each one's parts, go from the largest in size down.
    pub contributions: Vec<Contribution>,
}

impl Model {
    /// Explains the score of a `protein`, by any of its names, for a `term`, by its identifier or name.
    pub fn explain(&self, protein: &str, term: &str) -> Result<Explanation<'_>, Error> {
        let protein = match self.dataset.proteins.lookup(protein.trim()) {
            Lookup::Protein(index) => Ok(index),
            Lookup::Ambiguous => Err("fits several proteins; give an identifier"),
            Lookup::Unknown if find_term(&self.dataset.aspects, protein.trim()).is_ok() => {
                Err("is a term; name the protein first")
            }
            Lookup::Unknown => Err("is no protein of the model"),
        }
        .map_err(|problem| Error::Unanswerable(format!("{} {problem}", quoted(protein))))?;
        let (aspect, term) = find_term(&self.dataset.aspects, term.trim())?;
        let (labels, learned) = (&self.dataset.aspects[aspect], &self.aspects[aspect]);

        let networks = Networks::new(&self.dataset.networks);
        let problem = Problem::new(&networks, &labels.terms, labels.members.clone());
        let Some(mut parts) = learned.fitted.contributions(&problem, protein, term)? else {
            let method = learned.settings.method().name;
            return Err(Error::Unanswerable(format!(
                "the scores of {method} cannot be split by protein and network; train with --method mnet"
            )));
        };
        let mut sources: Vec<&mut [Contribution]> = parts.chunk_by_mut(|a, b| a.source == b.source).collect();
        sources.iter_mut().for_each(|parts| parts.sort_by(|a, b| b.value.abs().total_cmp(&a.value.abs())));
        sources.sort_by(|a, b| total(b).abs().total_cmp(&total(a).abs()));
        let contributions: Vec<Contribution> =
            sources.iter().flat_map(|parts| parts.iter().copied()).collect();
        let scores =
            learned.fitted.gives_probabilities().then(|| learned.fitted.scores(&problem, &[protein]));
        Ok(Explanation {
            dataset: &self.dataset,
            protein,
            aspect: &labels.aspect,
            term: &labels.terms[term],
            is_known: row_indices(&labels.members, protein as usize).contains(&(term as u32)),
            score: total(&contributions),
            probability: scores.transpose()?.map(|scores| scores.row(0)[term]),
            contributions,
        })
    }
}

impl Explanation<'_> {
    /// Each annotated protein's sum with its parts, from the largest in size down.
    pub fn by_source(&self) -> impl Iterator<Item = (f64, &[Contribution])> {
        self.contributions.chunk_by(|a, b| a.source == b.source).map(|parts| (total(parts), parts))
    }

    /// The name and sum of each network that contributes, from the largest in size down.
    pub fn by_network(&self) -> Vec<(&str, f64)> {
        let mut parts = self.contributions.clone();
        parts.sort_by_key(|part| part.network);
        let networks = parts.chunk_by(|a, b| a.network == b.network);
        let mut sums: Vec<_> = networks.map(|parts| (self.network_name(&parts[0]), total(parts))).collect();
        sums.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
        sums
    }

    pub fn network_name(&self, part: &Contribution) -> &str {
        part.network.map_or("(own label)", |network| &self.dataset.networks[network].name)
    }
}

fn total(parts: &[Contribution]) -> f64 {
    parts.iter().fold(0.0, |sum, part| sum + part.value)
}

/// The aspect and the place of the one term that `name` means. An exact identifier wins.
fn find_term(aspects: &[Labels], name: &str) -> Result<(usize, usize), Error> {
    let search = |fits: &dyn Fn(&Term) -> bool| {
        let places =
            aspects.iter().enumerate().flat_map(|(at, it)| (0..it.terms.len()).map(move |term| (at, term)));
        places.filter(|&(aspect, term)| fits(&aspects[aspect].terms[term])).collect::<Vec<_>>()
    };
    let mut found = search(&|term| term.id == name);
    if found.is_empty() && !name.is_empty() {
        found = search(&|term| term.id.eq_ignore_ascii_case(name) || term.name.eq_ignore_ascii_case(name));
    }
    let problem = match found[..] {
        [only] => return Ok(only),
        [] => no_such_term(aspects, name),
        _ => "fits several terms; give an identifier".into(),
    };
    Err(Error::Unanswerable(format!("{} {problem}", quoted(name))))
}

/// Says which terms the model has, and offers the shortest that hold every word of `name`.
fn no_such_term(aspects: &[Labels], name: &str) -> String {
    let kept = examples(aspects.iter().map(|labels| labels.aspect.as_str()));
    let problem = format!(
        "is no term of the model, which has only those of {kept} within --min-members and --max-members"
    );
    let words = name.to_lowercase();
    let holds_words = |title: &String| words.split(' ').all(|word| title.to_lowercase().contains(word));
    let terms = aspects.iter().flat_map(|labels| &labels.terms);
    let titles = terms.map(|term| format!("{} {}", term.id, term.name).trim_end().to_owned());
    let mut similar: Vec<String> = titles.filter(holds_words).collect();
    similar.sort_by_key(String::len);
    similar.truncate(3);
    if similar.is_empty() { problem } else { format!("{problem}; did you mean {}?", similar.join(", or ")) }
}
