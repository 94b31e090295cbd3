//! A study, a replay or a match as still boards to step through. An embedded board and the pictures both show these.

mod chapters;
mod games;

use tetris_core::{Board, MatchRecord, Piece, Player, Replay};

use self::chapters::Chapters;
use self::games::Games;
use crate::{Chapter, Cursor, Error, Fault, Pieces, Study};

/// A low board still looks like a board.
pub(crate) const FEWEST_ROWS: usize = 4;

/// One board, at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Slide {
    /// The board without the piece. The rows that the piece fills have not cleared.
    pub board: Board,
    pub piece: Option<Piece>,
    pub marks: Vec<(u8, u8)>,
    /// What is left to play, if that is known.
    pub pieces: Pieces,
}

impl Slide {
    /// The rows up to the highest thing in it.
    pub fn height(&self) -> usize {
        let cells = self.piece.iter().flat_map(Piece::cells).map(|(_, y)| y as usize + 1);
        let marks = self.marks.iter().map(|&(_, y)| usize::from(y) + 1);
        cells.chain(marks).fold(self.board.stack_height(), usize::max)
    }
}

/// Why a text cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Study(Error),
    Game(tetris_core::Error),
}

/// What is shown: sections, which are chapters or rounds, and the steps of the one that is open. Behind this trait, a program
/// that shows only studies links none of the rules.
trait Deck {
    fn sections(&self) -> usize;
    /// Opens a section, or the nearest that there is. Returns its index, and the height of its highest step.
    fn open(&mut self, section: usize) -> (usize, usize);
    /// Goes to a step, or the nearest that there is, and returns its index.
    fn go(&mut self, step: usize) -> usize;
    /// The steps of the line that goes through the present one, from first to last.
    fn line(&self) -> Vec<usize>;
    fn boards(&self) -> Vec<Slide>;

    fn study(&self) -> Option<&Study> {
        None
    }

    fn players(&self) -> &[Player] {
        &[]
    }
}

pub struct Slides {
    deck: Box<dyn Deck>,
    at: Cursor,
    rows: usize,
}

impl Slides {
    /// Reads a link or a bare code, and goes to the place that it names.
    pub fn read(text: &str) -> Result<Slides, Unreadable> {
        match (Slides::read_study(text), Slides::read_game(text)) {
            (Ok(slides), _) | (_, Ok(slides)) => Ok(slides),
            (Err(error), Err(other)) if error.fault == Fault::NotAStudy && is_meant(&other) => {
                Err(Unreadable::Game(other))
            }
            (Err(error), _) => Err(Unreadable::Study(error)),
        }
    }

    pub fn read_study(text: &str) -> Result<Slides, Error> {
        Ok(Slides::of_study(Study::read(text)?, Cursor::in_link(text)))
    }

    /// Reads a replay or a match.
    pub fn read_game(text: &str) -> Result<Slides, tetris_core::Error> {
        let games = match (Replay::decode(text), MatchRecord::decode(text)) {
            (Ok(replay), _) => Games::new(Vec::new(), vec![vec![replay]]),
            (_, Ok(record)) => Games::of_match(&record),
            (Err(error), Err(other)) => return Err(if is_meant(&other) { other } else { error }),
        };
        Ok(Slides::new(Box::new(games), Cursor::in_link(text)))
    }

    pub fn of_study(study: Study, at: Cursor) -> Slides {
        Slides::new(Box::new(Chapters { study, at }), at)
    }

    fn new(deck: Box<dyn Deck>, at: Cursor) -> Slides {
        let mut slides = Slides { deck, at, rows: 0 };
        slides.open(at);
        slides
    }

    /// Goes to a place in any chapter or round, or as near to it as there is.
    pub fn open(&mut self, at: Cursor) {
        (self.at.chapter, self.rows) = self.deck.open(at.chapter);
        self.go(at.step);
    }

    /// Goes to a step of this chapter, or a move of this round.
    pub fn go(&mut self, step: usize) {
        self.at.step = self.deck.go(step);
    }

    /// Goes so many steps along the line, and stops at either end.
    pub fn turn(&mut self, offset: isize) {
        let line = self.line();
        let index = line.iter().position(|&step| step == self.at.step).unwrap_or(0);
        self.go(line[index.saturating_add_signed(offset).min(line.len() - 1)]);
    }

    pub fn at(&self) -> Cursor {
        self.at
    }

    /// Enough rows for every step of this chapter or round, so that the board keeps its size.
    pub fn rows(&self) -> usize {
        self.rows.max(FEWEST_ROWS)
    }

    pub fn study(&self) -> Option<&Study> {
        self.deck.study()
    }

    pub fn chapter(&self) -> Option<&Chapter> {
        Some(&self.study()?.chapters[self.at.chapter])
    }

    /// The number of chapters or rounds.
    pub fn sections(&self) -> usize {
        self.deck.sections()
    }

    /// Whose the boards are, in a match.
    pub fn players(&self) -> &[Player] {
        self.deck.players()
    }

    /// The steps of the line that goes through this one, from first to last.
    pub fn line(&self) -> Vec<usize> {
        self.deck.line()
    }

    pub fn comment(&self) -> &str {
        self.chapter().map_or("", |chapter| &chapter.step(self.at.step).comment)
    }

    /// A match has a board for each player, and anything else has one.
    pub fn boards(&self) -> Vec<Slide> {
        self.deck.boards()
    }
}

fn is_meant(error: &tetris_core::Error) -> bool {
    error.fault != tetris_core::Fault::NotAReplay
}
