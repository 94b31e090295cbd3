//! The bytes of every message of version 2. Released clients depend on them, so a change takes a new version.
//!
//! A new field fails to compile here, and a new variant fails its enum's test until it has been pinned.

use tetris_core::modern::Kicks;
use tetris_core::{Action, Event, Game, Handling, Ranking, Side, Terms};
use tetris_net::matchmaking::{self, FromMatchmaker, LadderEntry, LiveMatch, Overview, ToMatchmaker};
use tetris_net::room::{
    self, FromRoom, InputBatch, Lobby, LobbyMember, MatchResult, MemberKind, Ping, Presence, ResumePoint,
    RoomHello, RoomKind, RoomPhase, RoundResult, RoundSnapshot, ToRoom,
};
use tetris_net::{
    Attack, BoardInput, ClientInput, Format, GameType, MatchId, ReceivedAttacks, Refusal, RoomCode,
    RoomRules, Secret, Target, Timed,
};

use tetris_net::club::{ClubPlace, EntryId, Table};

use crate::pin::{pin, pin_enum, pin_hello};
use crate::version_2_gatherings as gatherings;

const HANDLING: Handling =
    Handling { das: 300, arr: 2, soft_drop: 3, dcd: 4, drop_guard: 5, das_cancel: true };
const ATTACK: Attack = Attack { number: 3, lines: 4, hole: 9, seen: 2 };

fn code() -> RoomCode {
    RoomCode::parse("q-abc").unwrap()
}

fn match_id() -> MatchId {
    MatchId::parse("abcdefgh234567").unwrap()
}

#[test]
fn paths() {
    assert_eq!((room::path(&code()).as_str(), matchmaking::PATH), ("api/rooms/q-abc", "api/hall"));
}

#[test]
fn hellos() {
    let plain = || RoomHello {
        token: Secret([5; 16]),
        key: Secret([200; 16]),
        name: "An".into(),
        is_program: false,
        has_plus_kicks: false,
        is_spectator: false,
        resumes: None,
    };
    let ending_in = |end: &[u8]| [&[2][..], &[5; 16], &[200; 16], b"\x02An", end].concat();
    pin_hello(RoomHello { is_program: true, ..plain() }, &ending_in(&[1, 0, 0, 0]));
    pin_hello(RoomHello { has_plus_kicks: true, resumes: Some(9), ..plain() }, &ending_in(&[0, 1, 0, 1, 9]));
    pin_hello(
        RoomHello { is_spectator: true, resumes: Some(300), ..plain() },
        &ending_in(&[0, 0, 1, 1, 0xac, 2]),
    );
    pin_hello(matchmaking::MatchmakerHello { key: Secret([200; 16]) }, &[&[2][..], &[200; 16]].concat());
}

#[test]
fn messages_to_a_room() {
    let inputs =
        Timed::new(300, [(100, ClientInput::key(Action::HardDrop, true)), (300, ClientInput::ReceiveAttack)]);
    pin_enum(&[
        (
            ToRoom::Input(InputBatch { epoch: 1, first: 4, inputs }),
            &[0, 1, 4, 0xac, 2, 2, 0xc8, 1, 0, 7, 0, 2],
        ),
        (ToRoom::Pong(300), &[1, 0xac, 2]),
        (ToRoom::Ready(true), &[2, 1]),
        (ToRoom::Rename("方".into()), &[3, 3, 0xe6, 0x96, 0xb9]),
        (ToRoom::Sit(false), &[4, 0]),
        (ToRoom::Leave, &[5]),
        (ToRoom::Aim(Target::Board(200)), &[6, 3, 200]),
        (ToRoom::SetTeam(300, 3), &[7, 0xac, 2, 3]),
        (
            ToRoom::SetRules(RoomRules {
                game_type: GameType::Classic,
                wins: 200,
                level: Some(18),
                format: Format::Teams(3),
            }),
            &[8, 6, 200, 1, 18, 2, 3],
        ),
        (ToRoom::AddBot(200), &[9, 200]),
        (ToRoom::Remove(300), &[10, 0xac, 2]),
        (ToRoom::SetHandicap(300, 40), &[11, 0xac, 2, 40]),
        (ToRoom::SuggestHandicaps, &[12]),
        (ToRoom::Start, &[13]),
    ]);
}

