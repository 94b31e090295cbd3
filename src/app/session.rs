//! A game that a player is playing against the clock.

use tetris_core::{Action, Game, Held, Ms, Playback, Setup};

use super::clock::Clock;
use super::context::Cx;
use super::input::Control;
use super::route::{Terms, Ticket};
use super::tally::Tally;

pub struct Session {
    pub game: Game,
    pub terms: Terms,
    pub clock: Clock,
    pub tally: Tally,
    has_begun: bool,
    /// Whether the config of a game that has not begun is left as it is.
    keeps_config: bool,
}

/// Puts in the config of a game that has not begun what the countdown's end has settled.
pub fn settle_config(cx: &Cx, clock: &Clock, terms: Terms, game: &mut Game) {
    let replay = game.replay();
    if replay.end() > 0 || !replay.inputs().is_empty() {
        return;
    }
    let old = replay.config().setup();
    let held = cx.held.direction().zip(clock.page_time(0));
    let held = held
        .map(|((action, pressed), began)| Held { action, ms: ((began - pressed) as u32).min(Held::MS.max) });
    let handling = if terms.keeps_handling { old.handling } else { cx.settings.handling };
    if let Ok(config) = (Setup { held: held.or(old.held), handling, ..old.clone() }).validate() {
        *game = Game::new(config);
    }
}

/// Makes the game's handling agree with the player's settings and, as play begins, its keys with their fingers.
pub fn match_player(cx: &Cx, terms: Terms, game: &mut Game, is_beginning: bool) {
    if !terms.keeps_handling {
        // Settings hold no handling that the rules would refuse.
        _ = game.set_handling(cx.settings.handling);
    }
    if is_beginning {
        let time = game.state().time();
        // Of two directions, the one pressed later rules.
        let direction = cx.held.direction().map(|(action, _)| action);
        for action in Action::ALL {
            let repeats = Some(action) == direction || action == Action::SoftDrop;
            game.key(action, repeats && cx.held.is_down(Control::Action(action)), time);
        }
    }
}

impl Session {
    /// Goes on from the end of a replay, which may be an empty one.
    pub fn new(Ticket { replay, terms }: Ticket, countdown: Ms, now: f64) -> Session {
        let clock = Clock::new(replay.end(), countdown, now);
        let mut playback = Playback::new(replay);
        let tally = Tally::of(&mut playback);
        let mut game = playback.take_over();
        game.take_cues();
        Session { game, terms, clock, tally, has_begun: false, keeps_config: false }
    }

    /// With no countdown, and the replay's config left as it is.
    #[cfg(feature = "full")]
    pub fn with_config_kept(ticket: Ticket, now: f64) -> Session {
        Session { keeps_config: true, ..Session::new(ticket, 0, now) }
    }

    /// A new game, with no countdown.
    #[cfg(feature = "full")]
    pub fn start(config: tetris_core::Config, now: f64) -> Session {
        Session::new(Ticket::new(config, Terms::default()), 0, now)
    }

    pub fn ticket(&self) -> Ticket {
        Ticket { replay: self.game.replay().clone(), terms: self.terms }
    }

    pub fn advance(&mut self, cx: &Cx) {
        if self.clock.is_paused() || self.clock.countdown().is_some() {
            return;
        }
        let is_beginning = !std::mem::replace(&mut self.has_begun, true);
        if is_beginning && !self.keeps_config {
            settle_config(cx, &self.clock, self.terms, &mut self.game);
        }
        match_player(cx, self.terms, &mut self.game, is_beginning);
        while self.game.tick_until_lock(self.clock.time()) {
            self.tally.note_lock(self.game.state());
        }
    }

    pub fn act(&mut self, action: Action, pressed: bool) {
        if self.has_begun {
            self.game.key(action, pressed, self.clock.time());
            self.tally.follow(&self.game);
        }
    }
}
