use tetris_core::{Action, Game, Mode, Replay, Setup};
use tetris_play::game::Lead;

use super::english;
use super::tab::Tab;
use crate::context::route::Route;
use crate::screens::Page;
use crate::screens::modes::{self, Modes};
use crate::screens::play::{self, Play};
use crate::screens::result::{Ending, ResultScreen};

/// The keys that place five O pieces, which clear two lines.
const TWO_LINES: &str = "ArrowLeft ArrowLeft ArrowLeft ArrowLeft Space ArrowLeft ArrowLeft Space Space \
    ArrowRight ArrowRight Space ArrowRight ArrowRight ArrowRight ArrowRight Space";

/// Returns a game that clears two lines at each of these times.
fn past_game(mode: Mode, times: &[u32]) -> Replay {
    let goal = (mode == Mode::Sprint).then_some(4);
    let mut game =
        Game::new(Setup { goal, queue: "O".repeat(10), ..Setup::new(mode, 77) }.validate().unwrap());
    for &time in times {
        for code in TWO_LINES.split(' ') {
            let action = match code {
                "ArrowLeft" => Action::Left,
                "ArrowRight" => Action::Right,
                _ => Action::HardDrop,
            };
            game.tap(action, time);
        }
    }
    game.replay().clone()
}

fn race(rival: Replay) -> Tab {
    let mut tab = Tab::new();
    tab.go(Route::Race(rival));
    tab.elapse(1200);
    tab
}

fn lead(tab: &Tab) -> Lead {
    tab.screen::<Play>().lead().unwrap()
}

fn verdict(tab: &Tab) -> String {
    tab.screen::<ResultScreen>().stakes.as_ref().unwrap().say(&*english())
}

#[test]
fn the_gap_is_the_time_between_the_two_at_one_line_and_grows_while_the_next_is_overdue() {
    let mut tab = race(past_game(Mode::Sprint, &[2000, 3000]));
    assert_eq!(lead(&tab), Lead::Ms(0));
    tab.press(TWO_LINES);
    assert_eq!(lead(&tab), Lead::Ms(2000 - 160));
    tab.elapse(3500);
    assert_eq!(lead(&tab), Lead::Ms(3000 - 3670));
    assert!(!tab.screen::<Play>().rival().unwrap().state().is_playing() && tab.state().is_playing());
    tab.press(TWO_LINES);
    assert_eq!(verdict(&tab), "You lost the race by 0.830 s.");

    tab.press("KeyR");
    tab.elapse(1200);
    tab.press(TWO_LINES);
    tab.press(TWO_LINES);
    assert_eq!(verdict(&tab), "You won the race by 2.660 s.");
    assert_eq!(tab.screen::<ResultScreen>().result.ending, Ending::Won);
}

#[test]
fn a_race_that_one_side_does_not_finish_goes_by_lines() {
    let mut tab = race(past_game(Mode::Sprint, &[1000]));
    tab.press(TWO_LINES);
    tab.press(TWO_LINES);
    assert_eq!(verdict(&tab), "You won the race by 2 lines.");
    let mut tab = race(past_game(Mode::Sprint, &[1000, 9000]));
    tab.top_out();
    assert_eq!(verdict(&tab), "You lost the race by 4 lines.");
}

#[test]
fn a_race_for_points_goes_on_after_a_reload_and_a_restart() {
    let rival = past_game(Mode::Marathon, &[500]);
    let rivals_score = rival.game_at(500).state().score() as i64;
    let mut tab = race(rival);
    tab.press("Space");
    let score = tab.state().score() as i64;
    assert_eq!(lead(&tab), Lead::Points(score));
    tab.elapse(600);
    tab.reload();
    tab.go_on(Mode::Marathon);
    tab.elapse(1300);
    assert_eq!(lead(&tab), Lead::Points(score - rivals_score));
    let play = tab.screen::<Play>();
    assert!(
        play.game.next_change().is_none_or(|time| time > tab.state().time()),
        "it would be drawn in every frame"
    );
    tab.press("KeyR");
    assert_eq!(lead(&tab), Lead::Points(0));
}

#[test]
fn every_solo_mode_is_raced_with_the_same_pieces_and_board() {
    for mode in Mode::ALL {
        let rival = Game::new(Setup::new(mode, 5).validate().unwrap());
        let mut tab = Tab::new();
        tab.go(Route::Race(rival.replay().clone()));
        if mode == Mode::Versus {
            assert!(tab.is_at_menu() && tab.notice().contains("cannot be raced"));
            continue;
        }
        assert_eq!(tab.state(), rival.state());
        tab.command::<Play>(play::Command::Finish);
        assert_eq!(verdict(&tab), "The race was a dead heat.");
        tab.press("KeyR");
        assert!(tab.screen::<Play>().rival().is_some());
    }
}

#[test]
fn a_best_can_be_raced_from_its_mode() {
    let mut tab = Tab::new();
    tab.play(Mode::Marathon);
    tab.top_out();
    let best = tab.screen::<ResultScreen>().result.game.replay().clone();
    tab.back();
    tab.open_page(Page::Modes);
    tab.command::<Modes>(modes::Command::RaceBest);
    assert_eq!(tab.screen::<Play>().rival().unwrap().replay(), &best);
}
