//! The search, through the public interface.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tetris_bot::{Bitboard, Evaluation, Line, MAX_NODES, NODES_IN_VIEW, Position, Search, Weights};
use tetris_core::modern::{Clear, Spin, Tetromino};
use tetris_core::{Game, Mode, Setup};

fn game(board: &str, queue: &str) -> Game {
    let board = board.split_terminator('/').map(String::from).collect();
    Game::new(Setup { board, queue: queue.into(), ..Setup::new(Mode::Versus, 1) }.validate().unwrap())
}

fn position(board: &str, queue: &str) -> Position {
    Position::of(game(board, queue).state()).unwrap()
}

fn best(position: &Position, weights: &Weights) -> Line {
    Search::new(position, weights).think(20_000).best().unwrap()
}

fn clears(position: &Position, line: &Line) -> Vec<Clear> {
    let mut position = position.clone();
    line.placements.iter().map_while(|&placement| position.play(placement)).collect()
}

/// Only what the moves earn, so that a line's value can be checked by adding up.
const SUM: Weights = Weights {
    lines: [0; 5],
    attack: 1,
    discount: 1024,
    path_weight: 0,
    evaluation: Evaluation::Nothing,
    ..Weights::VERSUS
};

#[test]
fn it_spins_a_t_into_a_slot() {
    let position = position("XXXX....../XXX...XXXX/XXXX.XXXXX", "TOSZOL");
    let clears = clears(&position, &best(&position, &Weights::VERSUS));
    assert!(clears.iter().any(|clear| (clear.spin, clear.lines) == (Spin::Full, 2)), "{clears:?}");
}

#[test]
fn it_holds_to_make_a_perfect_clear() {
    let position = position("XXXXXX..../XXXXXX....", "SJJZTO");
    let clears = clears(&position, &best(&position, &Weights::VERSUS));
    assert!(clears[1].perfect, "{clears:?}");
}

#[test]
fn it_keeps_a_combo_going() {
    let mut position = position(&"XXXXXXXX../".repeat(14), "OLJSZT");
    position.chain.combo = 9;
    let clears = clears(&position, &best(&position, &Weights::VERSUS));
    assert!(clears[..4].iter().all(|clear| clear.lines > 0), "{clears:?}");
}

#[test]
fn it_clears_at_once_when_garbage_would_top_it_out() {
    let mut position = position(&("XXXXXXXXX./".repeat(3) + &"X.XXXXXXXX/".repeat(11)), "OISZLJ");
    let hoarder = Weights { lines: [0, -9000, -9000, -9000, -9000], ..SUM };
    assert_eq!(clears(&position, &best(&position, &hoarder))[0].lines, 0);
    position.incoming = 8;
    assert!(clears(&position, &best(&position, &hoarder))[0].lines > 0);
}

#[test]
fn the_weights_set_the_aim() {
    let position = position("XXXXX.XXXX/XXXXX.XXXX", "LOSZJT");
    assert!(clears(&position, &best(&position, &Weights::DIG))[0].lines > 0);
    let hoarder = Weights { dug: -50_000, ..Weights::DIG };
    assert_eq!(clears(&position, &best(&position, &hoarder))[0].lines, 0);
}

#[test]
fn a_given_first_move_is_kept_and_valued() {
    let position = position("XXXX....../XXX...XXXX/XXXX.XXXXX", "TOSZOL");
    let best = best(&position, &Weights::VERSUS);
    let (worst, _) = *Search::new(&position, &Weights::VERSUS).first_move_values().last().unwrap();
    let line = Search::new(&position, &Weights::VERSUS).among(&[worst]).think(20_000).best().unwrap();
    assert_eq!(line.placements[0], worst);
    assert!(line.value < best.value - 1000);
}

#[test]
fn with_no_move_there_is_no_line() {
    let blocked = Position::new(Bitboard::from_rows([0x1ff; 22]), [Tetromino::T, Tetromino::O]);
    let no_piece = Position { hold: Some(Tetromino::T), ..Position::new(Bitboard::EMPTY, []) };
    for position in [blocked, no_piece] {
        assert_eq!(Search::new(&position, &Weights::VERSUS).think(1000).best(), None);
    }
}

#[test]
fn no_budget_takes_it_past_its_limit() {
    let nodes = Search::new(&position("", ""), &SUM).think(u32::MAX).nodes();
    assert!((MAX_NODES..MAX_NODES + 300).contains(&nodes));
}

#[test]
fn with_a_bag_to_count_a_large_budget_looks_past_the_pieces_in_view() {
    let mut changed = 0;
    for seed in 0..12 {
        let game = Game::new(Setup::new(Mode::Dig, seed).validate().unwrap());
        let position = Position::of(game.state()).unwrap();
        let mut search = Search::new(&position, &Weights::DIG);
        let in_view = search.think(NODES_IN_VIEW).best().unwrap();
        let beyond = search.think(NODES_IN_VIEW + 5000).think(80_000).best().unwrap();
        assert_eq!(Search::new(&position, &Weights::DIG).think(80_000).best().as_ref(), Some(&beyond));
        assert_eq!(
            beyond.placements.len(),
            in_view.placements.len(),
            "a line has only pieces that are known"
        );
        changed += u32::from(beyond.placements[0] != in_view.placements[0]);
    }
    assert!(changed > 0);
}

fn positions() -> impl Strategy<Value = Position> {
    let piece = || prop::sample::select(&Tetromino::ALL[..]);
    let rows = prop::collection::vec(0..Bitboard::FULL_ROW, 0..=20);
    (rows, prop::collection::vec(piece(), 1..14), prop::option::of(piece()), any::<(bool, bool)>(), 0..15u32)
        .prop_map(|(rows, queue, hold, (can_hold, b2b), combo)| Position {
            hold,
            can_hold: can_hold || hold.is_none(),
            chain: tetris_core::modern::Chain { combo, streak: b2b.into() },
            ..Position::new(Bitboard::from_rows(rows), queue)
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_line_is_legal_and_earns_its_value(mut position in positions()) {
        let line = Search::new(&position, &Weights { top_out: 0, ..SUM }).think(2000).best().unwrap();
        let mut attack = 0;
        for placement in line.placements {
            prop_assert!(position.placements().contains(&placement));
            attack += position.play(placement).unwrap().attack;
        }
        prop_assert_eq!(line.value, attack as i32);
    }

    #[test]
    fn stopping_on_the_way_changes_nothing(position in positions(), stops in prop::collection::vec(0..3000u32, 0..5)) {
        let mut stopped = Search::new(&position, &Weights::VERSUS);
        for stop in stops {
            prop_assert!(stopped.think(stop).best().is_some());
        }
        prop_assert_eq!(stopped.think(3000).best(), Search::new(&position, &Weights::VERSUS).think(3000).best());
    }

    #[test]
    fn any_board_and_any_garbage_can_be_searched(
        position in positions(),
        rows in prop::collection::vec(prop_oneof![Just(0), Just(0x303), Just(0x3ff), 0..0x400u16], 0..=40),
        counts in any::<[u32; 3]>(),
    ) {
        let mut position = Position { board: Bitboard::from_rows(rows), incoming: counts[0], grey_rows: counts[1], ..position };
        position.chain.combo = counts[2];
        for weights in [Weights::VERSUS, Weights::POINTS, Weights::DIG] {
            let first = Search::new(&position, &weights).think(1000).best().map(|line| line.placements[0]);
            prop_assert_eq!(first.is_some_and(|first| position.placements().contains(&first)), !position.placements().is_empty());
        }
    }
}
