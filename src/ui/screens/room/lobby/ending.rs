//! How a room's last match went. Two players get their score and figures, and more get a podium and a table of places.

use tetris_app::screens::room::Ending;

use crate::ui::components::{figure_table, places};
use crate::ui::output::Ui;
use crate::ui::screens::markup::room_lobby::Markup;

pub fn show_headline(ui: &Ui, ending: Option<&Ending>) {
    Markup::ending().show(ending.is_some());
    Markup::ending_extras().show(ending.is_some());
    let Some(Ending { headline, score, has_won, rating, .. }) = ending else { return };
    Markup::ending().toggle("data-won", *has_won);
    Markup::outcome().text(&ui.say(headline.clone()));
    Markup::score().text(score.as_deref().unwrap_or_default());
    ui.write(&Markup::rating(), rating.as_ref());
}

/// This plays every game of the match through, so call it once.
pub fn show_figures(ui: &Ui, ending: Option<&Ending>) {
    let (lineup, table) = (ending.map(|ending| &ending.lineup), Markup::places().clear().clone());
    let is_duel = lineup.is_some_and(|lineup| lineup.opens_on_report());
    Markup::figures().show(is_duel);
    Markup::report().show(is_duel);
    table.show(lineup.is_some() && !is_duel);
    let Some(lineup) = lineup else { return };

    let sides = Some(lineup.side_places()).filter(|sides| sides.len() > 2).unwrap_or_default();
    places::show_podium(ui, &Markup::podium(), sides.iter());
    if is_duel {
        figure_table::add_match(ui, Markup::sides().clear(), lineup);
    } else {
        lineup.seat_places().iter().for_each(|row| _ = places::fill_row(ui, &table.add("li"), row));
    }
}
