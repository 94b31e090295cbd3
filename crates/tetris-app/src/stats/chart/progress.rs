//! The chart of a category's games. They stand in the order of play, which a wrong clock cannot upset,
//! and their dates are only labels.

use std::ops::Range;

use tetris_play::words::{Message, Text, format, text};

use super::{Axis, Better, Chart, MOST_READINGS, Reading, Tick, Trace, Unit, mean, spread};
use crate::store::records::Record;

/// The moving average covers this many games.
const AVERAGED: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    /// The score, or the time of a race.
    #[default]
    Result,
    Pace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateStyle {
    Year,
    /// The day and the month, without the year.
    Day,
    Date,
    Time,
    DateAndTime,
}

/// Writes a date, given in ms since 1970, in the player's language and time zone, if it is a date at all.
pub type Calendar<'a> = &'a dyn Fn(u64, DateStyle) -> Option<String>;

impl Measure {
    fn of(self, game: &Record) -> u64 {
        match self {
            Measure::Result => game.result().unwrap_or(0),
            Measure::Pace => format::ratio(u64::from(game.pieces) * 100_000, game.time),
        }
    }

    pub fn title(self, is_race: bool) -> Text {
        match self {
            Measure::Result if is_race => text::FIGURE_TIME,
            Measure::Result => text::FIGURE_SCORE,
            Measure::Pace => text::CHART_PACE,
        }
    }

    fn scale(self, is_race: bool) -> (Unit, Better) {
        match self {
            Measure::Result if is_race => (Unit::Time, Better::Lower),
            Measure::Result => (Unit::Count, Better::Higher),
            Measure::Pace => (Unit::Hundredths, Better::Higher),
        }
    }
}

/// The games that one dot stands for, and when they were played.
fn describe(games: &[Point], group: &Range<usize>, calendar: Calendar) -> Message {
    let [first, last] = [group.start + 1, group.end].map(|number| format::count(number as u64));
    let (which, style) = match group.len() {
        1 => (text::CHART_GAME.with([last]), DateStyle::DateAndTime),
        _ => (text::CHART_GAMES.with([first, last]), DateStyle::Date),
    };
    let date = calendar(games[group.end - 1].at, style).map(Message::from);
    Message::Joined(" · ", [which].into_iter().chain(date).collect())
}

/// Chooses how ticks are dated: by time if all are on one day, by day if all are in this year, and otherwise in full.
fn tick_style(dates: &[u64], now: u64, calendar: Calendar) -> DateStyle {
    let all_share = |style, with| dates.iter().all(|&date| calendar(date, style) == calendar(with, style));
    if all_share(DateStyle::Date, dates[0]) {
        DateStyle::Time
    } else if all_share(DateStyle::Year, now) {
        DateStyle::Day
    } else {
        DateStyle::Date
    }
}

/// Returns the indices of the dots that get ticks: the ends, and the middle and the quarters where there is room.
fn ticked(count: usize) -> Vec<usize> {
    let last = count - 1;
    match count {
        1 => vec![0],
        2 | 4 | 6 | 8 => vec![0, last],
        ..16 => vec![0, last / 2, last],
        _ => (0..=4).map(|quarter| last * quarter / 4).collect(),
    }
}

/// One game's value, and its date.
#[derive(Clone, Copy)]
pub struct Point {
    /// When the game ended, in ms since 1970.
    pub at: u64,
    pub value: u64,
}

/// Charts the last `latest` of a category's games, which are given in the order of play.
pub fn chart(
    games: &[&Record],
    latest: usize,
    measure: Measure,
    now: u64,
    calendar: Calendar,
) -> Option<Chart> {
    let is_race = games.last()?.category().is_race();
    let points: Vec<_> = games.iter().map(|game| Point { at: game.at, value: measure.of(game) }).collect();
    plot(&points, latest, (measure.title(is_race), measure.scale(is_race)), now, calendar)
}

/// Charts the last `latest` games. If there are too many for a dot each, they are averaged in groups.
pub fn plot(
    games: &[Point],
    latest: usize,
    (title, (unit, better)): (Text, (Unit, Better)),
    now: u64,
    calendar: Calendar,
) -> Option<Chart> {
    games.first()?;
    let values: Vec<_> = games.iter().map(|game| game.value).collect();
    let shown = latest.clamp(1, games.len());
    let count = shown.min(MOST_READINGS);
    let start_of = |index| games.len() - shown + index * shown / count;
    let groups: Vec<_> = (0..count).map(|index| start_of(index)..start_of(index + 1)).collect();

    let dots: Vec<_> = groups.iter().map(|group| mean(&values[group.clone()])).collect();
    let best_of = |end| values[..end].iter().fold(values[0], |best, &value| better.of(best, value));
    let bests: Vec<_> = groups.iter().map(|group| best_of(group.end)).collect();
    let average_to = |end: usize| mean(&values[end.saturating_sub(AVERAGED)..end]);
    let has_average = count == shown && shown >= AVERAGED;
    let averages: Vec<_> = groups.iter().filter(|_| has_average).map(|group| average_to(group.end)).collect();
    let y = Axis::around(dots.iter().chain(&bests).chain(&averages).copied(), unit);
    let place = |(index, &value): (usize, &u64)| (spread(index, count), y.place(value));
    let places = |values: &[u64]| values.iter().enumerate().map(place).collect::<Vec<_>>();

    // A best holds until it is beaten, so its line goes in steps.
    let steps =
        places(&bests).windows(2).flat_map(|pair| [pair[0], (pair[1].0, pair[0].1), pair[1]]).collect();
    let mut lines = vec![(Trace::Average, places(&averages)), (Trace::Best, steps)];
    lines.retain(|(_, corners)| !corners.is_empty());

    // The first tick names the first game of its group, so that the ticks span them all.
    let game_at = |index: usize| if index == 0 { groups[0].start } else { groups[index].end - 1 };
    let dates: Vec<_> = ticked(count).into_iter().map(|index| games[game_at(index)].at).collect();
    let style = tick_style(&dates, now, calendar);
    let tick = |(index, &date): (usize, &u64)| {
        let number = text::CHART_GAME.with([format::count(game_at(index) as u64 + 1)]);
        let date = calendar(date, style).map(Message::from);
        Tick { at: spread(index, count), lines: date.into_iter().chain([number]).collect() }
    };
    let the_day = calendar(dates[0], DateStyle::Date).filter(|_| style == DateStyle::Time).map(Message::from);

    let reading = |((group, at), &value)| Reading {
        at,
        value: unit.describe(value),
        when: describe(games, group, calendar),
    };
    Some(Chart {
        title: Message::Joined(" · ", [title.into()].into_iter().chain(the_day).collect()),
        better: Some(better),
        x: ticked(count).into_iter().zip(&dates).map(tick).collect(),
        y: y.ticks(),
        lines,
        readings: groups.iter().zip(places(&dots)).zip(&dots).map(reading).collect(),
        dots: Some(if count == shown { text::CHART_EACH_GAME } else { text::CHART_EACH_GROUP }),
    })
}
