//! A game, and the source of its input.

use tetris_core::{Action, Config, Game, Lock, Ms, Playback, Replay, State};

use super::bot::Bot;
use super::clock::Clock;
use super::events::BoardEvents;
use super::keys::{Keys, PlayerInput};
use super::spec::{Conditions, GameSpec};
use super::tally::Tally;

enum Source {
    Keys(Keys),
    Bot(Bot),
    Replay(Playback),
}

pub struct Seat {
    source: Source,
    tally: Tally,
    /// The latest lock that has not been shown.
    unseen_lock: Option<Lock>,
}

impl Seat {
    /// Each source goes on from the end of a replay, which may be an empty one.
    fn new(replay: Replay, source: impl FnOnce(Playback) -> Source) -> Seat {
        let mut playback = Playback::new(replay);
        let tally = Tally::of(&mut playback);
        playback.take_cues();
        Seat { source: source(playback), tally, unseen_lock: None }
    }

    /// Makes the player's seat in a game that has not begun. Unlike [`Seat::keys`], it has no replay to play through.
    pub fn new_game(config: Config, conditions: Conditions) -> Seat {
        let keys = Keys { game: Game::new(config), conditions, keeps_config: false };
        Seat { source: Source::Keys(keys), tally: Tally::default(), unseen_lock: None }
    }

    pub fn keys(GameSpec { replay, conditions, .. }: GameSpec) -> Seat {
        Seat::new(replay, |past| {
            Source::Keys(Keys { game: past.take_over(), conditions, keeps_config: false })
        })
    }

    /// Like [`Seat::keys`], but never changes the config. This is for a game whose replay is also kept elsewhere, and must
    /// stay a prefix of this seat's replay.
    pub fn keys_with_config_kept(GameSpec { replay, conditions, .. }: GameSpec) -> Seat {
        Seat::new(replay, |past| {
            Source::Keys(Keys { game: past.take_over(), conditions, keeps_config: true })
        })
    }

    pub fn bot(replay: Replay) -> Seat {
        Seat::new(replay, |past| Source::Bot(Bot::new(past.take_over())))
    }

    /// Makes a seat that plays a replay back from its start.
    pub fn recorded(replay: Replay) -> Seat {
        let mut seat = Seat::new(replay, Source::Replay);
        seat.seek(|playback| playback.seek_piece(0));
        seat
    }

    pub fn state(&self) -> &State {
        match &self.source {
            Source::Keys(Keys { game, .. }) | Source::Bot(Bot { game, .. }) => game.state(),
            Source::Replay(playback) => playback.state(),
        }
    }

