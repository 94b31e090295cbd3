//! What a result says beyond its figures.

mod comparison;

pub use self::comparison::{Bar, Comparison};
use crate::context::Context;
use crate::stats::lineup::Lineup;
use crate::store::matches::OwnSeat;
use crate::store::records::Record;
use crate::store::series::Contest;

#[derive(Default)]
pub struct Details {
    pub comparison: Option<Comparison>,
    /// The match that has been decided.
    pub lineup: Option<Lineup>,
}

impl Details {
    /// A game that was kept is in the history already.
    pub(crate) fn of(cx: &mut Context, game: &Record, contest: Option<&Contest>) -> Details {
        let lineup = contest.and_then(|contest| {
            let own = (!contest.standing.is_watched).then_some(OwnSeat::FIRST);
            Some(Lineup { record: contest.played.clone()?, own })
        });
        Details { comparison: Comparison::of(&mut cx.store, game), lineup }
    }
}
