//! The review: its grades, its reasons, and what it may and may not know.

use oorandom::Rand32;
use tetris_bot::{Bitboard, Placement, Position};
use tetris_coach::book::Book;
use tetris_coach::review::modern::hint;
use tetris_coach::review::{Grade, Move, Reason, Review};
use tetris_core::modern::Spin;
use tetris_core::{Action, Fault, Game, Mode, Setup};

const WELL: [&str; 5] = ["XXXX......", "XXXXXXXXX.", "XXXXXXXXX.", "XXXXXXXXX.", "XXXXXXXXX."];
const SPIN_SLOT: [&str; 3] = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"];

fn setup(mode: Mode, board: &[&str], queue: &str) -> Setup {
    Setup { board: board.iter().map(|&row| row.into()).collect(), queue: queue.into(), ..Setup::new(mode, 1) }
}

fn start(setup: &Setup) -> Game {
    Game::new(setup.validate().unwrap())
}

fn tap_all(game: &mut Game, taps: impl IntoIterator<Item = Action>) {
    let (time, pieces) = (game.state().time(), game.state().pieces());
    for tap in taps {
        if game.state().pieces() == pieces {
            game.tap(tap, time);
        }
    }
}

fn play(game: &mut Game, placement: Placement) {
    let taps = Position::of(game.state()).unwrap().taps(game.state(), placement).unwrap();
    tap_all(game, taps);
}

/// Types the keys: `<` and `>` shift, `x` and `z` turn, and a space drops.
fn type_keys(game: &mut Game, keys: &str) {
    for key in keys.chars() {
        let action = match key {
            '<' => Action::Left,
            '>' => Action::Right,
            'x' => Action::RotateCw,
            'z' => Action::RotateCcw,
            _ => Action::HardDrop,
        };
        game.tap(action, game.state().time());
    }
}

fn review(game: &Game) -> Vec<Move> {
    Review::new(game.replay().clone(), Book::bundled()).unwrap().collect()
}

fn last_move(setup: &Setup, keys: &str) -> Move {
    let mut game = start(setup);
    type_keys(&mut game, keys);
    review(&game).pop().unwrap()
}

#[track_caller]
fn assert_reason(graded: &Move, reason: Reason) {
    assert!(graded.reasons.contains(&reason), "{:?}, loss {}", graded.reasons, graded.loss);
}

fn modern_modes() -> impl Iterator<Item = Mode> {
    Mode::ALL.into_iter().filter(|&mode| mode.rule_set() == tetris_core::RuleSet::Modern)
}

#[test]
fn a_game_of_no_pieces_has_no_accuracy() {
    let mut review =
        Review::new(start(&Setup::new(Mode::Sprint, 1)).replay().clone(), Book::bundled()).unwrap();
    assert_eq!((review.pieces(), review.next(), review.summary().accuracy()), (0, None, None));
}

#[test]
fn a_long_game_gives_its_first_grades_without_the_rest() {
    let mut game = start(&Setup::new(Mode::Zen, 1));
    type_keys(&mut game, &" ".repeat(10_000));
    let mut review = Review::new(game.replay().clone(), Book::bundled()).unwrap();
    assert_eq!(review.pieces(), 10_000);
    assert_eq!(review.by_ref().take(2).map(|graded| graded.index).collect::<Vec<_>>(), [0, 1]);
    type_keys(&mut game, &" ".repeat(Review::MAX_PIECES as usize));
    assert_eq!(
        Review::new(game.replay().clone(), Book::bundled()).err().unwrap().fault,
        Fault::ReviewTooLong
    );
}

#[test]
fn a_covered_hole_is_a_mistake_in_every_mode() {
    for mode in modern_modes() {
        let graded = last_move(&setup(mode, &["XXXX.XX...", "XXXX.XXXX."], "OJLSZT"), " ");
        assert!(graded.grade.is_mistake(), "{mode:?}: {}", graded.loss);
        assert_reason(&graded, Reason::CoveredHole);
    }
}

