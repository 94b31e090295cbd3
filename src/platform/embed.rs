//! Talking to the page that holds the game in an iframe.

use tetris_core::Error;
use tetris_play::model::embed::{AskedGame, HostMessage, HostRequest};
use wasm_bindgen::JsValue;
use web_sys::MessageEvent;

use super::dom::window;
use super::js::Js;
use super::{config, json};

/// `None` unless the message is from the parent, and one that the game understands.
pub(super) fn read(event: &MessageEvent) -> Option<HostRequest> {
    let parent = window().parent().ok()??;
    if JsValue::from(event.source()?) != JsValue::from(parent) {
        return None;
    }
    let message = Js(event.data());
    match message.get("type").string()?.as_str() {
        "fangkuai:start" => Some(HostRequest::Start(read_game(&message))),
        "fangkuai:pause" => Some(HostRequest::Pause),
        "fangkuai:resume" => Some(HostRequest::Resume),
        "fangkuai:get-state" => Some(HostRequest::GetState),
        _ => None,
    }
}

fn read_game(message: &Js) -> Result<Box<AskedGame>, Error> {
    let asked = &message.get("config");
    let has = |field| asked.get(field).present().is_some();

    Ok(Box::new(AskedGame {
        setup: config::read(asked)?,
        has_seed: has("seed"),
        has_handling: has("handling"),
        has_kicks: has("kicks"),
        waits: message.get("wait").flag() == Some(true),
    }))
}

pub fn post(message: &HostMessage) {
    if let Ok(Some(parent)) = window().parent() {
        // Any site may embed the game, and a message tells only of the game on view.
        _ = parent.post_message(&json::to_js(message), "*");
    }
}
