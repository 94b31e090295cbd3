//! A rated match is one that the player asked for and is there to see, and every change of their rating is said.

use tetris_core::{Ranking, Side, Terms};
use tetris_net::matchmaking::{FromMatchmaker, LadderEntry, Overview, ToMatchmaker};
use tetris_net::room::{
    FromRoom, Lobby, LobbyMember, MatchResult, MemberKind, Presence, RoomKind, RoomPhase, ToRoom,
};
use tetris_net::{MatchId, Refusal, RoomCode, RoomRules, wire};
use tetris_play::words::text;

use super::club::device;
use super::english;
use super::matchmaking::{connect, tell};
use super::tab::Tab;
use super::whole_matches::ann_and_bo;
use crate::Event;
use crate::context::effect::{SocketCommand, SocketEvent, SocketId};
use crate::context::route::Route;
use crate::screens::Page;
use crate::screens::menu::Menu;
use crate::screens::people::{self, People};
use crate::screens::room::{self, Room, describe_wait};

fn paired(is_hidden: bool) -> Tab {
    let mut tab = Tab::open(&device(1), "");
    tab.go(Route::QuickMatch);
    assert!(tab.app.keeps_screen_awake());
    tab.device.is_hidden.set(is_hidden);
    let (id, ..) = connect(&mut tab);
    tell(&mut tab, id, FromMatchmaker::Paired(RoomCode::quick(|| 0)));
    tab
}

fn lobby(phase: RoomPhase, server_run: u32) -> Lobby {
    let member = |id: u32| LobbyMember {
        id,
        name: ["Ann", "Bo"][id as usize].into(),
        kind: MemberKind::Person,
        presence: Presence::Here,
        is_ready: false,
        board: Some(id as u8),
        wins: 0,
        rating: Some(1500),
        terms: Terms::default(),
        queue: None,
    };
    let (seats, spectators) = (vec![member(0), member(1)], Vec::new());
    Lobby {
        server_run,
        phase,
        rules: RoomRules::default(),
        kind: RoomKind::QuickMatch,
        seats,
        spectators,
        you: 0,
        host: None,
    }
}

/// Opens the room's socket, and returns a function that delivers the room's messages.
fn join(tab: &mut Tab) -> impl Fn(&mut Tab, FromRoom) + use<> {
    let is_open = |(_, order): &(SocketId, SocketCommand)| matches!(order, SocketCommand::Open(_));
    let (id, _) = tab.orders.drain(..).rfind(is_open).unwrap();
    tab.event(Event::Socket(id, SocketEvent::Opened));
    move |tab, message| tab.event(Event::Socket(id, SocketEvent::Received(wire::encode(&message))))
}

/// Returns a tab that has seen a quick match to its end, and the way to tell it more.
fn after_match(winner: Option<u8>, ratings: Vec<(u16, u16)>) -> (Tab, impl Fn(&mut Tab, FromRoom)) {
    let mut tab = paired(false);
    let say = join(&mut tab);
    [RoomPhase::Playing, RoomPhase::Ended]
        .into_iter()
        .for_each(|phase| say(&mut tab, FromRoom::Lobby(lobby(phase, 1).into())));
    let (record, id) = (ann_and_bo(1).encode().unwrap(), Some(MatchId::new(|| 0)));
    let ranking = Ranking::won_by(winner.map(|seat| Side::alone(seat.into())));
    say(&mut tab, FromRoom::Finished(MatchResult { ranking, record, id, ratings }.into()));
    (tab, say)
}

fn rating_change_on_view(tab: &mut Tab, rating: u16) -> Option<(u16, u16)> {
    tab.go_to_menu();
    tab.open_page(Page::People);
    let (id, ..) = connect(tab);
    let own = Some(LadderEntry { name: "Ann".into(), rating, is_provisional: true, matches: 1 });
    (0..2).for_each(|_| {
        tell(tab, id, FromMatchmaker::Overview(Overview { own: own.clone(), ..Overview::default() }))
    });
    tab.screen::<People>().rating_change
}

#[test]
fn a_hidden_tab_is_called_by_its_title_and_is_seated_only_once_it_is_looked_at() {
    for (away_ms, is_seated) in [(5000, true), (30_000, false)] {
        let mut tab = paired(true);
        assert_eq!((tab.app.alert(), tab.app.room().is_some()), (Some(text::ONLINE_FOUND), false));
        tab.elapse(away_ms);
        tab.device.is_hidden.set(false);
        tab.elapse(100);
        assert_eq!((tab.app.alert(), tab.app.room().is_some()), (None, is_seated));
        assert!(
            is_seated || tab.notice().contains("no longer in the queue") && !tab.app.keeps_screen_awake()
        );
    }
}

#[test]
fn hiding_the_tab_takes_back_the_wish_for_a_rematch() {
    let (mut tab, say) = after_match(Some(0), Vec::new());
    let mut ready = lobby(RoomPhase::Ended, 1);
    ready.seats[0].is_ready = true;
    say(&mut tab, FromRoom::Lobby(ready.into()));
    let withdrawal = SocketCommand::Send(wire::encode(&ToRoom::Ready(false)));
    for (is_hidden, withdrawals) in [(false, 0), (true, 1), (true, 1)] {
        tab.device.is_hidden.set(is_hidden);
        tab.elapse(100);
        assert_eq!(tab.orders.iter().filter(|(_, order)| *order == withdrawal).count(), withdrawals);
    }
}

