//! The figures that players watch.

use tetris_core::modern::Scoring;
use tetris_core::{Config, Mode, Ms, State};

use super::tally::Tally;
use crate::settings::Settings;
use crate::words::{Message, Text, format, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Score,
    Lines,
    Level,
    Pieces,
    Frame,
    Time,
    TimeLeft,
    Left,
    Dug,
    Split,
    Pace,
    Keys,
    Faults,
    Attack,
    AttackRate,
    /// The number of hard clears in a row, not counting the first.
    Streak,
    /// The rows that the streak sends when it ends.
    Charge,
    QuadRate,
    Drought,
}

use Figure::*;

/// Lists the figures shown during play. The most important come first, since a small screen leaves out the last ones.
pub fn live(config: &Config, settings: &Settings) -> &'static [Figure] {
    let setup = config.setup();
    let has_streak = setup.scoring != Scoring::STANDARD;
    let has_charge = has_streak && setup.scoring.surge.is_some();
    match config.mode() {
        Mode::Versus if has_charge && !settings.expert_figures => &[Attack, Streak, Charge, Time],
        Mode::Versus if has_charge => &[Attack, Streak, Charge, AttackRate, Pace, Time],
        Mode::Versus if has_streak => &[Attack, Streak, AttackRate, Pace, Time],
        Mode::Practice if has_charge => &[Attack, Streak, Charge, Lines, Pieces],
        // An imported game has no keys, and a score only if its file gave one.
        Mode::Ultra if setup.transcript.is_some() && config.has_score() => {
            &[Score, TimeLeft, Level, Lines, Pieces, Pace]
        }
        _ if setup.transcript.is_some() && config.has_score() => &[Lines, Time, Pieces, Pace, Score],
        _ if setup.transcript.is_some() => &[Lines, Time, Pieces, Pace, Attack],
        Mode::Ultra if setup.points.is_some() => &[Score, TimeLeft, Level, Lines, Pace],
        Mode::Marathon | Mode::Classic if !settings.expert_figures => &[Score, Lines, Level],
        Mode::Sprint | Mode::Dig if !settings.expert_figures => &[Left, Time],
        Mode::Ultra if !settings.expert_figures => &[Score, TimeLeft, Lines],
        Mode::Zen if !settings.expert_figures => &[Score, Lines],
        Mode::Practice if !settings.expert_figures => &[Lines, Pieces],
        Mode::Versus if !settings.expert_figures => &[Attack, Time],
        Mode::Original => &[Score, Frame, Lines, Level],
        Mode::Pivot => &[Score, Lines, Level],
        Mode::Marathon => &[Score, Lines, Level, Time, Pace, Keys, Faults, AttackRate, Split],
        Mode::Sprint => &[Left, Time, Pace, Keys, Faults, Split, AttackRate],
        Mode::Ultra => &[Score, TimeLeft, Lines, Pace, Keys, Faults, AttackRate, Split],
        Mode::Dig => &[Left, Time, Pieces, Pace, Keys, Faults, AttackRate, Split],
        Mode::Zen => &[Score, Lines, Time, Pace, Keys, Faults, AttackRate],
        Mode::Practice => &[Lines, Pieces, Attack, Faults],
        Mode::Versus => &[Attack, AttackRate, Pace, Time],
        Mode::Classic => &[Score, Lines, Level, QuadRate, Drought, Time],
    }
}

pub fn in_review(config: &Config) -> &'static [Figure] {
    match config.mode() {
        _ if config.setup().scoring.surge.is_some() => &[Attack, Streak, Charge, Time],
        _ if config.setup().scoring != Scoring::STANDARD => &[Attack, Streak, Time],
        Mode::Versus => &[Attack, Lines, Time],
        _ if !config.has_score() => &[Lines, Time],
        _ => &[Score, Lines, Time],
    }
}

