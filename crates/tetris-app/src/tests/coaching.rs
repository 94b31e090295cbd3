//! The review's lines and advice, a move of one's own, and the insights.

use tetris_bot::Position;
use tetris_coach::book::Book;
use tetris_core::modern::Tetromino::{I, J, L, O, S, T, Z};
use tetris_core::{Action, Game, MatchRecord, Mode, Player, Replay, Round, Setup};
use tetris_play::model::Model;
use tetris_play::words::Message;

use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::context::route::Route;
use crate::engine::Request;
use crate::engine::habit::Habit;
use crate::screens::Page;
use crate::screens::analysis::{self, Analysis};
use crate::screens::insights::{self, Insights};
use crate::screens::report::{self, Report};
use crate::screens::review::{Command, Review, Side, comments};
use crate::screens::trainer::Trainer;
use crate::store::ownership::Owner;

fn say(message: &Message) -> String {
    message.say(&*english())
}

fn reasons(tab: &Tab) -> String {
    say(&Message::Joined(" ", tab.screen::<Review>().reasons()))
}

fn reviewed(mut tab: Tab, game: &Replay) -> Tab {
    tab.has_real_coach = true;
    tab.go(Route::Review(game.clone(), Owner::Other));
    tab.answer_all();
    tab
}

fn expert() -> Tab {
    Tab::open(&FakeDevice::with(&[("settings", r#"{"version":1}"#)]), "")
}

/// Returns a game in which the T is dropped on the slot that it could have spun into.
fn missed_spin() -> Replay {
    let board = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX", "XXXXXXXX.X"].map(String::from).into();
    let setup = Setup { board, queue: "TOJLSZ".into(), hold: Some('O'), ..Setup::new(Mode::Versus, 1) };
    let mut game = Game::new(setup.validate().unwrap());
    game.tap(Action::HardDrop, 500);
    game.replay().clone()
}

fn heap(seed: u32) -> Replay {
    let mut game = Game::new(Setup::new(Mode::Versus, seed).validate().unwrap());
    (1..=10).for_each(|piece| game.tap(Action::HardDrop, piece * 500));
    game.replay().clone()
}

#[test]
fn both_lines_play_forward_with_their_keys_and_end_on_what_they_were_said_to_come_to() {
    let mut tab = reviewed(expert(), &missed_spin());
    let [played, better] = tab.screen::<Review>().outcomes().unwrap().map(|words| say(&words));
    assert!(played != better && better.contains("attack"), "{played}; {better}");

    tab.command::<Review>(Command::Preview(Side::Better));
    let mut heard = String::new();
    while tab.screen::<Review>().preview.as_ref().unwrap().due.is_some() {
        heard += &reasons(&tab);
        tab.elapse(900);
    }
    assert!(heard.contains("T-spin") && heard.contains("Soft drop · Turn"), "{heard}");
    let review = tab.screen::<Review>();
    let [_, line] = review.graded().unwrap().remarks.lines.as_ref().unwrap();
    assert_eq!(
        review.preview.as_ref().unwrap().board(review.state().board()).stack_height() as u32,
        line.outcome.height
    );

    tab.command::<Review>(Command::Previous);
    assert_eq!(tab.screen::<Review>().marks().len(), 1);
    tab.command::<Review>(Command::Preview(Side::Better));
    assert!(say(&tab.screen::<Review>().verdict()).starts_with("Piece 1"));
}

#[test]
fn a_move_of_ones_own_gets_its_grade() {
    let mut tab = reviewed(expert(), &missed_spin());
    let status = |tab: &Tab| say(&tab.screen::<Trainer>().drill.status().unwrap().message);
    tab.command::<Review>(Command::Try);
    tab.press("Space");
    tab.answer();
    assert!(status(&tab).starts_with("Blunder · costs "), "{}", status(&tab));

    tab.press("KeyH");
    let best = tab.screen::<Trainer>().drill.marks[0].0;
    let moves = Position::of(tab.state()).unwrap().placements();
    let best =
        moves.into_iter().filter(|way| way.cells()[..] == best.sorted_cells()).max_by_key(|way| way.spin());
    tab.place(best.unwrap());
    tab.answer();
    assert!(status(&tab).starts_with("Best."), "{}", status(&tab));
}

/// Returns a game whose second piece lets in four rows, which a quad would have cancelled.
fn garbage_let_in() -> Replay {
    let setup =
        Setup { board: vec!["XXXXXXXXX.".into(); 9], queue: "OIJLSZT".into(), ..Setup::new(Mode::Versus, 1) };
    let mut game = Game::new(setup.validate().unwrap());
    game.receive(4, 2, 0).unwrap();
    [0, 400].into_iter().for_each(|time| game.tap(Action::HardDrop, time));
    game.replay().clone()
}

#[test]
fn waiting_garbage_is_said_and_rises_in_the_played_line() {
    let mut tab = reviewed(expert(), &garbage_let_in());
    tab.command::<Review>(Command::Pick(1));
    let stakes = say(&tab.screen::<Review>().stakes().unwrap());
    assert!(
        stakes.starts_with("costs ") && stakes.ends_with(" attack · 0.4 s · garbage waiting: 4"),
        "{stakes}"
    );
    let [played, better] = tab.screen::<Review>().outcomes().unwrap().map(|words| say(&words));
    assert!(played.contains("4 let in") && better.contains("0 let in"), "{played}; {better}");

    tab.command::<Review>(Command::Preview(Side::Played));
    assert!(reasons(&tab).starts_with("Garbage rises: 4."));
    tab.command::<Review>(Command::Next);
    let (review, preview) = (tab.screen::<Review>(), tab.screen::<Review>().preview.as_ref().unwrap());
    assert_eq!((preview.board(review.state().board()).grey_rows(), preview.incoming()), (13, Some(0)));
}

#[test]
fn waiting_garbage_comes_along_to_a_trial_a_puzzle_and_practice_and_outlasts_a_restart() {
    let incoming = |tab: &Tab| tab.state().modern().unwrap().incoming();
    for command in [Command::Try, Command::Retry, Command::Practise] {
        let mut tab = reviewed(expert(), &garbage_let_in());
        tab.command::<Review>(Command::Pick(1));
        tab.command::<Review>(command);
        for _ in 0..2 {
            assert_eq!(incoming(&tab), 4, "{command:?}");
            tab.press("Space");
            // A puzzle goes back to its start by itself after a wrong move.
            assert!(
                command == Command::Retry || tab.state().board().rows().last().unwrap() == "XX.XXXXXXX",
                "{command:?}"
            );
            tab.press("KeyR");
        }
    }
}

#[test]
fn a_summary_by_an_earlier_measure_is_in_no_chart_of_accuracy_and_no_habit() {
    let mut tab = Tab::new();
    (0..3).for_each(|_| _ = (tab.lose(Mode::Marathon), tab.go_to_menu()));
    tab.open_page(Page::Insights);
    tab.answer_all();
    let mut file = tab.export();
    let mut other = Tab::new();
    let blank = other.export();
    ["bests", "history"].into_iter().for_each(|name| file[name] = blank[name].clone());
    file["studies"]["games"][0]["edition"] = 1.into();
    other.import(&file.to_string());
    other.open_page(Page::Insights);
    let insights = other.screen::<Insights>();
    let dots: Vec<_> = insights.charts(&|_, _| None).iter().map(|chart| chart.readings.len()).collect();
    assert_eq!((dots, insights.recent().count()), (vec![2, 3, 3], 2));
}

#[test]
fn the_opener_is_named_and_so_is_the_piece_that_left_it() {
    let mut game =
        Game::new(Setup { queue: "ILOSZJT".into(), ..Setup::new(Mode::Versus, 1) }.validate().unwrap());
    let mut starts = Book::bundled().opener("TKI").unwrap().starts();
    for placement in
        starts.find_map(|start| start.finish_stage(None, &[I, L, O, S, Z, J, T])).unwrap().into_iter().take(5)
    {
        let taps = Position::of(game.state()).unwrap().taps(game.state(), placement).unwrap();
        taps.into_iter().for_each(|tap| game.tap(tap, 100));
    }
    [Action::Left, Action::Left, Action::Left, Action::HardDrop]
        .into_iter()
        .for_each(|tap| game.tap(tap, 200));
    let mut tab = reviewed(expert(), game.replay());
    assert_eq!(
        say(&comments::on_opening(&tab.screen::<Review>().moves).unwrap()),
        "Opener: TKI, left at piece 6"
    );
    assert!(reasons(&tab).starts_with("It leaves TKI."), "{}", reasons(&tab));
    tab.command::<Review>(Command::Pick(2));
    assert_eq!(reasons(&tab), "A book move of TKI.");
}

#[test]
fn a_beginner_hears_of_one_or_two_basic_things_each_with_a_lesson() {
    let tab = reviewed(Tab::new(), &heap(1));
    let advice = tab.screen::<Review>().advice().unwrap();
    assert!(advice.len() <= 2 && advice[0] == Habit::Holes, "{advice:?}");
    assert_eq!(reviewed(expert(), &heap(1)).screen::<Review>().advice(), None);
}

#[test]
fn every_habits_lesson_and_drill_open() {
    for habit in Habit::ALL {
        for route in habit
            .lesson()
            .map(|name| Route::Lesson(name.into()))
            .into_iter()
            .chain([false, true].map(|is_strong| insights::habits::drill(habit, is_strong)))
        {
            let mut tab = Tab::new();
            tab.go(route);
            assert_eq!((tab.app.depth(), tab.notice()), (1, String::new()), "{habit:?}");
        }
    }
}

#[test]
fn insights_review_each_own_game_once_imported_ones_too_and_lead_to_examples() {
    let mut tab = Tab::new();
    tab.lose(Mode::Marathon);
    let rounds = [2, 3].map(|seed| Round::new(vec![heap(seed + 10), heap(seed)], Some(0))).into();
    let record = MatchRecord::new(vec![Player::named("Ann"), Player::named("Bo")], rounds).unwrap();
    tab.drop_matches([record]);
    tab.command::<Report>(report::Command::Claim(Some(1)));
    tab.command::<Report>(report::Command::Review(1));
    tab.answer_all();

    tab.open_page(Page::Insights);
    assert_eq!((tab.screen::<Insights>().summaries.len(), tab.screen::<Insights>().games_left()), (1, 2));
    tab.answer_all();
    let insights = tab.screen::<Insights>();
    let [finding] = &insights.findings[..] else { panic!("the test's engine knows one fault") };
    assert_eq!((finding.habit, finding.share, finding.examples.len()), (Habit::Surface, 100, 3));
    let dots: Vec<_> = insights.charts(&|_, _| None).iter().map(|chart| chart.readings.len()).collect();
    assert_eq!(dots, [3, 3, 2, 3]);
    tab.command::<Insights>(insights::Command::ShowExample(0, 1));
    tab.answer_all();
    assert!(tab.screen::<Review>().is_complete());

    tab.go_to_menu();
    let mut other = Tab::new();
    other.import(&tab.export().to_string());
    other.open_page(Page::Insights);
    assert_eq!((other.screen::<Insights>().summaries.len(), other.screen::<Insights>().games_left()), (3, 0));
    assert!(other.requests.iter().all(|(_, request)| matches!(request, Request::Analyse { .. })));

    other.go(Route::Analysis(Vec::new()));
    other.command::<Analysis>(analysis::Command::SetNames("Cy".into()));
    other.back();
    assert_eq!(other.screen::<Insights>().summaries.len(), 1);
}
