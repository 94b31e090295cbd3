//! How a game stands among the player's others of its category. It reads the bests and the latest games alone,
//! so that it costs the same however many there have been.

use tetris_core::Mode;
use tetris_play::words::{Message, format, text};

use crate::engine::BotLevel;
use crate::stats::chart::{Unit, mean};
use crate::store::Store;
use crate::store::records::history::{self, History};
use crate::store::records::{Bests, Record};

/// A game is set against the average of this many before it, and shown beside them.
const RECENT: usize = 10;
/// After this many wins or losses in a row, another bot level is suggested.
const RUN_OF_ROUNDS: usize = 4;

pub struct Comparison {
    pub headline: Message,
    pub remark: Option<Message>,
    /// The latest games, with this one last. It is empty if there are no others.
    pub strip: Vec<Bar>,
}

/// How good a game was, in percent of the best in its strip; `None` for a round not won or a race not finished.
pub type Bar = Option<u32>;

/// A game, and what came before it.
struct Field<'a> {
    game: &'a Record,
    /// The latest earlier games of the same category that count, oldest first.
    earlier: Vec<&'a Record>,
    /// Whether `earlier` goes back to the very first such game.
    is_whole: bool,
    /// The result that there was to beat, if that is known.
    to_beat: Option<u64>,
    is_best: bool,
}

impl Comparison {
    /// Returns `None` for a game that was not stored, or that has nothing to be compared with.
    pub(super) fn of(store: &mut Store, game: &Record) -> Option<Comparison> {
        let (History(latest), bests) = (store.load(), store.load::<Bests>());
        // A result that is opened again has a new date, so the game is known by its figures.
        let figures = |game: &Record| (game.category(), game.score, game.lines, game.pieces, game.time);
        let place = latest.iter().rposition(|kept| figures(kept) == figures(game))?;
        let (game, category) = (&latest[place], game.category());
        let counts = |other: &&Record| other.category() == category && (other.ranked || other.bot.is_some());
        let mut field = Field {
            game,
            earlier: latest[..place].iter().filter(counts).collect(),
            is_whole: !history::has_pages(store),
            to_beat: None,
            is_best: bests.of(category).is_some_and(|best| best.is_same_game(game)),
        };
        field.to_beat = bests.apart_from(game).or_else(|| field.best_of_all()).and_then(Record::result);
        let (headline, remark) = match (game.bot, game.result()) {
            (Some(bot), _) => field.rounds(bot),
            // A game with a head start or with help is not like the others.
            (None, _) if !game.ranked => return None,
            (None, None) => field.unfinished(),
            (None, Some(result)) => field.ranked(result),
        };
        Some(Comparison { headline, remark, strip: field.strip() })
    }
}

fn ordinal(number: usize) -> Message {
    text::ORDINAL.with([Message::number(number)])
}

fn last<T>(items: &[T], count: usize) -> &[T] {
    &items[items.len().saturating_sub(count)..]
}

impl<'a> Field<'a> {
    fn is_race(&self) -> bool {
        self.game.category().is_race()
    }

    fn is_better(&self, one: u64, other: u64) -> bool {
        if self.is_race() { one < other } else { one > other }
    }

    fn results(&self) -> Vec<u64> {
        self.earlier.iter().filter_map(|game| game.result()).collect()
    }

