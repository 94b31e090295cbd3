//! What a Jstris replay says about its game.

use std::fmt::Display;

use tetris_core::modern::Tetromino::{S, Z};
use tetris_core::{Mode, Ms};

use crate::json::Object;
use crate::recorder::Bag;
use crate::{Fault, Refusal, date};

const OLDEST_VERSION: f64 = 3.0;
/// From this version on, only a Sprint's first bag is changed.
const PLAIN_START_VERSION: f64 = 3.3;
const ULTRA_MS: Ms = 120_000;
/// The rows of one fall while the soft drop key is down, indexed by `softDropId`.
const SOFT_DROP_ROWS: [u32; 5] = [1, 1, 2, 3, 21];

pub struct Header {
    pub seed: String,
    /// The mode of ours that is nearest to the game's.
    pub mode: Mode,
    pub goal: u32,
    pub soft_drop_rows: u32,
    /// The time from the game's start to its end, by the player's clock.
    pub length: Option<Ms>,
    pub date: Option<u64>,
    version: f64,
}

impl Header {
    pub fn read(fields: &Object) -> Result<Header, Refusal> {
        let version = fields.need("v")?;
        if version.number()? < OLDEST_VERSION {
            return Err(Refusal::new(Fault::OlderLayout, &[&format_args!("Jstris v{}", version.source())]));
        }
        // These three fields name the set of rules, the set of pieces and the randomiser.
        fields.expect_plain(&[("r", "0"), ("bbs", "0"), ("rnd", "0")])?;
        let (mode, goal) = mode(fields.need("m")?.count()?)?;
        let soft_drop = SOFT_DROP_ROWS.get(fields.count_or("softDropId", 2)? as usize);
        let instant = |name| fields.get(name).and_then(|instant| instant.number().ok());
        Ok(Header {
            seed: fields.need("seed")?.text()?,
            mode,
            goal,
            soft_drop_rows: *soft_drop.ok_or_else(|| Refusal::damaged("softDropId"))?,
            length: instant("gameEnd").zip(instant("gameStart")).map(|(end, start)| (end - start) as Ms),
            date: ["gameEnd", "gameStart"].into_iter().find_map(|name| date::read(fields.get(name)?)),
            version: version.number()?,
        })
    }

    /// Reorders the first bag as Jstris does, to spare the player some starts with an S or a Z.
    pub fn adjust_first_bag(&self, mut bag: Bag) -> Bag {
        let skewed = bag.iter().take_while(|piece| matches!(piece, S | Z)).count();
        if self.mode == Mode::Sprint || skewed == 2 && self.version < PLAIN_START_VERSION {
            bag.swap(0, skewed);
        }
        bag
    }
}

/// Reads a mode and its goal. The upper 16 bits of the number are the mode, and the lower 16 choose its length.
fn mode(number: u32) -> Result<(Mode, u32), Refusal> {
    let other = |name: &dyn Display| Err(Refusal::new(Fault::Mode, &[name]));
    Ok(match (number >> 16, number & 0xffff) {
        (0 | 1, 1) => (Mode::Sprint, 40),
        (0 | 1, 2) => (Mode::Sprint, 20),
        (0 | 1, 3) => (Mode::Sprint, 100),
        (0 | 1, 4) => (Mode::Sprint, 1000),
        (3, 1) => (Mode::Dig, 10),
        (3, 2) => (Mode::Dig, 18),
        (3, 3) => (Mode::Dig, 100),
        (5, _) => (Mode::Ultra, ULTRA_MS),
        (3, 100) => return other(&"Cheese race ∞"),
        (2, _) => return other(&"Practice"),
        (4, _) => return other(&"Survival"),
        (6, _) => return other(&"Map"),
        (7, _) => return other(&"20TSD"),
        (8, _) => return other(&"PC Mode"),
        (9, _) => return other(&"Usermode"),
        (0, 0) | (100, _) => return other(&"Live"),
        _ => return other(&number),
    })
}
