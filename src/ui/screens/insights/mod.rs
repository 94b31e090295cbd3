//! Why the player loses, their costliest habits, and their figures over time.

mod cards;

use tetris_app::screens::insights::{Command, Filter, Insights, Rounds, Score};
use tetris_app::stats::figure_rows::FigureRow;
use tetris_core::Mode;
use tetris_play::words::{Message, Text, Tone, text};

use self::cards::Card;
use super::markup::insights::{Button, Field, Markup};
use crate::platform::device;
use crate::platform::dom::El;
use crate::ui::components::{chart, figure_table};
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

/// Whatever can be pressed is made again only when it changes, since the engine answers every second or so.
#[derive(Default)]
pub struct InsightsView {
    revision: Shown<u32>,
    modes: Shown<Vec<Mode>>,
    causes: Shown<Vec<Card>>,
    habits: Shown<Vec<Card>>,
    /// The filter, and how many games there are.
    charted: Shown<(Filter, usize)>,
}

fn describe_progress(insights: &Insights) -> Message {
    let number = |count: usize| Message::number(count);
    match (insights.rounds_left(), insights.games_left(), insights.recent().count()) {
        _ if insights.revision == 0 => text::LOADING.into(),
        (0, 0, 0) if insights.filter != Filter::default() => text::INSIGHTS_NONE_SHOWN.into(),
        (0, 0, 0) => text::INSIGHTS_NONE.into(),
        (0, 0, recent) => text::INSIGHTS_BASIS.with([insights.shown().count(), recent].map(number)),
        (rounds, games, _) if insights.is_stopped => text::INSIGHTS_STOPPED.with([rounds, games].map(number)),
        (0, games, _) => text::INSIGHTS_WORKING.with([number(games)]),
        (rounds, ..) => text::INSIGHTS_ANALYSING.with([number(rounds)]),
    }
}

fn show_table(ui: &Ui, table: &El, corner: Option<Text>, rows: &[FigureRow]) {
    let headings = [text::INSIGHTS_WON, text::INSIGHTS_LOST].map(Message::from);
    figure_table::add_headings(
        ui,
        table.show(!rows.is_empty()).clear(),
        corner.map(Message::from),
        headings,
        1,
    );
    figure_table::add_rows(ui, table, rows);
}

fn show_rounds(ui: &Ui, rounds: &Rounds) {
    let row = |name: Message, counts: [usize; 2]| {
        FigureRow::new(name, counts.map(|count| Some(Message::number(count))))
    };
    let rows = |scores: &[Score]| {
        scores.iter().map(|score| row(score.name.clone(), [score.won, score.lost])).collect::<Vec<_>>()
    };
    for part in [Markup::wins_title(), Markup::wins()] {
        part.show(rounds.won + rounds.lost > 0);
    }
    show_table(
        ui,
        &Markup::comparison(),
        None,
        &[row(text::INSIGHTS_ROUNDS.into(), [rounds.won, rounds.lost])],
    );
    figure_table::add_rows(ui, &Markup::comparison(), &rounds.comparison);
    show_table(ui, &Markup::openers(), Some(text::REPORT_OPENER), &rows(&rounds.by_opener));
    show_table(ui, &Markup::opponents(), Some(text::INSIGHTS_OPPONENT), &rows(&rounds.by_opponent));
}

fn show_filter(ui: &Ui, modes: Vec<Mode>, filter: Filter) {
    let list = Markup::mode().clear().clone();
    list.add("option").set("value", "").text(&ui.say(text::INSIGHTS_ALL_MODES));
    modes.into_iter().for_each(|mode| _ = list.add("option").set("value", mode.name()).text(&ui.say(mode)));
    list.set_value(filter.mode.map_or("", Mode::name));
    Markup::days().set_value(&filter.days.map(|days| days.to_string()).unwrap_or_default());
}

fn show_charts(ui: &Ui, insights: &Insights) {
    let language = ui.say(text::LANGUAGE_TAG);
    let charts = insights.charts(&|ms, style| device::describe_date(ms, style, &language));
    Markup::charts_title().show(!charts.is_empty());
    let place = Markup::charts().clear().clone();
    charts.iter().for_each(|one| chart::add(ui, &place, one));
}

impl View for InsightsView {
    type Screen = Insights;
    type Markup = Markup;

    fn mount(_ui: &Ui, _insights: &Insights) -> InsightsView {
        InsightsView::default()
    }

    fn draw(&mut self, ui: &Ui, insights: &Insights) -> Option<f64> {
        if !self.revision.changes_to(&insights.revision) {
            return None;
        }
        ui.write_status(&Markup::status(), Tone::Plain.of(describe_progress(insights)).as_ref());
        let work = if insights.is_stopped { text::MENU_CONTINUE } else { text::REVIEW_CANCEL };
        Markup::work().show(insights.rounds_left() + insights.games_left() > 0).text(&ui.say(work));
        let modes: Vec<_> = insights.modes().collect();
        if self.modes.changes_to(&modes) {
            show_filter(ui, modes, insights.filter);
        }
        let lists = [
            (&mut self.causes, cards::of_causes(insights), Markup::causes_title(), Markup::causes()),
            (&mut self.habits, cards::of_habits(insights), Markup::habits_title(), Markup::habits()),
        ];
        for (shown, cards, title, list) in lists {
            if shown.changes_to(&cards) {
                title.show(!cards.is_empty());
                cards::show(ui, &list, cards);
            }
        }
        show_rounds(ui, &insights.rounds);
        if self.charted.changes_to(&(insights.filter, insights.summaries.len())) {
            show_charts(ui, insights);
        }
        None
    }

    fn press(&mut self, _ui: &Ui, insights: &Insights, button: Button, element: &El) -> Response<Command> {
        let card = element.inherited("data-card").and_then(|index| index.parse().ok());
        let (example, is_cause) =
            (card.zip(element.value().parse().ok()), Markup::causes().contains(element));
        match button {
            Button::Work => Some(if insights.is_stopped { Command::GoOn } else { Command::Stop }),
            Button::Drill if is_cause => card.map(Command::DrillCause),
            Button::Drill => card.map(Command::Drill),
            Button::Example if is_cause => example.map(|(cause, index)| Command::ShowRound(cause, index)),
            Button::Example => example.map(|(finding, index)| Command::ShowExample(finding, index)),
        }
        .into()
    }

    fn edit(&mut self, _ui: &Ui, insights: &Insights, field: Field, edit: &Edit) -> Response<Command> {
        Response::Command(Command::SetFilter(match field {
            Field::Mode => Filter { mode: Mode::parse(&edit.element.value()).ok(), ..insights.filter },
            Field::Days => Filter { days: edit.element.value().parse().ok(), ..insights.filter },
        }))
    }
}
