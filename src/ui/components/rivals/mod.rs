//! The place beside the stage for other players' boards, and for the score against them.

use tetris_core::Config;
use tetris_play::words::{Message, Text};

use super::board::BoardView;
use super::side_board::SideBoard;
use super::stage::GameMarkup;
use crate::platform::dom::El;
use crate::ui::output::Ui;

/// On an upright phone, more boards than this take two rows, and have no names.
const MAX_IN_A_ROW: usize = 8;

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
    // In a place that is half as wide again as a board, this many across gives the largest boards.
    let across = (1..count).find(|across| 2 * across * across >= 3 * count).unwrap_or(count);
    let place = GameMarkup::other_boards();
    place.style("--across", &across.to_string()).style("--half", &count.div_ceil(2).to_string());
    place.set("data-count", &count.to_string()).toggle("data-crowd", count > MAX_IN_A_ROW).clear().clone()
}

/// Writes the score under its caption, and returns the element that has the score.
pub fn show_score(ui: &Ui, caption: impl Into<Message>, score: &str) -> El {
    GameMarkup::score().text(&ui.say(caption)).add("b").text(score).clone()
}
