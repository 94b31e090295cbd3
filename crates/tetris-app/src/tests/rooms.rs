use tetris_core::Mode;
use tetris_play::model::Model;
use tetris_play::model::embed::HostMessage;

use super::club::Club;
use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::Event;
use crate::context::effect::{SocketCommand, SocketEvent};
use crate::screens::Page;
use crate::screens::people::{self, People};
use crate::screens::records::Records;
use crate::screens::review::Review;
use crate::screens::room::{Command, Room};

const EAGER: &str = "room=Abcd&autostart=1";
const COUNTDOWN_MS: u32 = 2200;

fn playing() -> Club {
    let mut club = Club::of(2, EAGER);
    club.elapse(COUNTDOWN_MS);
    club
}

/// Tops out in this tab, and waits until the next round starts or the lobby returns.
fn lose_round(club: &mut Club, tab: usize) {
    club.tabs[tab].top_out();
    club.elapse(3000 + COUNTDOWN_MS);
}

fn boards(club: &mut Club, tab: usize) -> Vec<Vec<String>> {
    club.report(tab).seats.iter().map(|seat| seat.state.as_ref().unwrap().rows.clone()).collect()
}

fn headline(tab: &Tab) -> String {
    tab.screen::<Room>().ending.as_ref().unwrap().headline.say(&*english())
}

#[test]
fn a_match_is_played_kept_once_reviewed_and_played_again() {
    let mut club = playing();
    club.tabs[1].press("ArrowLeft Space");
    assert_eq!(club.tabs[1].state().pieces(), 1, "its own board does not wait");
    (0..2).for_each(|_| lose_round(&mut club, 0));
    let report = club.report(1);
    assert_eq!((report.phase, report.seat, report.seats[1].wins), ("ended", Some(1), 2));
    assert_eq!(boards(&mut club, 0), boards(&mut club, 1));
    assert_eq!(
        [headline(&club.tabs[0]), headline(&club.tabs[1])],
        [format!("{} won", report.seats[1].name), "You won".into()]
    );
    assert_eq!(club.tabs[1].told.iter().filter(|told| matches!(told, HostMessage::End { .. })).count(), 2);

    club.reload(1, EAGER);
    let winner = &mut club.tabs[1];
    winner.open_page(Page::Records);
    let results = winner.screen::<Records>().recent().map(|game| game.describe_result().say(&*english()));
    assert_eq!(results.collect::<Vec<_>>(), ["Round won"; 2]);
    winner.back();

    club.tabs[0].command::<Room>(Command::Ready(true));
    club.tabs[0].command::<Room>(Command::Review);
    assert!(club.tabs[0].app.screen::<Review>().is_some());
    club.tabs[1].press("KeyR");
    club.elapse(100);
    assert!(club.tabs.iter().all(|tab| tab.screen::<Room>().shows_round() && tab.state().pieces() == 0));
}

#[test]
fn a_cut_and_a_reload_keep_the_seat_and_every_piece() {
    let mut club = playing();
    club.cut(0);
    club.tabs[0].press("Space ArrowRight Space");
    assert!(club.tabs[0].screen::<Room>().trouble().is_some());
    club.elapse(1500);
    club.reload(0, "room=abcd");
    club.tabs[0].press("Space");
    club.elapse(2000);
    assert_eq!(
        (club.report(0).seat, club.tabs[0].state().pieces(), club.tabs[0].notice()),
        (Some(0), 3, String::new())
    );
    assert_eq!(boards(&mut club, 0), boards(&mut club, 1));
}

#[test]
fn after_a_long_stall_the_board_is_the_servers_and_the_player_is_told() {
    let mut club = playing();
    club.stalled = Some(0);
    club.tabs[0].press("Space Space Space");
    club.elapse(12_000);
    assert!(!club.report(1).seats[0].is_connected);
    club.stalled = None;
    club.elapse(8000);
    assert_eq!(club.tabs[0].state().pieces(), 1, "gravity's alone");
    assert!(club.tabs[0].notice().contains("as the server has it"));
    assert_eq!(boards(&mut club, 0), boards(&mut club, 1));
}

