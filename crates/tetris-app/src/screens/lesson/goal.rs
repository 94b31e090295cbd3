//! What a step asks for. It is judged by what has happened on the board, never by the keys that led there.

use tetris_core::modern::{Clear, Spin, WIDTH};
use tetris_core::{Board, Lock, State};
use tetris_play::words::{Message, Text, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Lines(u32),
    /// Every piece is placed with no hole, and the stack is no more than this many rows high.
    Flat(usize),
    /// Four lines are cleared at once, with the well at the right wall.
    Quad,
    NoHoles,
    /// No grey row is left, and none is on its way.
    Dig,
    SpinDouble,
    BackToBack,
    Combo(u32),
    /// All the garbage is cancelled before it rises.
    Cancel,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Reached,
    Open,
    Missed(Text),
    /// The pieces have run out. The message says how far short of the goal the try fell.
    Short(Message),
}

/// Whether an empty cell has a filled one somewhere above it.
fn has_hole(board: &Board) -> bool {
    board.masks().windows(2).any(|rows| rows[1] & !rows[0] != 0)
}

impl Goal {
    pub fn judge(self, state: &State, lock: &Lock, is_last_piece: bool) -> Verdict {
        match self.mistake(state, lock) {
            Some(words) => Verdict::Missed(words),
            None if self.is_reached(state, lock.clear, is_last_piece) => Verdict::Reached,
            None if is_last_piece => Verdict::Short(self.shortfall(state)),
            None => Verdict::Open,
        }
    }

    fn is_reached(self, state: &State, clear: Clear, is_last_piece: bool) -> bool {
        let is_garbage_waiting = state.modern().is_some_and(|modern| modern.incoming() > 0);
        match self {
            Goal::Lines(lines) => state.lines() >= lines,
            Goal::Flat(rows) => is_last_piece && state.board().stack_height() <= rows,
            Goal::Quad => clear.lines == 4,
            Goal::NoHoles => !has_hole(state.board()),
            Goal::Dig => state.board().grey_rows() == 0 && !is_garbage_waiting,
            Goal::SpinDouble => clear.spin == Spin::Full && clear.lines == 2,
            Goal::BackToBack => clear.back_to_back,
            Goal::Combo(length) => clear.combo >= length,
            Goal::Cancel => !is_garbage_waiting,
        }
    }

    /// Names a mistake that ends the try at once, however many pieces are left.
    fn mistake(self, state: &State, &Lock { piece, clear, .. }: &Lock) -> Option<Text> {
        let is_plain_clear = (1..4).contains(&clear.lines) && clear.spin == Spin::None;
        let is_in_well = piece.cells().any(|(x, _)| x == WIDTH as i32 - 1);
        Some(match self {
            Goal::Flat(_) if has_hole(state.board()) => text::MISS_HOLE,
            Goal::Quad if is_plain_clear => text::MISS_SMALL_CLEAR,
            Goal::Quad if is_in_well && clear.lines == 0 => text::MISS_WELL,
            Goal::SpinDouble if is_plain_clear => text::MISS_NO_SPIN,
            Goal::SpinDouble if clear.lines == 1 => text::MISS_SPIN_SINGLE,
            Goal::BackToBack if is_plain_clear => text::MISS_CHAIN,
            Goal::Combo(_) if clear.lines == 0 => text::MISS_COMBO,
            Goal::Cancel if clear.lines == 0 => text::MISS_GARBAGE,
            _ => return None,
        })
    }

    fn shortfall(self, state: &State) -> Message {
        match self {
            Goal::Lines(_) if state.lines() == 0 => text::SHORT_NO_LINE.into(),
            Goal::Lines(lines) => text::SHORT_LINES.with([state.lines(), lines].map(Message::number)),
            Goal::Flat(rows) => text::SHORT_TALL.with([Message::number(rows)]),
            Goal::NoHoles => text::SHORT_HOLE.into(),
            Goal::Dig | Goal::Cancel => text::SHORT_GREY.into(),
            Goal::Quad => text::SHORT_QUAD.into(),
            Goal::SpinDouble => text::SHORT_SPIN.into(),
            Goal::BackToBack | Goal::Combo(_) => text::SHORT_CHAIN.into(),
        }
    }

    pub fn praise(self) -> Text {
        match self {
            Goal::Lines(_) => text::PRAISE_LINES,
            Goal::Flat(_) => text::PRAISE_FLAT,
            Goal::Quad => text::PRAISE_QUAD,
            Goal::NoHoles => text::PRAISE_NO_HOLES,
            Goal::Dig => text::PRAISE_DIG,
            Goal::SpinDouble => text::PRAISE_SPIN,
            Goal::BackToBack => text::PRAISE_BACK_TO_BACK,
            Goal::Combo(_) => text::PRAISE_COMBO,
            Goal::Cancel => text::PRAISE_CANCEL,
        }
    }
}
