//! Retrying the mistakes that reviews have found.

use std::collections::VecDeque;

use tetris_core::Lock;

use super::drill::{Drill, Lesson, say, set_task};
use crate::app::context::Cx;
use crate::app::screens::studio::Tone;
use crate::app::sound::Phrase;
use crate::app::storage::coach::{Coach, Puzzle};
use crate::app::text;
use crate::cells::Style;

pub struct Puzzles {
    puzzle: Puzzle,
    to_come: VecDeque<Puzzle>,
    drill: Drill,
    /// A puzzle that took a second try, or a look at the answer, comes back later.
    needed_help: bool,
}

fn set_up(cx: &Cx, puzzle: &Puzzle) -> Result<Drill, String> {
    let mut drill = Drill::new(cx, puzzle.position.setup().clone())?;
    drill.marks = vec![(puzzle.played, Style::Crossed)];
    Ok(drill)
}

impl Puzzles {
    /// Those of the game with this seed, or else all that are waiting.
    pub fn new(cx: &Cx, seed: Option<u32>) -> Result<Puzzles, String> {
        let mut to_come: VecDeque<_> = cx.store.load::<Coach>().puzzles.into();
        to_come.retain(|puzzle| seed.is_none_or(|seed| seed == puzzle.position.setup().seed));
        let puzzle = to_come.pop_front().ok_or(text::t("puzzles.none"))?;
        Ok(Puzzles { drill: set_up(cx, &puzzle)?, puzzle, to_come, needed_help: false })
    }

    fn put_off(&mut self, cx: &Cx) {
        self.needed_help = true;
        cx.store.update(&|coach: &mut Coach| coach.keep(&self.puzzle));
    }
}

impl Lesson for Puzzles {
    const NAME: &str = "puzzles";

    fn drill(&self) -> &Drill {
        &self.drill
    }

    fn drill_mut(&mut self) -> &mut Drill {
        &mut self.drill
    }

    fn introduce(&mut self, _cx: &mut Cx) {
        set_task(&text::fill(
            "puzzles.task",
            &[&text::named("mode", self.puzzle.mode.name()), &(self.to_come.len() + 1)],
        ));
        say("", Tone::Plain);
    }

    fn judge(&mut self, cx: &mut Cx, lock: Lock) {
        let cells = lock.piece.sorted_cells();
        if !self
            .puzzle
            .solutions
            .iter()
            .any(|(piece, spin)| piece.sorted_cells() == cells && lock.clear.spin >= *spin)
        {
            self.put_off(cx);
            self.drill.reset(cx);
            cx.sound.play(Phrase::GARBAGE);
            return say(text::t("puzzles.wrong"), Tone::Bad);
        }
        self.drill.marks.clear();
        self.drill.is_settled = true;
        cx.sound.play(Phrase::BIG_CLEAR);
        if self.needed_help {
            say(&format!("{} {}", text::t("puzzles.right"), text::t("puzzles.shown")), Tone::Good);
        } else {
            cx.store.update(&|coach: &mut Coach| coach.remove(&self.puzzle));
            say(text::t("puzzles.right"), Tone::Good);
        }
    }

    fn retry(&mut self, cx: &mut Cx) {
        if let Ok(drill) = set_up(cx, &self.puzzle) {
            self.drill = drill;
            self.introduce(cx);
        }
    }

    fn reveal(&mut self, cx: &mut Cx) {
        if !self.drill.is_settled {
            self.put_off(cx);
        }
        self.retry(cx);
        let (best, _) = self.puzzle.solutions[0];
        self.drill.marks.insert(0, (best, Style::Suggested));
        let needs_hold = self.drill.game().state().piece().is_some_and(|piece| piece.kind() != best.kind());
        say(text::t(if needs_hold { "hint.hold" } else { "puzzles.shown" }), Tone::Plain);
    }

    fn next(&mut self, cx: &mut Cx) {
        if !self.drill.is_settled {
            self.put_off(cx);
        }
        match self.to_come.pop_front() {
            Some(puzzle) => {
                (self.puzzle, self.needed_help) = (puzzle, false);
                self.retry(cx);
            }
            None => cx.back_with(text::t("puzzles.finished")),
        }
    }
}
