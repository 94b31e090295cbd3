//! One side's figures, for a round or for a whole match.

use std::iter::Sum;

use tetris_core::Ms;
use tetris_core::modern::{Clear, Spin};

use super::timeline::{Timeline, Turn};

/// Attacks that follow each other within this time are one spike.
const SPIKE_GAP: Ms = 1000;

/// What an attack came from. A combo's bonus counts with the clear that earned it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClearKind {
    Quad,
    TSpin,
    /// A mini, or the spin of another piece.
    OtherSpin,
    PerfectClear,
    /// Singles, doubles and triples, which attack mostly in combos.
    Plain,
}

impl ClearKind {
    pub const ALL: [Self; 5] = [Self::Quad, Self::TSpin, Self::OtherSpin, Self::PerfectClear, Self::Plain];

    fn of(clear: &Clear) -> Self {
        match clear.spin {
            _ if clear.perfect => Self::PerfectClear,
            Spin::Full => Self::TSpin,
            Spin::Mini => Self::OtherSpin,
            Spin::None if clear.lines >= 4 => Self::Quad,
            Spin::None => Self::Plain,
        }
    }

    pub fn name(self) -> &'static str {
        ["quads", "tSpins", "otherSpins", "perfectClears", "plain"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    pub ms: u64,
    /// The same time in whole sixtieths of a second, by which TETR.IO works out VS.
    pub frames: u64,
    pub pieces: u64,
    pub lines: u64,
    /// The attack from each of [`ClearKind::ALL`].
    pub attack_by_kind: [u64; ClearKind::ALL.len()],
    /// The attack that was left after cancelling.
    pub sent: u64,
    /// The rows of garbage that rose, and the grey rows that were cleared.
    pub taken: u64,
    pub dug: u64,
    /// The pieces that were played with a grey row on the board.
    pub digging_pieces: u64,
    pub largest_spike: u64,
}

/// Returns `count` for every `per` of `whole`, rounded, or `None` if there is no whole.
fn rate(count: u64, per: u64, whole: u64) -> Option<u64> {
    (count * per + whole / 2).checked_div(whole)
}

impl Figures {
    pub fn of(timeline: &Timeline) -> Figures {
        let (turns, ms) = (&timeline.turns, u64::from(timeline.end));
        let sum = |count: &dyn Fn(&Turn) -> u32| turns.iter().map(|turn| u64::from(count(turn))).sum();
        let attacks: Vec<_> = turns.iter().filter(|turn| turn.sent > 0).collect();
        let spikes = attacks.chunk_by(|earlier, later| later.time - earlier.time <= SPIKE_GAP);
        Figures {
            ms,
            // A frame's time may have been rounded down to a millisecond.
            frames: (ms * 60 + 30) / 1000,
            pieces: turns.len() as u64,
            lines: sum(&|turn| turn.clear.lines),
            attack_by_kind: ClearKind::ALL.map(|kind| {
                sum(&|turn| if ClearKind::of(&turn.clear) == kind { turn.clear.attack } else { 0 })
            }),
            sent: sum(&|turn| turn.sent),
            taken: sum(&|turn| turn.risen),
            dug: sum(&|turn| turn.dug),
            digging_pieces: sum(&|turn| (turn.grey_rows > 0).into()),
            largest_spike: spikes
                .map(|spike| spike.iter().map(|turn| u64::from(turn.sent)).sum())
                .max()
                .unwrap_or(0),
        }
    }

    pub fn attack(&self) -> u64 {
        self.attack_by_kind.iter().sum()
    }

    /// The attack that went on cancelling garbage.
    pub fn cancelled(&self) -> u64 {
        self.attack().saturating_sub(self.sent)
    }

    /// Pieces a second. This and the other rates are in hundredths.
    pub fn pace(&self) -> Option<u64> {
        rate(self.pieces, 100_000, self.ms)
    }

    pub fn attack_a_minute(&self) -> Option<u64> {
        rate(self.attack(), 6_000_000, self.ms)
    }

    pub fn attack_a_piece(&self) -> Option<u64> {
        rate(self.attack(), 100, self.pieces)
    }

    /// The attack and the grey rows of a hundred seconds.
    pub fn vs(&self) -> Option<u64> {
        rate(self.attack() + self.dug, 600_000, self.frames)
    }

    /// The grey rows that were cleared for each piece that had any to dig.
    pub fn digging_efficiency(&self) -> Option<u64> {
        rate(self.dug, 100, self.digging_pieces)
    }
}

impl Sum for Figures {
    fn sum<I: Iterator<Item = Figures>>(rounds: I) -> Figures {
        rounds.fold(Figures::default(), |all, round| Figures {
            ms: all.ms + round.ms,
            frames: all.frames + round.frames,
            pieces: all.pieces + round.pieces,
            lines: all.lines + round.lines,
            attack_by_kind: std::array::from_fn(|kind| all.attack_by_kind[kind] + round.attack_by_kind[kind]),
            sent: all.sent + round.sent,
            taken: all.taken + round.taken,
            dug: all.dug + round.dug,
            digging_pieces: all.digging_pieces + round.digging_pieces,
            largest_spike: all.largest_spike.max(round.largest_spike),
        })
    }
}
