//! The words for rules, events and clubs, which several screens show.

use tetris_net::club::ClubPlace;
use tetris_net::event::EventKind;
use tetris_net::{ClubCode, Format, GameType, RoomRules};
use tetris_play::words::{Message, text};

use crate::stats::places::describe_place;

pub fn describe_game_type(game_type: GameType) -> Message {
    let league = (game_type == GameType::League).then(|| text::CHOICE_LEAGUE.into());
    Message::Joined(" · ", [game_type.mode().into()].into_iter().chain(league).collect())
}

pub fn describe_format(format: Format) -> Message {
    match format {
        Format::FreeForAll => text::RULES_FREE_FOR_ALL.into(),
        Format::WinnerStays => text::RULES_WINNER_STAYS.into(),
        Format::Teams(count) => text::RULES_TEAMS.with([Message::number(count)]),
    }
}

pub fn describe_rules(RoomRules { game_type, wins, level, format }: RoomRules) -> Message {
    let parts = [
        Some(describe_game_type(game_type)),
        level.map(|level| text::CHOICE_LEVEL.with([Message::number(level)])),
        (format != Format::FreeForAll).then(|| describe_format(format)),
        Some(text::CHOICE_WINS.with([Message::number(wins)])),
    ];
    Message::Joined(" · ", parts.into_iter().flatten().collect())
}

pub fn describe_kind(kind: EventKind) -> Message {
    match kind {
        EventKind::Arena { minutes } => text::EVENT_ARENA_OF.with([Message::number(minutes)]),
        EventKind::SingleElimination => text::EVENT_KNOCKOUT.into(),
        EventKind::DoubleElimination => text::EVENT_DOUBLE.into(),
    }
}

/// The server's own table has no title of its own.
pub fn club_title(code: &ClubCode, title: &str) -> Message {
    if code.is_daily() { text::CLUB_DAILY_TABLE.into() } else { title.into() }
}

pub fn describe_club_place(ClubPlace { code, title, place, players }: &ClubPlace) -> Message {
    text::CLUB_PLACE_TODAY.with([club_title(code, title), describe_place(*place as usize, *players as usize)])
}
