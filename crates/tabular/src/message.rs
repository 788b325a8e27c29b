//! Errors and notes that mention options, which each face of mnet spells in its own way.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

/// Text with options in it. It displays them as a config spells them.
///
/// ```
/// use mnet_tabular::{OptionKey, message};
///
/// let note = message!("it holds ", 2.to_string(), " species; choose one with ", OptionKey::new("taxon"));
/// assert_eq!(note.to_string(), "it holds 2 species; choose one with `taxon`");
/// assert!(note.spell(|option| format!("--{}", option.key)).ends_with("with --taxon"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Part {
    Text(String),
    Option(OptionKey),
}

/// An option, and perhaps the value that a message suggests for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OptionKey {
    /// Its key in a config, such as `min-members`, or one of that form if configs lack it.
    pub key: Cow<'static, str>,
    /// For an option that is set input by input, the input's name.
    pub input: Option<String>,
    pub value: Option<OptionValue>,
}

/// A suggested value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OptionValue {
    /// A switch that is turned on.
    On,
    Text(String),
    List(Vec<String>),
}

/// Joins texts, [`OptionKey`]s and other messages into a [`Message`].
#[macro_export]
macro_rules! message {
    ($($part:expr),* $(,)?) => { $crate::Message::default()$(.then($part))* };
}

impl Message {
    /// This message with `more` at its end.
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    /// The `messages` with a `separator` between them.
    pub fn join(messages: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        let messages = messages.into_iter().map(Into::into);
        messages.reduce(|joined: Self, next| joined.then(separator).then(next)).unwrap_or_default()
    }

    /// The text, with each option as `spelling` gives it.
    pub fn spell(&self, spelling: impl Fn(&OptionKey) -> String) -> String {
        let spell = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Option(option) => spelling(option),
        };
        self.0.iter().map(spell).collect()
    }
}

impl OptionKey {
    pub const fn new(key: &'static str) -> Self {
        Self { key: Cow::Borrowed(key), input: None, value: None }
    }

    /// As a switch that is turned on: `--force`, `force=True`.
    pub fn on(self) -> Self {
        Self { value: Some(OptionValue::On), ..self }
    }

    /// With a value: `--format tsv`, `format="tsv"`.
    pub fn set_to(self, text: impl ToString) -> Self {
        Self { value: Some(OptionValue::Text(text.to_string())), ..self }
    }

    /// With several values: `--aspect bp,mf`, `aspects=["bp", "mf"]`.
    pub fn set_to_list(self, items: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { value: Some(OptionValue::List(items.into_iter().map(|it| it.to_string()).collect())), ..self }
    }

    /// For one input only: `--columns a.tsv=x,y`, `columns={"a.tsv": ["x", "y"]}`.
    pub fn for_input(self, name: impl ToString) -> Self {
        Self { input: Some(name.to_string()), ..self }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&Self> for Message {
    fn from(message: &Self) -> Self {
        message.clone()
    }
}

impl From<OptionKey> for Message {
    fn from(option: OptionKey) -> Self {
        Self(vec![Part::Option(option)])
    }
}

/// With the way past a refusal to overwrite.
impl From<&mnet_store::Error> for Message {
    fn from(error: &mnet_store::Error) -> Self {
        let advice = message!("; choose another path, or overwrite it with ", OptionKey::new("force").on());
        message!(error.to_string(), if error.can_be_forced() { advice } else { Self::default() })
    }
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.spell(OptionKey::to_string))
    }
}

impl fmt::Display for OptionKey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "`{}", self.key)?;
        self.input.iter().try_for_each(|input| write!(out, ".{input:?}"))?;
        match &self.value {
            None => write!(out, "`"),
            Some(OptionValue::On) => write!(out, " = true`"),
            Some(OptionValue::Text(text)) => write!(out, " = {text:?}`"),
            Some(OptionValue::List(items)) => write!(out, " = {items:?}`"),
        }
    }
}
