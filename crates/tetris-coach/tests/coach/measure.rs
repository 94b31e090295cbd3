//! A grade measures the position and the move, and nothing else; and a fault is shown by two lines that bear it out.

use tetris_bot::{Bitboard, Level, Placement, Position};
use tetris_coach::book::Book;
use tetris_coach::review::{self, Gap, Grade, Move, Reason, Review};
use tetris_core::modern::Tetromino;
use tetris_core::{Action, Game, Mode, Setup};

use crate::support::{play, setup};
use crate::trials;

fn start(board: &[&str], queue: &str, seed: u32) -> Game {
    Game::new(Setup { seed, ..setup(Mode::Versus, board, queue) }.validate().unwrap())
}

fn bot_plays(game: &mut Game, level: Level, pieces: u32) {
    for _ in 0..pieces {
        level.plan(game.state(), 1).into_iter().for_each(|tap| game.tap(tap, game.state().time()));
    }
}

fn review(game: &Game) -> Vec<Move> {
    Review::new(game.replay().clone(), &Book::default()).unwrap().without_solutions().collect()
}

fn percent_mistakes<'a>(moves: impl IntoIterator<Item = &'a Move>) -> usize {
    let grades: Vec<_> = moves.into_iter().map(|graded| graded.grade).collect();
    assert!(grades.len() >= 20, "too few to tell: {grades:?}");
    100 * grades.iter().filter(|grade| grade.is_mistake()).count() / grades.len()
}

#[test]
fn a_misdrop_loses_the_same_however_well_it_was_mended_and_whatever_came() {
    let losses = [0, 1, 2, 3].map(|seed| {
        let mut game = start(&["XXXX.XX...", "XXXX.XXXX."], "OJLSZTI", seed);
        game.tap(Action::HardDrop, 0);
        bot_plays(&mut game, Level::ALL[5], 5 * seed);
        review(&game)[0].loss
    });
    assert!(Grade::of(losses[0]).is_mistake() && losses == [losses[0]; 4], "{losses:?}");
}

#[test]
fn a_move_that_is_tried_gets_the_grade_that_it_got_when_played() {
    let mut game = start(&["XXXXXXXX.X"], "", 4);
    bot_plays(&mut game, Level::ALL[3], 16);
    for graded in review(&game) {
        let tried = review::modern::try_move(
            game.replay(),
            graded.index,
            graded.played.placement().unwrap(),
            Book::bundled(),
        )
        .unwrap();
        assert_eq!((tried.loss, tried.reasons), (graded.loss, graded.reasons));
    }
}

#[test]
fn the_worst_placements_are_mistakes_and_the_engines_own_moves_are_not() {
    let games = [Mode::Versus, Mode::Marathon, Mode::Sprint, Mode::Dig]
        .into_iter()
        .flat_map(|mode| (100..103).map(move |seed| (mode, seed)));
    let moves = games.flat_map(|(mode, seed)| trials::review_with_worst_moves(mode, seed));
    let (planted, own): (Vec<_>, Vec<_>) = moves.partition(|graded| trials::is_planted(graded.index));
    let percents = (percent_mistakes(&planted), percent_mistakes(&own));
    assert!(percents.0 >= 90 && percents.1 < 4, "{percents:?}");
}

#[test]
fn a_plain_stackers_moves_are_mistakes_once_shifted_onto_a_hole() {
    let mut game = start(&[], "", 7);
    for round in 0..12 {
        game.receive(2, round * 3 % 10, 400 * round).unwrap();
        game.tick(400 * round + 400);
        bot_plays(&mut game, Level::ALL[2], 10);
    }
    let shifted = trials::shifted_moves(game.replay(), 1);
    let faulted =
        100 * shifted.iter().filter(|graded| graded.grade >= Grade::Inaccuracy).count() / shifted.len();
    // On a stack as low as this one, a single overhang is often no more than an inaccuracy.
    assert!(faulted >= 95 && percent_mistakes(&shifted) >= 75, "{faulted} {}", percent_mistakes(&shifted));
}

#[test]
fn textbook_moves_are_seldom_mistakes_even_without_the_book() {
    let games = Book::bundled().openers().iter().filter_map(|opener| trials::textbook_games(opener).next());
    let moves: Vec<_> =
        games.flat_map(|game| Review::new(game, &Book::default()).unwrap().without_solutions()).collect();
    let percent = percent_mistakes(&moves);
    assert!(percent < 5, "{percent}");
}

