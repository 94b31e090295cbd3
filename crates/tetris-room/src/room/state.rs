//! A room's data, and the questions that every other part of it asks.

use rand::SeedableRng;
use rand::rngs::StdRng;
use sha2::{Digest, Sha256};
use tetris_net::event::{FixtureId, Outcome};
use tetris_net::room::{FromRoom, MatchResult, MemberKind, RoomKind, RoomPhase};
use tetris_net::wire::PING_INTERVAL_MS;
use tetris_net::{EventCode, MatchId, RoomRules};

use super::member::Member;
use crate::output::RoomOutput;
use crate::queue::RatedPlayer;
use crate::report::FixtureResult;
use crate::secret_hash::SecretHash;
use crate::server_match::ServerMatch;
use crate::types::{ConnectionId, ServerTime};

pub struct RoomConfig {
    /// A random number that changes whenever the server is restarted.
    pub server_run: u32,
    /// Seeds the pieces, the garbage holes and the ids of matches. No client may learn it.
    pub seed: [u8; 32],
    /// This makes it the room of a quick match, or of a fixture.
    pub pair: Option<Pairing>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// These are the only two who may play.
    pub players: [RatedPlayer; 2],
    /// Until this time, the two are seated as ready, since the server has sent them. Once the pairing has been
    /// used it is `None`, and a match takes a press from each.
    pub begins_by: Option<ServerTime>,
    /// Without one, it is a quick match.
    pub fixture: Option<ArrangedFixture>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArrangedFixture {
    pub event: EventCode,
    pub id: FixtureId,
    pub rules: RoomRules,
}

pub(super) enum Stage {
    Waiting,
    Round,
    /// The next round begins at this time.
    BetweenRounds(ServerTime),
    /// The result is held back until the match is stored, or at most until this time.
    Storing(MatchResult, ServerTime),
    Ended(MatchResult),
}

pub struct Room {
    pub(super) server_run: u32,
    pub(super) pair: Option<Pairing>,
    /// The rated match that waits for the server's answer to its claim.
    pub(super) claim: Option<MatchId>,
    /// The key of whoever was host before a restart, and the time until which they can be so again.
    pub(super) former_host: Option<(SecretHash, ServerTime)>,
    /// The id of a host who has had a seat, and so stays host if they give it up to watch.
    pub(super) settled_host: Option<u32>,
    pub(super) random: StdRng,
    /// A match's id is made before it is played, so it does not come from the generator of the garbage holes.
    pub(super) id_random: StdRng,
    pub(super) rules: RoomRules,
    /// The members, in the order in which they joined.
    pub(super) members: Vec<Member>,
    /// The tokens and keys of those whom the host has removed.
    pub(super) banned: Vec<SecretHash>,
    pub(super) stage: Stage,
    pub(super) latest_match: Option<ServerMatch>,
    pub(super) last_id: u32,
    pub(super) last_turn: u32,
    /// In a round of more than two, the time at which the input that has gathered is sent on.
    pub(super) next_relay: Option<ServerTime>,
    /// The latest epoch that any board has been given.
    pub(super) epochs: u32,
    pub(super) next_ping: ServerTime,
    pub(super) pinged_at: ServerTime,
    pub(super) is_closing: bool,
    /// Something that the lobby shows has changed since it was last sent.
    pub(super) lobby_changed: bool,
    /// The phase that the last lobby showed. A change of phase is sent at once, whatever the rate limit.
    pub(super) announced_phase: RoomPhase,
    /// Each lobby that is sent moves this time on by one interval, which is how their rate is limited.
    pub(super) lobby_quota: ServerTime,
    pub(super) output: Vec<RoomOutput>,
}

impl Room {
    pub fn new(RoomConfig { server_run, seed, pair }: RoomConfig, now: ServerTime) -> Room {
        let rules = pair.as_ref().and_then(|pair| Some(pair.fixture.as_ref()?.rules)).unwrap_or_default();
        Room {
            server_run,
            pair,
            claim: None,
            former_host: None,
            settled_host: None,
            random: StdRng::from_seed(seed),
            id_random: StdRng::from_seed(Sha256::digest(seed).into()),
            rules,
            members: Vec::new(),
            banned: Vec::new(),
            stage: Stage::Waiting,
            latest_match: None,
            last_id: 0,
            last_turn: 0,
            next_relay: None,
            epochs: 0,
            pinged_at: 0,
            next_ping: now + ServerTime::from(PING_INTERVAL_MS),
            is_closing: false,
            lobby_changed: false,
            announced_phase: RoomPhase::Waiting,
            lobby_quota: now,
            output: Vec::new(),
        }
    }

    pub fn take_output(&mut self) -> std::vec::Drain<'_, RoomOutput> {
        self.output.drain(..)
    }

    /// Whether the room can be closed: nobody is in it or expected back, and no match is unfinished.
    pub fn is_abandoned(&self) -> bool {
        self.phase() != RoomPhase::Playing && !self.members.iter().any(Member::is_client)
    }

    pub fn is_playing(&self) -> bool {
        self.phase() == RoomPhase::Playing
    }

    pub fn kind(&self) -> RoomKind {
        match &self.pair {
            None => RoomKind::Friends,
            Some(Pairing { fixture: None, .. }) => RoomKind::QuickMatch,
            Some(_) => RoomKind::Fixture,
        }
    }

    pub(super) fn fixture_result(&self, outcome: Outcome) -> Option<FixtureResult> {
        let ArrangedFixture { event, id, .. } = self.pair.as_ref()?.fixture.clone()?;
        Some(FixtureResult { event, id, outcome })
    }

    pub(super) fn is_in_match(&self, member: &Member) -> bool {
        member.is_seated && member.board.is_some() && self.is_playing()
    }

    /// The two players, if the server has chosen them.
    pub fn pair(&self) -> Option<&[RatedPlayer; 2]> {
        self.pair.as_ref().map(|pair| &pair.players)
    }

    pub(super) fn is_pairing_unused(&self) -> bool {
        self.pair.as_ref().is_some_and(|pair| pair.begins_by.is_some())
    }

    pub(super) fn use_pairing(&mut self) {
        self.pair.iter_mut().for_each(|pair| pair.begins_by = None);
    }

    pub(super) fn phase(&self) -> RoomPhase {
        match self.stage {
            Stage::Waiting => RoomPhase::Waiting,
            Stage::Round | Stage::BetweenRounds(_) | Stage::Storing(..) => RoomPhase::Playing,
            Stage::Ended(_) => RoomPhase::Ended,
        }
    }

    pub(super) fn find(&self, connection: ConnectionId) -> Option<usize> {
        self.members.iter().position(|member| member.connection() == Some(connection))
    }

    /// The next host is the seated person who has been here longest, or with none seated, any. A host stays so while
    /// they reload the page.
    pub(super) fn host(&self) -> Option<&Member> {
        let people =
            self.members.iter().filter(|member| member.kind == MemberKind::Person && member.is_client());
        let host = people.min_by_key(|member| (Some(member.id) != self.settled_host, !member.is_seated));
        host.filter(|_| self.pair.is_none())
    }

    pub(super) fn settle_host(&mut self) {
        self.settled_host =
            self.host().filter(|host| host.is_seated).map(|host| host.id).or(self.settled_host);
    }

    pub(super) fn send(&mut self, connection: ConnectionId, message: FromRoom) {
        self.output.push(RoomOutput::Send(vec![connection], message));
    }

    pub(super) fn send_to_all(&mut self, message: FromRoom) {
        self.output
            .push(RoomOutput::Send(self.members.iter().filter_map(Member::connection).collect(), message));
    }
}
