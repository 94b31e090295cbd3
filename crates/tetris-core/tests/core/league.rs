//! The rows of attack rules, against the words that define them.

use proptest::prelude::*;
use tetris_core::modern::{Chain, Duel, LockResult, Multiplier, Scoring, Spin};
use tetris_core::{Action, Config, Event, Game, Mode, Replay, Setup};

use crate::support;

fn league(setup: Setup, streak: u32) -> Config {
    Setup { scoring: Scoring::LEAGUE, streak, ..setup }.validate().unwrap()
}

fn position(mode: Mode, board: &[&str], queue: &str) -> Setup {
    Setup { board: board.iter().map(|&row| row.into()).collect(), queue: queue.into(), ..Setup::new(mode, 1) }
}

/// A flat I, dropped where it appears, clears a single and leaves a cell.
const SINGLE: [&str; 2] = ["J.........", "JJJ....JJJ"];

fn parts(scoring: Scoring, combo: u32, streak: u32, result: LockResult, time: u32) -> [u32; 5] {
    scoring.attack(&mut Chain { combo, streak }, result, scoring.multiplier(time)).parts()
}

fn outcomes() -> impl Strategy<Value = LockResult> {
    let spins = prop::sample::select(&[Spin::None, Spin::Mini, Spin::Full][..]);
    (1..=4u32, spins, any::<[bool; 2]>())
        .prop_filter("a T clears three lines at most", |&(lines, spin, _)| (lines, spin) != (4, Spin::Full))
        .prop_map(|(lines, spin, [perfect, cleared_grey])| LockResult { lines, spin, perfect, cleared_grey })
}

/// With floats, as the rules are written. Nudged up, so that a whole number is not rounded down past itself.
fn as_written(combo: u32, streak: u32, result: LockResult, time: u32) -> [u32; 5] {
    let floor = |number: f64| (number + 1e-9) as u32;
    let multiplier = 1.0 + 0.008 * (f64::from(time) / 1000.0 - 180.0).max(0.0);
    let is_quad_or_spin = result.lines == 4 || result.spin != Spin::None;
    let is_hard = is_quad_or_spin || result.perfect;
    let surge = if !is_hard && streak >= 5 { floor(f64::from(streak - 1) * multiplier) } else { 0 };
    let third = (f64::from(surge) / 3.0).round() as u32;
    let table = if result.spin == Spin::Full { [2.0, 4.0, 6.0, 0.0] } else { [0.0, 1.0, 2.0, 4.0] };
    let base = table[result.lines as usize - 1] + f64::from(u32::from(is_hard && streak > 0));
    let least = if combo >= 2 { (1.25 * f64::from(combo)).ln_1p() } else { 0.0 };
    let own = floor((base * (1.0 + f64::from(combo) / 4.0)).max(least) * multiplier);
    let perfect = if result.perfect { floor(5.0 * multiplier) } else { 0 };
    [third, third, surge - 2 * third, own + u32::from(is_quad_or_spin && result.cleared_grey), perfect]
}

proptest! {
    #![proptest_config(support::seeded(4000))]

    #[test]
    fn league_attack_is_what_its_formulas_give(
        combo in 0..25u32,
        streak in 0..30u32,
        result in outcomes(),
        time in prop_oneof![0..180_000u32, 180_000..900_000u32, (180..900u32).prop_map(|seconds| seconds * 1000)],
    ) {
        prop_assert_eq!(parts(Scoring::LEAGUE, combo, streak, result, time), as_written(combo, streak, result, time));
    }

    #[test]
    fn the_standard_scoring_asks_only_whether_there_is_a_streak(combo in 0..25u32, streak in 0..30u32, result in outcomes()) {
        let [(long, after_long), (short, after_short)] = [streak, streak.min(1)].map(|streak| {
            let mut chain = Chain { combo, streak };
            (Scoring::STANDARD.attack(&mut chain, result, Multiplier::ONE), (chain.combo, chain.is_back_to_back()))
        });
        prop_assert_eq!(long, short);
        prop_assert_eq!(after_long, after_short);
    }
}

#[test]
fn in_season_1_a_streak_is_worth_more_as_it_grows() {
    let quad = LockResult { lines: 4, ..LockResult::default() };
    let attacks = [0, 1, 2, 3, 7, 8, 23, 24].map(|streak| parts(Scoring::SEASON_1, 0, streak, quad, 0)[3]);
    assert_eq!(attacks, [4, 5, 5, 6, 6, 7, 7, 8]);
}

#[test]
fn a_piece_that_cannot_move_spins_only_under_league_scoring() {
    let setup = position(Mode::Practice, &["JJJ..JJJJJ", "JJJJ..JJJJ", "JJJJJJJJJ."], "Z");
    for (config, spin) in [(league(setup.clone(), 0), Spin::Mini), (setup.validate().unwrap(), Spin::None)] {
        let mut game = Game::new(config);
        [Action::Right, Action::RotateCcw].into_iter().for_each(|action| game.tap(action, 0));
        (0..20).for_each(|_| game.tap(Action::SoftDrop, 0));
        [Action::RotateCcw, Action::HardDrop].into_iter().for_each(|action| game.tap(action, 0));
        let clear = game.state().last_lock().unwrap().clear;
        assert_eq!((clear.lines, clear.spin), (2, spin));
    }
}

#[test]
fn a_surge_arrives_in_three_parts_and_a_long_part_as_several() {
    for (streak, expected) in [(9, vec![3, 3, 2]), (127, vec![40, 2, 40, 2, 40, 2])] {
        let mut duel = Duel::new([0, 1].map(|_| league(position(Mode::Versus, &SINGLE, "I"), streak)));
        duel.act(|[first, _]| first.tap(Action::HardDrop, 0));
        let lines = duel.games()[1].replay().inputs().iter().filter_map(|input| match input.event {
            Event::Garbage { lines, .. } => Some(lines),
            _ => None,
        });
        assert_eq!(lines.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn only_in_the_first_fourteen_pieces_does_an_attack_cancel_twice() {
    for (pieces_before, left) in [(13, 10 - 2 * 4), (14, 10 - 4)] {
        let queue = format!("{}I", "O".repeat(pieces_before));
        let mut game = Game::new(league(position(Mode::Practice, &SINGLE, &queue), 5));
        for piece in 0..pieces_before {
            let side = [Action::Left, Action::Right][piece % 2];
            [side; 4].into_iter().chain([Action::HardDrop]).for_each(|action| game.tap(action, 0));
        }
        game.receive(10, 0, 0).unwrap();
        game.tap(Action::HardDrop, 0);
        let modern = game.state().modern().unwrap();
        assert_eq!((modern.attack(), modern.sent(), modern.incoming()), (4, 0, left));
    }
}

#[test]
fn only_a_game_that_uses_an_option_has_the_second_format() {
    let label = |config: Config| Replay::new(config).encode().unwrap()[..4].to_owned();
    assert_eq!(label(league(Setup::new(Mode::Versus, 1), 0)), "fk2-");
    let ignored = league(Setup::new(Mode::Marathon, 1), 3);
    assert_eq!(ignored.setup().streak, 1);
    assert_eq!(label(ignored), "fk1-");
}

#[test]
fn a_position_takes_its_scoring_and_its_streak_into_practice() {
    let game = Game::new(league(Setup::new(Mode::Versus, 1), 7));
    let state = game.state();
    let practice = Game::new(state.practice_setup().validate().unwrap());
    assert_eq!(practice.state().config().setup().scoring, Scoring::LEAGUE);
    assert_eq!(practice.state().modern().unwrap().chain().streak, 7);
}
