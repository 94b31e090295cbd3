//! Misdrops, planted in the engine's own games.

use oorandom::Rand32;
use tetris_bot::{TimedMove, classic, plain};
use tetris_coach::review::Grade;
use tetris_core::{Board, Game, Mode, Ms, Piece, Setup, State};

use crate::{HANDS, coach, engine};

const PIECES_A_GAME: u32 = 120;
/// This leaves the engine time to mend its stack.
const PLANT_EVERY: u32 = 20;
const PACE: Ms = 250;

/// Counts the empty cells that have a filled one somewhere above them, once the piece has locked.
fn covered(board: &Board, piece: &Piece) -> u32 {
    let mut board = board.clone();
    board.put(piece);
    board.clear_full_rows();
    board
        .masks()
        .iter()
        .rev()
        .fold((0, 0), |(roof, cells), row| (roof | row, cells + (roof & !row).count_ones()))
        .1
}

/// Picks, with no help from the review, a move that is a tap or a turn from the one meant, and covers more cells.
fn misdrop(state: &State, meant: &Piece) -> Option<Piece> {
    let mut slips = plain::Position::of(state)
        .map_or_else(|| classic::placements(state, HANDS), |position| position.placements());
    let is_near = |piece: &Piece| {
        (piece.x - meant.x).abs() + i32::from(piece.orientation() != meant.orientation()) == 1
    };
    slips.retain(|piece| is_near(piece) && covered(state.board(), piece) > covered(state.board(), meant));
    let mut random = Rand32::new_inc(state.config().setup().seed.into(), state.pieces().into());
    slips.get(random.rand_u32() as usize % slips.len().max(1)).copied()
}

fn play_well(game: &mut Game) {
    if game.state().classic().is_some() {
        engine(0, 1).play_piece(game)
    } else {
        plain::play_piece(game, PACE)
    }
}

fn plant(game: &mut Game) -> Option<()> {
    let (before, mut meant) = (game.with_piece(), game.without_history());
    play_well(&mut meant);
    let slip = misdrop(before.state(), &meant.state().last_lock()?.piece)?;
    match plain::Position::of(before.state()) {
        Some(position) => {
            TimedMove { taps: position.taps(&slip)?, time: game.state().time(), gap: 0 }.play(game)
        }
        None => engine(0, 1).play_to(game, &slip),
    }
    Some(())
}

/// Plays a game, and returns the grades of its misdrops.
pub fn grades(mode: Mode, seed: u32) -> Vec<Grade> {
    let mut game = Game::new(
        Setup { level: Some(18), ..Setup::new(mode, seed) }.validate().expect("the setup is legal"),
    );
    let mut planted = Vec::new();
    while game.state().is_playing() && game.state().pieces() < PIECES_A_GAME {
        let index = game.state().pieces();
        match (index % PLANT_EVERY == PLANT_EVERY / 2).then(|| plant(&mut game)).flatten() {
            Some(()) => planted.push(index),
            None => play_well(&mut game),
        }
    }
    let grade = |index| {
        Some(coach().review(game.replay().clone()).ok()?.without_solutions().starting_at(index).next()?.grade)
    };
    planted.into_iter().filter_map(grade).collect()
}
