//! The mined puzzles: one after another at the player's rating, or as many as can be solved in a timed run.

use tetris_bot::{Placement, Position};
use tetris_coach::puzzles::{Puzzle, PuzzleState, Theme};
use tetris_core::modern::Clear;
use tetris_core::{Action, Board, Error, Lock, Mode, Ms};
use tetris_play::cells::mark_line;
use tetris_play::sound::Sound;
use tetris_play::words::{Message, Text, Tone, format, text};

use super::drill::{DOUBLE_PRESS_MS, Drill, Exercise};
use crate::context::Context;
use crate::engine::{Answer, Query, Reply, Request};
use crate::screens::review::comments::describe_keys;
use crate::store::training::Training;

const RUN_MS: Ms = 180_000;
const RUN_MISSES: u32 = 3;
/// The rating of a run's first puzzle, and how much each solved puzzle adds to it.
const RUN_RATINGS: (u32, u32) = (500, 40);

#[derive(Clone, Copy, Default)]
pub struct TimedRun {
    solved: u32,
    misses: u32,
    /// The time spent on earlier puzzles, and on this one. Pauses and waits for the engine do not count.
    spent: (Ms, Ms),
    is_over: bool,
    /// The best run before this one.
    best: u32,
}

impl TimedRun {
    pub fn new(cx: &mut Context) -> TimedRun {
        TimedRun { best: cx.store.load::<Training>().best_run, ..TimedRun::default() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Attempt {
    /// Only the first try counts for the rating.
    First,
    Later,
    /// The solution is shown move by move.
    Guided,
    Solved,
}

pub struct Solving {
    theme: Option<Theme>,
    run: Option<TimedRun>,
    /// It is `None` until the engine has sent the first puzzle.
    puzzle: Option<Puzzle>,
    attempt: Attempt,
    query: Query,
    has_failed: bool,
}

fn tally(board: &Board, last: Clear) -> PuzzleState {
    PuzzleState::new(last, board.grey_rows(), board.stack_height())
}

fn describe_goal(puzzle: &Puzzle) -> Message {
    let goal = text::AIM_GROUP.find(puzzle.theme.key());
    let target = match puzzle.theme {
        Theme::Survive => (puzzle.rows.len() as u32).saturating_sub(puzzle.target),
        _ => puzzle.target,
    };
    let pieces = text::SOLVING_PIECES.with([Message::number(puzzle.solution.len())]);
    Message::Joined(
        " ",
        goal.map(|goal| goal.with([Message::number(target)])).into_iter().chain([pieces]).collect(),
    )
}

impl Solving {
    pub fn start(
        cx: &mut Context,
        theme: Option<Theme>,
        run: Option<TimedRun>,
    ) -> Result<(Solving, Drill), Error> {
        let mut drill = Drill::new(cx, cx.setup(Mode::Practice).validate()?);
        let (attempt, query) = (Attempt::Solved, Query::default());
        let mut solving = Solving { theme, run, puzzle: None, attempt, query, has_failed: false };
        solving.deal(cx, &mut drill);
        Ok((solving, drill))
    }

    fn deal(&mut self, cx: &mut Context, drill: &mut Drill) {
        let Training { rating, recent, .. } = cx.store.load();
        let rating = self.run.map_or(rating, |run| RUN_RATINGS.0 + RUN_RATINGS.1 * run.solved);
        self.query =
            cx.ask(Request::Puzzle { theme: self.theme, rating, skipped: recent, roll: cx.device.random() });
        drill.is_settled = true;
        if self.puzzle.is_none() {
            drill.status = Tone::Plain.of(text::ENGINE_THINKING);
        }
    }

    fn set(&mut self, cx: &mut Context, drill: &mut Drill, puzzle: &Puzzle) -> Result<(), Error> {
        // In a timed run, the verdict on the last puzzle stays in view beside the next.
        let status = drill.status.take().filter(|_| self.run.is_some() && self.puzzle.is_some());
        let ignores_input_until = cx.now + DOUBLE_PRESS_MS;
        *drill = Drill {
            status,
            ignores_input_until,
            ..Drill::with_stepped_drop(cx, &puzzle.setup().validate()?)?
        };
        cx.store.update(|training: &mut Training| training.see_puzzle(puzzle.id()));
        (self.puzzle, self.attempt) = (Some(puzzle.clone()), Attempt::First);
        self.run = self.run.map(|run| TimedRun { spent: (run.spent.0 + run.spent.1, 0), ..run });
        Ok(())
    }

    /// Returns the new rating, with its change, if this was the try that counts.
    fn rate(&mut self, cx: &mut Context, is_solved: bool) -> Option<Message> {
        let puzzle = self.puzzle.as_ref().filter(|_| self.attempt == Attempt::First)?;
        let mut before = 0;
        let Training { rating, .. } = cx.store.update(|training: &mut Training| {
            before = training.rating;
            training.rate(puzzle.rating, is_solved);
        });
        self.attempt = Attempt::Later;
        let change = format!("{}{}", if rating < before { "−" } else { "+" }, rating.abs_diff(before));
        Some(text::SOLVING_RATING.with([Message::number(rating), change.into()]))
    }

    fn conclude(&mut self, cx: &mut Context, drill: &mut Drill, is_solved: bool) {
        let (sound, tone) =
            if is_solved { (Sound::BigClear { combo: 0 }, Tone::Good) } else { (Sound::Garbage, Tone::Bad) };
        cx.play(sound);
        drill.marks.clear();
        drill.is_settled = true;
        if let Some(run) = &mut self.run {
            *if is_solved { &mut run.solved } else { &mut run.misses } += 1;
            cx.store.update(|training: &mut Training| training.best_run = training.best_run.max(run.solved));
            drill.status = tone.of(if is_solved { text::PUZZLES_RIGHT } else { text::RUN_MISSED });
            return if run.misses < RUN_MISSES { self.deal(cx, drill) } else { self.end_run(cx, drill) };
        }
        let words = Message::from(if is_solved { text::PUZZLES_RIGHT } else { text::SOLVING_WRONG });
        drill.status =
            tone.of(Message::Joined(" ", [words].into_iter().chain(self.rate(cx, is_solved)).collect()));
        self.attempt = if is_solved { Attempt::Solved } else { self.attempt };
    }

    fn end_run(&mut self, cx: &mut Context, drill: &mut Drill) {
        let Some(run) = &mut self.run else { return };
        (run.is_over, drill.is_settled) = (true, true);
        self.query.cancel();
        drill.ignores_input_until = cx.now + DOUBLE_PRESS_MS;
        let best = run.best;
        let words = if run.solved > best { text::RUN_BEST } else { text::RUN_OVER };
        drill.status = Tone::Good.of(words.with([Message::number(run.solved), Message::number(best)]));
    }

    fn guide(&self, drill: &mut Drill) {
        let done = drill.state().pieces() as usize;
        let rest = self.puzzle.as_ref().and_then(|puzzle| puzzle.solution.get(done..)).unwrap_or_default();
        let line: Vec<_> = rest.iter().copied().map(Placement::to_piece).take(1).collect();
        drill.marks = mark_line(drill.state().board(), &line);
        let keys = Position::of(drill.state())
            .zip(rest.first())
            .and_then(|(view, &next)| describe_keys(&view.tricky_keys(next)));
        drill.status = Tone::Plain.of(keys.unwrap_or(text::SOLVING_SHOWN.into()));
    }
}

impl Exercise for Solving {
    fn title(&self) -> Text {
        if self.run.is_some() { text::RUN_TITLE } else { text::PAGE_THEMES }
    }

    fn task(&self) -> Message {
        let standing = self.run.map(|TimedRun { solved, misses, spent, .. }| {
            let left = format::seconds(RUN_MS.saturating_sub(spent.0 + spent.1).next_multiple_of(1000));
            text::RUN_STANDING.with([
                left.into(),
                Message::number(solved),
                Message::number(RUN_MISSES - misses),
            ])
        });
        Message::Joined(" ", standing.into_iter().chain(self.puzzle.as_ref().map(describe_goal)).collect())
    }

    fn pieces_to_come(&self, drill: &Drill) -> Option<usize> {
        let pieces = self.puzzle.as_ref().map_or(0, |puzzle| puzzle.solution.len());
        Some(pieces.saturating_sub(drill.state().pieces() as usize + 1))
    }

    fn offers_help(&self) -> bool {
        self.run.is_none()
    }

    fn next_title(&self) -> Text {
        match self.run {
            Some(TimedRun { is_over: true, .. }) => text::RUN_AGAIN,
            Some(_) => text::RUN_SKIP,
            None => text::TRAINER_NEXT,
        }
    }

    fn allows(&self, action: Action) -> bool {
        action != Action::Hold
    }

    fn advance(&mut self, cx: &mut Context, drill: &mut Drill) {
        if let Some(run) = self.run.as_mut().filter(|_| !drill.is_settled) {
            run.spent.1 = drill.game.clock().time();
            if run.spent.0 + run.spent.1 >= RUN_MS {
                self.end_run(cx, drill);
            }
        }
    }

    fn judge(&mut self, cx: &mut Context, drill: &mut Drill, lock: Lock) {
        let Some(puzzle) = &self.puzzle else { return };
        let (state, done) = (drill.state(), drill.state().pieces() as usize);
        let start = tally(state.config().board(), Clear::default());
        let is_solved = puzzle.theme.measure(start, tally(state.board(), lock.clear)) >= puzzle.target;
        let is_off_line =
            puzzle.solution.get(done - 1).is_none_or(|step| step.cells()[..] != lock.piece.sorted_cells());
        let is_lost = done >= puzzle.solution.len()
            || !state.is_playing()
            || puzzle.theme == Theme::Combo && lock.clear.lines == 0
            || self.attempt == Attempt::Guided && is_off_line;
        if is_solved || is_lost {
            self.conclude(cx, drill, is_solved);
        } else if self.attempt == Attempt::Guided {
            self.guide(drill);
        }
    }

    fn retry(&mut self, cx: &mut Context, drill: &mut Drill) {
        if self.run.is_some() || self.query.is_waiting() {
            return;
        }
        // Taking a move back is a second try.
        let rating = (drill.state().pieces() > 0).then(|| self.rate(cx, false)).flatten();
        drill.marks.clear();
        drill.reset(cx);
        drill.status = rating.and_then(|rating| Tone::Plain.of(rating));
        match self.attempt {
            Attempt::Guided => self.guide(drill),
            Attempt::Solved => self.attempt = Attempt::Later,
            Attempt::First | Attempt::Later => {}
        }
    }

    fn reveal(&mut self, cx: &mut Context, drill: &mut Drill) {
        if self.run.is_none() && !self.query.is_waiting() {
            self.rate(cx, false);
            self.attempt = Attempt::Guided;
            self.retry(cx, drill);
        }
    }

    fn next(&mut self, cx: &mut Context, drill: &mut Drill) {
        match self.run {
            _ if self.query.is_waiting() => {}
            Some(TimedRun { is_over: true, .. }) => {
                (self.run, self.puzzle) = (Some(TimedRun::new(cx)), None);
                self.deal(cx, drill);
            }
            Some(_) => self.conclude(cx, drill, false),
            None => {
                if drill.state().pieces() > 0 {
                    self.rate(cx, false);
                }
                self.deal(cx, drill);
            }
        }
    }

    /// A late hard drop must not wipe a run's result away.
    fn go_on(&mut self, cx: &mut Context, drill: &mut Drill) {
        match self.attempt {
            _ if self.run.is_some() => {}
            Attempt::Solved => self.next(cx, drill),
            _ => self.retry(cx, drill),
        }
    }

    fn receive(&mut self, cx: &mut Context, drill: &mut Drill, reply: &Reply) {
        self.has_failed |= match self.query.receive(reply) {
            Some(Ok(Answer::Puzzle(puzzle))) => self.set(cx, drill, puzzle).is_err(),
            other => other.is_some(),
        };
    }

    fn exit_message(&self) -> Option<Text> {
        self.has_failed.then_some(text::ENGINE_FAILED)
    }
}
