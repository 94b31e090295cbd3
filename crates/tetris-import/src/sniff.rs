//! Tells what a text is from how it begins and what words it has, without parsing it.

/// How every JSON object begins, once LZ-string has compressed it.
const COMPRESSED_OBJECT: &str = "N4I";
/// Every replay in JSON has one of these words, and no settings file has any.
const REPLAY_WORDS: [&str; 4] = ["\"keydown\"", "\"naturalorder\"", "\"piecesplaced\"", "\"softDropId\""];
/// Longer text is not searched for an address.
const LONGEST_LINK: usize = 500;

pub enum Format<'a> {
    Json(&'a str),
    Compressed(&'a str),
    TetrioLink,
    JstrisLink,
    Other,
}

/// Whether a paste may have this character around it: white space, an invisible character or a quote.
fn is_wrapping(symbol: char) -> bool {
    symbol.is_whitespace()
        || matches!(symbol, '\u{feff}' | '\u{200b}' | '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

pub fn format_of(text: &str) -> Format<'_> {
    let text = text.trim_matches(is_wrapping);
    let has_link = |link: &str| {
        text.len() <= LONGEST_LINK
            && text.as_bytes().windows(link.len()).any(|part| part.eq_ignore_ascii_case(link.as_bytes()))
    };
    if text.starts_with('{') {
        Format::Json(text)
    } else if text.starts_with(COMPRESSED_OBJECT) {
        Format::Compressed(text)
    } else if has_link("jstris.jezevec10.com/") {
        Format::JstrisLink
    } else if has_link("tetr.io/") {
        Format::TetrioLink
    } else {
        Format::Other
    }
}

pub fn has_replay_words(json: &str) -> bool {
    REPLAY_WORDS.iter().any(|word| json.contains(word))
}

/// Whether pasted text should go to [`import`](crate::import), if only so that the player is told what to paste instead.
pub fn is_likely_replay(text: &str) -> bool {
    match format_of(text) {
        Format::Json(json) => has_replay_words(json),
        Format::Compressed(_) | Format::TetrioLink | Format::JstrisLink => true,
        Format::Other => false,
    }
}
