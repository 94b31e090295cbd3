//! Retrying the mistakes that reviews have found.

use std::collections::VecDeque;

use tetris_core::Lock;

use super::drill::{Drill, Exercise};
use crate::cells::Style;
use crate::context::Context;
use crate::effect::Sound;
use crate::engine::Solution;
use crate::screens::hint::needs_hold;
use crate::store::coach::{Coach, Puzzle};
use crate::words::{Message, Text, Tone, text};

pub struct Puzzles {
    puzzle: Puzzle,
    to_come: VecDeque<Puzzle>,
    /// A puzzle that took a second try, or a look at the answer, comes back later.
    needed_help: bool,
    is_finished: bool,
}

fn set_up(cx: &Context, puzzle: &Puzzle) -> Drill {
    let mut drill = Drill::new(cx, puzzle.config().clone());
    drill.marks = vec![(puzzle.played, Style::Crossed)];
    drill
}

fn is_made_by(solution: &Solution, lock: &Lock) -> bool {
    solution.piece.sorted_cells() == lock.piece.sorted_cells() && lock.clear.spin >= solution.spin
}

impl Puzzles {
    /// Those of the game with this seed, or else all that are waiting.
    pub fn start(cx: &mut Context, seed: Option<u32>) -> Result<(Puzzles, Drill), Message> {
        let mut to_come: VecDeque<_> = cx.store.load::<Coach>().puzzles.into();
        to_come.retain(|puzzle| seed.is_none_or(|seed| seed == puzzle.config().setup().seed));
        let puzzle = to_come.pop_front().ok_or(text::PUZZLES_NONE)?;
        let drill = set_up(cx, &puzzle);
        Ok((Puzzles { puzzle, to_come, needed_help: false, is_finished: false }, drill))
    }

    fn put_off(&mut self, cx: &mut Context) {
        self.needed_help = true;
        cx.store.update(|coach: &mut Coach| coach.keep(&self.puzzle));
    }
}

impl Exercise for Puzzles {
    fn title(&self) -> Text {
        text::PAGE_PUZZLES
    }

    fn task(&self) -> Message {
        text::PUZZLES_TASK.with(&[self.puzzle.mode.into(), Message::number(self.to_come.len() + 1)])
    }

    fn judge(&mut self, cx: &mut Context, drill: &mut Drill, lock: Lock) {
        if !self.puzzle.solutions.iter().any(|solution| is_made_by(solution, &lock)) {
            self.put_off(cx);
            cx.play(Sound::Garbage);
            drill.reset(cx);
            drill.status = Tone::Bad.of(text::PUZZLES_WRONG);
            return;
        }
        drill.marks.clear();
        drill.is_settled = true;
        cx.play(Sound::BigClear { combo: 0 });
        drill.status = if self.needed_help {
            Tone::Good.of(Message::Joined(" ", vec![text::PUZZLES_RIGHT.into(), text::PUZZLES_SHOWN.into()]))
        } else {
            cx.store.update(|coach: &mut Coach| coach.remove(&self.puzzle));
            Tone::Good.of(text::PUZZLES_RIGHT)
        };
    }

    fn retry(&mut self, cx: &mut Context, drill: &mut Drill) {
        *drill = set_up(cx, &self.puzzle);
    }

    fn reveal(&mut self, cx: &mut Context, drill: &mut Drill) {
        if !drill.is_settled {
            self.put_off(cx);
        }
        self.retry(cx, drill);
        let best = self.puzzle.solutions[0].piece;
        drill.marks.insert(0, (best, Style::Suggested));
        drill.status = Tone::Plain.of(if needs_hold(&[best], drill.state()) {
            text::HINT_HOLD
        } else {
            text::PUZZLES_SHOWN
        });
    }

    fn next(&mut self, cx: &mut Context, drill: &mut Drill) {
        if !drill.is_settled {
            self.put_off(cx);
        }
        match self.to_come.pop_front() {
            Some(puzzle) => {
                (self.puzzle, self.needed_help) = (puzzle, false);
                self.retry(cx, drill);
            }
            None => self.is_finished = true,
        }
    }

    fn parting_words(&self) -> Option<Text> {
        self.is_finished.then_some(text::PUZZLES_FINISHED)
    }
}
