//! The review of games that were played by other rules of movement.

use oorandom::Rand32;
use tetris_coach::book::Book;
use tetris_coach::review::modern::hint;
use tetris_coach::review::{Grade, Move, Reason, Review};
use tetris_core::modern::{Scoring, Spin, Tetromino};
use tetris_core::{
    Game, Mode, Phase, Piece, RecordedLock, Setup, Transcript, TranscriptEvent, TranscriptStep,
};

use crate::support::setup;

fn lock(piece: Piece, spin: Spin) -> TranscriptEvent {
    let mut placed = RecordedLock::new(&piece);
    placed.spin = spin;
    TranscriptEvent::Lock(placed)
}

/// A lock comes each half second, and any other event at once.
fn transcribed(setup: &Setup, scoring: Scoring, acts: &[TranscriptEvent]) -> Game {
    let mut time = 0;
    let steps = acts.iter().map(|event| {
        time += 500 * u32::from(matches!(event, TranscriptEvent::Lock(_)));
        TranscriptStep { time, event: event.clone() }
    });
    let transcript = Some(Transcript::new(steps.collect()).unwrap());
    let mut game = Game::new(Setup { scoring, transcript, ..setup.clone() }.validate().unwrap());
    game.tick(time);
    game
}

fn review(game: &Game) -> Vec<Move> {
    let moves: Vec<_> = Review::new(game.replay().clone(), Book::bundled()).unwrap().collect();
    assert_eq!(moves.len() as u32, game.state().pieces());
    moves
}

#[test]
fn a_move_that_we_cannot_reach_can_be_the_best() {
    let sealed = setup(Mode::Versus, &["XXXXXXXXX.", "XXXX..XXXX", "XXXX..XXXX"], "OJLSZTI");
    let game = transcribed(&sealed, Scoring::LEAGUE, &[lock(Tetromino::O.piece(0, 4, 0), Spin::Mini)]);
    let graded = &review(&game)[0];
    assert_eq!((graded.grade, graded.best.spin, game.state().lines()), (Grade::Best, Spin::Mini, 2));
}

#[test]
fn a_spin_that_the_game_did_not_count_is_not_held_against_the_player() {
    let slot = setup(Mode::Versus, &["XXXX..XXXX", "XXX..XXXXX", "XXXXXXXXX."], "SOJLZTI");
    let game = transcribed(&slot, Scoring::LEAGUE, &[lock(Tetromino::S.piece(0, 4, 1), Spin::None)]);
    let graded = &review(&game)[0];
    assert_eq!(game.state().lines(), 2);
    let spun = graded.played.placement().unwrap().with_spin(Spin::Mini).into();
    assert!(graded.best != spun && !graded.solutions.contains(&spun));
}

#[test]
fn a_piece_that_appeared_higher_is_graded_and_sets_no_puzzle() {
    let board = [&["...XXX...."; 13][..], &["XXXXXXXXX."; 7]].concat();
    let acts = [
        lock(Tetromino::I.piece(0, 4, 20), Spin::None),
        lock(Tetromino::O.piece(0, 4, 21), Spin::None),
        TranscriptEvent::End(Phase::Over),
    ];
    let moves = review(&transcribed(&setup(Mode::Versus, &board, "IOJLSZT"), Scoring::SEASON_1, &acts));
    assert!(moves[0].grade.is_mistake() && !moves[0].reasons.contains(&Reason::ToppedOut));
    assert!(!moves[0].solutions.is_empty());
    assert_eq!((moves[1].grade, moves[1].solutions.len()), (Grade::Blunder, 0));
}

#[test]
fn the_last_move_of_a_lost_game_topped_out() {
    let tower = setup(Mode::Versus, &["...XXXX..."; 20], "OJLSZTI");
    let acts = [lock(Tetromino::O.piece(0, 4, 20), Spin::None), TranscriptEvent::End(Phase::Over)];
    assert_eq!(review(&transcribed(&tower, Scoring::LEAGUE, &acts))[0].reasons[0], Reason::ToppedOut);
}

#[test]
fn pieces_put_anywhere_with_any_spin_are_all_graded() {
    let mut random = Rand32::new(1);
    for scoring in [Scoring::STANDARD, Scoring::LEAGUE, Scoring::SEASON_1] {
        let (setup, mut acts) = (setup(Mode::Versus, &[], &"TIOSZJL".repeat(5)), Vec::new());
        while acts.len() < 20 {
            let game = transcribed(&setup, scoring, &acts);
            let kind = Tetromino::from_kind(game.state().piece().unwrap().kind()).unwrap();
            let mut below = |end| random.rand_range(0..end);
            let piece = kind.piece(below(4) as u8, below(10) as i32, below(40) as i32);
            match below(8) {
                0 => acts.push(TranscriptEvent::Hold),
                1 => acts.push(TranscriptEvent::Receive { lines: 30, hole: 2 }),
                _ if !game.state().board().fits(&piece) => {}
                _ => acts.push(lock(piece, [Spin::None, Spin::Mini, Spin::Full][below(3) as usize])),
            }
        }
        for graded in review(&transcribed(&setup, scoring, &acts)) {
            assert!(graded.grade < Grade::Inaccuracy || !graded.reasons.is_empty());
            assert!(graded.loss == 0 || hint(&graded.before).is_some());
        }
    }
}
