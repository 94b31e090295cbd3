//! Today's challenge, the streak, and the text that shares them with a friend.

use tetris_core::{Day, Error, Phase, Playback};
use tetris_net::club::Table;
use tetris_play::game::{Category, Conditions, GameSpec};
use tetris_play::words::{Message, format, text};

use super::screen::{Commands, Screen};
use crate::context::effect::{Effect, Post};
use crate::context::route::{Navigation, Route};
use crate::context::{Context, link};
use crate::stats::medals::{Ladder, Medal};
use crate::store::daily::{DailyResults, Entry};
use crate::store::records::Record;
use crate::store::saved_game::SavedGames;

const DAYS_SHOWN: u32 = 7;
/// The squares that stand for clears of one to four lines.
const SQUARES: [char; 4] = ['⬜', '🟨', '🟧', '🟥'];
const SQUARES_A_LINE: usize = 10;
const MOST_SQUARES: usize = 3 * SQUARES_A_LINE;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Play,
    Share,
}

pub struct Daily {
    pub day: Day,
    pub category: Category,
    /// Today's best result.
    pub best: Option<Message>,
    pub ladder: Option<Ladder>,
    pub streak: u32,
    /// The last few days up to today.
    pub week: Vec<PastDay>,
    /// The page time at which the next challenge begins.
    pub tomorrow: f64,
    /// The name of a saved game at today's challenge.
    pub unfinished: Option<String>,
    /// A counter that changes whenever the other fields may have changed.
    pub revision: u32,
}

pub struct PastDay {
    pub day: Day,
    pub is_done: bool,
    pub medal: Option<Medal>,
}

/// Returns the medals of a day's challenge, with that of the day's best game.
fn ladder_of(day: Day, results: &DailyResults) -> Option<Ladder> {
    Ladder::of(Category::of(&day.setup().validate().ok()?), results.of(day).map(|entry| entry.result))
}

fn describe_result(entry: &Entry) -> Message {
    if entry.is_timed { format::time(entry.result as u32).into() } else { format::count(entry.result) }
}

/// Returns today if a game is today's challenge, however it was begun: a race against one's own try counts too.
pub(super) fn day_of(cx: &Context, spec: &GameSpec) -> Option<Day> {
    let today = cx.today();
    (spec.conditions.ranked && Table::Daily.takes(spec.config(), today)).then_some(today)
}

/// Notes a game that has ended. A race counts if it was finished; a score counts even if the stack
/// topped out, once it has cleared a line.
pub(super) fn keep(cx: &mut Context, spec: &GameSpec, record: &Record) {
    let Some((day, result)) = spec.conditions.daily.zip(record.result()) else { return };
    let (mut playback, mut clears) = (Playback::new(spec.replay.clone()), String::new());
    while let Some(lock) = playback.place_next() {
        clears.extend(char::from_digit(lock.clear.lines, 10).filter(|&digit| digit != '0'));
    }
    playback.seek(playback.replay().end());
    if playback.state().phase() == Phase::Playing || record.lines == 0 && !record.done {
        return;
    }
    let entry = Entry { day, result, is_timed: record.category().is_race(), clears };
    cx.store.update(|daily_results: &mut DailyResults| daily_results.add(entry));
}

/// Returns whether a game is another day's challenge, and if so opens today's, where any new try must be made.
pub(super) fn leads_to_today(cx: &mut Context, conditions: Conditions) -> bool {
    let is_past = conditions.daily.is_some_and(|day| day != cx.today());
    if is_past {
        cx.go(Navigation::Start(Route::Daily));
    }
    is_past
}

pub(super) fn new_game(cx: &Context, day: Day) -> Result<Route, Error> {
    let conditions = Conditions { keeps_seed: true, daily: Some(day), ..Conditions::default() };
    Ok(Route::Play(GameSpec::new(cx.settings.daily(day).validate()?, conditions)))
}

pub fn describe_streak(days: u32) -> Message {
    text::DAILY_STREAK.with([Message::number(days)])
}

/// Returns the day's best result in words, to be shared.
pub(super) fn post(cx: &mut Context, day: Day) -> Option<Post> {
    let daily_results: DailyResults = cx.store.load();
    let (entry, ladder) = (daily_results.of(day)?, ladder_of(day, &daily_results)?);
    let medal = ladder.won.map(|medal| medal.title().into());
    let square = |digit: char| SQUARES.get((digit.to_digit(10)? as usize).checked_sub(1)?);
    let squares: Vec<char> = entry.clears.chars().filter_map(square).take(MOST_SQUARES).copied().collect();
    let mut lines = vec![
        text::DAILY_SHARED.with([day.date().into()]),
        Message::Joined(
            " · ",
            [ladder.targets.category.title(), describe_result(entry)].into_iter().chain(medal).collect(),
        ),
    ];
    lines.extend(squares.chunks(SQUARES_A_LINE).map(|line| String::from_iter(line).into()));
    lines.push(describe_streak(daily_results.streak(day)));
    Some(Post { words: Message::Joined("\n", lines).say(&*cx.catalog), fragment: link::DAILY.to_owned() })
}

impl Daily {
    pub(super) fn new(cx: &mut Context) -> Result<Daily, Error> {
        let (day, daily_results) = (cx.today(), cx.store.load::<DailyResults>());
        let mut saved = SavedGames::load(&mut cx.store).offered.into_iter();
        let week = (day.0.saturating_sub(DAYS_SHOWN - 1)..=day.0).map(Day);
        let past_day = |day| PastDay {
            day,
            is_done: daily_results.of(day).is_some(),
            medal: ladder_of(day, &daily_results).and_then(|ladder| ladder.won),
        };
        Ok(Daily {
            day,
            category: Category::of(&cx.settings.daily(day).validate()?),
            best: daily_results.of(day).map(describe_result),
            ladder: ladder_of(day, &daily_results),
            streak: daily_results.streak(day),
            week: week.map(past_day).collect(),
            tomorrow: cx.now + Day::ms_until_next(cx.device.date()) as f64,
            unfinished: saved.find(|saved| saved.game.conditions.daily == Some(day)).map(|saved| saved.name),
            revision: 0,
        })
    }
}

impl Screen for Daily {
    fn enter(&mut self, cx: &mut Context) {
        if let Ok(fresh) = Daily::new(cx) {
            *self = Daily { revision: self.revision + 1, ..fresh };
        }
    }

    fn reread(&mut self, cx: &mut Context) {
        self.enter(cx);
    }

    fn advance(&mut self, cx: &mut Context) {
        if cx.now >= self.tomorrow || cx.today() != self.day {
            self.enter(cx);
        }
    }
}

impl Commands for Daily {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match (command, &self.unfinished) {
            (Command::Play, Some(name)) => cx.go(Navigation::Open(Route::Continue(name.clone()))),
            (Command::Play, None) => cx.follow(new_game(cx, self.day)),
            (Command::Share, _) => {
                if let Some(post) = post(cx, self.day) {
                    cx.request(Effect::Share { post, card: None });
                }
            }
        }
    }
}
