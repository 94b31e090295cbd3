//! How a game went: its seal, its figures and its last board.

use tetris_app::screens::result::{Ending, ResultScreen};
use tetris_play::game::figures;
use tetris_play::words::text;

use crate::ui::components::board::BoardView;
use crate::ui::components::medals;
use crate::ui::components::stage::FigureList;
use crate::ui::output::Ui;
use crate::ui::screens::markup::result::Markup;

/// The style sheet picks the seal's character by this.
fn seal_name(ending: Ending) -> &'static str {
    match ending {
        Ending::ToppedOut | Ending::Ended => "over",
        Ending::Finished | Ending::SeriesWatched => "done",
        Ending::NewBest => "best",
        Ending::Won => "won",
        Ending::Lost => "lost",
    }
}

pub fn show(ui: &Ui, screen: &ResultScreen) {
    let result = &screen.result;
    let state = result.game.state();
    Markup::section().set("data-verdict", seal_name(result.ending));
    Markup::title().text(&ui.say(result.ending.title()));
    ui.write(&Markup::category(), Some(&result.title));
    ui.write(&Markup::headline(), Some(&result.headline));
    ui.write(&Markup::note(), Some(&result.note()));
    ui.write(&Markup::stakes(), screen.stakes.as_ref());
    medals::mark(&Markup::section(), result.medal());
    medals::show(ui, &Markup::medals(), result.ladder);
    Markup::table().show(screen.is_daily_done && ui.cx().has_server());
    Markup::learn().show(result.is_beginners_loss);
    Markup::unsaved().show(!ui.cx().store.is_working());

    let figures = figures::at_the_end(state.config(), &ui.cx().settings);
    let list = Markup::figures();
    list.show(screen.details.lineup.is_none());
    FigureList::mount(ui, &list, figures).update(ui, state, &result.tally, true);
    let mut board = BoardView::mount(ui, &Markup::board(), state.config(), text::STAGE_BOARD);
    board.cells.draw_stack(state.config(), state.board());
    board.show_level(ui, state);
    board.paint(ui);
    ui.host.conclude(state);
}
