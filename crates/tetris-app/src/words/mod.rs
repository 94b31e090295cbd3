//! What a player reads. The model speaks in [`Message`]s, which are put into a language when they are shown.

pub mod format;

use tetris_core::{Error, Fault, Mode, fill_template};

/// A constant for each string of `lang/`: `pause.title` is `PAUSE_TITLE`, and is in `PAUSE_GROUP`.
pub mod text {
    use super::{Group, Text};

    include!(concat!(env!("OUT_DIR"), "/text.rs"));
}

/// The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(usize);

impl Language {
    pub fn all() -> impl Iterator<Item = Language> {
        (0..text::LANGUAGE_CODES.len()).map(Language)
    }

    /// The name of its file.
    pub fn code(self) -> &'static str {
        text::LANGUAGE_CODES[self.0]
    }

    /// The one that serves a tag such as `zh-CN`: that of the whole tag, or else of its first part.
    pub fn find(tag: &str) -> Option<Language> {
        let find = |tag: &str| Language::all().find(|language| language.code().eq_ignore_ascii_case(tag));
        find(tag).or_else(|| find(tag.split(['-', '_']).next()?))
    }
}

/// One string, with a line for each language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Text(&'static str);

impl Text {
    pub fn say(self, language: Language) -> &'static str {
        self.0.split('\n').nth(language.0).unwrap_or_default()
    }

    /// With its `{0}`, `{1}`… filled in.
    pub fn with(self, details: &[Message]) -> Message {
        Message::Filled(self, details.to_vec())
    }
}

/// The strings for a list that another crate keeps, such as the modes, by name.
pub struct Group(&'static [(&'static str, Text)]);

impl Group {
    pub fn find(&self, name: &str) -> Option<Text> {
        self.0.iter().find(|(known, _)| *known == name).map(|&(_, text)| text)
    }

    /// A test sees that every such list has its strings.
    pub fn get(&self, name: &str) -> Message {
        self.find(name).map_or_else(|| name.into(), Message::from)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// The same in every language.
    Plain(String),
    Filled(Text, Vec<Message>),
    /// One of the core's errors.
    Fault(Fault, Vec<Message>),
    /// With this between its parts.
    Joined(&'static str, Vec<Message>),
}

impl Message {
    pub fn say(&self, language: Language) -> String {
        let say_all = |parts: &[Message]| parts.iter().map(|part| part.say(language)).collect::<Vec<_>>();
        match self {
            Message::Plain(words) => words.clone(),
            Message::Filled(text, details) => fill_template(text.say(language), &say_all(details)),
            Message::Fault(fault, details) => {
                let text = text::FAULT_GROUP.find(fault.name());
                let translated = text.map(|text| text.say(language));
                let template = translated.filter(|template| !template.is_empty()).unwrap_or(fault.english());
                fill_template(template, &say_all(details))
            }
            Message::Joined(separator, parts) => say_all(parts).join(separator),
        }
    }

    /// An error, with the player's word for a thing in place of the name of a config's field.
    pub fn about(subject: Message, error: Error) -> Message {
        let others = error.details.into_iter().skip(1).map(Message::Plain);
        Message::Fault(error.fault, [subject].into_iter().chain(others).collect())
    }

    pub fn number(number: impl ToString) -> Message {
        Message::Plain(number.to_string())
    }
}

impl From<Text> for Message {
    fn from(text: Text) -> Message {
        text.with(&[])
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Message {
        Message::Fault(error.fault, error.details.into_iter().map(Message::Plain).collect())
    }
}

impl From<Mode> for Message {
    fn from(mode: Mode) -> Message {
        text::MODE_GROUP.get(mode.name())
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

/// A line of feedback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    pub message: Message,
    pub tone: Tone,
}

impl Tone {
    pub fn of(self, message: impl Into<Message>) -> Option<Status> {
        Some(Status { message: message.into(), tone: self })
    }
}

#[cfg(test)]
mod tests {
    use tetris_bot::puzzles::Theme;
    use tetris_bot::review::{Gap, Grade, Payoff, Praise, Reason};
    use tetris_core::{Action, Handling};

    use super::*;
    use crate::habit::Habit;

    #[test]
    fn every_list_of_another_crate_has_its_strings() {
        let timings = Handling::TIMINGS.map(|(name, _)| name);
        let lists = [
            (text::MODE_GROUP, Mode::ALL.map(Mode::name).to_vec()),
            (text::CONTROL_GROUP, Action::ALL.map(Action::name).to_vec()),
            (text::GRADE_GROUP, Grade::ALL.map(Grade::name).to_vec()),
            (
                text::REASON_GROUP,
                Reason::ALL.iter().filter(|&&it| it != Reason::WorseFit).map(|it| it.key()).collect(),
            ),
            (text::GAP_GROUP, Gap::ALL.iter().map(|gap| gap.key()).collect()),
            (text::PAYOFF_GROUP, Payoff::ALL.iter().map(|payoff| payoff.key()).collect()),
            (text::COMPLIMENT_GROUP, Praise::ALL.iter().map(|praise| praise.key()).collect()),
            (text::AIM_GROUP, Theme::ALL.iter().map(|theme| theme.key()).collect()),
            (text::HABIT_GROUP, Habit::ALL.map(Habit::name).to_vec()),
            (text::ADVICE_GROUP, Habit::ALL.map(Habit::name).to_vec()),
            (text::FAULT_GROUP, Fault::ALL.iter().map(|fault| fault.name()).collect()),
            (text::REFUSAL_GROUP, tetris_import::Fault::ALL.iter().map(|fault| fault.name()).collect()),
            (text::SETTINGS_GROUP, timings.to_vec()),
            (text::ABOUT_GROUP, timings.to_vec()),
        ];
        for (group, names) in lists {
            for name in names {
                assert!(group.find(name).is_some(), "{name}");
            }
        }
    }

    #[test]
    fn an_error_is_said_in_the_players_language() {
        let message = Message::from(Error::new(Fault::OutOfRange, &[&"level", &1, &20]));
        assert_eq!(message.say(Language::default()), "level must be a whole number from 1 to 20");
        assert_eq!(message.say(Language::find("ZH-cn").unwrap()), "level 必须是 1 到 20 之间的整数");
    }
}
