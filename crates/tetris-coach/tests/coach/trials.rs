//! Moves whose quality is known with no help from the review. The tests and the `audit` example both grade them.

use tetris_bot::{Bitboard, Placement, Position};
use tetris_coach::book::{Book, Opener};
use tetris_coach::review::{self, Move, Review};
use tetris_core::modern::Spin;
use tetris_core::{Game, Mode, Playback, Replay, Setup};

const PIECES: u32 = 64;
const PACE: u32 = 400;
const ENGINE_NODES: u32 = 5000;

fn play(game: &mut Game, placement: Placement) -> Option<()> {
    let time = game.state().time();
    Position::of(game.state())?
        .taps(game.state(), placement)?
        .into_iter()
        .for_each(|tap| game.tap(tap, time));
    game.tick(time + PACE);
    Some(())
}

/// Games that keep to an opener until it has cleared a line, and for as long as their pieces allow.
pub fn textbook_games(opener: &Opener) -> impl Iterator<Item = Replay> {
    (1000..1200).filter_map(|seed| {
        let mut game = Game::new(Setup::new(Mode::Versus, seed).validate().ok()?);
        opener.play(seed).into_iter().try_for_each(|placement| play(&mut game, placement))?;
        (game.state().lines() > 0).then(|| game.replay().clone())
    })
}

fn covered_after(board: &Bitboard, placement: Placement) -> u32 {
    let mut after = *board;
    after.place(placement);
    let step = |(above, cells): (u16, u32), row: &u16| (above | row, cells + (above & !row).count_ones());
    after.rows().iter().rev().fold((0, 0), step).1
}

pub fn is_planted(index: u32) -> bool {
    index % 16 == 15
}

/// Reviews a game of the engine's in which every sixteenth piece goes where it covers the most cells, and is highest.
pub fn review_with_worst_moves(mode: Mode, seed: u32) -> Vec<Move> {
    let goal = mode.goal().map(|_| 100);
    let mut game = Game::new(Setup { goal, ..Setup::new(mode, seed) }.validate().unwrap());
    while let Some(position) = Position::of(game.state()).filter(|_| game.state().pieces() < PIECES) {
        let placement = if is_planted(game.state().pieces()) {
            let own = position
                .placements_in(game.state())
                .into_iter()
                .filter(|way| way.piece() == position.queue[0]);
            own.max_by_key(|&way| (covered_after(&position.board, way), way.top()))
        } else {
            review::modern::strongest_move(game.state(), ENGINE_NODES, PACE)
        };
        play(&mut game, placement.unwrap()).unwrap();
    }
    Review::new(game.replay().clone(), Book::bundled()).unwrap().without_solutions().collect()
}

/// The piece dropped one column to a side, if it covers more cells there.
fn shifted(position: &Position, played: Placement) -> Option<Placement> {
    let is_like = |other: &Placement| {
        (other.piece(), other.orientation(), other.spin())
            == (played.piece(), played.orientation(), Spin::None)
    };
    let drops = position.placements().into_iter().filter(is_like);
    let tops = [-1, 1].map(|side| {
        drops
            .clone()
            .filter(|other| other.x() as isize - played.x() as isize == side)
            .max_by_key(|other| other.y())
    });
    tops.into_iter()
        .flatten()
        .find(|&other| covered_after(&position.board, other) > covered_after(&position.board, played))
}

/// Grades one of every so many moves of a game, shifted onto a hole, where it can be.
pub fn shifted_moves(game: &Replay, every: usize) -> Vec<Move> {
    let (mut playback, mut turns) = (Playback::new(game.clone()), Vec::new());
    while let Some(position) = Position::of(playback.state()).filter(|_| playback.next_lock()) {
        let lock = playback.state().last_lock().unwrap();
        turns.push(
            Placement::from_piece(&lock.piece, lock.clear.spin).and_then(|played| shifted(&position, played)),
        );
    }
    let grade = |(index, other): (u32, Option<Placement>)| {
        review::modern::try_move(game, index, other?, Book::bundled())
    };
    (0..).zip(turns).step_by(every).filter_map(grade).collect()
}
