//! Plays a stored game through, and checks the result against what the file says.

use tetris_core::{Mode, Replay};

use super::dialect::Dialect;
use super::engine::Engine;
use super::rules::Rules;
use super::stored::StoredGame;
use crate::json::Object;
use crate::{Fault, Refusal};

/// A game may last three minutes, and a second more for each event. So its file's size bounds the work.
const FREE_FRAMES: usize = 3 * 60 * 60;
const FRAMES_AN_EVENT: usize = 60;
/// A piece may lock by itself in the frame of the last event, or as the next begins.
const FRAMES_OF_GRACE: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameKind {
    Solo,
    Match,
}

pub fn play(game: &Object, kind: GameKind, date: Option<u64>) -> Result<Replay, Refusal> {
    let stored = StoredGame::read(game)?;
    let rules = Rules::read(&stored.options, date)?;
    let setup = match kind {
        GameKind::Solo => rules.solo_setup(&stored.options)?,
        GameKind::Match => rules.setup(Mode::Versus),
    };
    let read_as = |dialect| run(&stored, &rules, dialect).and_then(|engine| check(engine, &stored, kind));
    let engine = read_as(Dialect::Port).or_else(|refusal| match refusal.fault {
        Fault::TooLong => Err(refusal),
        _ => read_as(Dialect::Client).map_err(|_| refusal),
    })?;
    let time = engine.time();
    engine.recorder.finish(setup, rules.attacker.scoring, time, stored.ending)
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
