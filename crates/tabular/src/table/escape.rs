//! Any text as Markdown or LaTeX that shows that text.

pub(super) fn markdown(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let inside_word = |at: usize| {
        at > 0
            && letters[at - 1].is_alphanumeric()
            && letters.get(at + 1).is_some_and(|c| c.is_alphanumeric())
    };
    let mut escaped = String::new();
    for (at, &letter) in letters.iter().enumerate() {
        match letter {
            // Entities, since not every dialect lets a backslash switch HTML off.
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '_' if inside_word(at) => escaped.push('_'),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => escaped.extend(['\\', letter]),
            _ if letter.is_control() => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// Needs no package, and holds in the default font encoding too.
pub(super) fn latex(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => escaped.extend(['\\', letter]),
            '\\' => escaped.push_str(r"\textbackslash{}"),
            '~' => escaped.push_str(r"\textasciitilde{}"),
            '^' => escaped.push_str(r"\textasciicircum{}"),
            '<' => escaped.push_str(r"\textless{}"),
            '>' => escaped.push_str(r"\textgreater{}"),
            '|' => escaped.push_str(r"\textbar{}"),
            '`' => escaped.push_str(r"\textasciigrave{}"),
            '\'' => escaped.push_str(r"\textquotesingle{}"),
            '"' => escaped.push_str(r"\texttt{\char34}"),
            // At the start of a row, these would be read as part of the line break before it.
            '[' | '*' => escaped.extend(['{', letter, '}']),
            // Two in a row would join into a dash or a quotation mark.
            '-' | ',' if escaped.ends_with(letter) => escaped.extend(['{', '}', letter]),
            _ if letter.is_control() => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text_in_markdown() {
        assert_eq!(markdown("<script>alert(1)</script>"), "&lt;script&gt;alert(1)&lt;/script&gt;");
        assert_eq!(markdown("a&b_% _x_ y_z"), r"a&amp;b\_% \_x\_ y_z");
        assert_eq!(markdown("![a](b)|`c`\n*"), r"!\[a\](b)\|\`c\` \*");
    }

    #[test]
    fn commands_stay_text_in_latex() {
        assert_eq!(latex("a&b_%"), r"a\&b\_\%");
        assert_eq!(latex("<b>"), r"\textless{}b\textgreater{}");
        assert_eq!(
            latex("\\input{x}\n^^M"),
            r"\textbackslash{}input\{x\} \textasciicircum{}\textasciicircum{}M"
        );
        assert_eq!(latex("[1]--$"), r"{[}1]-{}-\$");
    }
}
