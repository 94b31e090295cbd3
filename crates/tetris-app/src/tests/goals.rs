use tetris_bot::Level;
use tetris_core::{Action, Mode};
use tetris_play::input::Control;
use tetris_play::input::gesture::Point;
use tetris_play::model::{Model, TouchInput};
use tetris_play::settings::{Backdrop, Buttons, Tiles};

use super::daily::set_clock;
use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::screens::Page;
use crate::screens::daily::{self, Daily};
use crate::screens::goals::{self, Goals};
use crate::screens::menu::{self, Menu};
use crate::screens::result::{self, ResultScreen};
use crate::stats::achievements::{Achievement, Cosmetic};
use crate::stats::medals::Medal;
use crate::{Command, Event};

fn offered(tab: &Tab) -> String {
    tab.screen::<Menu>().play.as_ref().unwrap().category.title().say(&*english())
}

/// Plays the game in view to its result, at a piece a second. A bot on the other side only drops its pieces.
fn win(tab: &mut Tab) {
    while tab.app.screen::<ResultScreen>().is_none() {
        tab.answer();
        tab.elapse(1000);
        for action in Level::ALL[2].plan(tab.state(), 1) {
            let code = tab.app.settings().bindings.codes(Control::Action(action)).next().unwrap().to_owned();
            tab.press(&code);
        }
    }
}

fn win_offered(tab: &mut Tab) {
    tab.command::<Menu>(menu::Command::PlayOffered);
    win(tab);
}

fn steps(tab: &Tab) -> (Option<Achievement>, Option<Achievement>) {
    let result = tab.screen::<ResultScreen>();
    (result.earned, result.next)
}

#[test]
fn a_newcomers_play_leads_through_four_short_games_and_then_offers_marathon() {
    let mut tab = Tab::new();
    let titles = ["Marathon · 10 lines", "Dig · 5 rows", "Ultra · 1:00", "Versus · Bot 1"];
    for (title, pair) in titles.into_iter().zip(Achievement::ALL.windows(2)) {
        assert_eq!(offered(&tab), title);
        win_offered(&mut tab);
        assert_eq!(steps(&tab), (Some(pair[0]), Some(pair[1])), "{title}");
        tab.reload();
    }
    assert_eq!(offered(&tab), "Marathon · 150 lines");
}

#[test]
fn the_next_step_follows_a_win_and_a_loss_is_tried_again() {
    let mut tab = Tab::new();
    tab.command::<Menu>(menu::Command::PlayOffered);
    tab.elapse(1200);
    tab.top_out();
    assert_eq!(steps(&tab), (None, None));
    for earned in [Some(Achievement::Lines), None] {
        tab.event(Event::Command(Command::Control(Control::Restart)));
        win(&mut tab);
        assert_eq!(steps(&tab), (earned, Some(Achievement::Dig)));
    }
    tab.command::<ResultScreen>(result::Command::GoOn);
    assert_eq!((tab.state().config().mode(), tab.app.depth()), (Mode::Dig, 1));
}

