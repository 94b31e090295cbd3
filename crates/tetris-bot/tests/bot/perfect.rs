//! Perfect clears, against a search that prunes nothing, and in real games.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tetris_bot::perfect::*;
use tetris_bot::{Bitboard, Moves, Placement, Position};
use tetris_core::modern::Tetromino::{self, I, J, L, O, S, T, Z};
use tetris_core::modern::{Kicks, Scoring, Spin};
use tetris_core::{Action, Game, Mode, Setup};

use crate::support::{instant, played_by_keys, start};

const BUDGET: u64 = 1_000_000;

pub fn letters(pieces: &[Tetromino]) -> String {
    pieces.iter().map(|piece| piece.letter()).collect()
}

/// Tries everything, as a player holds, with no pruning and no memory.
fn can_clear(problem: &Problem, lines: usize) -> bool {
    let play = |piece, hold, queue: &[Tetromino]| {
        let placements = problem.moves.placements(&problem.board, piece).into_iter();
        placements.filter(|placement| placement.top() <= lines).any(|placement| {
            let hold_rule = match problem.hold_rule {
                HoldRule::Never => HoldRule::Never,
                _ => HoldRule::Allowed,
            };
            let mut next = Problem { queue: queue.to_vec(), hold, hold_rule, ..*problem };
            let cleared = usize::from(next.board.place(placement));
            cleared == lines || can_clear(&next, lines - cleared)
        })
    };
    let may_hold = problem.hold_rule == HoldRule::Allowed;
    match (problem.hold, &problem.queue[..]) {
        (_, [current, rest @ ..]) if play(*current, problem.hold, rest) => true,
        (Some(held), [current, rest @ ..]) => may_hold && play(held, Some(*current), rest),
        (Some(held), []) => may_hold && play(held, None, &[]),
        (None, [current, next, rest @ ..]) => may_hold && play(*next, Some(*current), rest),
        (None, _) => false,
    }
}

/// Plays the solution by its keys in a real game, and says whether that ends in a perfect clear.
fn clears_in_a_game(problem: &Problem, solution: &Solution) -> bool {
    let setup = Setup {
        board: problem.board.to_board().rows(),
        queue: letters(&problem.queue),
        hold: problem.hold.map(Tetromino::letter),
        kicks: problem.moves.kicks,
        ..Setup::new(Mode::Practice, 1)
    };
    let mut game = Game::new(setup.validate().unwrap());
    for next in &solution.moves {
        let keys = problem.moves.keys(game.state().board(), next.placement).unwrap();
        next.hold.then_some(Action::Hold).into_iter().chain(keys).for_each(|key| game.tap(key, 0));
    }
    game.state().lines() as usize == solution.lines && game.state().last_lock().unwrap().clear.perfect
}

/// A box with room for `pieces` pieces in a few neighbouring columns, overhangs included.
pub fn boxes(pieces: usize) -> impl Strategy<Value = (Bitboard, usize)> {
    (2..=8usize, 0..=2usize).prop_flat_map(move |(lines, slack)| {
        let width = (4 * pieces + slack).div_ceil(lines);
        let cells: Vec<usize> = (0..width * lines).collect();
        let spare = cells.len() - 4 * pieces;
        let board =
            (prop::sample::subsequence(cells, spare), 0..=10 - width).prop_map(move |(filled, left)| {
                let mut rows = vec![!(((1u16 << width) - 1) << left); lines];
                filled.iter().for_each(|cell| rows[cell / width] |= 1 << (left + cell % width));
                Bitboard::from_rows(rows)
            });
        (board.prop_filter("a full row", |board| !board.rows().contains(&Bitboard::FULL_ROW)), Just(lines))
    })
}

