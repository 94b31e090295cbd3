//! Another player's board, with their name, their wins and their connection.

use tetris_app::screens::room::{Connection, RoundBoards};
use tetris_core::{Config, Piece};
use tetris_play::words::text;

use crate::platform::dom::El;
use crate::ui::components::board::BoardView;
use crate::ui::output::Ui;
use crate::ui::screens::markup::room_round::RivalSide;
use crate::ui::screens::room::connection;
use crate::ui::shown::Shown;

pub struct Rival {
    index: usize,
    side: RivalSide,
    board: BoardView,
    /// This is enough of the game to tell that it looks different: its pieces, its inputs and the one that is
    /// falling.
    last_drawn: Shown<(u32, usize, Option<Piece>)>,
    /// Its wins, its connection, whether it is standing, and whether it is the target.
    label: Shown<(u8, Connection, bool, bool)>,
}

impl Rival {
    pub fn mount(ui: &Ui, place: &El, table: &RoundBoards, index: usize, config: &Config) -> Rival {
        let side = RivalSide::add_to(ui, place);
        side.name().text(&ui.say(table.name(index)));
        let board = BoardView::mount(ui, &side.board(), config, text::ROOM_BOARD);
        board.well.add("em").text(&ui.say(text::ROOM_TARGET));
        Rival { index, side, board, last_drawn: Shown::default(), label: Shown::default() }
    }

    pub fn draw(&mut self, ui: &Ui, table: &RoundBoards, target: Option<usize>) {
        let Some(game) = table.game(self.index) else { return };
        let state = game.state();
        if self.last_drawn.changes_to(&(state.pieces(), game.replay().inputs().len(), state.piece().copied()))
        {
            self.board.draw_game(ui, state, false);
        }
        let label @ (wins, quality, is_standing, is_target) = (
            table.wins(self.index),
            table.connection(self.index),
            table.is_standing(self.index),
            target == Some(self.index),
        );
        if self.label.changes_to(&label) {
            self.side.root.toggle("data-out", !is_standing).toggle("data-target", is_target);
            self.side.wins().show(wins > 0).text(&format!("★{wins}"));
            connection::show(ui, &self.side.connection(), quality);
        }
    }
}
