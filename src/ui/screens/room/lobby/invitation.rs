//! A room's link, to copy and to scan.

use std::fmt::Write;

use qrcodegen::{QrCode, QrCodeEcc};
use tetris_net::RoomCode;

use crate::platform::address;
use crate::ui::screens::markup::room_lobby::Markup;

/// The standard asks for this many blank modules round a code.
const QUIET_ZONE: i32 = 4;

pub fn show(lan_address: Option<&str>, room: &RoomCode) {
    let link = &address::room_link(lan_address, room);
    Markup::link().set_value(link);
    Markup::loopback_note().show(address::is_loopback() && lan_address.is_none());
    let (picture, code) = (Markup::qr_code(), QrCode::encode_text(link, QrCodeEcc::Low).ok());
    picture.show(code.is_some());
    let Some(code) = code else { return };
    let mut path = String::new();
    for y in 0..code.size() {
        (0..code.size())
            .filter(|&x| code.get_module(x, y))
            .for_each(|x| _ = write!(path, "M{x} {y}h1v1h-1z"));
    }
    let side = code.size() + 2 * QUIET_ZONE;
    picture.set("viewBox", &format!("-{QUIET_ZONE} -{QUIET_ZONE} {side} {side}"));
    Markup::qr_path().set("d", &path);
}
