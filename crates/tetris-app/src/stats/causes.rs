//! What is said of why rounds were lost.

use std::cmp::Reverse;

use tetris_coach::report::{Cause, CauseKind};
use tetris_core::Ms;
use tetris_play::words::{Message, format, text};

pub fn title(kind: CauseKind) -> Message {
    text::CAUSE_GROUP.get(kind.name())
}

pub fn advice(kind: CauseKind) -> Message {
    text::REMEDY_GROUP.get(kind.name())
}

/// Writes a short time in seconds, to a tenth.
pub fn duration(ms: Ms) -> Message {
    format::decimal(format::ratio(ms.into(), 100), 1)
}

/// Returns the sentence that the boards bear out.
pub fn describe(cause: &Cause) -> Message {
    let (number, piece) = (|count: u32| Message::number(count), Message::number(u64::from(cause.piece) + 1));
    let seconds = |ms: Ms| number(ms.div_ceil(1000).max(1));
    let facts = match cause.kind {
        CauseKind::Unstoppable { rows, ms } => text::WHY_UNSTOPPABLE.with([number(rows), seconds(ms)]),
        CauseKind::Spike { rows, ms } => text::WHY_SPIKE.with([number(rows), seconds(ms)]),
        CauseKind::Misdrop { height } => text::WHY_MISDROP.with([piece, number(height)]),
        CauseKind::Stall { ms, waiting } => text::WHY_STALL.with([piece, duration(ms), number(waiting)]),
        CauseKind::TooHigh { height, own } => text::WHY_TOO_HIGH.with([number(height), number(own)]),
        CauseKind::LeftHigh { height, ms, answered } => {
            text::WHY_LEFT_HIGH.with([number(height), seconds(ms), number(answered)])
        }
        CauseKind::MessyGarbage { rows, moves } => {
            text::WHY_MESSY_GARBAGE.with([number(rows), number(moves)])
        }
        CauseKind::Outpaced { ms, rows, answered } => {
            text::WHY_OUTPACED.with([seconds(ms), number(rows), number(answered)])
        }
    };
    Message::Joined(
        " ",
        [facts].into_iter().chain(cause.is_blameless.then(|| text::WHY_BLAMELESS.into())).collect(),
    )
}

/// Sorts things by the kind of their cause, the commonest kind first. No group is empty.
pub fn group<T>(items: impl IntoIterator<Item = (T, Cause)>) -> Vec<Vec<(T, Cause)>> {
    let mut groups: Vec<Vec<(T, Cause)>> = Vec::new();
    for (item, cause) in items {
        match groups.iter_mut().find(|group| group[0].1.kind.name() == cause.kind.name()) {
            Some(group) => group.push((item, cause)),
            None => groups.push(vec![(item, cause)]),
        }
    }
    groups.sort_by_cached_key(|group| Reverse(group.len()));
    groups
}
