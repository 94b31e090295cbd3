//! The link of a room, an event or a club, to copy and to scan.

use std::fmt::Write;

use qrcodegen::{QrCode, QrCodeEcc};
use tetris_app::context::place::Place;
use tetris_play::words::Text;

use super::markup::invitation::InvitationCard;
use crate::platform::address;
use crate::platform::dom::El;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;

/// The standard asks for this many blank modules round a code.
const QUIET_ZONE: i32 = 4;

pub struct Invitation {
    card: InvitationCard,
    place: Place,
    lan_address: Shown<Option<String>>,
}

impl Invitation {
    pub fn mount(ui: &Ui, parent: &El, place: Place, words: Text) -> Invitation {
        let card = InvitationCard::add_to(ui, parent.clear());
        card.words().text(&ui.say(words));
        card.big_screen().show(!matches!(place, Place::Club(_))).set("href", &place.big_screen_query());
        Invitation { card, place, lan_address: Shown::default() }
    }

    /// Makes it stand out, for someone who has nobody to play yet.
    pub fn set_needed(&self, is_needed: bool) {
        self.card.root.toggle("data-needed", is_needed);
        self.card.copy().set("class", if is_needed { "by-hand primary" } else { "by-hand" });
    }

    pub fn draw(&mut self, ui: &Ui) {
        let (card, lan_address) = (&self.card, &ui.cx().lan_address);
        if !self.lan_address.changes_to(lan_address) {
            return;
        }
        let link = &address::link(lan_address.as_deref(), &self.place.query());
        card.link().set_value(link);
        card.copy().set("value", link);
        card.address().text(link.split_once("://").map_or(link, |(_, rest)| rest));
        card.loopback_note().show(address::is_loopback() && lan_address.is_none());
        let code = QrCode::encode_text(link, QrCodeEcc::Low).ok();
        card.qr_code().show(code.is_some());
        let Some(code) = code else { return };
        let mut path = String::new();
        for y in 0..code.size() {
            (0..code.size())
                .filter(|&x| code.get_module(x, y))
                .for_each(|x| _ = write!(path, "M{x} {y}h1v1h-1z"));
        }
        let side = code.size() + 2 * QUIET_ZONE;
        card.qr_code().set("viewBox", &format!("-{QUIET_ZONE} -{QUIET_ZONE} {side} {side}"));
        card.qr_path().set("d", &path);
    }
}
