//! A room between matches: who is there, its link and rules, and how the last match went.

mod ending;
mod members;
mod rules;

use tetris_app::screens::room::{Command, Room, can_start_without_others, describe_wait};
use tetris_net::room::{Lobby, MAX_BOT_LEVEL, RoomKind, RoomPhase};
use tetris_play::words::{Message, Tone, text};

use self::members::Members;
use self::rules::Rules;
use crate::platform::dom::El;
use crate::ui::components::invitation::Invitation;
use crate::ui::components::rule_fields::{fill_list, numbered};
use crate::ui::components::{confirm, name_field};
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::screens::markup::room_lobby::{Button, Field, Markup};
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

const USUAL_BOT: &str = "3";

pub struct LobbyView {
    revision: Shown<u32>,
    trouble: Shown<Option<Message>>,
    has_ending: Shown<bool>,
    invitation: Invitation,
    members: Members,
    rules: Rules,
}

fn title(room: &Room) -> Message {
    match room.kind() {
        RoomKind::Friends => text::ROOM_TITLE.with([room.code.as_str().into()]),
        RoomKind::QuickMatch => text::ONLINE_QUICK.into(),
        RoomKind::Fixture => text::ROOM_FIXTURE.into(),
    }
}

fn show_buttons(ui: &Ui, room: &Room, lobby: &Lobby) {
    let own = lobby.own_seat().map(|seat| &lobby.seats[seat]);
    let (is_ready, has_ended) = (own.is_some_and(|own| own.is_ready), lobby.phase == RoomPhase::Ended);
    // The queue's own match begins by itself. A restarted server waits for a press, as it does after a match.
    let offers_choice = lobby.phase != RoomPhase::Playing && !(room.is_from_queue() && is_ready);
    let offers_ready = match lobby.kind {
        RoomKind::Friends => true,
        RoomKind::QuickMatch => offers_choice && lobby.present_seats().count() > 1,
        RoomKind::Fixture => !is_ready && !has_ended,
    };
    let label = match own {
        _ if is_ready => text::ROOM_UNREADY,
        _ if room.ending.is_some() && lobby.is_rated() => text::ROOM_REMATCH,
        Some(own) if own.board.is_some() && has_ended && own.queue.is_none() => text::ROOM_REMATCH,
        _ => text::ROOM_READY,
    };
    let ready = Markup::ready();
    ready.show(own.is_some() && offers_ready).text(&ui.say(label)).toggle("disabled", !room.is_connected());
    ready
        .set("class", if is_ready { "" } else { "primary" })
        .set("value", if is_ready { "no" } else { "yes" });
    Markup::sit().show(own.is_none() && lobby.has_free_seat());
    Markup::stand().show(own.is_some() && lobby.kind == RoomKind::Friends);
    Markup::another().show(own.is_some() && lobby.is_rated() && offers_choice);
    Markup::open_event().show(lobby.kind == RoomKind::Fixture && (has_ended || own.is_none()));
    Markup::own_entry().show(lobby.kind != RoomKind::Fixture);
    Markup::bots().show(lobby.is_host() && lobby.has_free_seat() && lobby.rules.game_type.suits_bots());
    Markup::start().show(can_start_without_others(lobby));
    Markup::suggest().show(lobby.is_host() && has_ended && lobby.present_seats().count() > 1);
}

impl LobbyView {
    fn show_room(&mut self, ui: &Ui, room: &Room) {
        Markup::title().text(&ui.say(title(room)));
        Markup::columns().show(room.lobby().is_some());
        ending::show_headline(ui, room.ending.as_ref());
        if self.has_ending.changes_to(&room.ending.is_some()) {
            ending::show_figures(ui, room.ending.as_ref());
        }
        let Some(lobby) = room.lobby() else { return };
        show_buttons(ui, room, lobby);
        Markup::invitation().show(lobby.kind == RoomKind::Friends);
        self.invitation.set_needed(lobby.present_seats().count() < 2 && lobby.phase == RoomPhase::Waiting);
        ui.write(&Markup::waiting(), describe_wait(lobby).as_ref());
        name_field::show(&Markup::name(), room.name());
        self.members.show(ui, room, lobby);
        self.rules.show(ui, lobby);
    }
}

