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

    /// Finds the language for a tag such as `zh-CN`: that of its first part, unless it asks for Traditional Chinese.
    pub fn find(tag: &str) -> Option<Language> {
        let tag = tag.to_ascii_lowercase();
        let mut parts = tag.split(['-', '_']);
        // A script comes before a region, and overrules it.
        let code = match (parts.next()?, parts.next()) {
            ("zh", Some("hant" | "tw" | "hk" | "mo")) => "zh-Hant",
            (language, _) => language,
        };
        Language::all().find(|language| language.code() == code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_browsers_tag_finds_its_language() {
        for (tags, code) in [
            ("zh ZH-cn zh_SG zh-Hans-HK", Some("zh")),
            ("zh-Hant zh-hant-CN zh-TW zh_HK zh-MO", Some("zh-Hant")),
            ("pt pt-BR pt-PT", Some("pt")),
            ("es-419", Some("es")),
            ("pl fil -", None),
        ] {
            assert!(tags.split(' ').all(|tag| Language::find(tag).map(Language::code) == code), "{tags}");
        }
        assert!(Language::all().all(|language| Language::find(language.code()) == Some(language)));
    }
}
