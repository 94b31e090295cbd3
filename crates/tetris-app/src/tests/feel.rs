//! What is heard, named and shown of a lock.

use serde_json::{Value, json};
use tetris_core::{Action, Game, Mode, Setup};
use tetris_play::game::{CalloutKind, Landing, LastSeen};
use tetris_play::settings::Effects;
use tetris_play::sound::Sound;

const QUAD: [Action; 6] =
    [Action::RotateCw, Action::Right, Action::Right, Action::Right, Action::Right, Action::HardDrop];

/// Returns a game with a well `depth` rows deep, a row below it that no quad clears, and only I pieces to come.
fn well(mode: Mode, depth: usize) -> Game {
    let mut board = vec!["XXXXXXXXX.".to_owned(); depth];
    board.push(".XXXXXXXXX".into());
    Game::new(Setup { board, queue: "IIII".into(), ..Setup::new(mode, 1) }.validate().unwrap())
}

/// Returns the game as it was drawn before the last tap.
fn tap(game: &mut Game, actions: &[Action]) -> LastSeen {
    let mut before = LastSeen::of(game.state());
    for &action in actions {
        before = LastSeen::of(game.state());
        let time = game.state().time() + 10;
        game.key(action, true, time);
        game.key(action, false, time);
    }
    before
}

fn landing(before: LastSeen, game: &Game) -> Option<Landing<'_>> {
    Landing::of(&before.events_since(game.state()), before, game.state())
}

fn shown(landing: &Landing, name: &str) -> Value {
    json!(landing.picture(Effects::Full).unwrap())[name].take()
}

#[test]
fn each_quad_of_a_chain_weighs_more_and_the_third_brings_a_level() {
    use CalloutKind::{BackToBack, Combo, Level, Quad};
    let mut game = well(Mode::Marathon, 12);
    let expected: [(u32, &[CalloutKind]); 3] =
        [(4, &[Quad]), (6, &[Quad, BackToBack, Combo]), (6, &[Quad, BackToBack, Combo, Level])];
    for (weight, feats) in expected {
        let landing = landing(tap(&mut game, &QUAD), &game).unwrap();
        assert_eq!(landing.weight(), weight);
        assert_eq!(landing.names().iter().map(|&(feat, _)| feat).collect::<Vec<_>>(), feats);
        assert_eq!(landing.sounds().any(|sound| sound == Sound::LevelUp), feats.contains(&Level));
    }
}

#[test]
fn only_a_hard_drop_has_a_thud() {
    let mut game = well(Mode::Marathon, 4);
    let dropped = landing(tap(&mut game, &[Action::HardDrop]), &game).unwrap();
    assert_eq!(dropped.sounds().collect::<Vec<_>>(), [Sound::Lock, Sound::Drop]);
    let mut before = LastSeen::of(game.state());
    while game.state().pieces() == 1 {
        before = LastSeen::of(game.state());
        game.tick(game.state().next_due().unwrap());
    }
    assert_eq!(landing(before, &game).unwrap().sounds().collect::<Vec<_>>(), [Sound::Lock]);
}

#[test]
fn an_attack_flies_only_in_versus() {
    for (mode, rows) in [(Mode::Versus, 4_u32), (Mode::Sprint, 0)] {
        let mut game = well(mode, 4);
        let landing = landing(tap(&mut game, &QUAD), &game).unwrap();
        assert_eq!(shown(&landing, "sent"), rows);
        assert!(landing.picture(Effects::Off).is_none());
    }
}

#[test]
fn a_board_that_has_jumped_has_no_landing() {
    let mut game = well(Mode::Marathon, 12);
    let start = LastSeen::of(game.state());
    tap(&mut game, &QUAD);
    tap(&mut game, &QUAD);
    assert!(landing(start, &game).is_none());
    assert!(landing(LastSeen::of(game.state()), &game).is_none());
}
