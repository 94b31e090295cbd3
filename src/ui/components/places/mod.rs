//! A table of places, and a podium.

use tetris_app::stats::places::{PlaceRow, team_name};
use tetris_play::words::Message;

use crate::platform::dom::El;
use crate::ui::output::Ui;

const PODIUM_PLACES: usize = 3;

/// Gives an element its team's colour, if it has a team.
pub fn mark_team(element: &El, team: Option<u8>) -> &El {
    match team {
        Some(team) => element.set("data-team", &team.to_string()),
        None => element.toggle("data-team", false),
    }
}

/// Fills an `<li>` of a list that has the class `places`. Returns the element for the screen's own buttons.
pub fn fill_row(ui: &Ui, item: &El, row: &PlaceRow) -> El {
    let place = row.place.map(|place| place.to_string()).unwrap_or_default();
    mark_team(item, row.team).toggle("data-own", row.is_own).add("span").text(&place);
    item.add("bdi").text(&ui.say(row.name.clone()));
    let remarks = row.team.map(team_name).into_iter().chain(row.remarks.clone()).collect();
    item.add("small").text(&ui.say(Message::Joined(" · ", remarks)));
    ui.write(item.add("b").show(row.figure.is_some()), row.figure.as_ref());
    item.add("div")
}

/// Fills a list that has the class `podium`. Those who share a place share its step.
pub fn show_podium<'a>(ui: &Ui, podium: &El, rows: impl Iterator<Item = &'a PlaceRow> + Clone) {
    podium.clear();
    for place in 1..=PODIUM_PLACES {
        let mut sharing = rows.clone().filter(|row| row.place == Some(place)).take(PODIUM_PLACES).peekable();
        let Some(first) = sharing.peek() else { continue };
        let step = podium.add("li");
        mark_team(step.set("value", &place.to_string()), first.team);
        sharing.for_each(|row| _ = step.add("bdi").text(&ui.say(row.name.clone())));
        step.add("b").text(&place.to_string());
    }
}
