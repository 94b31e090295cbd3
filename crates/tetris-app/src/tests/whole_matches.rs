//! Matches as records: kept, watched, played on from and imported.

use tetris_core::modern::Scoring;
use tetris_core::{Action, Game, MatchRecord, Mode, Player, Round, Setup};
use tetris_play::model::Model;
use tetris_play::words::Message;

use super::english;
use super::tab::Tab;
use crate::context::route::Route;
use crate::engine::upload::{ImportError, ImportResult, Upload};
use crate::screens::Page;
use crate::screens::analysis::{self, Analysis};
use crate::screens::records::{self, Records};
use crate::screens::report::{self, Report};
use crate::screens::result::{self, ResultScreen};
use crate::screens::review::Review;
use crate::screens::versus::Versus;
use crate::screens::viewer::{Command, ShownMatch, Viewer};
use crate::stats::lineup::Lineup;
use crate::store::Store;
use crate::store::choice::Choice;
use crate::store::coach::Coach;
use crate::{Clip, Event};

fn say(message: Message) -> String {
    message.say(&*english())
}

pub fn showing(tab: &Tab) -> &ShownMatch {
    tab.screen::<Viewer>().showing.as_ref().unwrap()
}

fn pieces(tab: &Tab) -> Vec<u32> {
    tab.screen::<Viewer>().game.seats().iter().map(|seat| seat.state().pieces()).collect()
}

pub fn status(tab: &Tab) -> String {
    tab.screen::<Analysis>().status(tab.app.context()).map(|status| say(status.message)).unwrap_or_default()
}

/// In each round that has games, Ann drops a piece every second until she has lost, and Bo one every four.
pub fn ann_and_bo(seed: u32) -> MatchRecord {
    let game = |seed, gap, end: Option<u32>| {
        let mut game = Game::new(Setup::new(Mode::Versus, seed).validate().unwrap());
        for time in (gap..end.unwrap_or(60_000)).step_by(gap as usize) {
            game.tap(Action::HardDrop, time);
        }
        game.key(Action::Left, true, game.state().time());
        game.tick(end.unwrap_or(0));
        game.replay().clone()
    };
    let round = |seed| {
        let ann = game(seed, 1000, None);
        let bo = game(seed, 4000, Some(ann.end()));
        Round::new(vec![ann, bo], Some(1))
    };
    let rounds = vec![round(seed), Round::new(Vec::new(), Some(0)), round(seed + 1)];
    MatchRecord::new(vec![Player::named("Ann"), Player::named("Bo")], rounds).unwrap()
}

fn file(name: &str, bytes: u64) -> Event {
    Event::FilesGiven(vec![Upload::File { id: 0, name: name.into(), bytes }])
}

/// Goes from a match's report to its boards.
pub fn watch(tab: &mut Tab) {
    tab.command::<Report>(report::Command::Watch);
}

fn import(tab: &mut Tab, record: MatchRecord) {
    tab.drop_matches([record]);
    tab.requests.clear();
    watch(tab);
}

fn lose_round(tab: &mut Tab) {
    tab.answer();
    tab.elapse(1200);
    tab.top_out();
    tab.elapse(1700);
}

#[test]
fn a_series_is_one_match_even_across_a_reload_and_its_result_has_both_sides() {
    let mut tab = Tab::new();
    tab.choose(Mode::Versus, Choice::Scoring, 1);
    tab.play(Mode::Versus);
    lose_round(&mut tab);
    tab.reload();
    tab.go_on(Mode::Versus);
    lose_round(&mut tab);

    let lineup = tab.screen::<ResultScreen>().details.lineup.clone().unwrap();
    assert_eq!((say(lineup.title()), lineup.record.wins()), ("You – Bot 3".into(), vec![0, 2]));
    let games: Vec<_> = lineup.record.rounds().iter().flat_map(|round| &round.games).collect();
    assert!(games.len() == 4 && games.iter().all(|game| game.config().setup().scoring == Scoring::LEAGUE));
    assert!(lineup.figures(0).iter().all(|row| row.values.len() == 2));

    tab.command::<ResultScreen>(result::Command::CopyLink);
    let Some(Clip::Link(fragment)) = tab.copied.clone() else { panic!("no link was copied") };
    let mut friend = Tab::open(&Tab::new().device, &format!("#{fragment}"));
    watch(&mut friend);
    assert_eq!(showing(&friend).lineup.record, lineup.record);
    assert_eq!(say(showing(&friend).lineup.title()), "Player 1 – Bot 3");

    tab.go_to_menu();
    tab.go(Route::Analysis(Vec::new()));
    assert_eq!(tab.screen::<Analysis>().matches.listed.len(), 1);
    tab.open_page(Page::Records);
    tab.command::<Records>(records::Command::Watch(0));
    assert_eq!((showing(&tab).round, say(showing(&tab).lineup.name(0))), (1, "You".into()));
}

