//! One unfinished game, as it is stored.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_core::{Error, MatchRecord, Mode, Ms, Replay};
use tetris_play::game::{Category, Conditions, GameSpec};
use tetris_play::words::{Message, format};

use crate::engine::BotSettings;
use crate::store::document::{Document, Fields, Migration, Object};
use crate::store::series::{Series, Standing};

/// An unfinished game. What the menu shows has fields of its own, so the replays are decoded only if the game is resumed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Unfinished {
    pub category: Category,
    pub time: Ms,
    /// When it was saved, in ms since 1970.
    #[serde(default)]
    pub at: u64,
    /// Whether the player gave the game up for a fresh start.
    #[serde(default)]
    pub is_given_up: bool,
    /// Identifies the game. If two tabs have each resumed it, their copies share this id.
    #[serde(default)]
    pub(in crate::store) id: u32,
    /// How many presses and edits have gone into the game.
    #[serde(default = "least_effort")]
    pub(in crate::store) effort: u32,
    replay: String,
    #[serde(default, rename = "terms")]
    pub conditions: Conditions,
    standing: Option<Standing>,
    /// The encoded replay of the bot's game or, if there is no `standing`, of the game that is raced against.
    rival: Option<String>,
    /// The finished rounds of the series, as an encoded `MatchRecord`.
    played: Option<String>,
    /// The queue pattern of a Practice board. It is a field of the document, beside the game.
    #[serde(skip)]
    pub(in crate::store) pattern: Option<String>,
}

fn least_effort() -> u32 {
    1
}

impl Unfinished {
    pub(in crate::store) fn pack(
        GameSpec { replay, conditions, raced, .. }: &GameSpec,
        series: Option<&Series>,
    ) -> Result<Unfinished, Error> {
        Ok(Unfinished {
            category: Category::of(replay.config()),
            time: replay.end(),
            at: 0,
            is_given_up: false,
            id: replay.config().setup().seed,
            effort: least_effort(),
            replay: replay.encode()?,
            conditions: *conditions,
            standing: series.map(|series| series.standing),
            rival: series
                .map_or(raced.as_deref(), |series| series.rival.as_ref())
                .map(Replay::encode)
                .transpose()?,
            played: series.and_then(Series::code_of_played),
            pattern: None,
        })
    }

    pub(in crate::store) fn unpack(&self) -> Result<(GameSpec, Option<Series>), Error> {
        let spec = GameSpec::resumed(Replay::decode(&self.replay)?, self.conditions);
        let rival = self.rival.as_deref().map(Replay::decode).transpose()?;
        let played = self.played.as_deref().map(MatchRecord::decode).transpose()?;
        Ok(match self.standing {
            Some(standing) => (spec, Some(Series { standing, rival, played })),
            None => (GameSpec { raced: rival.map(Box::new), ..spec }, None),
        })
    }

    pub fn title(&self) -> Message {
        self.conditions.title(self.category)
    }

    /// Names the game, and says how long it has been played.
    pub fn describe(&self) -> Message {
        Message::Joined(" · ", vec![self.title(), format::seconds(self.time).into()])
    }

    /// Only the latest game of each slot is offered. The Daily has a slot of its own, beside each mode's.
    pub(super) fn slot(&self) -> Option<Mode> {
        self.conditions.daily.is_none().then_some(self.category.mode)
    }

    pub(super) fn is_copy_of(&self, other: &Unfinished) -> bool {
        self.id == other.id && self.category.mode == other.category.mode
    }

    /// Returns the total length of the encoded games, in characters.
    pub(super) fn size(&self) -> usize {
        self.replay.len() + self.rival.iter().chain(&self.played).map(String::len).sum::<usize>()
    }
}

#[derive(Default)]
pub struct SavedGame(pub Option<Unfinished>);

/// Version 1 had the replay and the conditions under `game`, and a series beside it, under `match`.
fn gather_into_one_entry(document: &mut Object) {
    let [mut game, series] = ["game", "match"].map(|name| document.remove(name).unwrap_or_default());
    let gather = || {
        let spec = GameSpec::resumed(
            Replay::deserialize(&game["replay"]).ok()?,
            Conditions::deserialize(&game).ok()?,
        );
        let series = if series.is_null() { None } else { Some(read_series_1(series.as_str()?)?) };
        Unfinished::pack(&spec, series.as_ref()).ok()
    };
    match gather() {
        Some(entry) => game = json!(entry),
        // A series that cannot be read stays with its game, so that both are set aside.
        None if game.is_object() && !series.is_null() => game["match"] = series,
        None => {}
    }
    document.insert("game".into(), game);
}

/// Reads a series as version 1 wrote it: `BOT WINS-NEEDED WINS BOT'S-WINS BOT'S-REPLAY`.
fn read_series_1(words: &str) -> Option<Series> {
    let (numbers, rival) = words.rsplit_once(' ')?;
    let numbers: Vec<u32> = numbers.split(' ').map_while(|number| number.parse().ok()).collect();
    let [bot, wins_needed, wins, rival_wins] = numbers[..] else { return None };
    let standing = Standing {
        wins: [wins, rival_wins],
        ..Standing::new(BotSettings::new(bot.into(), None), wins_needed)
    };
    Some(Series { rival: Some(Replay::decode(rival).ok()?), ..Series::new(standing) })
}

impl Document for SavedGame {
    const NAME: &str = "game";
    const MIGRATIONS: &[Migration] = &[gather_into_one_entry];

    fn read(fields: &mut Fields) -> SavedGame {
        let pattern = fields.take("pattern");
        SavedGame(fields.take("game").map(|game| Unfinished { pattern, ..game }))
    }

    fn write(&self) -> Value {
        json!({ "game": self.0, "pattern": self.0.as_ref().map(|game| &game.pattern) })
    }
}
