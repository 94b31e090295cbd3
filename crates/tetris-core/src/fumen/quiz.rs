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
        parse(comment).map(|(quiz, _)| quiz)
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

    /// Uses up a piece, through hold if need be. One that could not be played changes nothing.
    fn play(&mut self, piece: Tetromino) {
        let current = self.queue.first().copied();
        let used = if current == Some(piece) {
            1
        } else if self.hold == Some(piece) {
            self.hold = current;
            self.queue.len().min(1)
        } else if self.hold.is_none() && self.queue.get(1) == Some(&piece) {
            self.hold = current;
            2
        } else {
            0
        };
        self.queue.drain(..used);
    }
}

/// The comment that a page hands on to the next, having locked this piece.
pub(super) fn carry_over(comment: &str, locked: Option<Tetromino>) -> String {
    let Some((mut quiz, tail)) = parse(comment) else { return comment.to_owned() };
    if let Some(piece) = locked {
        quiz.play(piece);
    }
    let is_between_pieces = locked.is_none() && comment.contains("]()");
    if quiz.queue.is_empty() || is_between_pieces {
        quiz.queue.splice(..0, quiz.hold.take());
    }
    if quiz.is_empty() {
        tail.strip_prefix(';').unwrap_or(&tail).to_owned()
    } else {
        quiz.to_comment() + &tail
    }
}

/// The quiz, and the text after it.
fn parse(comment: &str) -> Option<(Quiz, String)> {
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
    let mut queue: Vec<_> = letters.map_while(Tetromino::from_letter).collect();
    let tail = rest.get(queue.len()..)?.to_owned();
    queue.splice(..0, current);
    Some((Quiz { hold, queue }, tail))
}

/// A piece or none between brackets, and the text after them.
fn slot(text: &str, open: char, close: char) -> Option<(Option<Tetromino>, &str)> {
    let inside = text.strip_prefix(open)?;
    let piece = Tetromino::from_letter(inside.chars().next()?);
    Some((piece, inside.get(piece.map_or(0, |_| 1)..)?.strip_prefix(close)?))
}
