//! The report of a match: its rounds, the story of one of them, and the figures.

mod graph;
mod picture;

use tetris_app::screens::report::{Command, Report};
use tetris_core::{Ms, Round};
use tetris_play::words::{Message, text};

use super::markup::report::{Button, Field, Markup, OwnNameButton, ReviewSideButton, RoundButton};
use crate::platform::dom::{self, El};
use crate::ui::components::figure_table;
use crate::ui::components::side_board::SideBoard;
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

/// A button stays in the page for as long as it can, so that the engine's answers take no press and no focus away.
#[derive(Default)]
pub struct ReportView {
    rounds: Vec<RoundButton>,
    boards: Vec<(usize, SideBoard)>,
    /// The rounds and the seats that the buttons and boards were made for.
    frame: Shown<(usize, Vec<Message>)>,
    round: Shown<usize>,
    revision: Shown<u32>,
    sentence: Shown<Message>,
    time: Shown<Ms>,
}

fn names(report: &Report) -> Vec<Message> {
    report.seats().map(|seat| report.lineup().name(seat)).collect()
}

fn show_table(ui: &Ui, report: &Report) {
    let (table, groups, names) = (Markup::table().clear().clone(), report.column_groups(), names(report));
    if groups.len() > 1 {
        figure_table::add_headings(ui, &table, None, groups.clone(), names.len());
    }
    figure_table::add_headings(ui, &table, None, groups.iter().flat_map(|_| names.clone()), 1);
    figure_table::add_rows(ui, &table, &report.table());
}

impl ReportView {
    fn build_frame(&mut self, ui: &Ui, report: &Report) {
        let lineup = report.lineup();
        Markup::title().clear().add("bdi").text(&ui.say(lineup.title()));
        ui.write(&Markup::score(), lineup.result().as_ref());
        let (claims, reviews) = (Markup::claims().clear().clone(), Markup::reviews().clear().clone());
        for seat in report.seats() {
            let (value, name) = (seat.to_string(), lineup.name(seat));
            OwnNameButton::add_to(ui, &claims).root.set("value", &value).text(&ui.say(name.clone()));
            ReviewSideButton::add_to(ui, &reviews)
                .root
                .set("value", &value)
                .text(&ui.say(text::REPORT_REVIEW_SIDE.with([name])));
        }
        let list = Markup::rounds().show(lineup.record.rounds().len() > 1).clear().clone();
        let add_round = |(index, round): (usize, &Round)| {
            let (button, winner) = (RoundButton::add_to(ui, &list), round.ranking.winner());
            button
                .root
                .set("value", &index.to_string())
                .toggle("data-won", round.ranking.is_won_by(lineup.home_seat()));
            button.number().text(&(index + 1).to_string());
            ui.write(
                &button.winner(),
                winner.map(|side| text::MATCH_WINNER.with([lineup.side_name(side)])).as_ref(),
            );
            button
        };
        self.rounds = lineup.record.rounds().iter().enumerate().map(add_round).collect();
        self.round.forget();
    }

    fn build_round(&mut self, ui: &Ui, report: &Report) {
        let place = Markup::boards().clear().clone();
        let add_board = |seat| {
            Some((
                seat,
                SideBoard::add_to(ui, &place, report.lineup().name(seat), report.state(seat)?.config()),
            ))
        };
        self.boards = report.seats().filter_map(add_board).collect();
        place.show(!self.boards.is_empty());
        Markup::watch().show(!self.boards.is_empty());
        Markup::reviews().show(report.state(0).is_some());
        Markup::add_to_study().show(report.state(0).is_some_and(|state| state.modern().is_some()));
        ui.host.restyle();
    }

    fn fill_in(&mut self, ui: &Ui, report: &Report) {
        Markup::claim().show(report.asks_name);
        let summary = Markup::summary().clear().clone();
        report.summary().into_iter().for_each(|line| _ = summary.add("li").text(&ui.say(line)));
        for (index, button) in self.rounds.iter().enumerate() {
            button.root.set_flag("aria-pressed", index == report.round);
            ui.write(&button.outcome(), report.outcome(index).as_ref());
        }
        let (heading, sentence) = report.explanation();
        Markup::heading().text(&ui.say(heading));
        if self.sentence.changes_to(&sentence) {
            Markup::why().text(&ui.say(sentence));
        }
        Markup::play_again().show(report.report().cause(report.round).is_some());
        Markup::go_on().show(report.has_failed());
        ui.write(&Markup::progress(), report.progress().as_ref());
        graph::show(ui, report);
        show_table(ui, report);
        self.time.forget();
    }
}

impl View for ReportView {
    type Screen = Report;
    type Markup = Markup;

    fn mount(_ui: &Ui, _report: &Report) -> ReportView {
        ReportView::default()
    }

    fn draw(&mut self, ui: &Ui, report: &Report) -> Option<f64> {
        if self.revision.changes_to(&report.revision) {
            if self.frame.changes_to(&(report.report().rounds.len(), names(report))) {
                self.build_frame(ui, report);
            }
            if self.round.changes_to(&report.round) {
                self.build_round(ui, report);
            }
            self.fill_in(ui, report);
        }
        if self.time.changes_to(&report.time) {
            graph::show_moment(ui, report);
            for (seat, board) in &mut self.boards {
                report.state(*seat).into_iter().for_each(|state| board.draw(ui, state));
            }
        }
        None
    }

    fn press(&mut self, ui: &Ui, report: &Report, button: Button, element: &El) -> Response<Command> {
        let index = element.value().parse().ok();
        match button {
            Button::Picture => {
                picture::save(ui, report);
                return Response::Handled;
            }
            Button::Round => index.map(Command::ShowRound),
            Button::Review => index.map(Command::Review),
            Button::Claim => {
                // The rounds move up to where the finger is.
                ui.host.shield();
                Some(Command::Claim(index))
            }
            Button::PlayAgain => Some(Command::PlayAgain),
            Button::AddToStudy => Some(Command::AddToStudy),
            Button::Watch => Some(Command::Watch),
            Button::Copy => Some(Command::CopyLink),
            Button::GoOn => Some(Command::GoOn),
        }
        .into()
    }

    fn edit(&mut self, _ui: &Ui, _report: &Report, field: Field, edit: &Edit) -> Response<Command> {
        match field {
            Field::Time => edit.element.value().parse().ok().map(Command::Seek).into(),
        }
    }

    fn respond(&mut self, _ui: &Ui, _report: &Report, input: &Input) -> Response<Command> {
        match input {
            // On the graph, the browser's own step of a millisecond would be no use.
            Input::Key("ArrowLeft" | "Pad14") if dom::focused() == Markup::time() => {
                Response::Command(Command::Earlier)
            }
            Input::Key("ArrowRight" | "Pad15") if dom::focused() == Markup::time() => {
                Response::Command(Command::Later)
            }
            _ => Response::Ignored,
        }
    }
}
