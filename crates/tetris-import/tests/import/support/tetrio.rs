//! Builds TETR.IO files.

use serde_json::{Value, json};
use tetris_core::Action;

use super::merge;
use super::stacker::Stacker;

pub const SEED: u32 = 20_240_607;
/// What that seed deals.
pub const PIECES: &str = "TJSZLIOZLSTOJITJOLISZLZTIJOSTZIOJLSSTZOIJLSZJTLOISIZTJOLTZJSOILSTOJZIL";

pub fn season_1() -> Value {
    json!({ "b2bchaining": true, "garbagemargin": 10800, "garbageincrease": 0.008 })
}

pub fn season_2() -> Value {
    json!({
        "spinbonuses": "all-mini+", "b2bcharging": true, "b2bcharge_base": 3, "openerphase": 14,
        "allclear_garbage": 5, "allclear_b2b": 1, "garbagespecialbonus": true,
        "garbagemargin": 10800, "garbageincrease": 0.008,
    })
}

/// One player's game.
#[derive(Clone)]
pub struct Script {
    pub options: Value,
    pub events: Vec<Value>,
    frame: u64,
    totals: [u32; 3],
}

impl Script {
    pub fn new(changes: Value) -> Script {
        let mut options = json!({ "version": 19, "seed": SEED, "allow180": true });
        merge(&mut options, changes);
        let script = Script { options, events: Vec::new(), frame: 0, totals: [0; 3] };
        script.event("ige", json!({ "type": "target", "data": { "targets": [2] } }))
    }

    /// The stacker's keys, a frame apart, and its totals.
    pub fn of(stacker: &Stacker, changes: Value) -> Script {
        let state = stacker.game.state();
        let name = |key: &Action| match key {
            Action::Left => "moveLeft",
            Action::Right => "moveRight",
            Action::RotateCw => "rotateCW",
            other => other.name(),
        };
        let script = stacker.keys.iter().map(name).fold(Script::new(changes), Script::tap);
        script.totals(state.pieces(), state.lines(), state.modern().unwrap().attack())
    }

    pub fn event(mut self, kind: &str, data: Value) -> Script {
        self.events.push(json!({ "frame": self.frame, "type": kind, "data": data }));
        self
    }

    pub fn wait(mut self, frames: u64) -> Script {
        self.frame += frames;
        self
    }

    pub fn down(self, key: &str) -> Script {
        self.event("keydown", json!({ "key": key, "subframe": 0 }))
    }

    pub fn up(self, key: &str) -> Script {
        self.event("keyup", json!({ "key": key, "subframe": 0 }))
    }

    pub fn keep(self, key: &str, frames: u64) -> Script {
        self.down(key).wait(frames).up(key)
    }

    pub fn tap(self, key: &str) -> Script {
        self.keep(key, 0).wait(1)
    }

    /// A hard drop, which is counted in the totals.
    pub fn drop(mut self) -> Script {
        self.totals[0] += 1;
        self.tap("hardDrop")
    }

    /// `stage` is `interaction` or `interaction_confirm`.
    pub fn parcel(self, stage: &str, fields: Value) -> Script {
        let mut data = json!({ "type": "garbage", "iid": 1, "ackiid": 99, "amt": 1, "x": 9, "size": 1 });
        merge(&mut data, fields);
        self.event("ige", json!({ "type": stage, "data": data }))
    }

    pub fn garbage(self, fields: Value) -> Script {
        self.parcel("interaction", fields.clone()).parcel("interaction_confirm", fields)
    }

    pub fn totals(self, pieces: u32, lines: u32, attack: u32) -> Script {
        Script { totals: [pieces, lines, attack], ..self }
    }

    fn results(&self, reason: &str) -> Value {
        let [pieces, lines, attack] = self.totals;
        let stats = json!({ "piecesplaced": pieces, "lines": lines, "garbage": { "attack": attack } });
        json!({ "stats": stats, "gameoverreason": reason })
    }

    pub fn game(&self, reason: &str) -> Value {
        let events = self.clone().event("end", json!({})).events;
        json!({ "options": self.options, "events": events, "results": self.results(reason) })
    }

    /// In the older layout, with its last board from the top down.
    pub fn older_game(&self, reason: &str, rows: &[&str]) -> Value {
        let cells = |row: &str| row.chars().map(|cell| (cell != '.').then_some(cell)).collect::<Vec<_>>();
        let padded = std::iter::repeat_n("..........", 40 - rows.len()).chain(rows.iter().copied());
        let mut export = self.results(reason);
        export["game"] = json!({ "board": padded.map(cells).collect::<Vec<_>>() });
        let mut events = self.clone().event("end", json!({ "export": export })).events;
        events.insert(0, json!({ "frame": 0, "type": "full", "data": { "options": self.options } }));
        json!({ "events": events })
    }

    /// A solo game, in the present layout.
    pub fn solo(&self, reason: &str) -> Value {
        json!({ "users": [{ "username": "ann" }], "replay": self.game(reason) })
    }

    pub fn seat(&self, name: &str, has_won: bool) -> Value {
        let game = self.game(if has_won { "winner" } else { "topout" });
        json!({ "id": format!("id of {name}"), "username": name, "alive": has_won, "replay": game })
    }

    /// A match of one round, which it wins against somebody who does nothing.
    pub fn file(&self) -> Value {
        ttrm([[self.seat("ann", true), Script::new(json!({})).seat("bo", false)]])
    }
}

pub fn ttrm<const ROUNDS: usize, const SEATS: usize>(rounds: [[Value; SEATS]; ROUNDS]) -> Value {
    json!({ "replay": { "rounds": rounds.map(Vec::from).to_vec() } })
}
