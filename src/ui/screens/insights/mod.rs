//! The player's costliest habits, and their figures over time.

use tetris_app::screens::insights::{Command, Finding, Insights};
use tetris_play::words::{Message, Tone, text};

use super::markup::insights::{Button, ExampleButton, HabitCard, Markup};
use crate::platform::device;
use crate::platform::dom::El;
use crate::ui::components::chart;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Response, View};

#[derive(Default)]
pub struct InsightsView {
    /// The revision, and how many games are left.
    shown: Shown<(u32, usize)>,
}

fn add_finding(ui: &Ui, list: &El, index: usize, finding: &Finding) {
    let card = HabitCard::add_to(ui, list);
    card.root.set("data-finding", &index.to_string());
    card.title().text(&ui.say(finding.habit.title()));
    let cost = text::INSIGHTS_COST.with([Message::number(finding.share), Message::number(finding.moves)]);
    card.cost().text(&ui.say(cost));
    card.tip().text(&ui.say(finding.habit.advice()));
    for (place, &(_, mode, piece)) in finding.examples.iter().enumerate() {
        let words = text::INSIGHTS_EXAMPLE.with([mode.into(), Message::number(piece.saturating_add(1))]);
        ExampleButton::add_to(ui, &card.examples())
            .root
            .set("value", &place.to_string())
            .text(&ui.say(words));
    }
}

fn describe_progress(insights: &Insights) -> Message {
    match (insights.games_left(), insights.summaries.len()) {
        _ if insights.revision == 0 => text::LOADING.into(),
        (0, _) if insights.recent().count() == 0 => text::INSIGHTS_NONE.into(),
        (0, games) => text::INSIGHTS_BASIS.with([games, insights.recent().count()].map(Message::number)),
        (left, _) => text::INSIGHTS_WORKING.with([Message::number(left)]),
    }
}

impl View for InsightsView {
    type Screen = Insights;
    type Markup = Markup;

    fn mount(_ui: &Ui, _insights: &Insights) -> InsightsView {
        InsightsView::default()
    }

    fn draw(&mut self, ui: &Ui, insights: &Insights) -> Option<f64> {
        if self.shown.changes_to(&(insights.revision, insights.games_left())) {
            ui.write_status(&Markup::status(), Tone::Plain.of(describe_progress(insights)).as_ref());
            Markup::habits_title().show(!insights.findings.is_empty());
            let list = Markup::habits().clear().clone();
            for (index, finding) in insights.findings.iter().enumerate() {
                add_finding(ui, &list, index, finding);
            }

            let language = ui.say(text::LANGUAGE_TAG);
            let charts = insights.charts(&|ms, style| device::describe_date(ms, style, &language));
            Markup::charts_title().show(!charts.is_empty());
            let place = Markup::charts().clear().clone();
            charts.iter().for_each(|one| chart::add(ui, &place, one));
        }
        None
    }

    fn press(&mut self, _ui: &Ui, _insights: &Insights, button: Button, element: &El) -> Response<Command> {
        let finding = element.inherited("data-finding").and_then(|index| index.parse().ok());
        match button {
            Button::Drill => finding.map(Command::Drill),
            Button::Example => finding
                .zip(element.value().parse().ok())
                .map(|(finding, index)| Command::ShowExample(finding, index)),
        }
        .into()
    }
}
