//! What a long streak promises. The network sees only whether there is one, so that it suits any scoring.

use tetris_core::modern::{Multiplier, Scoring, StreakBonus};

/// The share of a surge that is counted before it is sent, in thousandths.
const BANKED: i64 = 800;
/// Where the bonus grows with the streak, each doubling of it is worth this many thousandths of a row.
const DOUBLING: i64 = 700;

/// The value of a streak of each length.
#[derive(Clone)]
pub(crate) struct StreakValues([i32; 256]);

impl StreakValues {
    /// `row` is what the search's weights give for one row of attack.
    pub fn new(scoring: &Scoring, row: i32) -> Self {
        Self(std::array::from_fn(|streak| (worth(scoring, streak as u8) * i64::from(row) / 1000) as i32))
    }

    #[inline(always)]
    pub fn of(&self, streak: u8) -> i32 {
        self.0[usize::from(streak)]
    }
}

/// What a streak is worth in thousandths of a row, before any multiplier.
fn worth(scoring: &Scoring, streak: u8) -> i64 {
    let surge = scoring.surge.map_or(0, |surge| {
        let charge = |streak| i64::from(scoring.charge(streak, Multiplier::ONE)) * BANKED;
        // Until the streak is long enough to surge, each clear counts for more than the last, since a surge gets
        // likelier.
        let (steps, all) = (i64::from(streak.saturating_sub(1)), i64::from(surge.above.max(1)));
        let on_the_way = charge(u32::from(surge.above) + 1) * steps * (steps + all) / (2 * all * all);
        if streak > surge.above { charge(streak.into()) } else { on_the_way }
    });
    let doublings = if scoring.streak_bonus == StreakBonus::One { 0 } else { streak.max(1).ilog2() };
    surge + DOUBLING * i64::from(doublings)
}
