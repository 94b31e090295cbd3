//! `verify` warns of what no person could have played, and of nothing else.

use std::sync::LazyLock;

use serde_json::{Value, json};
use tetris_bot::{Position, Search, Weights};
use tetris_core::{Action, Game, Handling, Mode, Phase, Setup};

use crate::support;

fn start(mode: Mode) -> Game {
    Game::new(Setup::new(mode, 7).validate().unwrap())
}

fn warnings(game: &Game) -> Value {
    support::json(&["verify", &game.replay().encode().unwrap()])["warnings"].take()
}

/// The keys of a whole Sprint, piece by piece. None is a soft drop, so they work at any pace.
static SPRINT: LazyLock<Vec<Vec<Action>>> = LazyLock::new(|| {
    let (mut game, mut pieces) = (start(Mode::Sprint), Vec::new());
    while let Some(position) = Position::of(game.state()) {
        let taps = |placement| position.taps(game.state(), placement).unwrap();
        let mut moves = position.placements();
        moves.retain(|&placement| !taps(placement).contains(&Action::SoftDrop));
        let keys = taps(
            Search::new(&position, &Weights::TIDY).among(&moves).think(500).best().unwrap().placements[0],
        );
        keys.iter().for_each(|&key| game.tap(key, 0));
        pieces.push(keys);
    }
    pieces
});

fn sprint(ms_a_piece: u32) -> Game {
    let mut game = start(Mode::Sprint);
    for (piece, keys) in (0..).zip(SPRINT.iter()) {
        let gap = ms_a_piece / keys.len() as u32;
        for (index, &key) in (0..).zip(keys) {
            let time = piece * ms_a_piece + index * gap;
            game.key(key, true, time);
            game.key(key, false, time + gap / 2);
        }
    }
    assert_eq!(game.state().phase(), Phase::Done);
    game
}

/// Classic, with a burst of taps every half second, to each side in turn.
fn bursts(gaps: &[u32], held: u32) -> Game {
    let mut game = start(Mode::Classic);
    let mut time = 0;
    for key in [Action::Left, Action::Right].repeat(10) {
        time += 500;
        for gap in gaps {
            time += gap;
            game.key(key, true, time);
            game.key(key, false, time + held);
        }
    }
    game
}

#[test]
fn a_sprint_may_be_as_fast_as_the_record_and_not_much_faster() {
    for ms_a_piece in [600, 130, 120] {
        assert_eq!(warnings(&sprint(ms_a_piece)), json!([]), "{ms_a_piece}");
    }
    assert_eq!(warnings(&sprint(90))[0], "piecePace");
    assert_eq!(warnings(&sprint(0)), json!(["instantKeys", "piecePace", "keyPace", "tapPace"]));
}

#[test]
fn the_text_does_not_call_such_a_game_standard() {
    let text = support::text(&["verify", &sprint(0).replay().encode().unwrap()]);
    assert!(text.contains("warning instantKeys: ") && !text.contains("standard"), "{text}");
}

#[test]
fn a_long_wait_does_not_hide_a_burst() {
    let mut game = start(Mode::Zen);
    (0..30).for_each(|piece| game.tap(Action::HardDrop, 600_000 + 10 * piece));
    assert_eq!(warnings(&game)[0], "piecePace");
}

#[test]
fn classic_may_be_rolled_or_dragged_but_not_tapped_on_every_frame() {
    for (gaps, held) in
        [(&[33; 5][..], 15), (&[33; 30], 15), (&[33, 17, 17, 50, 33], 8), (&[33, 17, 17, 0, 17, 33], 0)]
    {
        assert_eq!(warnings(&bursts(gaps, held)), json!([]), "{gaps:?}");
    }
    for (gaps, held) in [(&[17, 16, 17, 17][..], 8), (&[17; 4], 0), (&[17; 40], 0), (&[8; 25], 4)] {
        assert_eq!(warnings(&bursts(gaps, held)), json!(["tapPace"]), "{gaps:?}");
    }
    let mut game = start(Mode::Classic);
    (0..100).for_each(|frame| game.tap([Action::Left, Action::Right][frame as usize % 2], frame * 50 / 3));
    assert_eq!(warnings(&game), json!(["keyPace"]));
}

#[test]
fn hammering_dragging_and_holding_are_human() {
    let mut hammered = start(Mode::Zen);
    (1..200).for_each(|piece| hammered.tap(Action::HardDrop, 80 * piece));
    let mut dragged = start(Mode::Zen);
    for (stroke, key) in (1..).zip([Action::Left, Action::Right, Action::SoftDrop].repeat(30)) {
        (0..18).for_each(|step| dragged.tap(key, 150 * stroke + 4 * step));
    }
    let handling = Handling { soft_drop: 0, ..Handling::default() };
    let held = Mode::ALL.map(|mode| {
        let mut game = Game::new(Setup { handling, ..Setup::new(mode, 7) }.validate().unwrap());
        game.key(Action::SoftDrop, true, 0);
        game.tick(60_000);
        game
    });
    for game in [hammered, dragged].iter().chain(&held) {
        assert_eq!(warnings(game), json!([]), "{:?}", game.state().config().mode());
    }
}

/// Runs the first shell block under each page's heading. It needs `jq`.
#[cfg(unix)]
#[test]
fn the_documented_leaderboard_check_passes_only_a_fair_sprint() {
    if std::process::Command::new("jq").arg("--version").output().is_err() {
        return eprintln!("skipped: jq is not installed");
    }
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let program = std::path::Path::new(env!("CARGO_BIN_EXE_fangkuai"));
    let path = format!("{}:{}", program.parent().unwrap().display(), std::env::var("PATH").unwrap());
    for page in
        [include_str!("../../../../docs/hosts/cli.md"), include_str!("../../../../docs/hosts/embedding.md")]
    {
        let section = page.split_once("### Leaderboards").unwrap().1;
        let script = section.split_once("```sh").unwrap().1.split_once("```").unwrap().0;
        for (game, passes) in
            [(sprint(130), true), (sprint(0), false), (sprint(60), false), (start(Mode::Sprint), false)]
        {
            std::fs::write(folder.join("replay.txt"), game.replay().encode().unwrap()).unwrap();
            let mut shell = std::process::Command::new("sh");
            let output = shell.args(["-c", script]).current_dir(folder).env("PATH", &path).output().unwrap();
            assert_eq!(
                (output.status.success(), String::from_utf8_lossy(&output.stderr)),
                (passes, "".into())
            );
        }
    }
}
