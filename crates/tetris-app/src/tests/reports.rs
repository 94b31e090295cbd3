//! A match's report, playing its moments again, and what Insights makes of many.

use tetris_bot::Level;
use tetris_core::{Action, Game, MatchRecord, Mode, Player, Round, Setup};
use tetris_play::input::Control;
use tetris_play::model::Model;
use tetris_play::words::Message;

use super::device::FakeDevice;
use super::english;
use super::tab::Tab;
use crate::Event;
use crate::context::route::Route;
use crate::engine::{Reply, Request};
use crate::screens::Page;
use crate::screens::analysis::{self, Analysis};
use crate::screens::insights::{self, Filter, Insights};
use crate::screens::moment::{self, MomentScreen};
use crate::screens::practice::{self, Practice};
use crate::screens::report::{Command, Report};
use crate::screens::review::Review;
use crate::screens::versus::Versus;
use crate::screens::viewer::{self, Viewer};
use crate::stats::lineup::Lineup;
use crate::store::Store;
use crate::store::coach::Coach;
use crate::store::reports::StoredReport;

fn say(message: Message) -> String {
    message.say(&*english())
}

/// The loser stacks well for ten seconds, is sent nine rows, and piles up. The winner only stacks.
fn round(seed: u32, winner: usize) -> Round {
    let [mut lost, mut won] = [(); 2].map(|()| Game::new(Setup::new(Mode::Versus, seed).validate().unwrap()));
    let stack = |game: &mut Game, time| {
        game.tick(time);
        Level::ALL[2].plan(game.state(), 1).into_iter().for_each(|tap| game.tap(tap, time));
    };
    (1..=10).for_each(|piece| stack(&mut lost, 1000 * piece));
    lost.receive(9, 0, 10_100).unwrap();
    (0..20).for_each(|piece| lost.tap(Action::HardDrop, 11_000 + 300 * piece));
    (800..=lost.state().time()).step_by(800).for_each(|time| stack(&mut won, time));
    let mut games = vec![won.replay().clone(), lost.replay().clone()];
    games.swap(0, winner);
    Round::new(games, Some(winner))
}

/// Ann, in the second seat, loses the first round and wins the third. The second is left out.
pub fn bo_and_ann(seed: u32) -> MatchRecord {
    let rounds = vec![round(seed, 0), Round::new(Vec::new(), Some(0)), round(seed + 1, 1)];
    MatchRecord::new(vec![Player::named("Bo"), Player::named("Ann")], rounds).unwrap()
}

fn report(tab: &Tab) -> &Report {
    tab.screen()
}

fn row(tab: &Tab, title: &str) -> String {
    let row = report(tab).table().into_iter().find(|row| say(row.title.clone()) == title).unwrap();
    say(Message::Joined(" ", row.values))
}

fn as_ann() -> Tab {
    let mut tab = Tab::new();
    tab.drop_matches([bo_and_ann(1)]);
    tab.command::<Report>(Command::Claim(Some(1)));
    tab.answer_all();
    tab
}

fn waiting_rounds(tab: &Tab) -> usize {
    let mut store = Store::new(tab.device.clone());
    store.load::<Coach>().waiting_rounds(&store.load()).len()
}

/// Plays soundly until the moment is decided.
fn survive(tab: &mut Tab) {
    tab.elapse(1200);
    while tab.screen::<MomentScreen>().attempt.has_survived.is_none() {
        for tap in Level::ALL[6].plan(tab.state(), 1) {
            let code =
                tab.app.context().settings.bindings.codes(Control::Action(tap)).next().unwrap().to_owned();
            tab.press(&code);
        }
        tab.elapse(300);
    }
}

#[test]
fn a_match_of_two_opens_on_its_figures_and_the_engines_parts_fill_in() {
    let mut tab = Tab::new();
    tab.drop_matches([bo_and_ann(1)]);
    assert_eq!((row(&tab, "Rows taken"), row(&tab, "Accuracy")), ("0 9 9 9".into(), "– – – –".into()));
    assert!(report(&tab).graph().unwrap().line.is_empty() && report(&tab).summary().is_empty());

    tab.answer();
    let (heading, _) = report(&tab).explanation();
    assert!(
        say(heading).starts_with("Ann lost. It turned at 0:1")
            && !report(&tab).graph().unwrap().line.is_empty()
    );
    assert_eq!(report(&tab).time, report(&tab).report().cause(0).unwrap().1.time);
    tab.answer_all();
    assert_eq!(
        (row(&tab, "Accuracy"), report(&tab).summary().len(), report(&tab).progress()),
        ("10.0% 10.0% 10.0% 10.0%".into(), 2, None)
    );

    tab.command::<Report>(Command::ShowRound(1));
    assert!(report(&tab).graph().is_none() && say(report(&tab).explanation().1).contains("Only its result"));
}

#[test]
fn the_players_own_side_comes_first_and_its_chance_is_drawn() {
    let tab = as_ann();
    assert_eq!(
        (row(&tab, "Rows taken"), report(&tab).graph().unwrap().line.last().unwrap().1),
        ("9 0 9 9".into(), 0)
    );
    assert!(say(report(&tab).reading()).contains("Ann: "));
}

