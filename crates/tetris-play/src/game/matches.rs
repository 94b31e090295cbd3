//! Any number of seats, played against one clock. Their attacks reach each other.

use tetris_core::modern::Exchange;
use tetris_core::{Action, Game, Lock, Ms, Playback, Replay};

use super::clock::Clock;
use super::events::BoardEvents;
use super::keys::PlayerInput;
use super::seat::Seat;
use crate::input::Prompt;

/// No replay can be longer, so a match ends at this time, while it can still be saved.
const LONGEST_MS: Ms = Replay::MAX_HOURS * 3_600_000;

/// When a match's clock may stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pausing {
    /// The clock stops at any interruption, and the pause screen is shown. This is for games that only the local
    /// player has a stake in.
    Always,
    /// The clock stops on request or under another screen, with the boards left in view, and skips a freeze.
    /// This is for replays.
    OnRequest,
    /// Time passes whatever happens here, as it must where others are playing too.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// The player or the host page has asked for a pause.
    Asked,
    /// Another screen is opening over the match.
    Covered,
    /// The page has lost the focus, been hidden or frozen, or the gamepad has been unplugged.
    Unattended,
}

impl Pausing {
    fn allows(self, interruption: Interruption) -> bool {
        match self {
            Pausing::Always => true,
            Pausing::OnRequest => interruption != Interruption::Unattended,
            Pausing::Never => false,
        }
    }
}

/// A piece has locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locked {
    pub seat: usize,
    pub lock: Lock,
}

pub struct Match {
    /// There is always at least one seat. The first is shown in the middle of the screen.
    seats: Vec<Seat>,
    exchange: Exchange,
    clock: Clock,
    pausing: Pausing,
    has_begun: bool,
    /// The clock's time when the match was found to be over.
    ended: Option<Ms>,
    is_end_reported: bool,
}

fn live_games(seats: &mut [Seat]) -> Vec<&mut Game> {
    seats.iter_mut().filter_map(Seat::game_mut).collect()
}

impl Match {
    /// Makes a match that begins, or goes on from the first seat's time, after a countdown of `beats` beats.
    pub fn new(own: Seat, others: Vec<Seat>, pausing: Pausing, beats: u32, now: f64) -> Match {
        let clock = Clock::new(own.state().time(), beats, now);
        let mut seats = others;
        seats.insert(0, own);
        let exchange = Exchange::new(live_games(&mut seats).into_iter().map(|game| &*game));
        Match { seats, exchange, clock, pausing, has_begun: false, ended: None, is_end_reported: false }
    }

