//! The few ways to play that a host is offered first.

use tetris_net::{Format, GameType, RoomRules};
use tetris_play::words::{Text, text};

pub const PRESETS: [(Text, RoomRules); 6] = [
    (text::RULES_PRESET_VERSUS, RoomRules::new(GameType::Versus, 2)),
    (text::RULES_PRESET_TEAMS, RoomRules { format: Format::Teams(2), ..RoomRules::new(GameType::Versus, 2) }),
    (
        text::RULES_WINNER_STAYS,
        RoomRules { format: Format::WinnerStays, ..RoomRules::new(GameType::Versus, 1) },
    ),
    (text::RULES_PRESET_RACE, RoomRules::new(GameType::Sprint, 1)),
    (text::RULES_PRESET_SCORE, RoomRules::new(GameType::Ultra, 1)),
    (text::RULES_PRESET_CLASSIC, RoomRules { level: Some(9), ..RoomRules::new(GameType::Classic, 1) }),
];
