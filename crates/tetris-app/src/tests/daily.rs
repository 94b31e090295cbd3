use std::collections::HashSet;
use std::rc::Rc;

use tetris_core::{Day, Mode, Setup};
use tetris_play::game::{Conditions, GameSpec};
use tetris_play::words::format;

use super::device::FakeDevice;
use super::tab::Tab;
use crate::Event;
use crate::context::effect::Post;
use crate::context::route::Route;
use crate::screens::daily::{Command, Daily};
use crate::screens::menu::Menu;
use crate::screens::play::{self, Play};
use crate::screens::result::{self, ResultScreen};

const DAY_MS: i64 = 86_400_000;
/// Saturday 2027-01-16, whose challenge is 90 seconds of Ultra.
const SATURDAY: i64 = 20_834;
/// With a piece out of the way, the rest can fall where they appear until time is up.
const DROP_LEFT: &str = "ArrowLeft ArrowLeft ArrowLeft ArrowLeft Space";

pub(super) fn set_clock(device: &FakeDevice, day: i64, ms: i64) {
    device.skew.set(day * DAY_MS + ms - 1_800_000_000_000);
}

/// Returns a device whose clock is `ms` into the Saturday, with Thursday's and Friday's challenges played.
fn on_saturday(ms: i64) -> Rc<FakeDevice> {
    let entry = |day| format!(r#"{{"day":{day},"result":1,"isTimed":false,"clears":""}}"#);
    let days = format!(r#"{{"days":[{},{}],"version":1}}"#, entry(SATURDAY - 2), entry(SATURDAY - 1));
    let device = FakeDevice::with(&[("daily", &days)]);
    set_clock(&device, SATURDAY, ms);
    device
}

fn begin(device: &Rc<FakeDevice>) -> Tab {
    let mut tab = Tab::open(device, "#daily");
    tab.command::<Daily>(Command::Play);
    tab.elapse(1200);
    tab.press(DROP_LEFT);
    tab
}

#[test]
fn the_date_alone_sets_the_challenge_and_it_never_changes() {
    let [early, late] = [0, DAY_MS - 60_000].map(|ms| begin(&on_saturday(ms)));
    assert_eq!(early.state().config(), late.state().config());
    let setup = early.state().config().setup();
    assert_eq!((setup.mode, setup.goal, setup.seed), (Mode::Ultra, Some(90_000), 3_709_182_995));
    assert_eq!((Day(SATURDAY as u32).date().as_str(), Day(SATURDAY as u32).weekday()), ("2027-01-16", 5));
    let seeds: HashSet<_> = (20_000..21_000).map(|day| Day(day).setup().seed).collect();
    assert_eq!(seeds.len(), 1000);
}

#[test]
fn a_game_that_runs_over_midnight_and_a_reload_counts_for_the_day_it_began() {
    let device = on_saturday(DAY_MS - 5000);
    let mut tab = begin(&device);
    set_clock(&device, SATURDAY + 1, 5000);
    tab.reload();
    tab.go(Route::Continue(tab.screen::<Menu>().saved.offered[0].name.clone()));
    tab.elapse(92_000);
    tab.command::<ResultScreen>(result::Command::Share);
    let score = tab.state().score();
    let words = format!("Fangkuai 方块 Daily, 2027-01-16\nUltra · 1:30 · {score}\n3-day streak");
    assert_eq!(tab.shared.take().unwrap().0, Post { words, fragment: "daily".into() });
    tab.press("KeyR");
    assert_eq!(tab.screen::<Daily>().day, Day(SATURDAY as u32 + 1));
    tab.back();
    let menu = tab.screen::<Menu>();
    assert_eq!((menu.streak, menu.is_daily_done), (3, false));
}

#[test]
fn a_score_counts_though_the_stack_topped_out_once_a_line_has_cleared() {
    for (board, counts) in [(None, false), (Some("XXX....XXX"), true)] {
        let mut tab = Tab::open(&on_saturday(0), "");
        let board = board.iter().map(|&row| row.to_owned()).collect();
        let config = Setup { board, queue: "I".into(), ..Setup::new(Mode::Ultra, 1) }.validate().unwrap();
        let conditions = Conditions { daily: Some(Day(SATURDAY as u32)), ..Conditions::default() };
        tab.go(Route::Play(GameSpec::new(config, conditions)));
        tab.elapse(1200);
        tab.top_out();
        assert_eq!(tab.screen::<ResultScreen>().is_daily_done, counts);
    }
}

#[test]
fn a_game_that_is_given_up_does_not_count_and_only_the_best_is_kept() {
    let device = on_saturday(0);
    let mut tab = begin(&device);
    tab.command::<Play>(play::Command::Finish);
    assert!(!tab.screen::<ResultScreen>().is_daily_done);
    let mut scores = Vec::new();
    for drops in [DROP_LEFT, &format!("{DROP_LEFT} {DROP_LEFT}"), DROP_LEFT] {
        tab.press("KeyR");
        tab.elapse(1200);
        tab.press(drops);
        tab.elapse(91_000);
        scores.push(tab.state().score());
    }
    assert!(scores[1] > scores[0] && scores[1] > scores[2]);
    tab.back();
    let daily = tab.screen::<Daily>();
    assert_eq!((daily.streak, &daily.best), (3, &Some(format::count(scores[1]))));
}

#[test]
fn a_wrong_clock_opens_a_challenge_and_loses_no_streak() {
    let device = on_saturday(0);
    let mut tab = Tab::open(&device, "#daily");
    for day in [-5, 0, 3, 5_000_000, 100_000_000] {
        set_clock(&device, day, 0);
        tab.elapse(100);
        assert_eq!(tab.screen::<Daily>().day.date().len(), 10);
        tab.command::<Daily>(Command::Play);
        assert!(tab.state().is_playing());
        tab.back();
    }
    // On Saturday and on Sunday the clock is some weeks fast.
    for day in [SATURDAY + 7, SATURDAY + 14] {
        set_clock(&device, day, 0);
        begin(&device).elapse(91_000);
    }
    set_clock(&device, SATURDAY + 2, 0);
    tab.elapse(100);
    assert_eq!(tab.screen::<Daily>().streak, 4);
}

#[test]
fn shared_lines_lead_to_the_challenge_and_an_export_carries_the_streak() {
    let exported = Tab::open(&on_saturday(0), "").export().to_string();
    let mut tab = Tab::new();
    set_clock(&tab.device, SATURDAY, 0);
    tab.import(&exported);
    tab.event(Event::Pasted("Fangkuai 方块 Daily\r\n⬜🟥\r\nhttps://example.com/#daily\r\n".into()));
    assert_eq!(tab.screen::<Daily>().streak, 2);
}

#[test]
fn an_unfinished_daily_is_not_displaced_by_another_game_of_its_mode_nor_taken_for_one() {
    let mut tab = begin(&on_saturday(0));
    tab.go_to_menu();
    assert!(tab.screen::<Menu>().saved.of(Mode::Ultra).is_none());
    tab.play(Mode::Ultra);
    tab.press("Space");
    tab.go_to_menu();
    let saved = &tab.screen::<Menu>().saved;
    let titles: Vec<_> =
        saved.offered.iter().map(|saved| saved.game.title().say(&*super::english())).collect();
    assert_eq!(titles, ["Ultra · 2:00", "Daily · Ultra · 1:30"]);
    tab.go(Route::Daily);
    assert!(tab.screen::<Daily>().unfinished.is_some());
}

#[test]
fn a_race_against_todays_challenge_is_a_try_at_it() {
    let mut tab = begin(&on_saturday(0));
    tab.elapse(90_000);
    let (first_try, score) = (tab.screen::<ResultScreen>().result.game.replay().clone(), tab.state().score());
    tab.go(Route::Race(first_try));
    tab.elapse(1200);
    tab.press(&format!("{DROP_LEFT} {}", DROP_LEFT.replace("Left", "Right")));
    tab.elapse(90_000);
    assert!(tab.state().score() > score && tab.screen::<ResultScreen>().is_daily_done);
    assert_eq!(tab.device.document("daily")["days"][2]["result"], tab.state().score());
}

#[test]
fn the_menus_mark_goes_with_its_day() {
    let mut tab = begin(&on_saturday(DAY_MS - 1_800_000));
    tab.elapse(90_000);
    tab.go_to_menu();
    assert!(tab.screen::<Menu>().is_daily_done);
    set_clock(&tab.device, SATURDAY + 1, 30_600_000);
    tab.elapse(100);
    assert!(!tab.screen::<Menu>().is_daily_done);
}