#[test]
fn whoever_chooses_a_mode_or_has_played_before_is_not_led() {
    let mut tab = Tab::new();
    tab.lose(Mode::Sprint);
    assert_eq!(offered(&tab), "Sprint · 40 lines");

    let mut expert = Tab::open(&FakeDevice::with(&[("settings", r#"{"version":1}"#)]), "mode=sprint&goal=20");
    win_offered(&mut expert);
    assert_eq!(steps(&expert), (Some(Achievement::Lines), None));
    expert.reload();
    assert_eq!(offered(&expert), "Sprint · 40 lines");
}

#[test]
fn a_result_has_its_medal_unless_the_game_had_a_head_start() {
    for (address, medal) in
        [("mode=sprint&goal=20", Some(Medal::Silver)), ("mode=sprint&goal=20&queue=IIII", None)]
    {
        let mut tab = Tab::open(&FakeDevice::with(&[]), address);
        win_offered(&mut tab);
        assert_eq!(tab.screen::<ResultScreen>().result.medal(), medal);
        tab.command::<ResultScreen>(result::Command::Share);
        let (post, card) = tab.shared.take().unwrap();
        assert!(
            post.words.starts_with("Fangkuai 方块 · Sprint · 20 lines · ")
                && post.fragment.starts_with("r=fk")
        );
        assert_eq!(card.unwrap().medal.as_deref(), medal.map(|_| "Silver"));
        tab.open_page(Page::Goals);
        assert_eq!(tab.screen::<Goals>().medals, Vec::from_iter(medal));
    }
}

#[test]
fn only_an_earned_look_can_be_used_and_an_export_brings_it_along() {
    let mut tab = Tab::new();
    win_offered(&mut tab);
    tab.command::<ResultScreen>(result::Command::Review);
    tab.go_to_menu();
    tab.open_page(Page::Goals);
    for cosmetic in [Cosmetic::Backdrop(Backdrop::Bamboo), Cosmetic::Tiles(Tiles::Jade)] {
        tab.command::<Goals>(goals::Command::Use(cosmetic));
    }
    tab.back();
    let mut other = Tab::new();
    other.import(&tab.export().to_string());
    assert_eq!((other.app.settings().backdrop, other.app.settings().tiles), (Backdrop::Bamboo, Tiles::Seal));
    other.open_page(Page::Goals);
    assert_eq!(other.screen::<Goals>().progress.met, [Achievement::Lines, Achievement::Review]);
    assert!(other.screen::<Goals>().current().eq([Achievement::Dig, Achievement::Ultra, Achievement::Bot]));
}

#[test]
fn every_goal_leads_somewhere_and_every_look_has_one_goal() {
    for achievement in Achievement::ALL {
        let mut tab = Tab::new();
        tab.open_page(Page::Goals);
        tab.command::<Goals>(goals::Command::Try(achievement));
        assert_eq!((tab.app.depth(), tab.notice()), (2, String::new()), "{achievement:?}");
        assert_eq!(achievement.reward().earned_by(), Some(achievement));
    }
    let free: Vec<_> = Cosmetic::all().filter(|cosmetic| cosmetic.earned_by().is_none()).collect();
    assert_eq!(free, [Cosmetic::Tiles(Tiles::default()), Cosmetic::Backdrop(Backdrop::default())]);
}

#[test]
fn stored_goals_open_and_what_was_done_before_there_were_goals_counts() {
    let documents = [
        ("achievements", include_str!("../../../../tests/samples/achievements-1.json")),
        ("course", include_str!("../../../../tests/samples/played-3/course.json")),
        ("daily", include_str!("../../../../tests/samples/played-3/daily.json")),
    ];
    let mut tab = Tab::open(&FakeDevice::with(&documents), "");
    tab.open_page(Page::Goals);
    use Achievement::*;
    assert_eq!(tab.screen::<Goals>().progress.met, [Lines, Bot, Daily, Lesson, Review]);
}

#[test]
fn a_player_of_gestures_is_asked_once_whether_the_buttons_should_go() {
    let play = |tab: &mut Tab, uses_button: bool| {
        tab.play(Mode::Sprint);
        for _ in 0..30 {
            let at = Point { x: 0.0, y: 0.0, time: tab.now };
            tab.happen(|app| app.start_gesture(1, at, 200.0));
            tab.happen(|app| app.lift_pointer(1, Some(at)));
        }
        if uses_button {
            tab.happen(|app| app.press_button(2, Action::Left));
            tab.happen(|app| app.lift_pointer(2, None));
        }
        tab.top_out();
        tab.notice().starts_with("You play with gestures")
    };
    let mut tab = Tab::new();
    assert!(!play(&mut tab, true));
    tab.back();
    assert!(play(&mut tab, false));
    tab.event(Event::Command(Command::AcceptOffer));
    assert_eq!(tab.app.settings().buttons, Buttons::Off);

    let mut declined = Tab::new();
    assert!(play(&mut declined, false));
    declined.reload();
    assert!(!play(&mut declined, false));
}

#[test]
fn lines_that_a_drill_begins_with_meet_no_goal() {
    let mut tab = Tab::new();
    tab.open_page(Page::Transition);
    tab.elapse(1200);
    tab.press("ArrowLeft");
    tab.elapse(60_000);
    assert!(tab.state().lines() > 100);
    assert_eq!(steps(&tab), (None, None));
}

#[test]
fn a_second_goal_is_told_on_the_next_result_and_a_worse_daily_is_shared_with_no_picture() {
    let mut tab = Tab::new();
    // This is a Monday, whose challenge is a Sprint.
    set_clock(&tab.device, 4, 0);
    tab.open_page(Page::Daily);
    tab.command::<Daily>(daily::Command::Play);
    win(&mut tab);
    let share = |tab: &mut Tab| {
        tab.command::<ResultScreen>(result::Command::Share);
        tab.shared.take().unwrap()
    };
    let (best, card) = share(&mut tab);
    assert_eq!((steps(&tab).0, card.is_some()), (Some(Achievement::Lines), true));
    tab.event(Event::Command(Command::Control(Control::Restart)));
    tab.elapse(1200);
    tab.top_out();
    assert_eq!((steps(&tab), share(&mut tab)), ((Some(Achievement::Daily), None), (best, None)));
}

#[test]
fn a_game_that_the_address_chose_is_played_again() {
    let mut tab = Tab::open(&FakeDevice::with(&[]), "mode=sprint&goal=20");
    win_offered(&mut tab);
    assert_eq!(steps(&tab), (Some(Achievement::Lines), None));
}
