//! The figures that players watch.

use tetris_core::{Mode, Ms, State};

use crate::app::dom::El;
use crate::app::tally::Tally;
use crate::app::{format, text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    Score,
    Lines,
    Level,
    Pieces,
    Frame,
    Time,
    TimeLeft,
    Left,
    Split,
    Pace,
    Keys,
    Faults,
    Attack,
    AttackRate,
    QuadRate,
    Drought,
}

use Figure::*;

/// During play, the most important first: a small screen leaves out the last ones.
pub fn live(mode: Mode) -> &'static [Figure] {
    match mode {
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

pub fn at_the_end(mode: Mode) -> &'static [Figure] {
    match mode {
        Mode::Original => &[Lines, Level, Frame, Time, Pieces, Pace],
        Mode::Pivot => &[Lines, Level, Time, Pieces, Pace, Keys],
        Mode::Classic => &[Lines, Level, QuadRate, Drought, Time, Pieces, Pace, Keys],
        Mode::Sprint | Mode::Dig => &[Lines, Pieces, Pace, Keys, Faults, AttackRate, Score, Time],
        Mode::Marathon => &[Lines, Level, Time, Pieces, Pace, Keys, Faults, AttackRate],
        _ => &[Lines, Time, Pieces, Pace, Keys, Faults, Attack, AttackRate],
    }
}

impl Figure {
    fn name(self) -> &'static str {
        const NAMES: &str = "score lines level pieces frame time timeLeft left split pace keys faults attack attackRate quadRate drought";
        NAMES.split(' ').nth(self as usize).unwrap_or_default()
    }

    fn runs(self) -> bool {
        matches!(self, Time | TimeLeft | Frame)
    }

    fn measure(self, state: &State, tally: &Tally) -> Option<u64> {
        let goal = state.config().setup().goal;
        // Rates stand still between pieces, so that they can be read.
        let elapsed = state.last_lock().filter(|_| state.is_playing()).map_or(state.time(), |lock| lock.time);
        let whole = match self {
            Score => return Some(state.score()),
            Pace => return Some(format::ratio(u64::from(state.pieces()) * 100_000, elapsed)),
            Keys => return Some(format::ratio(u64::from(tally.keys) * 100, state.pieces())),
            AttackRate => {
                return Some(format::ratio(u64::from(state.modern()?.attack()) * 6_000_000, elapsed));
            }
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
            Split => tally.latest_split(state.lines())?,
            Faults => state.modern()?.faults(),
            Attack => state.modern()?.attack(),
            Drought => state.classic()?.drought(),
        };
        Some(whole.into())
    }

    fn describe(self, value: Option<u64>) -> String {
        match (self, value) {
            (_, None) => "–".to_owned(),
            (Time | TimeLeft | Split, Some(ms)) => format::time(ms as u32),
            (Pace | Keys | AttackRate, Some(hundredths)) => format::hundredths(hundredths),
            (QuadRate, Some(percent)) => format!("{percent}%"),
            (Frame, Some(frame)) => frame.to_string(),
            (_, Some(number)) => format::count(number),
        }
    }
}

struct Row {
    figure: Figure,
    value: El,
    shown: Option<Option<u64>>,
    length: usize,
}

/// A `<dl>` of figures, which touches the page only where a value has changed.
#[derive(Default)]
pub struct FigureList {
    rows: Vec<Row>,
    /// Until this time of a game in play, a running time is left as it stands.
    pub time_due: Ms,
}

impl FigureList {
    pub fn new(list: &El, figures: &[Figure]) -> FigureList {
        list.text("");
        let add_row = |&figure: &Figure| {
            let row = list.add("div");
            row.set("data-figure", figure.name()).add("dt").text(text::named("figure", figure.name()));
            Row { figure, value: row.add("dd").text("–").clone(), shown: None, length: 0 }
        };
        FigureList { rows: figures.iter().map(add_row).collect(), time_due: 0 }
    }

    pub fn update(&mut self, state: &State, tally: &Tally) {
        let is_time_due = state.time() >= self.time_due || !state.is_playing();
        for row in self.rows.iter_mut().filter(|row| is_time_due || !row.figure.runs()) {
            let value = row.figure.measure(state, tally);
            if row.shown.replace(value) != Some(value) {
                let text = row.figure.describe(value);
                row.value.rewrite(&text);
                // The style sheet shrinks a long number to fit.
                if std::mem::replace(&mut row.length, text.len()) != text.len() {
                    row.value.style("--length", &text.len().to_string());
                }
            }
        }
    }

    pub fn has_running_time(&self) -> bool {
        self.rows.iter().any(|row| row.figure.runs())
    }
}
