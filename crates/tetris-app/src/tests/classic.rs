//! The coach in Classic, Original and Pivot.

use tetris_bot::classic::Hands;
use tetris_core::{
    Game, MatchRecord, Mode, Phase, Player, RecordedLock, Replay, Round, Setup, Transcript, TranscriptEvent,
    TranscriptStep, UnreadPart,
};
use tetris_play::game::Tally;
use tetris_play::game::figures;

use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::context::route::Route;
use crate::screens::insights::{self, Insights};
use crate::screens::modes::{self, Modes};
use crate::screens::play::Play;
use crate::screens::review::{self, Review};
use crate::screens::trainer::{self, Trainer};
use crate::screens::versus::Versus;
use crate::screens::viewer::{self, Viewer};
use crate::screens::{Page, result};
use crate::store::choice::Choice;
use crate::store::ownership::Owner;

const MODES: [Mode; 3] = [Mode::Classic, Mode::Original, Mode::Pivot];

fn coached() -> Tab {
    let mut tab = Tab::new();
    tab.has_real_coach = true;
    tab.choose(Mode::Classic, Choice::Level, 18);
    tab
}

/// Lets the piece in play come down where it is.
fn drop_piece(tab: &mut Tab) {
    tab.press("Space");
    tab.key("ArrowDown", true);
    tab.elapse(100);
    tab.key("ArrowDown", false);
}

fn lose_and_review(tab: &mut Tab, mode: Mode) {
    tab.play(mode);
    while tab.app.screen::<Play>().is_some() {
        drop_piece(tab);
    }
    tab.elapse(1000);
    tab.command::<result::ResultScreen>(result::Command::Review);
    tab.answer_all();
}

fn status(tab: &Tab) -> String {
    tab.screen::<Trainer>().drill.status().map(|status| status.message.say(&*english())).unwrap_or_default()
}

fn wait_for_status(tab: &mut Tab) {
    for _ in 0..100 {
        if status(tab).is_empty() {
            tab.elapse(100);
        }
    }
}

#[test]
fn a_mistake_becomes_a_puzzle_that_waits_for_a_key_and_outlasts_a_reload() {
    for mode in MODES {
        let mut tab = coached();
        lose_and_review(&mut tab, mode);
        let puzzle = tab.screen::<Review>().puzzles[0].clone();
        tab.reload();
        tab.open_page(Page::Puzzles);
        tab.elapse(20_000);
        assert_eq!((tab.state().config().mode(), tab.state().time()), (mode, 0));
        assert_eq!(tab.state().board().masks(), puzzle.config().board().masks());
        drop_piece(&mut tab);
        wait_for_status(&mut tab);
        assert_eq!(status(&tab), "There is a better move. Try again.", "{mode:?}");
    }
}

#[test]
fn a_stored_puzzle_of_classic_is_solved_by_its_keys() {
    let mut tab = Tab::open(
        &FakeDevice::with(&[("coach", include_str!("../../../../tests/samples/coach-classic-1.json"))]),
        "",
    );
    tab.open_page(Page::Puzzles);
    tab.look();
    tab.press("ArrowUp");
    for _ in 0..4 {
        tab.press("ArrowRight");
        tab.elapse(100);
    }
    wait_for_status(&mut tab);
    assert_eq!((status(&tab).as_str(), tab.state().lines()), ("Solved!", 4));
}

#[test]
fn other_hands_grade_the_game_again() {
    let mut tab = coached();
    lose_and_review(&mut tab, Mode::Classic);
    assert_eq!(tab.screen::<Review>().hands, Some(Hands::Das));
    tab.command::<Review>(review::Command::Pick(2));
    for rate in [20, 30] {
        tab.command::<Review>(review::Command::SetHands(Hands::Taps(rate)));
    }
    tab.answer_all();
    let review = tab.screen::<Review>();
    assert_eq!((review.moves.len(), review.shown), (review.pieces, 2));
    assert!(review.moves.iter().all(|graded| graded.remarks.hands == Some(Hands::Taps(30))));
}

#[test]
fn a_moment_is_practised_at_its_own_speed_and_restart_goes_back_to_it() {
    let mut game = Game::new(
        Setup { level: Some(18), lines: Some(135), ..Setup::new(Mode::Classic, 3) }.validate().unwrap(),
    );
    game.tick(4000);
    let mut tab = coached();
    tab.go(Route::Watch(game.replay().clone(), Owner::Other));
    tab.command::<Viewer>(viewer::Command::Seek(3000));
    let moment = |tab: &Tab| {
        (tab.state().level(), tab.state().lines(), tab.state().board().rows(), tab.state().next().next())
    };
    let watched = moment(&tab);
    tab.command::<Viewer>(viewer::Command::Practise);
    assert_eq!((moment(&tab), watched.0), (watched.clone(), 19));
    tab.elapse(3000);
    assert_ne!(moment(&tab), watched);
    tab.press("KeyR");
    assert_eq!(moment(&tab), watched);
}

