//! What happens to the app as a whole, whichever screen is on top.

use tetris_core::{Error, Setup};

use super::App;
use crate::context::EngineState;
use crate::device::Surroundings;
use crate::effect::Effect;
use crate::embed::{AskedGame, HostMessage, HostRequest};
use crate::engine::Reply;
use crate::input::{Control, KeyNames};
use crate::link;
use crate::notice::{Notice, Offer};
use crate::online::{LineId, Signal};
use crate::play::Interruption;
use crate::route::{Move, Route};
use crate::screens::analysis::{self, Analysis};
use crate::screens::practice::{self, Practice};
use crate::screens::room::Room;
use crate::screens::{AnyScreen, Page};
use crate::ticket::{Terms, Ticket};
use crate::upload::{Reading, Upload};
use crate::words::text;

/// A button that any screen may have.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Open(Route),
    OpenPage(Page),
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
    /// A file has been dropped on the page, or chosen.
    FileGiven(Upload),
    /// From the importer; `None` if that has failed.
    Imported(Option<Reading>),
    BrowserBack,
    /// Another tab may have changed what is stored.
    StorageChanged,
    /// Whether the browser promises not to delete it.
    Persistent(bool),
    /// The page has lost the focus, or is being hidden or closed.
    Unattended,
    Host(HostRequest),
    Engine(Reply),
    Line(LineId, Signal),
    Copied,
    CopyFailed(String),

    Surroundings(Surroundings),
    KeyNames(KeyNames),
}

impl App {
    pub fn handle(&mut self, event: Event) {
        match event {
            Event::Command(command) => self.obey(command),
            Event::Fragment(fragment) if !link::is_ours(&fragment) => {}
            Event::Pasted(text) if text.trim().is_empty() => {}
            // A round does not wait behind another screen.
            Event::Pasted(_) | Event::FileGiven(_) if self.is_in_match() => {}
            Event::Pasted(text) if self.room().is_some_and(|room| room.is_named_by(&text)) => {}
            Event::Pasted(text) if self.is_for_practice(&text) => {
                self.command::<Practice>(practice::Command::ImportDiagram(text))
            }
            Event::Pasted(text) if self.is_at_analysis() => self.bring(Upload::Text(text)),
            Event::FileGiven(file) if self.is_at_analysis() => self.bring(file),
            Event::FileGiven(file) if self.has_come_from_analysis() => {
                self.cx.go(Move::Start(Route::Analysis(Some(file))))
            }
            Event::FileGiven(file) => self.cx.go(Move::Open(Route::Analysis(Some(file)))),
            Event::Imported(reading) => self.hear_importer(reading),

            Event::Fragment(text) | Event::Pasted(text) => self.cx.go(Move::Open(Route::Link(text))),
            Event::BrowserBack if self.is_in_play() => self.interrupt(Interruption::Asked),
            Event::BrowserBack => self.cx.go(Move::Back),
            Event::StorageChanged => self.reread(),
            Event::Persistent(is_persistent) => self.cx.is_persistent = is_persistent,
            Event::Unattended => self.interrupt(Interruption::Unattended),
            Event::Host(request) => self.serve_host(request),
            Event::Engine(reply) => self.hear(&reply),
            Event::Line(id, signal) => self.hear_line(id, &signal),

            Event::Copied => self.cx.notify(Notice::Confirmation(text::COPY_DONE)),
            Event::CopyFailed(text) => self.cx.notify(Notice::CopyByHand(text)),

            Event::Surroundings(surroundings) => self.cx.surroundings = surroundings,
            Event::KeyNames(names) => self.cx.key_names = names,
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Open(route) => self.cx.go(Move::Open(route)),
            Command::OpenPage(page) => self.open_page(page),
            Command::Back => self.cx.go(Move::Back),
            Command::Control(control) => self.control(control, true),
            Command::DismissNotice => self.cx.notice = None,
            Command::AcceptOffer => {
                if let Some(Notice::Offer(_, offer)) = self.cx.notice.take() {
                    self.accept(offer);
                }
            }
        }
    }

