//! An event: its clock and the player's part in it, its table or bracket, and its matches.

mod matches;
mod own;

use tetris_app::screens::event::{Command, EventScreen, MatchRow, OwnStatus};
use tetris_app::stats::places::PlaceRow;
use tetris_core::Mode;
use tetris_net::event::{self, EntrantId, Event};
use tetris_net::room::RoomPhase;
use tetris_play::words::{Message, Text, Tone, text};

use self::matches::{Bracket, fill_match};
use super::markup::event::{Button, ChooseEntrantButton, Field, Markup, RemoveEntrantButton};
use crate::platform::dom::El;
use crate::platform::sockets;
use crate::ui::components::invitation::Invitation;
use crate::ui::components::list::List;
use crate::ui::components::{confirm, name_field, places};
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

pub struct EventView {
    revision: Shown<u32>,
    trouble: Shown<Option<Message>>,
    timer: Shown<(Text, Option<i64>)>,
    status: Shown<OwnStatus>,
    asks_to_leave: Shown<bool>,
    invitation: Invitation,
    table: List<EntrantRow>,
    bracket: Bracket,
    matches: List<MatchRow>,
}

#[derive(PartialEq)]
struct EntrantRow {
    id: EntrantId,
    row: PlaceRow,
    /// Whether only their matches are listed. It is `None` before there are any.
    is_chosen: Option<bool>,
    can_remove: bool,
}

fn fill_entrant(ui: &Ui, item: &El, EntrantRow { id, row, is_chosen, can_remove }: &EntrantRow) {
    let (buttons, id) = (places::fill_row(ui, item, row), id.to_string());
    let label = |button: El, words: Text| {
        let words = ui.say(words.with([row.name.clone()]));
        button.set("value", &id).set("aria-label", &words).set("title", &words).clone()
    };
    if let Some(is_chosen) = *is_chosen {
        label(ChooseEntrantButton::add_to(ui, &buttons).root, text::EVENT_MATCHES_OF)
            .set_flag("aria-pressed", is_chosen);
    }
    if *can_remove {
        label(RemoveEntrantButton::add_to(ui, &buttons).root, text::ROOM_REMOVE);
    }
}

impl EventView {
    fn show_table(&mut self, ui: &Ui, screen: &EventScreen, event: &Event) {
        let (table, has_ended) = (screen.table(), event.phase() == RoomPhase::Ended);
        let has_champion = event.bracket().is_none_or(|bracket| bracket.champion().is_some());
        places::show_podium(
            ui,
            &Markup::podium(),
            table.iter().map(|(_, row)| row).filter(|_| has_ended && has_champion),
        );
        Markup::table_title().text(&ui.say(text::EVENT_PLAYERS.with([Message::number(table.len())])));
        let rows = table.into_iter().map(|(id, row)| EntrantRow {
            id,
            is_chosen: (!event.fixtures().is_empty()).then_some(screen.chosen == Some(id)),
            can_remove: screen.is_organiser() && !has_ended && !row.is_own && event.is_in(id),
            row,
        });
        self.table.show(rows, |item, row| fill_entrant(ui, item, row));
    }

    fn show_matches(&mut self, ui: &Ui, screen: &EventScreen) {
        let (rows, has_more) = screen.matches();
        let title = screen
            .chosen
            .map_or(text::ANALYSIS_MATCHES.into(), |id| text::EVENT_MATCHES_OF.with([screen.name_of(id)]));
        Markup::matches_part().show(!rows.is_empty());
        Markup::matches_title().text(&ui.say(title));
        Markup::more().show(has_more);
        self.matches.show(rows, |item, row| fill_match(ui, item, row));
    }

    fn show_event(&mut self, ui: &Ui, screen: &EventScreen) {
        let title = screen
            .event()
            .map_or(text::ORGANISE_EVENT.into(), |event| Message::from(event.info.settings.title.as_str()));
        Markup::title().clear().add("bdi").text(&ui.say(title));
        Markup::content().show(screen.event().is_some());
        let Some(event) = screen.event() else { return };
        own::show_about(ui, event);
        own::show_rest(ui, screen, event);
        if self.status.changes_to(&screen.own_status()) {
            own::show_status(ui, screen.own_status());
        }
        if self.asks_to_leave.changes_to(&screen.asks_to_leave) {
            Markup::leaving().show(screen.asks_to_leave);
            Markup::stay().focus();
        }
        self.invitation.set_needed(event.phase() == RoomPhase::Waiting && screen.is_organiser());
        Markup::downloads().show(event.phase() != RoomPhase::Waiting);
        self.show_table(ui, screen, event);
        self.bracket.show(ui, screen.bracket());
        self.show_matches(ui, screen);
    }
}

