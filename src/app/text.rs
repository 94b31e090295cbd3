//! Every string that a player reads, from the files in `lang/`.

use std::cell::Cell;

use tetris_core::{Error, fill_template};

use super::dom::{self, El};
use crate::js::Js;

/// Each language's code, and its lines of `key = text`.
pub const LANGUAGES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/languages.rs"));
const DEFAULT: &str = "en";

thread_local! {
    static STRINGS: Cell<&'static str> = const { Cell::new("") };
}

pub fn lookup(strings: &'static str, key: &str) -> Option<&'static str> {
    strings.split('\n').find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "))
}

pub fn t(key: &str) -> &'static str {
    lookup(STRINGS.get(), key).unwrap_or_default()
}

/// The string `group.name`.
pub fn named(group: &str, name: &str) -> &'static str {
    t(&[group, name].join("."))
}

/// A string with its `{0}`, `{1}`… filled in.
pub fn fill(key: &str, details: &[&dyn std::fmt::Display]) -> String {
    fill_template(t(key), &details.iter().map(|detail| detail.to_string()).collect::<Vec<_>>())
}

/// The core speaks English; other languages file its messages under `fault.NAME`.
pub fn explain(error: &Error) -> String {
    let translated = named("fault", error.fault.name());
    fill_template(if translated.is_empty() { error.fault.english() } else { translated }, &error.details)
}

/// The language that serves a tag such as `zh-CN`: the one of that name, or else of its first part.
pub fn find_language(tag: &str) -> Option<&'static (&'static str, &'static str)> {
    let find = |tag: &str| LANGUAGES.iter().find(|(code, _)| code.eq_ignore_ascii_case(tag));
    find(tag).or_else(|| find(tag.split(['-', '_']).next()?))
}

/// Switches to `chosen` or, if there is no such language, to the browser's.
pub fn set_language(chosen: &str) {
    let preferred = Js(dom::window().navigator().languages().into()).items(20).unwrap_or_default();
    let language = find_language(chosen)
        .or_else(|| preferred.iter().find_map(|tag| find_language(&tag.string()?)))
        .or_else(|| find_language(DEFAULT));
    STRINGS.set(language.map_or("", |&(_, strings)| strings));
    translate(dom::root().set("lang", t("language.tag")));
}

/// Fills in the text and the labels of everything inside an element.
pub fn translate(parent: &El) {
    for element in parent.all("[data-t]") {
        element.text(t(&element.attr("data-t")));
    }
    for element in parent.all("[data-label]") {
        let label = t(&element.attr("data-label"));
        element.set("aria-label", label);
        if element.closest("button") == element {
            element.set("title", label);
        }
    }
}
