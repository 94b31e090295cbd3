//! What a clear sends. Each way of scoring is a row of data, and one function reads them all.

use super::{Spin, Turn};
use crate::{Board, Error, Ms};

/// Fractions are counted in millionths.
const UNIT: u64 = 1_000_000;
/// No part of an attack is larger, so that totals cannot overflow.
const LARGEST_PART: u32 = 10_000;

/// Which pieces can spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spins {
    /// Only a T spins, when three of its corners are taken.
    T,
    /// A T spins as usual, and any piece that has turned and cannot move in any direction makes at least a mini.
    Immobile,
}

/// What a hard clear gains by following another. A clear is *hard* if it is a quad or a spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StreakBonus {
    One,
    /// The bonus grows with the logarithm of the streak.
    Growing,
}

/// What a clear gains by following others with no piece between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ComboBonus {
    /// Rows are added from this table, by the combo before the clear. Longer combos take the last entry.
    Added([u8; 13]),
    /// Each earlier clear adds a quarter to the attack. From the third clear on, the attack is at least the
    /// logarithm of the combo.
    Multiplied,
}

/// A streak longer than `above` is sent when it ends: `base` rows, and one for each clear beyond `above`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surge {
    pub above: u8,
    pub base: u8,
}

/// Attack grows once a set time has passed, so that every round ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Overtime {
    pub after_seconds: u16,
    pub thousandths_a_second: u16,
}

/// The rules of attack. To make another scoring, copy one of the constants and change its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scoring {
    pub spins: Spins,
    /// The rows that a clear sends, indexed by [`Spin`] and then by its one to four lines.
    pub lines: [[u8; 4]; 3],
    pub streak_bonus: StreakBonus,
    pub combo_bonus: ComboBonus,
    /// The rows that a perfect clear adds.
    pub perfect: u8,
    /// A perfect clear keeps the streak, as a quad or a spin does.
    pub perfect_is_hard: bool,
    /// The rows that a quad or a spin adds if it clears a grey row.
    pub grey_bonus: u8,
    pub surge: Option<Surge>,
    pub overtime: Option<Overtime>,
    /// For this many pieces, a player who has sent no more than is queued cancels twice as much.
    pub opening_pieces: u8,
    /// Each part of an attack arrives with a hole of its own.
    pub sends_parts: bool,
}

/// The clears that lead up to a lock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chain {
    /// The number of pieces in a row that have cleared lines.
    pub combo: u32,
    /// The number of hard clears in a row.
    pub streak: u32,
}

impl Chain {
    /// Whether the next hard clear would be back to back.
    pub fn is_back_to_back(self) -> bool {
        self.streak > 0
    }
}

/// What a lock did to the board, before any scoring is applied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LockResult {
    pub lines: u32,
    pub spin: Spin,
    pub perfect: bool,
    pub cleared_grey: bool,
}

/// The factor by which attack has grown, as the fraction `times / over`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Multiplier {
    pub times: u64,
    pub over: u64,
}

impl Multiplier {
    pub const ONE: Multiplier = Multiplier { times: 1, over: 1 };

    /// Multiplies an attack in millionths of a row, and rounds it down to whole rows.
    #[inline(always)]
    fn apply(self, millionths: u64) -> u32 {
        let grown = if self.times == self.over {
            millionths
        } else {
            let exact = u128::from(millionths) * u128::from(self.times) / u128::from(self.over.max(1));
            u64::try_from(exact).unwrap_or(u64::MAX)
        };
        (grown / UNIT).min(LARGEST_PART.into()) as u32
    }
}

/// The rows that one lock attacks with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attack {
    /// The rows from the streak that this lock ended.
    pub surge: u32,
    pub own: u32,
    pub perfect: u32,
}

impl Attack {
    pub const PARTS: usize = 5;

    pub fn total(self) -> u32 {
        self.surge + self.own + self.perfect
    }

