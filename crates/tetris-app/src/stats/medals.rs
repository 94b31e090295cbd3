//! Bronze, silver and gold. Each is what one level of the bot achieves in the same kind of game.

use tetris_core::Mode;
use tetris_play::game::Category;
use tetris_play::words::{Message, Text, format, text};

use crate::store::records::Record;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    pub const ALL: [Medal; 3] = [Medal::Bronze, Medal::Silver, Medal::Gold];

    /// Only a game that could set a record wins one.
    pub fn of(record: &Record) -> Option<Medal> {
        Ladder::of(record.category(), record.result().filter(|_| record.ranked))?.won
    }

    pub fn name(self) -> &'static str {
        ["bronze", "silver", "gold"][self as usize]
    }

    pub fn title(self) -> Text {
        [text::MEDAL_BRONZE, text::MEDAL_SILVER, text::MEDAL_GOLD][self as usize]
    }

    /// The level of the bot whose results set the medal. Bot 1 seldom gets to the bottom in Dig.
    pub fn bot(self, mode: Mode) -> u32 {
        [if mode == Mode::Dig { 2 } else { 1 }, 3, 5][self as usize]
    }
}

/// The times in ms, or the scores, that win each medal in one kind of game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Targets {
    pub category: Category,
    results: [u32; 3],
}

const fn targets(mode: Mode, goal: u32, level: Option<u32>, results: [u32; 3]) -> Targets {
    Targets { category: Category { level, ..Category::plain(mode, goal) }, results }
}

impl Targets {
    /// Each is what the medal's bot reaches in three games of four, rounded in the player's favour. A test plays those
    /// games again. Medals are worked out from results, so a target that is raised takes medals away.
    pub const ALL: [Targets; 18] = [
        targets(Mode::Marathon, 10, None, [2100, 2700, 6300]),
        targets(Mode::Marathon, 15, Some(5), [10_000, 14_000, 41_000]),
        targets(Mode::Marathon, 150, None, [110_000, 240_000, 650_000]),
        targets(Mode::Marathon, 300, None, [110_000, 830_000, 2_100_000]),
        targets(Mode::Sprint, 20, None, [157_000, 72_000, 49_000]),
        targets(Mode::Sprint, 30, None, [224_000, 111_000, 72_000]),
        targets(Mode::Sprint, 40, None, [305_000, 142_000, 95_000]),
        targets(Mode::Sprint, 100, None, [700_000, 340_000, 222_000]),
        targets(Mode::Ultra, 60_000, None, [1300, 4200, 16_000]),
        targets(Mode::Ultra, 90_000, None, [2100, 6500, 24_000]),
        targets(Mode::Ultra, 120_000, None, [3200, 9100, 34_000]),
        targets(Mode::Ultra, 180_000, None, [4900, 14_000, 52_000]),
        targets(Mode::Ultra, 300_000, None, [8300, 23_000, 87_000]),
        targets(Mode::Dig, 5, None, [60_000, 29_000, 15_000]),
        targets(Mode::Dig, 8, None, [98_000, 42_000, 27_000]),
        targets(Mode::Dig, 10, None, [117_000, 55_000, 29_000]),
        targets(Mode::Dig, 18, None, [218_000, 86_000, 48_000]),
        targets(Mode::Dig, 100, None, [1_014_000, 492_000, 235_000]),
    ];

    fn of(category: Category) -> Option<Targets> {
        Targets::ALL.into_iter().find(|targets| targets.category == category)
    }

    pub fn result(&self, medal: Medal) -> u32 {
        self.results[medal as usize]
    }

    fn medal_for(&self, result: u64) -> Option<Medal> {
        Medal::ALL.into_iter().rfind(|&medal| {
            let target = u64::from(self.result(medal));
            if self.category.is_race() { result <= target } else { result >= target }
        })
    }

    /// Returns each medal with its target in words.
    pub fn describe(&self) -> [(Medal, Message); 3] {
        Medal::ALL.map(|medal| match self.result(medal) {
            ms if self.category.is_race() => (medal, format::seconds(ms).into()),
            score => (medal, format::count(score.into())),
        })
    }
}

/// A kind of game's targets, and the medal that one result has won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ladder {
    pub targets: Targets,
    pub won: Option<Medal>,
}

impl Ladder {
    /// Returns `None` for a kind of game that has no medals.
    pub fn of(category: Category, result: Option<u64>) -> Option<Ladder> {
        let targets = Targets::of(category)?;
        Some(Ladder { targets, won: result.and_then(|result| targets.medal_for(result)) })
    }
}
