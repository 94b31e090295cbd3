//! Making and joining clubs, and what is then sent, with the test as the server.

use tetris_core::{Day, Mode, Replay};
use tetris_net::club::{ClubPlace, ClubView, Period, Table};
use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};
use tetris_net::{ClubCode, EventCode, Refusal};
use tetris_play::model::Model;
use tetris_room::SimpleBot;

use super::club::device;
use super::device::FakeDevice;
use super::english;
use super::matchmaking::{connect, tell};
use super::tab::Tab;
use crate::context::effect::SocketEvent;
use crate::screens::event::EventScreen;
use crate::screens::organise::{self, Organise};
use crate::screens::result::ResultScreen;
use crate::screens::{Page, people};
use crate::store::Store;
use crate::store::bookmarks::Bookmarks;
use crate::{Device, Event};

const CLUB: &str = "c-abcdefgh";

/// Opens a club's page, hears that the player is a member, and goes back to the menu.
fn join(tab: &mut Tab, code: &str) {
    tab.event(Event::Pasted(format!("https://a.example/?club={code}")));
    let (members, events, rows) = Default::default();
    let (title, today, table, period) = ("Tuesday".into(), Day(0), Table::Daily, Period::Day);
    let view = ClubView {
        title,
        is_member: true,
        is_organiser: false,
        members,
        events,
        today,
        table,
        period,
        rows,
        players: 0,
    };
    let socket = connect(tab).0;
    tell(tab, socket, FromMatchmaker::Club(Box::new(view)));
    tab.go_to_menu();
    tab.orders.retain(|(id, _)| *id != socket);
}

/// Plays Ultra to its end, with a key every `interval` ms, and returns the score.
fn play_ultra(tab: &mut Tab, interval: u32) -> u64 {
    tab.go_to_menu();
    tab.play(Mode::Ultra);
    tab.press("KeyA KeyA");
    let mut bot = SimpleBot::new(u32::MAX);
    while tab.app.screen::<ResultScreen>().is_none() {
        tab.elapse(interval);
        tab.happen(|app| {
            app.stage_mut()
                .and_then(|stage| stage.own_game_mut())
                .into_iter()
                .for_each(|game| bot.press_next_key(game));
        });
    }
    tab.state().score()
}

fn scores(requests: &[ToMatchmaker]) -> Vec<u64> {
    let score = |request: &ToMatchmaker| {
        let ToMatchmaker::Submit(Table::Ultra, code) = request else { panic!("{request:?}") };
        let replay = Replay::decode(code).unwrap();
        replay.game_at(replay.end()).state().score()
    };
    requests.iter().map(score).collect()
}

#[test]
fn nothing_is_sent_unasked_and_a_new_member_enters_todays_best() {
    let mut tab = Tab::open(&device(1), "");
    let played = [play_ultra(&mut tab, 200), play_ultra(&mut tab, 100)];
    assert!(tab.orders.is_empty());
    join(&mut tab, ClubCode::daily().as_str());
    assert!(tab.orders.is_empty(), "the server's own table takes only the Daily");
    join(&mut tab, CLUB);
    assert_eq!(scores(&connect(&mut tab).2), [played[0].max(played[1])]);
}

#[test]
fn a_members_result_says_where_it_stands_and_a_game_played_offline_goes_later() {
    let mut tab = Tab::open(&device(1), "");
    join(&mut tab, CLUB);
    let score = play_ultra(&mut tab, 100);
    let (socket, _) = tab.orders.pop_back().unwrap();
    tab.event(Event::Socket(socket, SocketEvent::Closed));
    tab.elapse(5000);
    assert!(tab.app.next_wake().is_none(), "it does not keep trying");
    tab.reload();
    let (socket, _, requests) = connect(&mut tab);
    assert_eq!(scores(&requests), [score]);
    tell(&mut tab, socket, FromMatchmaker::Submitted(Ok(Vec::new())));

    let place =
        ClubPlace { code: ClubCode::parse(CLUB).unwrap(), title: "Tuesday".into(), place: 2, players: 14 };
    for (answer, words) in
        [(Ok(vec![place]), "Tuesday: 2nd of 14 today."), (Err(Refusal::CopiedGame), "another player's")]
    {
        let score = play_ultra(&mut tab, 100);
        let (socket, _, requests) = connect(&mut tab);
        tell(&mut tab, socket, FromMatchmaker::Submitted(answer));
        assert_eq!(scores(&requests), [score]);
        assert!(tab.screen::<ResultScreen>().places.as_ref().unwrap().say(&*english()).contains(words));
    }
}

#[test]
fn a_player_who_has_deleted_themselves_sends_no_more() {
    let mut tab = Tab::open(&device(1), "");
    join(&mut tab, CLUB);
    tab.open_page(Page::People);
    let socket = connect(&mut tab).0;
    tell(&mut tab, socket, FromMatchmaker::Forgotten);
    assert!(tab.screen::<people::People>().bookmarks.is_empty());
    tab.go_to_menu();
    tab.orders.clear();
    play_ultra(&mut tab, 100);
    assert!(tab.orders.is_empty());
}

#[test]
fn a_double_press_or_a_lost_connection_makes_one_event_and_a_bad_start_is_named() {
    let mut tab = Tab::open(&device(1), "");
    tab.open_page(Page::Organise);
    for (start, words) in [(1, "in the past"), (tab.device.date() + 31 * 86_400_000, "at most 30 days")] {
        tab.command::<Organise>(organise::Command::MakeEvent("Cup".into(), Some(start)));
        assert!(tab.notice().contains(words) && tab.orders.is_empty());
    }
    (0..2).for_each(|_| tab.command::<Organise>(organise::Command::MakeEvent(" ".into(), None)));
    let (socket, _, first) = connect(&mut tab);
    tab.event(Event::Socket(socket, SocketEvent::Closed));
    tab.elapse(300);
    let (socket, _, again) = connect(&mut tab);
    assert!(
        first == again
            && matches!(&first[..], [ToMatchmaker::MakeEvent(event)] if event.settings.title == "Arena")
    );
    tell(&mut tab, socket, FromMatchmaker::EventMade(EventCode::new(|| 0)));
    assert_eq!(tab.screen::<EventScreen>().code, EventCode::new(|| 0));
}

#[test]
fn bookmarks_of_version_1_open_whole() {
    let sample = include_str!("../../../../tests/samples/bookmarks-1.json");
    let bookmarks: Bookmarks = Store::new(FakeDevice::with(&[("bookmarks", sample)])).load();
    let titles: Vec<_> = bookmarks.places.iter().map(|own| (&*own.title, own.is_member)).collect();
    assert_eq!(
        (titles, bookmarks.entered_until),
        (vec![("Tuesday 方块", true), ("Cup", false)], 1_798_541_644_735)
    );
    assert_eq!(bookmarks.organiser("e-7hk2m9pq"), Some(tetris_net::Secret([0xab; 16])));
}
