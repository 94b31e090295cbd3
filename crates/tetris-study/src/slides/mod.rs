//! A study, a replay or a match as still boards to step through. An embedded board and the pictures both show these.

mod games;

use tetris_core::{Board, MatchRecord, Piece, Player, Replay};

use self::games::Games;
use crate::{Chapter, Cursor, Error, Fault, Pieces, Study};

/// A low board still looks like a board.
const FEWEST_ROWS: usize = 4;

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

/// Why a text cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Study(Error),
    Game(tetris_core::Error),
}

enum Subject {
    Study(Study),
    Games(Games),
}

pub struct Slides {
    subject: Subject,
    at: Cursor,
    rows: usize,
}

impl Slides {
    /// Reads a link or a bare code, and goes to the place that it names.
    pub fn read(text: &str) -> Result<Slides, Unreadable> {
        let is_meant = |error: &tetris_core::Error| error.fault != tetris_core::Fault::NotAReplay;
        let subject = match (Study::read(text), Replay::decode(text), MatchRecord::decode(text)) {
            (Ok(study), ..) => Subject::Study(study),
            (_, Ok(replay), _) => Subject::Games(Games::new(Vec::new(), vec![vec![replay]])),
            (.., Ok(record)) => Subject::Games(Games::of_match(&record)),
            (Err(error), ..) if error.fault != Fault::NotAStudy => return Err(Unreadable::Study(error)),
            (_, Err(error), _) | (.., Err(error)) if is_meant(&error) => return Err(Unreadable::Game(error)),
            (Err(error), ..) => return Err(Unreadable::Study(error)),
        };
        Ok(Slides::new(subject, Cursor::in_link(text)))
    }

    pub fn of_study(study: Study, at: Cursor) -> Slides {
        Slides::new(Subject::Study(study), at)
    }

    fn new(subject: Subject, at: Cursor) -> Slides {
        let mut slides = Slides { subject, at, rows: 0 };
        slides.open(at);
        slides
    }

    /// Goes to a place in any chapter or round, or as near to it as there is.
    pub fn open(&mut self, at: Cursor) {
        self.at = at;
        let height = match &mut self.subject {
            Subject::Study(study) => {
                self.at = at.within(study);
                height_of(&study.chapters[self.at.chapter])
            }
            Subject::Games(games) => {
                self.at.chapter = games.open(at.chapter);
                games.height()
            }
        };
        self.rows = height.max(FEWEST_ROWS);
        self.go(self.at.step);
    }

    /// Goes to a step of this chapter, or a move of this round.
    pub fn go(&mut self, step: usize) {
        self.at.step = match &mut self.subject {
            Subject::Study(study) => {
                let at = Cursor { step, ..self.at }.within(study);
                at.step.max(study.chapters[at.chapter].first_page())
            }
            Subject::Games(games) => games.seek(step),
        };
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
        self.rows
    }

    pub fn study(&self) -> Option<&Study> {
        if let Subject::Study(study) = &self.subject { Some(study) } else { None }
    }

    pub fn chapter(&self) -> Option<&Chapter> {
        Some(&self.study()?.chapters[self.at.chapter])
    }

    /// The number of chapters or rounds.
    pub fn sections(&self) -> usize {
        match &self.subject {
            Subject::Study(study) => study.chapters.len(),
            Subject::Games(games) => games.rounds(),
        }
    }

    /// Whose the boards are, in a match.
    pub fn players(&self) -> &[Player] {
        if let Subject::Games(games) = &self.subject { games.players() } else { &[] }
    }

    /// The steps of the line that goes through this one, from first to last.
    pub fn line(&self) -> Vec<usize> {
        match &self.subject {
            Subject::Study(study) => {
                let chapter = &study.chapters[self.at.chapter];
                chapter.line_through(self.at.step).split_off(chapter.first_page())
            }
            Subject::Games(games) => (0..=games.moves()).collect(),
        }
    }

    pub fn comment(&self) -> &str {
        self.chapter().map_or("", |chapter| &chapter.step(self.at.step).comment)
    }

    /// A match has a board for each player, and anything else has one.
    pub fn boards(&self) -> Vec<Slide> {
        match &self.subject {
            Subject::Study(study) => vec![Slide::of(&study.chapters[self.at.chapter], self.at.step)],
            Subject::Games(games) => games.boards().to_vec(),
        }
    }
}

impl Slide {
    pub fn of(chapter: &Chapter, index: usize) -> Slide {
        let (step, position) = (chapter.step(index), chapter.position_at(index));
        let mut pieces = position.pieces;
        step.played().inspect(|pose| _ = pieces.play(pose.piece));
        Slide {
            board: position.board,
            piece: step.piece.map(|pose| pose.to_piece()),
            marks: step.marks.clone(),
            pieces,
        }
    }

    /// The rows up to the highest thing in it.
    pub fn height(&self) -> usize {
        let cells = self.piece.iter().flat_map(Piece::cells).map(|(_, y)| y as usize + 1);
        let marks = self.marks.iter().map(|&(_, y)| usize::from(y) + 1);
        cells.chain(marks).fold(self.board.stack_height(), usize::max)
    }
}

fn height_of(chapter: &Chapter) -> usize {
    let heights = chapter.walk(0).map(|(step, position)| {
        let piece = step.piece.map(|pose| pose.to_piece());
        Slide { board: position.board, piece, marks: step.marks.clone(), pieces: position.pieces }.height()
    });
    heights.max().unwrap_or(0)
}
