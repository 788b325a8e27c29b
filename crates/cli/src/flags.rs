//! The library's options as this program's flags.

use mnet_tabular::{Message, OptionKey, OptionValue};

/// The text of a `message`, with each option as a flag that can be pasted into a shell.
pub fn spelled(message: &Message) -> String {
    message.spell(|OptionKey { key, input, value }| {
        let flag = match &**key {
            "aspects" => "aspect",
            "formats" => "input-format",
            "methods" => "method",
            "networks" => "network",
            "references" => "reference",
            same => same,
        };
        let value = match value {
            None | Some(OptionValue::On) => return format!("--{flag}"),
            Some(OptionValue::Text(text)) => text.clone(),
            Some(OptionValue::List(items)) => items.join(","),
        };
        let word = input.as_ref().map_or(value.clone(), |input| format!("{input}={value}"));
        // shlex would also quote the `=` and the commas of nearly every value.
        let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || "=,._-/:".contains(letter));
        format!("--{flag} {}", shlex::try_quote(&word).ok().filter(|_| !is_plain).as_deref().unwrap_or(&word))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_suggestion_can_be_pasted_and_a_users_text_is_left_alone() {
        let columns = |file| OptionKey::new("columns").for_input(file).set_to_list(["x", "y"]);
        let note = mnet_tabular::message!("`taxon` ", columns("a.tsv"), " ", columns("my $a.tsv"));
        assert_eq!(spelled(&note), "`taxon` --columns a.tsv=x,y --columns 'my $a.tsv=x,y'");
    }
}
