//! The page's address.

use tetris_net::RoomCode;
use tetris_play::settings::address::Address;
use web_sys::{Url, UrlSearchParams};

use super::dom::window;

pub fn parameters() -> Address {
    let query = window().location().search().and_then(|query| UrlSearchParams::new_with_str(&query)).ok();
    Address::new(|name| query.as_ref()?.get(name))
}

/// Returns the address's fragment with its `#`, or an empty string.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// Returns a link to this page with this fragment. A `file:` address would give away the player's folders and open nowhere
/// else, so there the link is the fragment alone, which can be pasted into any copy of the game.
pub fn link(lan_address: Option<&str>, fragment: &str) -> String {
    format!("{}#{fragment}", page(lan_address))
}

pub fn room_link(lan_address: Option<&str>, code: &RoomCode) -> String {
    format!("{}?room={}", page(lan_address), code.as_str())
}

fn page(lan_address: Option<&str>) -> String {
    let address = lan_address
        .map(str::to_owned)
        .or(window().location().href().ok())
        .filter(|address| address.starts_with("http"))
        .unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or_default().to_owned()
}

/// Whether the page's address is a loopback one, which no other machine can open.
pub fn is_loopback() -> bool {
    window()
        .location()
        .hostname()
        .is_ok_and(|host| ["127.0.0.1", "localhost", "[::1]"].contains(&host.as_str()))
}

/// Keeps a room in the address for as long as the player is in it, so that a reload goes back there and only then.
pub fn show_room(code: Option<&RoomCode>) -> Option<()> {
    let (address, history) = (Url::new(&window().location().href().ok()?).ok()?, window().history().ok()?);
    let (query, code) = (address.search_params(), code.map(RoomCode::as_str));
    match code {
        _ if query.get("room").as_deref() == code => return None,
        Some(code) => query.set("room", code),
        None => ["room", "autostart"].into_iter().for_each(|name| query.delete(name)),
    }
    history.replace_state_with_url(&history.state().ok()?, "", Some(&address.href())).ok()
}
