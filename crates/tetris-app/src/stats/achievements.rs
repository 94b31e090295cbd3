//! The goals that point a player to what they have not tried, and the look that each one earns.

use tetris_core::Mode;
use tetris_play::settings::{Backdrop, Settings, Tiles};
use tetris_play::words::{Message, text};

use super::medals::Medal;
use crate::store::Store;
use crate::store::achievements::Achievements;
use crate::store::course::Course;
use crate::store::daily::DailyResults;
use crate::store::records::history::History;
use crate::store::records::{Bests, Record};
use crate::store::training::Training;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Achievement {
    Lines,
    Dig,
    Ultra,
    Bot,
    Daily,
    Lesson,
    Review,
    Puzzle,
    Classic,
    Gold,
}

/// A tile style or a backdrop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cosmetic {
    Tiles(Tiles),
    Backdrop(Backdrop),
}

impl Cosmetic {
    pub fn all() -> impl Iterator<Item = Cosmetic> {
        Tiles::ALL.map(Cosmetic::Tiles).into_iter().chain(Backdrop::ALL.map(Cosmetic::Backdrop))
    }

    pub fn title(self) -> Message {
        match self {
            Cosmetic::Tiles(tiles) => text::TILES_GROUP.get(tiles.name()),
            Cosmetic::Backdrop(backdrop) => text::BACKDROP_GROUP.get(backdrop.name()),
        }
    }

    /// Names its kind too.
    pub fn describe(self) -> Message {
        let kind = if matches!(self, Cosmetic::Tiles(_)) { text::GOALS_TILES } else { text::GOALS_BACKDROPS };
        Message::Joined(" · ", vec![kind.into(), self.title()])
    }

    /// Returns `None` for one that every player has.
    pub fn earned_by(self) -> Option<Achievement> {
        Achievement::ALL.into_iter().find(|achievement| achievement.reward() == self)
    }

    pub fn is_in_use(self, settings: &Settings) -> bool {
        self == Cosmetic::Tiles(settings.tiles) || self == Cosmetic::Backdrop(settings.backdrop)
    }

    pub(crate) fn put_in_use(self, settings: &mut Settings) {
        match self {
            Cosmetic::Tiles(tiles) => settings.tiles = tiles,
            Cosmetic::Backdrop(backdrop) => settings.backdrop = backdrop,
        }
    }
}

impl Achievement {
    /// They are offered in this order, and can be met in any.
    pub const ALL: [Achievement; 10] = {
        use Achievement::*;
        [Lines, Dig, Ultra, Bot, Daily, Lesson, Review, Puzzle, Classic, Gold]
    };

    pub fn name(self) -> &'static str {
        ["lines", "dig", "ultra", "bot", "daily", "lesson", "review", "puzzle", "classic", "gold"]
            [self as usize]
    }

    pub fn title(self) -> Message {
        text::ACHIEVEMENT_GROUP.get(self.name())
    }

    /// Whether it is one of the short games that a newcomer's Play leads through.
    pub fn is_first_game(self) -> bool {
        matches!(self, Achievement::Lines | Achievement::Dig | Achievement::Ultra | Achievement::Bot)
    }

    pub fn reward(self) -> Cosmetic {
        match self {
            Achievement::Lines => Cosmetic::Backdrop(Backdrop::Hills),
            Achievement::Dig => Cosmetic::Tiles(Tiles::Brick),
            Achievement::Ultra => Cosmetic::Backdrop(Backdrop::Waves),
            Achievement::Bot => Cosmetic::Tiles(Tiles::Jade),
            Achievement::Daily => Cosmetic::Backdrop(Backdrop::Moon),
            Achievement::Lesson => Cosmetic::Tiles(Tiles::Lattice),
            Achievement::Review => Cosmetic::Backdrop(Backdrop::Bamboo),
            Achievement::Puzzle => Cosmetic::Tiles(Tiles::Lantern),
            Achievement::Classic => Cosmetic::Tiles(Tiles::Coin),
            Achievement::Gold => Cosmetic::Backdrop(Backdrop::Clouds),
        }
    }

    /// A hint does no harm, but a game that was taken over from a replay meets nothing.
    pub(crate) fn is_met_by(self, game: &Record) -> bool {
        // A drill or a position of Classic begins with lines already counted, and so sets no record.
        let counts_from_zero =
            game.mode != Mode::Classic || game.ranked || game.category().goal == Some(Settings::FIRST_GOAL);
        let has_lines = counts_from_zero && game.lines >= Settings::FIRST_GOAL;
        match self {
            _ if game.borrowed.is_some() => false,
            Achievement::Lines => has_lines,
            Achievement::Dig => game.mode == Mode::Dig && game.done,
            Achievement::Ultra => game.mode == Mode::Ultra && game.done && game.lines > 0,
            Achievement::Bot => game.bot.is_some() && game.done,
            Achievement::Classic => game.mode == Mode::Classic && has_lines,
            Achievement::Gold => Medal::of(game) == Some(Medal::Gold),
            Achievement::Daily | Achievement::Lesson | Achievement::Review | Achievement::Puzzle => false,
        }
    }
}

/// Which goals are met, by all that is stored. So what a player did before there were goals counts too.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub met: Vec<Achievement>,
    /// Those of them that the player has not been told of.
    pub fresh: Vec<Achievement>,
}

impl Progress {
    pub(crate) fn read(store: &mut Store, bests: &Bests) -> Progress {
        let (stored, History(latest)) = (store.load::<Achievements>(), store.load());
        let is_met = |achievement: &Achievement| match achievement {
            _ if stored.has(achievement.name()) => true,
            Achievement::Daily => !store.load::<DailyResults>().0.is_empty(),
            Achievement::Lesson => !store.load::<Course>().passed.is_empty(),
            Achievement::Review => stored.has_reviewed,
            Achievement::Puzzle => store.load::<Training>().rated > 0,
            _ => latest.iter().chain(&bests.0).any(|game| achievement.is_met_by(game)),
        };
        let met: Vec<_> = Achievement::ALL.into_iter().filter(is_met).collect();
        Progress { fresh: met.iter().copied().filter(|met| !stored.has(met.name())).collect(), met }
    }

    /// Notes that the player has been told of these goals, which are then no longer fresh.
    pub(crate) fn mark_told(store: &mut Store, told: &[Achievement]) {
        if !told.is_empty() {
            store.update(|stored: &mut Achievements| told.iter().for_each(|met| stored.add(met.name())));
        }
    }

    pub fn unmet(&self) -> impl Iterator<Item = Achievement> {
        Achievement::ALL.into_iter().filter(|achievement| !self.met.contains(achievement))
    }

    pub fn has_earned(&self, cosmetic: Cosmetic) -> bool {
        cosmetic.earned_by().is_none_or(|achievement| self.met.contains(&achievement))
    }
}
