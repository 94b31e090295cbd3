//! What the player can ask of a room.

use tetris_net::room::{self, ToRoom};
use tetris_net::{RoomRules, Target};

use super::{Ending, Room};
use crate::context::online::ServerConnection;
use crate::context::place::Place;
use crate::context::route::{Navigation, ReviewedSide, Route};
use crate::context::{Context, identity};
use crate::screens::room::camera::Camera;
use crate::screens::screen::Commands;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Ready(bool),
    Rename(String),
    Sit(bool),
    SetRules(RoomRules),
    AddBot(u8),
    /// Removes the member with this id from the room.
    Remove(u32),
    /// Moves the member with this id to the next team.
    ChangeTeam(u32),
    SetHandicap(u32, u8),
    SuggestHandicaps,
    ClearHandicaps,
    /// Begins without those who are not ready.
    Start,
    Aim(Target),
    /// Attacks this board or, for someone who is not in play, watches it. Choosing it again takes that back.
    Choose(usize),
    FollowAction,
    /// This and `Resign` answer the question of whether to leave a match.
    Stay,
    Resign,
    /// Connects again after the server has turned the player away.
    TryAgain,
    /// Joins the queue again after a quick match.
    SeekAnother,
    /// Goes to the event that the room is a fixture of.
    OpenEvent,
    Report,
    Review,
    Watch,
    CopyMatch,
}

impl Room {
    fn look_back(&self, cx: &mut Context, route: impl Fn(&Ending) -> Route) {
        self.ending.iter().for_each(|ending| cx.go(Navigation::Open(route(ending))));
    }

    fn next_team(&self, id: u32) -> Option<ToRoom> {
        let lobby = self.lobby()?;
        let team = lobby.seats.iter().find(|seat| seat.id == id)?.terms.team?;
        Some(ToRoom::SetTeam(id, team.saturating_add(1).checked_rem(lobby.rules.format.teams())?))
    }

    fn aim(&mut self, target: Target) {
        self.aim = target;
        self.session.send(ToRoom::Aim(target));
    }

    fn choose(&mut self, board: usize, now: f64) {
        let Some(table) = self.boards().filter(|table| table.can_choose(board)) else { return };
        let target = Target::Board(board as u8);
        if table.is_in_play() {
            self.aim(if self.aim == target { Target::Next } else { target });
        } else {
            self.camera = Camera::on(board, !(self.camera.is_chosen && self.camera.board == board), now);
        }
    }

    pub(super) fn go_to_event(&self, cx: &mut Context) {
        match self.code.fixture() {
            _ if self.is_in_event => cx.go(Navigation::Back),
            Some((event, _)) => cx.go(Navigation::Start(Route::Event(Place::Event(event).query()))),
            None => {}
        }
    }
}

impl Commands for Room {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Ready(is_ready) => {
                self.is_auto_ready = false;
                self.session.send(ToRoom::Ready(is_ready));
            }
            Command::Rename(typed) => {
                if let Some(name) = identity::rename(cx, &typed) {
                    self.session.hello.name.clone_from(&name);
                    self.session.send(ToRoom::Rename(name));
                }
                self.revision += 1;
            }
            Command::Sit(wants_seat) => self.session.send(ToRoom::Sit(wants_seat)),
            Command::SetRules(rules) => self.session.send(ToRoom::SetRules(rules)),
            Command::AddBot(level) => self.session.send(ToRoom::AddBot(level)),
            Command::Remove(member) => self.session.send(ToRoom::Remove(member)),
            Command::ChangeTeam(member) => {
                self.next_team(member).into_iter().for_each(|change| self.session.send(change))
            }
            Command::SetHandicap(member, handicap) => {
                self.session.send(ToRoom::SetHandicap(member, handicap))
            }
            Command::SuggestHandicaps => self.session.send(ToRoom::SuggestHandicaps),
            Command::ClearHandicaps => {
                let seats = self.lobby().into_iter().flat_map(|lobby| lobby.present_seats());
                let ids: Vec<_> = seats.filter(|seat| seat.terms.handicap > 0).map(|seat| seat.id).collect();
                ids.into_iter().for_each(|id| self.session.send(ToRoom::SetHandicap(id, 0)));
            }
            Command::Start => self.session.send(ToRoom::Start),
            Command::Aim(target) => self.aim(target),
            Command::Choose(board) => self.choose(board, cx.now),
            Command::FollowAction => self.camera.is_chosen = false,
            Command::Stay => self.asks_to_leave = false,
            Command::Resign => {
                self.has_resigned = true;
                // The page for playing people says what that has done to the rating.
                let is_rated = self.lobby().is_some_and(|lobby| lobby.is_rated());
                cx.go(if is_rated { Navigation::Start(Route::People) } else { Navigation::Back });
            }
            Command::TryAgain if self.is_turned_away() => {
                (self.server, self.refusal) = (ServerConnection::new(room::path(&self.code)), None);
                self.revision += 1;
            }
            Command::TryAgain => {}
            Command::SeekAnother => cx.go(Navigation::Replace(Route::QuickMatch)),
            Command::OpenEvent => self.go_to_event(cx),
            Command::Review => {
                self.look_back(cx, |ending| Route::ReviewSide(ReviewedSide::latest(ending.lineup.clone())))
            }
            Command::Report => self.look_back(cx, |ending| Route::Report(ending.lineup.clone(), 0)),
            Command::Watch => self.look_back(cx, |ending| Route::Match(ending.lineup.clone(), 0)),
            Command::CopyMatch => self.ending.iter().for_each(|ending| cx.copy(ending.link.clone())),
        }
        self.flush(cx);
    }
}