#[test]
fn a_report_survives_a_reload_in_either_order_of_seats_and_goes_with_its_match() {
    let mut tab = as_ann();
    let before = report(&tab).graph().unwrap().line;
    tab.reload();
    tab.go(Route::Report(Lineup::new(bo_and_ann(1).with_first_seat(1), None), 0));
    assert_eq!((tab.requests.len(), report(&tab).graph().unwrap().line), (0, before));

    tab.open_page(Page::Analysis);
    tab.command::<Analysis>(analysis::Command::Remove(0));
    assert_eq!((waiting_rounds(&tab), tab.device.entries::<StoredReport>().len()), (0, 1));
    tab.command::<Analysis>(analysis::Command::Delete(0));
    assert!(tab.device.entries::<StoredReport>().is_empty());
}

#[test]
fn someone_elses_link_leaves_nothing_behind() {
    let mut tab = Tab::open(&FakeDevice::with(&[]), &format!("#m={}", bo_and_ann(1).encode().unwrap()));
    tab.answer_all();
    tab.command::<Report>(Command::PlayAgain);
    assert!(
        !tab.screen::<MomentScreen>().is_own
            && waiting_rounds(&tab) == 0
            && tab.device.entries::<StoredReport>().is_empty()
    );
}

#[test]
fn lost_rounds_are_kept_once_a_stored_match_is_claimed_wherever_that_is_done() {
    let mut tab = Tab::new();
    tab.drop_matches([bo_and_ann(1)]);
    tab.answer_all();
    tab.command::<Report>(Command::Watch);
    tab.command::<Viewer>(viewer::Command::Claim(Some(1)));
    tab.back();
    assert_eq!(waiting_rounds(&tab), 1);

    let mut linked = Tab::open(&tab.device, &format!("#m={}", bo_and_ann(11).encode().unwrap()));
    linked.answer_all();
    assert_eq!((report(&linked).summary().len(), waiting_rounds(&linked)), (2, 1));
}

#[test]
fn the_report_rests_under_another_screen_and_after_a_failure() {
    let mut tab = Tab::new();
    tab.drop_matches([bo_and_ann(1)]);
    tab.command::<Report>(Command::Watch);
    tab.answer();
    assert!(tab.requests.is_empty());
    tab.back();
    tab.requests.clear();
    tab.event(Event::Engine(Reply::Failed));
    assert!(report(&tab).has_failed() && tab.requests.is_empty());
    tab.command::<Report>(Command::GoOn);
    tab.answer_all();
    assert_eq!(report(&tab).summary().len(), 2);
}

#[test]
fn the_review_opens_at_the_moment_with_the_opponents_board_at_that_instant() {
    let mut tab = as_ann();
    tab.command::<Report>(Command::Seek(5500));
    tab.command::<Report>(Command::Review(1));
    tab.answer_all();
    let review = tab.screen::<Review>();
    let (name, rival) = review.rival.as_ref().unwrap();
    assert_eq!(
        (review.shown, say(name.clone()), rival.state().time(), rival.state().pieces()),
        (5, "Bo".into(), 5000, 6)
    );
    assert_eq!(review.turns[5].duration(), 1000);
}

#[test]
fn a_moment_brings_its_garbage_on_time_and_leads_on_to_the_bot_at_the_winners_pace() {
    let mut tab = as_ann();
    tab.command::<Report>(Command::PlayAgain);
    assert!(tab.state().time() < 10_100);
    while tab.state().time() < 10_100 {
        assert_eq!(tab.state().modern().unwrap().incoming(), 0);
        tab.elapse(100);
    }
    assert_eq!(
        tab.state().modern().unwrap().batches().map(|batch| (batch.lines, batch.hole)).collect::<Vec<_>>(),
        [(9, 0)]
    );

    // Standing still is no way to survive it.
    tab.elapse(8000);
    assert_eq!(
        say(tab.screen::<MomentScreen>().status().unwrap().message),
        "Now cancel or take the rows that are still waiting."
    );
    tab.press("KeyR");
    survive(&mut tab);
    assert_eq!((tab.screen::<MomentScreen>().attempt.has_survived, waiting_rounds(&tab)), (Some(true), 1));
    let board = tab.state().board().clone();
    tab.look();
    tab.command::<MomentScreen>(moment::Command::PlayOn);
    assert_eq!(
        (tab.screen::<Versus>().standing.bot_settings().level().pace, tab.state().board()),
        (800, &board)
    );
}

#[test]
fn a_lost_round_joins_the_players_mistakes_until_it_is_survived_at_the_first_try() {
    let mut tab = as_ann();
    let mut other = Tab::new();
    other.import(&tab.export().to_string());
    assert_eq!((waiting_rounds(&tab), waiting_rounds(&other)), (1, 1));

    tab.go_to_menu();
    tab.open_page(Page::Puzzles);
    survive(&mut tab);
    tab.look();
    tab.command::<MomentScreen>(moment::Command::Next);
    assert!(tab.is_at_menu() && waiting_rounds(&tab) == 0);
    tab.drop_matches([bo_and_ann(1)]);
    tab.answer_all();
    assert_eq!(waiting_rounds(&tab), 0);
}

