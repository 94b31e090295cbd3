//! A room on the server: its lobby and its rounds. The player's own board is played here at once, as if alone.

mod boards;
mod camera;
mod commands;
mod ending;
mod lead;
mod messages;
mod presets;
mod report;
mod seat_token;
mod waiting;

use tetris_core::Replay;
use tetris_net::room::{self, FromRoom, Lobby, RoomKind, RoomPhase, ToRoom};
use tetris_net::{Refusal, RoomCode, Session, Target, wire};
use tetris_play::game::Match;
use tetris_play::input::{Control, Focus};
use tetris_play::model::OnView;
use tetris_play::settings::address::Parameter;
use tetris_play::words::{Message, text};

pub use self::boards::{Connection, RoundBoards, name_of};
use self::camera::Camera;
pub use self::commands::Command;
pub use self::ending::Ending;
pub use self::lead::Lead;
pub use self::presets::PRESETS;
pub use self::waiting::{can_start_without_others, describe_wait};
use super::screen::Screen;
use crate::context::Context;
use crate::context::effect::{Effect, SocketEvent, SocketId};
use crate::context::online::{self, ServerConnection};
use crate::context::place::Place;
use crate::context::route::Role;
use crate::store::held_seat::{self, HeldSeat};

/// How long a match's last boards stay in view.
const LAST_BOARDS_MS: f64 = 1600.0;

pub struct Room {
    pub code: RoomCode,
    pub ending: Option<Ending>,
    /// Whether the player has pressed Back in mid-match, and is being asked to confirm.
    pub asks_to_leave: bool,
    /// A counter that changes whenever the lobby or the ending may have changed.
    pub revision: u32,
    /// Whom the player has chosen to attack.
    pub aim: Target,
    server: ServerConnection,
    session: Session,
    camera: Camera,
    role: Role,
    /// Whether an event has opened the room over itself, and will close it.
    is_in_event: bool,
    /// The player's own game of the latest round.
    stage: Option<Match>,
    /// The player's games in this match so far, each with whether they won it.
    /// They are kept here because a player who leaves early is sent no record.
    rounds: Vec<(Replay, Option<bool>)>,
    /// Whether the player is marked ready without being asked.
    is_auto_ready: bool,
    expects_company: bool,
    /// Whether the queue has paired the player here, and that match has not begun.
    is_from_queue: bool,
    has_resigned: bool,
    /// Whether the Ready of a hidden tab has been taken back, and the room has yet to answer.
    has_withdrawn: bool,
    shows_round: bool,
    /// The page time until which the last round stays in view, though its match has ended.
    shows_round_until: f64,
    /// Why the last connection was closed.
    refusal: Option<Refusal>,
    lost_at: Option<f64>,
    /// How many seats were last seen taken.
    seated: usize,
}

impl Room {
    /// Joins a room, from text that should hold its code.
    pub(super) fn new(cx: &mut Context, text: &str) -> Result<Room, Message> {
        let code = RoomCode::parse(text).ok_or(text::ONLINE_BAD_CODE)?;
        let role = if cx.take_big_screen() { Role::BigScreen } else { Role::Player };
        cx.request(Effect::FetchLanAddress);
        Ok(Room::join(cx, code, role))
    }

    pub(super) fn in_event(cx: &mut Context, code: RoomCode, role: Role) -> Room {
        Room { is_in_event: true, ..Room::join(cx, code, role) }
    }

    fn join(cx: &mut Context, code: RoomCode, role: Role) -> Room {
        let is_auto_ready = cx.address.autostarts();
        cx.address.forget(Parameter::Autostart);
        Room {
            server: ServerConnection::new(room::path(&code)),
            session: Session::new(seat_token::hello(cx, &code, role, is_auto_ready)),
            aim: Target::default(),
            camera: Camera::default(),
            role,
            is_in_event: false,
            code,
            ending: None,
            asks_to_leave: false,
            revision: 0,
            stage: None,
            rounds: Vec::new(),
            is_auto_ready,
            expects_company: false,
            is_from_queue: false,
            has_resigned: false,
            has_withdrawn: false,
            shows_round: false,
            shows_round_until: f64::MIN,
            refusal: None,
            lost_at: None,
            seated: usize::MAX,
        }
    }

