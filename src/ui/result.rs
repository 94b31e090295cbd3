//! How a game went.

use tetris_app::play::figures;
use tetris_app::screens::result::{self, Command, Outcome, Seal};
use tetris_app::words::{Message, format, text};

use super::board::BoardView;
use super::chart;
use super::stage::FigureList;
use super::view::{Input, Response, Ui, View};
use crate::platform::dom::{El, el};

const MOST_SPLITS: usize = 200;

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

fn show_chart(ui: &Ui, figure: &El, outcome: &Outcome) {
    let (state, locks) = (outcome.game.state(), &outcome.tally.locks);
    let heights: Vec<_> =
        [(0, 0)].iter().chain(locks).map(|&(time, height)| (time.into(), height.into())).collect();
    let pace = result::pace(locks);
    let (end, fastest, highest) = (state.time().into(), chart::highest(&pace), chart::highest(&heights));
    figure.show(pace.len() > 1);
    chart::plot(&figure.find(".pace-line"), &pace, end, fastest);
    chart::plot(&figure.find(".height-line"), &heights, end, state.config().height() as u64);
    figure.find(".pace-key").text(&ui.say(text::RESULT_PACE.with(&[format::hundredths(fastest).into()])));
    figure.find(".height-key").text(&ui.say(text::RESULT_HEIGHT.with(&[Message::number(highest)])));
}

fn show_splits(splits: &El, outcome: &Outcome) {
    let list = splits.show(!outcome.tally.splits.is_empty()).find("dl");
    list.clear();
    for (lines, time) in outcome.tally.numbered_splits().take(MOST_SPLITS) {
        let row = list.add("div");
        row.add("dt").text(&lines.to_string());
        row.add("dd").text(&format::time(time));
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
        section.find(".unsaved").show(!ui.cx.store.is_working());
        section.find("[data-do=review]").show(state.modern().is_some());
        section.find("[data-do=watch-rival]").show(outcome.rival().is_some());
        let figures = figures::at_the_end(state.config().mode());
        FigureList::mount(ui, &section.find(".figures"), figures).update(state, &outcome.tally, true);
        show_chart(ui, &section.find("figure"), outcome);
        show_splits(&section.find(".splits"), outcome);
        let mut board = BoardView::mount(ui, &section.find(".board"), state.config(), text::STAGE_BOARD);
        board.cells.draw_stack(state.config(), state.board());
        board.paint(ui);
        ResultView
    }

    fn respond(&mut self, _ui: &Ui, _outcome: &Outcome, input: &Input) -> Response<Command> {
        Response::Command(match input {
            Input::Press("watch", _) => Command::Watch,
            Input::Press("watch-rival", _) => Command::WatchRival,
            Input::Press("review", _) => Command::Review,
            Input::Press("copy", _) => Command::CopyLink,
            _ => return Response::Ignored,
        })
    }
}
