//! A config's queue, board, hold, size and shapes.
#![no_main]

use tetris_core::{Action, Game, Mode, Replay, Setup, ShapeSetup};

type Shape<'a> = (char, Vec<(i8, i8)>, &'a str, bool);
type Fields<'a> = (u8, [Option<u8>; 2], Option<char>, Option<Vec<Shape<'a>>>, &'a str);

fn shape((kind, cells, color, turns): Shape) -> ShapeSetup {
    let cells = cells.into_iter().map(|(x, y)| (x % 4, y % 4)).collect();
    ShapeSetup { kind, cells, color: ShapeSetup::parse_color("color", color).ok(), turns }
}

libfuzzer_sys::fuzz_target!(|fields: Fields| {
    let (mode, size, hold, shapes, text) = fields;
    let [width, height] = size.map(|side| side.map(u32::from));
    let mut parts = text.split('/').map(String::from);
    let setup = Setup {
        queue: parts.next().unwrap_or_default(),
        board: parts.collect(),
        shapes: shapes
            .and_then(|shapes| tetris_core::OwnShapes::new(shapes.into_iter().map(shape).collect()).ok()),
        width,
        height,
        hold,
        ..Setup::new(Mode::ALL[usize::from(mode) % Mode::ALL.len()], 1)
    };
    let Ok(config) = setup.validate() else { return };
    let mut game = Game::new(config);
    (1..).zip(Action::ALL.repeat(3)).for_each(|(step, action)| game.tap(action, 300 * step));
    let replay = Replay::decode(&game.replay().encode().unwrap()).unwrap();
    assert_eq!(replay.game_at(replay.end()).state().snapshot(), game.state().snapshot());
});
