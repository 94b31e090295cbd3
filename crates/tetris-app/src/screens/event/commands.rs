//! What a player and an organiser can ask of an event.

use tetris_core::Mode;
use tetris_net::event::{Basis, EntrantId, FixtureId, ToEvent};
use tetris_net::matchmaking::ToMatchmaker;
use tetris_play::words::text;

use super::{EventScreen, MATCHES_A_PAGE};
use crate::context::effect::{Clip, Effect};
use crate::context::route::Navigation;
use crate::context::{Context, identity};
use crate::screens::launch;
use crate::screens::screen::Commands;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Rename(String),
    /// Enters the event under this name, as it was typed.
    Enter(String),
    Withdraw,
    TakeBreak(bool),
    /// Starts a game of this mode, which is saved when the player's match is ready.
    PlayMeanwhile(Mode),
    /// Opens a fixture's room while it is on, and its report afterwards.
    OpenMatch(FixtureId),
    /// Lists only this entrant's matches. Choosing them again lists everyone's.
    Choose(EntrantId),
    ShowMore,
    /// This and `Leave` answer the question of whether to leave a knockout's page.
    Stay,
    Leave,
    /// This command and those after it are the organiser's.
    CopyOrganisersLink,
    Start,
    End,
    Remove(EntrantId),
    SetWinner(FixtureId, u8),
    Delete,
}

impl EventScreen {
    /// Unlike a wish for an opponent, a request is not sent again, so the player must know if it cannot go.
    fn request(&self, cx: &mut Context, request: &ToEvent) {
        if self.session.is_connected() { self.send(cx, request) } else { cx.warn(text::ONLINE_UNREACHABLE) }
    }

    fn open_match(&mut self, cx: &mut Context, id: FixtureId) {
        let Some(fixture) = self.event().and_then(|event| event.fixtures().get(id)) else { return };
        match fixture.outcome.as_ref().map(|outcome| outcome.basis.clone()) {
            None => {
                let route = self.visit(cx, id);
                cx.go(Navigation::Open(route));
            }
            Some(Basis::Played(id, _)) if !self.records.is_waiting() => {
                self.records.ask(cx, ToMatchmaker::Fetch(id))
            }
            Some(_) => {}
        }
    }
}

impl Commands for EventScreen {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        self.revision += 1;
        match command {
            Command::Rename(typed) if self.is_entered() => self.command(cx, Command::Enter(typed)),
            // A bad name stays in its field, so that Join does not enter the player under the one before.
            Command::Rename(typed) => self.name = identity::rename(cx, &typed).unwrap_or(typed),
            Command::Enter(typed) => {
                if let Some(name) = identity::rename(cx, &typed) {
                    (self.name, self.is_on_break) = (name, false);
                    cx.request(Effect::AskToPersist);
                    self.request(cx, &ToEvent::Enter { name: self.name.clone(), is_program: false });
                }
            }
            Command::Withdraw => self.request(cx, &ToEvent::Leave),
            Command::TakeBreak(is_on_break) => self.is_on_break = is_on_break,
            Command::PlayMeanwhile(mode) => launch::start_on_top(cx, mode, Some(text::EVENT_STILL_IN.into())),
            Command::OpenMatch(fixture) => self.open_match(cx, fixture),
            Command::Choose(entrant) => self.chosen = Some(entrant).filter(|_| self.chosen != Some(entrant)),
            Command::ShowMore => self.matches_shown += MATCHES_A_PAGE,
            Command::Stay => self.asks_to_leave = false,
            Command::Leave => {
                self.has_agreed_to_leave = true;
                cx.go(Navigation::Back);
            }
            Command::CopyOrganisersLink => {
                let link =
                    self.hello.organiser.map(|secret| Clip::Query(self.place().organisers_query(secret)));
                link.into_iter().for_each(|link| cx.request(Effect::Copy(link)));
            }
            Command::Start => self.request(cx, &ToEvent::Start),
            Command::End => self.request(cx, &ToEvent::End),
            Command::Remove(entrant) => self.request(cx, &ToEvent::Remove(entrant)),
            Command::SetWinner(fixture, winner) => self.request(cx, &ToEvent::SetWinner(fixture, winner)),
            Command::Delete => self.request(cx, &ToEvent::Delete),
        }
    }
}
