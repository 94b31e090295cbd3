use tetris_core::Mode;
use tetris_net::matchmaking::{FromMatchmaker, MatchmakerHello, ToMatchmaker};
use tetris_net::{Refusal, RoomCode, Secret, wire};

use super::club::device;
use super::english;
use super::tab::Tab;
use crate::Event;
use crate::context::effect::{SocketCommand, SocketEvent, SocketId};
use crate::context::route::Route;
use crate::screens::Page;
use crate::screens::menu::Menu;
use crate::screens::people::{Command, People};
use crate::screens::room::Room;

/// Opens the socket that the tab last asked for. Returns it, with the key and the requests that the tab then sends.
pub fn connect(tab: &mut Tab) -> (SocketId, Secret, Vec<ToMatchmaker>) {
    if let Some(&(id, SocketCommand::Probe)) = tab.orders.back() {
        tab.event(Event::Socket(id, SocketEvent::Reachable));
    }
    let (id, _) = tab.orders.drain(..).rfind(|(_, order)| matches!(order, SocketCommand::Open(_))).unwrap();
    tab.event(Event::Socket(id, SocketEvent::Opened));
    let mut sent = tab
        .orders
        .drain(..)
        .filter_map(|(_, order)| if let SocketCommand::Send(bytes) = order { Some(bytes) } else { None });
    let MatchmakerHello { key } = wire::decode_hello(&sent.next().unwrap()).unwrap();
    (id, key, sent.map(|bytes| wire::decode(&bytes).unwrap()).collect())
}

pub fn tell(tab: &mut Tab, id: SocketId, message: FromMatchmaker) {
    tab.event(Event::Socket(id, SocketEvent::Received(wire::encode(&message))));
}

fn visit(tab: &mut Tab) -> (Secret, String) {
    tab.open_page(Page::People);
    let seen = (connect(tab).1, tab.screen::<People>().name.clone());
    tab.back();
    seen
}

#[test]
fn the_queue_outlasts_a_cut_and_a_solo_game_which_is_saved_when_someone_comes() {
    let mut tab = Tab::open(&device(1), "");
    tab.open_page(Page::People);
    tab.command::<People>(Command::Rename("  Ann\n".into()));
    tab.command::<People>(Command::Seek(true));
    assert!(!tab.screen::<People>().offers_bot(tab.app.context()));
    tab.elapse(16_000);
    let people = tab.screen::<People>();
    assert!(people.offers_bot(tab.app.context()) && people.trouble().is_some());

    tab.command::<People>(Command::PlayMeanwhile(Mode::Zen));
    tab.elapse(1500);
    tab.press("Space");
    let sockets = tab.orders.iter().filter(|(_, order)| matches!(order, SocketCommand::Open(_)));
    assert_eq!(sockets.count(), 1, "a browser delays each socket after one that has failed");
    let (id, _, requests) = connect(&mut tab);
    assert_eq!(requests, [ToMatchmaker::Rename("Ann".into()), ToMatchmaker::Seek("Ann".into())]);
    tell(&mut tab, id, FromMatchmaker::Paired(RoomCode::quick(|| 0)));
    assert!(tab.screen::<Room>().code.may_be_quick() && tab.orders.contains(&(id, SocketCommand::Close)));
    tab.back();
    assert!(tab.screen::<Menu>().saved.of(Mode::Zen).is_some());
}

#[test]
fn a_refusal_that_will_not_pass_is_said_and_not_tried_again() {
    let mut tab = Tab::open(&device(1), "");
    tab.go(Route::QuickMatch);
    let (id, ..) = connect(&mut tab);
    tell(&mut tab, id, FromMatchmaker::Refused(Refusal::OlderProtocol));
    tab.orders.clear();
    tab.elapse(20_000);
    let people = tab.screen::<People>();
    assert!(tab.orders.is_empty() && people.seeking.is_none());
    assert!(people.trouble().unwrap().say(&*english()).contains("older than the server"));
}

#[test]
fn export_and_import_carry_the_player_and_lose_no_other() {
    let [mut first, mut second] = [1, 2].map(|number| Tab::open(&device(number), ""));
    let (carried, own) = (visit(&mut first), visit(&mut second));
    assert!(carried.0 != own.0 && visit(&mut first) == carried);
    assert!(second.import(&first.export().to_string()).starts_with("Imported"));
    assert_eq!(visit(&mut second), carried);
    second.open_page(Page::People);
    second.command::<People>(Command::SwitchPlayer);
    assert_eq!((connect(&mut second).1, second.screen::<People>().name.clone()), own);
}
