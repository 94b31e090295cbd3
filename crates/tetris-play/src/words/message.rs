//! Something to say, which is not yet in any language.

use tetris_core::{Error, Fault, fill_template};

use super::catalog::{Catalog, Number};

/// The key of one string.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Text(pub(super) &'static str);

impl Text {
    pub fn key(self) -> &'static str {
        self.0
    }

    pub fn say(self, catalog: &dyn Catalog) -> String {
        self.with([]).say(catalog)
    }

    /// Makes a message in which `details` take the places of the string's `{0}`, `{1}`…
    pub fn with(self, details: impl Into<Vec<Message>>) -> Message {
        Message::Filled(self, details.into())
    }
}

/// The strings for a list that another crate keeps, such as the modes. Their keys are `GROUP.NAME`.
pub struct Group(pub(super) &'static [Text]);

impl Group {
    pub fn find(&self, name: &str) -> Option<Text> {
        self.0
            .iter()
            .copied()
            .find(|text| text.0.strip_suffix(name).is_some_and(|group| group.ends_with('.')))
    }

    /// Returns the string for `name`, or else the name itself. A test checks that no list lacks a string.
    pub fn get(&self, name: &str) -> Message {
        self.find(name).map_or_else(|| name.into(), Message::from)
    }
}

/// The key of one of the core's errors, and its English, which no catalogue has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaultText {
    key: String,
    english: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// Words that are the same in every language, such as a player's name.
    Plain(String),
    Number(Number),
    Filled(Text, Vec<Message>),
    /// One of the core's errors.
    Fault(Box<FaultText>, Vec<Message>),
    /// A separator, and the parts that it goes between.
    Joined(&'static str, Vec<Message>),
}

impl Message {
    pub fn say(&self, catalog: &dyn Catalog) -> String {
        let say_all = |parts: &[Message]| parts.iter().map(|part| part.say(catalog)).collect::<Vec<_>>();
        let fill = |key: &str, fallback: &str, details: &[Message]| {
            let counts: Vec<_> = details.iter().map(Message::as_count).collect();
            fill_template(catalog.template(key, &counts).as_deref().unwrap_or(fallback), &say_all(details))
        };
        match self {
            Message::Plain(words) => words.clone(),
            Message::Number(number) => catalog.number(*number),
            Message::Filled(Text(key), details) => fill(key, key, details),
            Message::Fault(text, details) => fill(&text.key, text.english, details),
            Message::Joined(separator, parts) => say_all(parts).join(separator),
        }
    }

    fn as_count(&self) -> f64 {
        if let Message::Number(number) = self { number.value() } else { f64::NAN }
    }

    fn fault(fault: Fault, details: Vec<Message>) -> Message {
        Message::Fault(
            Box::new(FaultText { key: format!("fault.{}", fault.name()), english: fault.english() }),
            details,
        )
    }

    /// Puts the player's word for a thing in place of the name of the config's field that an error is about.
    pub fn about(subject: Message, error: Error) -> Message {
        let others = error.details.into_iter().skip(1).map(Message::Plain);
        Message::fault(error.fault, [subject].into_iter().chain(others).collect())
    }

    /// Makes a whole number whose thousands are not separated, such as a level or a rating.
    pub fn number(number: impl TryInto<i64>) -> Message {
        Message::Number(Number {
            digits: number.try_into().unwrap_or(i64::MAX),
            decimals: 0,
            is_grouped: false,
        })
    }
}

impl From<Text> for Message {
    fn from(text: Text) -> Message {
        text.with([])
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Message {
        Message::fault(error.fault, error.details.into_iter().map(Message::Plain).collect())
    }
}

impl From<String> for Message {
    fn from(words: String) -> Message {
        Message::Plain(words)
    }
}

impl From<&str> for Message {
    fn from(words: &str) -> Message {
        Message::Plain(words.to_owned())
    }
}

impl From<char> for Message {
    fn from(letter: char) -> Message {
        Message::Plain(letter.into())
    }
}
