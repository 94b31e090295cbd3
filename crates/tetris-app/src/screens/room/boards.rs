//! A room's round as the player sees it: whose each board is, whom they attack, and how it stands.

use std::ops::Range;

use tetris_core::{Game, Phase, Side};
use tetris_net::room::{Lobby, LobbyMember, MemberKind, Presence};
use tetris_net::{ClientRound, Contest};
use tetris_play::words::{Message, text};

use super::Room;
use crate::stats::lineup::name_bot;
use crate::stats::places::team_name;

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

    pub fn all(&self) -> Range<usize> {
        0..self.round.boards.len()
    }

    /// Returns the board in the middle of the screen.
    pub fn middle(&self) -> usize {
        self.room.camera.board
    }

    /// Whether the player has chosen that board, so that the view no longer follows the action.
    pub fn is_middle_chosen(&self) -> bool {
        self.room.camera.is_chosen
    }

    /// Returns the boards beside the middle. Among many they keep their places, whichever of them the middle shows.
    pub fn others(&self) -> Vec<usize> {
        let left_out = self.round.own().or((self.all().len() <= 2).then_some(self.middle()));
        let Some(first) = left_out else { return self.all().collect() };
        let mut others: Vec<_> = (first + 1..self.all().end).chain(0..first).collect();
        others.sort_by_key(|&board| (self.round.side_of(first).has(board), self.round.terms[board].team));
        others
    }

    /// Returns the member who has this board, with their seat's index.
    pub fn member(&self, board: usize) -> Option<(usize, &'a LobbyMember)> {
        self.lobby.seats.iter().enumerate().find(|(_, member)| member.board == Some(board as u8))
    }

    pub fn name(&self, board: usize) -> Message {
        let unknown = || text::MATCH_PLAYER.with([Message::number(board + 1)]);
        self.member(board).map_or_else(unknown, |(_, member)| name_of(self.lobby, member))
    }

    pub fn side_name(&self, side: Side) -> Message {
        let team = self.round.terms.get(side.first()).and_then(|terms| terms.team);
        team.map_or_else(|| self.name(side.first()), team_name)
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

    /// Whether the board has topped out or been left. One that has reached its goal is neither out nor standing.
    pub fn is_out(&self, board: usize) -> bool {
        self.game(board).is_none_or(|game| game.state().phase() == Phase::Over)
            || self.connection(board) == Connection::Gone
    }

    /// Whether the player has a board that stands, in a round that is not over.
    pub fn is_in_play(&self) -> bool {
        self.round.result.is_none() && self.round.own().is_some_and(|own| self.is_standing(own))
    }

    /// Whether the player is in a fight with more than one opponent.
    pub fn can_aim(&self) -> bool {
        let opponents = |own| self.all().len() - self.round.side_of(own).seats().count();
        self.contest() == Contest::Fight
            && self.is_in_play()
            && self.round.own().is_some_and(|own| opponents(own) > 1)
    }

    /// Whether pressing a board would attack it, or bring it to the middle.
    pub fn can_choose(&self, board: usize) -> bool {
        match self.round.own() {
            _ if !self.is_standing(board) => false,
            Some(own) if self.is_in_play() => self.can_aim() && !self.round.side_of(own).has(board),
            own => own.is_none() || self.all().len() > 2,
        }
    }

    /// The board that the player attacks, where that needs saying.
    pub fn target(&self) -> Option<usize> {
        let own = self.round.own().filter(|_| self.can_aim())?;
        let standing = |board| Some(self.game(board).filter(|_| self.is_standing(board))?.state());
        self.room.aim.choose((own, self.round.side_of(own)), self.all().len(), standing)
    }

    /// The words over the middle board.
    pub fn banner(&self) -> Option<Message> {
        let Some(verdict) = &self.round.result else {
            let own = self.round.own().filter(|&own| own == self.middle() && !self.is_standing(own))?;
            return Some(if self.is_out(own) { text::ROOM_OUT } else { text::RESULT_DONE }.into());
        };
        Some(match verdict.ranking.winner() {
            None => text::VERSUS_DRAWN.into(),
            winner if winner == self.round.own().map(Side::alone) => text::VERSUS_WON.into(),
            Some(winner) => text::ROOM_ROUND_WINNER.with([self.side_name(winner)]),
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
}
