//! How a game went: its seal, its figures and its last board.

use tetris_app::play::figures;
use tetris_app::screens::result::{Command, Outcome, Seal};
use tetris_app::words::text;

use super::board::BoardView;
use super::markup::result::{Button, Markup};
use super::stage::FigureList;
use crate::platform::dom::El;
use crate::ui::view::{Response, Ui, View};

pub struct SummaryView;

/// The style sheet picks the seal's character by this.
fn seal_name(seal: Seal) -> &'static str {
    match seal {
        Seal::Lost | Seal::Ended => "over",
        Seal::Finished | Seal::ContestWatched => "done",
        Seal::NewBest => "best",
        Seal::ContestWon => "won",
        Seal::ContestLost => "lost",
    }
}

impl View for SummaryView {
    type Screen = Outcome;
    type Markup = Markup;

    fn mount(ui: &Ui, outcome: &Outcome) -> SummaryView {
        let state = outcome.game.state();
        Markup::section().set("data-verdict", seal_name(outcome.seal()));
        Markup::title().text(&ui.say(outcome.seal().title()));
        ui.write(&Markup::category(), Some(&outcome.category));
        ui.write(&Markup::headline(), Some(&outcome.headline));
        ui.write(&Markup::note(), Some(&outcome.note));
        ui.write(&Markup::stakes(), outcome.stakes.as_ref());
        Markup::share().show(outcome.can_share);
        Markup::learn().show(outcome.offers_lessons);
        Markup::unsaved().show(!ui.cx.store.is_working());
        Markup::review().show(state.modern().is_some());
        let figures = figures::at_the_end(state.config().mode(), &ui.cx.settings);
        let list = Markup::figures();
        list.show(outcome.details.lineup.is_none());
        FigureList::mount(ui, &list, figures).update(state, &outcome.tally, true);
        let mut board = BoardView::mount(ui, &Markup::board(), state.config(), text::STAGE_BOARD);
        board.cells.draw_stack(state.config(), state.board());
        board.paint(ui);
        ui.host.conclude(state);
        SummaryView
    }

    fn press(&mut self, _ui: &Ui, _outcome: &Outcome, button: Button, _element: &El) -> Response<Command> {
        Response::Command(match button {
            Button::Watch => Command::Watch,
            Button::Review => Command::Review,
            Button::Share => Command::ShareDaily,
            Button::Copy => Command::CopyLink,
        })
    }
}
