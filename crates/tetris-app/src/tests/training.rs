//! The mined puzzles, the opener trainer, and Practice's shuffle.

use tetris_bot::Position;
use tetris_coach::book::Book;
use tetris_coach::puzzles::{Puzzle, Puzzles, Theme};
use tetris_core::Mode;
use tetris_play::cells::Style;
use tetris_play::model::Model;

use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::context::route::Route;
use crate::screens::Page;
use crate::screens::openers::Openers;
use crate::screens::practice::{self, Practice};
use crate::screens::trainer::{Command, Trainer};
use crate::{Effect, Event};

fn training(route: Route) -> Tab {
    let mut tab = Tab::new();
    tab.event(Event::Book(Some(Book::bundled().clone())));
    tab.go(route);
    tab.answer_all();
    tab
}

fn status(tab: &Tab) -> String {
    let status = tab.screen::<Trainer>().drill.status();
    status.map(|status| status.message.say(&*english())).unwrap_or_default()
}

fn task(tab: &Tab) -> String {
    tab.screen::<Trainer>().exercise.task().say(&*english())
}

fn puzzle_on_view(tab: &Tab) -> &'static Puzzle {
    Puzzles::bundled().all().iter().find(|puzzle| puzzle.rows == tab.state().config().board().rows()).unwrap()
}

fn solve(tab: &mut Tab) {
    tab.elapse(500);
    puzzle_on_view(tab).solution.iter().for_each(|&placement| tab.place(placement));
}

fn fail(tab: &mut Tab) {
    tab.elapse(500);
    tab.press("ArrowLeft KeyA Space");
    while !status(tab).starts_with("Not this time")
        && tab.requests.is_empty()
        && !status(tab).contains("over")
    {
        tab.press("Space");
    }
}

fn stored(tab: &Tab, field: &str) -> u64 {
    tab.device.document("training")[field].as_u64().unwrap()
}

#[test]
fn puzzles_follow_the_rating_which_only_a_first_try_moves() {
    let mut tab = training(Route::Solve(Some(Theme::Spin)));
    let first = puzzle_on_view(&tab);
    fail(&mut tab);
    let lowered = stored(&tab, "rating");
    tab.press("Space");
    solve(&mut tab);
    assert_eq!((status(&tab).as_str(), stored(&tab, "rating")), ("Solved!", lowered));
    assert!(lowered < 600);

    let mut seen = vec![first];
    for _ in 0..20 {
        tab.press("Space");
        tab.answer();
        assert!(!seen.contains(&puzzle_on_view(&tab)) && puzzle_on_view(&tab).theme == Theme::Spin);
        seen.push(puzzle_on_view(&tab));
        solve(&mut tab);
    }
    assert!(seen[20].rating > first.rating + 300 && stored(&tab, "rating") > 1000);
}

