//! Bests, recent games, and a chart of progress.

use tetris_app::screens::records::{Command, Progress, Records};
use tetris_app::words::{Message, text};

use super::shown::Shown;
use super::view::{Input, Response, Ui, View};
use super::{chart, markup};
use crate::platform::device;
use crate::platform::dom::El;

pub struct RecordsView {
    section: El,
    charted: Shown<usize>,
}

fn show_lists(ui: &Ui, section: &El, records: &Records) {
    let (bests, recent) = (section.find("#bests"), section.find("#history"));
    bests.clear();
    recent.clear();
    for (index, record) in records.listed().enumerate() {
        let row = if index < records.bests.len() { &bests } else { &recent }.add("li");
        let date = device::describe_date(record.at, text::LANGUAGE_TAG.say(ui.language));
        row.add("span").text(&ui.say(record.category().title())).add("small").text(&date);
        row.add("b").text(&ui.say(record.describe_result()));
        if record.replay.is_some() {
            row.add("button")
                .set("data-do", "watch")
                .set("value", &index.to_string())
                .text(&ui.say(text::PAGE_WATCH));
        }
    }
    let is_empty = records.listed().next().is_none();
    section.find(".empty").show(is_empty);
    section.find(".columns").show(!is_empty);
}

fn show_progress(ui: &Ui, figure: &El, progress: Progress) {
    let results: Vec<_> = (0..).zip(progress.results).collect();
    let mut bests: Vec<_> = (0..).zip(progress.bests).collect();
    // One point would draw no line.
    if let [(_, only)] = bests[..] {
        bests.push((1, only));
    }
    let (right, top) = (results.len() as u64 - 1, chart::highest(&results));
    chart::plot(&figure.find(".pace-line"), &bests, right, top);
    chart::plot(&figure.find(".height-line"), &results, right, top);
    figure
        .find(".pace-key")
        .text(&ui.say(text::RECORDS_BEST_SO_FAR.with(&[progress.best.describe_result()])));
    figure.find(".height-key").text(&ui.say(text::RECORDS_EACH.with(&[Message::number(results.len())])));
}

impl View for RecordsView {
    type Screen = Records;
    const SECTION: &str = "records";

    fn mount(ui: &Ui, records: &Records) -> RecordsView {
        let section = markup::RECORDS.mount_section(ui.language);
        show_lists(ui, &section, records);
        section.find("[name=link]").set_value("");
        let categories = section.find("figure").show(!records.categories.is_empty()).find("select");
        categories.clear();
        for (index, category) in records.categories.iter().enumerate() {
            categories.add("option").set("value", &index.to_string()).text(&ui.say(category.title()));
        }
        categories.set_value(&records.charted.to_string());
        RecordsView { section, charted: Shown::default() }
    }

    fn draw(&mut self, ui: &Ui, records: &Records) -> Option<f64> {
        if self.charted.changes_to(&records.charted)
            && let Some(progress) = records.progress()
        {
            show_progress(ui, &self.section.find("figure"), progress);
        }
        None
    }

    fn respond(&mut self, _ui: &Ui, _records: &Records, input: &Input) -> Response<Command> {
        match *input {
            Input::Press("watch", button) => button.value().parse().ok().map(Command::Watch),
            Input::Edit { field, is_final } if field.attr("name") == "link" => {
                Some(Command::Open { text: field.value(), is_finished: is_final })
            }
            Input::Edit { field, .. } => field.value().parse().ok().map(Command::Chart),
            _ => None,
        }
        .into()
    }
}
