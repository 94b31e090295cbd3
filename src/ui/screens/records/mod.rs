//! Totals, bests, a chart of progress, recent games, and all that has been put aside.

mod bin;
mod progress;

use tetris_app::screens::launch::can_be_raced;
use tetris_app::screens::records::{Charted, Command, Records, Totals};
use tetris_app::stats::chart::progress::Measure;
use tetris_app::stats::medals::Medal;
use tetris_app::store::records::Record;
use tetris_play::words::{Message, format, text};

use super::markup::records::{Button, Field, Markup, RaceButton, WatchButton};
use crate::platform::dom::El;
use crate::ui::components::medals;
use crate::ui::components::row::Row;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

const RECENT_AT_FIRST: usize = 10;

#[derive(Default)]
pub struct RecordsView {
    revision: Shown<u32>,
    charted: Shown<Charted>,
}

fn show_totals(ui: &Ui, list: &El, Totals { games, ms, lines, pieces }: Totals) {
    let played = match (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60) {
        (0, minutes, seconds) => text::RECORDS_MINUTES.with([minutes, seconds].map(Message::number)),
        (hours, minutes, _) => text::RECORDS_HOURS.with([hours, minutes].map(Message::number)),
    };
    list.show(games > 0).clear();
    for (name, value) in [
        (text::RECORDS_GAMES, format::count(games)),
        (text::RECORDS_PLAYED, played),
        (text::FIGURE_LINES, format::count(lines)),
        (text::FIGURE_PIECES, format::count(pieces)),
    ] {
        let total = list.add("div");
        total.add("dt").text(&ui.say(name));
        total.add("dd").text(&ui.say(value));
    }
}

fn add_game(ui: &Ui, list: &El, index: usize, record: &Record, is_beaten: bool) -> El {
    let unranked = (!record.ranked && !record.is_round()).then(|| text::RECORDS_UNRANKED.into());
    let medal = Medal::of(record);
    let row = Row {
        title: record.category().title(),
        at: record.at,
        remarks: [
            medal.map(|medal| medal.title().into()),
            record.shortfall(),
            unranked,
            is_beaten.then(|| text::RECORDS_BEATEN.into()),
        ]
        .into_iter()
        .flatten()
        .collect(),
        figure: Some(record.describe_result()),
    };
    let row = row.add_to(ui, list);
    medals::mark(&row.root, medal);
    if record.replay.is_some() {
        WatchButton::add_to(ui, &row.buttons).root.set("value", &index.to_string());
        if can_be_raced(record.mode) {
            RaceButton::add_to(ui, &row.buttons).root.set("value", &index.to_string());
        }
    }
    row.root
}

fn show_lists(ui: &Ui, records: &Records) {
    let (bests, recent) = (Markup::bests(), Markup::history());
    bests.clear();
    recent.clear();
    let shown = if records.shows_all_recent { usize::MAX } else { records.bests.0.len() + RECENT_AT_FIRST };
    for (index, record) in records.listed().enumerate() {
        let is_among_bests = index < records.bests.0.len();
        let (list, is_beaten) =
            if is_among_bests { (&bests, !records.bests.is_best(record)) } else { (&recent, false) };
        add_game(ui, list, index, record, is_beaten).show(index < shown);
    }
    let count = records.listed().count();
    Markup::more_recent().show(count > shown);
    Markup::empty().show(count == 0);
    let has_put_aside = bin::show(ui, records);
    Markup::to_bin().show(has_put_aside && count > 0);
}

impl View for RecordsView {
    type Screen = Records;
    type Markup = Markup;

    fn mount(_ui: &Ui, _records: &Records) -> RecordsView {
        RecordsView::default()
    }

    fn draw(&mut self, ui: &Ui, records: &Records) -> Option<f64> {
        if self.revision.changes_to(&records.revision) {
            show_lists(ui, records);
            show_totals(ui, &Markup::totals(), records.totals());
            progress::show_categories(ui, records);
            self.charted.forget();
        }
        if self.charted.changes_to(&records.charted) {
            progress::show_chart(ui, records);
        }
        None
    }

    fn press(&mut self, _ui: &Ui, _records: &Records, button: Button, element: &El) -> Response<Command> {
        match button {
            Button::Watch => element.value().parse().ok().map(Command::Watch),
            Button::Race => element.value().parse().ok().map(Command::Race),
            Button::ChartResult => Some(Command::Measure(Measure::Result)),
            Button::ChartPace => Some(Command::Measure(Measure::Pace)),
            Button::ChartLatest => Some(Command::ChartAll(false)),
            Button::ChartAll => Some(Command::ChartAll(true)),
            Button::MoreRecent => Some(Command::ShowAllRecent),
            Button::ToBin => {
                Markup::bin_title().focus();
                return Response::Handled;
            }
            Button::Continue => Some(Command::Continue(element.value())),
            Button::BringBack => element.value().parse().ok().map(Command::BringBack),
            Button::More => Some(Command::ShowAllPutAside),
        }
        .into()
    }

    fn edit(&mut self, _ui: &Ui, _records: &Records, field: Field, edit: &Edit) -> Response<Command> {
        match field {
            Field::Category => edit.element.value().parse().ok().map(Command::Chart).into(),
        }
    }
}
