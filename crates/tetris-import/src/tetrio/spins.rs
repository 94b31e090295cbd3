//! Which turns TETR.IO counts as spins.

use tetris_core::Board;
use tetris_core::modern::{Spin, Spins, Tetromino, Turn};

use crate::Refusal;
use crate::json::Object;

/// A T spins by the three-corner rule. A piece that cannot move may spin as well.
#[derive(Clone, Copy)]
pub struct SpinRule {
    stuck_t: Spin,
    stuck_other: Spin,
    most: Spin,
}

impl SpinRule {
    pub fn read(options: &Object) -> Result<SpinRule, Refusal> {
        use Spin::{Full, Mini, None};
        let rule = |stuck_t, stuck_other, most| SpinRule { stuck_t, stuck_other, most };
        let rules = [
            ("T-spins", rule(None, None, Full)),
            ("T-spins+", rule(Mini, None, Full)),
            ("all-mini", rule(None, Mini, Full)),
            ("all-mini+", rule(Mini, Mini, Full)),
            ("all", rule(None, Full, Full)),
            ("all+", rule(Mini, Full, Full)),
            ("mini-only", rule(Mini, Mini, Mini)),
            ("none", rule(None, None, None)),
        ];
        options.choice("spinbonuses", &rules)
    }

    /// Returns the nearest of the core's spin rules, which is the one that the review will use.
    pub fn nearest(self) -> Spins {
        if self.stuck_other == Spin::None { Spins::T } else { Spins::Immobile }
    }

    pub fn spin(self, turn: &Turn, board: &Board) -> Spin {
        let can_move = |(dx, dy)| board.fits(&turn.piece.moved(dx, dy));
        if can_move((0, -1)) {
            return Spin::None;
        }
        let for_being_stuck = match turn.piece.kind() == Tetromino::T.kind() {
            _ if [(-1, 0), (1, 0), (0, 1)].into_iter().any(can_move) => Spin::None,
            true => self.stuck_t,
            false => self.stuck_other,
        };
        turn.spin(board).max(for_being_stuck).min(self.most)
    }
}
