//! Plain data crosses between Rust and JavaScript, and between the page and its workers, as JSON.

use js_sys::JSON;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

/// Writes a value as JSON. None of the page's types can fail to be written.
pub fn to_text(item: &impl Serialize) -> String {
    JSON::stringify(&to_js(item)).map(String::from).unwrap_or_default()
}

/// Parses JSON by way of a `Value`, as a stored document is parsed, so that each type is compiled for only one deserializer.
pub fn from_text<T: DeserializeOwned>(text: &str) -> Option<T> {
    T::deserialize(&text.parse::<serde_json::Value>().ok()?).ok()
}

pub(super) fn to_js(item: &impl Serialize) -> JsValue {
    item.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or_default()
}
