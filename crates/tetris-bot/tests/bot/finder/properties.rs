use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tetris_bot::finder::*;
use tetris_bot::perfect::{self, Answer, HoldRule, Problem};
use tetris_bot::{Bitboard, Moves, Placement};
use tetris_core::modern::{Spin, Tetromino};

use super::plain::{Play, Tile};
use super::question;
use crate::perfect::{boxes, letters, piece};

type Queues = BTreeSet<Vec<Tetromino>>;

/// Each solution, and the queues that build it.
type Solutions = BTreeMap<BTreeSet<Tile>, Queues>;

fn queues(length: usize, most: usize) -> impl Strategy<Value = Queues> {
    prop::collection::btree_set(prop::collection::vec(piece(), length), 1..=most)
}

fn pattern(queues: &Queues) -> perfect::Pattern {
    queues.iter().map(|queue| letters(queue)).collect::<Vec<_>>().join(";").parse().unwrap()
}

/// A low stack with a ragged pit in it, where T-spins are near.
fn pits() -> impl Strategy<Value = Bitboard> {
    let row = prop::sample::select(
        &[0b0010u16, 0b0100, 0b0010, 0b0011, 0b0110, 0b0111, 0b1110, 0b1111, 0b1010][..],
    );
    (0..7u8, prop::collection::vec(row, 2..6))
        .prop_map(|(left, rows)| Bitboard::from_rows(rows.into_iter().map(|empty| !(empty << left))))
}

/// Four pieces, at least one of them a T.
fn spin_queue() -> impl Strategy<Value = Vec<Tetromino>> {
    (prop::collection::vec(piece(), 3), 0..4usize).prop_map(|(mut queue, at)| {
        queue.insert(at, Tetromino::T);
        queue
    })
}

/// The size of a smallest cover, by trying each solution of the first queue that is left.
fn fewest(sets: &[&Queues], left: &Queues) -> usize {
    let Some(first) = left.first() else { return 0 };
    let rests: BTreeSet<_> = sets.iter().filter(|set| set.contains(first)).map(|set| left - set).collect();
    1 + rests.iter().map(|rest| fewest(sets, rest)).min().unwrap()
}

