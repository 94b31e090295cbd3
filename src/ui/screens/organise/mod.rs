//! The form that makes an event, and the one that makes a club.

use tetris_app::context::online::words::describe_rules;
use tetris_app::screens::organise::{ARENA_MINUTES, Command, Organise};
use tetris_net::RoomRules;
use tetris_net::event::EventKind;
use tetris_play::words::{Message, Tone, text};

use super::markup::organise::{Button, Field, Markup};
use crate::platform::device;
use crate::platform::dom::El;
use crate::ui::components::name_field;
use crate::ui::components::rule_fields::{RuleFields, fill_list, numbered};
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

pub struct OrganiseView {
    fields: RuleFields,
    choices: Shown<(EventKind, RoomRules)>,
    trouble: Shown<Option<Message>>,
}

fn make_event() -> Command {
    Command::MakeEvent(Markup::event_title().value(), device::parse_local_date(&Markup::start().value()))
}

fn make_club() -> Command {
    Command::MakeClub(Markup::club_title().value())
}

impl OrganiseView {
    fn show_choices(&mut self, ui: &Ui, screen: &Organise) {
        self.fields.show(ui, screen.rules);
        let (chosen, minutes) = match screen.kind {
            EventKind::Arena { minutes } => (0, Some(minutes)),
            EventKind::SingleElimination => (1, None),
            EventKind::DoubleElimination => (2, None),
        };
        for (index, button) in Markup::kinds().buttons().iter().enumerate() {
            button.set_flag("aria-pressed", index == chosen);
        }
        Markup::minutes().show(minutes.is_some()).set_value(&minutes.unwrap_or(0).to_string());
        Markup::event_title().set("placeholder", &ui.say(screen.usual_title()));
        let length = minutes.map(|minutes| text::ORGANISE_MINUTES.with([Message::number(minutes)]));
        let summary = [describe_rules(screen.rules)].into_iter().chain(length).collect();
        Markup::summary().text(&ui.say(Message::Joined(" · ", summary)));
    }
}

impl View for OrganiseView {
    type Screen = Organise;
    type Markup = Markup;

    fn mount(ui: &Ui, screen: &Organise) -> OrganiseView {
        let club = screen.club.as_ref().map(|club| club.title.as_str().into());
        Markup::club().show(club.is_none());
        Markup::title().text(&ui.say(club.unwrap_or(Message::from(text::PAGE_ORGANISE))));
        [Markup::event_title(), Markup::club_title(), Markup::start()]
            .iter()
            .for_each(|field| _ = field.set_value(""));
        fill_list(ui, &Markup::minutes(), numbered(text::ORGANISE_MINUTES, ARENA_MINUTES.map(usize::from)));
        let fields = RuleFields::mount(ui, Markup::game_type(), Markup::level(), Markup::wins());
        OrganiseView { fields, choices: Shown::default(), trouble: Shown::default() }
    }

    fn draw(&mut self, ui: &Ui, screen: &Organise) -> Option<f64> {
        if self.choices.changes_to(&(screen.kind, screen.rules)) {
            self.show_choices(ui, screen);
        }
        let trouble = screen.trouble();
        if self.trouble.changes_to(&trouble) {
            ui.write_status(&Markup::status(), trouble.and_then(|words| Tone::Bad.of(words)).as_ref());
        }
        None
    }

    fn press(&mut self, _ui: &Ui, screen: &Organise, button: Button, _element: &El) -> Response<Command> {
        Response::Command(match button {
            Button::Arena => {
                Command::SetKind(if screen.kind.is_arena() { screen.kind } else { Organise::ARENA })
            }
            Button::Single => Command::SetKind(EventKind::SingleElimination),
            Button::Double => Command::SetKind(EventKind::DoubleElimination),
            Button::MakeEvent => make_event(),
            Button::MakeClub => make_club(),
        })
    }

    fn edit(&mut self, _ui: &Ui, screen: &Organise, field: Field, edit: &Edit) -> Response<Command> {
        match field {
            Field::GameType | Field::Level | Field::Wins => {
                self.fields.read(screen.rules).map(Command::SetRules)
            }
            Field::Minutes => edit
                .element
                .value()
                .parse()
                .ok()
                .map(|minutes| Command::SetKind(EventKind::Arena { minutes })),
            // These are read when something is made.
            Field::EventTitle | Field::ClubTitle | Field::Start => None,
        }
        .into()
    }

    fn respond(&mut self, _ui: &Ui, _screen: &Organise, input: &Input) -> Response<Command> {
        let is_entered = |field: El| name_field::entered(input, &field).is_some();
        match input {
            _ if is_entered(Markup::event_title()) => Response::Command(make_event()),
            _ if is_entered(Markup::club_title()) => Response::Command(make_club()),
            _ => name_field::leave_on_escape(input, &Markup::title()),
        }
    }
}
