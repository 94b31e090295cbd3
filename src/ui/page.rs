//! The page: the model, the view of its top screen, and what stands around every screen.

use tetris_app::play::{Feat, Mix};
use tetris_app::store::archive::Refusal;
use tetris_app::upload::Upload;
use tetris_app::words::Language;
use tetris_app::{App, Clip, Effect, Event, Look};
use tetris_net::Code;

use super::fields::Fields;
use super::shown::Shown;
use super::view::{Input, Mounted, Output, Ui};
use super::{look, notices, screens, stage, terms};
use crate::platform::data::Data;
use crate::platform::dom::{self, el};
use crate::platform::host::Host;
use crate::platform::sockets::Sockets;
use crate::platform::{address, download, embed, gamepad};

pub struct Page {
    pub(super) app: App,
    pub(super) output: Output,
    pub(super) fields: Fields,
    pub(super) sockets: Sockets,
    /// The one that the address has.
    pub(super) room: Shown<Option<Code>>,
    view: Option<Box<dyn Mounted>>,
    look: Shown<Look>,
    mix: Shown<Mix>,
    entries: Shown<u32>,
    is_paused: Shown<bool>,
    /// Whether it is loading, whether a gamepad works the menus, and whether a game waits for its player.
    flags: Shown<[bool; 3]>,
    trail: Shown<(usize, usize, bool)>,
    notice: Shown<(u32, bool)>,
}

impl Page {
    pub fn new(host: Host, mut app: App) -> Page {
        // What is held down already was pressed for the module before this one.
        app.poll_gamepads(&gamepad::poll());
        let mut page = Page {
            app,
            output: Output { host, language: Language::default() },
            fields: Fields::default(),
            sockets: Sockets::default(),
            room: Shown::default(),
            view: None,
            look: Shown::default(),
            mix: Shown::default(),
            entries: Shown::default(),
            is_paused: Shown::default(),
            flags: Shown::default(),
            trail: Shown::default(),
            notice: Shown::default(),
        };
        page.present();
        page
    }

    pub fn frame(&mut self) {
        self.app.advance(dom::now());
        if self.app.has_gamepad() {
            self.poll_gamepads();
        }
        self.present();
    }

    pub fn event(&mut self, event: Event) {
        if matches!(event, Event::KeyNames(_)) {
            self.view = None;
        }
        self.app.advance(dom::now());
        self.app.handle(event);
        self.present();
    }

    pub fn file_read(&mut self, file: Result<String, Refusal>) {
        self.app.advance(dom::now());
        self.offer_to_view(&Input::File(&file));
        self.present();
    }

    /// False if the view had no use for it.
    pub(super) fn offer_to_view(&mut self, input: &Input) -> bool {
        self.view.as_mut().is_some_and(|view| view.respond(&self.output, &mut self.app, input))
    }

    /// Hands the view what has been typed in a field that the player is going away from.
    pub(super) fn finish_typing(&mut self) {
        if let Some(field) = self.fields.take_typing() {
            self.offer_to_view(&Input::Edit { field: &field, is_final: true });
        }
    }

    /// Brings the page into line with the model, and says when to be woken.
    pub(super) fn present(&mut self) {
        if self.app.is_leaving() {
            self.finish_typing();
        }
        self.app.settle();
        self.show_look();
        let is_new_screen = self.show_screen();
        let news = self.app.take_news();
        let mut ui = self.output.ui(&self.app);
        ui.news = news;
        let redraw = self.view.as_mut().and_then(|view| view.draw(&ui, &self.app));
        self.output.host.wake(redraw.into_iter().chain(self.app.next_wake()).reduce(f64::min));
        if is_new_screen {
            self.output.host.enter_screen(self.app.is_at_menu());
        }
        self.app.autosave();
        self.show_surround();
        terms::mark(&self.output.ui(&self.app), &self.app);
        for effect in self.app.take_effects() {
            match effect {
                Effect::Line(id, order) => self.sockets.obey(id, order, &self.output.host.forward()),
                effect => carry_out(&self.output.ui(&self.app), effect),
            }
        }
    }

    fn show_look(&mut self) {
        let look = self.app.context().look();
        if !self.look.changes_to(&look) {
            return;
        }
        look::show(&look);
        if std::mem::replace(&mut self.output.language, look.language) != look.language {
            self.view = None;
        }
        self.output.host.restyle();
    }

    /// True if another screen has come to the top.
    fn show_screen(&mut self) -> bool {
        let is_new = self.entries.changes_to(&self.app.entries());
        if is_new {
            self.output.host.leave_screen();
            self.output.host.shield();
            self.output.host.wipe();
        }
        if is_new || self.view.is_none() {
            self.view = screens::mount(&self.output.ui(&self.app), &self.app);
            self.output.host.restyle();
        }
        let Some(view) = &self.view else {
            dom::report_mistake("the screen has no view");
            return false;
        };
        if is_new {
            for section in dom::root().all("main > section") {
                section.show(section.attr("id") == view.section());
            }
            dom::root().set("data-screen", view.section());
            el(&format!("#{} [tabindex='-1']", view.section())).focus();
            self.is_paused.forget();
        }
        is_new
    }

    fn show_surround(&mut self) {
        let ui = self.output.ui(&self.app);
        let (app, host) = (&self.app, ui.host);
        let is_paused = app.is_paused() && !app.awaits_player();
        if self.is_paused.changes_to(&is_paused) {
            stage::show_pause(&ui, is_paused, app.top().stage().is_some());
        }
        if self.flags.changes_to(&[app.is_loading(), ui.cx.uses_gamepad, app.awaits_player()]) {
            dom::root().toggle("data-loading", app.is_loading()).toggle("data-gamepad", ui.cx.uses_gamepad);
            stage::show_focus(app.awaits_player());
        }
        if self.room.changes_to(&app.room().map(|room| room.code.clone())) {
            address::show_room(app.room().map(|room| &room.code));
        }
        if self.trail.changes_to(&(app.depth(), app.steps_back(), app.shows_link())) {
            host.lay_trail(app.depth(), app.steps_back(), app.shows_link());
        }
        let mix = Mix::of(app);
        if self.mix.changes_to(&mix) {
            host.mix(mix);
        }
        if self.notice.changes_to(&(ui.cx.notice_count, ui.cx.notice.is_some())) {
            notices::show(&ui, ui.cx.notice.as_ref());
        }
    }
}

fn carry_out(ui: &Ui, effect: Effect) {
    match effect {
        Effect::Play(sound) => ui.play(sound),
        Effect::Announce(message) => notices::announce(ui, message),
        Effect::CallOut(message) => stage::call_out(ui, vec![(Feat::Advice, message)], 0),
        Effect::Ask(id, request) => ui.host.ask(Data::write(&(id, request))),
        Effect::Import(Upload::Text(text)) => ui.host.send_to_importer(Some(&text)),
        Effect::Import(Upload::File { .. }) => ui.host.send_to_importer(None),
        Effect::Tell(message) => embed::post(&message),
        Effect::Copy(Clip::Text(text)) => ui.host.copy(&text),
        Effect::Copy(Clip::Link(fragment)) => ui.host.copy(&address::link(&fragment)),
        Effect::Copy(Clip::Post { words, fragment }) => {
            ui.host.copy(&format!("{words}\n{}", address::link(fragment)))
        }
        Effect::Download { name, text } => _ = download::offer(name, &text),

        Effect::AskToPersist => ui.host.persist(),
        Effect::Line(..) => {}
    }
}
