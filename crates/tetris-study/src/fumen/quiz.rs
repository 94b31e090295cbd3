//! Quiz comments: `#Q=[HOLD](CURRENT)NEXT`, and after a `;` the comment that follows when it runs out.

use tetris_core::modern::Tetromino;

use super::Page;
use crate::Pieces;

const MARK: &str = "#Q=";
const FINISHED: &str = "#Q=[]();";

pub(super) fn pieces_in(comment: &str) -> Option<Pieces> {
    Written::parse(comment).map(|written| written.quiz)
}

fn to_comment(pieces: &Pieces) -> String {
    let (hold, letters) = (String::from_iter(pieces.hold.map(Tetromino::letter)), pieces.letters());
    let (current, next) = letters.split_at(letters.len().min(1));
    format!("{MARK}[{hold}]({current}){next}")
}

/// Makes one comment of pieces and words. Words that are a quiz already stand alone.
pub(super) fn join(pieces: &Pieces, words: &str) -> String {
    match words {
        _ if pieces.is_empty() || words.starts_with(MARK) => words.to_owned(),
        "" => to_comment(pieces),
        _ => format!("{};{words}", to_comment(pieces)),
    }
}

/// Parts a comment into pieces and words. A quiz stays in the words unless [`join`] would write it just so.
pub(super) fn split(comment: String) -> (Pieces, String) {
    let pieces = pieces_in(&comment).unwrap_or_default();
    let words = comment.split_once(';').map_or("", |(_, words)| words);
    let words = if join(&pieces, words) == comment { words.to_owned() } else { comment };
    (pieces, words)
}

/// Returns the comment that the next page inherits.
pub(super) fn carry_over(page: &Page) -> String {
    let Some(mut written) = Written::parse(&page.comment) else { return page.comment.clone() };
    if let Some(pose) = page.piece.filter(|_| !page.flags.is_unlocked) {
        written.play(pose.piece);
    }
    let Written { mut quiz, has_current, tail } = written;
    if !has_current {
        quiz.queue.splice(..0, quiz.hold.take());
    }
    if quiz.is_empty() {
        tail.strip_prefix(';').unwrap_or(&tail).to_owned()
    } else {
        to_comment(&quiz) + &tail
    }
}

/// A quiz as it is written in a comment.
struct Written {
    quiz: Pieces,
    /// This is false for `()`, which means that no piece is in play, and the queue has only those that come next.
    has_current: bool,
    tail: String,
}

impl Written {
    fn parse(comment: &str) -> Option<Written> {
        comment.strip_prefix(MARK)?;
        let compact: String = comment.chars().filter(|symbol| !symbol.is_whitespace()).collect();
        let active = compact.strip_prefix(FINISHED).filter(|rest| rest.starts_with(MARK)).unwrap_or(&compact);
        let (hold, rest) = slot(active.strip_prefix(MARK)?, '[', ']')?;
        let (current, rest) = slot(rest, '(', ')')?;
        // Lower-case letters are pieces, unless they turn out to be the start of some words.
        let is_plain = rest
            .chars()
            .take_while(|&symbol| symbol != ';')
            .all(|symbol| Tetromino::from_letter(symbol).is_some());
        let letters = rest.chars().take_while(|letter| is_plain || letter.is_ascii_uppercase());
        let next: Vec<_> = letters.map_while(Tetromino::from_letter).collect();
        let tail = rest.get(next.len()..)?.to_owned();
        let queue = current.into_iter().chain(next).collect();
        Some(Written { quiz: Pieces { hold, queue }, has_current: current.is_some(), tail })
    }

    /// Uses up a piece, through hold if need be. A piece that could not be played changes nothing.
    fn play(&mut self, piece: Tetromino) {
        let Pieces { hold, queue } = &mut self.quiz;
        let current = queue.first().copied().filter(|_| self.has_current);
        let next_at = usize::from(self.has_current);
        let is_next = queue.get(next_at) == Some(&piece);
        let (used, held) = match (current, *hold) {
            (Some(current), _) if current == piece => (1, *hold),
            (_, Some(held)) if held == piece => (next_at, current),
            (None, _) | (_, None) if is_next => (next_at + 1, hold.or(current)),
            _ => return,
        };
        queue.drain(..used);
        *hold = held;
        self.has_current = !queue.is_empty();
    }
}

/// Parses an optional piece between brackets, and returns it with the text after them.
fn slot(text: &str, open: char, close: char) -> Option<(Option<Tetromino>, &str)> {
    let inside = text.strip_prefix(open)?;
    let piece = Tetromino::from_letter(inside.chars().next()?);
    Some((piece, inside.get(piece.map_or(0, |_| 1)..)?.strip_prefix(close)?))
}
