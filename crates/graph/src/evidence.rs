//! Which evidence codes and qualifiers count as labels.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use mnet_tabular::read::is_missing;
use mnet_tabular::{Error, quoted};

use crate::inputs::Inputs;

/// GO's evidence code for each ECO term, by number.
static ECO: LazyLock<BTreeMap<u32, &str>> = LazyLock::new(|| {
    let lines = include_str!("eco_codes.txt").lines().filter(|line| !line.starts_with('#'));
    let groups = lines.filter_map(|line| line.split_once(' '));
    groups
        .flat_map(|(code, terms)| terms.split(' ').filter_map(move |term| Some((term.parse().ok()?, code))))
        .collect()
});

/// GO's codes, and two retired ones that old releases hold.
static CODES: LazyLock<BTreeSet<&str>> =
    LazyLock::new(|| ECO.values().copied().chain(["NR", "IMR"]).collect());

/// The qualifiers that say less than that a protein has a function, each with the terms that GPAD 2 writes for it.
const QUALIFIERS: [(&str, &[&str]); 3] = [
    (
        "acts_upstream_of",
        &["RO:0002263", "RO:0002264", "RO:0004032", "RO:0004033", "RO:0004034", "RO:0004035"],
    ),
    ("contributes_to", &["RO:0002326"]),
    ("colocalizes_with", &["RO:0002325"]),
];

#[derive(Default)]
pub struct EvidenceFilter {
    only: Vec<String>,
    except: Vec<String>,
    qualifiers: Vec<String>,
}

impl EvidenceFilter {
    pub fn new(inputs: &Inputs) -> Self {
        let (only, except) = match &inputs.evidence[..] {
            [] => (Vec::new(), inputs.exclude_evidence.clone()),
            codes if lists(codes, "all") => Default::default(),
            codes => (codes.into(), Vec::new()),
        };
        Self { only, except, qualifiers: inputs.exclude_qualifiers.clone() }
    }

    /// `acts_upstream_of` stands for its longer forms too, such as `acts_upstream_of_or_within`.
    pub fn excludes_qualifier(&self, cell: &str) -> bool {
        let mut excluded = QUALIFIERS.iter().filter(|known| lists(&self.qualifiers, known.0));
        excluded.any(|(name, terms)| {
            terms.contains(&cell) || cell.to_ascii_lowercase().replace(' ', "_").contains(name)
        })
    }

    /// Admits a cell with a wanted GO code or ECO term, or gives the reason not to. No code at all is admitted.
    pub fn judge(&self, evidence: &str) -> Result<(), &'static str> {
        let is_wanted =
            |code| (self.only.is_empty() || lists(&self.only, code)) && !lists(&self.except, code);
        let admits_all = self.only.is_empty() && self.except.is_empty();
        if admits_all || evidence.is_empty() || codes_in(evidence).any(is_wanted) {
            Ok(())
        } else if codes_in(evidence).next().is_some() {
            Err("rows with evidence that is left out")
        } else if is_missing(evidence) && self.only.is_empty() {
            Ok(())
        } else if names_eco_term(evidence) {
            Err("rows with an ECO term that has no GO evidence code")
        } else {
            // It may be a damaged IEA.
            Err("rows with an unknown evidence code")
        }
    }
}

fn lists(codes: &[String], code: &str) -> bool {
    codes.iter().any(|other| other.eq_ignore_ascii_case(code))
}

fn words(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

fn go_code(word: &str) -> Option<&'static str> {
    CODES.iter().copied().find(|code| code.eq_ignore_ascii_case(word))
}

fn names_eco_term(cell: &str) -> bool {
    words(cell).next().is_some_and(|word| word.eq_ignore_ascii_case("ECO"))
}

/// The GO codes that a cell stands for, whatever surrounds them: `IEA.`, `IEA:InterPro`, `IDA|IEA`, `ECO_0000501`.
fn codes_in(cell: &str) -> impl Iterator<Item = &'static str> {
    let mut previous = "";
    words(cell).filter_map(move |word| {
        if std::mem::replace(&mut previous, word).eq_ignore_ascii_case("ECO") {
            ECO.get(&word.parse().ok()?).copied()
        } else {
            go_code(word)
        }
    })
}

pub fn is_electronic(cell: &str) -> bool {
    if cell.len() == 3 { cell.eq_ignore_ascii_case("IEA") } else { codes_in(cell).any(|code| code == "IEA") }
}

/// Whether `cell` starts with a GO code or an ECO term.
pub fn is_evidence(cell: &str) -> bool {
    names_eco_term(cell) || words(cell).next().and_then(go_code).is_some()
}

/// Refuses a misspelt code, which would silently filter nothing or everything.
pub fn check_codes(inputs: &Inputs) -> Result<(), Error> {
    if let Some(name) =
        inputs.exclude_qualifiers.iter().find(|name| QUALIFIERS.iter().all(|known| known.0 != *name))
    {
        let known = QUALIFIERS.map(|known| known.0).join(", ");
        return Err(Error::setting(format!(
            "the qualifiers that can be left out are {known}, not {}",
            quoted(name)
        )));
    }
    let chosen = inputs.evidence.iter().filter(|code| !code.eq_ignore_ascii_case("all"));
    match chosen.chain(&inputs.exclude_evidence).find(|code| go_code(code).is_none()) {
        Some(code) => {
            Err(Error::setting(format!("{} is not a GO evidence code, such as IDA or IEA", quoted(code))))
        }
        None => Ok(()),
    }
}
