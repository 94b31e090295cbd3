//! Retrying the mistakes that reviews have found.

use std::collections::VecDeque;

use tetris_coach::review::Placed;
use tetris_core::Lock;
use tetris_play::cells::Style;
use tetris_play::model::{Notice, Offer};
use tetris_play::sound::Sound;
use tetris_play::words::{Message, Text, Tone, text};

use super::drill::{Drill, Exercise};
use crate::context::Context;
use crate::store::bin::{self, Discarded};
use crate::store::coach::{Coach, Puzzle};
use crate::store::ownership::Owner;

pub struct Puzzles {
    puzzle: Puzzle,
    to_come: VecDeque<Puzzle>,
    /// A puzzle that took a second try, or a look at the answer, comes back later.
    needed_help: bool,
    /// Only the player's own mistakes are kept to come back.
    is_own: bool,
    /// Whether the puzzle has been solved unaided, after which looking at the answer changes nothing.
    is_closed: bool,
    is_finished: bool,
    /// The last puzzle that was thrown away.
    discarded: Option<Puzzle>,
}

fn set_up(cx: &Context, puzzle: &Puzzle) -> Drill {
    // A game that was played with an instant soft drop has solutions that need no slower one.
    let setup = puzzle.config().setup();
    let stepped = (setup.handling.soft_drop > 0).then(|| Drill::with_stepped_drop(cx, puzzle.config()).ok());
    let drill = stepped.flatten().unwrap_or_else(|| Drill::new(cx, puzzle.config().clone()));
    let mut drill = drill.with_garbage(cx, puzzle.position.first_garbage());
    drill.marks = vec![(puzzle.played, Style::Crossed)];
    drill
}

fn is_made_by(solution: &Placed, lock: &Lock) -> bool {
    solution.piece.sorted_cells() == lock.piece.sorted_cells() && lock.clear.spin >= solution.spin
}

impl Puzzles {
    pub fn start(cx: &Context, puzzles: Vec<Puzzle>, owner: Owner) -> Result<(Puzzles, Drill), Message> {
        let mut to_come = VecDeque::from(puzzles);
        let puzzle = to_come.pop_front().ok_or(text::PUZZLES_NONE)?;
        let (drill, is_own) = (set_up(cx, &puzzle), owner != Owner::Other);
        Ok((
            Puzzles {
                puzzle,
                to_come,
                needed_help: false,
                is_own,
                is_closed: false,
                is_finished: false,
                discarded: None,
            },
            drill,
        ))
    }

    fn comes_back(&self) -> bool {
        self.is_own && !self.is_closed
    }

    fn put_off(&mut self, cx: &mut Context) {
        self.needed_help = true;
        if self.comes_back() {
            cx.store.update(|coach: &mut Coach| coach.keep(&self.puzzle));
        }
    }

    fn close(&mut self, cx: &mut Context) {
        self.is_closed = true;
        cx.store.update(|coach: &mut Coach| coach.close(&self.puzzle));
    }

    fn with_outlook(&self, words: Text) -> Message {
        let outlook = self.comes_back().then_some(text::PUZZLES_COMES_BACK);
        Message::Joined(" ", [words].into_iter().chain(outlook).map(Message::from).collect())
    }
}

impl Exercise for Puzzles {
    fn title(&self) -> Text {
        text::PAGE_PUZZLES
    }

    fn task(&self) -> Message {
        text::PUZZLES_TASK.with([self.puzzle.mode.into(), Message::number(self.to_come.len() + 1)])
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
        if !self.needed_help {
            self.close(cx);
        }
        drill.status = Tone::Good.of(self.with_outlook(text::PUZZLES_RIGHT));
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
        drill.shown = Some(best);
        drill.status = Tone::Plain.of(self.with_outlook(text::PUZZLES_SHOWN));
    }

    fn next(&mut self, cx: &mut Context, drill: &mut Drill) {
        if !drill.is_settled {
            self.put_off(cx);
        }
        match self.to_come.pop_front() {
            Some(puzzle) => {
                (self.puzzle, self.needed_help, self.is_closed) = (puzzle, false, false);
                self.retry(cx, drill);
            }
            None => self.is_finished = true,
        }
    }

    fn can_discard(&self) -> bool {
        self.is_own
    }

    fn discard(&mut self, cx: &mut Context, drill: &mut Drill) {
        let Some(id) = bin::put(&mut cx.store, Discarded::Puzzle(Box::new(self.puzzle.clone()))) else {
            return cx.warn(text::STORAGE_FAILED);
        };
        self.close(cx);
        self.discarded = Some(self.puzzle.clone());
        cx.notify(Notice::Offer(text::PUZZLES_DISCARDED, Offer::BringBack(id)));
        self.next(cx, drill);
    }

    /// A puzzle that has been brought back from the bin is asked at once.
    fn reread(&mut self, cx: &mut Context, drill: &mut Drill) {
        let is_back = |puzzle: &mut Puzzle| !cx.store.load::<Coach>().is_closed(puzzle);
        if let Some(puzzle) = self.discarded.take_if(is_back) {
            let interrupted = std::mem::replace(&mut self.puzzle, puzzle);
            if !self.is_closed {
                self.to_come.push_front(interrupted);
            }
            (self.needed_help, self.is_closed) = (false, false);
            self.retry(cx, drill);
        }
    }

    fn exit_message(&self) -> Option<Text> {
        self.is_finished.then_some(text::PUZZLES_FINISHED)
    }
}
