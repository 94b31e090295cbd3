//! Bests, recent games, a chart of progress, and all that has been put aside.

mod bin;
mod row;

use tetris_app::screens::records::{Command, Progress, Records};
use tetris_app::words::{Message, text};

use self::row::Row;
use super::shown::Shown;
use super::view::{Input, Response, Ui, View};
use super::{chart, markup};
use crate::platform::dom::El;

pub struct RecordsView {
    section: El,
    revision: Shown<u32>,
    charted: Shown<usize>,
}

fn show_lists(ui: &Ui, section: &El, records: &Records) {
    let (bests, recent) = (section.find("#bests"), section.find("#history"));
    bests.clear();
    recent.clear();
    for (index, record) in records.listed().enumerate() {
        let unranked = (!record.ranked && record.bot.is_none()).then(|| text::RECORDS_UNRANKED.into());
        let row = Row {
            title: record.category().title(),
            at: record.at,
            remarks: [record.shortfall(), unranked].into_iter().flatten().collect(),
            figure: Some(record.describe_result()),
            button: record.replay.is_some().then(|| (text::PAGE_WATCH, "watch", index.to_string())),
        };
        row.add_to(ui, if index < records.bests.len() { &bests } else { &recent });
    }
    let has_put_aside = bin::show(ui, &section.find("#bin"), records);
    let is_empty = records.listed().next().is_none() && !has_put_aside;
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

    fn mount(ui: &Ui, _records: &Records) -> RecordsView {
        let section = markup::RECORDS.mount_section(ui.language);
        section.find("[name=link]").set_value("");
        RecordsView { section, revision: Shown::default(), charted: Shown::default() }
    }

    fn draw(&mut self, ui: &Ui, records: &Records) -> Option<f64> {
        if self.revision.changes_to(&records.revision) {
            show_lists(ui, &self.section, records);
            let categories = self.section.find("figure").show(!records.categories.is_empty()).find("select");
            categories.clear();
            for (index, category) in records.categories.iter().enumerate() {
                categories.add("option").set("value", &index.to_string()).text(&ui.say(category.title()));
            }
            categories.set_value(&records.charted.to_string());
            self.charted.forget();
        }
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
            Input::Press("continue", button) => Some(Command::Continue(button.value())),
            Input::Press("bring-back", button) => button.value().parse().ok().map(Command::BringBack),
            Input::Press("more", _) => Some(Command::ShowAllPutAside),
            Input::Edit { field, is_final } if field.attr("name") == "link" => {
                Some(Command::Open { text: field.value(), is_finished: is_final })
            }
            Input::Edit { field, .. } => field.value().parse().ok().map(Command::Chart),
            _ => None,
        }
        .into()
    }
}
