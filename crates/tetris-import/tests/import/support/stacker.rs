//! A plain player of our own game, whose keys the builders write down as the other games would.

use tetris_core::modern::Scoring;
use tetris_core::{Action, Board, Game, Mode, Setup};

pub struct Stacker {
    pub game: Game,
    pub keys: Vec<Action>,
}

impl Stacker {
    pub fn new(queue: &str, board: &[&str], scoring: Scoring) -> Stacker {
        let board = board.iter().map(|&row| row.to_owned()).collect();
        let setup = Setup { queue: queue.to_owned(), board, scoring, ..Setup::new(Mode::Practice, 0) };
        Stacker { game: Game::new(setup.validate().unwrap()), keys: Vec::new() }
    }

    /// Turns the piece clockwise, moves it, and drops it.
    pub fn place(&mut self, turns: usize, columns: i32) {
        let side = if columns < 0 { Action::Left } else { Action::Right };
        let keys = [vec![Action::RotateCw; turns], vec![side; columns.unsigned_abs() as usize]].concat();
        keys.into_iter().chain([Action::HardDrop]).for_each(|key| self.tap(key));
    }

    pub fn tap(&mut self, key: Action) {
        self.game.tap(key, 0);
        self.keys.push(key);
    }

    pub fn place_well(&mut self) {
        let after = |&(turns, columns): &(usize, i32)| {
            let mut trial = Stacker { game: self.game.clone(), keys: Vec::new() };
            trial.place(turns, columns);
            untidiness(trial.game.state().board())
        };
        let choices = (0..4).flat_map(|turns| (-5..=5).map(move |columns| (turns, columns)));
        let (turns, columns) = choices.min_by_key(after).unwrap();
        self.place(turns, columns);
    }

    pub fn until_lines(mut self, lines: u32) -> Stacker {
        while self.game.state().lines() < lines {
            assert!(self.game.state().pieces() < 70, "the known pieces have run out");
            self.place_well();
        }
        self
    }
}

fn untidiness(board: &Board) -> u32 {
    let (mut covered, mut sum) = (0, 0);
    for (y, &row) in board.masks().iter().enumerate().rev() {
        sum += 30 * (covered & !row).count_ones() + y as u32 * row.count_ones();
        covered |= row;
        sum += 2 * ((covered ^ covered >> 1) & 0x1ff).count_ones();
    }
    sum
}