fn lobby() -> (Lobby, Vec<u8>) {
    let player = LobbyMember {
        id: 300,
        name: "Ann".into(),
        kind: MemberKind::Bot(6),
        presence: Presence::Away,
        is_ready: false,
        board: Some(7),
        wins: 4,
        rating: Some(1500),
        terms: Terms { team: Some(3), handicap: 40 },
        queue: Some(9),
    };
    let spectator = LobbyMember {
        id: 8,
        name: "Bo".into(),
        kind: MemberKind::Program,
        presence: Presence::Gone,
        is_ready: true,
        board: None,
        wins: 0,
        rating: None,
        terms: Terms::default(),
        queue: None,
    };
    let lobby = Lobby {
        server_run: 1000,
        phase: RoomPhase::Ended,
        rules: RoomRules::new(GameType::Dig, 5),
        kind: RoomKind::QuickMatch,
        seats: vec![player],
        spectators: vec![spectator],
        you: 8,
        host: Some(300),
    };
    let bytes: &[&[u8]] = &[
        &[4, 0xe8, 7, 2, 3, 5, 0, 0, 1],
        &[1, 0xac, 2, 3, b'A', b'n', b'n', 2, 6, 1, 0, 1, 7, 4, 1, 0xdc, 0x0b, 1, 3, 40, 1, 9],
        &[1, 8, 2, b'B', b'o', 1, 2, 1, 0, 0, 0, 0, 0, 0],
        &[8, 1, 0xac, 2],
    ];
    (lobby, bytes.concat())
}

fn snapshot() -> (RoundSnapshot, Vec<u8>) {
    let mut received = ReceivedAttacks::default();
    received.receive(
        Attack { number: 10, ..ATTACK },
        &mut Game::new(RoomRules::default().config(0, Kicks::Srs, Terms::default())),
    );
    let snapshot = RoundSnapshot {
        number: 3,
        clock: -2000,
        boards: vec!["ab".into(), "c".into()],
        terms: vec![Terms { team: Some(1), handicap: 5 }, Terms::default()],
        own: Some(ResumePoint { board: 1, epoch: 6, input_count: 300, received, attacks: vec![ATTACK] }),
        result: Some(RoundResult { ranking: Ranking::default(), cuts: vec![(5, 1000)] }),
    };
    let bytes: &[&[u8]] = &[
        &[5, 3, 0x9f, 0x1f],
        b"\x02\x02ab\x01c",
        &[2, 1, 1, 5, 0, 0],
        &[1, 1, 6, 0xac, 2, 11, 2, 1, 3, 4, 9, 2],
        &[1, 0, 1, 5, 0xe8, 7],
    ];
    (snapshot, bytes.concat())
}

#[test]
fn messages_from_a_room() {
    let ((lobby, lobby_bytes), (snapshot, snapshot_bytes)) = (lobby(), snapshot());
    let inputs = Timed::new(300, [(100, BoardInput::Garbage { lines: 4, hole: 9 })]);
    let spectated =
        RoundSnapshot { number: 1, clock: 1000, boards: vec![], terms: vec![], own: None, result: None };
    let ratings = vec![(1500, 1742), (1500, 1258)];
    let stored = MatchResult {
        ranking: Ranking::won_by(Some(Side::alone(0))),
        record: "fm1".into(),
        id: Some(match_id()),
        ratings,
    };
    let unstored =
        MatchResult { ranking: Ranking::default(), record: String::new(), id: None, ratings: vec![] };
    pin_enum(&[
        (FromRoom::Refused(Refusal::NewerProtocol), &[0, 1]),
        (FromRoom::Played(vec![(7, inputs)]), &[1, 1, 7, 0xac, 2, 1, 0xc8, 1, 2, 4, 9]),
        (FromRoom::Attack(ATTACK), &[2, 3, 4, 9, 2]),
        (
            FromRoom::Ping(Ping { stamp: 300, clock: Some(-2000), delays: vec![200, 5] }),
            &[3, 0xac, 2, 1, 0x9f, 0x1f, 2, 0xc8, 1, 5],
        ),
        (FromRoom::Ping(Ping { stamp: 1, clock: None, delays: vec![] }), &[3, 1, 0, 0]),
        (FromRoom::Lobby(Box::new(lobby)), &lobby_bytes),
        (FromRoom::Round(Box::new(snapshot)), &snapshot_bytes),
        (FromRoom::Round(Box::new(spectated)), &[5, 1, 0xd0, 0x0f, 0, 0, 0, 0]),
        (
            FromRoom::Over(RoundResult {
                ranking: Ranking::by(&[0, 1, 2, 8].map(Side::alone), |side| side.first().div_ceil(2)),
                cuts: vec![(300, 1000), (4, 5)],
            }),
            &[6, 2, 1, 0x80, 2, 2, 2, 4, 2, 0xac, 2, 0xe8, 7, 4, 5],
        ),
        (
            FromRoom::Finished(Box::new(stored)),
            b"\x07\x01\x01\x01\x03fm1\x01\x0eabcdefgh234567\x02\xdc\x0b\xce\x0d\xdc\x0b\xea\x09",
        ),
        (FromRoom::Finished(Box::new(unstored)), &[7, 0, 0, 0, 0]),
    ]);
}

