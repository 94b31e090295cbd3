//! A game that a player is playing against the clock.

use tetris_core::{Action, Config, Game, Held, Ms, Param, Playback, Replay, Setup};

use super::clock::Clock;
use super::context::Cx;
use super::input::Control;
use super::tally::Tally;

pub struct Session {
    pub game: Game,
    pub clock: Clock,
    pub tally: Tally,
    has_begun: bool,
    /// Whether a direction held over the countdown goes into a new game's config.
    charges: bool,
}

/// The config, with the direction that the player is holding as the countdown ends.
pub fn with_held_direction(cx: &Cx, clock: &Clock, config: &Config) -> Config {
    let Some(((action, pressed), began)) = cx.held.direction().zip(clock.page_time(0)) else {
        return config.clone();
    };
    let held = Held { action, ms: ((began - pressed) as u32).min(Held::MS.max) };
    Setup { held: Some(held), ..config.setup().clone() }.validate().unwrap_or_else(|_| config.clone())
}

/// Makes the game's keys agree with the player's fingers, as play begins or goes on.
pub fn match_held_keys(cx: &Cx, game: &mut Game) {
    let time = game.state().time();
    // Of two directions, the one pressed later rules.
    let direction = cx.held.direction().map(|(action, _)| action);
    for action in Action::ALL {
        let repeats = Some(action) == direction || action == Action::SoftDrop;
        game.key(action, repeats && cx.held.is_down(Control::Action(action)), time);
    }
}

impl Session {
    /// Goes on from the end of a replay, which may be an empty one.
    pub fn new(replay: Replay, countdown: Ms, now: f64) -> Session {
        let clock = Clock::new(replay.end(), countdown, now);
        let mut playback = Playback::new(replay);
        let tally = Tally::of(&mut playback);
        let mut game = playback.take_over();
        game.take_cues();
        Session { game, clock, tally, has_begun: false, charges: true }
    }

    /// With no countdown, and the replay's config left as it is.
    #[cfg(feature = "full")]
    pub fn with_config_kept(replay: Replay, now: f64) -> Session {
        Session { charges: false, ..Session::new(replay, 0, now) }
    }

    /// A new game, with no countdown.
    #[cfg(feature = "full")]
    pub fn start(config: Config, now: f64) -> Session {
        Session::new(Replay::new(config), 0, now)
    }

    pub fn advance(&mut self, cx: &Cx) {
        if self.clock.is_paused() || self.clock.countdown().is_some() {
            return;
        }
        if !std::mem::replace(&mut self.has_begun, true) {
            self.begin(cx);
        }
        while self.game.tick_until_lock(self.clock.time()) {
            self.tally.note_lock(self.game.state());
        }
    }

    fn begin(&mut self, cx: &Cx) {
        let replay = self.game.replay();
        if self.charges
            && replay.end() == 0
            && replay.inputs().is_empty()
            && replay.config().mode().uses(Param::Held)
        {
            self.game = Game::new(with_held_direction(cx, &self.clock, replay.config()));
        }
        match_held_keys(cx, &mut self.game);
    }

    pub fn act(&mut self, action: Action, pressed: bool) {
        if self.has_begun {
            self.game.key(action, pressed, self.clock.time());
            self.tally.note_lock(self.game.state());
            self.tally.count_keys(self.game.replay().inputs(), self.game.replay().inputs().len());
        }
    }
}
