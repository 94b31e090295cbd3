//! Quiz comments: `#Q=[HOLD](CURRENT)NEXT`, and after a `;` the comment that follows when it runs out.

use crate::modern::Tetromino;

const MARK: &str = "#Q=";
const FINISHED: &str = "#Q=[]();";

/// The pieces that go with a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quiz {
    pub hold: Option<Tetromino>,
    /// The piece in play, then those that follow it.
    pub queue: Vec<Tetromino>,
}

impl Quiz {
    pub(super) fn of_comment(comment: &str) -> Option<Quiz> {
        Written::parse(comment).map(|written| written.quiz)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.hold.is_none() && self.queue.is_empty()
    }

    pub(super) fn to_comment(&self) -> String {
        let mut letters = self.queue.iter().map(|piece| piece.letter());
        let mut comment = format!("{MARK}[");
        comment.extend(self.hold.map(Tetromino::letter));
        comment += "](";
        comment.extend(letters.next());
        comment.push(')');
        comment.extend(letters);
        comment
    }
}

/// Returns the comment that the next page inherits, once this page has locked the piece `locked`.
pub(super) fn carry_over(comment: &str, locked: Option<Tetromino>) -> String {
    let Some(mut written) = Written::parse(comment) else { return comment.to_owned() };
    if let Some(piece) = locked {
        written.play(piece);
    }
    let Written { mut quiz, has_current, tail } = written;
    if !has_current {
        quiz.queue.splice(..0, quiz.hold.take());
    }
    if quiz.is_empty() {
        tail.strip_prefix(';').unwrap_or(&tail).to_owned()
    } else {
        quiz.to_comment() + &tail
    }
}

/// A quiz as it is written in a comment.
struct Written {
    quiz: Quiz,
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
        Some(Written { quiz: Quiz { hold, queue }, has_current: current.is_some(), tail })
    }

    /// Uses up a piece, through hold if need be. A piece that could not be played changes nothing.
    fn play(&mut self, piece: Tetromino) {
        let Quiz { hold, queue } = &mut self.quiz;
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
