//! Taking over from the starter, with its game on view as it left it.

use std::rc::Rc;

use tetris_core::Replay;
use tetris_play::game::{GameSpec, Interruption};
use tetris_play::model::Model;
use tetris_play::settings::Environment;
use tetris_play::settings::address::{Address, Parameter};
use tetris_play::starter::{Handover, StarterGame};
use tetris_play::words::Catalog;

use super::program::App;
use crate::context::effect::Effect;
use crate::context::route::Verdict;
use crate::screens::play::Play;
use crate::screens::result::ResultScreen;
use crate::store::device::Device;
use crate::store::starter;

fn spec_of(game: &StarterGame) -> Option<GameSpec> {
    let spec = GameSpec::resumed(Replay::decode(game.replay.as_deref()?).ok()?, game.conditions);
    Some(GameSpec { origin: (game.effort > 0).then(|| starter::origin_of(game)), ..spec })
}

impl App {
    pub fn take_over(
        device: Rc<dyn Device>,
        environment: Environment,
        mut address: Address,
        catalog: Rc<dyn Catalog>,
        handover: Handover,
        now: f64,
    ) -> App {
        address.forget(Parameter::Autostart);
        let mut app = App::at_menu(device, environment, address, catalog, now);
        let cx = &mut app.cx;
        starter::file(&mut cx.store, &handover.progress);
        cx.settings = cx.store.load();
        if handover.progress.games.iter().any(|game| game.record.is_some()) {
            cx.request(Effect::AskToPersist);
        }
        let screen = handover.game.as_ref().and_then(spec_of).map(|spec| match handover.is_best {
            None => Play::after_countdown(cx, spec, handover.beats).into(),
            Some(is_best) => {
                let mut result =
                    ResultScreen::new(cx, spec, if is_best { Verdict::NewBest } else { Verdict::Ended });
                // A result that the player is already looking at gains nothing that would move its buttons.
                result.details.comparison.take_if(|_| handover.was_seen);
                result.into()
            }
        });
        if let Some(screen) = screen {
            app.screens.push(cx, screen);
        }
        app.screens.enter(cx);
        (cx.input.awaits_player, cx.input.uses_gamepad) = (handover.awaits_player, handover.uses_gamepad);
        app.is_ready = true;
        app.interrupt(Interruption::Covered);
        app
    }
}
