//! The messages between the game and the page that holds it in an iframe. `docs/hosts/embedding.md` describes them.

use serde::Serialize;
use tetris_core::{Error, Setup, Snapshot};

use super::program::OnView;
use crate::game::{Conditions, GameSpec, Match};
use crate::settings::Settings;

/// What a host page may ask about the game on view.
#[derive(Clone, Copy, Debug)]
pub enum HostRequest {
    Pause,
    Resume,
    GetState,
}

/// The game that a host page asks for: a config, and which of its fields the host gave itself. The others are the player's own.
#[derive(Clone, Debug)]
pub struct AskedGame {
    pub setup: Setup,
    pub has_seed: bool,
    pub has_handling: bool,
    pub has_kicks: bool,
    /// The game is not to begin until the player presses something.
    pub waits: bool,
}

impl AskedGame {
    pub fn spec(&self, own: &Settings) -> Result<GameSpec, Error> {
        let setup = Setup {
            handling: if self.has_handling { self.setup.handling } else { own.handling },
            kicks: if self.has_kicks { self.setup.kicks } else { own.kicks },
            ..self.setup.clone()
        };
        let conditions = Conditions {
            keeps_seed: self.has_seed,
            keeps_handling: self.has_handling || self.has_kicks,
            skips_countdown: true,
            ..Conditions::default()
        };
        Ok(GameSpec::new(setup.validate()?, conditions))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RoomReport {
    pub phase: &'static str,
    /// The player's own seat. A spectator has none.
    pub seat: Option<usize>,
    pub seats: Vec<SeatReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeatReport {
    pub name: String,
    pub wins: u32,
    #[serde(rename = "connected")]
    pub is_connected: bool,
    pub state: Option<Snapshot>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type")]
pub enum HostMessage {
    #[serde(rename = "fangkuai:ready")]
    Ready,
    #[serde(rename = "fangkuai:state")]
    State {
        state: Option<Box<Snapshot>>,
        paused: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        room: Option<RoomReport>,
    },
    #[serde(rename = "fangkuai:score")]
    Score { score: u64, lines: u32, level: u32 },
    /// A replay past the format's limits is left out.
    #[serde(rename = "fangkuai:end")]
    End { state: Box<Snapshot>, replay: Option<String> },
    #[serde(rename = "fangkuai:error")]
    Error { message: String },
}

impl HostMessage {
    pub fn state(game: Option<OnView>, room: Option<RoomReport>) -> HostMessage {
        let paused = game.as_ref().is_some_and(|game| game.is_paused);
        HostMessage::State { state: game.map(|game| Box::new(game.state.snapshot())), paused, room }
    }
}

impl From<Error> for HostMessage {
    fn from(error: Error) -> HostMessage {
        HostMessage::Error { message: error.to_string() }
    }
}

/// Tells a host page of changes in the player's own game.
#[derive(Default)]
pub struct HostReporter {
    /// The score, lines and level at the last report.
    totals: Option<(u64, u32, u32)>,
}

impl HostReporter {
    pub fn report(&mut self, stage: &mut Match) -> Vec<HostMessage> {
        let mut messages = Vec::new();
        if !stage.own().is_players() {
            return messages;
        }
        let state = stage.own().state();
        let totals @ (score, lines, level) = (state.score(), state.lines(), state.level());
        if self.totals.replace(totals).is_some_and(|before| before != totals) {
            messages.push(HostMessage::Score { score, lines, level });
        }
        if stage.report_end() {
            let (state, replay) =
                (Box::new(stage.own().state().snapshot()), stage.own().replay().encode().ok());
            messages.push(HostMessage::End { state, replay });
        }
        messages
    }
}
