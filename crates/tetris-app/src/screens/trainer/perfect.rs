//! The perfect-clear trainer.

use tetris_bot::perfect::Difficulty;
use tetris_core::modern::Kicks;
use tetris_core::{Error, Lock, Mode, Setup};
use tetris_play::cells::mark_line;
use tetris_play::words::{Message, Text, Tone, text};

use super::drill::{Drill, Exercise};
use crate::context::Context;
use crate::engine::{Answer, Deal, PerfectClear, Query, Reply, Request};

const LINES: u32 = 4;
/// Positions get harder after this many have been solved unaided.
const SOLVES_A_STEP: usize = 3;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Progress {
    #[default]
    Dealing,
    Unaided,
    /// The solution is shown move by move, to its end.
    Revealed,
    Solved,
    EngineFailed,
}

#[derive(Default)]
pub struct PerfectClears {
    progress: Progress,
    query: Query,
    unaided_solves: usize,
}

impl PerfectClears {
    pub fn start(cx: &mut Context) -> Result<(PerfectClears, Drill), Error> {
        let mut drill = Drill::new(cx, cx.setup(Mode::Practice).validate()?);
        let mut trainer = PerfectClears::default();
        trainer.next(cx, &mut drill);
        Ok((trainer, drill))
    }

    fn ask_solver(&mut self, cx: &mut Context, drill: &Drill) {
        let lines = Some(LINES.saturating_sub(drill.state().lines()));
        self.query = cx.ask(Request::PerfectClear { game: drill.game.own().replay().clone(), lines });
    }

    fn take_deal(&mut self, cx: &Context, drill: &mut Drill, Deal { board, queue, hold }: Deal) {
        // The position is known to have a solution with these kicks, whatever the player's own.
        let setup = Setup { board, queue, hold, kicks: Kicks::default(), ..cx.setup(Mode::Practice) };
        if let Ok(dealt) = setup.validate().and_then(|position| Drill::with_stepped_drop(cx, &position)) {
            *drill = dealt;
            self.progress = Progress::Unaided;
        }
    }

    fn take_answer(&self, drill: &mut Drill, answer: &PerfectClear) {
        drill.status = match answer {
            PerfectClear::Found(line) if self.progress == Progress::Revealed => {
                drill.marks = mark_line(drill.state().board(), line);
                drill.shown = line.first().copied();
                Tone::Plain.of(text::PERFECT_FOUND.with([Message::number(line.len())]))
            }
            PerfectClear::Found(_) => Tone::Good.of(text::PERFECT_POSSIBLE),
            PerfectClear::Impossible => {
                drill.is_settled = true;
                Tone::Bad.of(text::PERFECT_IMPOSSIBLE)
            }
            PerfectClear::Unknown => Tone::Plain.of(text::PERFECT_UNKNOWN),
        };
    }
}

impl Exercise for PerfectClears {
    fn title(&self) -> Text {
        text::PAGE_PERFECT
    }

    fn task(&self) -> Message {
        text::PERFECT_TASK.into()
    }

    fn judge(&mut self, cx: &mut Context, drill: &mut Drill, lock: Lock) {
        drill.marks.clear();
        if !lock.clear.perfect {
            return self.ask_solver(cx, drill);
        }
        self.query.cancel();
        self.unaided_solves += usize::from(self.progress == Progress::Unaided);
        (drill.is_settled, self.progress) = (true, Progress::Solved);
        drill.status = Tone::Good.of(text::PERFECT_SOLVED.with([Message::number(self.unaided_solves)]));
    }

    fn retry(&mut self, cx: &mut Context, drill: &mut Drill) {
        if self.progress != Progress::Dealing {
            self.query.cancel();
            drill.marks.clear();
            drill.reset(cx);
        }
    }

    fn reveal(&mut self, cx: &mut Context, drill: &mut Drill) {
        if self.progress == Progress::Dealing {
            return;
        }
        if drill.is_settled {
            self.retry(cx, drill);
        } else {
            // The solution may need the hold that has been used up on this piece.
            drill.reset_piece(cx);
        }
        self.progress = Progress::Revealed;
        self.ask_solver(cx, drill);
    }

    fn next(&mut self, cx: &mut Context, drill: &mut Drill) {
        let difficulty =
            Difficulty::ALL[(self.unaided_solves / SOLVES_A_STEP).min(Difficulty::ALL.len() - 1)];
        self.query = cx.ask(Request::Deal { seed: cx.device.random(), difficulty });
        (drill.is_settled, self.progress) = (true, Progress::Dealing);
        drill.status = Tone::Plain.of(text::ENGINE_THINKING);
    }

    fn go_on(&mut self, cx: &mut Context, drill: &mut Drill) {
        if self.progress == Progress::Solved { self.next(cx, drill) } else { self.retry(cx, drill) }
    }

    fn receive(&mut self, cx: &mut Context, drill: &mut Drill, reply: &Reply) {
        match self.query.receive(reply) {
            Some(Ok(Answer::Deal(deal))) => self.take_deal(cx, drill, deal.clone()),
            Some(Ok(Answer::PerfectClear(answer))) => self.take_answer(drill, answer),
            Some(_) => self.progress = Progress::EngineFailed,
            None => {}
        }
    }

    fn exit_message(&self) -> Option<Text> {
        (self.progress == Progress::EngineFailed).then_some(text::ENGINE_FAILED)
    }
}
