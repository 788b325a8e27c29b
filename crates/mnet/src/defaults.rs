//! The methods and term sizes of a job whose config names none.

use mnet_graph::Members;
use mnet_solver::Method;
use mnet_tabular::{Message, OptionKey, message};

use crate::config::Config;

impl Config {
    /// Fills in the defaults for training and forecasts: `mnet-plus`, on every term with 3 or more members.
    ///
    /// A setting that only MNet has picks MNet, with a note. Without `mnet-plus` the terms are the paper's, since
    /// the other methods would list the largest terms for every protein.
    pub fn complete_for_annotating(&mut self) -> Option<Message> {
        let (model, plus) = (&mut self.model, Method::MnetPlus);
        let mnet_only = model.keys_set().find(|key| Method::MNET.uses(key) && !plus.uses(key));
        let mnet_only = mnet_only.filter(|_| model.methods.is_empty()).map(OptionKey::new);
        if model.methods.is_empty() {
            model.methods.push(if mnet_only.is_some() { Method::MNET } else { plus }.to_string());
        }
        let has_plus = model.methods.iter().any(|name| name == plus.name());
        self.inputs = std::mem::take(&mut self.inputs).or_members(if has_plus {
            Members::WHOLE
        } else {
            Members::PAPER
        });
        mnet_only.map(|key| {
            message!(key, " is a setting of mnet, so that is the method; leave it out for mnet-plus, which gives probabilities")
        })
    }

    /// Fills in the default for cross-validation: `mnet-plus` beside `mnet`.
    pub fn complete_for_evaluating(&mut self) {
        if self.model.methods.is_empty() {
            self.model.methods = [Method::MNET, Method::MnetPlus].map(|method| method.to_string()).into();
        }
    }
}
