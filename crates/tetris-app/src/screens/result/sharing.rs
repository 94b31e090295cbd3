//! A result as it is shared: a line of words with a link, and a picture.

use tetris_play::game::figures;
use tetris_play::words::Message;

use super::ResultScreen;
use crate::context::Context;
use crate::context::effect::{Card, Clip, Effect, Post};
use crate::screens::daily;
use crate::store::daily::DailyResults;

const FIGURES_SHOWN: usize = 4;

fn card(cx: &Context, screen: &ResultScreen) -> Card {
    let (result, say) = (&screen.result, |message: Message| message.say(&*cx.catalog));
    let state = result.game.state();
    // A match's figures would be those of its last round alone.
    let figures =
        if screen.series().is_some() { &[] } else { figures::at_the_end(state.config(), &cx.settings) };
    let row = |figure: &figures::Figure| {
        [figure.title.into(), figure.describe(figure.measure(state, &result.tally))].map(say)
    };
    Card {
        title: say(result.title.clone()),
        ending: say(result.ending.title().into()),
        headline: say(result.headline.clone()),
        medal: result.medal().map(|medal| say(medal.title().into())),
        figures: figures.iter().take(FIGURES_SHOWN).map(row).collect(),
    }
}

/// A game that is too long for a link is shared with the address of the first screen.
fn post(screen: &ResultScreen, Card { title, headline, medal, .. }: &Card) -> Post {
    let parts: Vec<_> = ["Fangkuai 方块", title, headline].into_iter().chain(medal.as_deref()).collect();
    let fragment = if let Ok(Clip::Link(fragment)) = screen.link() { fragment } else { String::new() };
    Post { words: parts.join(" · "), fragment }
}

/// A Daily is shared as the day's best, with this game's picture only if it is that best.
pub(super) fn share(cx: &mut Context, screen: &ResultScreen) {
    let (card, day) = (card(cx, screen), screen.result.conditions.daily);
    let effect = match day
        .and_then(|day| Some((daily::post(cx, day)?, cx.store.load::<DailyResults>().of(day)?.result)))
    {
        Some((post, best)) => {
            Effect::Share { post, card: (screen.result.record.result() == Some(best)).then_some(card) }
        }
        None => Effect::Share { post: post(screen, &card), card: Some(card) },
    };
    cx.request(effect);
}
