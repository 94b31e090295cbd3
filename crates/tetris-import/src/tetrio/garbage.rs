//! The rows that go between two players: queued, cancelled, crossed on the way, and raised.

use std::collections::VecDeque;

use tetris_core::Ms;
use tetris_core::modern::{HEIGHT, Modern};

use super::dialect::Dialect;
use super::events::Batch;
use super::growth::GrowingAmount;
use super::holes::{Holes, Messiness};
use super::random::Random;
use crate::Refusal;
use crate::json::Object;
use crate::recorder::Recorder;

/// This is far more than a player survives. The limit keeps each search of the queue short.
const MAX_BATCHES: usize = 200;

#[derive(Clone, Copy)]
pub struct GarbageRules {
    /// The frames from a batch's confirmation until it can rise.
    travel: u32,
    /// The most rows that rise after one piece.
    pub cap: GrowingAmount,
    highest_cap: f64,
    /// The most rows that can be queued. Any more are thrown away.
    most_queued: u32,
    /// Attacks that meet on the way cancel each other.
    cancels_in_flight: bool,
    messiness: Messiness,
    /// Without this, the rows that are let in all rise at once.
    rolling: Option<Rolling>,
}

/// Rows that are let in rise one at a time, while the next piece is in play. Until then, they can be cancelled.
#[derive(Clone, Copy)]
struct Rolling {
    /// The frames before each row.
    gap: u32,
    /// The frames for which a clear holds the next row back.
    pause: u32,
}

impl GarbageRules {
    pub fn read(options: &Object, date: Option<u64>) -> Result<GarbageRules, Refusal> {
        let passing = [
            ("zero", true),
            ("consistent", true),
            ("limited", false),
            ("full", false),
            // The older layout has true or false here.
            ("false", true),
            ("true", false),
        ];
        let rolling = match options.choice("garbageentry", &[("instant", false), ("continuous", true)])? {
            true => Some(Rolling {
                gap: options.count_or("garbageare", 5)?,
                pause: options.count_or("garbagearebump", 12)?,
            }),
            false => None,
        };
        Ok(GarbageRules {
            rolling,
            travel: options.count_or("garbagespeed", 20)?,
            cap: GrowingAmount::read(options, ["garbagecap", "garbagecapincrease", "garbagecapmargin"], 8.0)?,
            highest_cap: options.amount_or("garbagecapmax", 40.0, f64::MAX)?.min(HEIGHT as f64),
            most_queued: Some(options.count_or("garbageabsolutecap", 0)?)
                .filter(|&it| it > 0)
                .unwrap_or(u32::MAX),
            cancels_in_flight: options.choice("passthrough", &passing)?,
            messiness: Messiness::read(options, date)?,
        })
    }
}

struct Queued {
    batch: Batch,
    /// The frame from which the batch can rise.
    due: u32,
    /// The index of the batch's step in the transcript, kept until its hole is known.
    mark: Option<usize>,
}

pub struct Garbage {
    pub rules: GarbageRules,
    pub has_target: bool,
    holes: Holes,
    queue: VecDeque<Queued>,
    /// The holes of the rows that are rolling in, and the frame from which the next can rise.
    rolling: VecDeque<u8>,
    rolls_at: u32,
    /// The id and rows of each batch that the opponent may not have received yet.
    in_flight: VecDeque<(u32, u32)>,
    batches_sent: u32,
    rows_sent: u32,
}

impl Garbage {
    pub fn new(rules: GarbageRules, seed: i64) -> Garbage {
        Garbage {
            rules,
            has_target: false,
            holes: Holes::new(rules.messiness, seed),
            queue: VecDeque::new(),
            rolling: VecDeque::new(),
            rolls_at: 0,
            in_flight: VecDeque::new(),
            batches_sent: 0,
            rows_sent: 0,
        }
    }

    pub fn random(&mut self) -> &mut Random {
        &mut self.holes.random
    }

    pub fn rows(&self) -> u32 {
        self.queue.iter().map(|queued| queued.batch.rows).sum::<u32>() + self.rolling.len() as u32
    }

    pub fn receive(&mut self, batch: Batch, time: Ms, recorder: &mut Recorder) -> Result<(), Refusal> {
        let queued = self.rows();
        let rows = self.cross(batch).min(self.rules.most_queued - queued);
        if rows > Modern::MAX_INCOMING - queued || self.queue.len() == MAX_BATCHES {
            return Err(Refusal::damaged("amt"));
        }
        let (hole, most) = (batch.hole.unwrap_or(self.holes.latest()), Modern::GARBAGE_LINES.max);
        let mut mark = None;
        for written in (0..rows).step_by(most as usize) {
            mark = mark.or(Some(recorder.receive(time, most.min(rows - written) as u8, hole)));
        }
        self.queue.extend((rows > 0).then_some(Queued {
            batch: Batch { rows, ..batch },
            due: u32::MAX,
            mark,
        }));
        Ok(())
    }

