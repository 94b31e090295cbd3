//! The move generator, against the plain search and the core's own rules.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tetris_bot::{Bitboard, Fall, Movement, Moves, Placement};
use tetris_core::modern::{Kicks, Scoring, Spin, Spins, Tetromino};
use tetris_core::{Action, Game, Mode, Setup};

/// Noise of any height and density, which holds far stranger kicks than a real stack.
fn boards() -> impl Strategy<Value = Bitboard> {
    let heights = prop_oneof![4 => 0..10usize, 4 => 10..23usize, 1 => 23..=40usize];
    (heights, 0.05..0.5).prop_flat_map(|(height, density)| {
        let row = prop::array::uniform10(prop::bool::weighted(density));
        let row = row.prop_map(|cells| cells.iter().fold(0, |row, &filled| row << 1 | u16::from(filled)));
        prop::collection::vec(row.prop_filter("full", |&row| row != Bitboard::FULL_ROW), height)
            .prop_map(Bitboard::from_rows)
    })
}

fn moves() -> impl Strategy<Value = Moves> {
    (prop::sample::select(&Kicks::ALL[..]), any::<bool>())
        .prop_map(|(kicks, half_turns)| Moves { kicks, half_turns })
}

fn scorings() -> impl Strategy<Value = Scoring> {
    prop::sample::select(&Scoring::CHOICES[..])
}

fn listed(movement: Movement, board: &Bitboard, piece: Tetromino) -> Vec<Placement> {
    let mut list = Vec::new();
    movement.generate(board, piece, &mut list);
    list
}

fn set(placements: impl IntoIterator<Item = Placement>) -> HashSet<Placement> {
    placements.into_iter().collect()
}

fn play(board: &Bitboard, piece: Tetromino, (kicks, scoring): (Kicks, Scoring), keys: &[Action]) -> Game {
    let (board, queue) = (board.to_board().rows(), piece.letter().into());
    let setup = Setup { board, queue, kicks, scoring, ..Setup::new(Mode::Practice, 1) };
    let mut game = Game::new(setup.validate().unwrap());
    keys.iter().for_each(|&key| game.tap(key, 0));
    game
}

#[test]
fn keys_are_the_fewest_and_start_from_where_the_piece_is() {
    use Action::{HardDrop, Left, Right};
    let board = Bitboard::EMPTY.to_board();
    let target = Placement::from_corner(Tetromino::O, 0, 2, 0, Spin::None).unwrap();
    assert_eq!(Moves::default().keys(&board, target).unwrap(), [Left, Left, HardDrop]);
    let in_play = Tetromino::O.piece(0, 1, 7);
    assert_eq!(Moves::default().keys_from(&board, &in_play, target).unwrap(), [Right, HardDrop]);
    let in_the_air = Placement::from_corner(Tetromino::O, 0, 2, 1, Spin::None).unwrap();
    assert_eq!(Moves::default().keys(&board, in_the_air), None);
}

#[test]
fn a_piece_that_appears_stuck_spins_only_if_it_can_turn_back_in() {
    let spins = |rows: [u16; 4], piece| {
        let board = Bitboard::from_rows([0x1ff; 19].into_iter().chain(rows.map(|open| 0x1ff & !open)));
        let mut found = listed(Movement::free(Moves::default(), Spins::Immobile), &board, piece);
        found.retain(|placement| Some(placement.with_spin(Spin::None)) == board.spawn(piece));
        found.into_iter().map(Placement::spin).collect::<Vec<_>>()
    };
    assert_eq!(spins([0, 0x30, 0x30, 0], Tetromino::O), [Spin::None]);
    assert_eq!(spins([0, 0x18, 0x30, 0], Tetromino::S), [Spin::None]);
    assert_eq!(spins([0x10, 0x18, 0x38, 0], Tetromino::S), [Spin::None, Spin::Mini]);
}