fn insights_of_three_matches() -> Tab {
    let mut tab = Tab::new();
    tab.drop_matches([1, 11, 21].map(bo_and_ann));
    tab.command::<Analysis>(analysis::Command::SetNames("ann".into()));
    tab.open_page(Page::Insights);
    tab
}

#[test]
fn insights_makes_reports_in_the_background_can_be_stopped_and_goes_on_after_a_reload() {
    let mut tab = insights_of_three_matches();
    assert_eq!(tab.screen::<Insights>().rounds_left(), 6);
    tab.command::<Insights>(insights::Command::Stop);
    tab.answer_all();
    assert_eq!((tab.screen::<Insights>().rounds_left(), tab.screen::<Insights>().games_left()), (5, 6));

    tab.reload();
    tab.open_page(Page::Insights);
    assert_eq!(tab.screen::<Insights>().rounds_left(), 5);
    tab.answer_all();
    tab.reload();
    tab.open_page(Page::Insights);
    assert!(tab.requests.iter().all(|(_, request)| !matches!(request, Request::Analyse { .. })));
    assert_eq!(tab.screen::<Insights>().rounds.by_cause.iter().flatten().count(), 3);
}

#[test]
fn insights_sets_wins_against_losses_and_names_each_examples_match_and_round() {
    let mut tab = insights_of_three_matches();
    tab.answer_all();
    let screen = tab.screen::<Insights>();
    let [bo] = &screen.rounds.by_opponent[..] else { panic!("there is one opponent") };
    assert_eq!((say(bo.name.clone()), bo.won, bo.lost, screen.is_strong), ("Bo".into(), 3, 3, true));
    assert_eq!(say(screen.name_round(screen.rounds.by_cause[0][0].0).0), "vs Bo · Round 1");
    assert!(say(screen.name_example(screen.findings[0].examples[0]).0).starts_with("vs Bo · Round "));

    tab.command::<Insights>(insights::Command::ShowRound(0, 0));
    assert_eq!(report(&tab).report().cause(report(&tab).round).unwrap().0, 1);
    tab.back();
    tab.command::<Insights>(insights::Command::DrillCause(0));
    assert!(tab.screen::<MomentScreen>().is_own);
    tab.back();

    tab.command::<Insights>(insights::Command::SetFilter(Filter { mode: Some(Mode::Sprint), days: None }));
    assert!(tab.screen::<Insights>().rounds.lost == 0 && tab.screen::<Insights>().findings.is_empty());
    tab.back();
    tab.device.skew.set(2 * 86_400_000);
    tab.open_page(Page::Insights);
    for (days, rounds) in [(1, 0), (7, 3)] {
        tab.command::<Insights>(insights::Command::SetFilter(Filter { mode: None, days: Some(days) }));
        assert_eq!(
            (tab.screen::<Insights>().rounds.lost, tab.screen::<Insights>().shown().count()),
            (rounds, 2 * rounds)
        );
    }
}

#[test]
fn practice_sets_the_garbage_that_is_waiting_as_an_edit() {
    let mut tab = Tab::new();
    tab.play(Mode::Practice);
    let incoming = |tab: &Tab| tab.state().modern().unwrap().incoming();
    for (typed, rows, is_refused) in [(" 6 ", 6, false), ("41", 6, true), ("x", 6, true), ("", 0, false)] {
        tab.command::<Practice>(practice::Command::SetGarbage(typed.into()));
        assert_eq!(
            (incoming(&tab), tab.notice().starts_with("Garbage must be")),
            (rows, is_refused),
            "{typed}"
        );
    }
    tab.event(Event::Command(crate::Command::Control(Control::Undo)));
    tab.command::<Practice>(practice::Command::SetHold("T".into()));
    tab.press("Space");
    assert_eq!((tab.state().board().grey_rows(), incoming(&tab), tab.app.depth()), (6, 0, 1));
}

#[test]
fn the_first_stored_report_and_lost_round_open_whole() {
    let sample: serde_json::Value = include_str!("../../../../tests/samples/report-1.json").parse().unwrap();
    let stored: StoredReport = serde_json::from_value(sample["report"].clone()).unwrap();
    assert_eq!(serde_json::json!(stored), sample["report"]);
    let coach = sample["coach"].to_string();
    let mut tab = Tab::open(
        &FakeDevice::with(&[("coach", &coach), ("matches", r#"{"version":1,"names":["Ann"]}"#)]),
        "",
    );
    tab.open_page(Page::Puzzles);
    assert_eq!(
        (tab.screen::<MomentScreen>().attempts, tab.export()["coach"]["lostRounds"].clone()),
        (0, sample["coach"]["lostRounds"].clone())
    );
}
