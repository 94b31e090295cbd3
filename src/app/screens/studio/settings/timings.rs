//! The handling values, each as a slider, in milliseconds and in frames.

use tetris_core::{Error, Handling};

use crate::app::dom::{El, el};
use crate::app::{format, text};

const FRAMES_A_SECOND: u32 = 60;

pub fn build() {
    let list = el("#timings");
    list.text("");
    for (index, (name, span)) in Handling::TIMINGS.into_iter().enumerate() {
        let (row, title) = (list.add_copy("#timing"), text::named("settings", name));
        text::translate(row.set("data-index", &index.to_string()).set("data-timing", name));
        row.find("b").text(title);
        row.find("p span").text(text::named("about", name));
        for field in row.all("input") {
            field.set("aria-label", &format!("{title}, {}", text::named("unit", &field.attr("data-unit"))));
        }
        for field in row.all("[data-unit=ms]") {
            field.set("min", &span.min.to_string()).set("max", &span.max.to_string());
        }
    }
}

pub fn show(handling: Handling) {
    for (row, ms) in el("#timings").all(".timing").iter().zip(handling.timings()) {
        let tenths = format::ratio((ms * FRAMES_A_SECOND).into(), 100);
        for field in row.all("input") {
            let is_in_frames = field.attr("data-unit") == "frames";
            field.set_value(&if is_in_frames {
                format!("{}.{}", tenths / 10, tenths % 10)
            } else {
                ms.to_string()
            });
        }
    }
}

/// Which of the timings a field is for, and its value in milliseconds.
pub fn read(field: &El) -> Result<(usize, u32), Error> {
    let index = field
        .closest(".timing")
        .attr("data-index")
        .parse()
        .unwrap_or(0usize)
        .min(Handling::TIMINGS.len() - 1);
    let (name, span) = Handling::TIMINGS[index];
    let name = text::fill("settings.inMs", &[&text::named("settings", name)]);
    let scale = if field.attr("data-unit") == "frames" { 1000.0 / f64::from(FRAMES_A_SECOND) } else { 1.0 };
    let typed = field.js().get("valueAsNumber").number().filter(|&number| number >= 0.0);
    let ms = typed.map(|number| (number * scale).round() as u32).ok_or_else(|| span.error(&name))?;
    Ok((index, span.check(&name, ms)?))
}
