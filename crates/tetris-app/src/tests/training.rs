//! The mined puzzles, the opener trainer, and Practice's shuffle.

use tetris_bot::Position;
use tetris_coach::book::Book;
use tetris_coach::puzzles::{Puzzle, Puzzles, Theme};
use tetris_core::modern::finesse;
use tetris_core::{Action, Mode};
use tetris_play::cells::Style;
use tetris_play::model::Model;
use tetris_play::words::{Message, Text};

use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::context::route::Route;
use crate::screens::Page;
use crate::screens::openers::Openers;
use crate::screens::practice::{self, Practice};
use crate::screens::themes::Themes;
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

fn figures(tab: &Tab) -> String {
    let figure = |(title, value): (Text, Message)| Message::Joined(" ", vec![title.into(), value]);
    Message::Joined(", ", tab.screen::<Trainer>().exercise.figures().into_iter().map(figure).collect())
        .say(&*english())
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
    tab.look();
    tab.press("Space");
    solve(&mut tab);
    assert_eq!((status(&tab).as_str(), stored(&tab, "rating")), ("Solved!", lowered));
    assert!(lowered < 600);

    let mut seen = vec![first];
    for _ in 0..20 {
        tab.look();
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

    tab.look();
    tab.command::<Trainer>(Command::Next);
    tab.answer();
    tab.elapse(60_000);
    tab.press("Escape");
    tab.elapse(600_000);
    tab.press("Escape");
    assert_eq!(figures(&tab), "Time left 2:00, Solved 0, Misses 0/3");
    tab.elapse(123_000);
    assert_eq!(
        (status(&tab).as_str(), stored(&tab, "rating")),
        ("The run is over. Solved: 0. Your best: 1.", 600)
    );
}

fn outlined(tab: &Tab) -> Option<tetris_bot::Placement> {
    let &(target, Style::Suggested) = tab.screen::<Trainer>().drill.marks.first()? else { return None };
    let ways = Position::of(tab.state()).unwrap().placements().into_iter();
    Some(ways.filter(|way| way.to_piece() == target).max_by_key(|way| way.spin()).unwrap())
}

/// Plays each outline, and returns the moves.
fn follow_outlines(tab: &mut Tab) -> Vec<tetris_bot::Placement> {
    tab.elapse(500);
    let mut moves = Vec::new();
    while let Some(way) = outlined(tab) {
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
        assert_eq!(
            (status(&tab).as_str(), figures(&tab).as_str()),
            ("Built!", &*format!("Level 1/3, Builds {}%", (100 * opener.bags() + 2520) / 5040)),
            "{}",
            opener.name()
        );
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
    tab.look();
    tab.press("Space");
    let missed = tab.state().config().setup().seed;
    while !status(&tab).ends_with("Try again.") {
        tab.look();
        tab.press("Space");
    }
    tab.look();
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

#[test]
fn an_opener_is_judged_up_to_its_first_clear_and_what_follows_costs_nothing() {
    let mut tab = training(Route::Opener(Some("TKI".into())));
    tab.look();
    while !status(&tab).starts_with("Built!") {
        tab.place(outlined(&tab).unwrap());
    }
    assert!(tab.state().lines() > 0);
    while !tab.screen::<Trainer>().drill.is_settled {
        tab.press("Space");
    }
    assert!(
        status(&tab).starts_with("Built!") && figures(&tab) == "Level 1/3, Builds 71%",
        "{}",
        status(&tab)
    );
    assert_eq!(tab.device.document("training")["missed"], serde_json::json!([]));
}

/// Returns a tab that has made the first move of a puzzle that has more.
fn in_mid_puzzle() -> Tab {
    let mut tab = Tab::open(&FakeDevice::with(&[("training", r#"{"version":1,"rating":1500}"#)]), "");
    tab.open_page(Page::Themes);
    tab.go(Route::Solve(Some(Theme::Spin)));
    tab.answer();
    tab.look();
    tab.press("Space");
    assert_eq!((status(&tab).as_str(), figures(&tab).as_str()), ("", "Rating 1500"));
    tab
}

#[test]
fn every_way_out_of_a_puzzle_that_was_begun_is_one_miss_and_says_so() {
    let on_themes = |tab: &Tab| tab.screen::<Themes>().cost_of_leaving.clone().unwrap().say(&*english());
    let ways: [&dyn Fn(&mut Tab) -> String; 5] = [
        &|tab| {
            tab.press("KeyH");
            status(tab)
        },
        &|tab| {
            tab.press("KeyR");
            status(tab)
        },
        &|tab| {
            tab.command::<Trainer>(Command::Next);
            tab.answer();
            status(tab)
        },
        &|tab| {
            tab.back();
            on_themes(tab)
        },
        &|tab| {
            tab.reload();
            tab.open_page(Page::Themes);
            on_themes(tab)
        },
    ];
    for way in ways {
        let mut tab = in_mid_puzzle();
        let words = way(&mut tab);
        tab.open_page(Page::Themes);
        let rating = stored(&tab, "rating");
        assert!(words.ends_with(&format!("Rating: {rating} (−{}).", 1500 - rating)), "{words}");
        assert_eq!(stored(&tab, "rated"), 1);
    }
}

#[test]
fn a_runs_verdict_does_not_stay_under_the_next_puzzle_and_restart_begins_another_run() {
    let mut tab = training(Route::TimedRun);
    solve(&mut tab);
    tab.answer();
    tab.elapse(10_000);
    assert_eq!((status(&tab).as_str(), tab.called_out.as_slice()), ("", ["Solved!".to_owned()].as_slice()));
    assert_eq!(figures(&tab), "Time left 2:50, Solved 1, Misses 0/3");
    tab.press("Escape KeyR");
    tab.answer();
    assert_eq!(figures(&tab), "Time left 3:00, Solved 0, Misses 0/3");
}

#[test]
fn a_double_press_neither_wipes_a_puzzles_result_nor_fails_the_next() {
    let mut tab = training(Route::Solve(None));
    solve(&mut tab);
    tab.press("Space");
    assert!(status(&tab).starts_with("Solved!") && tab.requests.is_empty());
    tab.look();
    tab.press("Space");
    tab.answer();
    tab.press("Space");
    assert_eq!((tab.state().pieces(), stored(&tab, "rated")), (0, 1));
}

/// Plays the finesse trainer's target by its shortest route, with a hard drop too many, and returns that route.
fn hit_target(tab: &mut Tab) -> Vec<Action> {
    let target = finesse::footprint(&tab.screen::<Trainer>().drill.marks[0].0);
    let kind = tetris_core::modern::Tetromino::from_kind(tab.state().piece().unwrap().kind()).unwrap();
    let routes = finesse::routes(kind, tab.app.context().settings.kicks);
    let route = routes.into_iter().find(|route| finesse::footprint(&route.piece) == target).unwrap();
    tab.look();
    for press in &route.presses {
        let code = tab
            .app
            .context()
            .settings
            .bindings
            .codes(tetris_play::input::Control::Action(press.action))
            .next()
            .unwrap()
            .to_owned();
        tab.key(&code, true);
        tab.elapse(if press.to_wall { 600 } else { 100 });
        tab.key(&code, false);
    }
    tab.press("Space Space");
    route.presses.iter().map(|press| press.action).collect()
}

#[test]
fn finesse_asks_only_for_presses_that_the_player_has_and_counts_no_answer_that_was_shown() {
    let mut tab =
        Tab::open(&FakeDevice::with(&[("settings", r#"{"version":1,"bindings":{"rotateCcw":[]}}"#)]), "");
    tab.go(Route::Finesse);
    let presses: Vec<_> = (0..40).flat_map(|_| hit_target(&mut tab)).collect();
    assert!(presses.contains(&Action::RotateCw) && !presses.contains(&Action::RotateCcw));
    assert_eq!(figures(&tab), "Streak 40");
    tab.press("KeyH");
    hit_target(&mut tab);
    assert_eq!(figures(&tab), "Streak 40");
}

#[test]
fn a_puzzle_that_another_tab_has_counted_as_left_is_not_counted_again() {
    let mut tab = in_mid_puzzle();
    Tab::open(&tab.device, "").open_page(Page::Themes);
    tab.press("KeyH");
    assert_eq!(stored(&tab, "rated"), 1);
}
