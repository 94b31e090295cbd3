//! A room. It is told of connections, messages and the time, and leaves what is to be done in [`Room::take_output`].

mod commands;
mod member;
mod membership;
mod play;

use rand::SeedableRng;
use rand::rngs::StdRng;
use tetris_net::room::{FromRoom, Lobby, MatchResult, Ping, RoomPhase};
use tetris_net::wire::PING_INTERVAL_MS;
use tetris_net::{MatchId, Refusal, RoomRules};

use self::member::{Member, Status};
use crate::server_match::ServerMatch;
use crate::{ConnectionId, GarbageTotals, RatedPlayer, SecretHash, ServerTime};

/// So that no member can flood the rest, they are sent a lobby only this often, after a burst.
const LOBBY_MS: ServerTime = 250;
const LOBBY_BURST_MS: ServerTime = 20 * LOBBY_MS;

pub struct RoomConfig {
    /// The number of this run of the server.
    pub server_run: u32,
    /// Of the pieces, the holes and the matches' ids. No client may know it.
    pub seed: [u8; 32],
    /// For a quick match: the only two who may play.
    pub pair: Option<[RatedPlayer; 2]>,
}

#[derive(Debug)]
pub enum RoomOutput {
    Send(Vec<ConnectionId>, FromRoom),
    /// After what it has been sent.
    Close(ConnectionId),
    /// To be answered with [`Room::stored`].
    Store(MatchReport),
    RoundOver(GarbageTotals),
}

/// A match that has ended.
#[derive(Clone, Debug)]
pub struct MatchReport {
    pub id: MatchId,
    /// A match record, as text.
    pub record: String,
    /// Each board's key and name, unless it is the server's bot.
    pub players: Vec<Option<(SecretHash, String)>>,
    pub winner: Option<u8>,
    pub is_rated: bool,
}

enum Stage {
    Waiting,
    Round,
    /// Until the next round begins.
    Interval(ServerTime),
    /// Nobody is told of the end until the match is stored, or until this time.
    Storing(MatchResult, ServerTime),
    Ended(MatchResult),
}

pub struct Room {
    server_run: u32,
    pair: Option<[RatedPlayer; 2]>,
    random: StdRng,
    rules: RoomRules,
    /// In the order in which they came.
    members: Vec<Member>,
    /// The tokens and keys of those whom the host has removed.
    barred: Vec<SecretHash>,
    stage: Stage,
    /// The latest match.
    latest_match: Option<ServerMatch>,
    last_id: u32,
    epochs: u32,
    opened: ServerTime,
    next_ping: ServerTime,
    is_closing: bool,
    /// Something that the lobby shows has changed.
    has_news: bool,
    /// The phase that the last lobby showed, and when those so far will have been paid for.
    told: (RoomPhase, ServerTime),
    output: Vec<RoomOutput>,
}

impl Room {
    pub fn new(RoomConfig { server_run, seed, pair }: RoomConfig, now: ServerTime) -> Room {
        Room {
            server_run,
            pair,
            random: StdRng::from_seed(seed),
            rules: RoomRules::default(),
            members: Vec::new(),
            barred: Vec::new(),
            stage: Stage::Waiting,
            latest_match: None,
            last_id: 0,
            epochs: 0,
            opened: now,
            next_ping: now + ServerTime::from(PING_INTERVAL_MS),
            is_closing: false,
            has_news: false,
            told: (RoomPhase::Waiting, now),
            output: Vec::new(),
        }
    }

