//! What a lesson is made of, and how a step's diagram becomes a game and a way to solve it.

use tetris_core::modern::{GARBAGE_DELAY, Tetromino, WIDTH};
use tetris_core::{Action, Board, Error, Game, Piece, Setup};
use tetris_play::words::Text;

use super::goal::Goal;
use super::path;

pub struct Plan {
    /// Progress is stored under this name, so it must never change.
    pub name: &'static str,
    pub title: Text,
    /// The lesson in a sentence, for the list and for its end.
    pub gist: Text,
    /// Advice that is shown after a try that ran out of pieces.
    pub tip: Text,
    /// An illustration, in the format that `Cells::from_picture` reads.
    pub picture: &'static str,
    pub steps: &'static [LessonStep],
}

/// How much the player is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Help {
    None,
    Outline,
    /// The outline of the target, and each press that leads there.
    Presses,
}

pub struct LessonStep {
    pub words: Text,
    pub help: Help,
    pub goal: Goal,
    pub queue: &'static str,
    /// Rows from the top. A letter is a cell of the stack, and a row with `+` is garbage that has yet to rise.
    /// The digits are one solution: where the first piece goes, where the second, and so on.
    pub diagram: &'static [&'static str],
}

/// One move of a solution.
pub struct SolutionMove {
    pub before: Board,
    pub piece: Piece,
}

fn is_garbage(row: &str) -> bool {
    row.contains('+')
}

impl LessonStep {
    /// How many pieces the player may place.
    pub fn pieces(&self) -> u32 {
        self.diagram.concat().chars().filter_map(|symbol| symbol.to_digit(10)).max().unwrap_or(0)
    }

    /// Builds the step's position on `own`, the player's setup. Its garbage is ready to rise.
    pub(super) fn game(&self, own: Setup) -> Result<Game, Error> {
        let stack = self.diagram.iter().filter(|row| !is_garbage(row));
        let board = stack.map(|row| row.replace(char::is_numeric, ".")).collect();
        // The queue is repeated, so that one hold too many brings no piece from outside the step.
        let mut game = Game::new(Setup { board, queue: self.queue.repeat(2), ..own }.validate()?);
        for row in self.diagram.iter().filter(|row| is_garbage(row)) {
            game.receive(1, row.find(|symbol| symbol != '+').unwrap_or(0) as u32, 0)?;
        }
        game.tick(GARBAGE_DELAY);
        Ok(game)
    }

    /// The diagram's solution, played out from the position. It stops at a move that cannot be made.
    pub(super) fn solution(&self, mut game: Game) -> Vec<SolutionMove> {
        let (mut waiting, mut rows): (Vec<&str>, Vec<&str>) =
            self.diagram.iter().rev().partition(|row| is_garbage(row));
        let mut solution = Vec::new();
        for number in 1..=self.pieces() {
            let Some(piece) = piece_numbered(number, &rows) else { break };
            let before = game.state().board().clone();
            let Some(cleared) = place(&mut game, &piece) else { break };
            solution.push(SolutionMove { before, piece });
            rows = (0..).zip(rows).filter(|(y, _)| cleared >> y & 1 == 0).map(|(_, row)| row).collect();
            let still_waiting = game.state().modern().map_or(0, |modern| modern.incoming() as usize);
            let gone = waiting.split_off(still_waiting);
            if cleared == 0 {
                rows.splice(0..0, gone);
            }
        }
        solution
    }
}

/// The piece that a digit draws in rows that run from the floor up.
fn piece_numbered(number: u32, rows: &[&str]) -> Option<Piece> {
    let is_drawn = |(x, y): (i32, i32)| {
        let symbol = rows.get(y as usize).and_then(|row| row.chars().nth(x as usize));
        symbol.and_then(|symbol| symbol.to_digit(10)) == Some(number)
    };
    let places = (0..WIDTH as i32).flat_map(|x| (0..rows.len() as i32).map(move |y| (x, y)));
    let shapes = Tetromino::ALL.into_iter().flat_map(|kind| (0..4).map(move |turns| (kind, turns)));
    shapes
        .flat_map(|(kind, turns)| places.clone().map(move |(x, y)| kind.piece(turns, x, y)))
        .find(|piece| piece.cells().all(is_drawn))
}

/// Plays the piece to its place, and returns the rows that it cleared.
fn place(game: &mut Game, target: &Piece) -> Option<u64> {
    loop {
        let action = path::next_press(game.state(), target, &Action::ALL)?;
        game.tap(action, 0);
        if action == Action::HardDrop {
            return Some(game.state().last_lock()?.rows);
        }
    }
}