    /// Returns the parts in the order in which they cancel and are sent. The surge is the first three, and
    /// any part may be 0.
    pub fn parts(self) -> [u32; Attack::PARTS] {
        let third = (self.surge + 1) / 3;
        [third, third, self.surge - 2 * third, self.own, self.perfect]
    }
}

impl Default for Scoring {
    fn default() -> Scoring {
        Scoring::STANDARD
    }
}

impl Scoring {
    pub const STANDARD: Scoring = Scoring {
        spins: Spins::T,
        lines: [[0, 1, 2, 4], [0, 1, 2, 4], [2, 4, 6, 10]],
        streak_bonus: StreakBonus::One,
        combo_bonus: ComboBonus::Added([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]),
        perfect: 10,
        perfect_is_hard: false,
        grey_bonus: 0,
        surge: None,
        overtime: None,
        opening_pieces: 0,
        sends_parts: false,
    };

    pub const LEAGUE: Scoring = Scoring {
        spins: Spins::Immobile,
        combo_bonus: ComboBonus::Multiplied,
        perfect: 5,
        perfect_is_hard: true,
        grey_bonus: 1,
        surge: Some(Surge { above: 4, base: 3 }),
        overtime: Some(Overtime { after_seconds: 180, thousandths_a_second: 8 }),
        opening_pieces: 14,
        sends_parts: true,
        ..Scoring::STANDARD
    };

    /// TETR.IO's first season, for games that were played there.
    pub const SEASON_1: Scoring = Scoring {
        lines: [[0, 1, 2, 4], [0, 1, 2, 10], [2, 4, 6, 10]],
        streak_bonus: StreakBonus::Growing,
        combo_bonus: ComboBonus::Multiplied,
        overtime: Scoring::LEAGUE.overtime,
        sends_parts: true,
        ..Scoring::STANDARD
    };

    /// The scorings that a player can choose by name.
    pub const CHOICES: [Scoring; 2] = [Scoring::STANDARD, Scoring::LEAGUE];

    /// The scoring's name, which is `other` unless it is one of the [`Scoring::CHOICES`].
    pub fn name(self) -> &'static str {
        match self {
            Scoring::STANDARD => "standard",
            Scoring::LEAGUE => "league",
            _ => "other",
        }
    }

    pub fn parse(name: &str) -> Result<Scoring, Error> {
        Error::choose("scoring", name, &Scoring::CHOICES, Scoring::name)
    }

    /// Returns the spin that a piece makes if it locks where this turn left it.
    pub fn spin(&self, turn: &Turn, board: &Board) -> Spin {
        let can_move = |&(dx, dy): &(i32, i32)| board.fits_moved(&turn.piece, dx, dy);
        let is_stuck =
            self.spins == Spins::Immobile && ![(-1, 0), (1, 0), (0, 1), (0, -1)].iter().any(can_move);
        turn.spin(board).max(if is_stuck { Spin::Mini } else { Spin::None })
    }

    pub fn multiplier(&self, time: Ms) -> Multiplier {
        self.overtime.map_or(Multiplier::ONE, |overtime| {
            let late = time.saturating_sub(1000 * Ms::from(overtime.after_seconds));
            Multiplier {
                times: UNIT + u64::from(late) * u64::from(overtime.thousandths_a_second),
                over: UNIT,
            }
        })
    }

    /// Returns the rows that a streak would send if it ended now.
    #[inline(always)]
    pub fn charge(&self, streak: u32, multiplier: Multiplier) -> u32 {
        match self.surge {
            Some(Surge { above, base }) if streak > above.into() => {
                multiplier.apply((u64::from(streak - u32::from(above)) + u64::from(base)) * UNIT)
            }
            _ => 0,
        }
    }

    /// Scores a lock, and updates the chain.
    // This is always inlined, so that with a constant `Scoring` a search runs as fast as code written for that scoring.
    #[inline(always)]
    pub fn attack(&self, chain: &mut Chain, result: LockResult, multiplier: Multiplier) -> Attack {
        let before = *chain;
        if result.lines == 0 {
            chain.combo = 0;
            return Attack::default();
        }
        let (is_quad_or_spin, is_hard) = (result.is_quad_or_spin(), self.is_hard(result));
        *chain = Chain { combo: before.combo + 1, streak: if is_hard { before.streak + 1 } else { 0 } };

        let own = multiplier.apply(self.own_millionths(before, result));
        Attack {
            surge: if is_hard { 0 } else { self.charge(before.streak, multiplier) },
            own: own + if is_quad_or_spin && result.cleared_grey { self.grey_bonus.into() } else { 0 },
            perfect: if result.perfect { multiplier.apply(u64::from(self.perfect) * UNIT) } else { 0 },
        }
    }

    /// Returns a clear's own attack in millionths of a row, before it is multiplied and rounded down.
    #[inline(always)]
    pub fn own_millionths(&self, before: Chain, result: LockResult) -> u64 {
        let Some(column) = (result.lines.min(4) as usize).checked_sub(1) else { return 0 };
        let for_lines = u64::from(self.lines[result.spin as usize][column]) * UNIT;
        let follows = self.is_hard(result) && before.streak > 0;
        let for_streak = if follows { self.streak_bonus.after(before.streak) } else { 0 };
        self.combo_bonus.raise(for_lines + for_streak, before.combo)
    }

    #[inline(always)]
    fn is_hard(&self, result: LockResult) -> bool {
        result.is_quad_or_spin() || result.perfect && self.perfect_is_hard
    }
}

