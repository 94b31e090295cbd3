//! Checks a solo game before it counts in a table, by playing its replay.

use sha2::{Digest, Sha256};
use tetris_core::{Day, Event, Phase, Playback, Replay};
use tetris_net::club::{MAX_ENTRY_CHARS, Table};
use tetris_net::{Contest, Refusal};

use crate::types::require;

/// A challenge from this many days either side of today is known for what it is.
const DAYS_RECOGNISED: u32 = 400;
/// A game is known by this many of its first pieces. Two people may well place fewer alike, so a shorter game is known
/// by its timing too.
const DISTINCTIVE_PIECES: u32 = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckedEntry {
    pub table: Table,
    pub day: Day,
    /// The score, or a race's time in ms as a negative number, so that more is always better.
    pub merit: i64,
    /// It is the same for a copy that has been given other keys, another handling, a quicker clock or another end.
    pub fingerprint: String,
    /// The replay as we write it, with nothing that was sent around it.
    pub replay: String,
}

fn check_game(table: Table, replay: &Replay, today: Day) -> Result<(), Refusal> {
    if !table.takes(replay.config(), today) {
        let mut days = (today.0.saturating_sub(DAYS_RECOGNISED)..today.0 + DAYS_RECOGNISED).map(Day);
        let is_other_day = table == Table::Daily && days.any(|day| table.takes(replay.config(), day));
        return Err(if is_other_day { Refusal::OtherDay } else { Refusal::ForgedGame });
    }
    require(
        !replay.inputs().iter().any(|input| matches!(input.event, Event::Garbage { .. })),
        Refusal::ForgedGame,
    )
}

/// Plays the game to its end.
fn fingerprint(playback: &mut Playback) -> String {
    let setup = playback.replay().config().setup();
    let mut placements = Sha256::new().chain_update(setup.mode.name()).chain_update(setup.seed.to_le_bytes());
    let (mut times, mut first_time) = (Vec::new(), None);
    while playback.state().pieces() < DISTINCTIVE_PIECES && playback.next_lock() {
        let Some(lock) = playback.state().last_lock() else { continue };
        let mut cells: Vec<_> = lock.piece.cells().map(|(x, y)| [x as u8, y as u8]).collect();
        cells.sort_unstable();
        placements.update(cells.as_flattened());
        times.extend((lock.time - *first_time.get_or_insert(lock.time)).to_le_bytes());
    }
    if playback.state().pieces() < DISTINCTIVE_PIECES {
        placements.update(times);
    }
    playback.seek(playback.replay().end());
    format!("{:032x}", placements.finalize().iter().fold(0, |bits: u128, &byte| bits << 8 | u128::from(byte)))
}

/// Takes some milliseconds for a long game, and needs nothing of the server.
pub fn check_entry(table: Table, code: &str, today: Day) -> Result<CheckedEntry, Refusal> {
    require(code.len() <= MAX_ENTRY_CHARS, Refusal::LongGame)?;
    let replay = Replay::decode(code).map_err(|_| Refusal::ForgedGame)?;
    check_game(table, &replay, today)?;
    let mut playback = Playback::new(replay.clone());
    let (fingerprint, state) = (fingerprint(&mut playback), playback.state());
    let merit = match (Contest::of(state.config().mode()), state.phase()) {
        (Contest::Race, Phase::Done) => -i64::from(state.time()),
        (Contest::Score, Phase::Done | Phase::Over) if state.lines() > 0 => state.score() as i64,
        _ => return Err(Refusal::UnfinishedGame),
    };
    require(replay.warnings().is_empty(), Refusal::ImpossibleGame)?;
    Ok(CheckedEntry {
        table,
        day: today,
        merit,
        fingerprint,
        replay: replay.encode().map_err(|_| Refusal::LongGame)?,
    })
}
