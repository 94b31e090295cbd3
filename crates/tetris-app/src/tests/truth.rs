//! The screen says what is true, and puzzles are the player's own.

use std::rc::Rc;

use tetris_core::{Action, Game, Mode, Setup, State};
use tetris_play::words::Language;

use super::device::FakeDevice;
use super::tab::Tab;
use super::{catalog, english};
use crate::context::route::Route;
use crate::engine::{Reply, Request};
use crate::screens::Page;
use crate::screens::play::{self, Play};
use crate::screens::practice::{self, Practice};
use crate::screens::records::Records;
use crate::screens::result::{self, ResultScreen};
use crate::screens::review::{self, Review};
use crate::screens::settings::{self, SettingsScreen, Timing, Unit};
use crate::screens::shapes::{self, Edit, ShapeEditor};
use crate::screens::trainer::{self, Trainer};
use crate::screens::viewer::{self, Viewer};
use crate::store::ownership::Owner;
use crate::{Command, Event};

/// Loses a Marathon and reviews it. Returns how many puzzles that makes.
fn review_a_game(tab: &mut Tab) -> usize {
    tab.play(Mode::Marathon);
    tab.top_out();
    review_again(tab)
}

fn review_again(tab: &mut Tab) -> usize {
    tab.command::<ResultScreen>(result::Command::Review);
    tab.answer_all();
    tab.screen::<Review>().puzzles.len()
}

fn waiting_puzzles(tab: &Tab) -> usize {
    tab.device.document("coach")["puzzles"].as_array().map_or(0, Vec::len)
}

