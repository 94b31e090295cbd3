//! The graph of who was winning. Its line is SVG, which stretches; its marks are HTML, which keeps its size.

use tetris_app::screens::report::Report;
use tetris_app::stats::chart::chances::ChanceGraph;

use crate::ui::components::chart;
use crate::ui::output::Ui;
use crate::ui::screens::markup::report::Markup;

pub fn show(ui: &Ui, report: &Report) {
    let graph = report.graph();
    Markup::graph().show(graph.is_some());
    let Some(ChanceGraph { line, attacks, moment, ticks }) = graph else { return };
    let points: Vec<_> = line.iter().map(|(x, y)| format!("{x},-{y}")).collect();
    let (points, end) = (points.join(" "), line.last().map_or(0, |&(x, _)| x));
    Markup::line().set("points", &points);
    Markup::area().set("points", &format!("0,0 {points} {end},0"));
    let marks = Markup::marks().clear().clone();
    for attack in attacks {
        marks
            .add("i")
            .toggle("data-own", attack.is_own)
            .set("style", &format!("--at:{};--size:{}", attack.at, attack.rows));
    }
    if let Some(at) = moment {
        marks.add("span").set("class", "turn").style("--at", &at.to_string());
    }
    for (label, seat) in Markup::ends().iter().zip(report.seats()) {
        label.text(&ui.say(report.lineup().name(seat)));
    }
    chart::add_ticks(ui, Markup::ticks().clear(), &ticks);
    Markup::time().set("max", &report.end().to_string());
}

pub fn show_moment(ui: &Ui, report: &Report) {
    let (reading, at) =
        (ui.say(report.reading()), u64::from(report.time) * 1000 / u64::from(report.end().max(1)));
    Markup::reading().text(&reading);
    Markup::time().set_value(&report.time.to_string()).set("aria-valuetext", &reading);
    Markup::field().style("--at", &at.to_string());
}
