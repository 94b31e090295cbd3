//! A timed run: as many mined puzzles as can be solved in three minutes, or before the third miss.

use tetris_core::{Action, Error, Lock, Ms};
use tetris_play::words::{Message, Text, Tone, format, text};

use super::drill::{Drill, Exercise};
use super::mined::{self, MinedPuzzle};
use crate::context::Context;
use crate::context::effect::Effect;
use crate::engine::Reply;
use crate::store::training::Training;

const RUN_MS: Ms = 180_000;
const MOST_MISSES: u32 = 3;
const FIRST_RATING: u32 = 500;
/// Each puzzle that is solved makes the next this much harder.
const RATING_STEP: u32 = 40;

#[derive(Default)]
pub struct TimedRun {
    current: MinedPuzzle,
    solved: u32,
    misses: u32,
    /// The time spent on earlier puzzles, and on this one. Pauses and waits for the engine do not count.
    earlier_ms: Ms,
    current_ms: Ms,
    is_over: bool,
    /// The best run before this one.
    best: u32,
}

impl TimedRun {
    pub fn start(cx: &mut Context) -> Result<(TimedRun, Drill), Error> {
        let mut run = TimedRun { best: cx.store.load::<Training>().best_run, ..TimedRun::default() };
        let mut drill = mined::waiting_drill(cx)?;
        run.deal(cx, &mut drill);
        Ok((run, drill))
    }

    fn deal(&mut self, cx: &mut Context, drill: &mut Drill) {
        self.current.ask(cx, drill, None, FIRST_RATING + RATING_STEP * self.solved);
    }

    fn time_left(&self) -> Ms {
        RUN_MS.saturating_sub(self.earlier_ms + self.current_ms)
    }

    fn conclude(&mut self, cx: &mut Context, drill: &mut Drill, is_solved: bool) {
        mined::settle(cx, drill, is_solved);
        *if is_solved { &mut self.solved } else { &mut self.misses } += 1;
        cx.store.update(|training: &mut Training| training.best_run = training.best_run.max(self.solved));
        // The next puzzle comes at once, so the verdict is shown only for a moment.
        cx.request(Effect::CallOut(if is_solved { text::PUZZLES_RIGHT } else { text::RUN_MISSED }.into()));
        if self.misses < MOST_MISSES { self.deal(cx, drill) } else { self.end(drill) }
    }

    fn end(&mut self, drill: &mut Drill) {
        (self.is_over, drill.is_settled) = (true, true);
        let words = if self.solved > self.best { text::RUN_BEST } else { text::RUN_OVER };
        drill.status = Tone::Good.of(words.with([self.solved, self.best].map(Message::number)));
    }
}

impl Exercise for TimedRun {
    fn title(&self) -> Text {
        text::RUN_TITLE
    }

    fn task(&self) -> Message {
        if self.is_over { "".into() } else { self.current.task() }
    }

    fn figures(&self) -> Vec<(Text, Message)> {
        vec![
            (text::FIGURE_TIME_LEFT, format::seconds(self.time_left().next_multiple_of(1000)).into()),
            (text::RUN_SOLVED, Message::number(self.solved)),
            (text::RUN_MISSES, format!("{}/{MOST_MISSES}", self.misses).into()),
        ]
    }

    fn goal_height(&self) -> Option<u32> {
        self.current.goal_height()
    }

    fn pieces_to_come(&self, drill: &Drill) -> Option<usize> {
        Some(self.current.pieces_to_come(drill))
    }

    fn offers_help(&self) -> bool {
        false
    }

    fn next_title(&self) -> Text {
        if self.is_over { text::RUN_AGAIN } else { text::RUN_SKIP }
    }

    fn allows(&self, action: Action) -> bool {
        action != Action::Hold
    }

    fn advance(&mut self, _cx: &mut Context, drill: &mut Drill) {
        if !drill.is_settled {
            self.current_ms = drill.game.clock().time();
            if self.time_left() == 0 {
                self.end(drill);
            }
        }
    }

    fn judge(&mut self, cx: &mut Context, drill: &mut Drill, lock: Lock) {
        if let Some(is_solved) = self.current.verdict(drill, &lock) {
            self.conclude(cx, drill, is_solved);
        }
    }

    fn retry(&mut self, _cx: &mut Context, _drill: &mut Drill) {}

    fn restart(&mut self, cx: &mut Context, drill: &mut Drill) {
        if let Ok(fresh) = TimedRun::start(cx) {
            (*self, *drill) = fresh;
        }
    }

    fn reveal(&mut self, _cx: &mut Context, _drill: &mut Drill) {}

    fn next(&mut self, cx: &mut Context, drill: &mut Drill) {
        if self.is_over {
            self.restart(cx, drill);
        } else if !self.current.query.is_waiting() {
            self.conclude(cx, drill, false);
        }
    }

    /// A late hard drop must not wipe the run's result away.
    fn go_on(&mut self, _cx: &mut Context, _drill: &mut Drill) {}

    fn receive(&mut self, cx: &mut Context, drill: &mut Drill, reply: &Reply) {
        if self.current.receive(cx, drill, reply) {
            self.earlier_ms += std::mem::take(&mut self.current_ms);
        }
    }

    fn exit_message(&self) -> Option<Text> {
        self.current.has_failed.then_some(text::ENGINE_FAILED)
    }
}
