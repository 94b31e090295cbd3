//! The player at this device, as a seat's source of input.

use tetris_core::{Action, Game, Handling, Held, Setup};

use super::clock::Clock;
use super::spec::Conditions;
use crate::input::{Control, HeldControls};

/// The player at one moment: the page's time, what they are holding down, and the handling in their settings.
#[derive(Clone, Copy)]
pub struct PlayerInput<'a> {
    pub now: f64,
    pub held: &'a HeldControls,
    pub handling: Handling,
}

pub(super) struct Keys {
    pub game: Game,
    pub conditions: Conditions,
    /// Whether the config of a game that has not begun is left as it is.
    pub keeps_config: bool,
}

impl Keys {
    /// As the countdown ends, takes over the keys that the player is holding.
    pub fn begin(&mut self, player: PlayerInput, clock: &Clock) {
        let replay = self.game.replay();
        if !self.keeps_config && replay.end() == 0 && replay.inputs().is_empty() {
            self.settle_config(player, clock);
        }
        self.follow_settings(player);
        let time = self.game.state().time();
        // If both directions are down, the one that was pressed later wins.
        let direction = player.held.direction().map(|(action, _)| action);
        for action in Action::ALL {
            let repeats = Some(action) == direction || action == Action::SoftDrop;
            self.game.key(action, repeats && player.held.is_down(Control::Action(action)), time);
        }
    }

    pub fn follow_settings(&mut self, player: PlayerInput) {
        if !self.conditions.keeps_handling {
            // Settings hold no handling that the rules would refuse.
            _ = self.game.set_handling(player.handling);
        }
    }

    /// Puts the player's handling and held direction in the config. A direction that was held over the countdown is charged
    /// already, and the replay must say so.
    fn settle_config(&mut self, player: PlayerInput, clock: &Clock) {
        let old = self.game.replay().config().setup();
        let held = player.held.direction().zip(clock.page_time(0));
        let held = held.map(|((action, pressed), began)| Held {
            action,
            ms: ((began - pressed) as u32).min(Held::MS.max),
        });
        let handling = if self.conditions.keeps_handling { old.handling } else { player.handling };
        if let Ok(config) = (Setup { held: held.or(old.held), handling, ..old.clone() }).validate() {
            self.game = Game::new(config);
        }
    }
}
