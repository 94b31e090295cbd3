//! A chart. Its lines are SVG, which stretches; its words and dots are HTML, which keeps its size. The style
//! sheet shows the reading under the mouse, and a slider picks one for fingers, keys and screen readers.

use tetris_app::stats::chart::{Chart, Reading, Tick, Trace};
use tetris_play::words::{Text, text};

use super::markup::chart::Chart as ChartMarkup;
use crate::platform::dom::El;
use crate::ui::markup::Template;
use crate::ui::output::Ui;

/// Returns a line's class, and its name where the chart's title does not give it.
fn look_of(trace: Trace) -> (&'static str, Option<Text>) {
    match trace {
        Trace::Pace => ("pace-line", None),
        Trace::Height => ("height-line", None),
        Trace::Best => ("best-line", Some(text::CHART_BEST)),
        Trace::Average => ("average-line", Some(text::CHART_AVERAGE)),
    }
}

pub fn add_ticks(ui: &Ui, axis: &El, ticks: &[Tick]) {
    for Tick { at, lines } in ticks {
        let tick = axis.add("div");
        tick.style("--at", &at.to_string());
        for line in lines {
            tick.add("span").text(&ui.say(line.clone()));
        }
    }
}

fn add_readings(ui: &Ui, list: &El, readings: &[Reading]) {
    for Reading { at: (x, y), value, when } in readings {
        let (reading, value, when) = (list.add("div"), ui.say(value.clone()), ui.say(when.clone()));
        reading.set("style", &format!("--x:{x};--y:{y}")).set("data-words", &format!("{value}, {when}"));
        let words = reading.add("p");
        words.add("b").text(&value);
        words.add("span").text(&when);
    }
}

fn pick(figure: &ChartMarkup, index: usize) {
    let readings = figure.readings().children();
    for (place, reading) in readings.iter().enumerate() {
        reading.toggle("data-picked", place == index);
    }
    if let Some(reading) = readings.get(index) {
        figure.slider().set_value(&index.to_string()).set("aria-valuetext", &reading.attr("data-words"));
    }
}

/// Appends a chart, with its last point picked.
pub fn add(ui: &Ui, parent: &El, chart: &Chart) {
    let (figure, title) = (ChartMarkup::add_to(ui, parent), ui.say(chart.title.clone()));
    figure.title().text(&title);
    ui.write(&figure.better(), chart.better.map(|better| better.words().into()).as_ref());
    add_ticks(ui, &figure.x_axis(), &chart.x);
    add_ticks(ui, &figure.y_axis(), &chart.y);
    let widest = chart.y.iter().flat_map(|tick| &tick.lines).map(|label| ui.say(label.clone()).len()).max();
    figure.root.style("--digits", &widest.unwrap_or(0).to_string()).toggle("data-dots", chart.dots.is_some());

    let key = figure.key();
    if let Some(name) = chart.dots {
        key.add("li").set("class", "dots").text(&ui.say(name));
    }
    for (line, (trace, corners)) in figure.lines().iter().zip(&chart.lines) {
        let (class, name) = look_of(*trace);
        let points: Vec<_> = corners.iter().map(|(x, y)| format!("{x},-{y}")).collect();
        line.set("class", class).set("points", &points.join(" "));
        if let Some(name) = name {
            key.add("li").set("class", class).text(&ui.say(name));
        }
    }

    let last = chart.readings.len().saturating_sub(1);
    add_readings(ui, &figure.readings(), &chart.readings);
    figure.slider().set("max", &last.to_string()).set("aria-label", &title);
    pick(&figure, last);
}

/// Picks the reading that a chart's slider is at. Returns false if the field is not in a chart.
pub fn follow_slider(field: &El) -> bool {
    let Some(figure) = ChartMarkup::around(field) else { return false };
    pick(&figure, field.number() as usize);
    true
}