#[test]
fn reasons_name_what_went_wrong() {
    let ultra = |board: &[&str], queue| setup(Mode::Ultra, board, queue);
    assert_reason(&last_move(&ultra(&WELL, "OJISZT"), ">>>> "), Reason::BlockedWell);
    assert_reason(&last_move(&ultra(&SPIN_SLOT, "TOJLSZ"), "zz> "), Reason::MissedTSpinDouble);
    assert_reason(&last_move(&ultra(&["XXXXXX...."], "IOJLSZ"), "<<< "), Reason::MissedPerfectClear);
    let chained = Setup { streak: 1, ..ultra(&WELL, "LOIJSZ") };
    assert_reason(&last_move(&chained, "z>>>>> "), Reason::BrokeBackToBack);
    let tower = ultra(&["...XXXX..."; 19], "OJLSZT");
    assert_reason(&last_move(&tower, " "), Reason::ToppedOut);
    assert_eq!(last_move(&tower, " ").grade, Grade::Blunder);
}

#[test]
fn garbage_is_let_in_only_if_it_rises() {
    let reasons_at = |time| {
        let board = [&WELL[..], &["XXXXXXXXX."; 8]].concat();
        let mut game = start(&setup(Mode::Versus, &board, "OIJLSZT"));
        game.receive(4, 0, 0).unwrap();
        type_keys(&mut game, " ");
        game.tick(time);
        type_keys(&mut game, "<<< ");
        review(&game).pop().unwrap().reasons
    };
    assert!(reasons_at(400).contains(&Reason::LetGarbageIn));
    assert!(!reasons_at(300).contains(&Reason::LetGarbageIn));
}

#[test]
fn only_sprint_counts_keys() {
    let [neat, fumbled] = ["<<< ", "><<<< "].map(|keys| last_move(&setup(Mode::Sprint, &[], "JOLSZT"), keys));
    assert!(fumbled.loss > neat.loss && !fumbled.grade.is_mistake());
    assert_reason(&fumbled, Reason::WastedKeys);
    let [neat, fumbled] = ["<<< ", "><<<< "].map(|keys| last_move(&setup(Mode::Ultra, &[], "JOLSZT"), keys));
    assert_eq!(fumbled.loss, neat.loss);
}

#[test]
fn near_the_goal_only_finishing_counts() {
    let board = ["XXXXXXXX..", "XXXXXXXX.X", "XXXXXXXX.X", "XXXXXXXXX."];
    let last_line = Setup { goal: Some(1), ..setup(Mode::Sprint, &board, "OSZSZS") };
    assert_eq!(hint(start(&last_line).state()).map(|hint| hint.placement.top() > 3), Some(true));
    let finished = last_move(&last_line, ">>>> ");
    assert!(finished.reasons.iter().all(|&reason| reason == Reason::WastedKeys));
    assert_eq!(finished.best, finished.played, "the stack that is left is of no account");
    let one_i = Setup { goal: Some(4), ..setup(Mode::Sprint, &WELL, "IOOSZS") };
    assert_reason(&last_move(&one_i, " "), Reason::MissedFinish);
}

#[test]
fn pieces_out_of_view_change_nothing() {
    let grade = |seed, queue| {
        let graded = last_move(&Setup { seed, ..setup(Mode::Versus, &SPIN_SLOT, queue) }, " ");
        (graded.loss, graded.best, graded.line, graded.reasons, graded.solutions)
    };
    assert_eq!(grade(1, "OJLSZOTIT"), grade(2, "OJLSZOSZS"));
}

#[test]
fn a_hint_takes_the_spin_and_says_when_to_hold() {
    let found = hint(start(&setup(Mode::Practice, &SPIN_SLOT, "TOJLSZ")).state()).unwrap();
    assert_eq!((found.placement.spin(), found.hold), (Spin::Full, false));
    let found = hint(start(&setup(Mode::Zen, &["XXXXXX...."], "SIZSZS")).state()).unwrap();
    assert_eq!((found.placement.cells()[0], found.hold), ((6, 0), true));
}

#[test]
fn following_hints_is_graded_best() {
    for mode in modern_modes() {
        let mut game = start(&Setup::new(mode, 5));
        for _ in 0..4 {
            let placement = hint(game.state()).unwrap().placement;
            play(&mut game, placement);
        }
        assert!(review(&game).iter().all(|graded| graded.best == graded.played), "{mode:?}");
    }
}