#[test]
fn show_me_leads_through_a_puzzle_of_any_theme_and_counts_as_a_miss() {
    for &theme in Theme::ALL {
        let mut tab = Tab::open(&FakeDevice::with(&[("training", r#"{"version":1,"rating":1200}"#)]), "");
        tab.go(Route::Solve(Some(theme)));
        tab.answer();
        tab.elapse(500);
        tab.press("KeyC KeyH");
        assert_eq!(tab.state().modern().unwrap().hold(), None);
        for &placement in &puzzle_on_view(&tab).solution {
            assert_eq!(tab.screen::<Trainer>().drill.marks, [(placement.to_piece(), Style::Suggested)]);
            tab.place(placement);
        }
        assert_eq!(status(&tab), "Solved!");
        assert!(stored(&tab, "rating") < 1200);
    }
}

#[test]
fn a_timed_run_ends_at_three_misses_or_three_minutes_and_a_pause_costs_nothing() {
    let mut tab = training(Route::TimedRun);
    solve(&mut tab);
    for _ in 0..3 {
        tab.answer();
        tab.press("Space Space");
        tab.command::<Trainer>(Command::Next);
        assert!(tab.requests.is_empty(), "the second press of a double one is not for the new puzzle");
        tab.elapse(500);
        tab.command::<Trainer>(Command::Next);
    }
    tab.command::<Trainer>(Command::Next);
    tab.elapse(500);
    tab.press("Space");
    assert_eq!(
        (status(&tab).as_str(), stored(&tab, "bestRun")),
        ("The run is over. Solved: 1, a new best!", 1)
    );

    tab.command::<Trainer>(Command::Next);
    tab.answer();
    tab.elapse(60_000);
    tab.press("Escape");
    tab.elapse(600_000);
    tab.press("Escape");
    assert!(task(&tab).starts_with("2:00"), "{}", task(&tab));
    tab.elapse(123_000);
    assert_eq!(
        (status(&tab).as_str(), stored(&tab, "rating")),
        ("The run is over. Solved: 0. Your best: 1.", 600)
    );
}

/// Plays each outline, and returns the moves.
fn follow_outlines(tab: &mut Tab) -> Vec<tetris_bot::Placement> {
    tab.elapse(500);
    let mut moves = Vec::new();
    while let Some(&(target, Style::Suggested)) = tab.screen::<Trainer>().drill.marks.first() {
        let ways = Position::of(tab.state()).unwrap().placements().into_iter();
        let way = ways.filter(|way| way.to_piece() == target).max_by_key(|way| way.spin()).unwrap();
        tab.place(way);
        moves.push(way);
    }
    moves
}

#[test]
fn every_opener_is_built_by_following_its_outlines() {
    for opener in Book::bundled().openers() {
        let mut tab = training(Route::Opener(Some(opener.name().into())));
        assert!(task(&tab).starts_with(&format!("Build {}.", opener.name())));
        assert!(follow_outlines(&mut tab).len() >= 6);
        assert_eq!(status(&tab), "Built!", "{}", opener.name());
    }
}

#[test]
fn an_openers_target_fades_as_it_is_learned_and_a_missed_bag_comes_back() {
    let marks_at = |level: u32| {
        let stored = format!(r#"{{"version":1,"openers":[{{"name":"MKO","level":{level}}}]}}"#);
        let mut tab = Tab::open(&FakeDevice::with(&[("training", &stored)]), "");
        tab.event(Event::Book(Some(Book::bundled().clone())));
        tab.go(Route::Opener(Some("MKO".into())));
        tab.screen::<Trainer>().drill.marks.len()
    };
    assert_eq!([0, 1, 3].map(marks_at), [7, 6, 0]);

    let mut tab = training(Route::Opener(Some("DT Cannon".into())));
    follow_outlines(&mut tab);
    assert_eq!(tab.device.document("training")["openers"][0]["level"], 1);
    tab.press("Space");
    let missed = tab.state().config().setup().seed;
    while !status(&tab).ends_with("Try again.") {
        tab.press("Space");
    }
    tab.command::<Trainer>(Command::Next);
    assert_eq!(tab.state().config().setup().seed, missed);
    assert!(task(&tab).ends_with("You missed this bag before."));
    follow_outlines(&mut tab);
    assert_eq!(tab.device.document("training")["missed"], serde_json::json!([]));
}

#[test]
fn any_bag_names_the_openers_that_it_allows() {
    assert!(task(&training(Route::Opener(None))).contains("This bag also allows"));
}

#[test]
fn a_shuffle_keeps_the_board_and_draws_from_the_pattern_and_a_bad_pattern_is_named() {
    let mut tab = Tab::new();
    tab.play(Mode::Practice);
    tab.command::<Practice>(practice::Command::PutBrushDown(0, 0));
    tab.command::<Practice>(practice::Command::SetQueue(" t, [szo]P2 ".into()));
    let mut queues = Vec::new();
    for _ in 0..12 {
        tab.press("Space KeyN");
        assert_eq!(tab.state().board().rows(), ["X........."]);
        queues.push(tab.state().config().setup().queue.clone());
    }
    assert!(queues.iter().all(|queue| ["TSZ", "TSO", "TZS", "TZO", "TOS", "TOZ"].contains(&queue.as_str())));
    assert!(queues.iter().any(|queue| *queue != queues[0]));

    for (pattern, words) in
        [("*p8", "8 pieces from a set of 7"), ("[TT]", "T twice"), ("[T", "stops short"), ("*q", "\"q\"")]
    {
        tab.command::<Practice>(practice::Command::SetQueue(pattern.into()));
        assert!(tab.notice().contains(words), "{}", tab.notice());
    }
}

#[test]
fn the_page_of_openers_fetches_the_book_and_goes_back_if_it_cannot() {
    let mut tab = Tab::new();
    tab.app.handle(Event::Command(crate::Command::OpenPage(Page::Openers)));
    assert!(tab.app.is_loading() && tab.app.take_effects().contains(&Effect::FetchBook));
    tab.event(Event::Book(None));
    assert!(tab.is_at_menu() && tab.notice().contains("could not be loaded"));
    tab.open_page(Page::Openers);
    assert_eq!(tab.screen::<Openers>().levels.len(), Book::bundled().openers().len());
    assert!(!tab.app.is_loading());
}
