//! The perfect-clear trainer.

use tetris_bot::perfect::Difficulty;
use tetris_core::{Lock, Mode, Setup};

use super::drill::{Drill, Lesson, say, set_task};
use crate::app::context::Cx;
use crate::app::screens::studio::Tone;
use crate::app::screens::studio::query::{self, Query};
use crate::app::text;
use crate::engine::Ask;
use crate::engine::wire::PerfectClear;
use crate::facade::config::random_seed;
use crate::js::Js;

const LINES: u32 = 4;
/// Positions get harder after this many have been solved unaided.
const SOLVES_A_STEP: u32 = 3;

pub struct PerfectTrainer {
    drill: Drill,
    dealer: Query,
    solver: Query,
    has_position: bool,
    is_solved: bool,
    /// The solution is shown move by move, to its end.
    is_revealed: bool,
    unaided_solves: u32,
}

impl PerfectTrainer {
    pub fn new(cx: &Cx) -> Result<PerfectTrainer, String> {
        Ok(PerfectTrainer {
            drill: Drill::new(cx, cx.setup(Mode::Practice))?,
            dealer: Query::default(),
            solver: Query::default(),
            has_position: false,
            is_solved: false,
            is_revealed: false,
            unaided_solves: 0,
        })
    }

    fn ask_solver(&mut self, cx: &Cx) {
        let game = self.drill.game();
        let lines = LINES.saturating_sub(game.state().lines());
        self.solver.ask(cx, Ask::PerfectClear, query::about(game.replay()).with("lines", lines));
    }

    fn take_deal(&mut self, cx: &Cx, deal: &Js) -> Option<()> {
        let setup = Setup {
            board: deal.get("board").items(LINES as usize)?.iter().filter_map(Js::string).collect(),
            queue: deal.get("queue").string()?,
            hold: deal.get("hold").string().and_then(|letter| letter.parse().ok()),
            // The position is known to have a solution with these kicks, whatever the player's own.
            kicks: Default::default(),
            ..cx.setup(Mode::Practice)
        };
        self.drill = Drill::new(cx, setup).ok()?;
        (self.has_position, self.is_solved, self.is_revealed) = (true, false, false);
        say("", Tone::Plain);
        Some(())
    }

    fn take_answer(&mut self, answer: PerfectClear) {
        let state = self.drill.game().state();
        match answer {
            PerfectClear::Found(line) if self.is_revealed => {
                let needs_hold =
                    line.first().zip(state.piece()).is_some_and(|(first, own)| first.kind() != own.kind());
                say(
                    &if needs_hold {
                        text::t("hint.hold").into()
                    } else {
                        text::fill("perfect.found", &[&line.len()])
                    },
                    Tone::Plain,
                );
                self.drill.marks = super::mark_line(state.board(), &line);
            }
            PerfectClear::Found(_) => say(text::t("perfect.possible"), Tone::Good),
            PerfectClear::Impossible => {
                self.drill.is_settled = true;
                say(text::t("perfect.impossible"), Tone::Bad);
            }
            PerfectClear::Unknown => say(text::t("perfect.unknown"), Tone::Plain),
        }
    }
}

impl Lesson for PerfectTrainer {
    const NAME: &str = "perfect";

    fn drill(&self) -> &Drill {
        &self.drill
    }

    fn drill_mut(&mut self) -> &mut Drill {
        &mut self.drill
    }

    fn introduce(&mut self, cx: &mut Cx) {
        set_task(text::t("perfect.task"));
        if !self.has_position {
            self.next(cx);
        }
    }

    fn judge(&mut self, cx: &mut Cx, lock: Lock) {
        self.drill.marks.clear();
        if lock.clear.perfect {
            self.solver.cancel();
            self.unaided_solves += u32::from(!self.is_revealed && !self.is_solved);
            (self.drill.is_settled, self.is_solved) = (true, true);
            say(&text::fill("perfect.solved", &[&self.unaided_solves]), Tone::Good);
        } else {
            self.ask_solver(cx);
        }
    }

    fn retry(&mut self, cx: &mut Cx) {
        if self.has_position {
            self.solver.cancel();
            self.drill.marks.clear();
            self.drill.reset(cx);
            say("", Tone::Plain);
        }
    }

    fn reveal(&mut self, cx: &mut Cx) {
        if self.drill.is_settled {
            self.retry(cx);
        }
        if self.has_position {
            self.is_revealed = true;
            self.ask_solver(cx);
        }
    }

    fn next(&mut self, cx: &mut Cx) {
        let difficulty = (self.unaided_solves / SOLVES_A_STEP).min(Difficulty::ALL.len() as u32 - 1);
        self.solver.cancel();
        self.dealer.ask(
            cx,
            Ask::Deal,
            Js::object().with("seed", random_seed()).with("difficulty", difficulty),
        );
        (self.drill.is_settled, self.has_position) = (true, false);
        say(text::t("engine.thinking"), Tone::Plain);
    }

    fn go_on(&mut self, cx: &mut Cx) {
        if self.is_solved { self.next(cx) } else { self.retry(cx) }
    }

    fn hear(&mut self, cx: &mut Cx, kind: &str, message: &Js) {
        if kind == "engine-failed" {
            cx.back_with(text::t("engine.failed"));
        } else if let Some(deal) = self.dealer.hear(kind, message) {
            self.take_deal(cx, &deal);
        } else if let Some(answer) = self.solver.hear(kind, message) {
            self.take_answer(PerfectClear::read(&answer));
        }
    }
}
