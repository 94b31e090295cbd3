//! Makes replays of both games, and reads what an import made of them.

pub mod jstris;
pub mod stacker;
pub mod tetrio;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tetris_core::{Lock, Playback, Replay, State};
use tetris_import::{Fault, Imported, Refusal};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn import(file: &Value) -> Result<Imported, Refusal> {
    tetris_import::import(file.to_string().as_bytes())
}

pub fn first_game(file: &Value) -> Replay {
    import(file).unwrap().games.remove(0).replay
}

pub fn refusal(fault: Fault, details: &[&str]) -> Refusal {
    Refusal { fault, details: details.iter().map(|&detail| detail.to_owned()).collect() }
}

pub fn locks(replay: &Replay) -> Vec<Lock> {
    let mut playback = Playback::new(replay.clone());
    std::iter::from_fn(|| playback.next_lock().then(|| *playback.state().last_lock().unwrap())).collect()
}

pub fn last_state(replay: &Replay) -> State {
    let mut playback = Playback::new(replay.clone());
    playback.seek(replay.end());
    playback.state().clone()
}

pub fn last_rows(replay: &Replay) -> Vec<String> {
    last_state(replay).board().rows()
}

/// Sets each field of `changes`.
pub fn merge(object: &mut Value, changes: Value) {
    object.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
}
