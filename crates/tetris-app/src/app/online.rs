//! What the open screens have to do with the server: the place that the address names, and the calls to a match.

use tetris_net::MatchId;
use tetris_play::model::Model;
use tetris_play::settings::address::Parameter;
use tetris_play::words::{Text, text};

use super::program::App;
use crate::context::place::Place;
use crate::context::route::Navigation;
use crate::screens::AnyScreen;
use crate::screens::event::Visit;
use crate::screens::room::Room;

impl App {
    /// The room that the player is in, though another screen may cover it.
    pub fn room(&self) -> Option<&Room> {
        self.screens.above_menu().iter().find_map(|screen| match screen {
            AnyScreen::Room(room) => Some(room.as_ref()),
            _ => None,
        })
    }

    /// What the address should name, so that a reload goes back there, and whether that is on the big screen.
    pub fn place(&self) -> Option<(Place, bool)> {
        let screens = || self.screens.above_menu().iter().rev();
        let event = screens().find_map(|screen| match screen {
            AnyScreen::Event(event) => Some((event.place(), event.is_big_screen)),
            _ => None,
        });
        let other = screens().find_map(|screen| match screen {
            AnyScreen::Room(room) => Some((room.place(), room.is_big_screen())),
            AnyScreen::Club(club) => Some((club.place(), false)),
            _ => None,
        });
        let linked =
            self.cx.address.get(Parameter::Match).filter(|_| self.shows_link()).and_then(MatchId::parse);
        event.or(other).or(linked.map(|id| (Place::Match(id), false)))
    }

    /// Returns what a hidden tab's title should say, to call the player back.
    pub fn alert(&self) -> Option<Text> {
        let is_called =
            |screen: &AnyScreen| matches!(screen, AnyScreen::Event(event) if event.has_waiting_match());
        let is_paired = self.cx.pairing.is_some() || self.screens.above_menu().iter().any(is_called);
        let in_match = self.is_in_match().then_some(text::ONLINE_MATCH_GOES_ON);
        is_paired.then_some(text::ONLINE_FOUND).or(in_match).filter(|_| self.cx.device.is_hidden())
    }

    pub(super) fn is_in_match(&self) -> bool {
        self.room().is_some_and(Room::would_lose_match)
    }

    /// Whether an open screen could call the player to a match.
    pub(super) fn awaits_match(&self) -> bool {
        self.screens.above_menu().iter().any(|screen| match screen {
            AnyScreen::People(people) => people.seeking.is_some(),
            other => matches!(other, AnyScreen::Room(_) | AnyScreen::Event(_)),
        })
    }

    /// Lets an event open and close the rooms of its fixtures, whatever is on top of it.
    pub(super) fn follow_event(&mut self) {
        let (visit, top) = (self.room().and_then(Visit::of), self.depth());
        let found = (1..).zip(self.screens.above_menu_mut()).find_map(|(depth, screen)| match screen {
            AnyScreen::Event(event) => Some((depth, event)),
            _ => None,
        });
        let Some((depth, event)) = found.filter(|_| self.cx.navigation.is_none()) else { return };
        if visit.is_some_and(|visit| event.ends_visit(self.cx.now, visit)) {
            self.cx.go(Navigation::Unwind(depth, None));
        } else if let Some(route) = event.next_visit(&mut self.cx, depth == top) {
            self.cx.go(Navigation::Unwind(depth, Some(route)));
        }
    }
}
