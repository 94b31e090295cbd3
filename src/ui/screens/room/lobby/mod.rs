//! A room between matches: who is there, its link and rules, and how the last match went.

mod invitation;
mod members;

use tetris_app::screens::room::{Command, Connection, Ending, Room, describe_wait};
use tetris_core::Mode;
use tetris_net::room::{Lobby, MAX_BOT_LEVEL, MAX_SEATS, Presence, RoomPhase};
use tetris_net::{GameType, RoomRules};
use tetris_play::input::Control;
use tetris_play::words::{Message, Text, Tone, text};

use super::connection;
use crate::platform::address;
use crate::platform::dom::{self, El};
use crate::ui::components::stage::legend;
use crate::ui::components::{figure_table, name_field};
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::screens::markup::room_lobby::{Button, Field, Markup};
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

const USUAL_BOT: &str = "3";

#[derive(Default)]
pub struct LobbyView {
    revision: Shown<u32>,
    trouble: Shown<Option<Message>>,
    lan_address: Shown<Option<String>>,
    /// Each seat has a sign for its connection.
    signs: Vec<El>,
    connections: Shown<Vec<Connection>>,
    /// A match's figures take a replay of every game, so they are worked out once.
    has_ending: Shown<bool>,
}

fn fill_list(ui: &Ui, list: &El, options: impl Iterator<Item = (usize, Message)>) {
    list.clear();
    options.for_each(|(value, words)| {
        _ = list.add("option").set("value", &value.to_string()).text(&ui.say(words))
    });
}

fn describe_game_type(game_type: GameType) -> Message {
    let league = (game_type == GameType::League).then(|| text::CHOICE_LEAGUE.into());
    Message::Joined(" · ", [game_type.mode().into()].into_iter().chain(league).collect())
}

fn chosen_rules() -> Option<RoomRules> {
    let game_type = *GameType::ALL.get(Markup::game_type().value().parse::<usize>().ok()?)?;
    Some(RoomRules { game_type, wins: Markup::wins().value().parse().ok()? })
}

impl LobbyView {
    fn show_ending(&mut self, ui: &Ui, ending: Option<&Ending>) {
        Markup::ending().show(ending.is_some());
        for part in Markup::ending_extras() {
            part.show(ending.is_some());
        }
        let is_new = self.has_ending.changes_to(&ending.is_some());
        let Some(Ending { lineup, headline, score, has_won, rating, .. }) = ending else { return };
        Markup::ending().toggle("data-won", *has_won);
        Markup::outcome().text(&ui.say(headline.clone()));
        Markup::score().text(score);
        ui.write(&Markup::rating(), rating.as_ref());
        if is_new {
            figure_table::add_match(ui, Markup::sides().clear(), lineup);
        }
    }

    fn show_lobby(&mut self, ui: &Ui, room: &Room, lobby: &Lobby) {
        let own = lobby.own_seat().map(|seat| &lobby.seats[seat]);
        let taken = lobby.seats.iter().filter(|seat| seat.presence != Presence::Gone).count();
        let (has_free_seat, is_ready) =
            (taken < MAX_SEATS && !lobby.is_rated, own.is_some_and(|own| own.is_ready));
        let is_alone = taken < 2 && lobby.phase == RoomPhase::Waiting;
        // The queue's own match begins by itself. A restarted server waits for a press, as it does after a match.
        let offers_choice = lobby.phase != RoomPhase::Playing && !(room.is_from_queue() && is_ready);
        let label = match own {
            _ if is_ready => text::ROOM_UNREADY,
            _ if room.ending.is_some() && lobby.is_rated => text::ROOM_REMATCH,
            Some(own) if own.board.is_some() && lobby.phase == RoomPhase::Ended => text::ROOM_REMATCH,
            _ => text::ROOM_READY,
        };
        let ready = Markup::ready();
        ready.show(own.is_some() && (!lobby.is_rated || offers_choice && taken > 1));
        ready
            .set("class", if is_ready { "" } else { "primary" })
            .set("value", if is_ready { "no" } else { "yes" });
        ready.text(&ui.say(label)).toggle("disabled", !room.is_connected());
        Markup::sit().show(own.is_none() && has_free_seat);
        Markup::stand().show(own.is_some() && !lobby.is_rated);
        Markup::another().show(own.is_some() && lobby.is_rated && offers_choice);
        Markup::bots().show(lobby.is_host() && has_free_seat);
        Markup::invitation().show(!lobby.is_rated).toggle("data-needed", is_alone);
        Markup::invite().set("class", if is_alone { "primary" } else { "" });
        ui.write(&Markup::waiting(), describe_wait(lobby).as_ref());
        self.signs = members::show(ui, lobby);
        name_field::show(&Markup::name(), room.name());

        Markup::rules().show(!lobby.is_rated);
        Markup::host_note().show(!lobby.is_host());
        for (list, value) in
            [(Markup::game_type(), lobby.rules.game_type as u8), (Markup::wins(), lobby.rules.wins)]
        {
            list.set_value(&value.to_string()).toggle("disabled", !lobby.is_host());
        }
    }
}

