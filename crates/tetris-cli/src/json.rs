//! A config as JSON, under the names that the module uses.

use serde_json::{Value, json};
use tetris_core::{Config, Handling, Param, Piece, ShapeSetup, State};

pub fn piece(piece: &Piece) -> Value {
    piece.to_json().parse().unwrap_or_default()
}

pub fn state(state: &State) -> Value {
    state.to_json().parse().unwrap_or_default()
}

/// A config that starts the same game. What the mode does not read, and what is empty, is left out.
pub fn config(config: &Config) -> Value {
    let setup = config.setup();
    let uses = |param| setup.mode.uses(param);
    let mut fields = json!({
        "mode": setup.mode.name(),
        "seed": setup.seed,
        "queue": Some(&setup.queue).filter(|queue| !queue.is_empty()),
        "board": Some(&setup.board).filter(|rows| !rows.is_empty()),
        "level": setup.level,
        "goal": setup.goal,
        "width": setup.width,
        "height": setup.height,
        "shapes": setup.shapes.as_ref().map(|shapes| shapes.iter().map(shape).collect::<Vec<_>>()),
        "kicks": uses(Param::Kicks).then(|| setup.kicks.name()),
        "handling": uses(Param::Handling).then(|| handling(setup.handling)),
        "held": setup.held.map(|held| json!({ "action": held.action.name(), "ms": held.ms })),
        "hold": setup.hold,
        "b2b": setup.b2b.then_some(true),
        "combo": setup.combo.filter(|&combo| combo > 0),
    });
    drop_nulls(&mut fields);
    fields
}

fn handling(handling: Handling) -> Value {
    let mut fields = json!({ "dasCancel": handling.das_cancel });
    for ((name, _), ms) in Handling::TIMINGS.into_iter().zip(handling.timings()) {
        fields[name] = ms.into();
    }
    fields
}

fn shape(shape: &ShapeSetup) -> Value {
    let color = shape.color.map(|color| format!("#{color:06x}"));
    let mut fields =
        json!({ "kind": shape.kind, "cells": shape.cells, "color": color, "turns": shape.turns });
    drop_nulls(&mut fields);
    fields
}

fn drop_nulls(object: &mut Value) {
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
}