impl View for EventView {
    type Screen = EventScreen;
    type Markup = Markup;

    fn mount(ui: &Ui, screen: &EventScreen) -> EventView {
        let results = sockets::address_of(&event::path(&screen.code)).unwrap_or_default();
        Markup::json().set("href", &results);
        Markup::table_csv().set("href", &format!("{results}/standings.csv"));
        Markup::matches_csv().set("href", &format!("{results}/matches.csv"));
        confirm::reset(ui, &Markup::start(), text::EVENT_START);
        confirm::reset(ui, &Markup::end(), text::EVENT_END);
        confirm::reset(ui, &Markup::delete(), text::EVENT_DELETE);
        EventView {
            revision: Shown::default(),
            trouble: Shown::default(),
            timer: Shown::default(),
            status: Shown::default(),
            asks_to_leave: Shown::default(),
            invitation: Invitation::mount(ui, &Markup::invitation(), screen.place(), text::EVENT_INVITE),
            table: List::new(Markup::table()),
            bracket: Bracket::default(),
            matches: List::new(Markup::matches()),
        }
    }

    fn draw(&mut self, ui: &Ui, screen: &EventScreen) -> Option<f64> {
        self.invitation.draw(ui);
        let trouble = screen.trouble();
        if self.trouble.changes_to(&trouble) {
            let tone = if trouble == Some(text::ROOM_CONNECTING.into()) { Tone::Plain } else { Tone::Bad };
            ui.write_status(&Markup::status(), trouble.and_then(|words| tone.of(words)).as_ref());
        }
        if self.revision.changes_to(&screen.revision) {
            self.show_event(ui, screen);
        }
        let timer = screen.timer(ui.cx().now)?;
        if self.timer.changes_to(&own::read_timer(timer)) {
            own::show_timer(ui, own::read_timer(timer));
        }
        Some(ui.cx().now + own::until_next_second(timer)?)
    }

    fn press(&mut self, ui: &Ui, screen: &EventScreen, button: Button, element: &El) -> Response<Command> {
        let question = match button {
            Button::Withdraw if screen.own_status() != OwnStatus::AwaitingStart => {
                Some(text::EVENT_REALLY_WITHDRAW)
            }
            Button::Start => Some(text::EVENT_REALLY_START).filter(|_| {
                screen.event().is_some_and(|event| !event.kind().is_arena() && event.seeds().len() >= 2)
            }),
            Button::Remove => Some(text::ROOM_REALLY_REMOVE),
            Button::End => Some(text::EVENT_REALLY_END),
            Button::Delete => Some(text::EVENT_REALLY_DELETE),
            _ => None,
        };
        // Nearly every press puts something else under the finger.
        ui.host.shield();
        let number = element.value().parse().ok();
        match button {
            _ if question.is_some_and(|question| !confirm::is_confirmed(ui, element, question)) => {
                return Response::Handled;
            }
            Button::Enter => Some(Command::Enter(Markup::name().value())),
            Button::Withdraw => Some(Command::Withdraw),
            Button::TakeBreak | Button::Resume => Some(Command::TakeBreak(button == Button::TakeBreak)),
            Button::Meanwhile => Mode::parse(&element.value()).ok().map(Command::PlayMeanwhile),
            Button::OpenMatch => number.map(Command::OpenMatch),
            Button::Choose => number.map(Command::Choose),
            Button::More => Some(Command::ShowMore),
            Button::Stay => Some(Command::Stay),
            Button::Leave => Some(Command::Leave),
            Button::CopySecret => Some(Command::CopyOrganisersLink),
            Button::Start => Some(Command::Start),
            Button::End => Some(Command::End),
            Button::Remove => number.map(Command::Remove),
            Button::FirstWins => number.map(|fixture| Command::SetWinner(fixture, 0)),
            Button::SecondWins => number.map(|fixture| Command::SetWinner(fixture, 1)),
            Button::Delete => Some(Command::Delete),
        }
        .into()
    }

    fn edit(&mut self, _ui: &Ui, _screen: &EventScreen, field: Field, edit: &Edit) -> Response<Command> {
        match field {
            Field::Name => edit.is_final.then(|| Command::Rename(edit.element.value())).into(),
        }
    }

    fn respond(&mut self, _ui: &Ui, _screen: &EventScreen, input: &Input) -> Response<Command> {
        match name_field::entered(input, &Markup::name()) {
            Some(name) => Response::Command(Command::Enter(name)),
            None => name_field::leave_on_escape(input, &Markup::title()),
        }
    }
}
