//! What can be heard and felt just now.

use super::program::Model;
use crate::game::Pausing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AudioSettings {
    /// The volumes of the sounds and of the music are in percent.
    pub volume: u32,
    pub music: u32,
    /// Whether a game of the modern rules is running. Replays and the older rules have no music.
    pub plays_music: bool,
    /// Whether to vibrate, which is done only for the player's own game.
    pub has_haptics: bool,
}

impl AudioSettings {
    pub fn of(model: &dyn Model) -> AudioSettings {
        let (settings, stage) = (model.settings(), model.stage());
        AudioSettings {
            volume: settings.volume,
            music: settings.music,
            plays_music: stage.is_some_and(|game| {
                let is_running = !game.clock().is_paused() && game.ended().is_none();
                is_running && game.pausing() != Pausing::OnRequest && game.own().state().modern().is_some()
            }),
            has_haptics: settings.haptics && stage.is_none_or(|game| game.own().is_players()),
        }
    }
}