pub fn at_the_end(mode: Mode, settings: &Settings) -> &'static [Figure] {
    match mode {
        Mode::Original | Mode::Pivot | Mode::Marathon | Mode::Classic if !settings.expert_figures => {
            &[Lines, Level, Time, Pieces]
        }
        Mode::Dig if !settings.expert_figures => &[Dug, Time, Pieces],
        _ if !settings.expert_figures => &[Lines, Time, Pieces],
        Mode::Original => &[Lines, Level, Frame, Time, Pieces, Pace],
        Mode::Pivot => &[Lines, Level, Time, Pieces, Pace, Keys],
        Mode::Classic => &[Lines, Level, QuadRate, Drought, Time, Pieces, Pace, Keys],
        Mode::Sprint => &[Lines, Pieces, Pace, Keys, Faults, AttackRate, Score, Time],
        Mode::Dig => &[Dug, Pieces, Pace, Keys, Faults, AttackRate, Score, Time],
        Mode::Marathon => &[Lines, Level, Time, Pieces, Pace, Keys, Faults, AttackRate],
        _ => &[Lines, Time, Pieces, Pace, Keys, Faults, Attack, AttackRate],
    }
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

impl Figure {
    /// Returns the figure's name in the page's markup, and its title.
    pub fn names(self) -> (&'static str, Text) {
        match self {
            Score => ("score", text::FIGURE_SCORE),
            Lines => ("lines", text::FIGURE_LINES),
            Level => ("level", text::FIGURE_LEVEL),
            Pieces => ("pieces", text::FIGURE_PIECES),
            Frame => ("frame", text::FIGURE_FRAME),
            Time => ("time", text::FIGURE_TIME),
            TimeLeft => ("timeLeft", text::FIGURE_TIME_LEFT),
            Left => ("left", text::FIGURE_LEFT),
            Dug => ("dug", text::FIGURE_DUG),
            Split => ("split", text::FIGURE_SPLIT),
            Pace => ("pace", text::FIGURE_PACE),
            Keys => ("keys", text::FIGURE_KEYS),
            Faults => ("faults", text::FIGURE_FAULTS),
            Attack => ("attack", text::FIGURE_ATTACK),
            AttackRate => ("attackRate", text::FIGURE_ATTACK_RATE),
            Streak => ("streak", text::FIGURE_STREAK),
            Charge => ("charge", text::FIGURE_CHARGE),
            QuadRate => ("quadRate", text::FIGURE_QUAD_RATE),
            Drought => ("drought", text::FIGURE_DROUGHT),
        }
    }

    /// Whether the figure changes with time alone.
    pub fn runs(self) -> bool {
        matches!(self, Time | TimeLeft | Frame)
    }

    pub fn measure(self, state: &State, tally: &Tally) -> Option<u64> {
        let goal = state.config().setup().goal;
        // Rates stand still between pieces, so that they can be read. At the end they are over the whole time.
        let goes_on = state.is_playing() && tally.end != Some(state.time());
        let elapsed = state.last_lock().filter(|_| goes_on).map_or(state.time(), |lock| lock.time);
        let whole = match self {
            Score => return Some(state.score()),
            Pace => return Some(pace(state.pieces().into(), elapsed)),
            Keys => return Some(per_piece(tally.keys, state.pieces())),
            AttackRate => return Some(attack_rate(state.modern()?.attack().into(), elapsed)),
            QuadRate => {
                return Some(format::ratio(u64::from(state.classic()?.quad_lines()) * 100, state.lines()));
            }
            Lines => state.lines(),
            Level => state.level(),
            Pieces => state.pieces(),
            Frame => state.frame()?,
            Time => state.time(),
            TimeLeft => goal?.saturating_sub(state.time()),
            Left => state.modern()?.grey_rows_left().unwrap_or(goal?.saturating_sub(state.lines())),
            Dug => rows_dug(state)?,
            Split => tally.latest_split(state.lines())?,
            Faults => tally.faults(state.pieces()),
            Attack => state.modern()?.attack(),
            Streak => state.modern()?.chain().streak.checked_sub(1).filter(|&streak| streak > 0)?,
            Charge => Some(charge(state)).filter(|&rows| rows > 0)?,
            Drought => state.classic()?.drought(),
        };
        Some(whole.into())
    }

    pub fn describe(self, value: Option<u64>) -> Message {
        match (self, value) {
            (_, None) => "–".into(),
            (Time | TimeLeft | Split, Some(ms)) => format::time(ms as u32).into(),
            (Pace | Keys | AttackRate, Some(hundredths)) => format::hundredths(hundredths),
            (Streak, Some(streak)) => format!("×{streak}").into(),
            (QuadRate, Some(percent)) => format!("{percent}%").into(),
            (Frame, Some(frame)) => Message::number(frame),
            (_, Some(number)) => format::count(number),
        }
    }
}