    fn accept(&mut self, offer: Offer) {
        match offer {
            Offer::Continue(name) => self.cx.go(Move::Start(Route::Continue(name))),
            Offer::BringBack(id) => {
                self.cx.bring_back(id);
                self.reread();
            }
            Offer::Rejoin(code) => self.cx.go(Move::Start(Route::Room(code))),
        }
    }

    fn reread(&mut self) {
        self.cx.store.retry();
        self.cx.settings = self.cx.store.load();
        self.screens.top_mut().reread(&mut self.cx);
    }

    /// A diagram that is pasted into Practice is one more edit there, which Undo takes back.
    fn is_for_practice(&self, text: &str) -> bool {
        self.screen::<Practice>().is_some() && matches!(link::follow(text), Ok(Route::Diagram(_)))
    }

    fn is_in_match(&self) -> bool {
        self.room().is_some_and(Room::has_stake)
    }

    fn hear_line(&mut self, id: LineId, signal: &Signal) {
        self.screens
            .above_menu_mut()
            .iter_mut()
            .for_each(|screen| screen.hear_line(&mut self.cx, id, signal));
        // The rematch has begun while the player was looking at something else.
        if self.is_in_match() && self.screen::<Room>().is_none() {
            self.cx.go(Move::Back);
        }
    }

    fn is_at_analysis(&self) -> bool {
        self.screen::<Analysis>().is_some()
    }

    fn has_come_from_analysis(&self) -> bool {
        self.screens.covered().iter().any(|screen| matches!(screen, AnyScreen::Analysis(_)))
    }

    fn bring(&mut self, upload: Upload) {
        self.command::<Analysis>(analysis::Command::Bring(upload));
    }

    /// A player who has left the screen no longer wants what it asked for.
    fn hear_importer(&mut self, reading: Option<Reading>) {
        let (made, answered) = &mut self.cx.imports;
        // An importer that has failed answers none of those that are waiting.
        *answered = if reading.is_some() { (*answered + 1).min(*made) } else { *made };
        let request = *answered;
        if let AnyScreen::Analysis(analysis) = self.screens.top_mut() {
            analysis.hear_importer(&mut self.cx, request, reading);
        }
    }

    fn hear(&mut self, reply: &Reply) {
        self.cx.engine =
            if matches!(reply, Reply::Failed) { EngineState::Unused } else { EngineState::Running };
        if self.cx.engine == EngineState::Running {
            self.cx.withdraw(text::ENGINE_FAILED);
        }
        self.screens.each(&mut self.cx, &|screen, cx| screen.hear(cx, reply));
    }

    fn serve_host(&mut self, request: HostRequest) {
        match request {
            HostRequest::Start(asked) => match asked.and_then(|asked| self.move_for(*asked)) {
                Ok(next) => self.cx.go(next),
                Err(error) => self.cx.request(Effect::Tell(HostMessage::Error(error))),
            },
            HostRequest::Pause => self.interrupt(Interruption::Asked),
            HostRequest::Resume => self.resume(),
            HostRequest::GetState => {
                let on_view = self.top().on_view();
                let paused = on_view.as_ref().is_some_and(|game| game.is_still);
                let state = on_view.map(|game| Box::new(game.state.clone()));
                let room = self.room().map(Room::report);
                self.cx.request(Effect::Tell(HostMessage::State { state, paused, room }));
            }
        }
    }

    fn move_for(
        &self,
        AskedGame { setup, variant, has_seed, has_handling, has_kicks, waits }: AskedGame,
    ) -> Result<Move, Error> {
        let own = &self.cx.settings;
        let config = Setup {
            handling: if has_handling { setup.handling } else { own.handling },
            kicks: if has_kicks { setup.kicks } else { own.kicks },
            ..setup
        }
        .validate()?;
        let keeps_handling = has_handling || has_kicks;
        let terms = Terms { keeps_seed: has_seed, keeps_handling, skips_countdown: true, ..Terms::default() };
        let route = Route::begin(Ticket::new(config, terms), variant);
        Ok(if waits { Move::StartWaiting(route) } else { Move::Start(route) })
    }
}
