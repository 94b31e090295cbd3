//! Gathers a file's rounds into a match, leaving out those that do not play through to their stored result.

use tetris_core::{MatchRecord, Player, Replay, Round};

use super::play::play;
use super::rules::GameKind;
use super::seats::Seat;
use crate::json::Json;
use crate::{Fault, Imported, LeftOut, Refusal, Source, VerifiedGame};

pub type ReadSeats = fn(Json) -> Result<Vec<Seat>, Refusal>;

pub fn gather(list: Json, read_seats: ReadSeats, date: Option<u64>) -> Result<Imported, Refusal> {
    let stored = list.items()?;
    if stored.len() > MatchRecord::MAX_ROUNDS {
        return Err(Fault::TooLong.into());
    }
    let stored: Vec<_> = stored.map(read_seats).collect();
    // The roster is taken from the first of the rounds with the most players.
    let roster = stored.iter().rev().flatten().max_by_key(|seats| seats.len()).map_or(&[][..], Vec::as_slice);

    let (mut rounds, mut left_out, mut games) = (Vec::new(), Vec::new(), Vec::new());
    for (round, seats) in stored.iter().enumerate() {
        let seated = seats.as_ref().map_err(Refusal::clone).and_then(|seats| seat(seats, roster));
        let winner = seated.as_deref().ok().and_then(winner);
        let replays = seated.and_then(|seated| play_all(&seated, round, date, &mut games));
        let replays = replays.unwrap_or_else(|why| {
            left_out.push(LeftOut { round, why });
            Vec::new()
        });
        rounds.push(Round::new(replays, winner));
    }
    let players = roster.iter().map(|seat| Player::named(&seat.name)).collect();
    match MatchRecord::new(players, rounds) {
        Ok(record) => Ok(Imported { source: Source::Tetrio, date, record, left_out, games }),
        Err(_) => Err(left_out.into_iter().next().map_or(Fault::NoPieces.into(), |first| first.why)),
    }
}

/// A seat, with its player's index in the roster.
type Seated<'a> = (usize, &'a Seat<'a>);

fn seat<'a>(seats: &'a [Seat], roster: &[Seat]) -> Result<Vec<Seated<'a>>, Refusal> {
    let find = |seat: &'a Seat| Some((roster.iter().position(|known| known.id == seat.id)?, seat));
    let seated: Vec<_> = seats.iter().filter_map(find).collect();
    let has_everyone = (0..roster.len()).all(|player| seated.iter().any(|&(found, _)| found == player));
    if has_everyone { Ok(seated) } else { Err(Refusal::damaged("id")) }
}

fn winner(seated: &[Seated]) -> Option<usize> {
    let mut winners = seated.iter().filter(|(_, seat)| seat.has_won);
    winners.next().filter(|_| winners.next().is_none()).map(|&(player, _)| player)
}

/// Adds each game that is verified to `games`. If all are, returns their replays in the roster's order.
fn play_all(
    seated: &[Seated],
    round: usize,
    date: Option<u64>,
    games: &mut Vec<VerifiedGame>,
) -> Result<Vec<Replay>, Refusal> {
    let (mut replays, mut refusal) = (vec![None; seated.len()], None);
    for (seat, &(player, stored)) in seated.iter().enumerate() {
        match stored.game.clone().and_then(|game| play(&game.object()?, GameKind::Match, date)) {
            Ok(replay) => {
                replays[player] = Some(replay.clone());
                games.push(VerifiedGame { round, seat, player, replay });
            }
            Err(why) => refusal = refusal.or(Some(why)),
        }
    }
    refusal.map_or_else(|| Ok(replays.into_iter().flatten().collect()), Err)
}
