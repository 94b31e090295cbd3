//! The page: a program, and what stands around every one of its screens.

use tetris_play::input::KeyNames;
use tetris_play::model::{AudioSettings, Model};
use tetris_play::words::Language;

use super::components::{look, notices, stage};
use super::markup::queries;
use super::output::Output;
use super::program::Program;
use super::shown::Shown;
use crate::platform::dom;
use crate::platform::host::Host;

pub struct Page<P> {
    pub program: P,
    pub(super) output: Output,
    language: Shown<Language>,
    audio: Shown<AudioSettings>,
    entries: Shown<u32>,
    /// The top screen must be laid out again, though it is the same screen.
    is_stale: bool,
    is_paused: Shown<bool>,
    /// Whether it is loading, whether a gamepad works the menus, and whether a game waits for its player.
    flags: Shown<[bool; 3]>,
    history: Shown<(usize, usize, bool)>,
    notice: Shown<(u32, bool)>,
}

impl<P: Program> Page<P> {
    /// Where the starter has the same screen in view already, the focus and the scroll stay where they are.
    pub fn new(host: Host, program: P, is_in_view: bool) -> Page<P> {
        let mut page = Page {
            output: Output { host, look: program.model().look() },
            program,
            language: Shown::default(),
            audio: Shown::default(),
            entries: Shown::default(),
            is_stale: true,
            is_paused: Shown::default(),
            flags: Shown::default(),
            history: Shown::default(),
            notice: Shown::default(),
        };
        if is_in_view {
            let model = page.program.model();
            page.entries.changes_to(&model.entries());
            page.is_paused.changes_to(&shows_pause(model));
        }
        page.present();
        page
    }

    /// Makes a change that has not come as one of the browser's events, and shows what comes of it.
    pub fn update(&mut self, change: impl FnOnce(&mut P, &Output)) {
        self.program.model_mut().advance(dom::now());
        change(&mut self.program, &self.output);
        self.present();
    }

    /// Takes a line for each key: its code, a space, and what is printed on it.
    pub fn name_keys(&mut self, lines: &str) {
        self.is_stale = true;
        let pairs = lines.split('\n').filter_map(|line| line.split_once(' '));
        let names = KeyNames(pairs.map(|(code, name)| (code.to_owned(), name.to_owned())).collect());
        self.update(|program, _| program.model_mut().input_mut().key_names = names);
    }

    /// Brings the page into line with the model, and says when to be woken.
    pub(super) fn present(&mut self) {
        self.program.prepare(&self.output);
        self.program.model_mut().settle();
        self.show_look();
        let is_new_screen = self.show_screen();
        let events = self.program.model_mut().take_events();
        let redraw = self.program.draw(&self.output, events);
        let model = self.program.model();
        self.output.host.wake(redraw);
        if is_new_screen {
            self.output.host.enter_screen(model.depth());
        }
        self.show_surroundings();
        self.program.finish(&self.output);
    }

    fn show_look(&mut self) {
        let model = self.program.model();
        let (look, is_new_language) = (model.look(), self.language.changes_to(&model.catalog().language()));
        if is_new_language || look != self.output.look {
            self.is_stale |= is_new_language;
            self.output.look = look;
            look::show(&self.output.ui(model), &self.output.look);
            self.output.host.restyle();
        }
    }

    /// Returns true if another screen has come to the top.
    fn show_screen(&mut self) -> bool {
        let (host, is_new) = (&self.output.host, self.entries.changes_to(&self.program.model().entries()));
        if is_new {
            host.leave_screen();
            host.shield();
            host.wipe();
        }
        if std::mem::take(&mut self.is_stale) || is_new {
            let section = self.program.mount(&self.output);
            host.restyle();
            if is_new {
                show_section(section);
                self.is_paused.forget();
            }
        }
        is_new
    }

    /// Shows what belongs to no one screen: the pause, the history, the music and the notice.
    fn show_surroundings(&mut self) {
        let model = self.program.model();
        let (ui, input, notices) = (self.output.ui(model), model.input(), model.notices());
        if self.is_paused.changes_to(&shows_pause(model)) {
            stage::show_pause(&ui, shows_pause(model), model.stage().is_some());
        }
        if self.flags.changes_to(&[model.is_loading(), input.uses_gamepad, input.awaits_player]) {
            dom::root().toggle("data-loading", model.is_loading()).toggle("data-gamepad", input.uses_gamepad);
            stage::show_focus(input.awaits_player);
        }
        let history @ (depth, steps, shows_link) =
            (model.depth(), model.steps_back(), self.program.shows_link());
        if self.history.changes_to(&history) {
            ui.host.align_history(depth, steps, shows_link);
        }
        let audio = AudioSettings::of(model);
        if self.audio.changes_to(&audio) {
            ui.host.mix(audio);
        }
        if self.notice.changes_to(&(notices.count, notices.current.is_some())) {
            notices::clear();
            if let Some(notice) = &notices.current {
                self.program.show_notice(&self.output, notice);
            }
        }
    }
}

/// A game that a host page has set up waits with its board in view.
fn shows_pause(model: &impl Model) -> bool {
    model.is_paused() && !model.input().awaits_player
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
