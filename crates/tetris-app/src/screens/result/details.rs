//! What a result says beyond its figures.

mod comparison;

pub use self::comparison::{Bar, Comparison};
use crate::context::Context;
use crate::stats::lineup::Lineup;
use crate::store::ownership::OwnSeat;
use crate::store::records::Record;
use crate::store::series::Series;

#[derive(Default)]
pub struct Details {
    pub comparison: Option<Comparison>,
    /// The whole match, if the game decided a series.
    pub lineup: Option<Lineup>,
}

impl Details {
    /// If the game was stored at all, it must already be in the history. Someone else placed its first `borrowed` pieces.
    pub(crate) fn of(cx: &mut Context, game: &Record, series: Option<&Series>, borrowed: u32) -> Details {
        let lineup = series.and_then(|series| {
            let own = (!series.standing.is_watched).then_some(OwnSeat::Played { borrowed });
            Some(Lineup::new(series.played.clone()?, own))
        });
        Details { comparison: Comparison::of(&mut cx.store, game), lineup }
    }
}
