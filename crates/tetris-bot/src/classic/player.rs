//! The engine at the keys.

use tetris_core::classic::{FULL_CHARGE, frame_at, frames_a_row, time_of};
use tetris_core::{Action, Game, MAX_TIME, Ms, Piece};

use super::hands::{Hands, REPEAT};
use super::keys::Press;
use super::{Network, Position};

/// Soft drop takes this many frames a row, so it is pressed only where gravity takes more.
const SOFT_DROP_FRAMES: u32 = 2;

#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub network: &'a Network,
    pub hands: Hands,
    /// How long after a piece appears its moves can depend on the next one.
    pub reaction: Ms,
    /// How many pieces the search places after the one in play.
    pub depth: u32,
    /// The lines at which the game will be stopped, if that is before its goal.
    pub stop: Option<u32>,
}

/// A tap empties the charge, but one that is blocked fills it. So the piece is tapped against something as it falls.
fn charge_against_stack(game: &mut Game, pieces: u32) {
    while let Some(due) = game.state().next_due().filter(|_| game.state().pieces() == pieces) {
        game.tick_until_lock(due);
        let state = game.state();
        let Some(piece) =
            state.piece().filter(|_| state.classic().is_some_and(|classic| classic.charge() < FULL_CHARGE))
        else {
            continue;
        };
        let is_blocked = |&(_, dx): &(Action, i32)| !state.board().fits(&piece.moved(dx, 0));
        if let Some((direction, _)) = [(Action::Left, -1), (Action::Right, 1)].into_iter().find(is_blocked) {
            return game.tap(direction, due);
        }
    }
}

impl Player<'_> {
    /// Plays the next piece as well as it can, until that locks or the game ends.
    pub fn play_piece(&self, game: &mut Game) {
        self.play(game, |position| {
            let options = position.options(self.reaction);
            position.reach.presses(options.via, &position.rank(&options, self.depth).first()?.piece)
        });
    }

    /// Plays the next piece to a placement. If the hands cannot take it there, it is left to fall.
    pub fn play_to(&self, game: &mut Game, piece: &Piece) {
        self.play(game, |position| position.reach.presses(None, piece));
    }

    fn play(&self, game: &mut Game, plan: impl FnOnce(&Position) -> Option<Vec<Press>>) {
        // A direction may have to be held before the piece appears, so the move is planned in a copy.
        let ahead = game.with_piece();
        let position = Position::of(ahead.state(), self.network, self.hands, self.stop);
        let presses = position.as_ref().and_then(plan).unwrap_or_default();
        let pieces = game.state().pieces();
        for (time, action, pressed) in self.schedule(&presses, game.state().time(), &ahead) {
            if game.tick_until_lock(time) {
                break;
            }
            game.key(action, pressed, time);
        }
        if self.hands == Hands::Das {
            charge_against_stack(game, pieces);
        }
        if game.state().pieces() == pieces {
            game.tick_until_lock(MAX_TIME);
        }
        for action in game.state().down().iter() {
            game.key(action, false, game.state().time());
        }
    }

    /// Times each key. A press acts in the next frame, so within the frame before it is put off to keep the rate.
    fn schedule(&self, presses: &[Press], now: Ms, appeared: &Game) -> Vec<(Ms, Action, bool)> {
        let first_frame = frame_at(appeared.state().time());
        let before = |frame: u32| time_of(first_frame + frame - 1).max(appeared.state().time());
        let (mut keys, mut next_tap, mut last) = (Vec::new(), 0, appeared.state().time());
        if let Some(&Press { shift: Some(direction), frame, .. }) =
            presses.iter().rfind(|press| press.is_repeat)
        {
            // Holding on until just before the next step keeps most of the charge.
            last = before(frame + REPEAT);
            keys.extend([(now, direction, true), (last, direction, false)]);
        }
        for press in presses {
            let time = before(press.frame).max(next_tap).min(before(press.frame + 1) - 1);
            let tapped = press.shift.filter(|_| !press.is_repeat).into_iter().chain(press.turn);
            keys.extend(tapped.flat_map(|action| [(time, action, true), (time, action, false)]));
            next_tap = if press.is_repeat { 0 } else { time + self.hands.least_gap() };
            last = last.max(before(press.frame + 1));
        }
        // Soft drop would stop a direction from charging.
        let (level, is_first) = (appeared.state().level(), appeared.state().pieces() == 0);
        if self.hands != Hands::Das && (frames_a_row(level) > SOFT_DROP_FRAMES || is_first) {
            keys.push((last, Action::SoftDrop, true));
        }
        keys.sort_by_key(|&(time, ..)| time);
        keys
    }
}
