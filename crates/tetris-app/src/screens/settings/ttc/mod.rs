//! Converts the handling and the keys in TETR.IO's settings file, `.ttc`, into our settings.

mod codes;
mod handling;
mod keys;

use serde_json::Value;
use tetris_play::settings::Settings;
use tetris_play::words::{Message, text};

use crate::store::archive::FileError;

/// What became of a file's settings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub taken: Vec<Message>,
    /// Where the result differs from the file, or needs the player's attention.
    pub cautions: Vec<Message>,
    /// What this game has no counterpart for.
    pub left_out: Vec<Message>,
}

fn damaged(path: &str) -> Message {
    text::TTC_DAMAGED.with([path.into()])
}

/// Reads a section that the file may lack.
fn part<'a>(value: &'a Value, path: &str) -> Result<Option<&'a Value>, Message> {
    match value {
        Value::Null => Ok(None),
        Value::Object(_) => Ok(Some(value)),
        _ => Err(damaged(path)),
    }
}

/// Other files have a `handling` too, in other units, so this looks for fields that only TETR.IO has.
fn is_ttc(config: &Value) -> bool {
    let has = |part: &str, field: &str| !config[part][field].is_null();
    has("handling", "sdf") || has("controls", "style") && has("controls", "custom")
}

/// Returns the player's settings with the file's laid over them, or why the file is refused.
pub fn read(config: &Value, own: &Settings) -> Result<(Settings, Report), Message> {
    if !is_ttc(config) {
        return Err(FileError::Foreign.into());
    }
    let (mut settings, mut report) = (own.clone(), Report::default());
    if let Some(theirs) = part(&config["handling"], "handling")? {
        settings.handling = handling::read(theirs, own.handling, &mut report)?;
    }
    if let Some(theirs) = part(&config["controls"], "controls")? {
        settings.bindings = keys::read(theirs, &own.bindings, &mut report)?;
    }
    if !config["volume"].is_null() || !config["video"].is_null() {
        report.left_out.push(text::TTC_SOUND_AND_VIDEO.into());
    }
    Ok((settings, report))
}
