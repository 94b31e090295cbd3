//! The handling values, each as a slider, in milliseconds and in frames. Soft drop is a speed too.

use tetris_app::screens::settings::{Command, Timing, Unit};
use tetris_core::Handling;
use tetris_play::words::{Message, text};

use crate::platform::dom::El;
use crate::ui::output::Ui;
use crate::ui::screens::markup::settings::{FactorRow, TimingRow};

pub struct Timings {
    /// Each field shows one timing in one unit.
    fields: Vec<(El, Timing, Unit)>,
    /// This button makes soft drop instant.
    instant: Option<El>,
}

fn describe_field(ui: &Ui, field: &El, timing: Timing, unit: Unit) {
    let unit_name = match unit {
        Unit::Ms => text::UNIT_MS,
        Unit::Frames => text::UNIT_FRAMES,
        Unit::Factor => text::UNIT_FACTOR,
    };
    field.set("aria-label", &ui.say(Message::Joined(", ", vec![timing.title(), unit_name.into()])));
    if matches!(unit, Unit::Ms) {
        field.set("min", &timing.span().min.to_string()).set("max", &timing.span().max.to_string());
    }
}

impl Timings {
    pub fn mount(ui: &Ui, list: &El) -> Timings {
        let (mut fields, mut instant) = (Vec::new(), None);
        list.clear();
        for timing in Timing::all() {
            let row = TimingRow::add_to(ui, list);
            row.root.set("data-timing", timing.name());
            row.title().text(&ui.say(timing.title()));
            row.explanation().text(&ui.say(timing.explanation()));
            fields.push((row.slider(), timing, Unit::Ms));
            fields.push((row.ms(), timing, Unit::Ms));
            fields.push((row.frames(), timing, Unit::Frames));
            if timing == Timing::SOFT_DROP {
                let speed = FactorRow::add_to(ui, &row.root);
                fields.push((speed.factor(), timing, Unit::Factor));
                instant = Some(speed.instant());
            }
        }
        for (field, timing, unit) in &fields {
            describe_field(ui, field, *timing, *unit);
        }
        Timings { fields, instant }
    }

    pub fn show(&self, handling: Handling) {
        for (field, timing, unit) in &self.fields {
            let amount = timing.describe(handling, *unit);
            // A field for numbers cannot hold ∞, so that is its placeholder.
            field.set_value(if amount == field.attr("placeholder") { "" } else { &amount });
        }
        if let Some(instant) = &self.instant {
            instant.set_flag("aria-pressed", handling.soft_drop == 0);
        }
    }

    pub fn read(&self, element: &El) -> Option<Command> {
        let &(_, timing, unit) = self.fields.iter().find(|(field, ..)| field == element)?;
        Some(Command::SetTiming(timing, element.number(), unit))
    }
}

/// Makes soft drop instant, or else as it is by default.
pub fn toggle_instant(handling: Handling) -> Command {
    let ms = if handling.soft_drop == 0 { Timing::SOFT_DROP.span().default } else { 0 };
    Command::SetTiming(Timing::SOFT_DROP, ms.into(), Unit::Ms)
}
