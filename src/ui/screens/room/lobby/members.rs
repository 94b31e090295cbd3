//! Who is in a room.

use tetris_app::screens::room::name_of;
use tetris_net::room::{Lobby, LobbyMember, MemberKind, Presence};
use tetris_play::words::{Message, text};

use crate::platform::dom::El;
use crate::ui::output::Ui;
use crate::ui::screens::markup::room_lobby::{Markup, RemoveButton};
use crate::ui::screens::room::connection;

/// Beyond this many, only the host is given the spectators' names.
const SPECTATORS_NAMED: usize = 8;

/// Returns the sign of the member's connection, which only a seated one has.
fn add_member(ui: &Ui, list: &El, lobby: &Lobby, member: &LobbyMember, is_seated: bool) -> Option<El> {
    let (row, name) = (list.add("li"), name_of(lobby, member));
    row.add("bdi").text(&ui.say(name.clone()));
    let remarks = [
        (member.id == lobby.you).then(|| text::ROOM_YOU.into()),
        (Some(member.id) == lobby.host).then(|| text::ROOM_HOST.into()),
        member.rating.map(Message::number),
        (!is_seated).then(|| text::ROOM_IS_WATCHING.into()),
    ];
    row.add("small").text(&ui.say(Message::Joined(" · ", remarks.into_iter().flatten().collect())));
    let sign = is_seated.then(|| connection::add(&row));
    if member.is_ready && !matches!(member.kind, MemberKind::Bot(_)) {
        row.add("b").text(&ui.say(text::ROOM_IS_READY));
    }
    if lobby.is_host() && member.id != lobby.you && member.presence != Presence::Gone {
        let (button, label) = (RemoveButton::add_to(ui, &row).root, ui.say(text::ROOM_REMOVE.with([name])));
        button.set("value", &member.id.to_string()).set("aria-label", &label).set("title", &label);
    }
    sign
}

/// Returns the sign of each seat's connection.
pub fn show(ui: &Ui, lobby: &Lobby) -> Vec<El> {
    let list = Markup::members();
    list.clear();
    let signs = lobby.seats.iter().filter_map(|member| add_member(ui, &list, lobby, member, true)).collect();
    let are_named = lobby.is_host() || lobby.spectators.len() <= SPECTATORS_NAMED;
    if are_named {
        for member in &lobby.spectators {
            add_member(ui, &list, lobby, member, false);
        }
    }
    let count = (!are_named).then(|| text::ROOM_WATCHING.with([Message::number(lobby.spectators.len())]));
    ui.write(&Markup::spectators(), count.as_ref());
    signs
}
