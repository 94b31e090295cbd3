//! A match as it is described: who played, how it stands, and each side's figures.

use tetris_core::{MatchRecord, Playback, Replay};
use tetris_play::game::figures::Figure;
use tetris_play::game::{Category, Tally};
use tetris_play::words::{Message, format, text};

use crate::store::matches::{Matches, OwnSeat};

#[derive(Clone, Debug)]
pub struct Lineup {
    pub record: MatchRecord,
    pub own: Option<OwnSeat>,
}

impl Lineup {
    pub(crate) fn new(record: MatchRecord, matches: &Matches) -> Lineup {
        Lineup { own: matches.own_seat(&record, &record.encode().unwrap_or_default()), record }
    }

    pub fn seats(&self) -> std::ops::Range<usize> {
        0..self.record.players().len()
    }

    /// Returns the player's own seat, or the first seat if they were not in the match.
    pub fn home_seat(&self) -> usize {
        self.own.map_or(0, |own| own.seat)
    }

    /// Returns every seat in order, starting at `first` and wrapping round.
    pub fn seats_from(&self, first: usize) -> impl Iterator<Item = usize> + use<> {
        (first..self.seats().end).chain(0..first)
    }

    pub fn name(&self, seat: usize) -> Message {
        let player = &self.record.players()[seat];
        match player.bot {
            Some(level) => text::MATCH_BOT.with([Message::number(level)]),
            None if !player.name.is_empty() => player.name.as_str().into(),
            None if self.own.is_some_and(|own| own.seat == seat) => text::MATCH_YOU.into(),
            None => text::MATCH_PLAYER.with([Message::number(seat + 1)]),
        }
    }

    /// Returns the players' names as `A – B`, or a solo game's player and mode.
    pub fn title(&self) -> Message {
        let names = self.seats_from(self.home_seat()).map(|seat| self.name(seat)).collect();
        let mode =
            self.games_of(0).next().filter(|_| self.seats().len() == 1).map(|game| game.config().mode());
        Message::Joined(
            " · ",
            [Message::Joined(" – ", names)].into_iter().chain(mode.map(Message::from)).collect(),
        )
    }

    /// Returns the score after this many rounds, such as `2–1`, starting with the wins of seat `first`.
    pub fn score(&self, first: usize, rounds: usize) -> String {
        let wins = |seat| {
            self.record.rounds().iter().take(rounds).filter(|round| round.winner == Some(seat)).count()
        };
        self.seats_from(first).map(|seat| wins(seat).to_string()).collect::<Vec<_>>().join("–")
    }

    pub fn describe_round(&self, index: usize) -> Message {
        let round = &self.record.rounds()[index];
        let parts = [
            Some(text::MATCH_ROUND.with([Message::number(index + 1)])),
            round.winner.map(|winner| text::MATCH_WINNER.with([self.name(winner)])),
            round.games.is_empty().then(|| text::MATCH_LEFT_OUT.into()),
        ];
        Message::Joined(" · ", parts.into_iter().flatten().collect())
    }

    fn games_of(&self, seat: usize) -> impl Iterator<Item = &Replay> {
        self.record.rounds().iter().filter_map(move |round| round.games.get(seat))
    }

    /// Returns each figure with its value for each seat. Figures cover all the rounds,
    /// except that a race's time and what was left of its goal are those of the last round.
    pub fn figures(&self) -> Vec<(Figure, Vec<Message>)> {
        let totals: Vec<_> = self.seats().map(|seat| Totals::of(self.games_of(seat))).collect();
        let row = |figure: Figure, measure: fn(&Totals) -> u64| {
            (figure, totals.iter().map(|totals| figure.describe(Some(measure(totals)))).collect())
        };
        let is_race = self.games_of(0).next().is_some_and(|game| Category::of(game.config()).is_race());
        let [first, second] = if is_race {
            [row(Figure::Time, |totals| totals.last_ms.into()), row(Figure::Left, |totals| totals.last_left)]
        } else {
            [
                row(Figure::Attack, |totals| totals.attack),
                row(Figure::AttackRate, |totals| format::ratio(totals.attack * 6_000_000, totals.ms)),
            ]
        };
        vec![
            first,
            second,
            row(Figure::Pace, |totals| format::ratio(totals.pieces * 100_000, totals.ms)),
            row(Figure::Pieces, |totals| totals.pieces),
            row(Figure::Lines, |totals| totals.lines),
        ]
    }
}

#[derive(Default)]
struct Totals {
    ms: u32,
    pieces: u64,
    lines: u64,
    attack: u64,
    last_ms: u32,
    last_left: u64,
}

impl Totals {
    fn of<'a>(games: impl Iterator<Item = &'a Replay>) -> Totals {
        let mut totals = Totals::default();
        for game in games {
            let mut playback = Playback::new(game.clone());
            playback.seek(game.end());
            let state = playback.state();
            totals.ms = totals.ms.saturating_add(state.time());
            (totals.last_ms, totals.last_left) =
                (state.time(), Figure::Left.measure(state, &Tally::default()).unwrap_or(0));
            totals.pieces += u64::from(state.pieces());
            totals.lines += u64::from(state.lines());
            totals.attack += u64::from(state.modern().map_or(0, |modern| modern.attack()));
        }
        totals
    }
}