fn experts_device() -> Rc<FakeDevice> {
    FakeDevice::with(&[("settings", r#"{"version":1}"#)])
}

#[test]
fn a_beginner_is_reviewed_in_kinder_words_and_gets_three_puzzles_at_most() {
    let (mut beginner, mut expert) = (Tab::new(), Tab::open(&experts_device(), ""));
    assert_eq!(review_a_game(&mut beginner), 3);
    assert_eq!(review_a_game(&mut expert), expert.screen::<Review>().pieces);
    let verdicts = [beginner, expert].map(|tab| tab.screen::<Review>().verdict().say(&*english()));
    assert_eq!(verdicts, ["Piece 1: Worth a look", "Piece 1: Blunder"]);
}

#[test]
fn a_solved_puzzle_stays_solved_after_a_look_at_the_answer_and_another_review() {
    let mut tab = Tab::new();
    let count = review_a_game(&mut tab);
    tab.command::<Review>(review::Command::Retry);
    tab.press("Space KeyH");
    tab.command::<Trainer>(trainer::Command::Next);
    tab.back();
    assert_eq!(tab.screen::<Review>().puzzles.len(), count - 1);
    tab.back();
    assert_eq!((review_again(&mut tab), waiting_puzzles(&tab)), (count - 1, count - 1));
}

#[test]
fn a_double_press_throws_one_puzzle_away_and_undo_asks_it_again() {
    let mut tab = Tab::new();
    let count = review_a_game(&mut tab);
    tab.open_page(Page::Puzzles);
    let task = tab.screen::<Trainer>().exercise.task();
    for _ in 0..2 {
        tab.command::<Trainer>(trainer::Command::Discard);
        tab.elapse(200);
    }
    assert_eq!(waiting_puzzles(&tab), count - 1);
    tab.event(Event::Command(Command::AcceptOffer));
    assert_eq!((waiting_puzzles(&tab), tab.screen::<Trainer>().exercise.task()), (count, task));
}

#[test]
fn the_mistakes_of_a_link_can_be_tried_but_are_not_filed() {
    let mut author = Tab::new();
    author.play(Mode::Marathon);
    author.top_out();
    let link = format!("#r={}", author.screen::<ResultScreen>().result.game.replay().encode().unwrap());
    let mut tab = Tab::open(&FakeDevice::with(&[]), &link);
    tab.command::<Viewer>(viewer::Command::Review);
    tab.answer_all();
    tab.command::<Review>(review::Command::Retry);
    tab.command::<Trainer>(trainer::Command::Next);
    tab.screen::<Trainer>();
    assert_eq!(waiting_puzzles(&tab), 0);
}

#[test]
fn retry_has_the_mistakes_of_its_own_game_though_another_had_the_same_seed() {
    let mut tab = Tab::open(&experts_device(), "mode=marathon&seed=4");
    review_a_game(&mut tab);
    tab.back();
    tab.back();
    tab.play(Mode::Marathon);
    tab.press("ArrowLeft ArrowLeft ArrowLeft");
    tab.top_out();
    let count = review_again(&mut tab);
    tab.command::<Review>(review::Command::Retry);
    let task = tab.screen::<Trainer>().exercise.task().say(&*english());
    assert!(task.ends_with(&format!("left: {count}.")) && waiting_puzzles(&tab) > count, "{task}");
}

#[test]
fn an_instant_soft_drop_is_stepped_where_a_solution_may_need_that() {
    let mut tab = Tab::new();
    review_a_game(&mut tab);
    tab.open_page(Page::Settings);
    let soft_drop = Timing::all().find(|timing| timing.name() == "softDrop").unwrap();
    tab.command::<SettingsScreen>(settings::Command::SetTiming(soft_drop, 0.0, Unit::Ms));
    tab.open_page(Page::Puzzles);
    let top = tab.state().piece().unwrap().y;
    tab.press("ArrowDown");
    assert_eq!(
        (tab.app.context().settings.handling.soft_drop, tab.state().piece().unwrap().y.abs_diff(top)),
        (0, 1)
    );
}

#[test]
fn a_stopped_review_is_partial_and_can_go_on() {
    let mut tab = Tab::new();
    tab.play(Mode::Marathon);
    tab.top_out();
    tab.command::<ResultScreen>(result::Command::Review);
    tab.answer();
    tab.command::<Review>(review::Command::Stop);
    tab.answer_all();
    assert_eq!((tab.screen::<Review>().moves.len(), tab.screen::<Review>().is_complete()), (1, false));
    tab.command::<Review>(review::Command::GoOn);
    tab.answer_all();
    assert!(tab.screen::<Review>().is_complete());
}

#[test]
fn a_hint_is_outlined_while_painting_and_over_a_full_row() {
    let mut tab = Tab::new();
    tab.play(Mode::Practice);
    tab.command::<Practice>(practice::Command::TogglePainting);
    tab.command::<Practice>(practice::Command::PutBrushDown(0, 0));
    tab.command::<Practice>(practice::Command::DragBrush(9, 0));
    tab.press("KeyH");
    tab.answer();
    assert_eq!(tab.screen::<Practice>().marks().len(), 1);
}

#[test]
fn a_failed_engine_stops_thinking_and_its_error_goes_at_the_next_answer() {
    let mut tab = Tab::new();
    tab.play(Mode::Practice);
    tab.command::<Practice>(practice::Command::SeekPerfectClear);
    tab.requests.clear();
    tab.event(Event::Engine(Reply::Failed));
    assert!(tab.screen::<Practice>().status().is_none() && tab.notice().contains("engine"));
    tab.press("KeyH");
    tab.answer();
    assert_eq!(tab.notice(), "");
}

#[test]
fn a_hint_in_zen_says_that_the_game_sets_no_record() {
    let mut tab = Tab::new();
    tab.play(Mode::Zen);
    tab.press("Space KeyH KeyH");
    assert!(tab.notice().contains("sets no record"));
    tab.command::<Play>(play::Command::Finish);
    tab.open_page(Page::Records);
    let records = tab.screen::<Records>();
    assert!(records.bests.0.is_empty() && !records.recent().next().unwrap().ranked);
}

#[test]
fn a_lost_marathon_says_how_far_short_it_fell_and_tells_a_beginner_why() {
    for (device, note, offers_lessons) in [
        (experts_device(), "0 of 150 lines", false),
        (FakeDevice::with(&[]), "The stack reached the top · 0 of 150 lines", true),
    ] {
        let mut tab = Tab::open(&device, "mode=marathon&goal=150");
        tab.play(Mode::Marathon);
        tab.top_out();
        let outcome = tab.screen::<ResultScreen>();
        assert!(outcome.result.note().say(&*english()).starts_with(note));
        assert_eq!(outcome.result.is_beginners_loss, offers_lessons);
    }
}

#[test]
fn a_game_that_is_too_long_to_review_is_called_that() {
    let mut game = Game::new(Setup::new(Mode::Zen, 1).validate().unwrap());
    (0..200_001).for_each(|piece| game.tap(Action::HardDrop, piece * 100));
    let mut tab = Tab::new();
    tab.go(Route::Review(game.replay().clone(), Owner::Other));
    assert!(tab.notice().contains("too long to review"), "{}", tab.notice());
}

#[test]
fn a_piece_with_loose_cells_is_called_by_its_letter() {
    let mut tab = Tab::open(&FakeDevice::with(&[]), "#s=1~A.m..t");
    tab.command::<ShapeEditor>(shapes::Command::Edit(Edit::Flip(0)));
    let fault = tab.screen::<ShapeEditor>().fault().unwrap().say(&*english());
    assert_eq!(fault, "Piece A: its cells must be joined edge to edge");
}

#[test]
fn a_damaged_file_is_described_in_the_players_language_alone() {
    let mut tab = Tab::new();
    for part in ["settings", "bests", "history", "coach", "shapes", "bin", "games"] {
        let mut file = tab.export();
        file[part] = 5.into();
        tab.open_page(Page::Settings);
        tab.command::<SettingsScreen>(settings::Command::Import(Ok(file.to_string())));
        let words = tab
            .app
            .context()
            .notices
            .current
            .as_ref()
            .unwrap()
            .message()
            .say(&*catalog(Language::find("zh").unwrap()));
        assert!(!words.contains(|letter: char| letter.is_ascii_alphabetic()), "{words}");
        tab.back();
    }
}

#[test]
fn show_me_takes_a_hold_back_before_it_asks_for_a_perfect_clear() {
    let mut tab = Tab::new();
    tab.go(Route::Perfect);
    tab.answer();
    tab.elapse(100);
    let held = |state: &State| state.modern().unwrap().hold().is_some();
    tab.press("KeyC");
    assert!(held(tab.state()));
    tab.press("KeyH");
    let Some((_, Request::PerfectClear { game, .. })) = tab.requests.pop_back() else { panic!("not asked") };
    assert!(!held(tab.state()) && !held(game.game_at(game.end()).state()));
}
