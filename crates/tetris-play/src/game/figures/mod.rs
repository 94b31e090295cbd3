//! The figures that players watch.

mod lists;

use tetris_core::classic::{self, Classic};
use tetris_core::{Ms, State};

pub use self::lists::{at_the_end, basic, in_review, is_for_expert, live};
use super::tally::Tally;
use crate::words::format::{count, hundredths};
use crate::words::{Message, Text, format, text};

type Measure = fn(&State, &Tally) -> Option<u64>;

#[derive(Clone, Copy, Debug)]
pub struct Figure {
    /// Its name in the page's markup.
    pub name: &'static str,
    pub title: Text,
    /// Whether it changes with time alone.
    pub runs: bool,
    write: fn(u64) -> Message,
    measure: Measure,
}

impl PartialEq for Figure {
    fn eq(&self, other: &Figure) -> bool {
        self.name == other.name
    }
}

impl Figure {
    const fn new(name: &'static str, title: Text, write: fn(u64) -> Message, measure: Measure) -> Figure {
        Figure { name, title, runs: false, write, measure }
    }

    const fn running(self) -> Figure {
        Figure { runs: true, ..self }
    }

    pub fn measure(self, state: &State, tally: &Tally) -> Option<u64> {
        (self.measure)(state, tally)
    }

    pub fn describe(self, value: Option<u64>) -> Message {
        value.map_or_else(|| "–".into(), self.write)
    }
}

pub const SCORE: Figure = Figure::new("score", text::FIGURE_SCORE, count, |state, _| Some(state.score()));
pub const LINES: Figure =
    Figure::new("lines", text::FIGURE_LINES, count, |state, _| Some(state.lines().into()));
pub const LEVEL: Figure =
    Figure::new("level", text::FIGURE_LEVEL, count, |state, _| Some(state.level().into()));
pub const PIECES: Figure =
    Figure::new("pieces", text::FIGURE_PIECES, count, |state, _| Some(state.pieces().into()));
pub const FRAME: Figure =
    Figure::new("frame", text::FIGURE_FRAME, Message::number, |state, _| Some(state.frame()?.into()))
        .running();
pub const TIME: Figure =
    Figure::new("time", text::FIGURE_TIME, time, |state, _| Some(state.time().into())).running();
pub const TIME_LEFT: Figure = Figure::new("timeLeft", text::FIGURE_TIME_LEFT, time, |state, _| {
    Some(state.config().setup().goal?.saturating_sub(state.time()).into())
})
.running();
pub const LEFT: Figure = Figure::new("left", text::FIGURE_LEFT, count, |state, _| {
    Some(
        state
            .modern()?
            .grey_rows_left()
            .unwrap_or(state.config().setup().goal?.saturating_sub(state.lines()))
            .into(),
    )
});
pub const DUG: Figure = Figure::new("dug", text::FIGURE_DUG, count, |state, _| Some(rows_dug(state)?.into()));
pub const SPLIT: Figure = Figure::new("split", text::FIGURE_SPLIT, time, |state, tally| {
    Some(tally.latest_split(state.lines())?.into())
});
pub const PACE: Figure = Figure::new("pace", text::FIGURE_PACE, hundredths, |state, tally| {
    Some(pace(state.pieces().into(), elapsed(state, tally)))
});
pub const KEYS: Figure = Figure::new("keys", text::FIGURE_KEYS, hundredths, |state, tally| {
    Some(per_piece(tally.keys, state.pieces()))
});
pub const FAULTS: Figure = Figure::new("faults", text::FIGURE_FAULTS, count, |state, tally| {
    Some(tally.faults(state.pieces()).into())
});
pub const ATTACK: Figure =
    Figure::new("attack", text::FIGURE_ATTACK, count, |state, _| Some(state.modern()?.attack().into()));
pub const ATTACK_RATE: Figure =
    Figure::new("attackRate", text::FIGURE_ATTACK_RATE, hundredths, |state, tally| {
        Some(attack_rate(state.modern()?.attack().into(), elapsed(state, tally)))
    });
