//! The app as the page shows it: its model, and the view of its top screen.

use tetris_app::context::place::Place;
use tetris_app::context::route::Route;
use tetris_app::{App, Command, Event};
use tetris_play::game::BoardEvents;
use tetris_play::input::Control;
use tetris_play::model::{Model, Notice};
use tetris_play::settings::{Backdrop, Settings, Tiles};
use tetris_play::words::Text;

use super::components::{chart, cosmetics, notices, terms};
use super::editing::Editing;
use super::effects::Resources;
use super::markup::{Named, SharedButton, queries};
use super::mounted::Mounted;
use super::output::{Output, Ui};
use super::program::{Input, Program};
use super::shown::Shown;
use super::view::Edit;
use super::{effects, screens};
use crate::platform::dom::{self, El};
use crate::platform::events::Kind;
use crate::platform::{address, gamepad};

pub struct AppProgram {
    pub app: App,
    pub resources: Resources,
    view: Option<Box<dyn Mounted>>,
    editing: Editing,
    /// What the address names, and whether that is on the big screen.
    place: Shown<(Option<Place>, bool)>,
    alert: Shown<Option<Text>>,
    keeps_awake: Shown<bool>,
    is_importing: Shown<bool>,
    cosmetics: Shown<(Tiles, Backdrop)>,
    /// The title that the page came with.
    title: String,
}

/// Returns `None` if the button is not one of those that mean the same on every screen.
fn shared_command(button: &El) -> Option<Command> {
    Some(match SharedButton::parse(&button.attr("data-do"))? {
        SharedButton::Open => Command::OpenPage(screens::page_named(&button.value())?),
        SharedButton::Lesson => Command::Open(Route::Lesson(button.value())),
        SharedButton::Invite => Command::Copy(button.value()),
        SharedButton::Back => Command::Back,
        SharedButton::Dismiss => Command::DismissNotice,
        SharedButton::Accept => Command::AcceptOffer,
        SharedButton::Pause => Command::Control(Control::Pause),
        SharedButton::Restart => Command::Control(Control::Restart),
        SharedButton::Hint => Command::Control(Control::Hint),
        SharedButton::Undo => Command::Control(Control::Undo),
        SharedButton::Redo => Command::Control(Control::Redo),
        SharedButton::Shuffle => Command::Control(Control::Shuffle),
    })
}

impl AppProgram {
    pub fn new(mut app: App) -> AppProgram {
        // A button that is already held down must not count as a new press.
        app.poll_gamepads(&gamepad::poll());
        dom::add_style_sheet(screens::STYLE_SHEET);
        AppProgram {
            app,
            resources: Resources::default(),
            view: None,
            editing: Editing::default(),
            place: Shown::default(),
            alert: Shown::default(),
            keeps_awake: Shown::default(),
            is_importing: Shown::default(),
            cosmetics: Shown::default(),
            title: dom::document().title(),
        }
    }

    /// A chart looks after its own slider, on whichever screen it is. Any other field is the view's.
    pub(super) fn edit(&mut self, output: &Output, element: &El, is_final: bool) {
        if !chart::follow_slider(element)
            && let Some(view) = &mut self.view
        {
            view.edit(output, &mut self.app, &Edit { element, is_final });
        }
    }

    /// Calls the player back to a hidden tab by its title, keeps the screen on while they wait, and guards an import.
    fn show_attention(&mut self, output: &Output) {
        let alert = self.app.alert();
        if self.alert.changes_to(&alert) {
            let words = alert.map(|alert| format!("▶ {} · ", output.ui(&self.app).say(alert)));
            dom::document().set_title(&(words.unwrap_or_default() + &self.title));
        }
        if self.is_importing.changes_to(&self.app.is_importing()) {
            output.host.confirm_leaving(self.app.is_importing());
        }
        if self.keeps_awake.changes_to(&self.app.keeps_screen_awake()) {
            output.host.keep_awake(self.app.keeps_screen_awake());
        }
    }

    /// Hands the view what has been typed in a field that the player is going away from.
    fn finish_typing(&mut self, output: &Output) {
        if let Some(field) = self.editing.take_typing() {
            self.edit(output, &field, true);
        }
    }
}

