//! A player's figures over all the rounds of a match.

use tetris_core::{Phase, Playback, Replay};
use tetris_net::Contest;
use tetris_play::game::Tally;
use tetris_play::game::figures::{self, Figure};
use tetris_play::words::{Message, format, text};

use super::figure_rows::FigureRow;
use super::lineup::Lineup;

/// A figure, and how it is worked out.
type Measure = (Figure, fn(&Totals) -> Option<u64>);

const COMMON: [Measure; 3] = [
    (figures::PACE, |totals| Some(figures::pace(totals.pieces, totals.ms))),
    (figures::PIECES, |totals| Some(totals.pieces)),
    (figures::LINES, |totals| Some(totals.lines)),
];

#[derive(Default)]
struct Totals {
    ms: u32,
    pieces: u64,
    lines: u64,
    attack: u64,
    score: u64,
    /// These two are the last round's. Only a side that reached the goal has a time.
    finish_time: Option<u64>,
    left: Option<u64>,
}

impl Totals {
    fn of<'a>(games: impl Iterator<Item = &'a Replay>) -> Totals {
        let mut totals = Totals::default();
        for game in games {
            let mut playback = Playback::new(game.clone());
            playback.seek(game.end());
            let state = playback.state();
            totals.ms = totals.ms.saturating_add(state.time());
            totals.finish_time = (state.phase() == Phase::Done).then_some(state.time().into());
            totals.left = figures::LEFT.measure(state, &Tally::default());
            totals.score += state.score();
            totals.pieces += u64::from(state.pieces());
            totals.lines += u64::from(state.lines());
            totals.attack += u64::from(state.modern().map_or(0, |modern| modern.attack()));
        }
        totals
    }
}

impl Lineup {
    /// The figures that say who did best come first.
    fn measures(&self) -> impl Iterator<Item = Measure> {
        let own: &[Measure] = match self.games_of(0).next().map(|game| Contest::of(game.config().mode())) {
            Some(Contest::Race) => {
                &[(figures::TIME, |totals| totals.finish_time), (figures::LEFT, |totals| totals.left)]
            }
            Some(Contest::Score) => &[(figures::SCORE, |totals| Some(totals.score))],
            Some(Contest::Fight) | None => &[
                (figures::ATTACK, |totals| Some(totals.attack)),
                (figures::ATTACK_RATE, |totals| Some(figures::attack_rate(totals.attack, totals.ms))),
            ],
        };
        own.iter().copied().chain(COMMON)
    }

    /// Returns a column of figures for each seat, starting at `first`.
    pub fn figures(&self, first: usize) -> Vec<FigureRow> {
        let totals: Vec<_> = self.seats_from(first).map(|seat| Totals::of(self.games_of(seat))).collect();
        let row = |(figure, measure): Measure| {
            FigureRow::new(figure.title, totals.iter().map(|totals| Some(figure.describe(measure(totals)))))
        };
        let players = self.record.players();
        let handicaps = self
            .seats_from(first)
            .map(|seat| Some(format::percent(Message::number(players[seat].terms.handicap))));
        let is_handicapped = players.iter().any(|player| player.terms.handicap > 0);
        let handicaps = is_handicapped.then(|| FigureRow::new(text::MATCH_HANDICAP_NAME, handicaps));
        handicaps.into_iter().chain(self.measures().map(row)).collect()
    }

    /// The first two figures that a seat has, each with its name.
    pub(super) fn main_figures(&self, seat: usize) -> Vec<Message> {
        let totals = Totals::of(self.games_of(seat));
        let describe = |(figure, measure): Measure| {
            let value = measure(&totals).filter(|&value| value > 0 || figure != figures::LEFT)?;
            Some(Message::Joined(" ", vec![figure.title.into(), figure.describe(Some(value))]))
        };
        self.measures().filter_map(describe).take(2).collect()
    }
}
