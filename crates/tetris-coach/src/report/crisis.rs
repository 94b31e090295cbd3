//! The last stretch of a lost game, and the search in it for what decided the round.

use std::cmp::Reverse;

use tetris_core::modern::Batch;
use tetris_core::{Board, Ms, Replay};

use super::cause::{Cause, CauseKind};
use super::chances::Chances;
use super::moment::Moment;
use super::timeline::{Timeline, Turn};
use crate::book::Book;
use crate::review::{Coach, Grade, Move, Reason};

/// A round *turns* when the loser's chance falls below this for good, though no sooner than this long before the end.
const TURN: (u16, Ms) = (250, 25_000);
/// The crisis begins with the last piece that had no more than this many rows under it and waiting. It begins at most
/// this long before the turn, and has at most so many pieces.
const SAFE_ROWS: u32 = 9;
const LONGEST: (Ms, usize) = (12_000, 80);
/// A spike is at least this many rows within this time.
const SPIKE: (u32, Ms) = (8, 3000);
/// A spike that came longer than this before the turn did not decide the round, nor did one that came once the chance was
/// below this for good.
const SPIKE_REACH: (Ms, u16) = (6000, 150);
/// A misdrop did not decide the round if the chance later rose this far above where it had been.
const RECOVERY: u16 = 100;
/// A stack is too high if it has this many rows, and so many of them are the player's own.
const TOO_HIGH: (u32, u32) = (12, 8);
/// So is one that stays that high for this long before the turn, while at most so many rows are cancelled or dug.
const LEFT_HIGH: (Ms, u32) = (6000, 2);
/// Garbage is messy if its hole moves at least this often, and for at least one row in so many.
const MESSY: (u32, u32) = (4, 2);
/// A player is outpaced only if so many more rows came than they cancelled or dug.
const OUTPACED_ROWS: u32 = 4;

struct Spike {
    start: Ms,
    ms: Ms,
    rows: u32,
}

/// The last time at which the chance was at least this.
fn last_above(chances: &Chances, least: u16) -> Ms {
    chances.points().filter(|&(_, chance)| chance >= least).last().map_or(0, |(time, _)| time)
}

/// The rows that these pieces cancelled or dug.
fn answered(turns: &[Turn]) -> u32 {
    turns.iter().map(|turn| turn.dug + turn.clear.attack.saturating_sub(turn.sent)).sum()
}

/// The most rows that came within a spike's time, beginning no later than `latest`; and the earliest such.
fn largest_spike(batches: &[Batch], latest: Ms) -> Option<Spike> {
    let mut totals = vec![0];
    batches.iter().for_each(|batch| totals.push(totals[totals.len() - 1] + u32::from(batch.lines)));
    let from = |first: usize| {
        let (start, rest) = (batches[first].received, &batches[first..]);
        let within = &rest[..rest.partition_point(|batch| batch.received - start <= SPIKE.1)];
        Spike {
            start,
            ms: within[within.len() - 1].received - start,
            rows: totals[first + within.len()] - totals[first],
        }
    };
    let firsts = 0..batches.partition_point(|batch| batch.received <= latest);
    firsts.map(from).min_by_key(|spike| Reverse(spike.rows)).filter(|spike| spike.rows >= SPIKE.0)
}

/// How often the hole moves from one grey row to the next.
fn hole_moves(board: &Board) -> u32 {
    board.masks()[..board.grey_rows() as usize].windows(2).filter(|pair| pair[0] != pair[1]).count() as u32
}

struct Crisis<'a> {
    game: &'a Replay,
    timeline: &'a Timeline,
    chances: &'a Chances,
    start: Ms,
    turn: Ms,
    /// Its graded moves, but for those that were made when the round was as good as lost.
    moves: Vec<Move>,
}

/// `chances` are the loser's own. Returns `None` for a game that did not top out, or in which no piece was played.
pub(super) fn find_cause(lost: &Replay, chances: &Chances, book: &Book) -> Option<Cause> {
    let timeline = Timeline::of(lost);
    let crisis = Crisis::of(lost, &timeline, chances, book)?;
    let recent = crisis.received_since(crisis.start.max(crisis.turn.saturating_sub(SPIKE_REACH.0)));
    let spike = largest_spike(recent, crisis.turn.max(last_above(chances, SPIKE_REACH.1) + Chances::STEP));
    Some(spike.map_or_else(|| crisis.with_no_spike(), |spike| crisis.after_spike(spike)))
}

impl<'a> Crisis<'a> {
    fn of(game: &'a Replay, timeline: &'a Timeline, chances: &'a Chances, book: &Book) -> Option<Self> {
        let turns = &timeline.turns;
        let last = turns.len().checked_sub(1).filter(|_| timeline.has_topped_out)?;
        let turn = last_above(chances, TURN.0).clamp(timeline.end.saturating_sub(TURN.1), timeline.end);
        let earliest =
            timeline.until(turn.saturating_sub(LONGEST.0)).len().max(last.saturating_sub(LONGEST.1));
        let last_safe = turns.iter().rposition(|turn| turn.height + turn.waiting <= SAFE_ROWS);
        let first = last_safe.unwrap_or(0).max(earliest).min(last);
        let review = Coach::without_classic(book)
            .review(game.clone())
            .ok()?
            .without_solutions()
            .starting_at(first as u32);
        let (start, moves) = (turns[first].start, review.filter(|graded| !graded.was_lost).collect());
        Some(Self { game, timeline, chances, start, turn: turn.max(start), moves })
    }

    /// The index of the piece that was in play at this time, or of the last one.
    fn piece_at(&self, time: Ms) -> usize {
        self.timeline.until(time).len().min(self.timeline.turns.len() - 1)
    }

