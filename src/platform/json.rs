//! Plain data crosses between Rust and JavaScript, and between the page and its workers, as JSON.

use js_sys::JSON;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

/// None of the page's types can fail to be written.
pub fn to_text(item: &impl Serialize) -> String {
    serde_json::to_string(item).unwrap_or_default()
}

pub fn from_text<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(text).ok()
}

pub(super) fn to_js(item: &impl Serialize) -> JsValue {
    JSON::parse(&to_text(item)).unwrap_or_default()
}
