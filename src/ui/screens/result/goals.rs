//! The goal that a result has met, and the next step.

use tetris_app::screens::result::ResultScreen;
use tetris_play::words::text;

use crate::ui::components::cosmetics;
use crate::ui::output::Ui;
use crate::ui::screens::markup::result::Markup;

pub fn show(ui: &Ui, screen: &ResultScreen) {
    Markup::earned().show(screen.earned.is_some());
    if let Some(earned) = screen.earned {
        Markup::goal().text(&ui.say(text::GOALS_MET.with([earned.title()])));
        Markup::reward().text(&ui.say(earned.reward().describe()));
        cosmetics::show_sample(ui, &Markup::sample(), earned.reward());
    }
    Markup::go_on().show(screen.next.is_some());
    ui.write(&Markup::next(), screen.next.map(|next| next.title()).as_ref());
    Markup::again().set("class", if screen.next.is_some() { "" } else { "primary large" });
}
