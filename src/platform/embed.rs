//! Talking to the page that holds the game in an iframe.

use tetris_core::{Error, Setup};
use tetris_play::model::embed::{AskedGame, HostMessage, HostRequest};
use wasm_bindgen::JsValue;
use web_sys::MessageEvent;

use super::dom::window;
use super::events::Kind;
use super::js::Js;
use super::{config, json};

/// A `fangkuai:start` message, which has yet to be read.
pub struct StartMessage(Js);

impl StartMessage {
    pub fn game(&self) -> Result<AskedGame, Error> {
        Ok(self.with(config::read(&self.0.get("config"))?))
    }

    /// Reads the message only if its config is a basic one. See [`config::read_basic`].
    pub fn basic_game(&self) -> Option<AskedGame> {
        Some(self.with(config::read_basic(&self.0.get("config"))?))
    }

    fn with(&self, setup: Setup) -> AskedGame {
        let has = |field| self.0.get("config").get(field).present().is_some();
        AskedGame {
            setup,
            has_seed: has("seed"),
            has_handling: has("handling"),
            has_kicks: has("kicks"),
            waits: self.0.get("wait").flag() == Some(true),
        }
    }
}

/// Reads a host's message. Returns `None` unless it is from the parent window, and one that the game understands.
pub(super) fn read(event: &MessageEvent) -> Option<Kind> {
    let parent = window().parent().ok()??;
    if JsValue::from(event.source()?) != JsValue::from(parent) {
        return None;
    }
    let message = Js(event.data());
    Some(match message.get("type").string()?.as_str() {
        "fangkuai:start" => Kind::HostStart(StartMessage(message)),
        "fangkuai:pause" => Kind::Host(HostRequest::Pause),
        "fangkuai:resume" => Kind::Host(HostRequest::Resume),
        "fangkuai:get-state" => Kind::Host(HostRequest::GetState),
        _ => return None,
    })
}

pub fn post(message: &HostMessage) {
    if let Ok(Some(parent)) = window().parent() {
        // Any site may embed the game, and a message tells only of the game on view.
        _ = parent.post_message(&json::to_js(message), "*");
    }
}
