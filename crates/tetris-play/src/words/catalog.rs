//! One language's strings, and its rules for plurals and numbers.

use serde_json::Value;

use super::language::Language;

/// A number in a message. It is kept as a number, since each language writes it and counts with it in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    /// The digits without the decimal point: 250 with two decimals is 2.50.
    pub digits: i64,
    pub decimals: u8,
    /// Whether the thousands are separated, as in 12,345.
    pub is_grouped: bool,
}

impl Number {
    pub fn value(self) -> f64 {
        self.digits as f64 / f64::from(10_u32.pow(self.decimals.into()))
    }
}

/// One language's strings and rules. In the page, `www/words.js` provides them with the browser's `Intl`.
pub trait Catalog {
    fn language(&self) -> Language;

    /// Finds a key's string. One that has plural forms takes the form that suits the message's details, which
    /// `counts` gives in order, with NaN for those that are not numbers.
    fn template(&self, key: &str, counts: &[f64]) -> Option<String>;

    fn number(&self, number: Number) -> String;
}

/// A catalogue for programs that have no browser, such as tests. It knows only the rules of English.
pub struct JsonCatalog {
    language: Language,
    strings: Value,
}

impl JsonCatalog {
    /// `json` is the text of the language's file in `lang/`.
    pub fn parse(language: Language, json: &str) -> serde_json::Result<JsonCatalog> {
        Ok(JsonCatalog { language, strings: json.parse()? })
    }
}

fn english_form(count: f64, is_ordinal: bool) -> &'static str {
    match (count as u64 % 100, count as u64 % 10) {
        _ if count == 1.0 => "one",
        _ if !is_ordinal => "other",
        (11..=13, _) => "other",
        (_, 1) => "one",
        (_, 2) => "two",
        (_, 3) => "few",
        _ => "other",
    }
}

fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

impl Catalog for JsonCatalog {
    fn language(&self) -> Language {
        self.language
    }

    fn template(&self, key: &str, counts: &[f64]) -> Option<String> {
        let entry = self.strings.get(key)?;
        let plural = || {
            let count = counts.get(entry["count"].as_u64().unwrap_or(0) as usize)?;
            entry[english_form(*count, entry["type"] == "ordinal")].as_str()
        };
        entry.as_str().or_else(plural).map(str::to_owned)
    }

    fn number(&self, Number { digits, decimals, is_grouped }: Number) -> String {
        let (size, scale, places) = (digits.unsigned_abs(), 10_u64.pow(decimals.into()), decimals.into());
        let sign = if digits < 0 { "-" } else { "" };
        let whole = if is_grouped { grouped(size / scale) } else { (size / scale).to_string() };
        if places == 0 {
            format!("{sign}{whole}")
        } else {
            format!("{sign}{whole}.{:0places$}", size % scale)
        }
    }
}
