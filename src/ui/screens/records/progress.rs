//! The chart of progress, and the choice of what it shows.

use tetris_app::screens::records::{Charted, RECENT_GAMES, Records};
use tetris_app::stats::chart::progress::Measure;
use tetris_play::words::{Message, format, text};

use crate::platform::device;
use crate::ui::components::chart;
use crate::ui::output::Ui;
use crate::ui::screens::markup::records::Markup;

pub fn show_categories(ui: &Ui, records: &Records) {
    Markup::progress().show(!records.categories.is_empty());
    let list = Markup::category();
    list.clear();
    for (index, category) in records.categories.iter().enumerate() {
        list.add("option").set("value", &index.to_string()).text(&ui.say(category.title()));
    }
    list.set_value(&records.charted.category.to_string());
}

pub fn show_chart(ui: &Ui, records: &Records) {
    let Some(category) = records.charted_category() else { return };
    let (Charted { measure, has_all_games, .. }, count) = (records.charted, records.charted_games().len());
    Markup::chart_result()
        .set_flag("aria-pressed", measure == Measure::Result)
        .text(&ui.say(Measure::Result.title(category.is_race())));
    Markup::chart_pace().set_flag("aria-pressed", measure == Measure::Pace);
    Markup::chart_latest()
        .set_flag("aria-pressed", !has_all_games)
        .text(&ui.say(text::RECORDS_LATEST.with([Message::number(RECENT_GAMES)])));
    Markup::chart_all()
        .set_flag("aria-pressed", has_all_games)
        .text(&ui.say(text::RECORDS_ALL.with([format::count(count as u64)])));
    Markup::span().show(count > RECENT_GAMES);
    let language = ui.say(text::LANGUAGE_TAG);
    if let Some(progress) = records.progress(&|ms, style| device::describe_date(ms, style, &language)) {
        chart::add(ui, Markup::charts().clear(), &progress);
    }
}
