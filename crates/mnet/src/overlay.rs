//! Settings that a flag or a program gives over those of a config, which may have settled the same thing under
//! another key.

use serde_json::Value;

use crate::config::{Config, FoldsConfig, ModelConfig};
use crate::error::Error;

impl Config {
    /// Gives the `key` of the table `section` a value in JSON, as its flag would: a table's entries are added to
    /// the config's, and anything else takes the place of what the config says.
    pub fn overlay(&mut self, section: &str, key: &str, json: &str) -> Result<(), Error> {
        let refuse = |cause: serde_json::Error| Error::usage(format!("{key} cannot be {json}: {cause}"));
        let value: Value = serde_json::from_str(json).map_err(refuse)?;
        let mut tables = serde_json::to_value(&*self).map_err(refuse)?;
        match (&mut tables[section][key], value) {
            (Value::Object(entries), Value::Object(more)) => entries.extend(more),
            (slot, value) => *slot = value,
        }
        let Self { inputs, model, folds, .. } = serde_json::from_value(tables).map_err(refuse)?;
        let given = self.model.given.iter().cloned().chain([key.into()]).collect();
        (self.inputs, self.model, self.folds) = (inputs, ModelConfig { given, ..model }, folds);
        match (section, key) {
            ("inputs", "exclude-evidence") => self.override_exclusions(self.inputs.exclude_evidence.clone()),
            ("model", "lambda") => self.model.override_lambda(self.model.lambda),
            ("folds", "count") => self.folds.override_count(self.folds.count),
            _ => {}
        }
        Ok(())
    }

    /// Leaves out these evidence codes, even if the config lists the only ones to use.
    pub fn override_exclusions(&mut self, codes: Vec<String>) {
        (self.inputs.evidence, self.inputs.exclude_evidence) = (Vec::new(), codes);
    }
}

impl ModelConfig {
    /// Sets lambda, even if the config has it under `set`.
    pub fn override_lambda(&mut self, lambda: f64) {
        self.lambda = lambda;
        self.set.remove("lambda");
        self.given.push("lambda".into());
    }
}

impl FoldsConfig {
    /// Draws so many folds, even if the config names a file of them.
    pub fn override_count(&mut self, count: usize) {
        (self.count, self.file) = (count, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_replace_tables_merge_and_a_bad_value_is_named() {
        let mut config: Config =
            toml::from_str("model.set = { lambda = 3, r = 2 }\nfolds.file = 'f'").unwrap();
        config.overlay("model", "lambda", "0.5").unwrap();
        config.overlay("model", "set", r#"{"subgraphs": 4}"#).unwrap();
        config.overlay("folds", "count", "3").unwrap();
        assert_eq!(config.model.set, [("r".into(), 2.0), ("subgraphs".into(), 4.0)].into());
        assert_eq!((config.model.lambda, config.folds.count, &config.folds.file), (0.5, 3, &None));
        for (section, key) in [("folds", "count"), ("folds", "cont"), ("fold", "count")] {
            let refusal = config.overlay(section, key, "-1").unwrap_err().to_string();
            assert!(refusal.starts_with(&format!("{key} cannot be -1")), "{refusal}");
        }
    }
}
