//! Who is in a room.

use tetris_app::screens::room::{Connection, Room, name_of};
use tetris_app::stats::places::{describe_handicap, team_name};
use tetris_net::room::{Lobby, LobbyMember, MemberKind, Presence};
use tetris_play::words::{Message, text};

use crate::platform::dom::El;
use crate::ui::components::list::List;
use crate::ui::components::places;
use crate::ui::output::Ui;
use crate::ui::screens::markup::room_lobby::{Markup, RemoveButton, TeamButton};
use crate::ui::screens::room::connection;
use crate::ui::shown::Shown;

/// Beyond this many, only the host is given the spectators' names.
const SPECTATORS_NAMED: usize = 8;

#[derive(PartialEq)]
struct MemberRow {
    id: u32,
    name: Message,
    remarks: Vec<Message>,
    seat: Option<usize>,
    is_ready: bool,
    team: Option<u8>,
    can_change_team: bool,
    can_remove: bool,
}

pub struct Members {
    list: List<MemberRow>,
    connections: Shown<Vec<Connection>>,
}

fn describe_turn(ahead: u8) -> Message {
    match ahead {
        0 | 1 => text::ROOM_UP_NEXT.into(),
        _ => text::ROOM_IN_QUEUE.with([text::ORDINAL.with([Message::number(ahead - 1)])]),
    }
}

impl MemberRow {
    fn new(lobby: &Lobby, member: &LobbyMember, seat: Option<usize>) -> MemberRow {
        let (is_own, is_there) = (member.id == lobby.you, member.presence != Presence::Gone);
        let remarks = [
            is_own.then(|| text::ROOM_YOU.into()),
            (Some(member.id) == lobby.host).then(|| text::ROOM_HOST.into()),
            member.rating.map(Message::number),
            member.queue.map(describe_turn),
            seat.map_or(Some(text::ROOM_IS_WATCHING.into()), |_| describe_handicap(member.terms)),
        ];
        MemberRow {
            id: member.id,
            name: name_of(lobby, member),
            remarks: remarks.into_iter().flatten().collect(),
            seat,
            is_ready: member.is_ready && !matches!(member.kind, MemberKind::Bot(_)),
            team: seat.and(member.terms.team),
            can_change_team: is_there && (is_own || lobby.is_host()),
            can_remove: lobby.is_host() && !is_own && is_there,
        }
    }

    fn fill(&self, ui: &Ui, row: &El) {
        let (id, words) = (self.id.to_string(), row.add("div"));
        words.add("bdi").text(&ui.say(self.name.clone()));
        words.add("small").text(&ui.say(Message::Joined(" · ", self.remarks.clone())));
        connection::add(row).show(self.seat.is_some());
        if self.is_ready {
            row.add("b").text(&ui.say(text::ROOM_IS_READY));
        }
        if let Some(team) = self.team {
            let button = TeamButton::add_to(ui, row).root;
            let label = ui.say(text::ROOM_CHANGE_TEAM.with([self.name.clone(), team_name(team)]));
            places::mark_team(&button, self.team).set("value", &id).set("aria-label", &label);
            button.toggle("disabled", !self.can_change_team).text(&ui.say(team_name(team)));
        }
        if self.can_remove {
            let label = ui.say(text::ROOM_REMOVE.with([self.name.clone()]));
            RemoveButton::add_to(ui, row)
                .root
                .set("value", &id)
                .set("aria-label", &label)
                .set("title", &label);
        }
    }
}

impl Members {
    pub fn mount() -> Members {
        Members { list: List::new(Markup::members()), connections: Shown::default() }
    }

    pub fn show(&mut self, ui: &Ui, room: &Room, lobby: &Lobby) {
        let mut seats: Vec<_> = lobby.seats.iter().enumerate().collect();
        seats.sort_by_key(|(_, member)| member.queue.unwrap_or(u8::MAX));
        let watching = if room.is_big_screen() { &[] } else { &lobby.spectators[..] };
        let are_named = lobby.is_host() || watching.len() <= SPECTATORS_NAMED;
        let seated = seats.into_iter().map(|(seat, member)| MemberRow::new(lobby, member, Some(seat)));
        let named = watching.iter().filter(|_| are_named).map(|member| MemberRow::new(lobby, member, None));
        self.list.show(seated.chain(named), |row, member| member.fill(ui, row));
        let count = (!are_named).then(|| text::ROOM_WATCHING.with([Message::number(watching.len())]));
        ui.write(&Markup::spectators(), count.as_ref());
        self.connections.forget();
    }

    pub fn show_connections(&mut self, ui: &Ui, room: &Room) {
        let seated =
            || self.list.rows().filter_map(|(member, row)| Some((room.connection(member.seat?), row)));
        if self.connections.changes_to(&seated().map(|(quality, _)| quality).collect()) {
            for (quality, row) in seated() {
                row.children().get(1).into_iter().for_each(|sign| connection::show(ui, sign, quality));
            }
        }
    }
}
