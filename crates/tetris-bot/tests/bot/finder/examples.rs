use tetris_bot::finder::*;
use tetris_bot::perfect::{Answer, Error, HoldRule, Problem};
use tetris_bot::{Bitboard, Placement};
use tetris_core::modern::Spin;
use tetris_core::modern::Tetromino::{self, I, J, L, O, S, T, Z};

use super::question;

const SLOT: &str = "XXX....XXX/XXX...XXXX/XXXX.XXXXX";

fn board(rows: &str) -> Bitboard {
    let row = |row: &str| row.bytes().rev().fold(0, |bits, cell| bits << 1 | u16::from(cell == b'X'));
    Bitboard::from_rows(rows.rsplit('/').map(row))
}

fn list(rows: &str, lines: usize, pattern: &str) -> Result<Findings, Error> {
    perfect_clears(&question(board(rows), &pattern.parse()?, true), lines, |_, _| ())
}

fn pictures(found: &Findings) -> Vec<String> {
    found.solutions.iter().map(|solution| solution.rows().join("/")).collect()
}

#[test]
fn a_piece_may_straddle_a_full_row() {
    let found = list("XXXXXXXX../XXXXXXXXXX/XXXXXXXX..", 3, "[OT]").unwrap();
    assert_eq!(pictures(&found), ["XXXXXXXXOO/XXXXXXXXXX/XXXXXXXXOO"]);
    assert_eq!((found.solved, found.total, found.failed), (1, 2, vec![vec![T]]));
}

#[test]
fn two_solutions_can_look_alike() {
    let found = list(&["XXXXXX...."; 4].join("/"), 4, "IIII").unwrap();
    assert_eq!(pictures(&found), [["XXXXXXIIII"; 4].join("/"), ["XXXXXXIIII"; 4].join("/")]);
    assert_eq!(found.fewest.len(), 1);
}

#[test]
fn an_early_perfect_clear_does_not_count() {
    assert_eq!(list("XXXXXX..../XXXXXX....", 4, "OOSSSSS").unwrap().solved, 0);
}

#[test]
fn the_highest_box_works() {
    let found = list(&["XXXXXXXXX."; 16].join("/"), 16, "I,I,I,*").unwrap();
    assert_eq!((found.solved, found.total, found.solutions.len()), (1, 7, 1));
}

/// An integer-programming solver also finds 57 and 12. The bound alone gives 10 for the second.
#[test]
fn the_fewest_is_proven_unless_the_steps_run_out() {
    for (row, fewest) in [("XXXXX.....", 57), ("XXX.......", 12)] {
        let found = list(&[row; 4].join("/"), 4, "*p7").unwrap();
        assert_eq!((found.fewest.len(), found.is_fewest_proven), (fewest, true));
    }
    let pattern = "*p7".parse().unwrap();
    let question =
        Question { steps: 5_000_000, ..question(Bitboard::from_rows([0b1111; 4]), &pattern, true) };
    let found = perfect_clears(&question, 4, |_, _| ()).unwrap();
    assert!(!found.is_fewest_proven && (21..50).contains(&found.fewest.len()));
}

#[test]
fn progress_rises_to_the_whole() {
    let (pattern, mut reports) = ("TIOLJSZ,*".parse().unwrap(), Vec::new());
    let question = question(Bitboard::from_rows([0b11; 4]), &pattern, true);
    perfect_clears(&question, 4, |done, total| reports.push((done, total))).unwrap();
    assert!(reports.len() > 2 && reports.is_sorted());
    assert!(reports.last().is_some_and(|&(done, total)| done == total && total > 0));
}

