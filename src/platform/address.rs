//! The page's address.

use tetris_app::context::place::{BIG_SCREEN, Place};
use tetris_play::settings::address::{Address, Parameter};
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

/// Returns a link to this page, with a query or a fragment for its end. A `file:` address would give away the player's
/// folders and open nowhere else, so there the link is its end alone, which can be pasted into any copy of the game.
pub fn link(lan_address: Option<&str>, end: &str) -> String {
    page(lan_address) + end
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

/// Keeps a place in the address for as long as the player is there, so that a reload goes back to it and only then.
pub fn show_place(place: Option<&Place>, is_big_screen: bool) -> Option<()> {
    let (address, history) = (Url::new(&window().location().href().ok()?).ok()?, window().history().ok()?);
    let (query, before, named) = (address.search_params(), address.search(), place.map(Place::parameter));
    let code_for = |parameter| named.filter(|&(own, _)| own == parameter).map(|(_, code)| code);
    let places = Parameter::PLACES.map(|parameter| (parameter, code_for(parameter)));
    for (parameter, value) in
        places.into_iter().chain([(Parameter::View, is_big_screen.then_some(BIG_SCREEN))])
    {
        match value {
            _ if query.get(parameter.name()).as_deref() == value => {}
            Some(value) => query.set(parameter.name(), value),
            // An `autostart` that was meant for a room must not start a game at the next reload.
            None => [parameter, Parameter::Autostart].iter().for_each(|gone| query.delete(gone.name())),
        }
    }
    let state = history.state().ok().filter(|_| address.search() != before)?;
    history.replace_state_with_url(&state, "", Some(&address.href())).ok()
}
