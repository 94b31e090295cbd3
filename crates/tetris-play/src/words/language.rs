//! The languages that the game speaks: one for each file in `lang/`.

/// Each language's code and its name for itself. English comes first.
const LANGUAGES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));

/// One of the game's languages. The default is English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Language(usize);

impl Language {
    pub fn all() -> impl Iterator<Item = Language> {
        (0..LANGUAGES.len()).map(Language)
    }

    /// The name of the language's file, without `.json`.
    pub fn code(self) -> &'static str {
        LANGUAGES[self.0].0
    }

    pub fn name(self) -> &'static str {
        LANGUAGES[self.0].1
    }

    /// Finds the language for a tag such as `zh-CN`: that of the whole tag, or else that of its first part.
    pub fn find(tag: &str) -> Option<Language> {
        let find = |tag: &str| Language::all().find(|language| language.code().eq_ignore_ascii_case(tag));
        find(tag).or_else(|| find(tag.split(['-', '_']).next()?))
    }
}
