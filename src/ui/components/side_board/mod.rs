//! One side of a match at one instant: its name, board, hold, queue and figures.

use tetris_core::{Config, State};
use tetris_play::cells::Cells;
use tetris_play::game::Tally;
use tetris_play::game::figures::{self, Figure};
use tetris_play::words::{Message, text};

use super::board::{self, BoardView};
use super::markup::side_board::SideBoard as SideMarkup;
use super::stage::FigureList;
use crate::platform::dom::El;
use crate::ui::output::Ui;

const FIGURES: [Figure; 3] = [figures::ATTACK, figures::ATTACK_RATE, figures::PACE];

pub struct SideBoard {
    markup: SideMarkup,
    board: BoardView,
    boxes: Cells,
    figures: FigureList,
}

impl SideBoard {
    pub fn add_to(ui: &Ui, parent: &El, name: Message, config: &Config) -> SideBoard {
        let markup = SideMarkup::add_to(ui, parent);
        board::apply_config(&markup.root, config);
        markup.name().text(&ui.say(name));
        SideBoard {
            board: BoardView::mount(ui, &markup.board(), config, text::RACE_BOARD),
            boxes: Cells::default(),
            figures: FigureList::mount(ui, &markup.figures(), &FIGURES),
            markup,
        }
    }

    pub fn draw(&mut self, ui: &Ui, state: &State) {
        self.board.cells.draw_game(state, false);
        self.board.paint(ui);
        self.board.show_pressure(state);
        self.boxes.draw_next(state);
        ui.host.paint(&self.markup.next(), &self.boxes);
        if let Some(modern) = state.modern() {
            self.boxes.draw_hold(state.config(), modern);
            ui.host.paint(&self.markup.hold(), &self.boxes);
        }
        self.figures.update(ui, state, &Tally::default(), true);
    }
}
