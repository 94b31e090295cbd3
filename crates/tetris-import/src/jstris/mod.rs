//! Jstris's replays: JSON with a header `c` and a stream of actions `d`, usually compressed.

mod actions;
mod engine;
mod header;
mod random;
mod unpack;

use base64ct::{Base64, Encoding};
use tetris_core::modern::Scoring;
use tetris_core::{Mode, Ms, Phase, Setup};

use crate::json::Object;
use crate::{Fault, Imported, Refusal, Source};
use actions::Actions;
use engine::Engine;
use header::Header;
pub use unpack::unpack;

/// An Ultra's clock stops at a frame, which may come a little early or late.
const ULTRA_SLACK: Ms = 1000;

pub fn import(file: &Object) -> Result<Imported, Refusal> {
    let header = Header::read(&file.object("c").map_err(|_| Fault::NotAReplay)?)?;
    let bytes = Base64::decode_vec(&file.text("d")?).map_err(|_| Refusal::damaged("d"))?;
    let (mut actions, mut engine, mut end) = (Actions::new(&bytes), Engine::new(&header), 0);
    // This is how many pieces had been placed when the goal was reached.
    let mut reached_at = None;
    while let Some((time, action)) = actions.read()? {
        engine.act(time, action)?;
        end = time;
        reached_at = reached_at
            .or((progress(&engine, &header) >= header.goal).then(|| engine.recorder.totals().pieces));
    }
    let pieces = engine.recorder.totals().pieces;
    if pieces == 0 {
        return Err(Fault::NoPieces.into());
    }
    // A replay stores no totals. But it is of a game that was finished, so its last piece must reach the goal.
    let phase = match (header.mode, reached_at) {
        (Mode::Ultra, _) if header.length.unwrap_or(end) < header.goal - ULTRA_SLACK => Phase::Over,
        (Mode::Ultra, _) => {
            end = header.goal;
            Phase::Done
        }
        (_, None) => {
            return Err(Refusal::new(Fault::LinesDiffer, &[&progress(&engine, &header), &header.goal]));
        }
        (_, Some(needed)) if needed < pieces => {
            return Err(Refusal::new(Fault::PiecesDiffer, &[&needed, &pieces]));
        }
        (_, Some(_)) => Phase::Done,
    };
    let setup = Setup { goal: Some(header.goal), ..Setup::new(header.mode, 0) };
    Imported::solo(
        Source::Jstris,
        header.date,
        "",
        engine.recorder.finish(setup, Scoring::STANDARD, end, phase)?,
    )
}

/// Counts the cleared lines that count toward the goal.
fn progress(engine: &Engine, header: &Header) -> u32 {
    if header.mode == Mode::Dig { engine.grey_rows_cleared } else { engine.recorder.totals().lines }
}
