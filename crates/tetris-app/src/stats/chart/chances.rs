//! The graph of who was winning a round, with the attacks on it.

use serde::Serialize;
use tetris_coach::report::{Chances, Timeline};
use tetris_core::Ms;

use super::{Axis, Place, Tick, Unit};

/// A round of any length is drawn with no more points than this.
const MOST_POINTS: usize = 600;

#[derive(Clone, Copy, Serialize)]
pub struct AttackMark {
    pub at: u32,
    pub rows: u32,
    /// Whether it was sent by the side whose chance is drawn.
    pub is_own: bool,
}

#[derive(Serialize)]
pub struct ChanceGraph {
    /// It is empty until the engine has answered.
    pub line: Vec<Place>,
    pub attacks: Vec<AttackMark>,
    /// Where the deciding moment is.
    pub moment: Option<u32>,
    #[serde(skip)]
    pub ticks: Vec<Tick>,
}

impl ChanceGraph {
    /// `timelines` begin with that of the side whose `chances` these are.
    pub fn new(timelines: [&Timeline; 2], chances: Option<&Chances>, moment: Option<Ms>) -> ChanceGraph {
        let axis = Axis::up_to(timelines[0].end.max(timelines[1].end).into(), Unit::Time);
        let points: Vec<_> = chances.iter().flat_map(|chances| chances.points()).collect();
        let kept = points.chunks(points.len().div_ceil(MOST_POINTS).max(1)).filter_map(<[_]>::last);
        let attacks = timelines.into_iter().zip([true, false]).flat_map(|(timeline, is_own)| {
            let sent = timeline.turns.iter().filter(|turn| turn.sent > 0).take(MOST_POINTS);
            sent.map(move |turn| AttackMark { at: axis.place(turn.time.into()), rows: turn.sent, is_own })
        });
        ChanceGraph {
            line: kept
                .map(|&(time, chance)| (axis.place(time.into()), chance.min(Chances::CERTAIN).into()))
                .collect(),
            attacks: attacks.collect(),
            moment: moment.map(|time| axis.place(time.into())),
            ticks: axis.ticks(),
        }
    }
}
