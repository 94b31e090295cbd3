//! Talking to the page that holds the game in an iframe.

use js_sys::{Array, Object};
use tetris_app::data::{Plain, Value};
use tetris_app::embed::{AskedGame, HostMessage, HostRequest, RoomReport, SeatReport};
use tetris_core::{Error, State};
use wasm_bindgen::JsValue;
use web_sys::MessageEvent;

use super::config;
use super::data::{Data, to_js};
use super::dom::window;
use super::js::Js;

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
    let (setup, variant) = config::read(asked)?;
    Ok(Box::new(AskedGame {
        setup,
        variant,
        has_seed: has("seed"),
        has_handling: has("handling"),
        has_kicks: has("kicks"),
        waits: message.get("wait").flag() == Some(true),
    }))
}

fn describe_state(state: Option<&State>) -> JsValue {
    state.map_or(JsValue::NULL, |state| Data::of_state(state).into())
}

fn object<const N: usize>(fields: [(&str, JsValue); N]) -> JsValue {
    let object = Js(Object::new().into());
    fields.into_iter().for_each(|(name, value)| object.set(name, value));
    object.0
}

fn describe_room(RoomReport { phase, seat, seats }: &RoomReport) -> JsValue {
    let seats = seats.iter().map(|SeatReport { name, wins, is_connected, state }| {
        let state = describe_state(state.as_ref());
        object([
            ("name", name.into()),
            ("wins", (*wins).into()),
            ("connected", (*is_connected).into()),
            ("state", state),
        ])
    });
    let seat = seat.map_or(JsValue::NULL, JsValue::from);
    object([("phase", phase.name().into()), ("seat", seat), ("seats", seats.collect::<Array>().into())])
}

pub fn post(message: &HostMessage) {
    let data = Js(Object::new().into());
    let set = |name, value: Value| data.set(name, to_js(&value));
    let kind = match message {
        HostMessage::Ready => "fangkuai:ready",
        HostMessage::State { state, paused, room } => {
            if let Some(room) = room.as_ref() {
                data.set("room", describe_room(room));
            }
            data.set("state", describe_state(state.as_deref()));
            set("paused", paused.write());
            "fangkuai:state"
        }
        HostMessage::Score { score, lines, level } => {
            set("score", score.write());
            set("lines", lines.write());
            set("level", level.write());
            "fangkuai:score"
        }
        HostMessage::End { state, replay } => {
            data.set("state", Data::of_state(state).into());
            set("replay", replay.write());
            "fangkuai:end"
        }
        HostMessage::Error(error) => {
            set("message", error.to_string().write());
            "fangkuai:error"
        }
    };
    set("type", kind.into());
    if let Ok(Some(parent)) = window().parent() {
        // Any site may embed the game, and a message tells only of the game on view.
        _ = parent.post_message(&data.0, "*");
    }
}
