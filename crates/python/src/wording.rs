//! The engine's messages name flags, where a Python user has arguments.

use std::fmt::Display;

use mnet_tabular::{Message, OptionKey, OptionValue};

const ARGUMENTS: [(&str, &str); 21] = [
    ("--aliases", "`aliases`"),
    ("--annotations", "`annotations`"),
    ("--aspect", "`aspects`"),
    ("--cases", "`rank_cases`"),
    ("--columns", "`columns`"),
    ("--cutoff", "`cutoff`"),
    ("--evidence", "`evidence`"),
    ("--exclude-evidence", "`exclude_evidence`"),
    ("--input-format", "`formats`"),
    ("--max-members", "`max_members`"),
    ("--method", "`method`"),
    ("--min-members", "`min_members`"),
    ("--names", "`names`"),
    ("--neighbours", "`neighbours`"),
    ("--network", "`networks`"),
    ("--ontology", "`ontology`"),
    ("--string-channels", "`string_channels`"),
    ("--string-threshold", "`string_threshold`"),
    ("--taxon", "`taxon`"),
    ("--term-names", "`term_names`"),
    ("--years", "`years`"),
];

pub fn reworded(message: impl Display) -> String {
    ARGUMENTS.iter().fold(message.to_string(), |text, (flag, argument)| text.replace(flag, argument))
}

/// The text of a `message`, with each option as a keyword argument.
pub fn spelled(message: &Message) -> String {
    message.spell(|OptionKey { key, input, value }| {
        let argument = match &**key {
            "cases" => "rank_cases".into(),
            "lambda" => "lam".into(),
            "methods" => "method".into(),
            "set" => "parameters".into(),
            other => other.replace('-', "_"),
        };
        let value = match value {
            None => return format!("`{argument}`"),
            Some(OptionValue::On) => "True".into(),
            Some(OptionValue::Text(number)) if number.parse::<f64>().is_ok() => number.clone(),
            Some(OptionValue::Text(text)) => format!("{text:?}"),
            Some(OptionValue::List(items)) => format!("{items:?}"),
        };
        match input {
            Some(input) => format!("`{argument}={{{input:?}: {value}}}`"),
            None => format!("`{argument}={value}`"),
        }
    })
}
