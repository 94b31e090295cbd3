//! The `handling` of a `.ttc`.

use serde_json::Value;
use tetris_core::{Handling, Ms};
use tetris_play::words::{Message, Text, text};

use super::{Report, damaged};
use crate::screens::settings::timing::{Timing, Unit};

const NUMBERS: [(&str, Timing, Unit); 4] = [
    ("das", Timing::DAS, Unit::Frames),
    ("arr", Timing::ARR, Unit::Frames),
    ("sdf", Timing::SOFT_DROP, Unit::Factor),
    ("dcd", Timing::DCD, Unit::Frames),
];
/// The end of TETR.IO's slider, which it shows as ∞.
const INSTANT_FACTOR: f64 = 41.0;
const WITHOUT_COUNTERPART: [(&str, Text); 3] =
    [("irs", text::TTC_IRS), ("ihs", text::TTC_IHS), ("may20g", text::TTC_SOFT_DROP_FIRST)];

/// Reads a field that the file may lack.
fn field<T>(theirs: &Value, name: &str, read: fn(&Value) -> Option<T>) -> Result<Option<T>, Message> {
    match &theirs[name] {
        Value::Null => Ok(None),
        value => read(value).map(Some).ok_or_else(|| damaged(&format!("handling.{name}"))),
    }
}

/// TETR.IO saves some of its sliders' numbers as text.
fn amount(value: &Value) -> Option<f64> {
    let number = value.as_f64().or_else(|| value.as_str()?.parse::<Value>().ok()?.as_f64())?;
    (number.is_finite() && number >= 0.0).then_some(number)
}

fn describe(timing: Timing, handling: Handling, unit: Unit) -> Message {
    let words = if unit == Unit::Factor { text::TTC_FACTOR } else { text::TTC_FRAMES };
    words.with([timing.title(), timing.describe(handling, unit).into()])
}

fn describe_switch(title: Message, is_on: bool) -> Message {
    if is_on { text::TTC_ON } else { text::TTC_OFF }.with([title])
}

pub(super) fn read(theirs: &Value, mut handling: Handling, report: &mut Report) -> Result<Handling, Message> {
    for (name, timing, unit) in NUMBERS {
        let Some(amount) = field(theirs, name, amount)? else { continue };
        let wanted = if unit == Unit::Factor && amount >= INSTANT_FACTOR { 0.0 } else { unit.to_ms(amount) };
        let span = timing.span();
        let ms = (wanted as Ms).clamp(span.min, span.max);
        timing.set(&mut handling, ms);
        report.taken.push(describe(timing, handling, unit));
        if f64::from(ms) != wanted {
            let [min, max, ms] = [span.min, span.max, ms].map(Message::number);
            report.cautions.push(text::TTC_OUT_OF_RANGE.with([timing.title(), min, max, ms]));
        }
    }
    if let Some(is_on) = field(theirs, "safelock", Value::as_bool)? {
        // TETR.IO's guard is only on or off, so a length that the player has set here is kept.
        if is_on != (handling.drop_guard > 0) {
            handling.drop_guard = if is_on { Handling::default().drop_guard } else { 0 };
        }
        report.taken.push(describe_switch(text::SETTINGS_DROP_GUARD.into(), is_on));
    }
    if let Some(is_on) = field(theirs, "cancel", Value::as_bool)? {
        handling.das_cancel = is_on;
        report.taken.push(describe_switch(text::TTC_DAS_CANCEL.into(), is_on));
    }
    for (name, title) in WITHOUT_COUNTERPART {
        let value = &theirs[name];
        if value.as_bool() == Some(true) || value.as_str().is_some_and(|way| way != "off") {
            report.left_out.push(title.into());
        }
    }
    Ok(handling)
}
