//! Classic, graded at the speed of the player's own hands.

use tetris_bot::classic::{self, Choice, Hands, Network, Player, Position};
use tetris_core::classic::FASTEST_LEVEL;
use tetris_core::{Game, Piece, Playback, Replay, State};

use super::line::Line;
use super::{Engine, Verdict};
use crate::review::grade::{CLASSIC_DEPTH, REACTION};
use crate::review::{Grade, Reason, Unit, surface};

/// A game with fewer gaps between taps than this does not show how fast its player taps.
const TAPS_TO_TELL: u32 = 8;
/// The rates that a capture is tried at. The first is about as fast as a held direction.
const RATES: [u32; 8] = [10, 11, 12, 14, 16, 20, 24, 30];
/// So many of a capture's placements in 1,000 may be beyond the rate, since anyone has a lucky burst.
const BURSTS: usize = 5;
/// An adjustment was missed if the move played was this much the better one, until the next piece was seen.
const BETTER_BLIND: i32 = 20;
const WELL: usize = 9;
/// A left column this far below its neighbours needs a piece of its own, which is hard to bring over a stack this high.
const LOW_LEFT: (usize, usize) = (2, 8);

pub(in crate::review) struct Classic {
    pub network: &'static Network,
    pub hands: Hands,
}

/// Measures how a game's player moved pieces: by their keys, or else by the slowest taps that make their placements.
pub(in crate::review) fn hands_of(replay: &Replay) -> Hands {
    if replay.config().setup().transcript.is_some() {
        return Hands::Taps(rate_of_placements(replay));
    }
    let ended = replay.game_at(replay.end());
    let counts = ended.state().classic().map(|classic| *classic.counts()).unwrap_or_default();
    let rate = counts
        .taps
        .rate()
        .filter(|_| counts.taps.gaps >= TAPS_TO_TELL.max(counts.repeats))
        .map(|tenths| (tenths + 5) / 10);
    rate.filter(|&rate| rate >= Hands::TAPS.min)
        .map_or(Hands::Das, |rate| Hands::Taps(rate.min(Hands::TAPS.max)))
}

fn rate_of_placements(replay: &Replay) -> u32 {
    let (mut playback, mut needed) = (Playback::new(replay.clone()), Vec::new());
    loop {
        playback.await_piece();
        let before = playback.state().clone();
        let Some(lock) = playback.place_next() else { break };
        needed.extend(
            RATES.into_iter().find(|&rate| classic::reaches(&before, Hands::Taps(rate), &lock.piece)),
        );
    }
    needed.sort_unstable();
    needed.iter().rev().nth(needed.len() * BURSTS / 1000).copied().unwrap_or(RATES[0])
}

fn loss(best: &Choice, own: &Choice) -> u32 {
    Unit::of_classic_cost(own.cost - best.cost)
}

impl Classic {
    fn position(&self, state: &State) -> Option<Position<'static>> {
        Position::of(state, self.network, self.hands, None)
    }
}

impl Engine for Classic {
    fn best(&self, state: &State) -> Option<Piece> {
        Some(self.position(state)?.best(0, CLASSIC_DEPTH).first()?.piece)
    }

    fn placements(&self, state: &State) -> Vec<Piece> {
        classic::placements(state, self.hands)
    }

    fn play_piece(&self, game: &mut Game) {
        Player { network: self.network, hands: self.hands, reaction: 0, depth: 1, stop: None }
            .play_piece(game);
    }

    fn verdict(&self, before: &State, played: Piece) -> Option<Verdict> {
        let position = self.position(before)?;
        let (choices, cells) = (position.best(REACTION, CLASSIC_DEPTH), played.sorted_cells());
        let known = choices.iter().find(|choice| choice.piece.sorted_cells() == cells).copied();
        let own = known.or_else(|| position.value(&played, CLASSIC_DEPTH))?;
        let best = choices.first().unwrap_or(&own);
        let lines = [played, best.piece].map(|piece| (piece, position.follow_up(&piece)));
        Some(Verdict { loss: loss(best, &own), lines, was_lost: best.is_lost })
    }

    /// A puzzle gives time to steer the piece before it falls, so any hands may have found its solution.
    fn solutions(&self, before: &State, best: Piece) -> Vec<Piece> {
        let Some(position) = self.position(before) else { return Vec::new() };
        let is_good_at = |depth, piece: &Piece| {
            let both = position.value(&best, depth).zip(position.value(piece, depth));
            both.is_some_and(|(best, own)| Grade::of(loss(&best, &own)) <= Grade::Good)
        };
        let mut pieces = classic::placements(before, Hands::Taps(Hands::TAPS.max));
        pieces.retain(|piece| is_good_at(1, piece) && is_good_at(CLASSIC_DEPTH, piece));
        pieces
    }

    fn reasons(&self, before: &State, played: &Line, best: &Line) -> Vec<Reason> {
        let Some(position) = self.position(before) else { return Vec::new() };
        let Some((own, other)) = position.value(&played.piece, 1).zip(position.value(&best.piece, 1)) else {
            return Vec::new();
        };
        let only_played = |fact: &dyn Fn(&Line) -> bool| fact(played) && !fact(best);
        let heights = surface::heights(before.board());
        let well = surface::well(before.board())
            .or(heights.iter().all(|&height| height >= heights[WELL]).then_some(WELL));
        let covers = |line: &Line| {
            well.is_some_and(|x| surface::columns_left(before.board(), &line.piece) >> x & 1 == 1)
        };
        let is_unready = |line: &Line| line.clears().all(|lines| lines < 4) && !surface::is_ready(line.end());
        let has_low_left = |line: &Line| {
            let heights = surface::heights(line.after());
            let beside = heights[1].max(heights[2]);
            beside >= heights[0] + LOW_LEFT.0 && (beside >= LOW_LEFT.1 || !position.reaches_left(&line.piece))
        };
        // At the fastest level, most players give up quads.
        let is_for_quads = before.level() < FASTEST_LEVEL;
        let facts = [
            (Reason::LeadsToTopOut, own.is_lost && !other.is_lost),
            (Reason::CoveredWell, is_for_quads && only_played(&covers)),
            (
                Reason::NeedlessBurn,
                is_for_quads && (1..4).contains(&played.clear().lines) && played.burns() > best.burns(),
            ),
            (Reason::LeftTooLow, only_played(&has_low_left)),
            (Reason::NotReady, is_for_quads && only_played(&is_unready)),
            (Reason::MissedAdjustment, own.blind_cost + BETTER_BLIND <= other.blind_cost),
        ];
        facts.into_iter().filter_map(|(reason, holds)| holds.then_some(reason)).collect()
    }
}
