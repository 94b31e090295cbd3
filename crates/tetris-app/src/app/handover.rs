//! Taking over from the starter, with its game on view as it left it.

use std::rc::Rc;

use tetris_play::game::Interruption;
use tetris_play::model::Model;
use tetris_play::settings::Environment;
use tetris_play::settings::address::{Address, Parameter};
use tetris_play::starter::{GameStatus, Handover, OnStage, StarterGame};
use tetris_play::words::Catalog;

use super::program::App;
use crate::context::Context;
use crate::context::effect::Effect;
use crate::context::route::Verdict;
use crate::screens::AnyScreen;
use crate::screens::play::Play;
use crate::screens::result::ResultScreen;
use crate::store::device::Device;
use crate::store::records::Bests;
use crate::store::starter;

/// Builds the screen that shows the starter's game, which must already have been stored.
fn screen_for(cx: &mut Context, game: &StarterGame, stage: &OnStage) -> Option<AnyScreen> {
    let spec = starter::spec_of(game)?;
    if game.status != GameStatus::Ended {
        return Some(Play::after_countdown(cx, spec, stage.beats).into());
    }
    let record = starter::record_of(game, &spec);
    let verdict = Verdict::of(&record, cx.store.load::<Bests>().is_best(&record));
    cx.play(record.sound(verdict == Verdict::NewBest));
    Some(ResultScreen::new(cx, spec, verdict).into())
}

impl App {
    pub fn take_over(
        device: Rc<dyn Device>,
        environment: Environment,
        mut address: Address,
        catalog: Rc<dyn Catalog>,
        Handover { progress, stage }: Handover,
        now: f64,
    ) -> App {
        address.forget(Parameter::Autostart);
        let mut app = App::at_menu(device, environment, address, catalog, now);
        let cx = &mut app.cx;
        starter::file(&mut cx.store, &progress);
        cx.settings = cx.store.load();
        if progress.games.iter().any(|game| game.status == GameStatus::Ended && game.effort > 0) {
            cx.request(Effect::AskToPersist);
        }
        if let Some((game, stage)) = progress.games.last().zip(stage.as_ref()) {
            // The clock goes on from the starter's time, so that the handover costs a game in play no time.
            if game.status != GameStatus::Ended {
                cx.now = stage.now;
            }
            cx.input.awaits_player = stage.awaits_player;
            if let Some(screen) = screen_for(cx, game, stage) {
                app.screens.push(cx, screen);
            }
        }
        app.screens.enter(cx);
        app.is_ready = true;
        if stage.is_some_and(|stage| stage.is_paused) {
            app.interrupt(Interruption::Covered);
        }
        app
    }
}
