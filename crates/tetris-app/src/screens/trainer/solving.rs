//! The mined puzzles, one after another at the player's rating. Every change of that rating is said.

use tetris_bot::{Placement, Position};
use tetris_coach::puzzles::Theme;
use tetris_core::{Action, Error, Lock};
use tetris_play::cells::mark_line;
use tetris_play::words::{Message, Text, Tone, text};

use super::drill::{Drill, Exercise};
use super::mined::{self, MinedPuzzle};
use crate::context::Context;
use crate::engine::Reply;
use crate::screens::review::comments::describe_keys;
use crate::screens::themes::{describe_rating_change, settle_abandoned_puzzle};
use crate::store::training::Training;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Attempt {
    /// Only the first try counts for the rating.
    First,
    /// The first try has a move in it, and is stored as open.
    Begun,
    Later,
    /// The solution is shown move by move.
    Guided,
    Solved,
}

pub struct Solving {
    theme: Option<Theme>,
    current: MinedPuzzle,
    attempt: Attempt,
    rating: u32,
    /// What leaving the last puzzle has cost, which is said beside the next until its first move.
    cost_of_leaving: Option<Message>,
}

fn sentences(parts: impl IntoIterator<Item = Option<Message>>) -> Message {
    Message::Joined(" ", parts.into_iter().flatten().collect())
}

impl Solving {
    pub fn start(cx: &mut Context, theme: Option<Theme>) -> Result<(Solving, Drill), Error> {
        let mut drill = mined::waiting_drill(cx)?;
        let mut solving = Solving {
            theme,
            current: MinedPuzzle::default(),
            attempt: Attempt::Solved,
            rating: 0,
            cost_of_leaving: None,
        };
        solving.next(cx, &mut drill);
        Ok((solving, drill))
    }

    /// Says the new rating, with its change, if this was the try that counts.
    fn rate(&mut self, cx: &mut Context, is_solved: bool) -> Option<Message> {
        // Another tab may have taken the open try for one that was left, and counted it already.
        let is_open = self.attempt == Attempt::Begun && cx.store.load::<Training>().open_puzzle.is_some();
        let puzzle = self.current.puzzle.as_ref().filter(|_| self.attempt == Attempt::First || is_open)?;
        let mut before = 0;
        let training = cx.store.update(|training: &mut Training| {
            before = training.rating;
            training.rate(puzzle.rating, is_solved);
        });
        (self.attempt, self.rating) = (Attempt::Later, training.rating);
        Some(describe_rating_change(before, self.rating))
    }

    fn conclude(&mut self, cx: &mut Context, drill: &mut Drill, is_solved: bool) {
        mined::settle(cx, drill, is_solved);
        let (tone, words) =
            if is_solved { (Tone::Good, text::PUZZLES_RIGHT) } else { (Tone::Bad, text::SOLVING_WRONG) };
        drill.status = tone.of(sentences([Some(words.into()), self.rate(cx, is_solved)]));
        self.attempt = if is_solved { Attempt::Solved } else { self.attempt };
    }

    /// Returns the solution's move for the piece with this index.
    fn step(&self, index: u32) -> Option<Placement> {
        self.current.puzzle.as_ref()?.solution.get(index as usize).copied()
    }

    /// Outlines the next move, and returns the words for it.
    fn guide(&self, drill: &mut Drill) -> Message {
        let next = self.step(drill.state().pieces());
        drill.marks = mark_line(drill.state().board(), next.map(Placement::to_piece).as_slice());
        let keys = Position::of(drill.state())
            .zip(next)
            .and_then(|(position, next)| describe_keys(&position.tricky_keys(next)));
        keys.unwrap_or(text::SOLVING_SHOWN.into())
    }

    fn start_over(&mut self, cx: &Context, drill: &mut Drill, rating_change: Option<Message>) {
        drill.marks.clear();
        drill.reset(cx);
        let guidance = (self.attempt == Attempt::Guided).then(|| self.guide(drill));
        if guidance.is_some() || rating_change.is_some() {
            drill.status = Tone::Plain.of(sentences([guidance, rating_change]));
        }
        if self.attempt == Attempt::Solved {
            self.attempt = Attempt::Later;
        }
    }
}

impl Exercise for Solving {
    fn title(&self) -> Text {
        text::PAGE_THEMES
    }

    fn task(&self) -> Message {
        self.current.task()
    }

    fn figures(&self) -> Vec<(Text, Message)> {
        vec![(text::SOLVING_RATING_TITLE, Message::number(self.rating))]
    }

    fn goal_height(&self) -> Option<u32> {
        self.current.goal_height()
    }

    fn pieces_to_come(&self, drill: &Drill) -> Option<usize> {
        Some(self.current.pieces_to_come(drill))
    }

    fn allows(&self, action: Action) -> bool {
        action != Action::Hold
    }

    fn judge(&mut self, cx: &mut Context, drill: &mut Drill, lock: Lock) {
        let is_off_line = self
            .step(drill.state().pieces() - 1)
            .is_none_or(|step| step.cells()[..] != lock.piece.sorted_cells());
        match (self.current.verdict(drill, &lock), self.attempt) {
            (Some(is_solved), _) => self.conclude(cx, drill, is_solved),
            (None, Attempt::Guided) if is_off_line => self.conclude(cx, drill, false),
            (None, Attempt::Guided) => drill.status = Tone::Plain.of(self.guide(drill)),
            (None, attempt) => {
                drill.status = None;
                // It is stored, so that a reload is no way out of a wrong move.
                let rating = self.current.puzzle.as_ref().map(|puzzle| puzzle.rating);
                if attempt == Attempt::First {
                    cx.store.update(|training: &mut Training| training.open_puzzle = rating);
                    self.attempt = Attempt::Begun;
                }
            }
        }
    }

    fn retry(&mut self, cx: &mut Context, drill: &mut Drill) {
        if !self.current.query.is_waiting() {
            // Taking a move back is a second try.
            let rating_change = (drill.state().pieces() > 0).then(|| self.rate(cx, false)).flatten();
            self.start_over(cx, drill, rating_change);
        }
    }

    fn reveal(&mut self, cx: &mut Context, drill: &mut Drill) {
        if !self.current.query.is_waiting() {
            let rating_change = self.rate(cx, false);
            self.attempt = Attempt::Guided;
            self.start_over(cx, drill, rating_change);
        }
    }

    fn next(&mut self, cx: &mut Context, drill: &mut Drill) {
        if !self.current.query.is_waiting() {
            self.cost_of_leaving = settle_abandoned_puzzle(cx);
            self.rating = cx.store.load::<Training>().rating;
            self.current.ask(cx, drill, self.theme, self.rating);
        }
    }

    fn go_on(&mut self, cx: &mut Context, drill: &mut Drill) {
        if self.attempt == Attempt::Solved { self.next(cx, drill) } else { self.retry(cx, drill) }
    }

    fn receive(&mut self, cx: &mut Context, drill: &mut Drill, reply: &Reply) {
        if self.current.receive(cx, drill, reply) {
            self.attempt = Attempt::First;
            drill.status = self.cost_of_leaving.take().and_then(|cost| Tone::Plain.of(cost));
        }
    }

    fn exit_message(&self) -> Option<Text> {
        self.current.has_failed.then_some(text::ENGINE_FAILED)
    }
}
