//! TETR.IO's replays: `.ttrm` for a match and `.ttr` for a solo game, each in a present and an older layout.

mod attack;
mod dialect;
mod engine;
mod events;
mod falling;
mod garbage;
mod growth;
mod handling;
mod holes;
mod levels;
mod play;
mod random;
mod rounds;
mod rules;
mod seats;
mod spins;
mod stored;

use crate::json::Object;
use crate::{Fault, Imported, Refusal, Source, date};
use play::play;
use rules::GameKind;

pub fn import(file: &Object) -> Result<Imported, Refusal> {
    let body = file.get("replay").or(file.get("data")).ok_or(Fault::NotAReplay)?;
    let date = ["ts", "mt"].into_iter().find_map(|name| date::read(file.get(name)?));
    if file.text("gamemode").is_ok_and(|mode| mode.starts_with("zenith")) {
        return Err(Refusal::new(Fault::Mode, &[&"Quick Play"]));
    }
    let Ok(fields) = body.object() else {
        let is_older_match = file.get("endcontext").is_some();
        return if is_older_match {
            rounds::gather(body, seats::older, date)
        } else {
            Err(Fault::NotAReplay.into())
        };
    };
    if let Some(list) = fields.get("rounds") {
        rounds::gather(list, seats::present, date)
    } else if fields.get("events").is_some() {
        Imported::solo(Source::Tetrio, date, &seats::solo_player(file)?, play(&fields, GameKind::Solo, date)?)
    } else {
        Err(Fault::NotAReplay.into())
    }
}