    pub(super) fn expecting_company(self) -> Room {
        Room { expects_company: true, ..self }
    }

    pub(super) fn coming_from_queue(self) -> Room {
        Room { is_from_queue: true, ..self }
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        self.session.lobby.as_ref()
    }

    pub fn place(&self) -> Place {
        Place::Room(self.code.clone())
    }

    pub fn is_big_screen(&self) -> bool {
        self.role == Role::BigScreen
    }

    /// Until the room has answered, its code and the way in are all that there is to go by.
    pub fn kind(&self) -> RoomKind {
        match self.lobby() {
            Some(lobby) => lobby.kind,
            None if self.is_in_event => RoomKind::Fixture,
            None if self.code.may_be_quick() => RoomKind::QuickMatch,
            None => RoomKind::Friends,
        }
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.lobby().is_some_and(|lobby| lobby.phase == RoomPhase::Playing)
    }

    pub fn is_from_queue(&self) -> bool {
        self.is_from_queue
    }

    pub fn name(&self) -> &str {
        &self.session.hello.name
    }

    pub(crate) fn is_named_by(&self, link: &str) -> bool {
        RoomCode::parse(link).as_ref() == Some(&self.code)
    }

    /// Whether the screen shows the round rather than the lobby.
    pub fn shows_round(&self) -> bool {
        self.shows_round
    }

    pub fn is_connected(&self) -> bool {
        self.session.is_connected()
    }

    /// Whether the connection is closed, and will not be tried again by itself.
    pub fn is_turned_away(&self) -> bool {
        self.server.next_wake().is_none()
    }

    pub fn may_try_again(&self) -> bool {
        self.is_turned_away()
            && !matches!(self.refusal, Some(Refusal::Removed | Refusal::NoShow | Refusal::Deleted))
    }

    /// Says why the room is not connected, if it is not.
    pub fn trouble(&self) -> Option<Message> {
        let words = match self.lobby() {
            _ if self.is_connected() => return None,
            Some(_) => text::ROOM_RECONNECTING,
            None if self.server.is_failing() => text::ONLINE_UNREACHABLE,
            None => text::ROOM_CONNECTING,
        };
        Some(self.refusal.map_or(words.into(), online::explain))
    }

    /// Whether leaving now would lose a match.
    pub(crate) fn would_lose_match(&self) -> bool {
        self.lobby().is_some_and(Lobby::is_in_match)
    }

    fn lose_connection(&mut self, cx: &Context) {
        self.session.disconnect();
        self.lost_at.get_or_insert(cx.now);
        self.revision += 1;
    }

    fn flush(&mut self, cx: &mut Context) {
        for message in self.session.poll(self.stage.as_ref().and_then(|stage| stage.own().game()), cx.now) {
            self.server.send(cx, wire::encode(&message));
        }
    }

    /// No rated match may begin in a hidden tab, so hiding it takes back the player's Ready.
    fn withdraw_if_hidden(&mut self, cx: &Context) {
        let is_waiting = |lobby: &Lobby| {
            lobby.is_rated()
                && lobby.phase != RoomPhase::Playing
                && lobby.own_seat().is_some_and(|seat| lobby.seats[seat].is_ready)
        };
        let is_unwatched = cx.device.is_hidden() && self.lobby().is_some_and(is_waiting);
        if !std::mem::replace(&mut self.has_withdrawn, is_unwatched) && is_unwatched {
            self.session.send(ToRoom::Ready(false));
        }
    }

    fn choose_scene(&mut self, cx: &mut Context) {
        let is_on =
            |table: RoundBoards| table.lobby.phase == RoomPhase::Playing || cx.now < self.shows_round_until;
        let shows_round = self.boards().is_some_and(is_on);
        if std::mem::replace(&mut self.shows_round, shows_round) != shows_round {
            cx.layout_revision += 1;
            // What was said in the lobby was about the time before. A player who pressed nothing has yet to read it.
            cx.notices.current.take_if(|_| shows_round && !self.is_auto_ready);
        }
        self.asks_to_leave &= self.would_lose_match();
    }
}

