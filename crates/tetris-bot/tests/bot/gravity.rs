//! What the bot plans can be made under gravity and within the limit on moves.

use tetris_bot::{Fall, Level, Position, Search, Weights};
use tetris_core::modern::Spin;
use tetris_core::{Action, Handling, Mode, Setup};

use crate::support::{marathon, play, ragged, setup, tap_all, waste};

#[test]
fn at_instant_gravity_every_move_of_a_line_can_be_made() {
    for seed in 0..20 {
        let mut game = marathon(20, ragged(seed));
        let position = Position::of(game.state()).unwrap();
        assert!(
            position.placements().len()
                < Position { fall: Fall::ByRows, ..position.clone() }.placements().len()
        );
        let line = Search::new(&position, &Weights::POINTS).think(2000).best().unwrap();
        assert!(line.placements.len() >= 6);
        line.placements.into_iter().for_each(|placement| play(&mut game, placement));
    }
}

#[test]
fn the_bot_lasts_at_instant_gravity_and_with_an_instant_soft_drop() {
    let instant = Handling { soft_drop: 0, ..Handling::default() };
    for (level, handling) in [(20, Handling::default()), (1, instant)] {
        let mut game = marathon(level, Setup { handling, ..Setup::new(Mode::Marathon, 2) });
        let mut spins = 0;
        for _ in 0..200 {
            let taps = Level::ALL[5].plan(game.state(), 0);
            spins += u32::from(tap_all(&mut game, &taps).spin() == Spin::Full);
        }
        assert!(game.state().is_playing() && spins >= 5, "level {level}: {spins} spins");
    }
}

#[test]
fn taps_make_their_move_however_many_moves_are_left() {
    let (mut made, mut refused) = (0, 0);
    for seed in 0..30 {
        let mut game = marathon([1, 20][seed as usize % 2], ragged(seed));
        (0..20).for_each(|_| game.tap(Action::SoftDrop, 0));
        waste(&mut game, 8 + seed as usize % 7);
        let (state, position) = (game.state(), Position::of(game.state()).unwrap());
        for placement in position.moves.placements_from(state.board(), state.piece().unwrap()) {
            if let Some(taps) = position.taps(state, placement) {
                assert_eq!(tap_all(&mut game.clone(), &taps), placement);
                made += 1;
            } else {
                refused += 1;
            }
        }
    }
    assert!(made > 100 && refused > 20, "{made} made, {refused} refused");
}

#[test]
fn a_spin_that_is_made_already_needs_only_the_drop() {
    let mut game = marathon(1, setup(Mode::Marathon, &["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], "TOJLSZ"));
    let position = Position::of(game.state()).unwrap();
    let spin = position
        .placements()
        .into_iter()
        .find(|placement| placement.spin() == Spin::Full && placement.orientation() == 2)
        .unwrap();
    let taps = position.taps(game.state(), spin).unwrap();
    taps[..taps.len() - 1].iter().for_each(|&tap| game.tap(tap, 0));
    assert_eq!(position.taps(game.state(), spin).unwrap(), [Action::HardDrop]);
}
