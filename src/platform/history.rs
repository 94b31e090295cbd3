//! The page's address, and the browser's history.

use tetris_app::address::Address;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use super::dom::window;
use super::embed;

pub fn address() -> Address {
    let query = window().location().search().and_then(|query| UrlSearchParams::new_with_str(&query)).ok();
    Address::new(|name| query.as_ref()?.get(name))
}

/// With its `#`, or empty.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

fn address_before(separators: &[char]) -> String {
    window().location().href().unwrap_or_default().split(separators).next().unwrap_or_default().to_owned()
}

/// A link to this page, with this after its `#`.
pub fn link(fragment: &str) -> String {
    format!("{}#{fragment}", address_before(&['?', '#']))
}

pub fn drop_fragment() {
    if let Ok(history) = window().history()
        && !fragment().is_empty()
    {
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&address_before(&['#'])));
    }
}

/// Adds one entry, unless it has been added already. A frame leaves its host's history alone.
pub fn catch_back_button() {
    if let Ok(history) = window().history()
        && history.state().is_ok_and(|state| state.is_null())
        && !embed::is_framed()
        && fragment().is_empty()
    {
        _ = history.push_state(&JsValue::TRUE, "");
    }
}
