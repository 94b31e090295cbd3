//! A match that has ended: what is shown of it, and what goes into the player's records.

use tetris_core::{MatchRecord, Replay, Round, Side};
use tetris_net::matchmaking::RATED_MATCHES_A_PAIR;
use tetris_net::room::{Lobby, MatchResult};
use tetris_play::game::Conditions;
use tetris_play::words::{Message, format, text};

use crate::context::effect::Clip;
use crate::context::{Context, link};
use crate::stats::lineup::Lineup;
use crate::store::filing;
use crate::store::matches::KeptMatch;
use crate::store::ownership::OwnSeat;
use crate::store::records::Record;
use crate::store::records::history::History;

pub struct Ending {
    /// The match, with the player's seat first if they had one.
    pub lineup: Lineup,
    pub headline: Message,
    /// The score of two sides, with the winner's wins first or, if nobody won, the player's.
    pub score: Option<String>,
    pub has_won: bool,
    /// What the match did to the player's rating, if it was played in a rated room.
    pub rating: Option<Message>,
    /// The run of the server that the match was played on.
    pub(super) server_run: u32,
    pub(super) link: Result<Clip, tetris_core::Error>,
}

fn keep(cx: &mut Context, record: &MatchRecord) {
    let Ok(code) = record.encode() else { return };
    // After a reload the room sends the result again, and the two copies are merged.
    filing::keep(&mut cx.store, &KeptMatch { at: cx.device.date(), code, borrowed: Some(0) });
    let own =
        |round: &Round| Some((round.games.first()?.clone(), round.ranking.winner().map(|side| side.has(0))));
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

fn describe_rating(finished: &MatchResult, board: usize) -> Message {
    match finished.ratings.get(board) {
        Some(&(before, after)) => {
            text::ROOM_RATING.with([Message::number(after), format::change(before.into(), after.into())])
        }
        None if finished.id.is_none() => text::ROOM_RATING_LATE.into(),
        None => text::ROOM_UNRATED.with([Message::number(RATED_MATCHES_A_PAIR)]),
    }
}

impl Ending {
    /// If the player had a board, the match is stored.
    pub(super) fn new(cx: &mut Context, finished: &MatchResult, lobby: &Lobby) -> Option<Ending> {
        let own = lobby.own().and_then(|own| own.board).map(usize::from);
        let record = MatchRecord::decode(&finished.record).ok()?;
        let link =
            finished.id.as_ref().map_or_else(|| link::to_match(&record), |id| Ok(link::to_stored_match(id)));
        let (all, winner) = (Lineup::new(record, None), finished.ranking.winner());
        let winner = winner.filter(|side| all.record.sides().contains(side));
        let has_won = own.is_some_and(|own| finished.ranking.is_won_by(own));
        let headline = match winner {
            Some(side) if has_won && side.seats().count() == 1 => text::RESULT_WON.into(),
            Some(side) => text::ROOM_WINNER.with([all.side_name(side)]),
            None => text::RESULT_WATCHED.into(),
        };
        let first = winner.map(Side::first).or(own).unwrap_or(0);
        let score = (all.record.sides().len() == 2).then(|| all.score(first, usize::MAX));
        let own_record = own.map(|own| all.record.with_first_seat(own)).inspect(|record| keep(cx, record));
        let lineup = own_record.map_or(all, |record| Lineup::new(record, Some(OwnSeat::FIRST)));
        let rating = own.filter(|_| lobby.is_rated()).map(|own| describe_rating(finished, own));
        Some(Ending { lineup, headline, score, has_won, rating, server_run: lobby.server_run, link })
    }
}
