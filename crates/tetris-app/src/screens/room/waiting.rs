//! What a lobby is waiting for.

use tetris_net::room::{Lobby, LobbyMember, MemberKind, Presence, RoomPhase};
use tetris_play::words::{Message, text};

use super::boards::name_of;

pub fn describe_wait(lobby: &Lobby) -> Option<Message> {
    let seats = || lobby.seats.iter().filter(|member| member.presence != Presence::Gone);
    let is_set = |member: &&LobbyMember| member.is_ready && member.presence == Presence::Here;
    let is_bot = |member: &LobbyMember| matches!(member.kind, MemberKind::Bot(_));
    let is_own_turn = lobby.own_seat().is_some_and(|seat| !lobby.seats[seat].is_ready);
    let awaited: Vec<_> = seats().filter(|seat| !is_set(seat)).map(|seat| name_of(lobby, seat)).collect();
    Some(match seats().filter(|seat| seat.id != lobby.you && !is_bot(seat)).find(is_set) {
        _ if lobby.phase == RoomPhase::Playing => return None,
        _ if seats().count() < 2 && lobby.is_rated && lobby.phase == RoomPhase::Ended => return None,
        _ if seats().all(is_bot) => text::ROOM_NEEDS_PERSON.into(),
        _ if seats().count() < 2 => text::ROOM_NEEDS_OTHER.into(),
        Some(other) if is_own_turn => text::ROOM_NEEDS_YOU.with([name_of(lobby, other)]),
        None if is_own_turn => text::ROOM_NEED_ALL.into(),
        _ if awaited.is_empty() => return None,
        _ => text::ROOM_NEEDS_READY.with([Message::Joined(", ", awaited)]),
    })
}