#[test]
fn the_boards_keep_in_step_from_either_side_and_play_goes_on_to_the_next_round_that_has_games() {
    let mut tab = Tab::new();
    tab.go(Route::Match(Lineup::new(ann_and_bo(1), None), 0));
    tab.elapse(4500);
    assert_eq!(pieces(&tab), [4, 1]);
    tab.command::<Viewer>(Command::Seek(8000));
    tab.command::<Viewer>(Command::ShowSeat(1));
    assert_eq!((pieces(&tab), tab.screen::<Viewer>().game.clock().is_paused()), (vec![2, 8], true));
    tab.command::<Viewer>(Command::Previous);
    assert_eq!(pieces(&tab), [1, 4]);

    tab.command::<Viewer>(Command::Seek(u32::MAX));
    tab.command::<Viewer>(Command::Toggle);
    assert_eq!((showing(&tab).round, pieces(&tab)), (2, vec![0, 0]));
    assert_eq!(showing(&tab).lineup.score(1, 2), "1–1");
}

#[test]
fn play_from_here_gives_the_bot_the_other_board_even_at_the_end_of_a_round() {
    for (seat, time) in [(0, 5000), (0, u32::MAX), (1, u32::MAX)] {
        let mut tab = Tab::new();
        tab.go(Route::Match(Lineup::new(ann_and_bo(1), None), 0));
        tab.command::<Viewer>(Command::ShowSeat(seat));
        tab.command::<Viewer>(Command::Seek(time));
        tab.command::<Viewer>(Command::TakeOver);
        let versus = tab.screen::<Versus>();
        let (own, rival) = (versus.round.own().state(), versus.rival().state());
        assert!(own.is_playing() && rival.is_playing() && own.pieces() > 0 && rival.pieces() > 0);
        assert_eq!(own.pieces() > rival.pieces(), seat == 0);
        assert!(own.board().stack_height().max(rival.board().stack_height()) <= 14);
        assert!(!rival.down().has(Action::Left));
    }
}

#[test]
fn the_player_says_once_which_name_is_theirs_and_only_that_side_sets_puzzles() {
    let mut tab = Tab::new();
    import(&mut tab, ann_and_bo(1));
    assert!(showing(&tab).asks_name);
    tab.command::<Viewer>(Command::Claim(Some(1)));
    tab.reload();
    import(&mut tab, ann_and_bo(5));
    assert_eq!((showing(&tab).asks_name, showing(&tab).seat), (false, 1));

    for (seat, has_puzzles) in [(0, false), (1, true)] {
        tab.command::<Viewer>(Command::ShowSeat(seat));
        tab.command::<Viewer>(Command::Review);
        tab.answer_all();
        assert!(tab.screen::<Review>().is_complete());
        tab.back();
        let coach: Coach = Store::new(tab.device.clone()).load();
        assert_eq!(!coach.puzzles.is_empty(), has_puzzles);
    }

    tab.back();
    tab.back();
    tab.command::<Analysis>(analysis::Command::SetNames(" ANN， somebody ".into()));
    assert_eq!(tab.screen::<Analysis>().names, ["ANN", "somebody"]);
    tab.command::<Analysis>(analysis::Command::Open(1));
    watch(&mut tab);
    assert_eq!(showing(&tab).seat, 0);
}

#[test]
fn what_is_wrong_with_a_file_is_said_and_its_sound_rounds_open() {
    let mut tab = Tab::new();
    let why = ImportError { fault: "LinesDiffer".into(), details: vec!["3".into(), "4".into()] };
    for (events, words) in [
        (vec![file("a.ttrm", 60_000_000)], "The limit is 50 MB"),
        (vec![file("Config.TTC", 10)], "Import it in Settings"),
        (vec![file("a.ttrm", 10), Event::Imported(None)], "could not be read"),
        (vec![file("a.ttrm", 10), Event::Imported(Some(ImportResult::Refused(why.clone())))], "has 3 lines"),
    ] {
        events.into_iter().for_each(|event| tab.event(event));
        assert!(status(&tab).contains(words), "{}", status(&tab));
        assert_eq!(tab.app.depth(), 1);
    }
    tab.event(file("a.ttrm", 10));
    tab.event(Event::Imported(Some(ImportResult::Match {
        record: ann_and_bo(1),
        date: None,
        left_out: vec![(1, why)],
    })));
    assert!(tab.notice().starts_with("Round 2 is left out. Played through, the game has 3 lines"));
    watch(&mut tab);
    assert_eq!(pieces(&tab).len(), 2);
}

