use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use mnet::{Method, ModelConfig, Weighting};

use super::replace::{replace, replace_list};

#[derive(clap::Args)]
#[command(next_help_heading = "Model")]
pub struct ModelArgs {
    /// One method, or several joined by commas [default: mnet,mnet-plus; for sweep the parameter's, for reproduce the paper's]
    #[arg(long = "method", value_name = "NAME", value_delimiter = ',', value_parser = method_names())]
    methods: Vec<String>,
    /// How much MNet's weights follow the propagated labels, against the known ones alone [default: 1]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    lambda: Option<f64>,
    /// Whether MNet gives rarer terms more weight [default: weighted]
    #[arg(long, value_parser = weightings())]
    labels: Option<Weighting>,
    /// A parameter of one of the methods; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, f64)>,
    /// Learn the weights from every term, not from a sketch of them: slower, and nearly the same
    #[arg(long)]
    exact: bool,
    /// Seeds the folds and the methods [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl ModelArgs {
    pub fn apply(self, config: &mut ModelConfig) {
        replace_list(&mut config.methods, self.methods);
        if let Some(lambda) = self.lambda {
            config.override_lambda(lambda);
        }
        replace(&mut config.labels, self.labels);
        config.given.extend(self.labels.map(|_| "labels".into()));
        config.set.extend(self.set);
        config.exact |= self.exact;
        replace(&mut config.seed, self.seed);
    }
}

fn method_names() -> PossibleValuesParser {
    PossibleValuesParser::new(
        Method::ALL.iter().map(|method| PossibleValue::new(method.name()).help(method.about())),
    )
}

fn weightings() -> impl TypedValueParser<Value = Weighting> {
    PossibleValuesParser::new(["weighted", "unweighted"])
        .map(|name| if name == "weighted" { Weighting::Weighted } else { Weighting::Unweighted })
}

fn assignment(text: &str) -> Result<(String, f64), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.trim().into(), value.trim().parse().map_err(|_| format!("`{value}` is no number"))?))
}