impl LockResult {
    /// Whether the clear is hard under every scoring.
    #[inline(always)]
    pub fn is_quad_or_spin(self) -> bool {
        self.lines >= 4 || self.spin != Spin::None
    }
}

impl StreakBonus {
    #[inline(always)]
    fn after(self, streak: u32) -> u64 {
        match self {
            StreakBonus::Growing if streak > 1 => {
                let growth = ln(UNIT + u64::from(streak) * UNIT * 4 / 5);
                (1 + growth / UNIT) * UNIT + (UNIT + growth % UNIT) / 3
            }
            _ => UNIT,
        }
    }
}

impl ComboBonus {
    #[inline(always)]
    fn raise(&self, attack: u64, combo: u32) -> u64 {
        match self {
            ComboBonus::Added(rows) => {
                attack + u64::from(rows[rows.len().min(combo as usize + 1) - 1]) * UNIT
            }
            ComboBonus::Multiplied => {
                let multiplied = attack * (4 + u64::from(combo)) / 4;
                // The logarithm never reaches 1 + combo / 4, so a clear that is worth a row does not need it.
                if combo < 2 || attack >= UNIT {
                    multiplied
                } else {
                    multiplied.max(ln(UNIT + u64::from(combo) * UNIT * 5 / 4))
                }
            }
        }
    }
}

/// Returns the natural logarithm of a number of 1 or more, in millionths and rounded down. Each squaring
/// gives one binary digit.
fn ln(millionths: u64) -> u64 {
    const POINT: u32 = 31;
    const LN_2_IN_BILLIONTHS: u128 = 693_147_181;
    let whole = (millionths / UNIT).ilog2();
    let mut rest = (u128::from(millionths) << POINT >> whole) as u64 / UNIT;
    let mut log2 = u64::from(whole);
    for _ in 0..POINT {
        rest = (rest * rest) >> POINT;
        let digit = rest >> (POINT + 1);
        (rest, log2) = (rest >> digit, log2 << 1 | digit);
    }
    ((u128::from(log2) * LN_2_IN_BILLIONTHS) >> POINT) as u64 / 1000
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_logarithm_is_right_to_a_millionth() {
        for millionths in (1_000_000..20_000_000_000).step_by(1_250_003) {
            let exact = (millionths as f64 / 1e6).ln() * 1e6;
            assert!((super::ln(millionths) as f64 - exact + 0.5).abs() < 0.52, "{millionths}");
        }
    }
}