#[test]
fn nothing_pauses_a_round_and_no_one_press_leaves_it() {
    let mut club = playing();
    let tab = &mut club.tabs[0];
    for event in [Event::Unattended, Event::BrowserBack, Event::BrowserBack, Event::Pasted("#daily".into())] {
        tab.event(event);
    }
    tab.press("Escape Escape Escape KeyR");
    let before = tab.state().time();
    club.elapse(1000);
    assert!(club.tabs[0].state().time() >= before + 1000);

    club.tabs[0].back();
    assert!(club.tabs[0].screen::<Room>().asks_to_leave);
    club.tabs[0].command::<Room>(Command::Resign);
    club.elapse(3000);
    assert!(club.tabs[0].is_at_menu() && club.tabs[0].app.next_wake().is_none());
    assert_eq!(headline(&club.tabs[1]), "You won");
}

#[test]
fn the_rounds_of_a_match_that_is_left_are_in_the_records() {
    let mut club = playing();
    lose_round(&mut club, 1);
    let tab = &mut club.tabs[0];
    tab.command::<Room>(Command::Resign);
    tab.open_page(Page::Records);
    assert_eq!(tab.screen::<Records>().recent().map(|game| game.done).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_player_who_has_closed_the_tab_in_mid_match_is_offered_the_way_back() {
    let mut club = playing();
    club.tabs[0].event(Event::Unattended);
    club.tabs[0].device.note.replace(Some(String::new()));
    club.reload(0, "");
    assert!(club.tabs[0].notice().contains("still on"));
    club.tabs[0].event(Event::Command(crate::Command::AcceptOffer));
    club.elapse(100);
    assert_eq!(club.report(0).seat, Some(0));
    (0..2).for_each(|_| lose_round(&mut club, 1));
    assert_eq!(Tab::open(&club.tabs[0].device, "").notice(), "");
}

#[test]
fn a_typed_code_that_finds_nobody_says_so_until_somebody_comes() {
    let mut club = Club::of(1, "");
    club.tabs[0].open_page(Page::People);
    club.tabs[0].orders.clear();
    club.tabs[0].command::<People>(people::Command::Join("ＡＢＣＤ".into()));
    club.elapse(100);
    assert!(club.tabs[0].notice().contains("check the code"));
    club.add("room=abcd");
    assert_eq!(club.tabs[0].notice(), "");
}

#[test]
fn an_outage_of_two_and_a_half_seconds_loses_no_key() {
    let mut club = playing();
    for _ in 0..25 {
        club.stalled = Some(0);
        club.cut(0);
        let tried = club.tabs[0].orders.drain(..).rfind(|(_, order)| matches!(order, SocketCommand::Open(_)));
        if let Some((id, _)) = tried {
            club.tabs[0].event(Event::Socket(id, SocketEvent::Closed));
        }
        club.elapse(100);
    }
    club.tabs[0].press("Space Space");
    club.stalled = None;
    club.elapse(3000);
    assert_eq!(
        (club.report(1).seats[0].state.as_ref().unwrap().pieces, club.tabs[0].notice()),
        (2, String::new())
    );
}

#[test]
fn a_latecomer_watches_and_keeps_no_record() {
    let mut club = playing();
    club.tabs[0].press("Space Space");
    club.elapse(1000);
    club.add(EAGER);
    club.tabs[2].press("Space");
    assert_eq!((club.report(2).seat, boards(&mut club, 2)), (None, boards(&mut club, 0)));
    (0..2).for_each(|_| lose_round(&mut club, 1));
    assert!(headline(&club.tabs[2]).ends_with(" won") && club.tabs[2].device.document("matches").is_null());
}

#[test]
fn among_three_the_target_is_the_next_who_is_standing() {
    let mut club = Club::of(3, "room=abcd");
    club.tabs.iter_mut().for_each(|tab| tab.command::<Room>(Command::Ready(true)));
    club.elapse(COUNTDOWN_MS);
    let targets = |club: &Club| {
        club.tabs.iter().map(|tab| tab.screen::<Room>().boards().unwrap().target()).collect::<Vec<_>>()
    };
    assert_eq!(targets(&club), [Some(1), Some(2), Some(0)]);
    club.tabs[1].top_out();
    club.elapse(2000);
    assert_eq!(targets(&club), [Some(2), None, Some(0)]);
}

#[test]
fn a_restart_of_the_server_and_a_removal_are_each_explained() {
    let mut club = playing();
    club.restart_server();
    club.elapse(3000);
    assert!(club.tabs.iter().all(|tab| tab.notice().contains("does not count")));
    lose_round(&mut club, 0);
    assert!(club.tabs.iter().all(|tab| tab.notice().is_empty()));

    let mut club = Club::of(2, "room=abcd");
    let guest = club.tabs[1].screen::<Room>().lobby().unwrap().you;
    club.tabs[0].command::<Room>(Command::Remove(guest));
    club.elapse(10_000);
    let room = club.tabs[1].screen::<Room>();
    assert!(room.is_turned_away() && room.trouble().unwrap().say(&*english()).contains("removed"));
}

#[test]
fn a_link_opens_its_room_however_it_is_pasted_and_a_bad_code_is_named() {
    let mut club = Club::of(1, "");
    for pasted in ["Come! https://elsewhere.example/x/?lang=zh&ROOM=Ab-12.\r\n", "?room=ab-12"] {
        club.tabs[0].event(Event::Pasted(pasted.into()));
        assert_eq!(club.tabs[0].screen::<Room>().code.as_str(), "ab-12");
        club.tabs[0].go_to_menu();
    }
    club.add("room=a_b&autostart=1");
    assert!(club.tabs[1].is_at_menu() && club.tabs[1].notice().contains("4 to 32"));
}

#[test]
fn a_rooms_own_link_changes_nothing_and_anothers_takes_its_place() {
    let mut club = Club::of(2, "room=abcd");
    club.tabs[0].event(Event::Pasted("http://a/?room=abcd".into()));
    club.elapse(100);
    assert!(club.tabs[0].screen::<Room>().lobby().unwrap().is_host());
    club.tabs[0].event(Event::Pasted("http://a/?room=efgh".into()));
    assert_eq!((club.tabs[0].app.depth(), club.tabs[0].app.room().unwrap().code.as_str()), (1, "efgh"));
}

#[test]
fn with_no_server_the_people_screen_explains_and_nothing_is_asked_or_stored() {
    for address in
        [EAGER, "#match=abcdefghjkmnpq", "match=abcdefghjkmnpq", "event=e-abcdefgh", "club=c-abcdefgh"]
    {
        let mut tab = Tab::open(&FakeDevice::with(&[]), address);
        tab.elapse(10_000);
        assert!(tab.screen::<People>().trouble().is_none() && tab.orders.is_empty());
        assert!(tab.device.document("player").is_null());
        tab.command::<People>(people::Command::PlayMeanwhile(Mode::Versus));
        assert_eq!(tab.state().config().mode(), Mode::Versus);
    }
}

#[test]
fn what_was_said_of_a_restart_goes_when_the_next_match_begins() {
    let mut club = Club::of(2, "room=abcd");
    let get_ready = |club: &mut Club| {
        club.tabs.iter_mut().for_each(|tab| tab.command::<Room>(Command::Ready(true)));
        club.elapse(COUNTDOWN_MS);
    };
    get_ready(&mut club);
    club.restart_server();
    club.elapse(1000);
    assert!(club.tabs[0].notice().contains("does not count"), "{}", club.tabs[0].notice());
    get_ready(&mut club);
    assert!(club.tabs[0].screen::<Room>().shows_round() && club.tabs[0].notice().is_empty());
}
