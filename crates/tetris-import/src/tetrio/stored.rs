//! One player's game as the file stores it, in the present or the older layout.

use tetris_core::modern::{HEIGHT, WIDTH};
use tetris_core::{Ms, Phase};

use super::events::{self, Event, Events};
use crate::Refusal;
use crate::json::{Json, Object};
use crate::recorder::Totals;

pub struct StoredGame<'a> {
    pub options: Object<'a>,
    pub events: Vec<Event>,
    pub totals: Totals,
    pub score: Option<u32>,
    /// The game's length by its own clock. The older layout has none for each game.
    pub length: Option<Ms>,
    /// The last board, as a mask for each row from the floor up. Not every file has it.
    pub board: Option<Vec<u32>>,
    pub ending: Phase,
}

impl<'a> StoredGame<'a> {
    /// `game` is the object that has the `events`.
    pub fn read(game: &Object<'a>) -> Result<StoredGame<'a>, Refusal> {
        let Events { events, first_snapshot, end } = events::read(game.need("events")?)?;
        let (options, results) = match game.get("options") {
            Some(options) => (options.object()?, game.object("results")?),
            // The older layout keeps its options and its results in its events.
            None => (first_snapshot.object("options")?, end.object("export")?),
        };
        // The `end` event may list options that the start of the game left out.
        let options = options.or(Object::or_empty(end.get("options"))?);
        let stats = results.object("stats")?;
        let totals = Totals {
            pieces: stats.need("piecesplaced")?.count()?,
            lines: stats.need("lines")?.count()?,
            attack: stats.object("garbage")?.need("attack")?.count()?,
        };
        let board =
            Object::or_empty(results.get("game").or(end.get("game")))?.get("board").map(masks).transpose()?;
        let score = stats.get("score").map(Json::count).transpose()?;
        let length = stats.get("finaltime").map(Json::number).transpose()?.map(|ms| ms.round() as Ms);
        let ending = match results.text("gameoverreason")?.as_str() {
            "" | "winner" => Phase::Playing,
            "clear" => Phase::Done,
            _ => Phase::Over,
        };
        Ok(StoredGame { options, events, totals, score, length, board, ending })
    }
}

fn masks(rows: Json) -> Result<Vec<u32>, Refusal> {
    let mask = |row: Json| {
        let cells = row.items()?.take(WIDTH).enumerate();
        Ok(cells.map(|(x, cell)| u32::from(cell.source() != "null") << x).sum())
    };
    let mut masks = rows.items()?.take(HEIGHT).map(mask).collect::<Result<Vec<u32>, Refusal>>()?;
    masks.reverse();
    Ok(masks)
}
