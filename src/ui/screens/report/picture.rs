//! The report as a picture, which `www/report-picture.js` draws.

use serde::Serialize;
use tetris_app::screens::report::Report;
use tetris_app::stats::chart::chances::ChanceGraph;
use tetris_app::stats::figure_rows::FigureRow;
use tetris_play::words::Message;

use crate::platform::json;
use crate::ui::output::Ui;

#[derive(Serialize)]
struct Picture {
    title: String,
    heading: String,
    sentence: String,
    names: Vec<String>,
    graph: Option<ChanceGraph>,
    /// What each group of columns covers. A group has a column for each name.
    groups: Vec<String>,
    /// Each row has its title, and then its values.
    rows: Vec<Vec<String>>,
}

pub fn save(ui: &Ui, report: &Report) {
    let (lineup, (heading, sentence)) = (report.lineup(), report.explanation());
    let say_all = |messages: Vec<Message>| messages.into_iter().map(|message| ui.say(message)).collect();
    let row = |FigureRow { title, values, .. }| say_all([vec![title], values].concat());
    let picture = Picture {
        title: ui.say(Message::Joined("   ", [lineup.title()].into_iter().chain(lineup.result()).collect())),
        heading: ui.say(heading),
        sentence: ui.say(sentence),
        names: say_all(report.seats().map(|seat| lineup.name(seat)).collect()),
        graph: report.graph(),
        groups: say_all(report.column_groups()),
        rows: report.table().into_iter().map(row).collect(),
    };
    ui.host.save_report_picture(&json::to_text(&picture));
}
