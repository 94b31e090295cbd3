//! A room as a host page is told of it.

use tetris_net::room::{Lobby, LobbyMember, MemberKind, RoomPhase};
use tetris_play::model::embed::{RoomReport, SeatReport};

use super::{Connection, Room};

/// A host page's program gets the same name whatever the player's language.
fn name_for_host(member: &LobbyMember) -> String {
    match member.kind {
        MemberKind::Person => member.name.clone(),
        MemberKind::Program => format!("{} (bot)", member.name),
        MemberKind::Bot(level) => format!("Bot {level}"),
    }
}

impl Room {
    pub(crate) fn report(&self) -> RoomReport {
        let (lobby, table) = (self.lobby(), self.boards());
        let report = |(seat, member): (usize, &LobbyMember)| SeatReport {
            name: name_for_host(member),
            wins: member.wins.into(),
            is_connected: !matches!(self.connection(seat), Connection::Away | Connection::Gone),
            state: table
                .as_ref()
                .zip(member.board)
                .and_then(|(table, board)| Some(table.game(board.into())?.state().snapshot())),
        };
        RoomReport {
            phase: lobby.map_or(RoomPhase::Waiting, |lobby| lobby.phase).name(),
            seat: lobby.and_then(Lobby::own_seat),
            seats: lobby.iter().flat_map(|lobby| lobby.seats.iter().enumerate()).map(report).collect(),
        }
    }
}