#[test]
fn messages_to_the_matchmaker() {
    let ((event, event_bytes), (request, request_bytes)) =
        (gatherings::new_event(), gatherings::club_request());
    pin_enum(&[
        (ToMatchmaker::Pong, &[0]),
        (ToMatchmaker::Seek("Ann".into()), b"\x01\x03Ann"),
        (ToMatchmaker::StopSeeking, &[2]),
        (ToMatchmaker::Fetch(match_id()), b"\x03\x0eabcdefgh234567"),
        (ToMatchmaker::Forget, &[4]),
        (ToMatchmaker::Rename("Ann".into()), b"\x05\x03Ann"),
        (ToMatchmaker::MakeEvent(Box::new(event)), &[&[6], &event_bytes[..]].concat()),
        (
            ToMatchmaker::MakeClub { title: "A".into(), organiser: Secret([7; 16]) },
            &[&b"\x07\x01A"[..], &[7; 16]].concat(),
        ),
        (ToMatchmaker::Club(request), &[&[8], &request_bytes[..]].concat()),
        (ToMatchmaker::Submit(Table::Dig, "fk".into()), b"\x09\x03\x02fk"),
        (ToMatchmaker::FetchEntry(EntryId(-2)), &[10, 3]),
    ]);
}

#[test]
fn messages_from_the_matchmaker() {
    let (view, view_bytes) = gatherings::club_view();
    let place = ClubPlace { code: gatherings::club(), title: "A".into(), place: 3, players: 9 };
    let overview = Overview {
        own: Some(LadderEntry { name: "Ann".into(), rating: 1742, is_provisional: true, matches: 300 }),
        ladder: vec![LadderEntry { name: "Bo".into(), rating: 1258, is_provisional: false, matches: 7 }],
        live: vec![LiveMatch { code: code(), players: [("Cy".into(), 1500), ("Di".into(), 1742)] }],
        days_kept: 90,
    };
    let overview_bytes: &[&[u8]] = &[
        &[2],
        b"\x01\x03Ann\xce\x0d\x01\xac\x02",
        b"\x01\x02Bo\xea\x09\x00\x07",
        b"\x01\x05q-abc\x02Cy\xdc\x0b\x02Di\xce\x0d",
        &[90],
    ];
    pin_enum(&[
        (FromMatchmaker::Refused(Refusal::NoDatabase), &[0, 30]),
        (FromMatchmaker::Ping(300), &[1, 0xac, 2]),
        (FromMatchmaker::Overview(overview), &overview_bytes.concat()),
        (FromMatchmaker::Overview(Overview::default()), &[2, 0, 0, 0, 0]),
        (FromMatchmaker::Paired(code()), b"\x03\x05q-abc"),
        (FromMatchmaker::Match("fm1".into()), b"\x04\x03fm1"),
        (FromMatchmaker::Forgotten, &[5]),
        (FromMatchmaker::EventMade(gatherings::event()), b"\x06\x0ae-abcdefgh"),
        (FromMatchmaker::ClubMade(gatherings::club()), b"\x07\x0ac-abcdefgh"),
        (FromMatchmaker::Club(Box::new(view)), &[&[8], &view_bytes[..]].concat()),
        (FromMatchmaker::Submitted(Ok(vec![place])), b"\x09\x00\x01\x0ac-abcdefgh\x01A\x03\x09"),
        (FromMatchmaker::Submitted(Err(Refusal::NoDatabase)), &[9, 1, 30]),
        (FromMatchmaker::Entry("fk".into()), b"\x0a\x02fk"),
    ]);
}

