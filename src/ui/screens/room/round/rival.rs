//! Another player's board, with their name, their wins and their connection.

use tetris_app::screens::room::{Connection, RoundBoards};
use tetris_core::{Config, Game, Piece};
use tetris_play::words::{format, text};

use crate::platform::dom::El;
use crate::ui::components::board::BoardView;
use crate::ui::components::places;
use crate::ui::output::Ui;
use crate::ui::screens::markup::room_round::RivalSide;
use crate::ui::screens::room::connection;
use crate::ui::shown::Shown;

/// How much of a board is worth drawing. The smaller it is, the less.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Effects,
    Piece,
    Stack,
}

/// What singles a board out.
#[derive(Clone, Copy, PartialEq)]
pub struct Marks {
    pub is_target: bool,
    pub is_watched: bool,
    pub is_leading: bool,
}

pub struct Rival {
    pub index: usize,
    side: RivalSide,
    board: BoardView,
    figure: El,
    last_drawn: Shown<Look>,
    last_figure: Shown<Option<u64>>,
    /// Its wins, its connection, whether it is out, and whether it can be chosen.
    label: Shown<(u8, Connection, bool, bool, Marks)>,
}

/// This is enough of a game to tell that it looks different.
#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pieces: u32,
    incoming: u32,
    is_playing: bool,
    falling: Option<Piece>,
}

impl Look {
    pub fn of(game: &Game, detail: Detail) -> Look {
        let state = game.state();
        Look {
            pieces: state.pieces(),
            incoming: state.modern().map_or(0, |modern| modern.incoming()),
            is_playing: state.is_playing(),
            falling: state.piece().copied().filter(|_| detail != Detail::Stack),
        }
    }
}

impl Rival {
    pub fn mount(ui: &Ui, place: &El, table: &RoundBoards, index: usize, config: &Config) -> Rival {
        let (side, name) = (RivalSide::add_to(ui, place), ui.say(table.name(index)));
        places::mark_team(&side.root, table.round.terms[index].team);
        side.name().text(&name);
        side.choose().set("value", &index.to_string()).set("aria-label", &name).set("title", &name);
        let board = BoardView::mount(ui, &side.board(), config, text::ROOM_BOARD);
        board.well.add("em").text(&ui.say(text::ROOM_TARGET));
        let (figure, (last_drawn, last_figure, label)) = (board.well.add("strong"), Default::default());
        Rival { index, side, board, figure, last_drawn, last_figure, label }
    }

    pub fn draw_board(&mut self, ui: &Ui, table: &RoundBoards, detail: Detail) {
        let Some(game) =
            table.game(self.index).filter(|game| self.last_drawn.changes_to(&Look::of(game, detail)))
        else {
            return;
        };
        let (board, state) = (&mut self.board, game.state());
        match detail {
            Detail::Effects => return board.draw_game(ui, state, false),
            Detail::Piece => board.cells.draw_game(state, false),
            Detail::Stack => board.cells.draw_stack(state.config(), state.board()),
        }
        board.paint(ui);
        board.show_pressure(state);
    }

    pub fn draw_label(&mut self, ui: &Ui, table: &RoundBoards, marks: Marks) {
        let (index, side) = (self.index, &self.side);
        if self.last_figure.changes_to(&table.figure(index)) {
            ui.write(&self.figure, table.figure(index).map(format::count).as_ref());
        }
        let label @ (wins, quality, is_out, can_choose, _) =
            (table.wins(index), table.connection(index), table.is_out(index), table.can_choose(index), marks);
        if self.label.changes_to(&label) {
            side.root.toggle("data-out", is_out).toggle("data-target", marks.is_target);
            side.root.toggle("data-watched", marks.is_watched).toggle("data-leading", marks.is_leading);
            side.wins().show(wins > 0).text(&format!("★{wins}"));
            side.choose().show(can_choose);
            connection::show(ui, &side.connection(), quality);
        }
    }
}
