//! The page: the model, the view of its top screen, and what stands around every screen.

use tetris_app::play::{Feat, Mix};
use tetris_app::store::archive::Refusal;
use tetris_app::upload::Upload;
use tetris_app::words::Language;
use tetris_app::{App, Clip, Effect, Event, Look};
use tetris_net::Code;

use super::components::{chart, look, notices, stage, terms};
use super::editing::Editing;
use super::markup::queries;
use super::mounted::{Mounted, Output};
use super::screens;
use super::shown::Shown;
use super::view::{Edit, Input, Ui};
use crate::platform::data::Data;
use crate::platform::dom::{self, El};
use crate::platform::host::Host;
use crate::platform::sockets::Sockets;
use crate::platform::{address, download, embed, gamepad};

pub struct Page {
    pub(super) app: App,
    pub(super) output: Output,
    pub(super) editing: Editing,
    pub(super) sockets: Sockets,
    /// This is the room that the address names.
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
        dom::add_style_sheet(screens::STYLE_SHEET);
        // A button that is already held down must not count as a new press.
        app.poll_gamepads(&gamepad::poll());
        let mut page = Page {
            app,
            output: Output { host, language: Language::default() },
            editing: Editing::default(),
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

    /// Returns false if the view had no use for it.
    pub(super) fn offer_to_view(&mut self, input: &Input) -> bool {
        self.view.as_mut().is_some_and(|view| view.respond(&self.output, &mut self.app, input))
    }

    /// Returns false if the view has no command for the button.
    pub(super) fn press_in_view(&mut self, button: &El) -> bool {
        self.view.as_mut().is_some_and(|view| view.press(&self.output, &mut self.app, button))
    }

    /// A chart looks after its own slider, on whichever screen it is. Any other field is the view's.
    pub(super) fn edit_field(&mut self, element: &El, is_final: bool) {
        if !chart::follow_slider(element)
            && let Some(view) = &mut self.view
        {
            view.edit(&self.output, &mut self.app, &Edit { element, is_final });
        }
    }

    /// Hands the view what has been typed in a field that the player is going away from.
    pub(super) fn finish_typing(&mut self) {
        if let Some(field) = self.editing.take_typing() {
            self.edit_field(&field, true);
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
        self.show_app_state();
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
        if std::mem::replace(&mut self.output.language, look.language) != look.language {
            self.view = None;
        }
        look::show(&self.output.ui(&self.app), &look);
        self.output.host.restyle();
    }

    /// Returns true if another screen has come to the top.
    fn show_screen(&mut self) -> bool {
        let is_new = self.entries.changes_to(&self.app.entries());
        if is_new {
            self.output.host.leave_screen();
            self.output.host.shield();
            self.output.host.wipe();
        }
        if is_new || self.view.is_none() {
            let view = screens::mount(&self.output.ui(&self.app), self.app.top());
            self.output.host.restyle();
            if is_new {
                show_section(view.section());
                self.is_paused.forget();
            }
            self.view = Some(view);
        }
        is_new
    }

    /// Shows what belongs to no one screen: the pause, the address, the history, the music and the notice.
    fn show_app_state(&mut self) {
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

fn show_section(id: &str) {
    dom::root().set("data-screen", id);
    let sections = queries::sections();
    for section in &sections {
        section.show(section.attr("id") == id);
    }
    if let Some(section) = sections.iter().find(|section| !section.has("hidden")) {
        queries::heading(section).focus();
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
