//! The past game that is being raced, and the gap to it.

use tetris_play::game::{Lead, Seat};
use tetris_play::words::{Message, Text, text};

use crate::ui::components::board::BoardView;
use crate::ui::components::rivals;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;

pub struct RaceView {
    board: BoardView,
    gap: Shown<(Text, Message)>,
}

impl RaceView {
    pub fn mount(ui: &Ui, rival: &Seat) -> RaceView {
        let board = rivals::mount_board(ui, rival.state().config(), text::RACE_BOARD);
        RaceView { board, gap: Shown::default() }
    }

    pub fn draw(&mut self, ui: &Ui, rival: &Seat, lead: Lead) {
        self.board.draw_game(ui, rival.state(), false);
        if self.gap.changes_to(&(lead.title(), lead.size())) {
            let gap = rivals::show_score(ui, lead.title(), &ui.say(lead.size()));
            gap.set("data-lead", &lead.amount().signum().to_string());
        }
    }
}
