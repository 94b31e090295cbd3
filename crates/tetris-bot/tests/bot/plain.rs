//! The plain engine, held to real games of Original and Pivot.

use tetris_bot::TimedMove;
use tetris_bot::plain::{self, Position};
use tetris_core::{Action, Game, Mode, OwnShapes, Setup, ShapeSetup};

fn setups() -> Vec<Setup> {
    let pivot =
        |width, height| Setup { width: Some(width), height: Some(height), ..Setup::new(Mode::Pivot, width) };
    let shape =
        |kind, cells: &[(i8, i8)], turns| ShapeSetup { kind, cells: cells.to_vec(), color: None, turns };
    let shapes = vec![
        shape('A', &[(0, 0)], false),
        shape('B', &[(0, 0), (1, 0), (0, 1)], true),
        shape('C', &[(0, 0), (-2, 0), (-1, 0), (1, 0), (2, 0)], true),
    ];
    vec![
        Setup::new(Mode::Original, 1),
        pivot(10, 20),
        pivot(7, 20),
        pivot(32, 40),
        Setup { shapes: Some(OwnShapes::new(shapes).unwrap()), ..pivot(9, 14) },
    ]
}

#[test]
fn it_keeps_any_board_low_with_any_shapes() {
    for setup in setups() {
        let mut game = Game::new(setup.validate().unwrap());
        (0..150).for_each(|_| plain::play_piece(&mut game, 250));
        let state = game.state();
        assert!(
            state.is_playing() && state.pieces() == 150 && state.board().stack_height() <= 8,
            "{setup:?}"
        );
    }
}

#[test]
fn every_placement_that_is_listed_is_made_by_its_taps() {
    for setup in setups() {
        let mut game = Game::new(setup.validate().unwrap());
        for time in [500, 1000, 1500] {
            game.tap(Action::HardDrop, time);
        }
        game.tick(2000);
        let position = Position::of(game.state()).unwrap();
        for piece in position.placements() {
            let mut tried = game.without_history();
            TimedMove { taps: position.taps(&piece).unwrap(), time: 2000, gap: 0 }.play(&mut tried);

            assert_eq!(
                tried.state().last_lock().unwrap().piece.sorted_cells(),
                piece.sorted_cells(),
                "{setup:?}"
            );
        }
    }
}