#[test]
fn the_end_of_a_round_has_its_score_and_its_winner() {
    let mut tab = Tab::new();
    import(&mut tab, ann_and_bo(1));
    let standing = |tab: &Tab| {
        tab.screen::<Viewer>().standing().map(|(score, winner)| (score, winner.map(say))).unwrap()
    };
    assert_eq!(standing(&tab), ("0–0".into(), None));
    tab.command::<Viewer>(Command::Seek(u32::MAX));
    assert_eq!(standing(&tab), ("0–1".into(), Some("Bo won the round".into())));
    tab.command::<Viewer>(Command::Toggle);
    assert_eq!(standing(&tab), ("1–1".into(), None));
    tab.command::<Viewer>(Command::Seek(u32::MAX));
    assert_eq!(standing(&tab), ("1–2".into(), Some("Bo won the round".into())));
}

#[test]
fn a_round_that_was_played_on_from_someone_elses_sets_no_record() {
    for claim in [None, Some(0)] {
        let mut tab = Tab::new();
        import(&mut tab, ann_and_bo(1));
        tab.command::<Viewer>(Command::Claim(claim));
        tab.command::<Viewer>(Command::Seek(5000));
        tab.command::<Viewer>(Command::TakeOver);
        lose_round(&mut tab);
        assert!(tab.screen::<ResultScreen>().details.comparison.is_none());
        assert!(tab.device.document("history").is_null());
    }
}

#[test]
fn bots_of_one_level_are_told_apart_and_only_those_who_finish_a_race_have_a_time() {
    let game = |pieces: usize| {
        let board = vec!["XXX....XXX".into()];
        let setup = Setup { goal: Some(1), board, queue: "I".into(), ..Setup::new(Mode::Sprint, 1) };
        let mut game = Game::new(setup.validate().unwrap());
        (0..pieces).for_each(|_| game.tap(Action::HardDrop, 2000));
        game.tick(2000);
        game.replay().clone()
    };
    let players = [3, 4, 3].map(Player::bot).into();
    let record =
        MatchRecord::new(players, vec![Round::new(vec![game(1), game(0), game(0)], Some(0))]).unwrap();
    let lineup = Lineup::new(record, None);
    assert_eq!(say(lineup.title()), "Bot 3 #1 – Bot 4 – Bot 3 #2");
    let rows: Vec<_> =
        lineup.figures(0).into_iter().take(2).map(|row| say(Message::Joined(" ", row.values))).collect();
    assert_eq!(rows, ["0:02.000 – –", "0 1 1"]);
}

#[test]
fn a_saved_match_opens_as_a_file_and_goes_along_in_an_export() {
    let mut tab = Tab::new();
    import(&mut tab, ann_and_bo(1));
    tab.command::<Viewer>(Command::Claim(Some(0)));
    tab.command::<Viewer>(Command::SaveFile);
    let saved = format!("\u{feff}{}\r\n", tab.download);
    tab.go_to_menu();

    let mut other = Tab::new();
    other.import(&tab.export().to_string());
    other.event(file("fangkuai-match.txt", 10));
    assert_eq!(
        (other.screen::<Analysis>().matches.listed.len(), other.screen::<Analysis>().names.len()),
        (1, 1)
    );
    other.event(Event::Imported(Some(crate::context::link::read_file(&saved))));
    watch(&mut other);
    assert_eq!(showing(&other).lineup.record, ann_and_bo(1));

    let mut fresh = Tab::new();
    for _ in 0..3 {
        fresh.event(file("fangkuai-match.txt", 10));
        fresh.event(Event::Imported(Some(crate::context::link::read_file(&saved))));
    }
    fresh.command::<Report>(report::Command::Review(0));
    assert_eq!(fresh.screen::<Review>().caption.clone().map(say).unwrap(), "Ann · Round 1");
    fresh.back();
    fresh.back();
    assert_eq!((fresh.screen::<Analysis>().matches.listed.len(), fresh.app.depth()), (1, 1));
}