    pub fn take_output(&mut self) -> std::vec::Drain<'_, RoomOutput> {
        self.output.drain(..)
    }

    /// When [`Room::advance`] must next be called.
    pub fn next_due(&self) -> ServerTime {
        let own = match self.stage {
            Stage::Round => self.latest_match.as_ref().and_then(|latest_match| latest_match.round.next_due()),
            Stage::Interval(due) | Stage::Storing(_, due) => Some(due),
            Stage::Waiting | Stage::Ended(_) => None,
        };
        let owed = self
            .members
            .iter()
            .filter(|member| self.is_owed_round(member))
            .map(|member| member.next_snapshot);
        owed.chain(own).chain(self.has_news.then(|| self.next_lobby())).fold(self.next_ping, ServerTime::min)
    }

    /// Does whatever is due, and whatever follows from what it has been told.
    pub fn advance(&mut self, now: ServerTime) {
        let is_pulse = now >= self.next_ping;
        if is_pulse {
            self.next_ping = now + ServerTime::from(PING_INTERVAL_MS);
            self.see_who_is_here(now);
        }
        self.play_on(now);
        if self.is_closing && self.phase() != RoomPhase::Playing {
            self.tell_lobby();
            self.turn_all_out(Refusal::Closing);
        }
        if self.has_news && (now >= self.next_lobby() || self.told.0 != self.phase()) {
            self.told.1 = self.told.1.max(now) + LOBBY_MS;
            self.tell_lobby();
        }
        self.tell_rounds(now);
        if is_pulse {
            self.ping(now);
        }
    }

    /// The server is stopping. A round in play is finished, and no other begins.
    pub fn close(&mut self, now: ServerTime) {
        self.is_closing = true;
        self.advance(now);
    }

    /// Nobody is in it or is expected back, and it has nothing left to store.
    pub fn is_abandoned(&self) -> bool {
        self.phase() != RoomPhase::Playing && !self.members.iter().any(Member::is_client)
    }

    pub fn is_playing(&self) -> bool {
        self.phase() == RoomPhase::Playing
    }

    /// For a quick match: its two players.
    pub fn pair(&self) -> Option<&[RatedPlayer; 2]> {
        self.pair.as_ref()
    }

    /// How many of its seats the server's own bots have.
    pub fn bots(&self) -> usize {
        self.members.iter().filter(|member| member.status == Status::Bot).count()
    }

    fn phase(&self) -> RoomPhase {
        match self.stage {
            Stage::Waiting => RoomPhase::Waiting,
            Stage::Round | Stage::Interval(_) | Stage::Storing(..) => RoomPhase::Playing,
            Stage::Ended(_) => RoomPhase::Ended,
        }
    }

    fn send(&mut self, connection: ConnectionId, message: FromRoom) {
        self.output.push(RoomOutput::Send(vec![connection], message));
    }

    fn send_to_all(&mut self, message: FromRoom) {
        self.output
            .push(RoomOutput::Send(self.members.iter().filter_map(Member::connection).collect(), message));
    }

    fn ping(&mut self, now: ServerTime) {
        let round = self
            .latest_match
            .as_ref()
            .filter(|_| matches!(self.stage, Stage::Round))
            .map(|latest_match| &latest_match.round);
        let clock = round.map(|round| round.clock(now) as i32);
        let delays =
            self.members.iter().filter(|member| member.is_seated).map(|member| member.delay).collect();
        self.send_to_all(FromRoom::Ping(Ping { stamp: now as u16, clock, delays }));
    }

    fn next_lobby(&self) -> ServerTime {
        self.told.1.saturating_sub(LOBBY_BURST_MS)
    }

    fn tell_lobby(&mut self) {
        if std::mem::take(&mut self.has_news) {
            self.told.0 = self.phase();
            (0..self.members.len()).for_each(|index| self.show_lobby(index));
        }
    }

    /// A player has no use for the list of spectators during a match, and needs their line for it.
    fn show_lobby(&mut self, index: usize) {
        let (reader, phase) = (&self.members[index], self.phase());
        let Some(connection) = reader.connection() else { return };
        let list = |is_seated: bool| {
            let members = self.members.iter().filter(|member| member.is_seated == is_seated);
            members.map(|member| member.describe(self.latest_match.as_ref())).collect()
        };
        let lobby = Lobby {
            server_run: self.server_run,
            phase,
            rules: self.rules,
            is_rated: self.pair.is_some(),
            seats: list(true),
            spectators: if reader.is_seated && phase == RoomPhase::Playing {
                Vec::new()
            } else {
                list(false)
            },
            you: reader.id,
            host: self.host(),
        };
        self.send(connection, FromRoom::Lobby(Box::new(lobby)));
    }
}
