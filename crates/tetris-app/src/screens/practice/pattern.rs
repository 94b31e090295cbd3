//! A pattern such as `*p7`, in place of Practice's queue.

use tetris_bot::perfect::{Error, Pattern};
use tetris_play::words::{Message, text};

#[derive(Clone)]
pub struct QueuePattern {
    pub text: String,
    pattern: Pattern,
}

fn explain(error: Error) -> Message {
    match error {
        Error::PatternSyntax { found, .. } if found.starts_with('"') => {
            text::PATTERN_SYMBOL.with([found.into()])
        }
        Error::PatternSyntax { .. } => text::PATTERN_UNFINISHED.into(),
        Error::RepeatedPiece(letter) => text::PATTERN_REPEATED.with([letter.into()]),
        Error::EmptySet => text::PATTERN_EMPTY.into(),
        Error::Taken { taken, size } => text::PATTERN_TAKEN.with([taken.into(), Message::number(size)]),
        Error::UnequalLengths { .. } => text::PATTERN_UNEQUAL.into(),
        Error::OnLine { cause, .. } => explain(*cause),
        _ => text::PATTERN_LONG.with([Message::number(Pattern::MAX_CHARACTERS)]),
    }
}

impl QueuePattern {
    /// Whether the text is meant as a pattern. A queue of plain letters has none of these symbols.
    pub fn is_meant(text: &str) -> bool {
        text.contains(['*', '[', ';'])
    }

    pub fn read(text: &str) -> Result<QueuePattern, Message> {
        // Text that is copied from a file can begin with a byte-order mark.
        let text = text.trim_start_matches('\u{feff}');
        Ok(QueuePattern { pattern: text.parse().map_err(explain)?, text: text.trim().to_owned() })
    }

    pub fn draw(&self, seed: u32) -> String {
        self.pattern.draw(seed).into_iter().map(|piece| piece.letter()).collect()
    }
}