    /// Returns the seat's input so far or, for a recorded seat, the whole replay.
    pub fn replay(&self) -> &Replay {
        match &self.source {
            Source::Keys(Keys { game, .. }) | Source::Bot(Bot { game, .. }) => game.replay(),
            Source::Replay(playback) => playback.replay(),
        }
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// Whether the player at this device controls the seat.
    pub fn is_players(&self) -> bool {
        matches!(self.source, Source::Keys(_))
    }

    /// Whether the seat's source of input is ready. A bot is not ready until it has its first move.
    pub fn is_ready(&self) -> bool {
        !matches!(self.source, Source::Bot(Bot { is_ready: false, .. }))
    }

    pub fn bot_mut(&mut self) -> Option<&mut Bot> {
        if let Source::Bot(bot) = &mut self.source { Some(bot) } else { None }
    }

    /// Returns the seat's game as it stands, so that it can be resumed.
    pub fn spec(&self) -> GameSpec {
        match &self.source {
            Source::Keys(keys) => GameSpec::resumed(keys.game.replay().clone(), keys.conditions),
            Source::Bot(bot) => GameSpec::past(bot.game.replay().clone()),
            Source::Replay(playback) => GameSpec::past(playback.take_over().replay().clone()),
        }
    }

    pub fn conditions(&self) -> Option<Conditions> {
        if let Source::Keys(keys) = &self.source { Some(keys.conditions) } else { None }
    }

    pub fn conditions_mut(&mut self) -> Option<&mut Conditions> {
        if let Source::Keys(keys) = &mut self.source { Some(&mut keys.conditions) } else { None }
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let Source::Replay(playback) = &self.source { Some(playback) } else { None }
    }

    pub fn game(&self) -> Option<&Game> {
        match &self.source {
            Source::Keys(Keys { game, .. }) | Source::Bot(Bot { game, .. }) => Some(game),
            Source::Replay(_) => None,
        }
    }

    /// Returns `None` for a recorded seat, whose game cannot be changed.
    pub(super) fn game_mut(&mut self) -> Option<&mut Game> {
        match &mut self.source {
            Source::Keys(Keys { game, .. }) | Source::Bot(Bot { game, .. }) => Some(game),
            Source::Replay(_) => None,
        }
    }

    /// Applies the player's held keys and settings. The match calls it before time passes, once the countdown is over.
    pub(super) fn prepare(&mut self, player: PlayerInput, clock: &Clock, is_beginning: bool) {
        match &mut self.source {
            Source::Keys(keys) if is_beginning => keys.begin(player, clock),
            Source::Keys(keys) => keys.follow_settings(player),
            Source::Bot(_) | Source::Replay(_) => {}
        }
    }

    /// Returns when the seat next does something by itself that could affect another seat.
    pub(super) fn next_moment(&self) -> Option<Ms> {
        match &self.source {
            Source::Keys(keys) => keys.game.state().next_due(),
            Source::Bot(bot) => {
                bot.taps.front().map(|&(time, _)| time).into_iter().chain(bot.game.state().next_due()).min()
            }
            Source::Replay(_) => None,
        }
    }

    /// Returns when the seat is next worth drawing. The taps before a bot's drop need no frames of their own.
    pub(super) fn next_change(&self) -> Option<Ms> {
        let input = match &self.source {
            Source::Keys(_) => None,
            Source::Bot(bot) => bot.taps.back().map(|&(time, _)| time),
            Source::Replay(playback) => {
                playback.replay().inputs().get(playback.inputs_used()).map(|input| input.time)
            }
        };
        let due =
            self.state().next_due().filter(|&due| self.playback().is_none() || due <= self.replay().end());
        input.into_iter().chain(due).min()
    }

    /// Runs up to `time`, but stops short at a lock.
    pub(super) fn run_until_lock(&mut self, time: Ms) -> Option<Lock> {
        let has_locked = match &mut self.source {
            Source::Keys(Keys { game, .. }) | Source::Bot(Bot { game, .. }) => game.tick_until_lock(time),
            Source::Replay(playback) => playback.run_until_lock(time),
        };
        self.update_tally(has_locked)
    }

    /// Plays one input that the seat's source has ready for `time` or before.
    pub(super) fn play_next_input(&mut self, time: Ms) -> Option<Lock> {
        let (_, action) = match &mut self.source {
            Source::Bot(bot) => bot.taps.pop_front_if(|&mut (due, _)| due <= time)?,
            // The player's input comes through `key`, and a replay plays its own as it runs.
            Source::Keys(_) | Source::Replay(_) => return None,
        };
        let lock = self.key(action, true, time);
        self.key(action, false, time).or(lock)
    }

    pub(super) fn key(&mut self, action: Action, pressed: bool, time: Ms) -> Option<Lock> {
        let game = self.game_mut()?;
        let pieces = game.state().pieces();
        game.key(action, pressed, time);
        let has_locked = game.state().pieces() > pieces;
        self.update_tally(has_locked)
    }

    /// Seeks in a recorded game, and discards the events on the way.
    pub(super) fn seek(&mut self, seek: impl FnOnce(&mut Playback)) {
        if let Source::Replay(playback) = &mut self.source {
            seek(playback);
            self.update_tally(false);
            self.take_events();
        }
    }

    pub(super) fn take_events(&mut self) -> BoardEvents {
        let cues = match &mut self.source {
            Source::Keys(Keys { game, .. }) | Source::Bot(Bot { game, .. }) => game.take_cues(),
            Source::Replay(playback) => playback.take_cues(),
        };
        BoardEvents { cues, lock: self.unseen_lock.take() }
    }

    /// Brings the tally and the events up to date, and returns the lock if there has just been one.
    fn update_tally(&mut self, has_locked: bool) -> Option<Lock> {
        let lock = self.state().last_lock().copied().filter(|_| has_locked);
        match &self.source {
            Source::Keys(Keys { game, .. }) | Source::Bot(Bot { game, .. }) => {
                self.tally.count_keys(game.replay(), game.replay().inputs().len());
                if let Some(lock) = &lock {
                    self.tally.add_lock(lock, game.state());
                }
            }
            // A replay's locks were all tallied when the seat was made.
            Source::Replay(playback) => self.tally.count_keys(playback.replay(), playback.inputs_used()),
        }
        self.unseen_lock = lock.or(self.unseen_lock);
        lock
    }
}