#[test]
fn only_a_player_who_has_come_straight_from_the_queue_is_put_back_in_it() {
    let mut tab = paired(false);
    join(&mut tab)(&mut tab, FromRoom::Refused(Refusal::NoShow));
    assert!(tab.screen::<People>().seeking.is_some());

    let mut tab = Tab::open(&device(1), "room=q-abcdefghjk");
    join(&mut tab)(&mut tab, FromRoom::Refused(Refusal::NoShow));
    assert!(tab.screen::<People>().seeking.is_none());

    for after_restart in
        [FromRoom::Refused(Refusal::NoShow), FromRoom::Lobby(lobby(RoomPhase::Waiting, 2).into())]
    {
        let (mut tab, say) = after_match(Some(1), vec![(1500, 1400), (1500, 1600)]);
        tab.orders.clear();
        say(&mut tab, after_restart);
        assert!(tab.screen::<Room>().ending.is_some());
        assert!(tab.orders.iter().all(|(_, order)| *order == SocketCommand::Close), "{:?}", tab.orders);
    }
}

#[test]
fn a_result_says_what_it_did_to_the_rating_and_with_no_winner_has_the_players_own_wins_first() {
    for (winner, ratings, score, words) in [
        (Some(1), vec![(1500, 1400), (1500, 1600)], "2–1", "Rating 1400 (−100)"),
        (None, Vec::new(), "1–2", "Not rated."),
    ] {
        let now = ratings.first().map_or(1500, |&(_, after)| after);
        let (mut tab, _) = after_match(winner, ratings);
        let ending = tab.screen::<Room>().ending.as_ref().unwrap();
        assert!(
            ending.score.as_deref() == Some(score)
                && ending.rating.as_ref().unwrap().say(&*english()).starts_with(words)
        );
        assert_eq!(rating_change_on_view(&mut tab, now), None);
    }
}

#[test]
fn a_match_that_was_lost_by_being_away_is_said_on_the_players_return() {
    let mut tab = paired(false);
    join(&mut tab)(&mut tab, FromRoom::Lobby(lobby(RoomPhase::Playing, 1).into()));
    tab.event(Event::Unattended);
    tab.device.skew.set(3_600_000);
    let mut tab = Tab::open(&tab.device, "");
    assert!(tab.screen::<Menu>().has_unseen_result);
    assert_eq!(rating_change_on_view(&mut tab, 1337), Some((1500, 1337)));
    assert_eq!(rating_change_on_view(&mut tab, 1337), None);
    tab.back();
    assert!(!tab.screen::<Menu>().has_unseen_result);
}

#[test]
fn a_new_name_is_sent_for_the_ladder_and_a_place_that_another_tab_took_is_said() {
    let mut tab = Tab::open(&device(1), "");
    tab.go(Route::QuickMatch);
    let (id, ..) = connect(&mut tab);
    tell(&mut tab, id, FromMatchmaker::Refused(Refusal::SeekingElsewhere));
    tell(&mut tab, id, FromMatchmaker::Overview(Overview::default()));
    let people = tab.screen::<People>();
    assert!(
        people.seeking.is_none() && people.trouble().unwrap().say(&*english()).starts_with("Another tab")
    );
    tab.command::<People>(people::Command::Rename("Cy".into()));
    assert_eq!(
        tab.orders.pop_back(),
        Some((id, SocketCommand::Send(wire::encode(&ToMatchmaker::Rename("Cy".into())))))
    );
}

#[test]
fn a_link_to_a_match_that_is_gone_leaves_the_address() {
    for is_answered in [true, false] {
        let mut tab = Tab::open(&device(1), "#match=aaaaaaaaaaaaaa");
        let (id, ..) = connect(&mut tab);
        assert!(tab.app.shows_link());
        if is_answered {
            tell(&mut tab, id, FromMatchmaker::Refused(Refusal::NoSuchMatch));
        } else {
            tab.command::<People>(people::Command::MakeRoom);
        }
        assert!(!tab.app.shows_link());
    }
}

#[test]
fn a_lobby_with_only_bots_seated_waits_for_a_person() {
    let mut lobby = Lobby { kind: RoomKind::Friends, you: 7, ..lobby(RoomPhase::Waiting, 1) };
    lobby.seats.iter_mut().for_each(|seat| (seat.kind, seat.is_ready) = (MemberKind::Bot(3), true));
    assert_eq!(describe_wait(&lobby), Some(text::ROOM_NEEDS_PERSON.into()));
}

#[test]
fn a_look_at_the_ladder_before_it_is_stored_does_not_hide_a_first_loss() {
    for resigns in [false, true] {
        let mut tab = paired(false);
        join(&mut tab)(&mut tab, FromRoom::Lobby(lobby(RoomPhase::Playing, 1).into()));
        if resigns {
            tab.command::<Room>(room::Command::Resign);
        } else {
            tab.reload();
            tab.open_page(Page::People);
        }
        let (id, ..) = connect(&mut tab);
        tell(&mut tab, id, FromMatchmaker::Overview(Overview::default()));
        assert_eq!(rating_change_on_view(&mut tab, 1258), Some((1500, 1258)));
    }
}

#[test]
fn joining_the_queue_again_takes_away_why_it_was_left_and_opens_a_closed_connection() {
    let mut tab = Tab::open(&device(1), "");
    tab.go(Route::QuickMatch);
    let (id, ..) = connect(&mut tab);
    tell(&mut tab, id, FromMatchmaker::Refused(Refusal::Deleted));
    tab.command::<People>(people::Command::Seek(true));
    assert!(
        matches!(connect(&mut tab).2[..], [_, ToMatchmaker::Seek(_)])
            && tab.screen::<People>().trouble().is_none()
    );

    let mut tab = paired(true);
    tab.elapse(30_000);
    tab.command::<People>(people::Command::Seek(true));
    assert_eq!(tab.notice(), "");
}
