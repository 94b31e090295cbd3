//! One unfinished game, as it is stored.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_core::{Error, MatchRecord, Ms, Replay};
use tetris_play::game::{Category, Conditions, GameSpec};
use tetris_play::words::Message;

use crate::engine::BotSettings;
use crate::store::document::{Document, Fields, Migration, Object};
use crate::store::series::{Series, Standing};

/// It says what the menu needs to know of it, so that its replays are decoded only if it is gone on with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Unfinished {
    pub category: Category,
    pub time: Ms,
    /// When it was saved, in ms since 1970.
    #[serde(default)]
    pub at: u64,
    /// The player gave it up for a fresh start.
    #[serde(default)]
    pub is_given_up: bool,
    /// Shared by the copies of one game that two tabs have each gone on with.
    #[serde(default)]
    pub(in crate::store) id: u32,
    /// How many presses and edits have gone into it.
    #[serde(default = "least_effort")]
    pub(in crate::store) effort: u32,
    replay: String,
    #[serde(default, rename = "terms")]
    pub conditions: Conditions,
    standing: Option<Standing>,
    /// The bot's game or, with no standing, the game that is raced.
    rival: Option<String>,
    /// The series's rounds that are over, as a match.
    played: Option<String>,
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

    /// In characters.
    pub(super) fn size(&self) -> usize {
        self.replay.len() + self.rival.iter().chain(&self.played).map(String::len).sum::<usize>()
    }
}

#[derive(Default)]
pub struct SavedGame(pub Option<Unfinished>);

/// Version 1 had the replay and the terms under `game`, and a series beside it, under `match`.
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
        // What cannot be understood goes along as it is, to be set aside.
        None if game.is_object() && !series.is_null() => game["match"] = series,
        None => {}
    }
    document.insert("game".into(), game);
}

/// `BOT WINS-NEEDED WINS BOT'S-WINS BOT'S-REPLAY`.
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
        SavedGame(fields.take("game"))
    }

    fn write(&self) -> Value {
        json!({ "game": self.0 })
    }
}