    /// Cancels a batch against those going the other way, and returns the rows that are left of it.
    fn cross(&mut self, Batch { mut rows, seen, .. }: Batch) -> u32 {
        let Some(seen) = seen.filter(|_| self.rules.cancels_in_flight) else { return rows };
        while let Some((id, own)) = self.in_flight.front_mut() {
            if *id > seen {
                let met = rows.min(*own);
                (rows, *own) = (rows - met, *own - met);
                if *own > 0 {
                    break;
                }
            }
            self.in_flight.pop_front();
        }
        rows
    }

    pub fn confirm(&mut self, id: u32, frame: u32) {
        if let Some(queued) = self.queue.iter_mut().find(|queued| queued.batch.id == id) {
            queued.due = frame.saturating_add(self.rules.travel);
        }
    }

    /// Cancels queued rows with each part of an attack. Returns the rows that are left to send.
    pub fn cancel_and_send(&mut self, parts: &[u32], is_opening: bool, dialect: Dialect) -> u32 {
        let mut sent = 0;
        for &part in parts.iter().filter(|&&part| part > 0) {
            let cancels_twice = is_opening && self.rows() >= self.rows_sent;
            let rest = part - self.cancel(part);
            self.cancel(if cancels_twice { part } else { 0 });
            if sent == 0 || dialect == Dialect::Client {
                self.rows_sent += rest;
            }
            if rest > 0 && self.has_target {
                self.batches_sent += 1;
                self.in_flight.push_back((self.batches_sent, rest));
            }
            sent += rest;
        }
        sent
    }

    /// Cancels up to this many queued rows, and returns how many there were to cancel.
    fn cancel(&mut self, rows: u32) -> u32 {
        let mut left = rows;
        while left > 0 && self.rolling.pop_front().is_some() {
            left -= 1;
        }
        while let Some(Queued { batch, .. }) = self.queue.front_mut().filter(|_| left > 0) {
            let met = left.min(batch.rows);
            (left, batch.rows) = (left - met, batch.rows - met);
            if batch.rows == 0 {
                self.queue.pop_front();
                self.holes.after_cancelled_batch();
            }
        }
        rows - left
    }

    /// Lets in the rows that are due by this frame, up to the cap.
    pub fn raise(&mut self, frame: u32, recorder: &mut Recorder) {
        self.put_in_order();
        for _ in 0..self.rules.cap.value.min(self.rules.highest_cap) as u32 {
            let Some(queued) = self.queue.front_mut().filter(|queued| queued.due <= frame) else { return };
            let hole = queued.batch.hole.unwrap_or_else(|| self.holes.for_row());
            match self.rules.rolling {
                Some(Rolling { gap, .. }) => {
                    if self.rolling.is_empty() {
                        self.rolls_at = self.rolls_at.max(frame.saturating_add(gap));
                    }
                    self.rolling.push_back(hole);
                }
                None => recorder.raise(hole),
            }
            if let Some(mark) = queued.mark.take() {
                recorder.reveal_hole(mark, hole);
            }
            queued.batch.rows -= 1;
            if queued.batch.rows == 0 {
                self.queue.pop_front();
                self.holes.after_risen_batch();
            }
        }
    }

    /// Raises the next of the rows that are rolling in, if it is due. Returns whether it did.
    pub fn roll_in(&mut self, frame: u32, recorder: &mut Recorder) -> bool {
        let Some(rolling) = self.rules.rolling.filter(|_| self.rolls_at <= frame) else { return false };
        let Some(hole) = self.rolling.pop_front() else { return false };
        recorder.raise(hole);
        self.rolls_at = frame.saturating_add(rolling.gap);
        true
    }

    /// Delays the rows that are rolling in, after a clear.
    pub fn hold_back(&mut self, frame: u32) {
        let pause = self.rules.rolling.map_or(0, |rolling| rolling.pause);
        self.rolls_at = self.rolls_at.max(frame.saturating_add(pause));
    }

    /// Sorts the queue by due frame. This is an insertion sort, since the queue is short and nearly always in order, and a
    /// general sort is large to download.
    fn put_in_order(&mut self) {
        for mut place in 1..self.queue.len() {
            while place > 0 && self.queue[place - 1].due > self.queue[place].due {
                self.queue.swap(place - 1, place);
                place -= 1;
            }
        }
    }
}
