//! What a lobby is waiting for.

use tetris_core::Side;
use tetris_net::Format;
use tetris_net::room::{Lobby, LobbyMember, MemberKind, Presence, RoomKind, RoomPhase};
use tetris_play::words::{Message, text};

use super::boards::name_of;

/// More who are awaited than this are counted, and not named.
const MAX_NAMED: usize = 4;

fn is_set(member: &&LobbyMember) -> bool {
    member.is_ready && member.presence == Presence::Here
}

fn is_bot(member: &LobbyMember) -> bool {
    matches!(member.kind, MemberKind::Bot(_))
}

fn has_two_sides<'a>(seats: impl Iterator<Item = &'a LobbyMember>) -> bool {
    Side::group(seats.map(|seat| seat.terms)).len() >= 2
}

/// Whether the host could begin a match now that would not begin by their being ready.
pub fn can_start_without_others(lobby: &Lobby) -> bool {
    let is_in = |seat: &&LobbyMember| is_set(seat) || seat.id == lobby.you;
    lobby.is_host()
        && lobby.phase != RoomPhase::Playing
        && !lobby.present_seats().all(|seat| is_in(&seat))
        && !lobby.present_seats().filter(is_in).all(is_bot)
        && has_two_sides(lobby.present_seats().filter(is_in))
}

/// Where the winner stays on, only the front of the queue is awaited, and then anyone at all.
fn awaited(lobby: &Lobby) -> Vec<&LobbyMember> {
    let unready = || lobby.present_seats().filter(|seat| !is_set(seat));
    let first = unready().find(|seat| lobby.rules.format == Format::WinnerStays && seat.queue == Some(0));
    first.map_or_else(|| unready().collect(), |first| vec![first])
}

pub fn describe_wait(lobby: &Lobby) -> Option<Message> {
    let (seats, awaited) = (|| lobby.present_seats(), awaited(lobby));
    let is_own_turn = lobby.own_seat().is_some_and(|seat| !lobby.seats[seat].is_ready);
    Some(match seats().filter(|seat| seat.id != lobby.you && !is_bot(seat)).find(is_set) {
        _ if lobby.phase == RoomPhase::Playing => return None,
        _ if lobby.kind == RoomKind::Fixture => {
            return (lobby.phase == RoomPhase::Waiting).then(|| text::ROOM_NEEDS_OPPONENT.into());
        }
        _ if seats().count() < 2 && lobby.is_rated() && lobby.phase == RoomPhase::Ended => return None,
        _ if seats().all(is_bot) => text::ROOM_NEEDS_PERSON.into(),
        _ if seats().count() < 2 => text::ROOM_NEEDS_OTHER.into(),
        _ if !has_two_sides(seats()) => text::ROOM_NEEDS_TEAM.into(),
        Some(other) if is_own_turn => text::ROOM_NEEDS_YOU.with([name_of(lobby, other)]),
        None if is_own_turn && lobby.rules.format == Format::WinnerStays => text::ROOM_NEEDS_TWO.into(),
        None if is_own_turn => text::ROOM_NEED_ALL.into(),
        _ if awaited.is_empty() => return None,
        _ if awaited.len() > MAX_NAMED => text::ROOM_NEEDS_MANY.with([Message::number(awaited.len())]),
        _ => {
            let names = awaited.iter().map(|seat| name_of(lobby, seat)).collect();
            text::ROOM_NEEDS_READY.with([Message::Joined(", ", names)])
        }
    })
}