#[test]
fn what_is_too_large_is_told_from_what_is_wrong() {
    let pattern = "*p7,*p4".parse().unwrap();
    let question = Question { steps: 10_000, ..question(Bitboard::EMPTY, &pattern, true) };
    let flat_i = Placement::from_corner(I, 0, 0, 0, Spin::None).unwrap();
    let refusals = [
        perfect_clears(&question, 4, |_, _| ()),
        list("", 4, "*p7,*p4"),
        list("", 6, "*p7,*p7,*p2"),
        cover(&question, &[flat_i; 5000], |_, _| ()),
        t_spins(&question, 2, 8, |_, _| ()),
    ];
    assert!(refusals.iter().all(|refusal| refusal.as_ref().is_err_and(Error::is_too_large)));
    let mistakes = [list("", 4, "*p7"), list("X", 4, "*p7"), t_spins(&question, 4, 3, |_, _| ())];
    assert!(mistakes.iter().all(|mistake| mistake.as_ref().is_err_and(|error| !error.is_too_large())));
}

#[test]
fn a_setup_that_floats_or_overlaps_is_never_built() {
    let pattern = "O,O,*".parse().unwrap();
    let covered = |heights: &[usize]| {
        let moves: Vec<_> =
            heights.iter().filter_map(|&y| Placement::from_corner(O, 0, 0, y, Spin::None)).collect();
        cover(&question(Bitboard::EMPTY, &pattern, true), &moves, |_, _| ()).unwrap().solved
    };
    let setups: [&[usize]; 7] = [&[], &[0, 2], &[2, 0], &[0, 2, 4], &[0, 3], &[0, 1], &[0, 2, 4, 6]];
    assert_eq!(setups.map(covered), [7, 7, 7, 1, 0, 0, 0]);
}

#[test]
fn a_roof_makes_a_double() {
    let pattern = "[OI],T".parse().unwrap();
    let found = t_spins(&question(board(SLOT), &pattern, false), 2, 2, |_, _| ()).unwrap();
    assert_eq!(pictures(&found), [".....OO.../XXX..OOXXX/XXXTTTXXXX/XXXXTXXXXX"]);
    assert_eq!(found.solutions[0].moves[1].spin(), Spin::Full);
}

#[test]
fn a_triple_needs_an_overhang_to_kick_from() {
    let pattern = "*p7".parse().unwrap();
    let slot = board("......XXXX/XXXXX.XXXX/XXXX..XXXX/XXXXX.XXXX");
    let count =
        |pieces| t_spins(&question(slot, &pattern, true), 3, pieces, |_, _| ()).unwrap().solutions.len();
    assert_eq!(count(1), 0);
    assert!(count(3) > 0);
}

#[test]
fn a_puzzle_respects_hold_and_the_budget() {
    let answer = |queue: &[Tetromino], hold, hold_rule, budget| {
        let problem =
            Problem { board: board(SLOT), queue: queue.to_vec(), hold, hold_rule, ..Problem::default() };
        match reach(&problem, Goal::TSpin(2), budget) {
            Answer::Solved(solution) => Ok(solution.moves.iter().map(|next| next.hold).collect::<Vec<_>>()),
            other => Err(other),
        }
    };
    assert_eq!(answer(&[O], Some(T), HoldRule::Allowed, 1000), Ok(vec![false, true]));
    assert_eq!(answer(&[T], Some(O), HoldRule::Allowed, 1000), Ok(vec![true, true]));
    assert_eq!(answer(&[T], Some(O), HoldRule::NotThisPiece, 1000), Err(Answer::Impossible));
    assert_eq!(answer(&[T, O], None, HoldRule::Never, 1000), Err(Answer::Impossible));
    assert_eq!(answer(&[], Some(T), HoldRule::Allowed, 1000), Err(Answer::Impossible));
    assert_eq!(answer(&[O, T], None, HoldRule::Allowed, 0), Err(Answer::Unknown));
}

#[test]
fn an_opener_is_found_from_an_empty_board() {
    for (queue, goal) in
        [(vec![I, L, S, Z, O, J, T], Goal::TSpin(2)), ([I, L, S, Z, O, J, T].repeat(2), Goal::Lines(4))]
    {
        let answer = reach(&Problem { queue, ..Problem::default() }, goal, 1_000_000);
        assert!(matches!(answer, Answer::Solved(_)), "{goal:?}: {answer:?}");
    }
}