    fn best_of_all(&self) -> Option<&'a Record> {
        let best =
            self.earlier.iter().fold(None, |best, &game| if game.beats(best) { Some(game) } else { best });
        best.filter(|_| self.is_whole)
    }

    fn gap(&self, one: u64, other: u64) -> Message {
        match one.abs_diff(other) {
            ms @ ..60_000 if self.is_race() => text::COMPARE_SECONDS.with([format::decimal(ms, 3)]),
            gap => self.describe(gap),
        }
    }

    fn describe(&self, result: u64) -> Message {
        if self.is_race() { Unit::Time } else { Unit::Count }.describe(result)
    }

    fn ranked(&self, result: u64) -> (Message, Option<Message>) {
        let results = self.results();
        let rank = 1 + results.iter().filter(|&&other| self.is_better(other, result)).count();
        let count = Message::number(results.len() + 1);
        let headline = match self.to_beat {
            Some(old) if self.is_best => text::COMPARE_BEAT.with([self.gap(result, old), self.describe(old)]),
            None if self.is_best && !self.is_whole => text::COMPARE_BEST_YET.into(),
            None if self.is_best => return (text::COMPARE_FIRST.into(), Some(text::COMPARE_TO_BEAT.into())),
            None => return (text::COMPARE_NO_SCORE.into(), None),
            Some(best) if best == result => text::COMPARE_EQUALLED.into(),
            // Nobody wants to hear that a game ranks in the lower half.
            Some(best) if rank * 2 > results.len() + 2 || results.len() < 2 => {
                text::COMPARE_FROM_BEST.with([self.gap(result, best)])
            }
            Some(_) if rank == 1 => text::COMPARE_BEST_OF_LATEST.with([count]),
            Some(_) if self.is_whole => text::COMPARE_RANK.with([ordinal(rank), count]),
            Some(_) => text::COMPARE_RANK_OF_LATEST.with([ordinal(rank), count]),
        };
        (headline, self.against_average(result))
    }

    fn against_average(&self, result: u64) -> Option<Message> {
        let results = self.results();
        let recent = last(&results, RECENT);
        let average = u128::from(mean(recent));
        let percent = (u128::from(result).abs_diff(average) * 100 + average / 2).checked_div(average)?;
        let others = match recent.len() {
            1 => text::COMPARE_LAST_GAME.into(),
            count => text::COMPARE_AVERAGE.with([Message::number(count)]),
        };
        let form = match (self.is_race(), self.is_better(result, average as u64)) {
            _ if percent == 0 => return Some(text::COMPARE_LEVEL.with([others])),
            (true, true) => text::COMPARE_FASTER,
            (true, false) => text::COMPARE_SLOWER,
            (false, true) => text::COMPARE_ABOVE,
            (false, false) => text::COMPARE_BELOW,
        };
        Some(form.with([format::count(percent as u64), others]))
    }

    fn unfinished(&self) -> (Message, Option<Message>) {
        let Record { mode, lines, time, .. } = *self.game;
        let goal = self.game.category().goal.filter(|_| mode == Mode::Sprint);
        let whole_time = goal.and_then(|goal| (u64::from(time) * u64::from(goal)).checked_div(lines.into()));
        let forecast = whole_time.and_then(|ms| ms.try_into().ok());
        let forecast = forecast.map(|ms| text::COMPARE_FORECAST.with([format::seconds(ms).into()]));
        let tried = self.earlier.iter().filter_map(|game| game.progress()).max();
        let is_furthest = self.to_beat.is_none() && tried.is_some() && self.game.progress() > tried;
        let headline = if is_furthest { text::COMPARE_FURTHEST } else { text::COMPARE_FINISH };
        (headline.into(), forecast)
    }

    fn rounds(&self, bot: u32) -> (Message, Option<Message>) {
        let all: Vec<_> = self.earlier.iter().chain([&self.game]).map(|round| round.done).collect();
        let (rounds, run) = (last(&all, RECENT + 1), last(&all, RUN_OF_ROUNDS));
        let wins = rounds.iter().filter(|&&is_won| is_won).count();
        let headline = text::COMPARE_ROUNDS.with([Message::number(wins), Message::number(rounds.len())]);
        let advice = if run == [true; RUN_OF_ROUNDS] && bot < BotLevel::HIGHEST {
            Some(text::COMPARE_HARDER.with([Message::number(bot + 1)]))
        } else if run == [false; RUN_OF_ROUNDS] && bot > 1 {
            Some(text::COMPARE_EASIER.with([Message::number(bot - 1)]))
        } else {
            None
        };
        (headline, advice)
    }

    fn strip(&self) -> Vec<Bar> {
        let games = last(&self.earlier, RECENT).iter().chain([&self.game]);
        let worth = |game: &&Record| if game.bot.is_some() { game.done.then_some(1) } else { game.result() };
        let results: Vec<_> = games.map(worth).collect();
        let known = results.iter().flatten().copied();
        let best = if self.is_race() { known.min() } else { known.max() }.unwrap_or(0);
        let share = |result: u64| (result.min(best) * 100 / result.max(best).max(1)) as u32;
        results.iter().filter(|_| results.len() > 1).map(|result| result.map(share)).collect()
    }
}
