//! The page's address.

use tetris_app::address::Address;
use web_sys::UrlSearchParams;

use super::dom::window;

pub fn parameters() -> Address {
    let query = window().location().search().and_then(|query| UrlSearchParams::new_with_str(&query)).ok();
    Address::new(|name| query.as_ref()?.get(name))
}

/// With its `#`, or empty.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// A link to this page, with this after its `#`. The address of a file would give away the player's folders, and
/// open nowhere else, so there it is the fragment alone, which can be pasted into any copy of the game.
pub fn link(fragment: &str) -> String {
    let address =
        window().location().href().ok().filter(|address| address.starts_with("http")).unwrap_or_default();
    format!("{}#{fragment}", address.split(['?', '#']).next().unwrap_or_default())
}
