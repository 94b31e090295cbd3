//! How a game differs from its mode's standard one.

use crate::modern::Scoring;
use crate::{Config, Param};

/// One way in which a game differs from its mode's standard one. A number is listed only if it is not the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Departure {
    Queue,
    Board,
    Shapes,
    Goal(u32),
    Level(u32),
    Width(u32),
    Height(u32),
    Hold(char),
    B2b,
    Combo(u32),
    /// The scoring is not the standard one.
    Scoring,
    Rate(u32),
    /// The game was imported from elsewhere.
    Transcript,
    /// The game has another game's points and levels.
    Points,
    /// The game begins with lines cleared.
    Lines,
}

impl Departure {
    /// Whether this is a head start, with which a game sets no record. Any other departure makes a variant of the mode, with
    /// records of its own.
    pub fn is_head_start(self) -> bool {
        use Departure::*;
        match self {
            Queue | Board | Shapes | Hold(_) | B2b | Combo(_) | Transcript | Points | Lines => true,
            Goal(_) | Level(_) | Width(_) | Height(_) | Scoring | Rate(_) => false,
        }
    }
}

impl Config {
    /// Lists the ways in which this game is not the standard one, in the order of [`Departure`]'s variants. The seed, the
    /// handling and the kicks never count.
    pub fn departures(&self) -> Vec<Departure> {
        let setup = self.setup();
        let unusual = |param, value: Option<u32>| {
            let default = setup.mode.span(param)?.default;
            value.filter(|&value| value != default)
        };
        let departures = [
            (!setup.queue.is_empty()).then_some(Departure::Queue),
            (!setup.board.is_empty()).then_some(Departure::Board),
            setup.shapes.is_some().then_some(Departure::Shapes),
            unusual(Param::Goal, setup.goal).map(Departure::Goal),
            unusual(Param::Level, setup.level).map(Departure::Level),
            unusual(Param::Width, setup.width).map(Departure::Width),
            unusual(Param::Height, setup.height).map(Departure::Height),
            setup.hold.map(Departure::Hold),
            (setup.streak > 0).then_some(Departure::B2b),
            unusual(Param::Combo, setup.combo).map(Departure::Combo),
            (setup.scoring != Scoring::STANDARD).then_some(Departure::Scoring),
            setup.rate.map(Departure::Rate),
            setup.transcript.is_some().then_some(Departure::Transcript),
            setup.points.is_some().then_some(Departure::Points),
            setup.lines.map(|_| Departure::Lines),
        ];
        departures.into_iter().flatten().collect()
    }
}
