//! A room's rules: a line for everyone, and for the host a few presets with the dials behind them.

use tetris_app::context::online::words::{describe_format, describe_rules};
use tetris_app::screens::room::{Command, PRESETS, name_of};
use tetris_core::Terms;
use tetris_net::room::{Lobby, RoomKind};
use tetris_net::{Contest, Format, RoomRules};
use tetris_play::input::Control;
use tetris_play::words::{Message, text};

use crate::platform::dom::El;
use crate::ui::components::list::List;
use crate::ui::components::rule_fields::{RuleFields, fill_list};
use crate::ui::components::stage::legend;
use crate::ui::output::Ui;
use crate::ui::screens::markup::room_lobby::{HandicapField, Markup, PresetButton};
use crate::ui::shown::Shown;

const HANDICAP_STEP: u8 = 5;

pub struct Rules {
    fields: RuleFields,
    rules: Shown<RoomRules>,
    /// Each seat's id, name and handicap.
    handicaps: List<(u32, Message, u8)>,
}

fn fill_handicap(ui: &Ui, row: &El, (id, name, handicap): &(u32, Message, u8)) {
    let field = HandicapField::add_to(ui, row);
    field.name().text(&ui.say(name.clone()));
    // A suggestion may fall between the steps.
    let choices =
        (0..=Terms::MAX_HANDICAP).filter(|choice| choice % HANDICAP_STEP == 0 || choice == handicap);
    fill_list(
        ui,
        &field.list(),
        choices.map(|choice| (choice.into(), text::ROOM_PERCENT.with([Message::number(choice)]))),
    );
    field.list().set("data-member", &id.to_string()).set_value(&handicap.to_string());
}

pub fn chosen_handicap(list: &El) -> Option<Command> {
    Some(Command::SetHandicap(list.attr("data-member").parse().ok()?, list.value().parse().ok()?))
}

pub fn chosen_preset(button: &El) -> Option<Command> {
    Some(Command::SetRules(PRESETS.get(button.value().parse::<usize>().ok()?)?.1))
}

impl Rules {
    pub fn mount(ui: &Ui) -> Rules {
        fill_list(ui, &Markup::format(), Format::ALL.into_iter().map(describe_format).enumerate());
        let presets = Markup::presets().clear().clone();
        for (index, &(title, _)) in PRESETS.iter().enumerate() {
            PresetButton::add_to(ui, &presets).root.set("value", &index.to_string()).text(&ui.say(title));
        }
        let fields = RuleFields::mount(ui, Markup::game_type(), Markup::level(), Markup::wins());
        Rules { fields, rules: Shown::default(), handicaps: List::new(Markup::handicaps()) }
    }

    pub fn show(&mut self, ui: &Ui, lobby: &Lobby) {
        if self.rules.changes_to(&lobby.rules) {
            self.show_rules(ui, lobby.rules);
        }
        Markup::host_rules().show(lobby.is_host());
        Markup::host_note().show(!lobby.is_host() && lobby.kind == RoomKind::Friends);
        Markup::clear_handicaps().show(lobby.present_seats().any(|seat| seat.terms.handicap > 0));
        let seats = lobby.present_seats().filter(|_| lobby.is_host());
        let rows = seats.map(|seat| (seat.id, name_of(lobby, seat), seat.terms.handicap));
        self.handicaps.show(rows, |row, seat| fill_handicap(ui, row, seat));
    }

    fn show_rules(&mut self, ui: &Ui, rules: RoomRules) {
        self.fields.show(ui, rules);
        let format = Format::ALL.iter().position(|&format| format == rules.format).unwrap_or(0);
        Markup::format().set_value(&format.to_string());
        Markup::rules().text(&ui.say(describe_rules(rules)));
        for (button, (_, preset)) in Markup::presets().buttons().iter().zip(PRESETS) {
            button.set_flag(
                "aria-pressed",
                (preset.game_type, preset.format) == (rules.game_type, rules.format),
            );
        }
        Markup::handicap_note().text(&ui.say(match rules.game_type.contest() {
            Contest::Fight => text::ROOM_HANDICAP_FIGHT,
            Contest::Race => text::ROOM_HANDICAP_RACE,
            Contest::Score => text::ROOM_HANDICAP_SCORE,
        }));
        let mode = rules.game_type.mode();
        legend::show_keys(ui, &Markup::keys(), mode, &|control| matches!(control, Control::Action(_)));
        legend::show_gestures(ui, &Markup::gestures(), mode);
    }

    /// The room may refuse the change, so the lists are written again with its next answer.
    pub fn read(&mut self, shown: RoomRules) -> Option<Command> {
        self.rules.forget();
        let format = *Format::ALL.get(Markup::format().value().parse::<usize>().ok()?)?;
        Some(Command::SetRules(RoomRules { format, ..self.fields.read(shown)? }))
    }
}
