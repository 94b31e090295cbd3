//! What happens to the app as a whole, whichever screen is on top.

use tetris_core::{Error, Setup};

use super::App;
use crate::device::Surroundings;
use crate::effect::Effect;
use crate::embed::{AskedGame, HostMessage, HostRequest};
use crate::engine::Reply;
use crate::input::{Control, KeyNames};
use crate::link;
use crate::notice::{Notice, Offer};
use crate::play::Interruption;
use crate::route::{Move, Route};
use crate::ticket::{Terms, Ticket};
use crate::words::text;

/// A button that any screen may have.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Open(Route),
    Back,
    /// Does what its key does.
    Control(Control),
    DismissNotice,
    AcceptOffer,
}

#[derive(Clone, Debug)]
pub enum Event {
    Command(Command),
    /// The address has changed after its `#`, and this is that part, with the `#`.
    Fragment(String),
    Pasted(String),
    BrowserBack,
    /// The page has lost the focus, or is being hidden or closed.
    Unattended,
    Host(HostRequest),
    Engine(Reply),
    Copied,
    CopyFailed(String),
    LoadFailed,
    Surroundings(Surroundings),
    KeyNames(KeyNames),
}

impl App {
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Command(command) => self.obey(command),
            Event::Fragment(fragment) if !link::is_ours(&fragment) => {}
            Event::Pasted(text) if text.trim().is_empty() => {}
            Event::Fragment(text) | Event::Pasted(text) => self.cx.go(Move::Open(Route::Link(text))),
            // A game in play is paused first, since on a phone Back is easy to brush.
            Event::BrowserBack if self.is_in_play() => {
                self.interrupt(Interruption::Asked);
                self.cx.request(Effect::CatchBackButton);
            }
            Event::BrowserBack => self.cx.go(Move::Back),
            Event::Unattended => self.interrupt(Interruption::Unattended),
            Event::Host(request) => self.serve_host(request),
            Event::Engine(reply) => self.screens.each(&mut self.cx, &|screen, cx| screen.hear(cx, &reply)),
            Event::Copied => self.cx.notify(Notice::Confirmation(text::COPY_DONE.into())),
            Event::CopyFailed(text) => self.cx.notify(Notice::CopyByHand(text)),
            Event::LoadFailed => {
                if self.waiting.take().is_some() {
                    self.cx.warn(text::LOAD_FAILED);
                }
            }
            Event::Surroundings(surroundings) => self.cx.surroundings = surroundings,
            Event::KeyNames(names) => self.cx.key_names = names,
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Open(route) => self.cx.go(Move::Open(route)),
            Command::Back => self.cx.go(Move::Back),
            Command::Control(control) => self.control(control, true),
            Command::DismissNotice => self.cx.notice = None,
            Command::AcceptOffer => {
                if let Some(Notice::Offer(offer)) = self.cx.notice.take() {
                    self.accept(*offer);
                }
            }
        }
    }

    fn accept(&mut self, offer: Offer) {
        let cx = &mut self.cx;
        match offer {
            Offer::Continue(game) => cx.go(Move::Start(Route::Continue(game))),
            Offer::RestoreSettings(before) => {
                cx.change_settings(|settings| settings.take_preferences(before));
                cx.go(Move::Replace(Route::Settings));
            }
            Offer::RestoreShapes(code) => {
                cx.change_settings(|settings| settings.shapes = code);
                cx.request(Effect::DropFragment);
                cx.go(Move::Replace(Route::Shapes(None)));
            }
        }
    }

    fn serve_host(&mut self, request: HostRequest) {
        match request {
            HostRequest::Start(asked) => match asked.and_then(|asked| self.route_for(*asked)) {
                Ok(route) => self.cx.go(Move::Start(route)),
                Err(error) => self.cx.request(Effect::Tell(HostMessage::Error(error))),
            },
            HostRequest::Pause => self.interrupt(Interruption::Asked),
            HostRequest::Resume => self.resume(),
            HostRequest::GetState => {
                let on_view = self.top().on_view();
                let paused = on_view.as_ref().is_some_and(|game| game.is_still);
                let state = on_view.map(|game| Box::new(game.state.clone()));
                self.cx.request(Effect::Tell(HostMessage::State { state, paused }));
            }
        }
    }

    fn route_for(
        &self,
        AskedGame { setup, has_seed, has_handling, has_kicks }: AskedGame,
    ) -> Result<Route, Error> {
        let own = &self.cx.settings;
        let config = Setup {
            handling: if has_handling { setup.handling } else { own.handling },
            kicks: if has_kicks { setup.kicks } else { own.kicks },
            ..setup
        }
        .validate()?;
        let keeps_handling = has_handling || has_kicks;
        let terms = Terms { keeps_seed: has_seed, keeps_handling, skips_countdown: true, ..Terms::default() };
        let contest = self.cx.chosen_contest(config.mode());
        Ok(Route::game(Ticket::new(config, terms), contest))
    }
}