    pub fn solo(seat: Seat, pausing: Pausing, beats: u32, now: f64) -> Match {
        Match::new(seat, Vec::new(), pausing, beats, now)
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn seats_mut(&mut self) -> &mut [Seat] {
        &mut self.seats
    }

    pub fn own(&self) -> &Seat {
        &self.seats[0]
    }

    pub fn own_mut(&mut self) -> &mut Seat {
        &mut self.seats[0]
    }

    pub fn own_game_mut(&mut self) -> Option<&mut Game> {
        self.seats[0].game_mut()
    }

    /// Synchronises the clock with a round on the server, which began at the page's time `origin`.
    pub fn sync_to(&mut self, origin: f64) {
        self.clock.sync_to(origin);
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn pausing(&self) -> Pausing {
        self.pausing
    }

    /// Returns the time at which the match ended. It ends with its only game or, among several, when at most
    /// one is still playing.
    pub fn ended(&self) -> Option<Ms> {
        self.ended
    }

    /// Returns the game time at which a board next changes by itself.
    pub fn next_change(&self) -> Option<Ms> {
        self.seats.iter().filter_map(Seat::next_change).min().filter(|_| self.ended.is_none())
    }

    /// Whether every seat is ready. The clock waits until then.
    pub fn is_ready(&self) -> bool {
        self.seats.iter().all(Seat::is_ready)
    }

    /// Whether the player's presses reach their game now.
    pub fn takes_presses(&self) -> bool {
        self.has_begun && self.ended.is_none() && !self.clock.is_paused()
    }

    /// Catches up with the page's time.
    pub fn advance(&mut self, player: PlayerInput) -> Vec<Locked> {
        let is_ready = self.is_ready();
        if !is_ready {
            self.clock.stand_still(player.now);
        }
        if self.pausing != Pausing::Never && self.clock.skip_stall(player.now) {
            self.interrupt(Interruption::Unattended);
        }
        self.clock.advance(player.now);
        let mut locks = Vec::new();
        if self.clock.is_paused() || self.ended.is_some() {
            return locks;
        }
        if is_ready && self.clock.countdown().is_none() {
            for seat in &mut self.seats {
                seat.prepare(player, &self.clock, !self.has_begun);
            }
            self.has_begun = true;
            self.run(&mut locks);
        }

        locks
    }

    /// Catches up with the page's time without letting any game time pass.
    pub fn stand_still(&mut self, now: f64) {
        self.clock.stand_still(now);
    }

    /// Presses or releases an action for the player.
    pub fn act(&mut self, action: Action, pressed: bool) -> Option<Lock> {
        let is_in_play = self.takes_presses() || !pressed && self.has_begun && self.ended.is_none();
        let seat = self.seats.iter_mut().find(|seat| is_in_play && seat.is_players())?;
        let lock = seat.key(action, pressed, self.clock.time());
        self.settle();
        lock
    }

    /// Picks the first of a newcomer's prompts that the player could follow now.
    pub fn prompt(&self, prompts: &[Prompt]) -> Option<Prompt> {
        let mode = self.own().state().config().mode();
        prompts.iter().copied().find(|prompt| prompt.applies_to(mode) && self.takes_presses())
    }

    /// Stops the clock, if the match's [`Pausing`] allows this interruption.
    pub fn interrupt(&mut self, interruption: Interruption) {
        if self.pausing.allows(interruption) {
            self.clock.pause();
        }
    }

    pub fn resume(&mut self, now: f64) {
        self.clock.resume(now);
    }

    /// Ends the match as it stands.
    pub fn finish(&mut self) {
        self.ended.get_or_insert(self.clock.time());
    }

    /// Returns true only for the first call after the match has ended.
    pub fn report_end(&mut self) -> bool {
        self.ended.is_some() && !std::mem::replace(&mut self.is_end_reported, true)
    }

    pub fn set_speed(&mut self, percent: u32) {
        self.clock.set_speed(percent);
    }

    /// In a match of replays, moves the first seat with `seek`, and brings the other seats and the clock to its time.
    pub fn seek(&mut self, seek: impl FnOnce(&mut Playback)) {
        self.seats[0].seek(seek);
        self.bring_to(self.own().state().time(), 1);
    }

    /// In a match of replays, moves every seat to `time`. Some of the games may have ended by then.
    pub fn seek_time(&mut self, time: Ms) {
        self.bring_to(time, 0);
    }

    fn bring_to(&mut self, time: Ms, first_seat: usize) {
        for seat in &mut self.seats[first_seat..] {
            seat.seek(|playback| playback.seek(time));
        }
        self.clock.set_time(time);
        self.ended = None;
    }

    /// Takes what has happened on the first seat's board since the last call.
    pub fn take_events(&mut self) -> BoardEvents {
        self.seats[0].take_events()
    }

    /// Goes from moment to moment, so that what one seat sends reaches another in the same millisecond.
    fn run(&mut self, locks: &mut Vec<Locked>) {
        let now = self.clock.time().min(LONGEST_MS);
        while self.ended.is_none() {
            let moment =
                self.seats.iter().filter_map(Seat::next_moment).min().filter(|&moment| moment <= now);
            let time = moment.unwrap_or(now);
            for (seat, own) in self.seats.iter_mut().enumerate() {
                locks.extend(
                    std::iter::from_fn(|| own.run_until_lock(time)).map(|lock| Locked { seat, lock }),
                );
            }
            self.settle();
            for seat in 0..self.seats.len() {
                if self.ended.is_none() {
                    locks.extend(self.seats[seat].play_next_input(time).map(|lock| Locked { seat, lock }));
                    self.settle();
                }
            }
            if moment.is_none() {
                break;
            }
        }
        if now == LONGEST_MS {
            self.finish();
        }
    }

    /// Delivers attacks, and checks whether the match has ended.
    fn settle(&mut self) {
        self.exchange.deliver(&mut live_games(&mut self.seats));
        // A replay that the player is racing only plays alongside, and cannot end the match.
        let is_recorded = |seat: &Seat| seat.playback().is_some();
        let contenders = self.seats.iter().filter(|seat| is_recorded(seat) == is_recorded(self.own()));
        // A recorded match plays to the end of every seat's game.
        let fewest = if is_recorded(self.own()) { 1 } else { contenders.clone().count().min(2) };
        if contenders.filter(|seat| seat.state().is_playing()).count() < fewest {
            self.finish();
        }
    }
}
