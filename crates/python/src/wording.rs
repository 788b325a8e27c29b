//! The library's options as keyword arguments.

use mnet_tabular::{Message, OptionKey, OptionValue};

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
