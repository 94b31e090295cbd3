//! An event's page, with the test as its server.

use tetris_core::Mode;
use tetris_net::event::{
    Change, EventHello, EventInfo, EventKind, EventSettings, FromEvent, LogEntry, Outcome, ToEvent, Welcome,
};
use tetris_net::{Refusal, RoomRules, Secret, wire};
use tetris_play::model::Model;

use super::club::device;
use super::english;
use super::tab::Tab;
use crate::Event;
use crate::context::effect::{SocketCommand, SocketEvent, SocketId};
use crate::screens::event::{Command, EventScreen, OwnStatus};
use crate::screens::room::Room;

const ADDRESS: &str = "event=e-abcdefgh";
const SECRET: Secret = Secret([0xab; 16]);
const ARENA: EventKind = EventKind::Arena { minutes: 30 };
const PAIRING: Change = Change::Paired { players: [0, 1], slot: Some(0) };

struct Page {
    tab: Tab,
    socket: SocketId,
    hello: EventHello,
}

impl Page {
    /// The player is the first of two who have entered.
    fn open(mut tab: Tab, kind: EventKind) -> Page {
        let (socket, _) = tab.orders.pop_back().unwrap();
        tab.event(Event::Socket(socket, SocketEvent::Opened));
        let Some((_, SocketCommand::Send(bytes))) = tab.orders.pop_back() else { panic!("it said nothing") };
        let mut page = Page { tab, socket, hello: wire::decode_hello(&bytes).unwrap() };
        let settings = EventSettings { title: "Cup".into(), kind, rules: RoomRules::default() };
        let (info, is_organiser) =
            (EventInfo { settings, starts_at: None, club: None }, page.hello.organiser == Some(SECRET));
        page.tell(FromEvent::Welcome(Box::new(Welcome { info, is_organiser, date: 0 })));
        page.change([(0, "Ann"), (1, "Bo")].map(|(id, name)| Change::Entered {
            id,
            name: name.into(),
            rating: 1500,
            is_program: false,
        }));
        page
    }

    fn started(kind: EventKind) -> Page {
        let mut page = Page::open(Tab::open(&device(1), ADDRESS), kind);
        page.change([Change::Started(if kind.is_arena() { Vec::new() } else { vec![0, 1] })]);
        page
    }

    fn tell(&mut self, message: FromEvent) {
        self.tab.event(Event::Socket(self.socket, SocketEvent::Received(wire::encode(&message))));
    }

    fn change(&mut self, changes: impl IntoIterator<Item = Change>) {
        self.tell(FromEvent::Changed(
            changes.into_iter().map(|change| LogEntry { at: 0, change }).collect(),
            Some(0),
        ));
    }

    fn sent(&mut self) -> Vec<ToEvent> {
        let own = self.tab.orders.drain(..).filter(|(id, _)| *id == self.socket);
        own.filter_map(
            |(_, order)| {
                if let SocketCommand::Send(bytes) = order { wire::decode(&bytes).ok() } else { None }
            },
        )
        .collect()
    }

    fn set_hidden(&mut self, is_hidden: bool) {
        self.tab.device.is_hidden.set(is_hidden);
        self.tab.elapse(100);
    }
}

#[test]
fn a_match_opens_over_the_waiting_game_which_is_saved_and_closes_once_it_is_decided() {
    let mut page = Page::started(EventKind::SingleElimination);
    page.tab.command::<EventScreen>(Command::PlayMeanwhile(Mode::Zen));
    page.tab.elapse(3000);
    page.tab.press("Space");
    page.change([PAIRING]);
    assert_eq!((page.tab.screen::<Room>().code.as_str(), page.tab.app.depth()), ("e-abcdefgh-0", 2));
    assert_eq!(page.tab.app.place().unwrap().0.query(), format!("?{ADDRESS}"));
    page.change([Change::Decided(0, Outcome::walkover(Some(0))), Change::Ended]);
    let event = page.tab.screen::<EventScreen>();
    assert_eq!(event.last_result().unwrap().0.say(&*english()), "Bo did not play, so you won.");
    assert_eq!(event.own_status(), OwnStatus::Finished(1, 2));
    page.tab.go_to_menu();
    page.tab.go_on(Mode::Zen);
    assert_eq!(page.tab.state().pieces(), 1);
}

