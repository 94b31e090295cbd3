//! A session together with the player's game, for programs that do not keep that game themselves.

use tetris_core::Game;

use crate::room::{FromRoom, ToRoom};
use crate::session::Session;

pub struct Client {
    pub session: Session,
    game: Option<Game>,
}

impl Client {
    pub fn new(session: Session) -> Client {
        Client { session, game: None }
    }

    /// Runs the player's game up to `now`, and returns it if it accepts keys at that moment.
    pub fn game(&mut self, now: f64) -> Option<&mut Game> {
        let round = self.session.round.as_ref()?;
        let is_in_play = round.own().is_some() && round.result.is_none() && now >= round.origin();
        let game = self.game.as_mut().filter(|_| is_in_play)?;
        game.tick(round.time(now));
        game.state().is_playing().then_some(game)
    }

    /// Handles a message from the room, and returns whether the server has replaced the player's game.
    pub fn receive(&mut self, message: FromRoom, now: f64) -> bool {
        self.game(now);
        let replacement = self.session.receive(message, self.game.as_mut(), now);
        replacement.map(|game| self.game = Some(game)).is_some()
    }

    /// Returns the messages that are due to be sent, as [`Session::poll`] does.
    pub fn poll(&mut self, now: f64) -> Vec<ToRoom> {
        self.game(now);
        self.session.poll(self.game.as_ref(), now)
    }
}