pub fn piece() -> impl Strategy<Value = Tetromino> {
    prop::sample::select(&Tetromino::ALL[..])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(1500) })]

    #[test]
    fn solve_agrees_with_trying_everything(
        (board, lines) in boxes(4),
        queue in prop::collection::vec(piece(), 3..7),
        hold in prop::option::of(piece()),
        hold_rule in prop::sample::select(&[HoldRule::Allowed, HoldRule::NotThisPiece, HoldRule::Never][..]),
        kicks in prop::sample::select(&Kicks::ALL[..]),
        half_turns in any::<bool>(),
    ) {
        let moves = Moves { kicks, half_turns };
        let problem = Problem { board, queue, hold, hold_rule, moves, lines: Some(lines) };
        let answer = solve(&problem, BUDGET);
        prop_assert_eq!(answer != Answer::Impossible, can_clear(&problem, lines));
        if let Answer::Solved(solution) = answer {
            prop_assert!(clears_in_a_game(&problem, &solution));
            prop_assert!(!solution.moves[0].hold || hold_rule == HoldRule::Allowed);
        }
    }

    #[test]
    fn count_agrees_with_trying_each_queue((board, lines) in boxes(3), hold in any::<bool>(), spare in any::<bool>()) {
        let pattern = if spare { "[TLI]p2,[JOSL],[ZT]" } else { "[TLI]p2,[JOSL]" };
        let hold_rule = if hold { HoldRule::Allowed } else { HoldRule::Never };
        let ends = if spare && hold { vec![vec![Z], vec![T]] } else { vec![vec![]] };
        let mut expected = Count { solved: 0, total: 0 };
        for start in [[T, L], [T, I], [L, T], [L, I], [I, T], [I, L]] {
            for third in [J, O, S, L] {
                for end in &ends {
                    let queue = [&start[..], &[third], end].concat();
                    let problem = Problem { board, queue, hold_rule, ..Problem::default() };
                    expected.solved += u64::from(can_clear(&problem, lines));
                    expected.total += 1;
                }
            }
        }
        prop_assert_eq!(count(&board, lines, &pattern.parse().unwrap(), hold, |_, _| ()), Ok(expected));
    }
}

#[test]
fn the_lowest_box_that_works_is_chosen() {
    let board = Bitboard::from_rows([0b11_1111; 2]);
    let lines = |queue: &[Tetromino]| match solve(
        &Problem { board, queue: queue.to_vec(), ..Problem::default() },
        BUDGET,
    ) {
        Answer::Solved(solution) => Some(solution.lines),
        _ => None,
    };
    assert_eq!(lines(&[O, O, I, I, I, I, O]), Some(2));
    assert_eq!(lines(&[L, J, O, I, I, L, J]), Some(4));
    assert_eq!(lines(&[L, J, O]), None);
    assert_eq!(lines(&[]), None);
}

#[test]
fn a_game_that_has_just_held_cannot_hold_again() {
    let (board, queue) = (vec!["XXXXXX....".to_owned()], "ISZSZSZ".to_owned());
    let mut game = Game::new(Setup { board, queue, ..Setup::new(Mode::Practice, 1) }.validate().unwrap());
    let seen =
        |game: &Game| Problem { lines: Some(1), ..Problem::from(&Position::of(game.state()).unwrap()) };
    assert!(matches!(solve(&seen(&game), BUDGET), Answer::Solved(_)));
    game.tap(Action::Hold, 0);
    assert_eq!(solve(&seen(&game), BUDGET), Answer::Impossible);
}

#[test]
fn a_spent_budget_is_not_taken_for_a_proof() {
    let problem = deal(1, Difficulty::Expert).problem;
    assert_eq!(solve(&problem, 3), Answer::Unknown);
    assert!(matches!(solve(&problem, BUDGET), Answer::Solved(_)));
}

#[test]
fn deals_are_varied_solvable_and_from_bags() {
    for difficulty in Difficulty::ALL {
        let deals: Vec<_> = (0..20).map(|seed| deal(seed, difficulty)).collect();
        assert_eq!(deals[7], deal(7, difficulty));
        assert!(deals.iter().map(|deal| deal.problem.board).collect::<HashSet<_>>().len() >= 15);
        for Deal { rows, problem, solution } in deals {
            assert!(clears_in_a_game(&problem, &solution));
            assert_eq!(solution.moves.len(), difficulty.pieces());
            assert!(problem.queue.len() <= 6);
            let left: Vec<_> = problem.hold.into_iter().chain(problem.queue).collect();
            let (first_bag, second_bag) = left.split_at(left.len() - 4);
            let first_bag = rows.concat() + &letters(first_bag).repeat(4);
            assert!(Tetromino::ALL.iter().all(|piece| first_bag.matches(piece.letter()).count() == 4));
            assert_eq!(second_bag.iter().collect::<HashSet<_>>().len(), 4);
        }
    }
}

