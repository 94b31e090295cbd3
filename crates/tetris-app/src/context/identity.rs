//! The player's key and name, which are made when a server first needs them.

use tetris_net::{Secret, clean_name};
use tetris_play::words::{Text, text};

use super::state::Context;
use crate::store::player::{Identity, Player};

fn made_up_name(cx: &Context) -> String {
    let pick = |list: Text| {
        let list = list.say(&*cx.catalog);
        let words: Vec<_> = list.split(' ').collect();
        words[cx.device.random() as usize % words.len()].into()
    };
    text::NAME_MADE_UP.with([pick(text::NAME_QUALITIES), pick(text::NAME_ANIMALS)]).say(&*cx.catalog)
}

fn change(cx: &mut Context, change: impl FnOnce(&mut Identity)) -> Identity {
    let mut own = Identity { key: Secret::new(|| cx.device.random()), name: None };
    cx.store.update(|Player(identities): &mut Player| {
        own = identities.pop().unwrap_or(own.clone());
        change(&mut own);
        identities.push(own.clone());
    });
    own
}

/// Returns the player's key, which is made on first use, and their name, or a made-up one if they have none.
pub(crate) fn introduce(cx: &mut Context) -> (Secret, String) {
    let Identity { key, name } = cx.store.load::<Player>().0.pop().unwrap_or_else(|| change(cx, |_| {}));
    (key, name.as_deref().and_then(clean_name).unwrap_or_else(|| made_up_name(cx)))
}

/// Like [`introduce`], but also stores a made-up name, so that it stays the same from now on.
pub(crate) fn settle(cx: &mut Context) -> (Secret, String) {
    let (key, name) = introduce(cx);
    // Another tab that heard of a needless write would answer it with one of its own.
    if cx.store.load::<Player>().0.last().is_some_and(|own| own.name.as_ref() == Some(&name)) {
        return (key, name);
    }
    (key, change(cx, |own| own.name = Some(name)).name.unwrap_or_default())
}

/// Stores a new name, and returns it as it will be shown. A bad name gives a warning and `None`.
pub(crate) fn rename(cx: &mut Context, typed: &str) -> Option<String> {
    let Some(name) = clean_name(typed) else {
        cx.warn(text::SERVER_BAD_NAME);
        return None;
    };
    cx.withdraw(text::SERVER_BAD_NAME);
    change(cx, |own| own.name = Some(name)).name
}

/// A big screen has a key of its own, or a server would take it for another tab of the player's and give it their seat.
pub(crate) fn big_screen(cx: &Context) -> (Secret, String) {
    (Secret::new(|| cx.device.random()), text::ONLINE_BIG_SCREEN.say(&*cx.catalog))
}