impl Screen for Room {
    fn advance(&mut self, cx: &mut Context) {
        if self.server.advance(cx) {
            self.lose_connection(cx);
        }
        if self.lost_at.is_some_and(|lost| cx.now - lost > held_seat::HELD_MS as f64)
            && self.would_lose_match()
        {
            self.forget_room();
        }
        self.withdraw_if_hidden(cx);
        self.stage.take_if(|_| self.session.round.is_none());
        if let Some((stage, round)) = self.stage.as_mut().zip(self.session.round.as_ref()) {
            stage.sync_to(round.origin());
            stage.advance(cx.player_input());
        }
        self.flush(cx);
        self.camera = self.boards().map_or(self.camera, |table| self.camera.follow(&table, cx.now));
        self.choose_scene(cx);
    }

    fn receive_socket_event(&mut self, cx: &mut Context, id: SocketId, signal: &SocketEvent) {
        match signal {
            _ if !self.server.receive(cx, id, signal) => {}
            SocketEvent::Reachable => {}
            SocketEvent::Opened => self.server.send(cx, wire::encode_hello(&self.session.hello)),
            SocketEvent::Received(bytes) => {
                self.receive_room(cx, wire::decode(bytes).unwrap_or_else(FromRoom::Refused))
            }
            SocketEvent::Closed => self.lose_connection(cx),
        }
    }

    fn next_wake(&self) -> Option<f64> {
        let has_ended = self.lobby().is_some_and(|lobby| lobby.phase != RoomPhase::Playing);
        let shows_round_until = (self.shows_round && has_ended).then_some(self.shows_round_until);
        [self.server.next_wake(), self.session.next_due(), shows_round_until]
            .into_iter()
            .flatten()
            .reduce(f64::min)
    }

    fn keeps_screen_awake(&self) -> bool {
        !self.is_turned_away()
    }

    fn takes(&self, _cx: &Context, control: Control, focus: Focus) -> bool {
        match control {
            Control::Action(_) => self.stage().is_some(),
            Control::Pause => self.would_lose_match() || self.stage().is_some(),
            Control::Restart => !self.shows_round && focus != Focus::Field,
            _ => false,
        }
    }

    fn control(&mut self, cx: &mut Context, control: Control, pressed: bool) {
        match control {
            Control::Action(action) => _ = self.stage_mut().map(|stage| stage.act(action, pressed)),
            // The game cannot pause, and the pause's key is also the one for going back.
            Control::Pause if self.would_lose_match() => self.asks_to_leave ^= true,
            Control::Restart if !self.shows_round => self.session.send(ToRoom::Ready(true)),
            _ => {}
        }
        self.flush(cx);
    }

    fn stage(&self) -> Option<&Match> {
        self.stage.as_ref().filter(|_| self.shows_round)
    }

    fn stage_mut(&mut self) -> Option<&mut Match> {
        self.stage.as_mut().filter(|_| self.shows_round)
    }

    fn on_view(&self) -> Option<OnView<'_>> {
        let table = self.boards()?;
        Some(OnView {
            state: table.game(table.round.own().unwrap_or(table.middle()))?.state(),
            is_paused: false,
        })
    }

    fn keep(&mut self, cx: &mut Context) {
        if self.would_lose_match() {
            // The way back to a fixture is through its event, which will have the player's next.
            let event =
                self.code.fixture().filter(|_| self.kind() == RoomKind::Fixture).map(|(event, _)| event);
            HeldSeat::note(&mut cx.store, event.as_ref().map_or(self.code.as_str(), |event| event.as_str()));
        }
    }

    fn allows_back(&mut self) -> bool {
        self.asks_to_leave = self.would_lose_match() && !self.has_resigned;
        !self.asks_to_leave
    }

    fn leave(&mut self, cx: &mut Context) {
        if self.would_lose_match() {
            HeldSeat::give_up(&mut cx.store);
            let unfinished = self.stage.as_ref().filter(|_| self.round_in_play().is_some());
            let lost = unfinished.map(|stage| (stage.own().replay().clone(), Some(false)));
            ending::keep_rounds(cx, self.rounds.drain(..).chain(lost));
        }
        self.session.send(ToRoom::Leave);
        self.flush(cx);
        self.server.close(cx);
        self.session.hello.resumes = None;
        seat_token::remember(cx, &self.code, &self.session.hello);
    }
}
