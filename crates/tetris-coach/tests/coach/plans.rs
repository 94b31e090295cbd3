//! What followed a move may excuse it, but never accuses it; and a fault is one that can be shown.

use oorandom::Rand32;
use tetris_bot::{Bitboard, Level, Placement, Position};
use tetris_coach::book::Book;
use tetris_coach::review::{self, Grade, Move, Payoff, Reason, Review};
use tetris_core::modern::Tetromino;
use tetris_core::{Action, Game, Mode, Setup};

fn start(board: &[&str], queue: &str, seed: u32) -> Game {
    let board = board.iter().map(|&row| row.into()).collect();
    Game::new(Setup { board, queue: queue.into(), ..Setup::new(Mode::Versus, seed) }.validate().unwrap())
}

fn play(game: &mut Game, placement: Placement) {
    let taps = Position::of(game.state()).unwrap().taps(game.state(), placement).unwrap();
    taps.into_iter().for_each(|tap| game.tap(tap, 0));
}

fn bot_plays(game: &mut Game, level: usize, pieces: u32) {
    for _ in 0..pieces {
        Level::ALL[level].plan(game.state(), 1).into_iter().for_each(|tap| game.tap(tap, 0));
    }
}

fn review(game: &Game) -> Vec<Move> {
    Review::new(game.replay().clone(), &Book::default()).unwrap().without_solutions().collect()
}

#[test]
fn a_misdrop_that_was_mended_is_still_one() {
    for seed in 0..6 {
        let mut game = start(&["XXXX.XX...", "XXXX.XXXX."], "OJLSZTI", seed);
        game.tap(Action::HardDrop, 0);
        bot_plays(&mut game, 5, 15);
        let mut review = Review::new(game.replay().clone(), Book::bundled()).unwrap();
        assert!(review.next().unwrap().grade.is_mistake(), "{seed}");
    }
}

#[test]
fn what_followed_never_makes_a_move_worse() {
    let mut game = start(&["XXXXXXXX.X"], "", 4);
    bot_plays(&mut game, 3, 16);
    for graded in review(&game) {
        let alone = review::try_move(game.replay(), graded.index, graded.played, Book::bundled()).unwrap();
        assert!(graded.loss <= alone.loss, "{}: {} and {}", graded.index, graded.loss, alone.loss);
    }
}

/// The longest run of clears that these pieces allow, with hold.
fn longest_combo(position: &Position) -> Vec<Placement> {
    let line = |placement| {
        let mut next = position.clone();
        (next.play(placement)?.lines == 1).then(|| [vec![placement], longest_combo(&next)].concat())
    };
    position.placements().into_iter().filter_map(line).max_by_key(Vec::len).unwrap_or_default()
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
    let queue = game.state().practice_setup().unwrap().queue;
    let queue = queue.chars().take(count).filter_map(Tetromino::from_letter).collect();
    Position { queue, ..Position::of(game.state()).unwrap() }
}

/// Three bags stacked beside a 4-wide well, and the combo that this seed's pieces then allow.
fn four_wide(seed: u32) -> (Game, Vec<Placement>) {
    let mut game = start(&["XXXXXXXXX."], "", seed);
    for placement in stack_beside_well(&with_pieces(&game, 22), 21).unwrap_or_default() {
        play(&mut game, placement);
    }
    let combo = longest_combo(&with_pieces(&game, 13));
    (game, combo)
}

#[test]
fn a_four_wide_is_judged_by_its_combo() {
    let (mut game, combo) = (0..20).map(four_wide).find(|(_, combo)| combo.len() >= 12).unwrap();
    let built = game.state().pieces() as usize;
    let faults = |game: &Game| {
        review(game).iter().take(built).filter(|graded| graded.grade >= Grade::Inaccuracy).count()
    };
    let unfinished = faults(&game);
    combo.into_iter().for_each(|placement| play(&mut game, placement));
    let graded = review(&game);
    assert!(graded.iter().any(|graded| graded.plan.is_some_and(|plan| plan.payoff == Payoff::Combo)));
    assert!(faults(&game) * 3 <= unfinished && unfinished > 0, "{} and {unfinished}", faults(&game));
}

#[test]
fn a_setup_in_mid_game_is_excused_though_its_t_is_out_of_view() {
    let mut game = start(&["X...XXXXXX", "XX.XXXXXXX", "XXXXXX.XXX"], "OSZJLOIT", 1);
    [Action::Left; 4].into_iter().chain([Action::HardDrop]).for_each(|tap| game.tap(tap, 0));
    let graded = review(&game).remove(0);
    assert!(
        !graded.grade.is_mistake() && (graded.grade <= Grade::Good || graded.plan.is_some()),
        "{graded:?}"
    );
}

#[test]
fn every_fault_has_a_reason_or_a_gap_and_two_lines_that_come_to_what_they_say() {
    let mut random = Rand32::new(5);
    for mode in [Mode::Versus, Mode::Sprint, Mode::Marathon, Mode::Dig] {
        let mut game = Game::new(Setup::new(mode, random.rand_u32()).validate().unwrap());
        for _ in 0..12 {
            Level::ALL[2].careless().plan(game.state(), 1).into_iter().for_each(|tap| game.tap(tap, 0));
        }
        for graded in review(&game) {
            assert!(!graded.reasons.contains(&Reason::WorseFit) || !graded.gaps.is_empty());
            let is_misplaced = graded.reasons.iter().any(|&reason| reason != Reason::WastedKeys);
            let [played, best] = &graded.continuations;
            assert_eq!((played.moves.len(), !best.moves.is_empty()), (best.moves.len(), is_misplaced));
            for continuation in graded.continuations.iter().filter(|_| is_misplaced) {
                let mut board = Bitboard::from(graded.before.board());
                let lines: u8 = continuation.moves.iter().map(|step| board.place(step.placement)).sum();
                assert_eq!(
                    (u32::from(lines), board.height() as u32),
                    (continuation.lines, continuation.height)
                );
            }
        }
    }
}
