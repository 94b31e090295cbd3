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

/// The key, which is made when it is first needed; and the name, or else a made-up one.
pub(crate) fn introduce(cx: &mut Context) -> (Secret, String) {
    let Identity { key, name } = cx.store.load::<Player>().0.pop().unwrap_or_else(|| change(cx, |_| {}));
    (key, name.as_deref().and_then(clean_name).unwrap_or_else(|| made_up_name(cx)))
}

/// The same, but a name that is made up is kept from now on.
pub(crate) fn settle(cx: &mut Context) -> (Secret, String) {
    let (key, name) = introduce(cx);
    (key, change(cx, |own| own.name = Some(name)).name.unwrap_or_default())
}

/// Returns the name as it is shown, or else says what is wrong with it.
pub(crate) fn rename(cx: &mut Context, typed: &str) -> Option<String> {
    let Some(name) = clean_name(typed) else {
        cx.warn(text::SERVER_BAD_NAME);
        return None;
    };
    cx.withdraw(text::SERVER_BAD_NAME);
    change(cx, |own| own.name = Some(name)).name
}