#[track_caller]
fn assert_agrees(found: &Findings, expected: &Solutions, question: &Question, queues: &Queues) {
    let tiles = |solution: &Solution| {
        Play::replay(question.board, &solution.moves, &solution.queue, question.hold).set()
    };
    let mut counts: Vec<_> =
        found.solutions.iter().map(|solution| (tiles(solution), solution.queues)).collect();
    counts.sort();
    assert_eq!(
        counts,
        Vec::from_iter(expected.iter().map(|(set, queues)| (set.clone(), queues.len() as u64)))
    );
    let solved: Queues = expected.values().flatten().cloned().collect();
    assert_eq!((found.solved, found.total), (solved.len() as u64, queues.len() as u64));
    assert_eq!(found.failed, Vec::from_iter(queues - &solved));
    let learnt = found.fewest.iter().flat_map(|&index| &expected[&tiles(&found.solutions[index])]);
    assert_eq!(learnt.cloned().collect::<Queues>(), solved);
    assert!(found.is_fewest_proven);
    assert_eq!(found.fewest.len(), fewest(&Vec::from_iter(expected.values()), &solved));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(120) })]

    #[test]
    fn perfect_clears_agree_with_trying_everything(
        (board, lines) in boxes(3),
        queues in (3..5usize).prop_flat_map(|length| queues(length, 24)),
        hold in any::<bool>(),
    ) {
        let pattern = pattern(&queues);
        let queues: Queues = queues.into_iter().map(|queue| queue.into_iter().take(3 + usize::from(hold)).collect()).collect();
        let mut expected = Solutions::new();
        for queue in &queues {
            Play::new(board).explore(queue, hold, &mut |play| {
                if play.lines == lines {
                    expected.entry(play.set()).or_default().insert(queue.clone());
                }
                play.lines < lines && play.board.height() <= lines - play.lines
            });
        }
        let question = question(board, &pattern, hold);
        assert_agrees(&perfect_clears(&question, lines, |_, _| ()).unwrap(), &expected, &question, &queues);
    }

    #[test]
    fn listing_agrees_with_counting((board, lines) in boxes(4), hold in any::<bool>()) {
        let pattern = "[TLJ]p2,*p2,[IT],*".parse().unwrap();
        let question = Question { steps: 10_000_000, ..question(board, &pattern, hold) };
        let found = perfect_clears(&question, lines, |_, _| ()).unwrap();
        let count = perfect::count(&board, lines, &pattern, hold, |_, _| ()).unwrap();
        prop_assert_eq!((found.solved, found.total), (count.solved, count.total));
    }

    #[test]
    fn cover_agrees_with_trying_everything(
        board in pits(),
        choices in prop::collection::vec((piece(), 0..6usize), 1..5),
        spare in piece(),
        hold in any::<bool>(),
    ) {
        let (mut setup, mut moves) = (Play::new(board), Vec::new());
        for &(piece, choice) in &choices {
            let mut placements = Moves::default().placements(&setup.board, piece);
            placements.sort_by_key(|placement| placement.y());
            moves.push(placements[choice]);
            setup = setup.after(placements[choice]);
        }
        let pieces: Vec<_> = choices.iter().map(|choice| choice.0).chain([spare]).collect();
        let orders = (0..pieces.len()).fold(Queues::from([pieces.clone()]), |orders, at| {
            let swapped = |order: &Vec<_>, other| {
                let mut order = order.clone();
                order.swap(at, other);
                order
            };
            orders.iter().flat_map(|order| (0..=at).map(|other| swapped(order, other))).collect()
        });
        let queues: Queues = orders.into_iter().step_by(3).collect();
        let mut expected = Solutions::new();
        for queue in &queues {
            Play::new(board).explore(queue, hold, &mut |play| {
                let is_part = play.tiles.iter().all(|tile| setup.tiles.contains(tile));
                if is_part && play.tiles.len() == moves.len() {
                    expected.entry(play.set()).or_default().insert(queue.clone());
                }
                is_part
            });
        }
        let pattern = pattern(&queues);
        let question = question(board, &pattern, hold);
        assert_agrees(&cover(&question, &moves, |_, _| ()).unwrap(), &expected, &question, &queues);
    }

    #[test]
    fn spins_agree_with_trying_everything(
        board in pits(),
        queues in prop::collection::btree_set(spin_queue(), 1..3),
        lines in 2..=3u8,
    ) {
        let mut spins = BTreeMap::<(Tile, BTreeSet<Tile>), Queues>::new();
        for queue in &queues {
            Play::new(board).explore(queue, true, &mut |play| {
                if play.last == (Spin::Full, lines) {
                    spins.entry((*play.tiles.last().unwrap(), play.set())).or_default().insert(queue.clone());
                }
                play.tiles.len() < 3
            });
        }
        let is_minimal = |(t, set): &(Tile, BTreeSet<Tile>)| {
            !spins.keys().any(|(other, part)| other == t && part != set && part.is_subset(set))
        };
        let minimal = spins.iter().filter(|(spin, _)| is_minimal(spin));
        let expected = minimal.map(|((_, set), queues)| (set.clone(), queues.clone())).collect();
        let pattern = pattern(&queues);
        let question = question(board, &pattern, true);
        assert_agrees(&t_spins(&question, lines, 3, |_, _| ()).unwrap(), &expected, &question, &queues);
    }

    #[test]
    fn reach_agrees_with_trying_everything(
        board in pits(),
        queue in spin_queue(),
        goal in prop_oneof![(1..=3u8).prop_map(Goal::TSpin), (1..=4u8).prop_map(Goal::Lines)],
        hold in any::<bool>(),
    ) {
        let is_met = |play: &Play| match goal {
            Goal::TSpin(lines) => play.last == (Spin::Full, lines),
            Goal::Lines(lines) => play.lines >= lines.into(),
            Goal::PerfectClear => play.board.is_empty(),
        };
        let (queue, mut can_be_met) = (&queue[..3], false);
        Play::new(board).explore(queue, hold, &mut |play| {
            can_be_met |= is_met(play);
            !can_be_met
        });
        let hold_rule = if hold { HoldRule::Allowed } else { HoldRule::Never };
        match reach(&Problem { board, queue: queue.to_vec(), hold_rule, ..Problem::default() }, goal, 1_000_000) {
            Answer::Solved(solution) => {
                let moves: Vec<_> = solution.moves.iter().map(|next| next.placement).collect();
                prop_assert!(is_met(&Play::replay(board, &moves, queue, hold)));
            }
            answer => prop_assert_eq!((answer, can_be_met), (Answer::Impossible, false)),
        }
    }

    #[test]
    fn nothing_panics_on_any_board_or_setup(
        rows in prop::collection::vec(prop_oneof![0..1024u16, Just(1023), Just(1022), Just(0)], 0..=40),
        moves in prop::collection::vec((piece(), 0..4u8, 0..10usize, 0..40usize), 0..80),
        queue in prop::collection::vec(piece(), 0..80),
        lines in 0..18u8,
    ) {
        let at = |(piece, turns, x, y)| Placement::from_corner(piece, turns, x, y, Spin::None);
        let moves: Vec<_> = moves.into_iter().filter_map(at).collect();
        let (board, pattern) = (Bitboard::from_rows(rows), format!("*p2{}", letters(&queue)).parse().unwrap());
        let question = Question { steps: 50_000, ..question(board, &pattern, true) };
        let answers = [
            perfect_clears(&question, lines.into(), |_, _| ()),
            cover(&question, &moves, |_, _| ()),
            t_spins(&question, 2 + lines % 2, usize::from(lines / 2), |_, _| ()),
        ];
        answers.iter().flatten().flat_map(|found| &found.solutions).for_each(|solution| drop(solution.rows()));
        let problem = Problem { board, queue: queue[..queue.len() % 12].to_vec(), ..Problem::default() };
        for goal in [Goal::PerfectClear, Goal::TSpin(lines % 5), Goal::Lines(lines)] {
            reach(&problem, goal, 300);
        }
    }
}
