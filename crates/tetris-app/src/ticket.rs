//! A game to begin, go on with or look at, and the terms on which it is played.

use tetris_core::{Config, Mode, Replay};

use crate::daily::Day;
use crate::data::plain_struct;
use crate::store::records::Category;
use crate::words::{Message, text};

#[derive(Clone, Debug, PartialEq)]
pub struct Ticket {
    pub replay: Replay,
    pub terms: Terms,
    /// The saved game that it goes on with.
    pub origin: Option<Origin>,
    /// The past game that it is raced against.
    pub raced: Option<Box<Replay>>,
}

/// A saved game's name in storage, and its id and effort as they were when it was opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub name: String,
    pub id: u32,
    pub effort: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// It can set a record.
    pub ranked: bool,
    /// Its seed was asked for, so a restart keeps it.
    pub keeps_seed: bool,
    /// Its handling and kicks were asked for, so neither a restart nor the player's settings change them.
    pub keeps_handling: bool,
    pub skips_countdown: bool,
    /// How many of its pieces were placed by someone else, before the player took over.
    pub borrowed: u32,
    /// In Practice, how many letters of its queue the player chose.
    pub chosen: u32,
    /// It is this day's challenge, however late it ends.
    pub daily: Option<Day>,
}

plain_struct!(Terms {
    ranked: "ranked" or false,
    keeps_seed: "keepsSeed" or false,
    keeps_handling: "keepsHandling" or false,
    skips_countdown: "skipsCountdown" or false,
    borrowed: "borrowed" or 0,
    chosen: "chosen" or 0,
    daily: "daily",
});

impl Terms {
    pub(crate) fn title(self, category: Category) -> Message {
        let daily = self.daily.map(|_| text::PAGE_DAILY.into());
        Message::Joined(" · ", daily.into_iter().chain([category.title()]).collect())
    }
}

impl Ticket {
    /// For a game that has not begun. It is ranked unless it has a head start.
    pub fn new(config: Config, terms: Terms) -> Ticket {
        let ranked = !config.departures().into_iter().any(|departure| departure.is_head_start());
        Ticket::resumed(Replay::new(config), Terms { ranked, borrowed: 0, chosen: 0, ..terms })
    }

    /// For a game that goes on from the end of a replay.
    pub fn resumed(replay: Replay, terms: Terms) -> Ticket {
        Ticket { replay, terms, origin: None, raced: None }
    }

    /// For someone's past game, which sets no record whatever is done with it.
    pub fn past(replay: Replay) -> Ticket {
        Ticket::resumed(replay, Terms { keeps_seed: true, ..Terms::default() })
    }

    pub fn config(&self) -> &Config {
        self.replay.config()
    }

    pub fn mode(&self) -> Mode {
        self.config().mode()
    }

    /// The seed that a restart keeps, if it keeps one.
    pub(crate) fn kept_seed(&self) -> Option<u32> {
        self.terms.keeps_seed.then_some(self.config().setup().seed)
    }

    /// The beats to count down, where there would usually be this many.
    pub(crate) fn countdown(&self, beats: u32) -> u32 {
        if self.terms.skips_countdown && self.replay.end() == 0 { 0 } else { beats }
    }
}