    fn at_time(&self, kind: CauseKind, time: Ms) -> Cause {
        Cause { kind, time, piece: self.piece_at(time) as u32, is_blameless: false }
    }

    fn moves_until(&self, time: Ms) -> impl Iterator<Item = &Move> {
        self.moves.iter().take_while(move |graded| graded.time <= time)
    }

    fn received_since(&self, time: Ms) -> &[Batch] {
        let received = &self.timeline.received;
        &received[received.partition_point(|batch| batch.received < time)..]
    }

    /// Marks a cause that is not of the player's making, if they did nothing wrong until this time either.
    fn judged_until(&self, time: Ms, cause: Cause) -> Cause {
        let is_wrong = |graded: &Move| graded.grade.is_mistake() || graded.stall.is_some();
        Cause { is_blameless: !self.moves_until(time).any(is_wrong), ..cause }
    }

    fn has_recovered_from(&self, time: Ms) -> bool {
        let then = self
            .chances
            .points()
            .take_while(|&(sampled, _)| sampled <= time)
            .last()
            .map_or(0, |(_, chance)| chance);
        last_above(self.chances, then + RECOVERY) > time
    }

    fn misdrop(&self, until: Ms) -> Option<Cause> {
        let shuts_in = |reason: &Reason| matches!(reason, Reason::CoveredHole | Reason::BlockedWell);
        let is_misdrop = |graded: &&Move| {
            graded.grade == Grade::Blunder
                && graded.reasons.iter().any(shuts_in)
                && !self.has_recovered_from(graded.before.time())
        };
        let graded = self.moves_until(until).filter(is_misdrop).min_by_key(|graded| Reverse(graded.loss))?;
        let kind = CauseKind::Misdrop { height: graded.before.board().stack_height() as u32 };
        Some(Cause { kind, time: graded.before.time(), piece: graded.index, is_blameless: false })
    }

    fn stall(&self, since: Ms) -> Option<Cause> {
        let late = self.moves.iter().filter(|graded| graded.time >= since);
        let (graded, stall) =
            late.filter_map(|graded| Some((graded, graded.stall?))).max_by_key(|(_, stall)| stall.ms)?;
        // The board shows what was waiting only as the wait ends.
        Some(self.at_time(CauseKind::Stall { ms: stall.ms, waiting: stall.waiting }, graded.time - 1))
    }

    /// Something wrong with the stack at this time.
    fn bad_stack(&self, time: Ms) -> Option<Cause> {
        let game = self.game.game_at(time.min(self.timeline.turns[self.piece_at(time)].start));
        let board = game.state().board();
        let (height, rows, moves) = (board.stack_height() as u32, board.grey_rows(), hole_moves(board));
        if height >= TOO_HIGH.0 && height - rows >= TOO_HIGH.1 {
            return Some(self.at_time(CauseKind::TooHigh { height, own: height - rows }, time));
        }
        let messy = self.judged_until(Ms::MAX, self.at_time(CauseKind::MessyGarbage { rows, moves }, time));
        (moves >= MESSY.0 && moves * MESSY.1 >= rows).then_some(messy)
    }

    fn left_high(&self) -> Option<Cause> {
        let before = &self.timeline.turns[..=self.piece_at(self.turn)];
        let high =
            &before[before.iter().rposition(|turn| turn.height < TOO_HIGH.0).map_or(0, |low| low + 1)..];
        let (ms, height) =
            (self.turn.checked_sub(high.first()?.start)?, high.iter().map(|turn| turn.height).min()?);
        let kind = CauseKind::LeftHigh { height, ms, answered: answered(high) };
        (ms >= LEFT_HIGH.0 && answered(high) <= LEFT_HIGH.1).then(|| self.at_time(kind, self.turn))
    }

    fn after_spike(&self, Spike { start, ms, rows }: Spike) -> Cause {
        let pace = self.timeline.end / self.timeline.turns.len() as Ms;
        if Moment::at(self.game, start).can_be_survived(pace) {
            let fault = self.stall(start).or_else(|| self.misdrop(self.turn.max(start + ms) + SPIKE.1));
            return fault.unwrap_or_else(|| self.at_time(CauseKind::Spike { rows, ms }, start));
        }
        let unstoppable = self.judged_until(start, self.at_time(CauseKind::Unstoppable { rows, ms }, start));
        self.misdrop(start).or_else(|| self.bad_stack(start)).unwrap_or(unstoppable)
    }

    fn with_no_spike(&self) -> Cause {
        let fault = self.misdrop(self.turn + SPIKE.1).or_else(|| self.stall(self.start));
        fault
            .or_else(|| self.bad_stack(self.turn))
            .or_else(|| self.left_high())
            .unwrap_or_else(|| self.worn_down())
    }

    /// No one event stands out, so either more came than was answered, or the player's own pieces filled the board.
    fn worn_down(&self) -> Cause {
        let turns = &self.timeline.turns[self.piece_at(self.start)..];
        let rows: u32 = self.received_since(self.start).iter().map(|batch| u32::from(batch.lines)).sum();
        let (ms, answered, own) =
            (self.timeline.end - self.start, answered(turns), |turn: &Turn| turn.height - turn.grey_rows);
        let highest = turns.iter().max_by_key(|turn| (turn.height, own(turn))).unwrap_or(&turns[0]);
        if rows >= answered + OUTPACED_ROWS && own(highest) < TOO_HIGH.0 {
            return self
                .judged_until(Ms::MAX, self.at_time(CauseKind::Outpaced { ms, rows, answered }, self.turn));
        }
        self.at_time(CauseKind::TooHigh { height: highest.height, own: own(highest) }, highest.start)
    }
}
