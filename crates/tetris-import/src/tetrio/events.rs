//! A game's events, in the present or the older layout of the file.

use std::collections::BTreeSet;

use tetris_core::modern::WIDTH;

use crate::json::{Json, Object};
use crate::{Fault, Refusal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy)]
pub enum Key {
    Shift(Side),
    SoftDrop,
    HardDrop,
    /// The key makes this many clockwise quarter turns.
    Turn(u8),
    Hold,
    /// The key moves no piece, but time still passes up to its press.
    Other,
}

/// Rows on their way from the opponent.
#[derive(Clone, Copy)]
pub struct Batch {
    pub id: u32,
    pub rows: u32,
    /// The id of the latest of this player's own batches that had reached the sender.
    pub seen: Option<u32>,
    /// Only the older layout gives the hole. Otherwise it is drawn as the rows rise.
    pub hole: Option<u8>,
}

#[derive(Clone, Copy)]
pub enum EventKind {
    /// `is_charged` is for a key that was down before the game began.
    Press {
        key: Key,
        subframe: f64,
        is_charged: bool,
    },
    Release {
        key: Key,
        subframe: f64,
    },
    Garbage(Batch),
    /// The server has confirmed the batch with this id, which starts its travel time.
    Confirm(u32),
    /// From now on, the player has an opponent to send garbage to.
    Target,
    Nothing,
}

#[derive(Clone, Copy)]
pub struct Event {
    pub frame: u32,
    pub kind: EventKind,
}

pub struct Events<'a> {
    pub events: Vec<Event>,
    /// The `data` of the first `full` event and of the `end` event. Each is empty if there is no such event.
    pub first_snapshot: Object<'a>,
    pub end: Object<'a>,
}

pub fn read(list: Json) -> Result<Events, Refusal> {
    let (mut events, mut first_snapshot, mut end) = (Vec::<Event>::new(), None, None);
    let mut message_ids = BTreeSet::new();
    for event in list.items()? {
        let event = event.object()?;
        let frame = event.need("frame")?.count()?;
        if events.last().is_some_and(|last| last.frame > frame) {
            return Err(Refusal::damaged("frame"));
        }
        let kind = match event.text("type")?.as_str() {
            "keydown" => {
                let data = event.object("data")?;
                let is_charged = data.flag_or("hoisted", false)?;
                EventKind::Press { key: key(&data)?, subframe: subframe(&data)?, is_charged }
            }
            "keyup" => {
                let data = event.object("data")?;
                EventKind::Release { key: key(&data)?, subframe: subframe(&data)? }
            }
            "ige" => {
                let data = event.object("data")?;
                // The server may send a message again, and the game acts on it only once.
                let is_new = data.get("id").is_none_or(|id| message_ids.insert(id.source()));
                if is_new { message(&data)? } else { EventKind::Nothing }
            }
            "targets" => EventKind::Target,
            "full" => {
                first_snapshot = first_snapshot.or(event.get("data"));
                EventKind::Nothing
            }
            "end" => {
                end = event.get("data");
                EventKind::Nothing
            }
            _ => EventKind::Nothing,
        };
        events.push(Event { frame, kind });
    }
    Ok(Events { events, first_snapshot: Object::or_empty(first_snapshot)?, end: Object::or_empty(end)? })
}

fn key(data: &Object) -> Result<Key, Refusal> {
    Ok(match data.need("key")?.text()?.as_str() {
        "moveLeft" => Key::Shift(Side::Left),
        "moveRight" => Key::Shift(Side::Right),
        "softDrop" => Key::SoftDrop,
        "hardDrop" => Key::HardDrop,
        "rotateCW" => Key::Turn(1),
        "rotate180" => Key::Turn(2),
        "rotateCCW" => Key::Turn(3),
        "hold" => Key::Hold,
        _ => Key::Other,
    })
}

fn subframe(data: &Object) -> Result<f64, Refusal> {
    data.amount_or("subframe", 0.0, 1.0).map_err(|_| Refusal::damaged("subframe"))
}

/// Reads a message from the server to the game. The older layout wraps it in one more object.
fn message(outer: &Object) -> Result<EventKind, Refusal> {
    let inner = (outer.text("type")? == "ige").then(|| outer.object("data")).transpose()?;
    let message = inner.as_ref().unwrap_or(outer);
    match message.text("type")?.as_str() {
        "interaction" => Ok(batch(message)?.map_or(EventKind::Nothing, EventKind::Garbage)),
        "interaction_confirm" => {
            Ok(batch(message)?.map_or(EventKind::Nothing, |it| EventKind::Confirm(it.id)))
        }
        "target" => Ok(EventKind::Target),
        kind @ ("custom" | "attack") => Err(Refusal::new(Fault::Event, &[&kind])),
        _ => Ok(EventKind::Nothing),
    }
}

fn batch(message: &Object) -> Result<Option<Batch>, Refusal> {
    let data = message.object("data")?;
    if data.text("type")? != "garbage" {
        return Ok(None);
    }
    data.expect_plain(&[("size", "1")])?;
    let column = |column: Json| match column.count()? {
        hole if (hole as usize) < WIDTH => Ok(hole as u8),
        _ => Err(column.damaged()),
    };
    Ok(Some(Batch {
        id: message.get("cid").map_or_else(|| data.need("iid"), Ok)?.count()?,
        rows: data.need("amt")?.count()?,
        seen: data.get("ackiid").map(Json::count).transpose()?,
        hole: data.get("column").map(column).transpose()?,
    }))
}
