//! Tables of places: a match's, and the rows that events and clubs also use.

use tetris_core::{Side, Terms};
use tetris_play::words::{Message, text};

use super::lineup::Lineup;

#[derive(Clone, Debug, PartialEq)]
pub struct PlaceRow {
    /// From 1. It is `None` before there is anything to rank by.
    pub place: Option<usize>,
    pub name: Message,
    pub remarks: Vec<Message>,
    pub figure: Option<Message>,
    pub team: Option<u8>,
    pub is_own: bool,
}

pub fn team_name(team: u8) -> Message {
    let names = [text::TEAM_RED, text::TEAM_BLUE, text::TEAM_GOLD, text::TEAM_GREEN];
    names.get(usize::from(team)).map_or_else(|| Message::number(u32::from(team) + 1), |&name| name.into())
}

pub fn describe_handicap(Terms { handicap, .. }: Terms) -> Option<Message> {
    (handicap > 0).then(|| text::ROOM_HANDICAP_OF.with([Message::number(handicap)]))
}

/// As in "3rd of 8".
pub fn describe_place(place: usize, players: usize) -> Message {
    text::PLACE_OF.with([text::ORDINAL.with([Message::number(place)]), Message::number(players)])
}

impl Lineup {
    fn side_row(&self, side: Side, place: usize) -> PlaceRow {
        let seat = side.first();
        PlaceRow {
            place: Some(place + 1),
            name: self.side_name(side),
            remarks: Vec::new(),
            figure: Some(format!("★{}", self.record.wins()[seat]).into()),
            team: self.record.players()[seat].terms.team,
            is_own: self.own.is_some_and(|own| side.has(own.seat())),
        }
    }

    /// A row for each side, from the winner.
    pub fn side_places(&self) -> Vec<PlaceRow> {
        let ranking = self.record.ranking();
        let mut rows: Vec<_> = self
            .record
            .sides()
            .into_iter()
            .map(|side| self.side_row(side, ranking.place(side.first())))
            .collect();
        rows.sort_by_key(|row| row.place);
        rows
    }

    /// A row for each player, with their side's place and their own main figures.
    pub fn seat_places(&self) -> Vec<PlaceRow> {
        let (ranking, mut rows) = (self.record.ranking(), Vec::new());
        for side in self.record.sides() {
            rows.extend(side.seats().map(|seat| {
                let handicap = describe_handicap(self.record.players()[seat].terms);
                PlaceRow {
                    name: self.name(seat),
                    remarks: self.main_figures(seat).into_iter().chain(handicap).collect(),
                    is_own: self.own.is_some_and(|own| own.seat() == seat),
                    ..self.side_row(side, ranking.place(seat))
                }
            }));
        }
        rows.sort_by_key(|row| row.place);
        rows
    }
}
