//! The date, random numbers and storage for the model, and the preferences that the browser reports.

use std::rc::Rc;

use js_sys::Date;
use tetris_app::stats::chart::progress::DateStyle;
use tetris_app::{Device, WriteFailed};
use tetris_play::settings::Environment;
use web_sys::Storage;

use super::dom::{self, window};
use super::js::Js;
use super::sockets;

/// Nobody lists more languages than this.
const MOST_LANGUAGES: usize = 20;

struct Browser {
    storage: Option<Storage>,
}

pub fn open() -> Rc<dyn Device> {
    Rc::new(Browser { storage: local_storage() })
}

/// Returns `None` in a sandboxed iframe, where even reading `localStorage` throws.
fn local_storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

pub fn has_storage() -> bool {
    local_storage().is_some()
}

/// This is the starter's only use of storage. If it fails, the app will try again, and tell the player.
pub fn store(key: &str, text: &str) {
    _ = local_storage().map(|storage| storage.set_item(key, text));
}

/// Returns the current time, in ms since 1970.
pub fn date() -> u64 {
    Date::now() as u64
}

pub fn random() -> u32 {
    // Node before version 19 has no `crypto`; a game needs no secrecy, so it can do with the clock.
    getrandom::u32().unwrap_or_else(|_| Date::now() as u64 as u32)
}

/// Returns the session storage, and this frame's key in it. The frames of one tab share that storage, so each
/// needs a key of its own.
fn session_slot() -> Option<(Storage, String)> {
    let (own, parent) = (window(), window().parent().ok()??);
    let frame =
        (0..parent.length()).find(|index| Js::of(&parent).get(&index.to_string()).0 == Js::of(&own).0);
    Some((own.session_storage().ok()??, format!("fangkuai.seat-{}", frame.map_or(0, |index| index + 1))))
}

impl Device for Browser {
    fn date(&self) -> u64 {
        date()
    }

    fn random(&self) -> u32 {
        random()
    }

    fn has_storage(&self) -> bool {
        self.storage.is_some()
    }

    fn keys(&self) -> Vec<String> {
        self.storage.as_ref().and_then(|storage| Js::of(storage).keys()).unwrap_or_default()
    }

    fn read(&self, key: &str) -> Option<String> {
        self.storage.as_ref()?.get_item(key).ok()?
    }

    fn write(&self, key: &str, text: &str) -> Result<(), WriteFailed> {
        self.storage.as_ref().and_then(|storage| storage.set_item(key, text).ok()).ok_or(WriteFailed)
    }

    fn remove(&self, key: &str) {
        if let Some(storage) = &self.storage {
            _ = storage.remove_item(key);
        }
    }

    fn has_server(&self) -> bool {
        sockets::server().is_some()
    }

    fn is_hidden(&self) -> bool {
        dom::document().hidden()
    }

    fn remember(&self, note: &str) {
        if let Some((storage, key)) = session_slot() {
            _ = storage.set_item(&key, note);
        }
    }

    fn recall(&self) -> Option<String> {
        session_slot().and_then(|(storage, key)| storage.get_item(&key).ok()?)
    }
}

fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// Reads the browser's preferences. `www/main.js` watches the same media queries.
pub fn environment() -> Environment {
    let languages = Js::of(&window().navigator().languages()).items(MOST_LANGUAGES).unwrap_or_default();
    Environment {
        languages: languages.iter().filter_map(Js::string).collect(),
        prefers_light: media_matches("(prefers-color-scheme: light)"),
        prefers_contrast: media_matches("(prefers-contrast: more)"),
        prefers_reduced_motion: media_matches("(prefers-reduced-motion: reduce)"),
        has_touch_screen: media_matches("(any-pointer: coarse)"),
        is_handheld: media_matches("(pointer: coarse)"),
        is_framed: window().parent().ok().flatten().is_some_and(|parent| parent != window()),
    }
}

/// Formats a date for a language, in the player's own time zone. Returns `None` for 0, which stands for an unknown date, and
/// for a date that is out of range.
pub fn describe_date(ms: u64, style: DateStyle, language_tag: &str) -> Option<String> {
    let fields: &[_] = match style {
        DateStyle::Year => &[("year", "numeric")],
        DateStyle::Day => &[("month", "short"), ("day", "numeric")],
        DateStyle::Date => &[("dateStyle", "medium")],
        DateStyle::Time => &[("timeStyle", "short")],
        DateStyle::DateAndTime => &[("dateStyle", "medium"), ("timeStyle", "short")],
    };
    let (date, options) = (Date::new(&(ms as f64).into()), Js(js_sys::Object::new().into()));
    for &(name, form) in fields {
        options.set(name, form.into());
    }
    (ms > 0 && !date.get_time().is_nan()).then(|| date.to_locale_string(language_tag, &options.0).into())
}

/// Reads the value of a `datetime-local` field, which is in the player's own time zone, as ms since 1970.
pub fn parse_local_date(text: &str) -> Option<u64> {
    Some(Date::parse(text)).filter(|ms| !ms.is_nan()).map(|ms| ms as u64)
}
