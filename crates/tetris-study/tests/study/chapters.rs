//! The tree of a chapter, and the positions in it.

use oorandom::Rand32;
use tetris_core::modern::Spin;
use tetris_study::{Chapter, Pose, Position, Stack, Step};

use crate::support::{below, board, chapter, pieces, pose, random_chapter};

/// Every step with its position, in an order that does not depend on the tree's.
fn contents(chapter: &Chapter) -> Vec<String> {
    let describe = |(step, at): (&Step, Position)| format!("{step:?} {:?} {:?}", at.board.rows(), at.pieces);
    let mut all: Vec<_> = chapter.walk(0).map(describe).collect();
    all.sort();
    all
}

#[test]
fn a_move_that_is_there_already_is_not_added_again() {
    let mut chapter = chapter("", "", &["IIII", "....OO/....OO"]);
    let upside_down = Pose { orientation: 2, y: 1, ..pose("IIII") };
    assert_eq!(chapter.play(0, upside_down), 1);
    assert_eq!(chapter.play(0, pose(".IIII")), 3);
    assert_eq!((Vec::from_iter(chapter.children(0)), chapter.line_through(0)), (vec![1, 3], vec![0, 1, 2]));
}

#[test]
fn a_move_uses_the_queue_through_hold() {
    let chapter = chapter("", "TIO", &["IIII", "....OO/....OO", ".......T/......TTT"]);
    let left = |index| chapter.position_after(index).pieces;
    assert_eq!((left(1).hold, left(1).letters()), (pieces("T").queue.pop(), "O".into()));
    assert!(left(3).is_empty());
}

#[test]
fn a_t_under_a_roof_with_three_corners_spins() {
    let outcome = |rows| {
        let chapter = chapter(rows, "", &[".TTT/..T"]);
        chapter.position_at(1).leave(chapter.step(1))
    };
    let double = outcome("XX......../X...XXXXXX/XX.XXXXXXX");
    assert_eq!((double.spin, double.lines), (Spin::Full, 2));
    assert_eq!(outcome("X...XXXXXX/XX.XXXXXXX").spin, Spin::None);
}

#[test]
fn a_walk_agrees_with_each_position() {
    let mut random = Rand32::new(1);
    for _ in 0..100 {
        let chapter = random_chapter(&mut random);
        let from = below(&mut random, chapter.steps().len());
        let each: Vec<_> = chapter.subtree(from).map(|index| chapter.position_at(index)).collect();
        assert_eq!(Vec::from_iter(chapter.walk(from).map(|(_, position)| position)), each);
    }
}

#[test]
fn promoting_reorders_and_removing_takes_only_what_follows() {
    let mut random = Rand32::new(2);
    for _ in 0..200 {
        let before = random_chapter(&mut random);
        let (index, mut after) = (below(&mut random, before.steps().len()), before.clone());
        let promoted = after.promote(index);
        assert_eq!((after.step(promoted), promoted), (before.step(index), before.step(index).depth()));
        assert_eq!(contents(&after), contents(&before));
        after.remove(promoted);
        assert_eq!(after.steps().len(), (before.steps().len() - before.subtree(index).len()).max(1));
        assert!(contents(&after).iter().all(|kept| contents(&before).contains(kept)));
    }
}

#[test]
fn a_mirror_swaps_the_sides_and_the_pieces() {
    let mut mirrored = chapter("X.........", "LS", &["...L/.LLL", ".....SS/....SS"]);
    mirrored.mirror();
    assert_eq!(mirrored.position_after(2).board.rows(), ["...ZZ.J...", "....ZZJJJX"]);
    assert_eq!(mirrored.position_at(0).pieces, pieces("JZ"));
}

#[test]
fn a_change_that_would_spoil_a_move_begins_a_variation() {
    let paint = |index, rows| {
        let stack = Some(Stack::of(&board(rows)));
        chapter("", "", &["IIII"]).change_position(index, |step| step.stack.clone_from(&stack))
    };
    assert_eq!([paint(0, ".....X"), paint(0, "X"), paint(1, "IIIIX")], [0, 2, 2]);
}
