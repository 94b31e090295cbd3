//! A room's round as the player sees it: whose each board is, whom they attack, and how it stands.

use tetris_core::{Game, Mode};
use tetris_net::ClientRound;
use tetris_net::room::{Lobby, LobbyMember, MemberKind, Presence};
use tetris_play::model::embed::{RoomReport, SeatReport};
use tetris_play::words::{Message, text};

use super::Room;
use crate::stats::lineup::name_bot;

/// A round trip longer than this delays garbage noticeably.
const SLOW_MS: u16 = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connection {
    /// The round trip in ms, once that is known.
    Good(Option<u16>),
    Slow(u16),
    Away,
    Gone,
    /// The server's own bot needs no connection.
    Needless,
}

impl Connection {
    /// Returns the name by which the style sheet knows this state.
    pub fn name(self) -> &'static str {
        match self {
            Connection::Good(_) => "good",
            Connection::Slow(_) => "slow",
            Connection::Away | Connection::Gone => "lost",
            Connection::Needless => "",
        }
    }

    pub fn words(self) -> Option<Message> {
        match self {
            Connection::Good(Some(ms)) | Connection::Slow(ms) => {
                Some(text::ROOM_DELAY.with([Message::number(ms)]))
            }
            Connection::Away => Some(text::ROOM_AWAY.into()),
            Connection::Gone => Some(text::ROOM_GONE.into()),
            Connection::Good(None) | Connection::Needless => None,
        }
    }
}

/// Returns a member's name, marked so that no bot passes for a person.
pub fn name_of(lobby: &Lobby, member: &LobbyMember) -> Message {
    match member.kind {
        _ if member.name.is_empty() && !matches!(member.kind, MemberKind::Bot(_)) => {
            text::ROOM_DELETED.into()
        }
        MemberKind::Person => member.name.as_str().into(),
        MemberKind::Program => text::ROOM_PROGRAM.with([member.name.as_str().into()]),
        MemberKind::Bot(level) => {
            let level_of = |seat: &LobbyMember| {
                if let MemberKind::Bot(level) = seat.kind { Some(level.into()) } else { None }
            };
            let seat = lobby.seats.iter().position(|seat| seat.id == member.id).unwrap_or_default();
            name_bot(level.into(), seat, lobby.seats.iter().map(level_of))
        }
    }
}

/// A host page's program gets the same name whatever the player's language.
fn name_for_host(member: &LobbyMember) -> String {
    match member.kind {
        MemberKind::Person => member.name.clone(),
        MemberKind::Program => format!("{} (bot)", member.name),
        MemberKind::Bot(level) => format!("Bot {level}"),
    }
}

pub struct RoundBoards<'a> {
    room: &'a Room,
    pub lobby: &'a Lobby,
    pub round: &'a ClientRound,
}

impl<'a> RoundBoards<'a> {
    pub fn game(&self, board: usize) -> Option<&'a Game> {
        let own = self.room.stage.as_ref().filter(|_| self.round.own() == Some(board));
        own.and_then(|stage| stage.own().game()).or(Some(self.round.boards.get(board)?.game()))
    }

    /// Returns the board in the middle of the screen: the player's own, or else the first.
    pub fn middle(&self) -> usize {
        self.round.own().unwrap_or(0)
    }

    /// Returns the other boards, in the order in which the middle one attacks them.
    pub fn others(&self) -> impl Iterator<Item = usize> + use<> {
        (self.middle() + 1..self.round.boards.len()).chain(0..self.middle())
    }

    /// Returns the member who has this board, with their seat's index.
    pub fn member(&self, board: usize) -> Option<(usize, &'a LobbyMember)> {
        self.lobby.seats.iter().enumerate().find(|(_, member)| member.board == Some(board as u8))
    }

    pub fn name(&self, board: usize) -> Message {
        let unknown = || text::MATCH_PLAYER.with([Message::number(board + 1)]);
        self.member(board).map_or_else(unknown, |(_, member)| name_of(self.lobby, member))
    }

    pub fn wins(&self, board: usize) -> u8 {
        self.member(board).map_or(0, |(_, member)| member.wins)
    }

    pub fn connection(&self, board: usize) -> Connection {
        self.member(board).map_or(Connection::Gone, |(seat, _)| self.room.connection(seat))
    }

    pub fn is_standing(&self, board: usize) -> bool {
        self.game(board).is_some_and(|game| game.state().is_playing())
            && self.connection(board) != Connection::Gone
    }

    /// The board that the middle one attacks, where that needs saying.
    pub fn target(&self) -> Option<usize> {
        let has_choice =
            self.round.boards.len() > 2 && self.game(self.middle())?.state().config().mode() == Mode::Versus;
        self.others()
            .find(|&board| self.is_standing(board))
            .filter(|_| has_choice && self.is_standing(self.middle()))
    }

    /// The words over the middle board.
    pub fn banner(&self) -> Option<Message> {
        let Some(verdict) = &self.round.result else {
            return self.round.own().filter(|&own| !self.is_standing(own)).map(|own| {
                let is_lost =
                    self.game(own).is_some_and(|game| game.state().phase() == tetris_core::Phase::Over);
                if is_lost { text::ROOM_OUT } else { text::RESULT_DONE }.into()
            });
        };
        Some(match verdict.winner.map(usize::from) {
            None => text::VERSUS_DRAWN.into(),
            winner if winner == self.round.own() => text::VERSUS_WON.into(),
            Some(winner) => text::ROOM_ROUND_WINNER.with([self.name(winner)]),
        })
    }
}

impl Room {
    /// Returns the boards of the latest round.
    pub fn boards(&self) -> Option<RoundBoards<'_>> {
        Some(RoundBoards { room: self, lobby: self.lobby()?, round: self.session.round.as_ref()? })
    }

    pub fn connection(&self, seat: usize) -> Connection {
        let Some((lobby, member)) = self.lobby().and_then(|lobby| Some((lobby, lobby.seats.get(seat)?)))
        else {
            return Connection::Gone;
        };
        match (member.presence, self.session.delays.get(seat).copied().filter(|&delay| delay > 0)) {
            (Presence::Gone, _) => Connection::Gone,
            _ if matches!(member.kind, MemberKind::Bot(_)) => Connection::Needless,
            (Presence::Away, _) => Connection::Away,
            _ if member.id == lobby.you && !self.session.is_connected() => Connection::Away,
            (_, Some(delay)) if delay > SLOW_MS => Connection::Slow(delay),
            (_, delay) => Connection::Good(delay),
        }
    }

    /// Describes the room for a host page.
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
            phase: lobby.map_or(tetris_net::room::RoomPhase::Waiting, |lobby| lobby.phase).name(),
            seat: lobby.and_then(Lobby::own_seat),
            seats: lobby.iter().flat_map(|lobby| lobby.seats.iter().enumerate()).map(report).collect(),
        }
    }
}
