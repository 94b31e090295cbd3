//! Random games, for the property tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tetris_core::modern::Kicks;
use tetris_core::{Action, Game, Handling, Held, Mode, Ms, Setup, ShapeSetup, State};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

#[derive(Clone, Copy, Debug)]
pub enum ScriptEvent {
    Key(Action, bool),
    Tap(Action),
    Receive(u32, u32),
    Retime(Handling),
}

/// Each event comes so many ms after the one before.
pub type Script = Vec<(Ms, ScriptEvent)>;

fn own_shapes() -> Vec<ShapeSetup> {
    let shape =
        |kind, cells: &[(i8, i8)], color| ShapeSetup { kind, cells: cells.to_vec(), color, turns: true };
    vec![
        shape('A', &[(0, 0)], None),
        shape('B', &[(0, 0), (1, 0)], Some(0xff8800)),
        shape('Z', &[(0, 0), (-1, 0), (-2, 0), (1, 0), (2, 0), (2, 1)], Some(0)),
    ]
}

/// A stack that a few lucky drops will clear, since random keys seldom fill a row.
fn nearly_full(mode: Mode, width: u32) -> Vec<String> {
    let width = match mode {
        Mode::Original => 12,
        Mode::Pivot => width,
        _ => 10,
    };
    vec![(0..width).map(|x| if x == 4 || x == 5 { '.' } else { 'X' }).collect(); 6]
}

fn handlings() -> impl Strategy<Value = Handling> {
    let often_zero = |most: u32| prop_oneof![Just(0), 1..=most];
    ((1..200u32, often_zero(60), often_zero(60), often_zero(60), often_zero(200)), any::<bool>())
        .prop_map(|(timings, das_cancel)| Handling::from_timings(timings.into(), das_cancel))
}

pub fn setups() -> impl Strategy<Value = Setup> {
    let held = proptest::option::of((prop::sample::select(&Action::ALL[..2]), 0..300u32));
    let size = (6..=32u32, 10..=40u32);
    (
        prop::sample::select(&Mode::ALL[..]),
        any::<u32>(),
        1..=19u32,
        size,
        handlings(),
        held,
        any::<[bool; 4]>(),
    )
        .prop_map(
            |(
                mode,
                seed,
                level,
                (width, height),
                handling,
                held,
                [has_stack, has_shapes, is_plus, is_fastest],
            )| Setup {
                board: if has_stack { nearly_full(mode, width) } else { Vec::new() },
                queue: if has_stack && !has_shapes { "OO".into() } else { String::new() },
                level: Some(if is_fastest && mode == Mode::Marathon { 20 } else { level }),
                goal: (mode == Mode::Ultra).then_some(9000),
                width: Some(width),
                height: Some(height),
                shapes: has_shapes.then(|| tetris_core::OwnShapes::new(own_shapes()).unwrap()),
                handling,
                held: held.map(|(action, ms)| Held { action, ms }),
                kicks: Kicks::ALL[usize::from(is_plus)],
                hold: is_plus.then_some('T'),
                ..Setup::new(mode, seed)
            },
        )
}

pub fn scripts() -> impl Strategy<Value = Script> {
    let action = || prop::sample::select(&Action::ALL[..]);
    let event = prop_oneof![
        30 => (action(), any::<bool>()).prop_map(|(action, pressed)| ScriptEvent::Key(action, pressed)),
        20 => action().prop_map(ScriptEvent::Tap),
        1 => (1..6u32, 0..6u32).prop_map(|(lines, hole)| ScriptEvent::Receive(lines, hole)),
        1 => handlings().prop_map(ScriptEvent::Retime),
    ];
    prop::collection::vec((prop_oneof![3 => Just(0), 8 => 1..120u32, 1 => 120..3000u32], event), 0..200)
}

pub fn apply(game: &mut Game, event: ScriptEvent, time: Ms) {
    match event {
        ScriptEvent::Key(action, pressed) => game.key(action, pressed, time),
        ScriptEvent::Tap(action) => game.tap(action, time),
        ScriptEvent::Receive(lines, hole) => game.receive(lines, hole, time).unwrap(),
        ScriptEvent::Retime(handling) => {
            game.tick(time);
            game.set_handling(handling).unwrap();
        }
    }
}

/// Plays the script, and shows `watch` the state after each event.
pub fn play(setup: &Setup, script: &Script, mut watch: impl FnMut(&State)) -> Game {
    let mut game = Game::new(setup.validate().unwrap());
    let mut time = 0;
    for &(wait, event) in script {
        time += wait;
        apply(&mut game, event, time);
        watch(game.state());
    }
    game
}