#[test]
fn inputs() {
    pin_enum(&[
        (ClientInput::key(Action::Hold, true), &[0, 15]),
        (ClientInput::Handling(HANDLING), &[1, 0xac, 2, 2, 3, 4, 5, 1]),
        (ClientInput::ReceiveAttack, &[2]),
    ]);
    pin_enum(&[
        (BoardInput::from(Event::Key { action: Action::Hold, pressed: false }), &[0, 14]),
        (BoardInput::Handling(HANDLING), &[1, 0xac, 2, 2, 3, 4, 5, 1]),
        (BoardInput::Garbage { lines: 200, hole: 9 }, &[2, 200, 9]),
    ]);
}

#[test]
fn keys() {
    for action in Action::ALL {
        let release = match action {
            Action::Left => 0,
            Action::Right => 2,
            Action::SoftDrop => 4,
            Action::HardDrop => 6,
            Action::RotateCw => 8,
            Action::RotateCcw => 10,
            Action::Rotate180 => 12,
            Action::Hold => 14,
        };
        pin(ClientInput::key(action, false), &[0, release]);
        pin(ClientInput::key(action, true), &[0, release + 1]);
    }
}

#[test]
fn enums_within_a_lobby() {
    pin_enum(&[(RoomPhase::Waiting, &[0]), (RoomPhase::Playing, &[1]), (RoomPhase::Ended, &[2])]);
    pin_enum(&[(MemberKind::Person, &[0]), (MemberKind::Program, &[1]), (MemberKind::Bot(200), &[2, 200])]);
    pin_enum(&[(Presence::Here, &[0]), (Presence::Away, &[1]), (Presence::Gone, &[2])]);
    pin_enum(&[
        (GameType::Versus, &[0]),
        (GameType::League, &[1]),
        (GameType::Sprint, &[2]),
        (GameType::Dig, &[3]),
        (GameType::Ultra, &[4]),
        (GameType::Marathon, &[5]),
        (GameType::Classic, &[6]),
        (GameType::Original, &[7]),
    ]);
    pin_enum(&[(Format::FreeForAll, &[0]), (Format::WinnerStays, &[1]), (Format::Teams(4), &[2, 4])]);
    pin_enum(&[(RoomKind::Friends, &[0]), (RoomKind::QuickMatch, &[1]), (RoomKind::Fixture, &[2])]);
    pin_enum(&[
        (Target::Next, &[0]),
        (Target::Strongest, &[1]),
        (Target::Weakest, &[2]),
        (Target::Board(31), &[3, 31]),
    ]);
}

/// The names are pinned too, since a close frame and the metrics carry them.
#[test]
fn refusals() {
    let names = "OlderProtocol NewerProtocol Malformed Oversized TooFast Silent Unread ForeignOrigin ServerFull \
        TooManyConnections Closing RoomFull BadName Removed Replaced WrongToken Restarted NoShow NotHost NotSeated \
        NoSeat TooManyBots InPlay OutOfRange Early Late Repeated NoSuchAttack TooManyKeys NoSuchMatch NoDatabase \
        SeekingElsewhere InRatedMatch Deleted TooFewReady NoBotForGame NoRounds SameHandicaps BadTitle TooManyMade \
        NotOrganiser Barred \
        NoSuchEvent EventFull EventBegun EventOver TooFewEntrants AlreadyDecided NoSuchClub ClubFull TooManyClubs \
        NotMember NoSuchEntry LongGame ForgedGame UnfinishedGame ImpossibleGame RepeatedGame CopiedGame OtherDay";
    let all: Vec<_> = Refusal::ALL.iter().map(|refusal| refusal.name()).collect();
    assert_eq!(all, names.split(' ').collect::<Vec<_>>());
    for (tag, &refusal) in (0..).zip(Refusal::ALL) {
        pin(FromRoom::Refused(refusal), &[0, tag]);
        pin(FromMatchmaker::Refused(refusal), &[0, tag]);
        pin(tetris_net::event::FromEvent::Refused(refusal), &[0, tag]);
    }
}
