//! A very cheap bot for tests and load measurements. It stacks flat, keeps a well, and presses real keys.

use std::collections::VecDeque;

use tetris_core::modern::WIDTH;
use tetris_core::{Action, Game, Piece, State};

/// When the stack is higher than this, the bot clears any line that it can.
const SAFE_HEIGHT: i32 = 9;

pub struct SimpleBot {
    /// After this many pieces the bot drops each one unmoved, so that it soon loses.
    piece_limit: u32,
    keys: VecDeque<(Action, bool)>,
    /// How many pieces had locked when `keys` was planned.
    planned_at: u32,
}

fn heights(state: &State) -> [i32; WIDTH] {
    let rows = &state.board().masks()[..state.board().stack_height()];
    std::array::from_fn(|x| rows.iter().rposition(|row| row >> x & 1 == 1).map_or(0, |y| y as i32 + 1))
}

/// Rates dropping the piece straight down, where less is better. Returns `None` if it is off the board.
fn cost(piece: &Piece, before: &[i32; WIDTH]) -> Option<i32> {
    let fall =
        piece.cells().try_fold(i32::MAX, |fall, (x, y)| Some(fall.min(y - before.get(x as usize)?)))?;
    let mut after = *before;
    piece.cells().for_each(|(x, y)| after[x as usize] = after[x as usize].max(y - fall + 1));
    let holes = after.iter().sum::<i32>() - before.iter().sum::<i32>() - 4;
    let (stack, well) = (&after[..WIDTH - 1], after[WIDTH - 1]);
    let steps: i32 = stack.windows(2).map(|two| (two[0] - two[1]).abs().min(4)).sum();
    let (lowest, highest) = (*stack.iter().min()?, *stack.iter().max()?);
    let for_well = match well - before[WIDTH - 1] {
        0 => 0,
        4 if lowest >= well => -60,
        _ if highest - before[WIDTH - 1] > SAFE_HEIGHT => -4,
        _ => 40,
    };
    Some(
        14 * holes
            + 2 * steps
            + 2 * (piece.lowest_row() - fall).min(if for_well < 0 { lowest } else { i32::MAX })
            + for_well,
    )
}

fn best_taps(state: &State) -> Option<Vec<Action>> {
    let (piece, before) = (state.piece()?, heights(state));
    let ways = (0..4).flat_map(|turns| (-5..=5).map(move |shift| (turns, shift)));
    let costs = ways.filter_map(|(turns, shift)| {
        Some((cost(&piece.turned(turns).moved(shift, 0), &before)?, turns, shift))
    });
    let (_, turns, shift) = costs.min()?;
    let turn = Action::ALL.into_iter().find(|action| action.quarter_turns() == Some(turns));
    let step = if shift < 0 { Action::Left } else { Action::Right };
    Some(turn.into_iter().chain(std::iter::repeat_n(step, shift.unsigned_abs() as usize)).collect())
}

impl SimpleBot {
    pub fn new(piece_limit: u32) -> SimpleBot {
        SimpleBot { piece_limit, keys: VecDeque::new(), planned_at: 0 }
    }

    /// Drops the planned keys. Call it when the game has been replaced.
    pub fn reset(&mut self) {
        self.keys.clear();
    }

    /// Presses or releases one key, at the game's own time.
    pub fn press_next_key(&mut self, game: &mut Game) {
        let state = game.state();
        if self.keys.is_empty() || self.planned_at != state.pieces() {
            let taps = if state.pieces() < self.piece_limit { best_taps(state) } else { None };
            let presses = taps
                .into_iter()
                .flatten()
                .chain([Action::HardDrop])
                .flat_map(|tap| [(tap, true), (tap, false)]);
            self.keys = state.down().iter().map(|held| (held, false)).chain(presses).collect();
            self.planned_at = state.pieces();
        }
        if let Some((action, pressed)) = self.keys.pop_front() {
            game.key(action, pressed, state.time());
        }
    }
}