impl View for LobbyView {
    type Screen = Room;
    type Markup = Markup;

    fn mount(ui: &Ui, room: &Room) -> LobbyView {
        fill_list(ui, &Markup::bot(), numbered(text::MATCH_BOT, 1..=MAX_BOT_LEVEL.into()));
        Markup::bot().set_value(USUAL_BOT);
        LobbyView {
            revision: Shown::default(),
            trouble: Shown::default(),
            has_ending: Shown::default(),
            invitation: Invitation::mount(ui, &Markup::invitation(), room.place(), text::ROOM_INVITE),
            members: Members::mount(),
            rules: Rules::mount(ui),
        }
    }

    fn draw(&mut self, ui: &Ui, room: &Room) -> Option<f64> {
        self.invitation.draw(ui);
        let trouble = room.trouble();
        if self.trouble.changes_to(&trouble) {
            let tone = if room.is_turned_away() || room.lobby().is_some() { Tone::Bad } else { Tone::Plain };
            Markup::trouble().show(trouble.is_some());
            ui.write_status(&Markup::status(), trouble.and_then(|words| tone.of(words)).as_ref());
            Markup::try_again().show(room.may_try_again());
        }
        if self.revision.changes_to(&room.revision) {
            self.show_room(ui, room);
        }
        self.members.show_connections(ui, room);
        None
    }

    fn press(&mut self, ui: &Ui, _room: &Room, button: Button, element: &El) -> Response<Command> {
        // Each of these puts something else under the finger.
        if matches!(button, Button::Ready | Button::Sit | Button::Stand | Button::AddBot | Button::Preset) {
            ui.host.shield();
        }
        match button {
            Button::Ready => Some(Command::Ready(element.value() == "yes")),
            Button::Sit => Some(Command::Sit(true)),
            Button::Stand => Some(Command::Sit(false)),
            Button::Remove if !confirm::is_confirmed(ui, element, text::ROOM_REALLY_REMOVE) => {
                return Response::Handled;
            }
            Button::Remove => element.value().parse().ok().map(Command::Remove),
            Button::Team => element.value().parse().ok().map(Command::ChangeTeam),
            Button::AddBot => Markup::bot().value().parse().ok().map(Command::AddBot),
            Button::Preset => rules::chosen_preset(element),
            Button::Start => Some(Command::Start),
            Button::Suggest => Some(Command::SuggestHandicaps),
            Button::ClearHandicaps => Some(Command::ClearHandicaps),
            Button::TryAgain => Some(Command::TryAgain),
            Button::Another => Some(Command::SeekAnother),
            Button::OpenEvent => Some(Command::OpenEvent),
            Button::Review => Some(Command::Review),
            Button::Report => Some(Command::Report),
            Button::Watch => Some(Command::Watch),
            Button::Copy => Some(Command::CopyMatch),
        }
        .into()
    }

    fn edit(&mut self, _ui: &Ui, room: &Room, field: Field, edit: &Edit) -> Response<Command> {
        match field {
            _ if !edit.is_final => None,
            Field::Name => Some(Command::Rename(edit.element.value())),
            Field::GameType | Field::Level | Field::Wins | Field::Format => {
                room.lobby().and_then(|lobby| self.rules.read(lobby.rules))
            }
            Field::Handicap => rules::chosen_handicap(edit.element),
            // The level is read when a bot is added.
            Field::Bot => None,
        }
        .into()
    }

    fn respond(&mut self, _ui: &Ui, _room: &Room, input: &Input) -> Response<Command> {
        name_field::leave_on_escape(input, &Markup::title())
    }
}
