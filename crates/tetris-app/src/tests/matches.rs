use tetris_bot::TimedMove;
use tetris_core::{Action, Game, Mode, Setup};
use tetris_play::game::{Conditions, GameSpec, Interruption, Match, Pausing, Seat};
use tetris_play::model::Model;
use tetris_play::model::embed::HostMessage;
use tetris_play::settings::Environment;
use tetris_play::settings::address::Address;
use tetris_play::words::text;

use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::engine::{Answer, Reply};
use crate::screens::Page;
use crate::screens::menu::{self, Menu};
use crate::screens::modes::{self, Modes};
use crate::screens::result::{self, ResultScreen};
use crate::screens::review::{self, Review};
use crate::screens::settings::SettingsScreen;
use crate::screens::versus::Versus;
use crate::store::Store;
use crate::store::choice::Choice;
use crate::{Context, Event};

fn context() -> Context {
    let device = FakeDevice::with(&[]);
    let store = Store::new(device.clone());
    Context::new(device, store, Environment::default(), Address::default(), english(), 0.0)
}

fn player(setup: Setup) -> Seat {
    Seat::keys(GameSpec::new(setup.validate().unwrap(), Conditions::default()))
}

fn idle_rival() -> Seat {
    player(Setup::new(Mode::Versus, 1))
}

#[test]
fn each_policy_stops_the_clock_for_its_own_interruptions() {
    let interruptions = [Interruption::Asked, Interruption::Covered, Interruption::Unattended];
    let policies = [
        (Pausing::Always, [true; 3]),
        (Pausing::OnRequest, [true, true, false]),
        (Pausing::Never, [false; 3]),
    ];
    for (pausing, expected) in policies {
        let stops = interruptions.map(|interruption| {
            let mut game = Match::solo(player(Setup::new(Mode::Zen, 1)), pausing, 0, 0.0);
            game.interrupt(interruption);
            game.clock().is_paused()
        });
        assert_eq!(stops, expected, "{pausing:?}");
    }
}

#[test]
fn only_a_match_that_never_pauses_plays_through_a_stall() {
    for (pausing, time) in [(Pausing::Always, 500), (Pausing::OnRequest, 500), (Pausing::Never, 9000)] {
        let (mut cx, mut game) = (context(), Match::solo(player(Setup::new(Mode::Zen, 1)), pausing, 0, 0.0));
        for now in [500.0, 9000.0] {
            cx.now = now;
            game.advance(cx.player_input());
        }
        assert_eq!(game.own().state().time(), time, "{pausing:?}");
    }
}

#[test]
fn among_three_seats_an_attack_reaches_the_next_and_the_last_one_standing_wins() {
    let setup =
        Setup { queue: "I".into(), board: vec!["XXX....XXX".into()], ..Setup::new(Mode::Practice, 1) };
    let mut cx = context();
    let mut game = Match::new(player(setup), vec![idle_rival(), idle_rival()], Pausing::Never, 0, 0.0);
    game.advance(cx.player_input());
    let attack = game.act(Action::HardDrop, true).unwrap().clear.attack;
    let incoming: Vec<_> =
        game.seats().iter().map(|seat| seat.state().modern().unwrap().incoming()).collect();
    assert_eq!(incoming, [0, attack, 0]);

    cx.now = 600_000.0;
    let locks = game.advance(cx.player_input());
    let standing: Vec<_> = game.seats().iter().map(|seat| seat.state().is_playing()).collect();
    assert_eq!(standing, [true, false, false]);
    for (index, seat) in game.seats().iter().enumerate() {
        let told = locks.iter().filter(|locked| locked.seat == index).count() + usize::from(index == 0);
        assert_eq!(told, seat.state().pieces() as usize);
    }
    assert!(game.ended().is_some());
}

#[test]
fn a_replay_plays_beside_the_player_in_step() {
    let mut recorded = Game::new(Setup::new(Mode::Sprint, 5).validate().unwrap());
    [300, 700, 1100].into_iter().for_each(|time| recorded.tap(Action::HardDrop, time));
    let (mut cx, ghost) = (context(), Seat::recorded(recorded.replay().clone()));
    let mut game = Match::new(player(Setup::new(Mode::Sprint, 5)), vec![ghost], Pausing::Always, 0, 0.0);
    cx.now = 800.0;
    assert_eq!(
        game.advance(cx.player_input()).iter().map(|locked| locked.lock.time).collect::<Vec<_>>(),
        [300, 700]
    );
    assert_eq!(game.seats()[1].state().board(), recorded.replay().game_at(800).state().board());
}

