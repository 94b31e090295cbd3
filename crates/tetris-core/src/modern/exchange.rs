//! Garbage between any number of games.

use oorandom::Rand32;

use super::{Modern, WIDTH};
use crate::dealer::Stream;
use crate::{Event, Game, Ms};

/// Carries garbage round a ring of games, which it does not own.
#[derive(Clone, Debug)]
pub struct Exchange {
    seats: Vec<Seat>,
}

#[derive(Clone, Debug)]
struct Seat {
    /// This draws the holes of the garbage that the seat receives.
    holes: Rand32,
    /// How many of the rows that its game has sent have been handed on.
    delivered: u32,
}

impl Exchange {
    /// Makes an exchange for new games, or for games that an earlier exchange left. The first game's seed decides
    /// every hole.
    pub fn new<'a>(games: impl IntoIterator<Item = &'a Game>) -> Exchange {
        let mut first_seed = None;
        let seats = games.into_iter().enumerate().map(|(index, game)| {
            let seed = *first_seed.get_or_insert(game.state().config().setup().seed);
            let mut seat = Seat { holes: Stream::SeatHoles(index).of(seed), delivered: sent(game) };
            let batches =
                game.replay().inputs().iter().filter(|input| matches!(input.event, Event::Garbage { .. }));
            batches.for_each(|_| _ = seat.next_hole());
            seat
        });
        Exchange { seats: seats.collect() }
    }

    /// Delivers what each game has sent since the last call to the next game that is still playing, wrapping round.
    ///
    /// Give the games in the order that [`Exchange::new`] had them, ended ones included, all run to one time. Call it
    /// whenever a piece may have locked. A game's new rows go as one batch, or as one for each part where its scoring sends
    /// parts. A batch beyond [`Modern::GARBAGE_LINES`] goes as several.
    pub fn deliver(&mut self, games: &mut [&mut Game]) {
        let count = games.len().min(self.seats.len());
        for from in 0..count {
            let (sent, time) = (sent(games[from]), games[from].state().time());
            let lines = sent.saturating_sub(std::mem::replace(&mut self.seats[from].delivered, sent));
            let mut others = (from + 1..count).chain(0..from);
            if lines > 0
                && let Some(to) = others.find(|&to| games[to].state().is_playing())
            {
                for batch in Exchange::batches(games[from], lines) {
                    self.seats[to].receive(games[to], batch, time);
                }
            }
        }
    }

    /// Splits the rows that a game has newly sent into the batches in which they arrive.
    pub fn batches(game: &Game, lines: u32) -> impl Iterator<Item = u32> + use<> {
        let most = Modern::GARBAGE_LINES.max;
        let split = move |part: u32| (0..part).step_by(most as usize).map(move |done| most.min(part - done));
        parts(game, lines).flat_map(split)
    }
}

impl Seat {
    fn receive(&mut self, game: &mut Game, lines: u32, time: Ms) {
        let holes = self.holes;
        if game.receive(lines, self.next_hole(), time).is_err() {
            // Thousands of rows are waiting already, so a few more change nothing.
            self.holes = holes;
        }
    }

    fn next_hole(&mut self) -> u32 {
        self.holes.rand_range(0..WIDTH as u32)
    }
}

/// Splits newly sent rows into any from before the game's latest attack, and then that attack's parts.
fn parts(game: &Game, lines: u32) -> impl Iterator<Item = u32> + use<> {
    let latest = game.state().modern().map(Modern::sent_parts);
    let latest = latest.filter(|parts| parts.iter().sum::<u32>() <= lines).unwrap_or_default();
    [lines - latest.iter().sum::<u32>()].into_iter().chain(latest)
}

fn sent(game: &Game) -> u32 {
    game.state().modern().map_or(0, Modern::sent)
}
