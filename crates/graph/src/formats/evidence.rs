//! Which evidence codes count as labels.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::{Error, Inputs, quoted};

/// GO's evidence code for each ECO term, by number.
static ECO: LazyLock<BTreeMap<u32, &str>> = LazyLock::new(|| {
    let lines = include_str!("eco_codes.txt").lines().filter(|line| !line.starts_with('#'));
    let groups = lines.filter_map(|line| line.split_once(' '));
    groups
        .flat_map(|(code, terms)| terms.split(' ').filter_map(move |term| Some((term.parse().ok()?, code))))
        .collect()
});

#[derive(Default)]
pub struct EvidenceFilter {
    only: Vec<String>,
    except: Vec<String>,
}

impl EvidenceFilter {
    pub fn new(inputs: &Inputs) -> Self {
        match &inputs.evidence[..] {
            [] => Self { only: Vec::new(), except: inputs.exclude_evidence.clone() },
            codes if lists(codes, "all") => Self::default(),
            codes => Self { only: codes.into(), except: Vec::new() },
        }
    }

    /// Admits a GO code or an ECO term, or gives the reason not to. No code at all is admitted.
    pub fn judge(&self, evidence: &str) -> Result<(), &'static str> {
        if evidence.is_empty() || (self.only.is_empty() && self.except.is_empty()) {
            return Ok(());
        }
        let code = match evidence.strip_prefix("ECO:") {
            Some(term) => term
                .parse()
                .ok()
                .and_then(|term| ECO.get(&term))
                .ok_or("rows with an ECO term that has no GO evidence code")?,
            None => evidence,
        };
        let is_wanted = (self.only.is_empty() || lists(&self.only, code)) && !lists(&self.except, code);
        if is_wanted { Ok(()) } else { Err("rows with evidence that is left out") }
    }
}

fn lists(codes: &[String], code: &str) -> bool {
    codes.iter().any(|other| other.eq_ignore_ascii_case(code))
}

pub fn is_evidence(cell: &str) -> bool {
    cell.starts_with("ECO:")
        || (cell.len() <= 3 && (cell == "NR" || ECO.values().any(|code| code.eq_ignore_ascii_case(cell))))
}

/// Refuses a misspelt code, which would silently filter nothing or everything.
pub fn check_codes(inputs: &Inputs) -> Result<(), Error> {
    let chosen = inputs.evidence.iter().filter(|code| !code.eq_ignore_ascii_case("all"));
    match chosen.chain(&inputs.exclude_evidence).find(|code| code.contains(':') || !is_evidence(code)) {
        Some(code) => {
            Err(Error::Setting(format!("{} is not a GO evidence code, such as IDA or IEA", quoted(code))))
        }
        None => Ok(()),
    }
}