#[test]
fn raising_agrees_with_the_core() {
    for height in [0, 5, 38, 39] {
        let mut bits = Bitboard::from_rows(vec![0b1011; height]);
        let mut board = bits.to_board();
        assert_eq!(bits.raise(2, 4), board.push_grey_row(4) & board.push_grey_row(4));
        assert_eq!(bits, Bitboard::from(&board));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn it_finds_what_the_plain_search_finds(bits in boards(), moves in moves()) {
        let board = bits.to_board();
        for piece in Tetromino::ALL {
            let start = bits.spawn(piece).map(Placement::to_piece);
            let expected = start.map(|start| moves.placements_from(&board, &start)).unwrap_or_default();
            let found = moves.placements(&bits, piece);
            prop_assert_eq!(found.len(), expected.len(), "{:?}", piece);
            let cells: HashSet<_> = expected.iter().map(|placement| placement.cells()).collect();
            prop_assert_eq!(moves.count(&bits, piece) as usize, cells.len());
            prop_assert_eq!(set(found), set(expected));
        }
    }

    #[test]
    fn it_does_so_with_every_spin_and_under_instant_gravity(bits in boards(), moves in moves()) {
        let board = bits.to_board();
        for (spins, fall) in [(Spins::Immobile, Fall::ByRows), (Spins::Immobile, Fall::InstantGravity), (Spins::T, Fall::InstantGravity)] {
            let movement = Movement { fall, ..Movement::free(moves, spins) };
            for piece in Tetromino::ALL {
                let (found, expected) = (listed(movement, &bits, piece), movement.placements_by_keys(&board, piece));
                prop_assert_eq!(found.len(), expected.len(), "{:?} {:?}", piece, movement);
                prop_assert_eq!(set(found), set(expected));
            }
        }
    }

    #[test]
    fn every_instruction_set_gives_the_same_list(board in boards(), moves in moves(), scoring in scorings()) {
        for piece in Tetromino::ALL {
            let lists = moves.placements_by_instruction_set(scoring.spins, &board, piece);
            prop_assert!(lists.len() >= 2);
            for list in &lists[1..] {
                prop_assert_eq!(list, &lists[0]);
            }
        }
    }

    #[test]
    fn the_keys_lock_the_piece_so_in_a_game(bits in boards(), moves in moves(), scoring in scorings(), pick in any::<prop::sample::Index>()) {
        for piece in Tetromino::ALL {
            let mut placements = listed(Movement::free(moves, scoring.spins), &bits, piece);
            let Some(&random) = placements.get(pick.index(placements.len().max(1))) else { continue };
            placements.retain(|placement| placement.spin() != Spin::None);
            for target in placements.into_iter().take(2).chain([random]) {
                let keys = moves.keys_with(scoring.spins, &bits.to_board(), target).unwrap();
                let game = play(&bits, piece, (moves.kicks, scoring), &keys);
                let mut expected = bits;
                expected.place(target);
                prop_assert_eq!(Bitboard::from(game.state().board()), expected);
                prop_assert_eq!(game.state().last_lock().unwrap().clear.spin, target.spin());
            }
        }
    }

    #[test]
    fn placing_agrees_with_the_core(bits in boards(), holes in any::<u16>()) {
        // Rows that lack only the same few cells, so that some placements clear them.
        let nearly_full = Bitboard::FULL_ROW & !(3 << (holes % 9));
        let bits = Bitboard::from_rows([nearly_full; 3].into_iter().chain(bits.rows().iter().map(|row| row & nearly_full & holes)));
        for placement in Tetromino::ALL.into_iter().flat_map(|piece| Moves::default().placements(&bits, piece)) {
            let (mut bits, mut board) = (bits, bits.to_board());
            board.put(&placement.to_piece());
            prop_assert_eq!(u32::from(bits.place(placement)), board.clear_full_rows().count_ones());
            prop_assert_eq!(bits, Bitboard::from(&board));
        }
    }
}