/// The number of hard clears in a row, not counting the first.
pub const STREAK: Figure = Figure::new("streak", text::FIGURE_STREAK, times, |state, _| {
    Some(state.modern()?.chain().streak.checked_sub(1).filter(|&streak| streak > 0)?.into())
});
/// The rows that the streak sends when it ends.
pub const CHARGE: Figure = Figure::new("charge", text::FIGURE_CHARGE, count, |state, _| {
    Some(charge(state).into()).filter(|&rows| rows > 0)
});
pub const QUAD_RATE: Figure = Figure::new("quadRate", text::FIGURE_QUAD_RATE, percent, |state, _| {
    state
        .classic()
        .map(Classic::counts)
        .map(|counts| format::ratio(u64::from(counts.quad_lines) * 100, counts.lines()))
});
pub const DROUGHT: Figure = Figure::new("drought", text::FIGURE_DROUGHT, count, |state, _| {
    Some(state.classic()?.counts().drought.into())
});
pub const LONGEST_DROUGHT: Figure =
    Figure::new("longestDrought", text::FIGURE_LONGEST_DROUGHT, count, |state, _| {
        Some(state.classic()?.counts().longest_drought.into())
    });
pub const BURNS: Figure =
    Figure::new("burns", text::FIGURE_BURNS, count, |state, _| Some(state.classic()?.counts().burns.into()));
/// The score when the level first rose.
pub const TRANSITION: Figure = Figure::new("transition", text::FIGURE_TRANSITION, count, |state, _| {
    state.classic()?.counts().transition_score
});
pub const PROJECTION: Figure =
    Figure::new("projection", text::FIGURE_PROJECTION, count, |state, _| projection(state));
/// It is that of the latest run of taps, and at the end that of them all.
pub const TAP_RATE: Figure = Figure::new("tapRate", text::FIGURE_TAP_RATE, tenths, |state, tally| {
    let counts = state.classic()?.counts();
    Some(if goes_on(state, tally) { counts.latest_taps } else { counts.taps }.rate()?.into())
});
pub const DAS_CHARGE: Figure = Figure::new("dasCharge", text::FIGURE_DAS_CHARGE, count, |state, _| {
    Some(state.classic()?.charge().into())
});

fn time(ms: u64) -> Message {
    format::time(ms as Ms).into()
}

fn times(count: u64) -> Message {
    format!("×{count}").into()
}

fn percent(percent: u64) -> Message {
    format::percent(count(percent))
}

fn tenths(tenths: u64) -> Message {
    format::decimal(tenths, 1)
}

fn goes_on(state: &State, tally: &Tally) -> bool {
    state.is_playing() && tally.end != Some(state.time())
}

/// Rates stand still between pieces, so that they can be read. At the end they are over the whole time.
fn elapsed(state: &State, tally: &Tally) -> Ms {
    state.last_lock().filter(|_| goes_on(state, tally)).map_or(state.time(), |lock| lock.time)
}

/// Returns the rows that a game's streak would send if it ended now.
pub fn charge(state: &State) -> u32 {
    let (scoring, streak) =
        (&state.config().setup().scoring, state.modern().map(|modern| modern.chain().streak));
    streak.map_or(0, |streak| scoring.charge(streak, scoring.multiplier(state.time())))
}

/// Returns pieces a second, in hundredths.
pub fn pace(pieces: u64, time: Ms) -> u64 {
    format::ratio(pieces * 100_000, time)
}

/// Returns attack a minute, in hundredths.
pub fn attack_rate(attack: u64, time: Ms) -> u64 {
    format::ratio(attack * 6_000_000, time)
}

/// Returns a count for each piece, in hundredths.
pub fn per_piece(count: u32, pieces: u32) -> u64 {
    format::ratio(u64::from(count) * 100, pieces)
}

/// Returns the grey rows that have been cleared in Dig, or `None` in other modes.
pub fn rows_dug(state: &State) -> Option<u32> {
    Some(state.config().setup().goal?.saturating_sub(state.modern()?.grey_rows_left()?))
}

/// Returns the score that a game of Classic will have at its goal, or else at level 29, if its lines go on scoring as they have.
fn projection(state: &State) -> Option<u64> {
    let (setup, counts) = (state.config().setup(), state.classic()?.counts());
    let start = setup.level?;
    let end = setup.goal.or(classic::lines_to_fastest(start)).filter(|&end| end > state.lines())?;
    let multipliers: u32 = (state.lines()..end).map(|lines| classic::level_after(start, lines + 1) + 1).sum();
    Some(
        state.score()
            + (u64::from(multipliers) * u64::from(counts.line_points)).checked_div(counts.lines().into())?,
    )
}