#[test]
fn one_press_of_hint_costs_no_record_and_classics_hints_stay_on() {
    for mode in [Mode::Classic, Mode::Original, Mode::Pivot, Mode::Sprint] {
        let mut tab = coached();
        tab.play(mode);
        let is_ranked = |tab: &Tab| tab.screen::<Play>().game.own().conditions().unwrap().ranked;
        tab.press("KeyH");
        assert!(is_ranked(&tab) && tab.requests.is_empty() && tab.notice().contains("Press again"));
        tab.press("KeyH");
        tab.answer_all();
        assert!(!is_ranked(&tab) && tab.screen::<Play>().marks().len() == 1);
        while tab.state().pieces() == 0 {
            drop_piece(&mut tab);
        }
        tab.answer_all();
        assert_eq!(tab.screen::<Play>().marks().len(), usize::from(mode == Mode::Classic));
    }

    let mut tab = coached();
    tab.play(Mode::Versus);
    tab.press("KeyH KeyH");
    (0..2).for_each(|_| tab.answer());
    assert_eq!(tab.screen::<Versus>().marks().len(), 1);
}

#[test]
fn the_engine_plays_a_game_to_watch() {
    for mode in MODES {
        let mut tab = coached();
        tab.open_page(Page::Modes);
        tab.command::<Modes>(modes::Command::Pick(mode));
        (0..2).for_each(|_| tab.command::<Modes>(modes::Command::WatchBots));
        assert_eq!(tab.requests.len(), 1);
        tab.answer();
        tab.command::<Viewer>(viewer::Command::Seek(u32::MAX));
        assert!(tab.state().config().mode() == mode && tab.state().lines() > 100, "{mode:?}");
    }
}

#[test]
fn the_tapping_drill_rises_with_each_quad() {
    let mut tab = coached();
    tab.open_page(Page::Tapping);
    tab.look();
    tab.press("ArrowUp");
    for _ in 0..5 {
        tab.press("ArrowLeft");
        tab.now += 40.0;
    }
    wait_for_status(&mut tab);
    assert_eq!((status(&tab), tab.state().board().stack_height()), ("In!".into(), 5));
    let figures = tab.screen::<Trainer>().exercise.figures();
    assert_eq!(figures[1].1.say(&*english()), "20.0");
    for _ in 0..20 {
        tab.look();
        tab.command::<Trainer>(trainer::Command::Next);
    }
    assert_eq!(tab.state().board().stack_height(), 14);
}

#[test]
fn the_transition_drill_has_the_scenes_figures() {
    let mut tab = coached();
    tab.open_page(Page::Transition);
    let setup = Setup {
        board: vec!["XXXXX.XXXX".into(); 12],
        queue: "III".into(),
        ..tab.state().config().setup().clone()
    };
    let mut game = Game::new(setup.validate().unwrap());
    let figures = |game: &Game| {
        [figures::QUAD_RATE, figures::BURNS, figures::TRANSITION, figures::PROJECTION]
            .map(|figure| figure.measure(game.state(), &Tally::default()))
    };
    let mut seen = Vec::new();
    for _ in 0..3 {
        let time = game.with_piece().state().time();
        game.tap(tetris_core::Action::RotateCw, time);
        game.tick_until_lock(time + 5000);
        seen.push(figures(&game));
    }
    // After one quad at level 18 there are 122 lines, and the 28 to come are worth 300 points at levels 18 (7), 19, 20 and 21 (1).
    assert_eq!(seen[0], [Some(100), Some(0), None, Some(22_800 + 300 * (7 * 19 + 10 * 20 + 10 * 21 + 22))]);
    assert_eq!(seen[2][2], Some(2 * 22_800 + 24_000));
}

/// A capture of twelve pieces in three heaps, with two parts between them that could not be read.
fn capture() -> MatchRecord {
    let (mut steps, mut queue) = (Vec::new(), String::new());
    for heap in 0..3 {
        let mut game =
            Game::new(Setup { level: Some(18), ..Setup::new(Mode::Classic, heap) }.validate().unwrap());
        for _ in 0..4 {
            game.tick_until_lock(u32::MAX);
            let piece = game.state().last_lock().unwrap().piece;
            queue.push(piece.kind().letter());
            steps.push(TranscriptEvent::Lock(RecordedLock::new(&piece)));
        }
        queue.push('I');
        steps.push(if heap < 2 {
            TranscriptEvent::Unread(UnreadPart { rows: Vec::new(), lines: 4 })
        } else {
            TranscriptEvent::End(Phase::Done)
        });
    }
    let steps =
        (1..).zip(steps).map(|(second, event)| TranscriptStep { time: 1000 * second, event }).collect();
    let setup = Setup {
        level: Some(18),
        queue,
        transcript: Transcript::new(steps).ok(),
        ..Setup::new(Mode::Classic, 0)
    };
    let replay = Replay::new(setup.validate().unwrap()).game_at(u32::MAX).replay().clone();
    MatchRecord::new(vec![Player::named("")], vec![Round::new(vec![replay], None)]).unwrap()
}

#[test]
fn a_capture_says_what_was_not_read_and_counts_as_the_players_own() {
    let mut tab = coached();
    tab.drop_matches([capture()]);
    assert_eq!(tab.notice(), "2 parts of the capture could not be read, and have no grades.");
    tab.command::<Viewer>(viewer::Command::Review);
    tab.answer_all();
    tab.command::<Review>(review::Command::Pick(4));
    let review = tab.screen::<Review>();
    assert!(
        review.moves.len() == 12 && review.note().is_some() && review.state().board().stack_height() == 0
    );

    tab.go_to_menu();
    tab.open_page(Page::Puzzles);
    assert_eq!(tab.state().config().mode(), Mode::Classic);
    tab.back();
    tab.open_page(Page::Insights);
    tab.answer_all();
    assert_eq!(tab.screen::<Insights>().summaries.len(), 1);
    tab.command::<Insights>(insights::Command::Drill(0));
    assert_eq!(tab.state().config().mode(), Mode::Classic);
}
