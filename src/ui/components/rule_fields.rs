//! The lists in which a host or an organiser chooses a game, its level and the length of a match.

use tetris_app::context::online::words::describe_game_type;
use tetris_core::Param;
use tetris_net::{GameType, RoomRules};
use tetris_play::words::{Message, Text, text};

use crate::platform::dom::El;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;

pub struct RuleFields {
    game_type: El,
    level: El,
    wins: El,
    /// The game whose levels are listed.
    levels_of: Shown<GameType>,
}

pub fn fill_list(ui: &Ui, list: &El, options: impl IntoIterator<Item = (usize, Message)>) {
    list.clear();
    for (value, words) in options {
        list.add("option").set("value", &value.to_string()).text(&ui.say(words));
    }
}

/// Makes an option of each number, with that number in its words.
pub fn numbered(
    words: Text,
    numbers: impl IntoIterator<Item = usize>,
) -> impl Iterator<Item = (usize, Message)> {
    numbers.into_iter().map(move |number| (number, words.with([Message::number(number)])))
}

impl RuleFields {
    pub fn mount(ui: &Ui, game_type: El, level: El, wins: El) -> RuleFields {
        fill_list(ui, &game_type, GameType::ALL.into_iter().map(describe_game_type).enumerate());
        fill_list(ui, &wins, numbered(text::CHOICE_WINS, 1..=RoomRules::MAX_WINS.into()));
        RuleFields { game_type, level, wins, levels_of: Shown::default() }
    }

    pub fn show(&mut self, ui: &Ui, rules: RoomRules) {
        let levels = rules.game_type.mode().span(Param::Level);
        if self.levels_of.changes_to(&rules.game_type) {
            let numbers = levels.into_iter().flat_map(|span| span.min as usize..=span.max as usize);
            fill_list(ui, self.level.show(levels.is_some()), numbered(text::CHOICE_LEVEL, numbers));
        }
        let level = rules.level.map(u32::from).or(levels.map(|span| span.default)).unwrap_or(0);
        self.level.set_value(&level.to_string());
        self.game_type.set_value(&(rules.game_type as u8).to_string());
        self.wins.set_value(&rules.wins.to_string());
    }

    /// Returns `shown` as the player has changed it. Another game has its own usual level.
    pub fn read(&self, shown: RoomRules) -> Option<RoomRules> {
        let game_type = *GameType::ALL.get(self.game_type.value().parse::<usize>().ok()?)?;
        let usual = game_type.mode().span(Param::Level).map(|span| span.default);
        let level = self.level.value().parse::<u8>().ok();
        let level = level.filter(|&level| game_type == shown.game_type && Some(level.into()) != usual);
        Some(RoomRules { game_type, level, wins: self.wins.value().parse().ok()?, ..shown })
    }
}
