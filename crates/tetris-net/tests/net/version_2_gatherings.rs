//! The bytes of version 2's events and clubs.

use tetris_core::Day;
use tetris_net::club::{
    ClubAction, ClubRequest, ClubView, EntryId, EventSummary, Period, Table, TableResult, TableRow,
};
use tetris_net::event::{
    self, Basis, Change, EventHello, EventInfo, EventKind, EventSettings, FromEvent, LogEntry, NewEvent,
    Outcome, ToEvent, Welcome,
};
use tetris_net::{ClubCode, EventCode, MatchId, Refusal, RoomRules, Secret};

use crate::pin::{pin_enum, pin_hello};

const SETTINGS_BYTES: &[u8] = b"\x01A\x00\xac\x02\x00\x02\x00\x00";

pub fn event() -> EventCode {
    EventCode::parse("e-abcdefgh").unwrap()
}

pub fn club() -> ClubCode {
    ClubCode::parse("c-abcdefgh").unwrap()
}

fn settings() -> EventSettings {
    EventSettings { title: "A".into(), kind: EventKind::Arena { minutes: 300 }, rules: RoomRules::default() }
}

pub fn new_event() -> (NewEvent, Vec<u8>) {
    let event = NewEvent {
        settings: settings(),
        starts_in: Some(60),
        organiser: Secret([7; 16]),
        club: Some((club(), Secret([8; 16]))),
    };
    (event, [SETTINGS_BYTES, &[1, 60], &[7; 16], b"\x01\x0ac-abcdefgh", &[8; 16]].concat())
}

pub fn club_request() -> (ClubRequest, Vec<u8>) {
    let request = ClubRequest {
        code: club(),
        organiser: None,
        action: ClubAction::Leave,
        table: Table::Dig,
        period: Period::Week,
    };
    (request, b"\x0ac-abcdefgh\x00\x02\x03\x01".into())
}

pub fn club_view() -> (ClubView, Vec<u8>) {
    let view = ClubView {
        title: "A".into(),
        is_member: true,
        is_organiser: false,
        members: vec![(9, "Bo".into())],
        events: vec![EventSummary {
            code: event(),
            title: "B".into(),
            kind: EventKind::DoubleElimination,
            date: 5,
        }],
        today: Day(300),
        table: Table::Classic,
        period: Period::AllTime,
        rows: vec![TableRow {
            place: 3,
            name: "Cy".into(),
            is_own: true,
            result: TableResult::Score(7),
            entry: Some(EntryId(4)),
        }],
        players: 6,
    };
    let bytes: &[&[u8]] = &[
        b"\x01A\x01\x00\x01\x09\x02Bo",
        b"\x01\x0ae-abcdefgh\x01B\x02\x0a",
        &[0xac, 2, 4, 2],
        b"\x01\x03\x02Cy\x01\x01\x07\x01\x08\x06",
    ];
    (view, bytes.concat())
}

#[test]
fn messages_to_an_event() {
    assert_eq!(event::path(&event()), "api/events/e-abcdefgh");
    pin_hello(
        EventHello { key: Secret([5; 16]), organiser: Some(Secret([6; 16])) },
        &[&[2][..], &[5; 16], &[1], &[6; 16]].concat(),
    );
    pin_enum(&[
        (ToEvent::Pong, &[0]),
        (ToEvent::Enter { name: "Ann".into(), is_program: true }, b"\x01\x03Ann\x01"),
        (ToEvent::Leave, &[2]),
        (ToEvent::Seek(true), &[3, 1]),
        (ToEvent::Start, &[4]),
        (ToEvent::End, &[5]),
        (ToEvent::Remove(300), &[6, 0xac, 2]),
        (ToEvent::SetWinner(300, 1), &[7, 0xac, 2, 1]),
        (ToEvent::Delete, &[8]),
    ]);
}

#[test]
fn messages_from_an_event() {
    let info = EventInfo { settings: settings(), starts_at: Some(5), club: Some("B".into()) };
    pin_enum(&[
        (FromEvent::Refused(Refusal::NoDatabase), &[0, 30]),
        (FromEvent::Ping, &[1]),
        (
            FromEvent::Welcome(Box::new(Welcome { info, is_organiser: true, date: 6 })),
            &[&[2], SETTINGS_BYTES, b"\x01\x0a\x01\x01B\x01\x0c"].concat(),
        ),
        (FromEvent::Changed(vec![LogEntry { at: 5, change: Change::Ended }], Some(9)), &[3, 1, 10, 7, 1, 9]),
    ]);
    pin_enum(&[
        (
            Change::Entered { id: 9, name: "Ann".into(), rating: 1500, is_program: false },
            b"\x00\x09\x03Ann\xdc\x0b\x00",
        ),
        (Change::Left(9), &[1, 9]),
        (Change::Removed(9), &[2, 9]),
        (Change::Deleted(9), &[3, 9]),
        (Change::Started(vec![1, 0]), &[4, 2, 1, 0]),
        (Change::Paired { players: [9, 8], slot: Some(7) }, &[5, 9, 8, 1, 7]),
        (Change::Decided(9, Outcome::walkover(Some(0))), &[6, 9, 1, 0, 1]),
        (Change::Ended, &[7]),
    ]);
    let played = Basis::Played(MatchId::parse("abcdefgh234567").unwrap(), [2, 1]);
    pin_enum(&[(played, b"\x00\x0eabcdefgh234567\x02\x01"), (Basis::Absence, &[1]), (Basis::Ruling, &[2])]);
    pin_enum(&[
        (EventKind::Arena { minutes: 9 }, &[0, 9]),
        (EventKind::SingleElimination, &[1]),
        (EventKind::DoubleElimination, &[2]),
    ]);
}

#[test]
fn enums_of_a_club() {
    pin_enum(&[
        (Table::Daily, &[0]),
        (Table::Sprint, &[1]),
        (Table::Ultra, &[2]),
        (Table::Dig, &[3]),
        (Table::Classic, &[4]),
    ]);
    pin_enum(&[(Period::Day, &[0]), (Period::Week, &[1]), (Period::AllTime, &[2])]);
    pin_enum(&[
        (TableResult::Time(9), &[0, 9]),
        (TableResult::Score(9), &[1, 9]),
        (TableResult::Points(9), &[2, 9]),
    ]);
    pin_enum(&[
        (ClubAction::View, &[0]),
        (ClubAction::Join("Ann".into()), b"\x01\x03Ann"),
        (ClubAction::Leave, &[2]),
        (ClubAction::Remove(9), &[3, 9]),
        (ClubAction::Delete, &[4]),
    ]);
}
