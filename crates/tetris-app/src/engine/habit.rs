//! Kinds of fault, as a coach would group them: each has advice, a lesson and a drill.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use tetris_coach::review::{Gap, Grade, Reason};
use tetris_play::words::{Message, text};

use super::Graded;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Habit {
    Holes,
    Surface,
    Well,
    Height,
    Digging,
    Spins,
    Chains,
    Garbage,
    PerfectClears,
    Keys,
    Stalls,
    Burns,
    Adjustments,
}

impl Habit {
    /// The habits that a beginner should hear of come first.
    pub const ALL: [Habit; 13] = {
        use Habit::*;
        [
            Holes,
            Surface,
            Well,
            Height,
            Digging,
            Spins,
            Chains,
            Garbage,
            PerfectClears,
            Keys,
            Stalls,
            Burns,
            Adjustments,
        ]
    };

    /// Returns the name under which the habit is stored and translated.
    pub fn name(self) -> &'static str {
        [
            "holes",
            "surface",
            "well",
            "height",
            "digging",
            "spins",
            "chains",
            "garbage",
            "perfectClears",
            "keys",
            "stalls",
            "burns",
            "adjustments",
        ][self as usize]
    }

    pub fn is_basic(self) -> bool {
        self as u8 <= Habit::Digging as u8
    }

    pub fn of_reason(reason: Reason) -> Option<Habit> {
        use Reason::*;
        Some(match reason {
            CoveredHole | LeftHole => Habit::Holes,
            NoPlaceForNext | NeedsAnI | Rough | LeftTooLow => Habit::Surface,
            BlockedWell | CoveredWell | NotReady | MissedQuad | MissedQuadSetup | WastedI | WeakClear => {
                Habit::Well
            }
            ToppedOut | LeadsToTopOut | TooHigh | BuiltUp | MissedClear => Habit::Height,
            BuriedHole | MissedDig | MissedDownstack => Habit::Digging,
            MissedTSpinTriple | MissedTSpinDouble | MissedTSpinSingle | MissedSpinSetup | SpoiledSpin
            | WastedT => Habit::Spins,
            BrokeBackToBack | BrokeCombo | MissedCombo => Habit::Chains,
            LetGarbageIn | MissedCancel => Habit::Garbage,
            Stalled => Habit::Stalls,
            NeedlessBurn => Habit::Burns,
            MissedAdjustment => Habit::Adjustments,
            MissedPerfectClear => Habit::PerfectClears,
            WastedKeys => Habit::Keys,
            MissedFinish | WorseFit => return None,
        })
    }

    fn of_gap(gap: Gap) -> Option<Habit> {
        match gap {
            Gap::Holes => Some(Habit::Holes),
            Gap::Bumps => Some(Habit::Surface),
            Gap::TopOut | Gap::Height => Some(Habit::Height),
            Gap::Burns => Some(Habit::Burns),
            Gap::Dug => Some(Habit::Digging),
            Gap::Garbage => Some(Habit::Garbage),
            Gap::BackToBack => Some(Habit::Chains),
            _ => None,
        }
    }

    /// Returns the habits that a move shows, the most important first.
    fn all_of(graded: &Graded) -> impl Iterator<Item = Habit> {
        let reasons = graded.reasons.iter().filter_map(|&reason| Habit::of_reason(reason));
        reasons.chain(graded.remarks.gaps.iter().filter_map(|&gap| Habit::of_gap(gap)))
    }

    pub fn title(self) -> Message {
        text::HABIT_GROUP.get(self.name())
    }

    pub fn advice(self) -> Message {
        text::ADVICE_GROUP.get(self.name())
    }

    pub fn expert_advice(self) -> Message {
        text::EXPERT_ADVICE_GROUP.get(self.name())
    }

    /// Returns the name of the lesson that deals with this habit, if the course has one.
    pub fn lesson(self) -> Option<&'static str> {
        Some(match self {
            Habit::Holes => "ghost",
            Habit::Surface | Habit::Height => "flat",
            Habit::Well | Habit::Burns => "quads",
            Habit::Digging => "mending",
            Habit::Spins => "spin",
            Habit::Chains => "backToBack",
            Habit::Garbage => "garbage",
            Habit::PerfectClears | Habit::Keys | Habit::Stalls | Habit::Adjustments => return None,
        })
    }
}

/// What one habit cost in one game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub habit: Habit,
    pub moves: u32,
    pub loss: u32,
    /// The index of the worst move that showed the habit.
    pub worst: u32,
}

/// Returns each habit's cost, the highest first. A fault is put down to its most important habit that `counts`.
pub fn costs(moves: &[Graded], counts: impl Fn(Habit) -> bool) -> Vec<Cost> {
    let cost = |habit| {
        let is_its = |(_, graded): &(u32, &Graded)| {
            graded.grade() >= Grade::Inaccuracy
                && Habit::all_of(graded).find(|&own| counts(own)) == Some(habit)
        };
        let own: Vec<_> = (0..).zip(moves).filter(is_its).collect();
        let worst = own.iter().min_by_key(|(_, graded)| Reverse(graded.loss))?.0;
        Some(Cost {
            habit,
            moves: own.len() as u32,
            loss: own.iter().map(|(_, graded)| graded.loss).sum(),
            worst,
        })
    };
    let mut costs: Vec<_> = Habit::ALL.into_iter().filter_map(cost).collect();
    costs.sort_by_cached_key(|cost| Reverse(u64::from(cost.loss)));
    costs
}
