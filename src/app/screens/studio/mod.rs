//! The screens that a first game does not need, and that only the full module has.

mod coach;
mod practice;
mod query;
mod records;
mod settings;
mod shapes;
mod versus;
mod viewer;

pub use coach::hint::Hint;

use self::coach::drill::Trainer;
use super::Screen;
use super::play::Play;
use crate::app::context::Cx;
use crate::app::dom::el;
use crate::app::route::{Page, Ticket};
use crate::app::text;

pub fn open(cx: &mut Cx, page: Page, ticket: Option<Ticket>, text: &str) -> Result<Box<dyn Screen>, String> {
    Ok(match (page, ticket) {
        (Page::Settings, _) => Box::new(settings::SettingsScreen::new(cx)?),
        (Page::Records, _) => Box::new(records::Records::default()),
        (Page::Shapes, _) => Box::new(shapes::ShapeEditor::new(cx, text)?),
        (Page::Watch, Some(ticket)) => Box::new(viewer::Viewer::new(ticket.replay)),
        (Page::Practice, Some(ticket)) => Box::new(practice::Practice::new(cx, ticket)),
        (Page::Practice, None) => Box::new(practice::Practice::from_diagram(cx, text)?),
        (Page::Versus, Some(ticket)) => Box::new(versus::Versus::new(cx, ticket, text)),
        (Page::Review, Some(ticket)) => Box::new(coach::review::ReviewScreen::new(ticket.replay)?),
        (Page::Puzzles, _) => Box::new(Trainer::from(coach::puzzles::Puzzles::new(cx, text.parse().ok())?)),
        (Page::Finesse, _) => Box::new(Trainer::from(coach::finesse::FinesseTrainer::new(cx)?)),
        (Page::Perfect, _) => Box::new(Trainer::from(coach::perfect::PerfectTrainer::new(cx)?)),
        (Page::Hint, Some(ticket)) => {
            let mut play = Play::new(cx, ticket, 0);
            play.ask_for_hint(cx);
            Box::new(play)
        }
        _ => return Err(text::t("load.failed").to_owned()),
    })
}

#[derive(Clone, Copy)]
enum Tone {
    Plain,
    Good,
    Bad,
}

/// Sets the status line of a section or a panel.
fn set_status(parent: &str, message: &str, tone: Tone) {
    el(parent).find(".status").set("data-tone", ["", "good", "bad"][tone as usize]).text(message);
}

/// For `?`, where the error is to be shown to the player.
fn explain(error: tetris_core::Error) -> String {
    text::explain(&error)
}