/// A way to stack so many pieces in the six columns on the left, low and with no hole.
fn stack_beside_well(position: &Position, pieces: usize) -> Option<Vec<Placement>> {
    let is_sound = |board: &Bitboard| {
        let rows = &board.rows()[1..];
        rows[0] < 1 << 6 && rows.windows(2).all(|pair| pair[1] & !pair[0] == 0)
    };
    let mut ways = position.placements();
    ways.sort_by_key(|way| way.y());
    let go_on = |placement| {
        let mut next = position.clone();
        next.play(placement).filter(|clear| clear.lines == 0 && is_sound(&next.board))?;
        Some([vec![placement], stack_beside_well(&next, pieces - 1)?].concat())
    };
    if pieces == 0 { Some(Vec::new()) } else { ways.into_iter().find_map(go_on) }
}

fn with_pieces(game: &Game, count: usize) -> Position {
    let queue = game.state().practice_setup().queue;
    let queue = queue.chars().take(count).filter_map(Tetromino::from_letter).collect();
    Position { queue, ..Position::of(game.state()).unwrap() }
}

#[test]
fn a_four_wide_is_understood_before_its_combo_comes() {
    let mut moves = Vec::new();
    for seed in 0..3 {
        let mut game = start(&["XXXXXXXXX."], "", seed);
        stack_beside_well(&with_pieces(&game, 22), 21)
            .unwrap_or_default()
            .into_iter()
            .for_each(|placement| play(&mut game, placement));
        moves.extend(review(&game));
    }
    let percent = percent_mistakes(&moves);
    assert!(percent < 25, "{percent}");
}

#[test]
fn every_fault_has_two_lines_that_come_to_what_they_say_and_the_better_is_better() {
    let mut risen = 0;
    for (mode, seed) in
        [(Mode::Versus, 1), (Mode::Versus, 2), (Mode::Sprint, 3), (Mode::Marathon, 4), (Mode::Dig, 5)]
    {
        let mut game = Game::new(Setup::new(mode, seed).validate().unwrap());
        for round in 0..4 {
            game.receive(2, round, 400 * round).unwrap();
            game.tick(400 * round + 400);
            bot_plays(&mut game, Level::ALL[2].careless(), 4);
        }
        for graded in review(&game) {
            let is_misplaced =
                graded.reasons.iter().any(|&reason| ![Reason::WastedKeys, Reason::Stalled].contains(&reason));
            let [played, best] = &graded.continuations;
            assert_eq!(
                (played.moves.len(), !best.moves.is_empty(), !graded.gaps.is_empty()),
                (best.moves.len(), is_misplaced, is_misplaced)
            );
            for line in graded.continuations.iter().filter(|_| is_misplaced) {
                let (mut board, mut lines) = (Bitboard::from(graded.before.board()), 0);
                for step in &line.moves {
                    let placement = tetris_bot::Placement::from_piece(&step.piece, step.clear.spin).unwrap();
                    assert!(board.fits(placement));
                    lines += u32::from(board.place(placement));
                    board.raise(step.rise.rows.into(), step.rise.hole.into());
                }
                assert_eq!((lines, board.height() as u32), (line.outcome.lines, line.outcome.height));
                risen += line.outcome.garbage;
            }
        }
    }
    assert!(risen > 0);
}

#[test]
fn waiting_garbage_rises_in_the_line_that_lets_it_in_and_is_cancelled_in_the_other() {
    let mut game = start(&["XXXXXXXXX."; 9], "OIJLSZT", 1);
    game.receive(4, 0, 0).unwrap();
    game.tap(Action::HardDrop, 0);
    game.tap(Action::HardDrop, 400);
    let graded = review(&game).remove(1);
    let [played, best] = &graded.continuations;
    assert_eq!((played.moves[0].rise.rows, best.outcome.garbage, best.moves[0].incoming), (4, 0, 0));
    assert!(graded.gaps.contains(&Gap::Garbage) && graded.reasons.contains(&Reason::LetGarbageIn));
    assert!(graded.reasons.contains(&Reason::MissedCancel));
}

#[test]
fn a_move_in_a_round_that_is_already_lost_is_not_a_worst_moment() {
    let mut game = start(&["X.XXXXXXXX", "XXXXXXX.XX", "XXX.XXXXXX"].repeat(4), "OOSZOSZ", 1);
    game.tap(Action::HardDrop, 0);
    game.receive(16, 0, 0).unwrap();
    (0..3).for_each(|piece| game.tap(Action::HardDrop, 400 * piece));
    let mut review = Review::new(game.replay().clone(), Book::bundled()).unwrap();
    let lost: Vec<_> = review.by_ref().filter(|graded| graded.was_lost).map(|graded| graded.index).collect();
    assert!(lost.contains(&2) && !lost.contains(&0), "{lost:?}");
    assert!(review.summary().worst().iter().all(|index| !lost.contains(index)));
}
