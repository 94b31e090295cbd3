//! The review of a game: a grade for each piece as it comes from the engine, and the better move.

use tetris_bot::review::{self, Grade};
use tetris_core::{Action, Playback, Replay, State};

use super::screen::{Commands, OnView, Screen};
use super::steering;
use crate::cells::{Mark, Style, mark_line};
use crate::context::Context;
use crate::engine::{Answer, Graded, Query, Reply, Request, RequestId};
use crate::input::{Control, Focus};
use crate::route::{Move, Route};
use crate::store::coach::{Coach, Puzzle};
use crate::words::{Message, text};

/// How many moves of the better line are drawn, the better move included.
const LINE_SHOWN: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Previous,
    Next,
    /// By its index.
    Pick(usize),
    Practise,
    Retry,
    Stop,
}

pub struct Review {
    /// How many the whole game has.
    pub pieces: usize,
    /// Those that have been graded so far.
    pub moves: Vec<Graded>,
    /// The index of the move on the board.
    pub shown: usize,
    /// Just before that move.
    playback: Playback,
    /// Those not yet handed to storage.
    new_puzzles: Vec<Puzzle>,
    /// Until the player picks a move, the view goes to the worst one found.
    follows_worst: bool,
    /// The request by which the engine knows this review.
    started_by: Option<RequestId>,
    query: Query,
}

pub fn grade_title(grade: Grade) -> Message {
    text::GRADE_GROUP.get(grade.name())
}

fn make_puzzle(before: &State, graded: &Graded) -> Option<Puzzle> {
    Some(Puzzle {
        position: Replay::new(before.puzzle_setup()?.validate().ok()?),
        mode: before.config().mode(),
        played: graded.played,
        solutions: graded.solutions.clone(),
    })
}

impl Review {
    pub(super) fn new(replay: Replay) -> Result<Review, Message> {
        let mode = replay.config().mode();
        if !review::Review::knows(mode) {
            return Err(text::REVIEW_NONE.with(&[mode.into()]));
        }
        let mut playback = Playback::new(replay);
        playback.seek(playback.replay().end());
        let pieces = playback.state().pieces() as usize;
        playback.seek_piece(0);
        Ok(Review {
            pieces,
            moves: Vec::new(),
            shown: 0,
            playback,
            new_puzzles: Vec::new(),
            follows_worst: true,
            started_by: None,
            query: Query::default(),
        })
    }

    pub fn state(&self) -> &State {
        self.playback.state()
    }

    pub fn is_grading(&self) -> bool {
        self.query.is_waiting()
    }

    pub fn count(&self, is_counted: impl Fn(Grade) -> bool) -> usize {
        self.moves.iter().filter(|graded| is_counted(graded.grade())).count()
    }

    /// Of the move on the board.
    pub fn verdict(&self) -> Message {
        match self.moves.get(self.shown) {
            Some(graded) => {
                text::REVIEW_MOVE.with(&[Message::number(self.shown + 1), grade_title(graded.grade())])
            }
            None if self.pieces == 0 => text::REVIEW_EMPTY.into(),
            None if self.is_grading() => text::ENGINE_THINKING.into(),
            None => text::REVIEW_STOPPED.into(),
        }
    }

    pub fn reasons(&self) -> Vec<Message> {
        let Some(graded) = self.moves.get(self.shown) else { return Vec::new() };
        let mut reasons: Vec<_> =
            graded.reasons.iter().map(|reason| text::REASON_GROUP.get(reason.key())).collect();
        let best = graded.best.kind();
        if best != graded.played.kind() {
            let is_in_play = self.state().piece().is_some_and(|piece| piece.kind() == best);
            let advice = if is_in_play { text::REVIEW_UNHELD } else { text::REVIEW_HELD };
            reasons.push(advice.with(&[best.letter().into()]));
        }
        reasons
    }

    pub fn marks(&self) -> Vec<Mark> {
        let Some(graded) = self.moves.get(self.shown) else { return Vec::new() };
        let line: Vec<_> = [&graded.best].into_iter().chain(&graded.line).take(LINE_SHOWN).copied().collect();
        let mut marks = mark_line(self.state().board(), &line);
        if graded.played.sorted_cells() != graded.best.sorted_cells() {
            // Over the faint moves, and under the better one.
            marks.insert(marks.len().min(1), (graded.played, Style::Crossed));
        }
        marks
    }

    fn add(&mut self, graded: Graded) {
        if !graded.solutions.is_empty() {
            self.playback.seek_piece(self.moves.len() as u32);
            self.new_puzzles.extend(make_puzzle(self.playback.state(), &graded));
        }
        if self.follows_worst {
            self.shown = graded.worst.first().map_or(0, |&index| index as usize);
        }
        self.moves.push(graded);
        self.playback.seek_piece(self.shown as u32);
    }

    fn pick(&mut self, index: usize) {
        self.shown = index.min(self.moves.len().saturating_sub(1));
        self.follows_worst = false;
        self.playback.seek_piece(self.shown as u32);
    }
}

impl Screen for Review {
    fn enter(&mut self, cx: &mut Context) {
        if self.pieces > 0 && self.moves.is_empty() && !self.is_grading() {
            self.query = cx.ask(Request::StartReview(self.playback.replay().clone()));
            self.started_by = self.query.0;
        }
    }

    fn hear(&mut self, cx: &mut Context, reply: &Reply) {
        match self.query.hear(reply) {
            None => return,
            Some(Ok(Answer::Graded(graded))) => {
                self.add(Graded::clone(graded));
                if let Some(review) = self.started_by.filter(|_| self.moves.len() < self.pieces) {
                    self.query = cx.ask(Request::ContinueReview(review));
                    return;
                }
            }
            Some(Ok(_)) => {}
            Some(Err(_)) => cx.warn(text::ENGINE_FAILED),
        }
        self.keep(cx);
    }

    fn takes(&self, cx: &Context, control: Control, focus: Focus) -> bool {
        steering::takes(cx, control, focus, &[Action::Left, Action::Right])
    }

    fn control(&mut self, cx: &mut Context, control: Control, pressed: bool) {
        match control {
            Control::Action(Action::Left) if pressed => self.command(cx, Command::Previous),
            Control::Action(Action::Right) if pressed => self.command(cx, Command::Next),
            _ => {}
        }
    }

    fn on_view(&self) -> Option<OnView<'_>> {
        Some(OnView { state: self.state(), is_still: true })
    }

    fn keep(&mut self, cx: &mut Context) {
        let puzzles = std::mem::take(&mut self.new_puzzles);
        if !puzzles.is_empty() {
            cx.store.update(|coach: &mut Coach| puzzles.iter().for_each(|puzzle| coach.keep(puzzle)));
        }
    }
}

impl Commands for Review {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Previous => self.pick(self.shown.saturating_sub(1)),
            Command::Next => self.pick(self.shown + 1),
            Command::Pick(index) => self.pick(index),
            Command::Practise => steering::practise(cx, self.state()),
            Command::Retry => {
                self.keep(cx);
                cx.go(Move::Open(Route::Puzzles(Some(self.state().config().setup().seed))));
            }
            Command::Stop => {
                self.query.cancel();
                self.keep(cx);
            }
        }
    }
}
