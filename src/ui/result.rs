//! How a game went.

use tetris_app::play::figures;
use tetris_app::screens::result::{Command, Outcome, Seal};
use tetris_app::words::text;

use super::board::BoardView;
use super::details;
use super::stage::FigureList;
use super::view::{Input, Response, Ui, View};
use crate::platform::dom::el;

pub struct ResultView;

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

impl View for ResultView {
    type Screen = Outcome;
    const SECTION: &str = "result";

    fn mount(ui: &Ui, outcome: &Outcome) -> ResultView {
        let (section, state) = (el("#result"), outcome.game.state());
        section
            .set("data-verdict", seal_name(outcome.seal()))
            .find("h1")
            .text(&ui.say(outcome.seal().title()));
        ui.write(&section.find(".category"), Some(&outcome.category));
        ui.write(&section.find(".headline"), Some(&outcome.headline));
        ui.write(&section.find(".note"), Some(&outcome.note));
        ui.write(&section.find(".stakes"), outcome.stakes.as_ref());
        section.find("[data-do=share]").show(outcome.can_share);
        section.find("[value=learn]").show(outcome.offers_lessons);
        section.find(".unsaved").show(!ui.cx.store.is_working());
        section.find("[data-do=review]").show(state.modern().is_some());
        let figures = figures::at_the_end(state.config().mode(), &ui.cx.settings);
        let list = section.find(".figures");
        FigureList::mount(ui, list.show(outcome.details.lineup.is_none()), figures).update(
            state,
            &outcome.tally,
            true,
        );
        details::show(ui, outcome);
        let mut board = BoardView::mount(ui, &section.find(".board"), state.config(), text::STAGE_BOARD);
        board.cells.draw_stack(state.config(), state.board());
        board.paint(ui);
        ui.host.conclude(state);
        ResultView
    }

    fn respond(&mut self, _ui: &Ui, _outcome: &Outcome, input: &Input) -> Response<Command> {
        Response::Command(match input {
            Input::Press("watch", _) => Command::Watch,
            Input::Press("review", _) => Command::Review,
            Input::Press("share", _) => Command::ShareDaily,
            Input::Press("copy", _) => Command::CopyLink,
            _ if details::respond(input) => return Response::Handled,
            _ => return Response::Ignored,
        })
    }
}