#[test]
fn a_bot_hears_its_answer_beneath_another_screen() {
    let mut tab = Tab::new();
    tab.play(Mode::Versus);
    tab.elapse(600);
    tab.open_page(Page::Settings);
    tab.answer();
    tab.back();
    assert!(tab.requests.is_empty());
    tab.press("Escape");
    tab.elapse(600);
    assert_eq!(tab.screen::<Versus>().rival().state().pieces(), 2);
}

#[test]
fn a_match_whose_engine_fails_beneath_another_screen_closes_only_itself() {
    let mut tab = Tab::new();
    tab.play(Mode::Versus);
    tab.elapse(600);
    tab.open_page(Page::Settings);
    tab.event(Event::Engine(Reply::Failed));
    tab.screen::<SettingsScreen>();
    tab.back();
    assert!(tab.is_at_menu() && tab.notice().contains("engine"));
}

#[test]
fn a_review_goes_on_beneath_another_screen() {
    let mut tab = Tab::new();
    tab.play(Mode::Marathon);
    tab.top_out();
    tab.command::<ResultScreen>(result::Command::Review);
    tab.answer();
    tab.command::<Review>(review::Command::Practise);
    tab.answer_all();
    tab.back();
    let review = tab.screen::<Review>();
    assert!(review.pieces > 5 && review.moves.len() == review.pieces);
}

#[test]
fn the_host_hears_once_of_a_round_that_has_ended() {
    let mut tab = Tab::new();
    tab.play(Mode::Versus);
    tab.top_out();
    tab.open_page(Page::Settings);
    tab.back();
    assert_eq!(tab.told.iter().filter(|message| matches!(message, HostMessage::End { .. })).count(), 1);
}

#[test]
fn no_match_starts_without_its_bot() {
    let mut tab = Tab::new();
    tab.command::<Menu>(menu::Command::Play(Mode::Versus));
    tab.elapse(9000);
    tab.press("Space");
    assert_eq!((tab.state().time(), tab.state().pieces(), tab.app.is_loading()), (0, 0, true));
    tab.answer();
    tab.elapse(2000);
    assert!(tab.state().time() > 0 && !tab.app.is_loading());
}

#[test]
fn the_host_hears_of_no_points_in_a_match_between_bots() {
    let mut tab = Tab::new();
    tab.open_page(Page::Modes);
    tab.command::<Modes>(modes::Command::Pick(Mode::Versus));
    tab.command::<Modes>(modes::Command::WatchBots);
    for _ in 0..10 {
        tab.answer_all();
        tab.elapse(500);
    }
    assert!(tab.state().score() > 0);
    assert!(matches!(tab.told[..], [HostMessage::Ready]));
}

#[test]
fn a_restart_between_rounds_starts_afresh_with_the_seed_of_the_address() {
    let mut tab = Tab::open(&FakeDevice::with(&[]), "mode=versus&seed=7");
    tab.choose(Mode::Versus, Choice::Wins, 3);
    tab.play(Mode::Versus);
    tab.top_out();
    tab.elapse(1800);
    assert_eq!(tab.screen::<Versus>().standing.wins, [0, 1]);
    tab.press("KeyR");
    assert_eq!((tab.screen::<Versus>().standing.wins, tab.state().config().setup().seed), ([0, 0], 7));
    tab.back();
    let saved = &tab.screen::<Menu>().saved;
    assert_eq!((saved.offered.len(), saved.put_aside.len()), (0, 1));
}

#[test]
fn play_again_is_against_the_same_bot_whatever_the_menu_says() {
    let mut tab = Tab::new();
    tab.choose(Mode::Versus, Choice::Wins, 1);
    tab.choose(Mode::Versus, Choice::Bot, 6);
    tab.play(Mode::Versus);
    tab.press("Space");
    tab.back();
    tab.choose(Mode::Versus, Choice::Bot, 2);
    tab.go_on(Mode::Versus);
    tab.answer_all();
    tab.elapse(1200);
    tab.top_out();
    tab.elapse(3000);
    tab.screen::<ResultScreen>();
    tab.press("KeyR");
    assert_eq!(tab.screen::<Versus>().standing.bot.number(), 6);
}

#[test]
fn a_round_that_both_lose_at_once_is_a_draw() {
    let mut tab = Tab::new();
    tab.command::<Menu>(menu::Command::Play(Mode::Versus));
    let (id, _) = tab.requests.pop_front().unwrap();
    // With no taps from either side, the same pieces fall in the same places.
    tab.event(Event::Engine(Reply::Answer(
        id,
        Answer::Plan(TimedMove { taps: Vec::new(), time: 0, gap: 0 }),
    )));
    while tab.screen::<Versus>().outcome.is_none() {
        tab.elapse(500);
    }
    let versus = tab.screen::<Versus>();
    assert_eq!((versus.outcome, versus.standing.wins), (Some(text::VERSUS_DRAWN), [0, 0]));
}
