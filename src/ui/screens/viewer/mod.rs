//! Watching a replay or a match.

mod sides;

use tetris_app::screens::viewer::{Command, Viewer};
use tetris_core::{Action, Actions, Ms};
use tetris_play::game::figures;
use tetris_play::words::{format, text};

use self::sides::Sides;
use super::markup::viewer::{Button, Field, Markup};
use crate::platform::dom::{self, El};
use crate::ui::components::stage::{self, Part, Stage};
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

/// This speed is in percent. Any faster, and sounds and flashes would run together.
const FASTEST_WITH_EVENTS: u32 = 200;

pub struct ViewerView {
    stage: Stage,
    sides: Option<Sides>,
    revision: u32,
    time: Shown<Ms>,
    is_playing: Shown<bool>,
    lit_keys: Shown<Actions>,
    is_unread: Shown<bool>,
}

fn is_scrubbing() -> bool {
    dom::focused() == Markup::time()
}

impl View for ViewerView {
    type Screen = Viewer;
    type Markup = Markup;

    fn mount(ui: &Ui, viewer: &Viewer) -> ViewerView {
        let config = viewer.state().config();
        Markup::time().set("max", &viewer.end().to_string());
        Markup::speed().set_value(&viewer.speed.to_string());

        Markup::add_to_study().show(viewer.state().modern().is_some());
        Markup::race().show(viewer.can_race());
        // A match of two has opened on its report already, and a capture has nothing to put in one.
        let has_report = match viewer.game.seats().len() {
            1 => viewer.state().modern().is_some(),
            seats => seats > 2,
        };
        Markup::report().show(viewer.showing.is_some() && has_report);

        let lead = match &viewer.showing {
            Some(_) => Markup::review(),
            None if viewer.is_a_challenge() => Markup::race(),
            None => Markup::take_over(),
        };
        for button in [Markup::review(), Markup::race(), Markup::take_over()] {
            button.set("class", if button == lead { "primary" } else { "" });
        }
        Markup::keys().show(!viewer.game.own().replay().inputs().is_empty());
        for part in [Markup::claim(), Markup::place(), Markup::save()] {
            part.show(viewer.showing.is_some());
        }
        let has_others = viewer.game.seats().len() > 1;
        let parts = if has_others { &[Part::Viewer, Part::Rival][..] } else { &[Part::Viewer] };
        ViewerView {
            stage: Stage::mount(ui, config, parts, figures::live(config, &ui.cx().settings)),
            sides: viewer.showing.as_ref().map(|showing| Sides::mount(ui, viewer, showing)),
            revision: viewer.revision,
            time: Shown::default(),
            is_playing: Shown::default(),
            lit_keys: Shown::default(),
            is_unread: Shown::default(),
        }
    }

    fn draw(&mut self, ui: &Ui, viewer: &Viewer) -> Option<f64> {
        if self.revision != viewer.revision {
            *self = ViewerView::mount(ui, viewer);
            ui.host.restyle();
        }
        if let Some(sides) = &mut self.sides {
            sides.draw(ui, viewer);
        }
        let (state, is_playing) = (viewer.state(), !viewer.game.clock().is_paused());
        self.stage.compose(ui, state, &[]);
        self.stage.draw(ui, state, viewer.game.own().tally(), true);
        if viewer.speed <= FASTEST_WITH_EVENTS {
            self.stage.show_events(ui, state);
        }
        if self.is_unread.changes_to(&state.is_unread()) {
            stage::show_banner(ui, state.is_unread().then(|| text::CAPTURE_GAP.into()));
        }
        let time = viewer.time();
        if self.time.changes_to(&time) {
            let place = format!("{} / {}", format::seconds(time), format::seconds(viewer.end()));
            Markup::time().set_value(&time.to_string()).set("aria-valuetext", &place);
            Markup::clock().text(&place);
        }
        if self.is_playing.changes_to(&is_playing) {
            let label = ui.say(if is_playing { text::CONTROL_PAUSE } else { text::VIEWER_PLAY });
            Markup::toggle()
                .toggle("data-playing", is_playing)
                .set("aria-label", &label)
                .set("title", &label);
        }
        let lit = viewer.lit_keys();
        if self.lit_keys.changes_to(&lit) {
            for (key, action) in Markup::key_lights().iter().zip(Action::ALL) {
                key.toggle("data-down", lit.has(action));
            }
        }
        is_playing.then_some(ui.cx().now)
    }

    fn press(&mut self, _ui: &Ui, _viewer: &Viewer, button: Button, element: &El) -> Response<Command> {
        Response::Command(match button {
            Button::Toggle => Command::Toggle,
            Button::Previous => Command::Previous,
            Button::Next => Command::Next,
            Button::Race => Command::Race,
            Button::TakeOver => Command::TakeOver,
            Button::AddToStudy => Command::AddToStudy,
            Button::Practise => Command::Practise,
            Button::Review => Command::Review,
            Button::Report => Command::Report,
            Button::Copy => Command::CopyLink,
            Button::Save => Command::SaveFile,
            Button::Claim => Command::Claim(element.value().parse().ok()),
        })
    }

    fn edit(&mut self, _ui: &Ui, _viewer: &Viewer, field: Field, edit: &Edit) -> Response<Command> {
        let Ok(number) = edit.element.value().parse() else { return Response::Ignored };
        match field {
            Field::Speed => Some(Command::SetSpeed(number)),
            Field::Time => Some(Command::Seek(number)),
            Field::Round => edit.is_final.then_some(Command::ShowRound(number as usize)),
            Field::Seat => edit.is_final.then_some(Command::ShowSeat(number as usize)),
        }
        .into()
    }

    fn respond(&mut self, _ui: &Ui, _viewer: &Viewer, input: &Input) -> Response<Command> {
        match input {
            // On the time bar, the browser's own step of a millisecond would be no use.
            Input::Key("ArrowLeft" | "Pad14") if is_scrubbing() => Response::Command(Command::Previous),
            Input::Key("ArrowRight" | "Pad15") if is_scrubbing() => Response::Command(Command::Next),
            _ => Response::Ignored,
        }
    }
}
