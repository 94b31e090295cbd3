//! A config as JSON, under the names that the module uses.

use serde_json::{Value, json};
use tetris_core::modern::Scoring;
use tetris_core::{Config, OwnShapes, Param, Piece};

pub fn piece(piece: &Piece) -> Value {
    json!(piece.snapshot())
}

/// Returns a config that starts the same game. Fields that are empty, or that the mode does not read, are left out.
pub fn config(config: &Config) -> Value {
    let setup = config.setup();
    let uses = |param| setup.mode.uses(param);
    let has_other_scoring = setup.scoring != Scoring::STANDARD;
    let mut fields = json!({
        "mode": setup.mode,
        "seed": setup.seed,
        "queue": Some(&setup.queue).filter(|queue| !queue.is_empty()),
        "board": Some(&setup.board).filter(|rows| !rows.is_empty()),
        "level": setup.level,
        "goal": setup.goal,
        "lines": setup.lines,
        "width": setup.width,
        "height": setup.height,
        "shapes": setup.shapes.as_ref().map(OwnShapes::setups),
        "kicks": uses(Param::Kicks).then_some(setup.kicks),
        "handling": uses(Param::Handling).then_some(setup.handling),
        "held": setup.held,
        "hold": setup.hold,
        "b2b": (setup.streak > 0).then_some(true),
        "combo": setup.combo.filter(|&combo| combo > 0),
        "scoring": has_other_scoring.then(|| setup.scoring.name()),
        "streak": Some(setup.streak).filter(|&streak| has_other_scoring && streak > 0),
        "rate": setup.rate,
        "transcribed": setup.transcript.as_ref().map(|_| true),
        "otherPoints": setup.points.as_ref().map(|_| true),
    });
    if let Some(fields) = fields.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    fields
}