impl View for LobbyView {
    type Screen = Room;
    type Markup = Markup;

    fn mount(ui: &Ui, _room: &Room) -> LobbyView {
        legend::show_keys(ui, &Markup::keys(), Mode::Versus, |control| matches!(control, Control::Action(_)));
        legend::show_gestures(ui, &Markup::gestures(), Mode::Versus);
        let numbered = |words: Text, most: u8| {
            (1..=most.into()).map(move |number: usize| (number, words.with([Message::number(number)])))
        };
        fill_list(ui, &Markup::game_type(), GameType::ALL.into_iter().map(describe_game_type).enumerate());
        fill_list(ui, &Markup::wins(), numbered(text::CHOICE_WINS, RoomRules::MAX_WINS));
        fill_list(ui, &Markup::bot(), numbered(text::MATCH_BOT, MAX_BOT_LEVEL));
        Markup::bot().set_value(USUAL_BOT);
        LobbyView::default()
    }

    fn draw(&mut self, ui: &Ui, room: &Room) -> Option<f64> {
        if self.lan_address.changes_to(&ui.cx().lan_address) {
            invitation::show(ui.cx().lan_address.as_deref(), &room.code);
        }
        let trouble = room.trouble();
        if self.trouble.changes_to(&trouble) {
            let tone = if room.is_turned_away() || room.lobby().is_some() { Tone::Bad } else { Tone::Plain };
            Markup::trouble().show(trouble.is_some());
            ui.write_status(&Markup::status(), trouble.and_then(|words| tone.of(words)).as_ref());
            Markup::try_again().show(room.may_try_again());
        }
        if self.revision.changes_to(&room.revision) {
            let is_quick = room.lobby().map_or(room.code.may_be_quick(), |lobby| lobby.is_rated);
            let title = if is_quick {
                text::ONLINE_QUICK.into()
            } else {
                text::ROOM_TITLE.with([room.code.as_str().into()])
            };
            Markup::title().text(&ui.say(title));
            Markup::columns().show(room.lobby().is_some());
            self.show_ending(ui, room.ending.as_ref());
            if let Some(lobby) = room.lobby() {
                self.show_lobby(ui, room, lobby);
            }
            self.connections.forget();
        }
        let connections: Vec<_> = (0..room.lobby()?.seats.len()).map(|seat| room.connection(seat)).collect();
        if self.connections.changes_to(&connections) {
            for (sign, quality) in self.signs.iter().zip(connections) {
                connection::show(ui, sign, quality);
            }
        }
        None
    }

    fn press(&mut self, ui: &Ui, room: &Room, button: Button, element: &El) -> Response<Command> {
        // Each of these puts something else under the finger.
        if matches!(button, Button::Ready | Button::Sit | Button::Stand | Button::Remove | Button::AddBot) {
            ui.host.shield();
        }
        match button {
            Button::Ready => Some(Command::Ready(element.value() == "yes")),
            Button::Sit => Some(Command::Sit(true)),
            Button::Stand => Some(Command::Sit(false)),
            // It cannot be taken back, so it takes a second press.
            Button::Remove if !element.has("data-asked") => {
                element.toggle("data-asked", true).text(&ui.say(text::ROOM_REALLY_REMOVE));
                return Response::Handled;
            }
            Button::Remove => element.value().parse().ok().map(Command::Remove),
            Button::AddBot => Markup::bot().value().parse().ok().map(Command::AddBot),
            Button::TryAgain => Some(Command::TryAgain),
            Button::Another => Some(Command::SeekAnother),
            Button::Review => Some(Command::Review),
            Button::Report => Some(Command::Report),
            Button::Watch => Some(Command::Watch),
            Button::Copy => Some(Command::CopyMatch),
            Button::Invite => {
                ui.host.copy(&address::room_link(ui.cx().lan_address.as_deref(), &room.code));
                return Response::Handled;
            }
        }
        .into()
    }

    fn edit(&mut self, _ui: &Ui, _room: &Room, field: Field, edit: &Edit) -> Response<Command> {
        let command = match field {
            Field::Name => Some(Command::Rename(edit.element.value())),
            Field::GameType | Field::Wins => chosen_rules().map(Command::SetRules),
            // The level is read when a bot is added.
            Field::Bot => None,
        };
        command.filter(|_| edit.is_final).into()
    }

    fn respond(&mut self, _ui: &Ui, _room: &Room, input: &Input) -> Response<Command> {
        match input {
            // In a field, Escape leaves only the field, and not the room.
            Input::Key("Escape") if dom::focused().is_field() => {
                Markup::title().focus();
                Response::Handled
            }
            _ => Response::Ignored,
        }
    }
}
