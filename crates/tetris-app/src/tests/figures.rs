//! What a result says of a game, and what it leaves unsaid. `tests/figures.test.mjs` holds each figure to one value everywhere.

use tetris_core::modern::Scoring;
use tetris_core::{Action, Game, Mode, Setup};
use tetris_play::game::Category;

use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::context::route::Route;
use crate::screens::Page;
use crate::screens::records::Records;
use crate::screens::result::{Ending, ResultScreen};
use crate::screens::viewer::{self, Viewer};
use crate::store::ownership::Owner;

#[test]
fn a_game_with_no_line_is_not_celebrated() {
    let mut tab = Tab::new();
    tab.play(Mode::Marathon);
    tab.top_out();
    assert_eq!(tab.screen::<ResultScreen>().result.ending, Ending::ToppedOut);
}

#[test]
fn an_unfinished_dig_says_how_many_of_its_rows_were_dug() {
    let mut tab = Tab::open(&FakeDevice::with(&[]), "autostart=1&mode=dig&goal=10&seed=1");
    let dug = |tab: &Tab| 10 - tab.state().modern().unwrap().grey_rows_left().unwrap();
    while dug(&tab) < 2 {
        let position = tetris_bot::Position::of(tab.state()).unwrap();
        tab.place(
            tetris_bot::Search::new(&position, &tetris_bot::Weights::DIG)
                .think(200)
                .best()
                .unwrap()
                .placements[0],
        );
    }
    tab.top_out();
    let words = format!("{} of 10 rows", dug(&tab));
    assert!(tab.screen::<ResultScreen>().result.note().say(&*english()).contains(&words));

    // Version 2 of the history does not have the figure, but has the replay.
    let mut history = tab.device.document("history");
    history["games"][0].as_object_mut().unwrap().remove("dug").unwrap();
    history["version"] = 2.into();
    for device in [tab.device.clone(), FakeDevice::with(&[("history", &history.to_string())])] {
        let mut tab = Tab::open(&device, "");
        tab.open_page(Page::Records);
        assert_eq!(
            tab.screen::<Records>().recent().next().unwrap().shortfall().unwrap().say(&*english()),
            words
        );
    }
}

#[test]
fn a_game_that_was_taken_over_is_compared_with_nothing() {
    let mut tab = Tab::new();
    (0..3).for_each(|_| tab.lose(Mode::Ultra));
    let mut friends = Game::new(Setup::new(Mode::Ultra, 1).validate().unwrap());
    (1..4).for_each(|piece| friends.tap(Action::HardDrop, piece * 100));
    tab.go(Route::Watch(friends.replay().clone(), Owner::Other));
    tab.elapse(1000);
    tab.command::<Viewer>(viewer::Command::TakeOver);
    tab.elapse(1200);
    tab.top_out();
    assert!(tab.screen::<ResultScreen>().details.comparison.is_none());
}

#[test]
fn only_leagues_own_scoring_is_called_that() {
    let title = |scoring| {
        Category::of(&Setup { scoring, ..Setup::new(Mode::Versus, 1) }.validate().unwrap())
            .title()
            .say(&*english())
    };
    assert_eq!(title(Scoring::LEAGUE), "Versus · League scoring");
    assert_eq!(title(Scoring { surge: None, ..Scoring::LEAGUE }), "Versus · Imported scoring");
}
