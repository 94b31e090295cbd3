//! A club's table, as it is shown.

use tetris_net::club::{ClubView, Period, Table, TableResult, TableRow};
use tetris_play::words::{Message, format, text};

use crate::stats::places::{PlaceRow, describe_place};

pub fn describe_row(row: &TableRow) -> PlaceRow {
    let figure = match row.result {
        TableResult::Time(ms) => format::time(ms).into(),
        TableResult::Score(score) => format::count(score),
        TableResult::Points(points) => text::EVENT_POINTS.with([Message::number(points)]),
    };
    let (place, name) = (Some(row.place as usize), row.name.as_str().into());
    PlaceRow { place, name, remarks: Vec::new(), figure: Some(figure), team: None, is_own: row.is_own }
}

/// Says where the player stands, and how a table that needs it is counted.
pub fn describe_table(view: &ClubView) -> Message {
    let own = view.rows.iter().find(|row| row.is_own);
    let standing = match own {
        Some(own) => {
            Some(text::CLUB_YOU_ARE.with([describe_place(own.place as usize, view.players as usize)]))
        }
        None => view.rows.is_empty().then(|| text::CLUB_EMPTY.into()),
    };
    let is_sum = view.table == Table::Daily && view.period != Period::Day;
    Message::Joined(" ", standing.into_iter().chain(is_sum.then(|| text::CLUB_POINTS_ABOUT.into())).collect())
}
