//! A match that has ended: what is shown of it, and what goes into the player's records.

use tetris_core::{MatchRecord, Replay, Round};
use tetris_net::room::MatchResult;
use tetris_play::game::Conditions;
use tetris_play::words::{Message, text};

use crate::context::effect::Clip;
use crate::context::{Context, link};
use crate::stats::lineup::Lineup;
use crate::store::matches::{KeptMatch, Matches, OwnSeat, with_first_seat};
use crate::store::records::Record;
use crate::store::records::history::History;

pub struct Ending {
    /// The match, with the player's seat first if they had one.
    pub lineup: Lineup,
    pub headline: Message,
    /// The score, with the winner's wins first.
    pub score: String,
    pub has_won: bool,
    /// The player's rating before and after the match.
    pub rating: Option<(u16, u16)>,
    pub(super) link: Result<Clip, tetris_core::Error>,
}

fn keep(cx: &mut Context, record: &MatchRecord) {
    let Ok(code) = record.encode() else { return };
    // After a reload the room sends the result again, so the match may already be stored.
    if cx.store.load::<Matches>().kept.iter().any(|kept| kept.code == code) {
        return;
    }
    let date = cx.device.date();
    cx.store
        .update(|matches: &mut Matches| matches.keep(KeptMatch { at: date, code, borrowed: Some(0) }, None));
    let own = |round: &Round| Some((round.games.first()?.clone(), round.winner.map(|winner| winner == 0)));
    keep_rounds(cx, record.rounds().iter().filter_map(own));
}

/// Records the player's games. Each comes with whether they won it, or with `None` for a draw.
pub(super) fn keep_rounds(cx: &mut Context, rounds: impl Iterator<Item = (Replay, Option<bool>)>) {
    // A player who has left a match and come back for its end has some of these games stored already.
    let History(latest) = cx.store.load();
    let games = latest
        .iter()
        .filter(|kept| kept.is_round())
        .filter_map(|kept| Replay::decode(kept.replay.as_ref()?).ok());
    let seeds: Vec<_> = games.map(|game| game.config().setup().seed).collect();
    let fresh = rounds.filter(|(game, _)| !seeds.contains(&game.config().setup().seed));
    for (at, (game, has_won)) in (cx.device.date()..).zip(fresh) {
        let record = Record::new(game.game_at(game.end()).state(), Conditions::default(), at);
        cx.keep_record(&record.against_people(has_won).with_replay(&game));
    }
}

impl Ending {
    /// `own` is the index of the player's board. If they had one, the match is stored.
    pub(super) fn new(cx: &mut Context, finished: &MatchResult, own: Option<usize>) -> Option<Ending> {
        let record = MatchRecord::decode(&finished.record).ok()?;
        let link =
            finished.id.as_ref().map_or_else(|| link::to_match(&record), |id| Ok(link::to_stored_match(id)));
        let (all, winner) = (Lineup { record, own: None }, finished.winner.map(usize::from));
        let has_won = own.is_some() && winner == own;
        let headline = match winner.filter(|winner| all.seats().contains(winner)) {
            _ if has_won => text::RESULT_WON.into(),
            Some(winner) => text::ROOM_WINNER.with([all.name(winner)]),
            None => text::RESULT_WATCHED.into(),
        };
        let score = all.score(winner.filter(|winner| all.seats().contains(winner)).unwrap_or(0), usize::MAX);
        let own_record =
            own.and_then(|own| with_first_seat(&all.record, own)).inspect(|record| keep(cx, record));
        let lineup = own_record.map_or(all, |record| Lineup { record, own: Some(OwnSeat::FIRST) });
        let rating = own.and_then(|own| finished.ratings.get(own).copied());
        Some(Ending { lineup, headline, score, has_won, rating, link })
    }

    /// Returns the index of the last round that has games.
    pub(super) fn last_round(&self) -> u32 {
        self.lineup.record.rounds().iter().rposition(|round| !round.games.is_empty()).unwrap_or(0) as u32
    }
}
