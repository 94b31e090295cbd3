//! The one unfinished game that the menu offers to go on with.

use tetris_core::{Config, Error, Ms, Replay};

use super::document::{Document, Fields, Migration};
use super::records::Category;
use super::shelf::Store;
use crate::data::{Object, Plain, Value, plain_struct};
use crate::ticket::{Contest, Standing, Terms, Ticket};

/// It says what the menu needs to know of it, so that its replays are decoded only if it is gone on with.
#[derive(Clone, Debug, PartialEq)]
pub struct Unfinished {
    pub category: Category,
    pub time: Ms,
    seed: u32,
    replay: String,
    terms: Terms,
    standing: Option<Standing>,
    rival: Option<String>,
}

plain_struct!(Unfinished {
    category: "category",
    time: "time",
    seed: "seed",
    replay: "replay",
    terms: "terms" or Terms::default(),
    standing: "standing",
    rival: "rival",
});

impl Unfinished {
    fn pack(Ticket { replay, terms }: &Ticket, contest: Option<&Contest>) -> Result<Unfinished, Error> {
        Ok(Unfinished {
            category: Category::of(replay.config()),
            time: replay.end(),
            seed: replay.config().setup().seed,
            replay: replay.encode()?,
            terms: *terms,
            standing: contest.map(|contest| contest.standing),
            rival: contest.and_then(|contest| contest.rival.as_ref()).map(Replay::encode).transpose()?,
        })
    }

    pub fn unpack(&self) -> Result<(Ticket, Option<Contest>), Error> {
        let ticket = Ticket { replay: Replay::decode(&self.replay)?, terms: self.terms };
        let rival = self.rival.as_deref().map(Replay::decode).transpose()?;
        Ok((ticket, self.standing.map(|standing| Contest { standing, rival })))
    }

    fn is_game_of(&self, config: &Config) -> bool {
        self.category.mode == config.mode() && self.seed == config.setup().seed
    }
}

#[derive(Default)]
pub struct SavedGame(pub Option<Unfinished>);

/// Version 1 had the replay and the terms under `game`, and a contest beside it, under `match`.
fn gather_into_one_entry(document: &mut Object) {
    let (game, contest) = (document.take("game"), document.take("match"));
    let gather = || {
        let ticket =
            Ticket { replay: Replay::read(game.object()?.get("replay"))?, terms: Terms::read(&game)? };
        let contest = if contest.is_null() { None } else { Some(read_contest_1(contest.text()?)?) };
        Some(Unfinished::pack(&ticket, contest.as_ref()).ok()?.write())
    };
    // What cannot be understood goes along as it is, to be set aside.
    let entry = gather().unwrap_or_else(|| match game {
        Value::Object(game) => Value::Object(game.with("match", contest)),
        other => other,
    });
    document.set("game", entry);
}

/// `BOT WINS-NEEDED WINS BOT'S-WINS BOT'S-REPLAY`.
fn read_contest_1(words: &str) -> Option<Contest> {
    let (numbers, rival) = words.rsplit_once(' ')?;
    let numbers: Vec<u32> = numbers.split(' ').map_while(|number| number.parse().ok()).collect();
    let [bot, wins_needed, wins, rival_wins] = numbers[..] else { return None };
    let standing = Standing { bot: bot.into(), wins_needed, wins: [wins, rival_wins], is_watched: false };
    Some(Contest { standing, rival: Some(Replay::decode(rival).ok()?) })
}

impl Document for SavedGame {
    const NAME: &str = "game";
    const MIGRATIONS: &[Migration] = &[gather_into_one_entry];

    fn read(fields: &mut Fields) -> SavedGame {
        SavedGame(fields.take("game"))
    }

    fn write(&self) -> Object {
        Object::default().with("game", self.0.write())
    }
}

/// Saves a screen's game whenever it has moved on.
#[derive(Default)]
pub(crate) struct Saver {
    last_replay: String,
}

impl Saver {
    /// Past the limits of a replay, the last game that could be saved is left.
    pub fn save(&mut self, store: &mut Store, ticket: Ticket, contest: Option<Contest>) {
        let Ok(game) = Unfinished::pack(&ticket, contest.as_ref()) else { return };
        // A tab that has stood paused must not undo what another tab has done with the game since.
        if self.last_replay != game.replay {
            self.last_replay.clone_from(&game.replay);
            store.update(|saved: &mut SavedGame| saved.0 = Some(game));
        }
    }
}

/// Leaves alone a game that another tab has saved since.
pub(crate) fn forget(store: &mut Store, config: &Config) {
    if store.load::<SavedGame>().0.is_some_and(|saved| saved.is_game_of(config)) {
        store.update(|saved: &mut SavedGame| saved.0 = None);
    }
}