impl Program for AppProgram {
    type Model = App;

    fn model(&self) -> &App {
        &self.app
    }

    fn model_mut(&mut self) -> &mut App {
        &mut self.app
    }

    fn mount(&mut self, output: &Output) -> &'static str {
        self.view.insert(screens::mount(&output.ui(&self.app), self.app.top())).section()
    }

    fn draw(&mut self, output: &Output, events: BoardEvents) -> Option<f64> {
        let &Settings { tiles, backdrop, .. } = self.app.settings();
        if self.cosmetics.changes_to(&(tiles, backdrop)) {
            cosmetics::apply(&output.ui(&self.app), tiles, backdrop);
        }
        let redraw = self.view.as_mut()?.draw(&Ui { events, ..output.ui(&self.app) }, &self.app);
        let (place, is_big_screen) =
            self.app.place().map_or((None, false), |(place, is_big)| (Some(place), is_big));
        if self.place.changes_to(&(place.clone(), is_big_screen)) {
            address::show_place(place.as_ref(), is_big_screen);
            dom::root().toggle("data-big-screen", is_big_screen);
        }
        // A gamepad raises no events, so it is polled in every frame.
        let poll = self.app.input().has_gamepad().then_some(self.app.now());
        [redraw, poll, self.app.next_wake()].into_iter().flatten().reduce(f64::min)
    }

    fn show_notice(&self, output: &Output, notice: &Notice) {
        notices::show(&output.ui(&self.app), notice);
    }

    fn finish(&mut self, output: &Output) {
        self.app.autosave();
        terms::mark(&output.ui(&self.app));
        self.show_attention(output);
        for effect in self.app.take_effects() {
            effects::carry_out(&output.ui(&self.app), &mut self.resources, effect);
        }
    }

    fn filter(&mut self, output: &Output, kind: Kind, target: &El) -> Option<Kind> {
        match &kind {
            Kind::KeyDown(_) => self.editing.note_press(None),
            Kind::PointerDown(pointer) => {
                self.editing.note_press(pointer.is_finger.then_some(target));
                if !self.editing.is_typing_in(target) {
                    self.finish_typing(output);
                }
            }
            Kind::PointerCancel(_) => {
                if let Some(slider) = self.editing.note_scroll() {
                    self.edit(output, &slider, true);
                }
            }
            Kind::Click { .. } if terms::explain(&output.ui(&self.app), target) => return None,
            &Kind::Edit { is_final } => {
                self.editing.note_edit(target, is_final);
                self.edit(output, target, is_final);
            }
            Kind::GamepadConnected => self.poll_gamepads(output),
            Kind::Hidden => self.finish_typing(output),
            Kind::AddressChanged => self.place.forget(),
            Kind::StorageChanged => self.app.handle(Event::StorageChanged),
            Kind::Host(request) => self.app.handle(Event::Host(*request)),
            Kind::HostStart(message) => self.app.handle(Event::HostStart(message.game().map(Box::new))),
            _ => {}
        }
        Some(kind)
    }

    fn press(&mut self, output: &Output, button: &El) {
        if let Some(command) = shared_command(button) {
            // What was being typed belongs to the screen that this may cover.
            self.finish_typing(output);
            return self.app.handle(Event::Command(command));
        }
        // The tools beside the stage stay in view during a pause.
        if self.app.is_paused() && queries::is_in_panel(button) {
            self.app.resume();
        }
        if !self.view.as_mut().is_some_and(|view| view.press(output, &mut self.app, button)) {
            dom::report_mistake(&format!(
                "the screen has no command for the button {}",
                button.attr("data-do")
            ));
        }
    }

    fn offer(&mut self, output: &Output, input: &Input) -> bool {
        self.view.as_mut().is_some_and(|view| view.respond(output, &mut self.app, input))
    }

    fn is_trial_board(&self, element: &El) -> bool {
        screens::settings::is_on_trial_board(element)
    }

    fn prepare(&mut self, output: &Output) {
        if self.app.is_leaving() {
            self.finish_typing(output);
        }
    }

    fn shows_link(&self) -> bool {
        self.app.shows_link()
    }
}
