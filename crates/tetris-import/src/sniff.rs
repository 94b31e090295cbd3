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

/// Returns the replay that a message has between Markdown's backticks or tildes, less any name of a language.
fn in_code_block(text: &str) -> Option<&str> {
    let (before, rest) = text.split_at(text.find('`').or_else(|| text.find("~~~"))?);
    // These marks may also be in a replay's own strings.
    if start_of_replay(before.trim_start_matches(is_wrapping)) == Some(0) {
        return None;
    }
    let body = rest.trim_start_matches(['`', '~']);
    let fence = &rest[..rest.len() - body.len()];
    let body = body.rfind(fence).map_or(body, |end| &body[..end]);
    let (language, replay) = body.split_at(start_of_replay(body)?);
    language.trim().chars().all(|symbol| symbol.is_ascii_alphanumeric()).then_some(replay)
}

fn start_of_replay(text: &str) -> Option<usize> {
    [text.find('{'), text.find(COMPRESSED_OBJECT)].into_iter().flatten().min()
}

pub fn format_of(text: &str) -> Format<'_> {
    let text = in_code_block(text).unwrap_or(text).trim_matches(is_wrapping);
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