#[test]
fn every_spelling_gives_the_same_pattern() {
    let clean = "T,[SZO]p3,[JLSZIO],*p7".parse::<Pattern>();
    assert!(clean.is_ok());
    for text in ["t, [ozs]!, [^t], *P7\r\n", "T[SZO]![^T]*!", "[T]p1,[S, Z, O]!,[^T],[^]!,"] {
        assert_eq!(text.parse(), clean, "{text}");
    }
}

#[test]
fn a_bad_pattern_is_named() {
    for (text, message) in [
        ("", "nothing where a piece's letter, * or [ should be"),
        ("T,,I", "\",\" where a piece's letter"),
        ("[SZ", "nothing where a piece's letter or ] should be"),
        ("[SX]", "\"X\" where"),
        ("[SZs]", "S twice"),
        ("[^IOTSZJL]", "no piece"),
        ("*p", "the number after p"),
        ("*p0", "p0 after a set of 7"),
        ("[SZ]p99999999999", "from 1 to 2"),
        (&"T".repeat(1001), "the limit is 1000"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn every_spelling_gives_the_same_alternatives() {
    let clean = "T,*;I,*".parse::<Pattern>();
    assert!(clean.is_ok());
    for text in [
        "# 注释; *p7\r\n\r\nT, *  # one; O\r\nI*#two\r\n",
        "'T,*; I,*'",
        "'T,*'\n\"I,*\";",
        "T*\rI*",
        "#Q=[](T)*;#Q=[I](*) # a quiz",
        "T* #Q=[](O)O\nI*",
    ] {
        assert_eq!(text.parse(), clean, "{text}");
    }
}

proptest! {
    #[test]
    fn alternatives_add_up_and_no_queue_counts_twice(
        sets in prop::collection::vec(prop::array::uniform4(1u8..128), 1..4),
        hold: bool,
    ) {
        let letters = |set: u8| Tetromino::ALL.into_iter().filter(move |&piece| set >> piece as u8 & 1 == 1).map(Tetromino::letter);
        let board = Bitboard::from_rows([0b11_1111; 2]);
        let counted = |text: &str| count(&board, 2, &text.parse().unwrap(), hold, |_, _| ()).unwrap();
        let mut queues = std::collections::BTreeSet::new();
        let mut text = String::new();
        for sets in sets {
            text += &sets.map(|set| format!("[{}]", String::from_iter(letters(set)))).concat();
            text += "\n";
            queues.extend(sets[..2 + usize::from(hold)].iter().fold(vec![String::new()], |starts, &set| {
                starts.iter().flat_map(|start| letters(set).map(move |letter| format!("{start}{letter}"))).collect()
            }));
        }
        // Only two of a kind fill the gap, and of those only I, O, J or L.
        let solved = queues.iter().filter(|queue| "IOJL".chars().any(|piece| queue.matches(piece).count() > 1));
        prop_assert_eq!(counted(&text), Count { solved: solved.count() as u64, total: queues.len() as u64 });
    }
}

#[test]
fn a_perfect_clear_for_an_instant_soft_drop_can_be_played() {
    let mut solved = 0;
    for seed in 0..60 {
        let Deal { rows, problem, .. } = deal(seed, Difficulty::Hard);
        let Answer::Solved(solution) = solve_with_handling(&problem, instant(), 100_000) else {
            continue;
        };
        let queue = problem.queue.iter().map(|piece| piece.letter()).collect();
        let mut game = start(
            &Setup { board: rows, queue, handling: instant(), ..Setup::new(Mode::Practice, 1) },
            Scoring::STANDARD,
            0,
        );
        for step in solution.moves {
            let mut ways = [Spin::None, Spin::Mini, Spin::Full]
                .into_iter()
                .filter_map(|spin| Placement::from_piece(&step.placement.to_piece(), spin));
            game = ways.find_map(|way| played_by_keys(&game, way)).unwrap_or_else(|| panic!("seed {seed}"));
        }
        assert_eq!(game.state().board().stack_height(), 0);
        solved += 1;
    }
    assert!(solved > 40, "{solved}");
}
