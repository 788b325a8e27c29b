//! The engine's messages name flags, where a Python user has arguments.

use std::fmt::Display;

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
