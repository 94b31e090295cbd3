//! What a tab remembers of its room, so that a reload keeps the seat and a second tab is a second player.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tetris_core::modern::Kicks;
use tetris_net::room::RoomHello;
use tetris_net::{RoomCode, Secret};

use crate::context::route::Role;
use crate::context::{Context, identity};
use crate::store::player;

#[derive(Serialize, Deserialize)]
struct SeatToken {
    room: String,
    #[serde(with = "player::hex")]
    token: Secret,
    resumes: Option<u32>,
}

/// A link that starts at once may be open in several frames, so the name that it makes up is not kept.
pub(super) fn hello(cx: &mut Context, code: &RoomCode, role: Role, is_auto_ready: bool) -> RoomHello {
    let recalled =
        cx.device.recall().and_then(|text| SeatToken::deserialize(&text.parse::<Value>().ok()?).ok());
    let seat = recalled.filter(|seat| seat.room == code.as_str() && role == Role::Player);
    let (key, name) = match role {
        Role::BigScreen => identity::big_screen(cx),
        _ if is_auto_ready => identity::introduce(cx),
        _ => identity::settle(cx),
    };
    let token = seat.as_ref().map_or_else(|| Secret::new(|| cx.device.random()), |seat| seat.token);
    RoomHello {
        has_plus_kicks: cx.settings.kicks == Kicks::SrsPlus,
        is_spectator: role != Role::Player,
        resumes: seat.and_then(|seat| seat.resumes),
        ..RoomHello::new(token, key, name)
    }
}

pub(super) fn remember(cx: &Context, code: &RoomCode, hello: &RoomHello) {
    let seat_token = SeatToken { room: code.as_str().into(), token: hello.token, resumes: hello.resumes };
    cx.device.remember(&serde_json::json!(seat_token).to_string());
}
