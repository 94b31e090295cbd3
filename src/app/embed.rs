//! Talking to the page that holds the game in an iframe.

use tetris_core::{Error, Game};
use wasm_bindgen::JsValue;
use web_sys::MessageEvent;

use super::context::Cx;
use super::dom::window;
use super::route::{Route, Terms, Ticket};
use crate::facade::{config, state};
use crate::js::Js;

pub enum Request {
    Start(Js),
    Pause,
    Resume,
    GetState,
}

/// `None` unless the message is from the parent, and one that the game understands.
pub fn read(event: &MessageEvent) -> Option<Request> {
    let parent = window().parent().ok()??;
    if JsValue::from(event.source()?) != JsValue::from(parent) {
        return None;
    }
    let message = Js(event.data());
    match message.get("type").string()?.as_str() {
        "fangkuai:start" => Some(Request::Start(message.get("config"))),
        "fangkuai:pause" => Some(Request::Pause),
        "fangkuai:resume" => Some(Request::Resume),
        "fangkuai:get-state" => Some(Request::GetState),
        _ => None,
    }
}

/// The game that the host asked for, with the player's own handling and kicks unless it named others.
pub fn route(cx: &Cx, asked: &Js) -> Result<Route, Error> {
    let mut setup = config::read(asked)?;
    let has = |field| asked.get(field).present().is_some();
    if !has("handling") {
        setup.handling = cx.settings.handling;
    }
    if !has("kicks") {
        setup.kicks = cx.settings.kicks;
    }
    let keeps_handling = has("handling") || has("kicks");
    let terms = Terms { keeps_seed: has("seed"), keeps_handling, skips_countdown: true, ..Terms::default() };
    Ok(Route::play(Ticket::new(setup.validate()?, terms)))
}

fn post(kind: &str, message: Js) {
    if let Ok(Some(parent)) = window().parent() {
        // Any site may embed the game, and a message tells only of the game on view.
        _ = parent.post_message(&message.with("type", format!("fangkuai:{kind}")).0, "*");
    }
}

pub fn post_ready() {
    post("ready", Js::object());
}

pub fn post_error(error: &Error) {
    post("error", Js::object().with("message", error.to_string()));
}

pub fn post_state(state: Option<&tetris_core::State>, paused: bool) {
    post(
        "state",
        Js::object().with("state", Js::nullable(state.map(state::describe))).with("paused", paused),
    );
}

/// Tells the host of changes in the game that is being played.
#[derive(Default)]
pub struct Reporter {
    totals: Option<(u64, u32, u32)>,
    has_ended: bool,
}

impl Reporter {
    pub fn expect_new_game(&mut self) {
        self.has_ended = false;
    }

    pub fn report(&mut self, game: &Game, has_ended: bool) {
        let state = game.state();
        let totals = (state.score(), state.lines(), state.level());
        if self.totals.replace(totals).is_some_and(|before| before != totals) && is_framed() {
            let message = Js::object().with("score", totals.0 as f64).with("lines", totals.1);
            post("score", message.with("level", totals.2));
        }
        if !std::mem::replace(&mut self.has_ended, has_ended) && has_ended && is_framed() {
            let replay = Js::nullable(game.replay().encode().ok());
            post("end", Js::object().with("state", state::describe(state)).with("replay", replay));
        }
    }
}

pub fn is_framed() -> bool {
    window().parent().ok().flatten().is_some_and(|parent| parent != window())
}