#[test]
fn at_top_speed_the_best_move_can_be_reached() {
    let board = [[".X........"; 5].as_slice(), &[".XXXXXXXXX"; 8]].concat();
    let best = |level| {
        let game = start(&Setup { level: Some(level), ..setup(Mode::Marathon, &board, "IISZSZ") });
        hint(game.state()).unwrap().placement
    };
    assert_eq!(best(1).x(), 0);
    assert!(best(20).x() > 1);
}

#[test]
fn a_puzzle_has_the_position_and_its_solutions_are_graded_well() {
    let original = Setup {
        hold: Some('J'),
        streak: 1,
        ..setup(Mode::Marathon, &["XXXX.XX...", "XXXX.XXXX."], "OLSZTI")
    };
    let mistake = last_move(&original, " ");
    // A puzzle is played in Practice, where a piece has as many moves as it likes.
    let seen = |state| Position { bag: None, limits_moves: true, ..Position::of(state).unwrap() };
    assert_eq!(
        seen(start(&mistake.before.puzzle_setup()).state()),
        Position { bag: None, ..Position::of(&mistake.before).unwrap() }
    );
    assert!(mistake.solutions.len() > 1 && mistake.solutions[0] == mistake.best);
    for &solution in &mistake.solutions {
        let mut game = start(&original);
        play(&mut game, solution.placement().unwrap());
        assert!(review(&game)[0].grade <= Grade::Good);
    }
}

fn holes(board: &Bitboard) -> usize {
    let is_filled = |x: usize, y: usize| board.rows()[y] >> x & 1 == 1;
    let is_hole = |&(x, y): &(usize, usize)| !is_filled(x, y) && (y..40).any(|above| is_filled(x, above));
    (0..400).map(|cell| (cell % 10, cell / 10)).filter(is_hole).count()
}

/// Checks a graded move against its position, with none of the review's own measures.
fn assert_sound(graded: &Move) {
    let before = Position::of(&graded.before).unwrap();
    let mut end = before.clone();
    for placement in [graded.best].iter().chain(&graded.line).map(|placed| placed.placement().unwrap()) {
        // The last piece of a bag is known before it is shown.
        if end.queue.len() < 2 && !end.pieces_at_hand().any(|piece| piece == placement.piece()) {
            end.deal(placement.piece());
        }
        assert!(graded.best == graded.played || end.placements().contains(&placement), "{graded:?}");
        end.play(placement);
    }
    assert_eq!(graded.grade, Grade::of(graded.loss));
    assert!(graded.grade < Grade::Inaccuracy || !graded.reasons.is_empty());
    assert_eq!(graded.grade.is_mistake(), !graded.solutions.is_empty());
    assert!(!graded.solutions.contains(&graded.played));
    let mut after = before.clone();
    let Some(clear) = after.play(graded.played.placement().unwrap()) else { return };
    for reason in &graded.reasons {
        let is_true = match reason {
            Reason::CoveredHole => holes(&after.board) > holes(&before.board),
            Reason::BrokeBackToBack => before.chain.is_back_to_back() && !after.chain.is_back_to_back(),
            Reason::MissedQuad => {
                clear.lines < 4 && before.clone().play(graded.best.placement().unwrap()).unwrap().lines == 4
            }
            Reason::MissedDig => before.clone().play(graded.best.placement().unwrap()).unwrap().lines > 0,
            Reason::TooHigh => after.board.height() > 12,
            _ => continue,
        };
        assert!(is_true, "{reason:?} in {graded:?}");
    }
}

#[test]
fn reviews_of_random_keys_are_sound_and_repeat() {
    let mut random = Rand32::new(3);
    for mode in modern_modes() {
        let mut game = start(&Setup::new(mode, random.rand_u32()));
        while game.state().is_playing() && game.state().pieces() < 8 {
            let time = game.state().time() + random.rand_range(0..300);
            game.tap(Action::ALL[random.rand_range(0..8) as usize], time);
            if random.rand_range(0..30) == 0 {
                game.receive(2, 3, time).unwrap();
            }
        }
        let moves = review(&game);
        assert_eq!(moves.len() as u32, game.state().pieces());
        moves.iter().for_each(assert_sound);
        let again = Review::new(game.replay().clone(), Book::bundled()).unwrap().without_solutions();
        assert!(
            again
                .map(|graded| (graded.loss, graded.best))
                .eq(moves.iter().map(|graded| (graded.loss, graded.best)))
        );
    }
}
