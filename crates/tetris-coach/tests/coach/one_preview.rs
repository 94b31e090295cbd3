//! The reviews of Classic, Original and Pivot.

use tetris_bot::classic::{self, Hands, Network, Player};
use tetris_coach::book::Book;
use tetris_coach::review::{Coach, Grade, Move, Reason};
use tetris_core::{Action, Game, Mode, Piece, Setup};

const HANDS: Hands = Hands::Taps(12);

fn coach(hands: Option<Hands>) -> Coach<'static> {
    Coach { hands, ..Coach::new(Book::bundled()) }
}

fn player(hands: Hands) -> Player<'static> {
    Player { network: Network::tuned(), hands, reaction: 350, depth: 1, stop: None }
}

fn start(level: u32, board: &[&str], queue: &str) -> Game {
    let board = board.iter().map(|&row| row.to_owned()).collect();
    Game::new(
        Setup {
            level: Some(level),
            lines: Some(0),
            board,
            queue: queue.into(),
            ..Setup::new(Mode::Classic, 1)
        }
        .validate()
        .unwrap(),
    )
}

/// Grades the first piece, played so that its box has these left and right columns.
fn graded(level: u32, board: &[&str], queue: &str, columns: (i32, i32)) -> Move {
    let mut game = start(level, board, queue);
    let is_meant = |piece: &Piece| (piece.bounds().0.0, piece.bounds().1.0) == columns;
    let piece = classic::placements(game.state(), HANDS)
        .into_iter()
        .filter(is_meant)
        .min_by_key(|piece| piece.cells().map(|(_, y)| y).sum::<i32>());
    player(HANDS).play_to(&mut game, &piece.unwrap());
    coach(Some(HANDS)).review(game.replay().clone()).unwrap().next().unwrap()
}

#[test]
fn a_fault_gets_the_scenes_own_reason() {
    let ready = ["XXXXXXXXX."; 4];
    let low_left = [&["...XXXXX.."][..], &["XXXXXXXXX."; 7]].concat();
    for (graded, reason) in [
        (graded(18, &ready, "OI", (8, 9)), Reason::CoveredWell),
        (graded(19, &["XXXXXXXXX."; 10], "IO", (3, 6)), Reason::MissedQuad),
        (graded(18, &["XXXXXXXXX."; 3], "IO", (9, 9)), Reason::NeedlessBurn),
        (
            graded(18, &["XXXXXXX...", "XXXXXXX...", "XXXXXXXXX.", "XXXXXXXXX."], "OZ", (3, 4)),
            Reason::NotReady,
        ),
        (graded(19, &low_left, "OT", (1, 2)), Reason::LeftTooLow),
    ] {
        assert!(
            graded.grade >= Grade::Inaccuracy && graded.reasons.contains(&reason),
            "{reason:?}: {} {:?}",
            graded.loss,
            graded.reasons
        );
    }
    assert_eq!(graded(18, &ready, "IO", (9, 9)).grade, Grade::Best);
}

#[test]
fn a_quad_that_the_hands_cannot_reach_is_not_asked_for() {
    let mut game = start(19, &[".XXXXXXXXX"; 10], "IO");
    game.tick(1000);
    let best = |rate| {
        coach(Some(Hands::Taps(rate))).review(game.replay().clone()).unwrap().next().unwrap().best.piece
    };
    assert!(best(30).lowest_row() == 0 && best(10).lowest_row() >= 10);
    let tried = |rate| {
        coach(Some(Hands::Taps(rate))).try_move(game.replay(), 0, best(30).into()).map(|graded| graded.grade)
    };
    assert_eq!([tried(30), tried(10)], [Some(Grade::Best), None]);
}

#[test]
fn the_hands_are_measured_and_every_better_move_is_within_their_reach() {
    let mut adjustments = 0;
    for hands in [Hands::Das, Hands::Taps(10), Hands::Taps(20)] {
        let mut game = start(18, &[], "");
        // This player never looks at the next piece.
        (0..80).for_each(|_| Player { reaction: 2000, ..player(hands) }.play_piece(&mut game));
        let review = coach(None).review(game.replay().clone()).unwrap();
        assert_eq!(review.hands(), Some(hands));
        for graded in review {
            assert!(classic::reaches(&graded.before, hands, &graded.best.piece));
            assert_eq!(graded.grade.is_mistake(), !graded.solutions.is_empty());
            adjustments += u32::from(graded.reasons.contains(&Reason::MissedAdjustment));
        }
    }
    assert!(adjustments > 0);
}

#[test]
fn the_engines_own_games_have_no_mistakes_and_a_heap_is_full_of_them() {
    for mode in [Mode::Classic, Mode::Original, Mode::Pivot] {
        let config = Setup { level: Some(18), ..Setup::new(mode, 2) }.validate().unwrap();
        let shown = coach(None).demonstrate(config.clone()).unwrap();
        let review = coach(None).review(shown).unwrap();
        assert!(review.pieces() >= 100, "{mode:?}");
        assert!(review.take(60).all(|graded| !graded.grade.is_mistake()), "{mode:?}");

        let mut heap = Game::new(config);
        (1..=8).for_each(|piece| heap.tap(Action::HardDrop, 1000 * piece));
        let mistakes: Vec<_> = coach(None)
            .review(heap.replay().clone())
            .unwrap()
            .filter(|graded| graded.grade.is_mistake())
            .collect();
        assert!(
            mistakes.len() >= 4
                && mistakes
                    .iter()
                    .all(|graded| !graded.reasons.is_empty() && graded.solutions[0] == graded.best),
            "{mode:?}"
        );
    }
}

#[test]
fn a_hint_between_two_pieces_is_for_the_one_to_come() {
    let mut game = start(18, &["XXXXXXXXX."; 4], "OI");
    player(HANDS).play_piece(&mut game);
    assert!(game.state().piece().is_none());
    assert_eq!(
        coach(Some(HANDS)).hint(game.replay()).unwrap().sorted_cells(),
        [(9, 0), (9, 1), (9, 2), (9, 3)]
    );
}
