//! A card that floats beside what was tapped. The browser closes it at a tap elsewhere, and gives the focus back.

use wasm_bindgen::prelude::*;
use web_sys::{Event, KeyboardEvent};

use super::dom::{self, El};

/// The card keeps this many CSS pixels from its anchor, and from the window's edge.
const GAP: f64 = 8.0;

pub fn close(card: &El) {
    _ = card.0.hide_popover();
}

/// Adds a listener that gets an event before the page does, while the card is open.
fn listen(card: &El, kind: &str, receive: fn(&El, &Event)) {
    let card = card.clone();
    let listener = Closure::<dyn Fn(Event)>::new(move |event| {
        if card.is_in(":popover-open") {
            receive(&card, &event);
        }
    });
    _ = dom::document().add_event_listener_with_callback(kind, listener.into_js_value().unchecked_ref());
}

fn hear_key(card: &El, event: &Event) {
    match event.unchecked_ref::<KeyboardEvent>().key().as_str() {
        "Tab" | "Shift" => event.stop_propagation(),
        "Enter" | " " if dom::focused().is_in("[popover] button") => event.stop_propagation(),
        "Escape" => {
            event.stop_propagation();
            close(card);
        }
        _ => close(card),
    }
}

/// Sets up an element that has the attribute `popover`, and must be called once for it. The card's own keys are then kept
/// from the game, and it closes when the player goes on to anything else.
pub fn prepare(card: &El) {
    listen(card, "keydown", hear_key);
    listen(card, "focusin", |card, _| {
        if !dom::focused().is_in("[popover]") {
            close(card);
        }
    });
}

/// Opens the card below the anchor or, with no room there, above it. It is always within the window.
pub fn open(card: &El, anchor: &El) {
    _ = card.0.show_popover();
    let root = dom::root();
    let (page, size, at) = (root.rect(), card.rect(), anchor.rect());
    let (width, height) = (f64::from(root.0.client_width()), f64::from(root.0.client_height()));
    let left = (at.left + (at.width - size.width) / 2.0).min(width - size.width - GAP).max(GAP);
    let below = at.top + at.height + GAP;
    let top = if below + size.height + GAP <= height { below } else { (at.top - GAP - size.height).max(GAP) };
    // These are whole numbers, since printing a float would add 10 kB to the download.
    let pixels = |length: f64| format!("{}px", length as i32);
    card.style("left", &pixels(left - page.left)).style("top", &pixels(top - page.top));
    card.focus();
}
