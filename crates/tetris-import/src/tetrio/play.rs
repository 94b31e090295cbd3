//! Plays a stored game through, and checks the result against what the file says.

use tetris_core::{Mode, Ms, Phase, Replay, Setup};

use super::dialect::Dialect;
use super::engine::Engine;
use super::rules::{GameKind, Rules};
use super::stored::StoredGame;
use crate::json::Object;
use crate::{Fault, Refusal};

/// A game may last three minutes, and a second more for each event. So its file's size bounds the work.
const FREE_FRAMES: usize = 3 * 60 * 60;
const FRAMES_AN_EVENT: usize = 60;
/// A piece may lock by itself in the frame of the last event, or as the next begins.
const FRAMES_OF_GRACE: u32 = 2;
/// A stored length that is further than this from the last event is not that of these events.
const CLOCK_SLACK: Ms = 1000;

pub fn play(game: &Object, kind: GameKind, date: Option<u64>) -> Result<Replay, Refusal> {
    let stored = StoredGame::read(game)?;
    let rules = Rules::read(&stored.options, kind, date)?;
    let setup = match kind {
        GameKind::Solo => rules.solo_setup(&stored.options)?,
        GameKind::Match => rules.setup(Mode::Versus),
    };
    let mut engine = run_best_dialect(&stored, &rules, kind)?;
    // A game whose pieces, lines and board are right is worth having, and its player knows it by the file's score.
    if let Some(score) = stored.score {
        engine.recorder.score.end_on(score);
    }
    let time = length(engine.time(), &stored, &setup);
    engine.recorder.finish(setup, rules.attacker.scoring, time, stored.ending)
}

/// Runs the game in the dialect that agrees best with the file. That is the port's, unless the client's does better.
fn run_best_dialect<'a>(
    stored: &StoredGame,
    rules: &'a Rules,
    kind: GameKind,
) -> Result<Engine<'a>, Refusal> {
    let read_as = |dialect| run(stored, rules, dialect).and_then(|engine| check(engine, stored, kind));
    let has_its_score =
        |engine: &Engine| stored.score.is_none_or(|score| score == engine.recorder.score.total());
    match read_as(Dialect::Port) {
        Ok(engine) if has_its_score(&engine) => Ok(engine),
        Ok(engine) => Ok(read_as(Dialect::Client).ok().filter(has_its_score).unwrap_or(engine)),
        Err(refusal) if refusal.fault == Fault::TooLong => Err(refusal),
        Err(refusal) => read_as(Dialect::Client).map_err(|_| refusal),
    }
}

/// Returns the length that the game's player was shown. A timed game lasts just its time, though it ends on a frame.
fn length(played: Ms, stored: &StoredGame, setup: &Setup) -> Ms {
    let time_limit = setup.goal.filter(|_| setup.mode == Mode::Ultra && stored.ending == Phase::Done);
    time_limit
        .into_iter()
        .chain(stored.length)
        .find(|said| said.abs_diff(played) <= CLOCK_SLACK)
        .unwrap_or(played)
}

fn run<'a>(stored: &StoredGame, rules: &'a Rules, dialect: Dialect) -> Result<Engine<'a>, Refusal> {
    let most_frames = FREE_FRAMES + FRAMES_AN_EVENT * stored.events.len();
    let mut engine = Engine::new(rules, dialect);
    for event in &stored.events {
        while engine.frame < event.frame && !engine.is_over {
            if engine.frame as usize >= most_frames {
                return Err(Fault::TooLong.into());
            }
            engine.finish_frame();
            engine.recorder.check_length()?;
        }
        if engine.is_over {
            break;
        }
        engine.handle(event.kind)?;
        engine.recorder.check_length()?;
    }
    for _ in 0..FRAMES_OF_GRACE {
        if !engine.is_over && engine.recorder.totals().pieces < stored.totals.pieces {
            engine.finish_frame();
        }
    }
    Ok(engine)
}

fn check<'a>(engine: Engine<'a>, stored: &StoredGame, kind: GameKind) -> Result<Engine<'a>, Refusal> {
    let (found, board, stored) = (engine.recorder.totals(), &stored.board, stored.totals);
    let differs = |fault, found: u32, stored: u32| Err(Refusal::new(fault, &[&found, &stored]));
    if found.pieces != stored.pieces {
        differs(Fault::PiecesDiffer, found.pieces, stored.pieces)
    } else if found.lines != stored.lines {
        differs(Fault::LinesDiffer, found.lines, stored.lines)
    } else if kind == GameKind::Match && found.attack != stored.attack {
        // A solo game stores no attack, so only a match's is compared.
        differs(Fault::AttackDiffers, found.attack, stored.attack)
    } else if board.as_ref().is_some_and(|masks| masks != engine.recorder.board().masks()) {
        Err(Fault::BoardDiffers.into())
    } else {
        Ok(engine)
    }
}
