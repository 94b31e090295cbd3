//! The place beside the stage for other players' boards, and for the score against them.

use tetris_core::Config;
use tetris_play::words::{Message, Text};

use super::board::BoardView;
use super::side_board::SideBoard;
use super::stage::GameMarkup;
use crate::platform::dom::El;
use crate::ui::output::Ui;

/// Mounts the board of a single rival, who needs no name.
pub fn mount_board(ui: &Ui, config: &Config, label: Text) -> BoardView {
    BoardView::mount(ui, &GameMarkup::rival_board(), config, label)
}

/// Mounts a single rival with all that their player saw, and no score.
pub fn mount_side(ui: &Ui, name: Message, config: &Config) -> SideBoard {
    GameMarkup::score().clear();
    SideBoard::add_to(ui, &place_for(1), name, config)
}

/// Returns an empty place that is laid out for this many named boards.
pub fn place_for(count: usize) -> El {
    GameMarkup::other_boards().set("data-count", &count.to_string()).clear().clone()
}

/// Writes the score under its caption, and returns the element that has the score.
pub fn show_score(ui: &Ui, caption: impl Into<Message>, score: &str) -> El {
    GameMarkup::score().text(&ui.say(caption)).add("b").text(score).clone()
}