#[test]
fn an_arena_is_asked_for_an_opponent_only_while_the_player_is_there_to_play() {
    let mut page = Page::started(ARENA);
    page.set_hidden(true);
    page.set_hidden(false);
    page.tab.command::<EventScreen>(Command::TakeBreak(true));
    page.tab.command::<EventScreen>(Command::TakeBreak(false));
    assert_eq!(page.sent(), [true, false, true, false, true].map(ToEvent::Seek));
    page.change([PAIRING]);
    page.change([Change::Decided(0, Outcome::walkover(None))]);
    assert_eq!(page.sent(), [], "the table is seen first");
    page.tab.elapse(2000);
    assert_eq!(page.sent(), [ToEvent::Seek(true)]);
}

#[test]
fn a_hidden_tab_calls_its_player_and_one_press_does_not_leave_a_knockout() {
    let mut page = Page::started(EventKind::SingleElimination);
    page.tab.back();
    assert!(page.tab.screen::<EventScreen>().asks_to_leave);
    page.set_hidden(true);
    page.change([PAIRING]);
    assert!(page.tab.app.alert().is_some() && page.tab.app.room().is_none());
    page.set_hidden(false);
    assert!(page.tab.app.room().is_some());
    page.tab.back();
    page.tab.elapse(6000);
    assert_eq!(
        page.tab.screen::<EventScreen>().own_status(),
        OwnStatus::Paired(0),
        "a room that was left stays shut"
    );
}

#[test]
fn the_organisers_secret_is_kept_exported_and_never_replaced_by_a_wrong_one() {
    let link = |secret: Secret| format!("{ADDRESS}#organiser={}", secret.to_hex());
    let (own, other) = (device(1), device(2));
    let wrong = Page::open(Tab::open(&own, &link(SECRET)[..40]), ARENA);
    assert!(wrong.tab.notice().contains("cut short"));
    let mut page = Page::open(Tab::open(&own, &link(SECRET)), ARENA);
    assert!(!page.tab.app.shows_link(), "the secret leaves the address");
    assert_eq!(Page::open(Tab::open(&own, &link(Secret([1; 16]))), ARENA).hello.organiser, Some(SECRET));

    let screen = Page::open(Tab::open(&own, &format!("{ADDRESS}&view=screen")), ARENA);
    assert!(screen.hello.organiser.is_none() && screen.hello.key != page.hello.key);
    Tab::open(&other, "").import(&page.tab.export().to_string());
    assert_eq!(Page::open(Tab::open(&other, ADDRESS), ARENA).hello.organiser, Some(SECRET));
}

#[test]
fn an_event_that_is_gone_says_so_and_is_no_longer_listed() {
    let mut page = Page::started(ARENA);
    assert_eq!(page.tab.device.document("bookmarks")["places"][0]["title"], "Cup");
    page.tell(FromEvent::Refused(Refusal::NoSuchEvent));
    assert!(page.tab.screen::<EventScreen>().trouble().unwrap().say(&*english()).contains("no such event"));
    assert!(
        page.tab.device.document("bookmarks")["places"][0]["isMissing"] == true
            && page.tab.app.next_wake().is_none()
    );
}

#[test]
fn to_leave_an_arenas_match_is_to_take_a_break() {
    let mut page = Page::started(ARENA);
    page.change([PAIRING]);
    page.tab.back();
    page.change([Change::Decided(0, Outcome::walkover(Some(1)))]);
    page.tab.elapse(3000);
    assert_eq!(page.tab.screen::<EventScreen>().own_status(), OwnStatus::OnBreak);
}

#[test]
fn a_knockout_that_is_ended_early_has_no_winner() {
    let mut page = Page::started(EventKind::SingleElimination);
    page.change([Change::Ended]);
    assert!(page.tab.screen::<EventScreen>().table().iter().all(|(_, row)| row.place.is_none()));
}

#[test]
fn a_server_with_the_wrong_database_does_not_cost_the_organiser_their_secret() {
    let own = device(1);
    let mut page = Page::open(Tab::open(&own, &format!("{ADDRESS}#organiser={}", SECRET.to_hex())), ARENA);
    page.tell(FromEvent::Refused(Refusal::NoSuchEvent));
    assert_eq!(Page::open(Tab::open(&own, ADDRESS), ARENA).hello.organiser, Some(SECRET));
}
