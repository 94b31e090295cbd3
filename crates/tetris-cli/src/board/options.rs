//! The options of solution-finder's `percent` that a diagram's comment may carry: `4 -p *p4`.

use crate::failure::Failure;

/// These options change no count, or have done their work before a comment is read.
const IGNORED: [&str; 16] = [
    "t",
    "tetfu",
    "P",
    "page",
    "fp",
    "field-path",
    "th",
    "threads",
    "td",
    "tree-depth",
    "fc",
    "failed-count",
    "lp",
    "log-path",
    "h",
    "help",
];

#[derive(Debug, Default, PartialEq)]
pub struct Options {
    pub lines: Option<usize>,
    pub pattern: Option<String>,
    pub hold: Option<bool>,
}

impl Options {
    /// Reads the options in a comment. A comment with an unknown option is taken as plain text, and an option that would
    /// change the count in a way that `pc` does not support is refused.
    pub fn of_comment(comment: &str) -> Result<Self, Failure> {
        let comment = comment.trim();
        if comment.starts_with("#Q=") {
            return Ok(Self { pattern: comment.split(';').next().map(String::from), ..Self::default() });
        }
        let mut words = words(comment).into_iter().peekable();
        let mut options = Self { lines: words.peek().and_then(|word| word.parse().ok()), ..Self::default() };
        let mut unsupported = None;
        while let Some(word) = words.next() {
            let Some(name) = word
                .strip_prefix('-')
                .map(|name| name.trim_start_matches('-'))
                .filter(|name| !name.is_empty())
            else {
                continue;
            };
            let (name, value) =
                name.split_once('=').unwrap_or_else(|| (name, words.next().unwrap_or_default()));
            match (name, value.to_ascii_lowercase().as_str()) {
                ("c" | "clear-line", _) if let Ok(lines) = value.parse() => options.lines = Some(lines),
                ("p" | "patterns", _) => *options.pattern.get_or_insert_default() += &format!("{value};"),
                ("H" | "hold", "use" | "true" | "t" | "yes" | "y" | "ok" | "on") => options.hold = Some(true),
                ("H" | "hold", "avoid" | "false" | "f" | "no" | "n" | "off") => options.hold = Some(false),
                ("d" | "drop", "soft" | "softdrop")
                | ("K" | "kicks", "srs" | "default" | "@srs" | "+srs") => {}
                // A comment is anyone's text, so it opens no file; the pattern must then be given.
                ("pp" | "patterns-path", _) => {}
                ("c" | "clear-line" | "H" | "hold" | "d" | "drop" | "K" | "kicks", _) => {
                    unsupported = Some(format!(
                        "the diagram's comment asks for \"{name} {value}\", which is not supported"
                    ));
                }
                _ if IGNORED.contains(&name) => {}
                _ => return Ok(Self::default()),
            }
        }
        unsupported.map_or(Ok(options), |cause| Err(Failure::bad_input(cause)))
    }
}

/// Splits a comment at white space, except between quotes.
fn words(comment: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let parts = |symbol: char| {
        is_quoted ^= matches!(symbol, '\'' | '"');
        symbol.is_whitespace() && !is_quoted
    };
    comment.split(parts).filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::Options;

    #[test]
    fn a_comment_gives_lines_pattern_and_hold() {
        let expected = Options { lines: Some(3), pattern: Some("'T,*; I,*';".into()), hold: Some(false) };
        for comment in ["3 -p 'T,*; I,*' -H avoid", "--hold=no -fc -1 -c 3 -d soft --patterns 'T,*; I,*'"] {
            assert_eq!(Options::of_comment(comment).unwrap(), expected);
        }
    }

    #[test]
    fn other_comments_are_text() {
        for comment in ["", "2nd PC - my T-spin", "3 ways -maybe"] {
            assert_eq!(Options::of_comment(comment).unwrap(), Options::default());
        }
    }

    #[test]
    fn an_option_that_would_change_the_count_is_refused() {
        for comment in ["4 -d hard", "--kicks @nullpomino180", "-H perhaps", "-c four"] {
            assert!(Options::of_comment(comment).unwrap_err().to_string().contains("not supported"));
        }
    }
}
