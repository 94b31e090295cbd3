//! A lesson of the course, played a step at a time.

mod course;
mod goal;
mod instruction;
mod path;
mod step;

use tetris_core::{Action, Game, Lock, Mode, Ms, Piece, Setup, State};
use tetris_play::cells::{Mark, Style};
use tetris_play::game::{Conditions, GameSpec, Match, Pausing, Seat};
use tetris_play::input::{Control, Focus};
use tetris_play::sound::Sound;
use tetris_play::words::{Message, Status, Tone, text};

pub use self::course::COURSE;
use self::goal::Verdict;
pub(crate) use self::instruction::available_actions;
pub use self::instruction::{ControlHint, Instruction, label};
use self::step::SolutionMove;
pub use self::step::{Help, LessonStep, Plan};
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::route::{Navigation, Route};
use crate::store::course::Course;

/// How long the end of a failed try, or of a demonstration, stays in view if nothing is pressed.
const LINGER_MS: Ms = 1200;
/// The pace of a demonstration: the time for a press, and for a row of soft drop.
const PRESS_MS: Ms = 500;
const ROW_MS: Ms = 40;
/// The player gets more help after every this many misses at a step.
const MISSES_FOR_HELP: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Once a step is passed, goes on to the next step, the next lesson, or a game.
    GoOn,
}

/// How the current step stands. The times are on the game's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Trying,
    /// The solution plays itself.
    Showing {
        next_press: Ms,
    },
    Shown {
        until: Ms,
    },
    Missed {
        until: Ms,
    },
    Passed,
}

pub struct Lesson {
    /// The lesson's index in [`COURSE`].
    pub index: usize,
    pub step_index: usize,
    pub game: Match,
    pub phase: Phase,
    pub status: Option<Status>,
    position: Game,
    solution: Vec<SolutionMove>,
    help: Help,
    misses: u32,
}

fn match_from(cx: &mut Context, position: &Game) -> Match {
    let spec = GameSpec::resumed(position.replay().clone(), Conditions::default());
    let mut game = Match::solo(Seat::keys(spec), Pausing::Always, 0, cx.now);
    game.advance(cx.player_input());
    game
}

impl Lesson {
    pub(super) fn new(cx: &mut Context, name: &str) -> Result<Lesson, Message> {
        let index = COURSE.iter().position(|plan| plan.name == name).ok_or(text::LESSON_UNKNOWN)?;
        Lesson::at(cx, index, 0)
    }

    fn at(cx: &mut Context, index: usize, step_index: usize) -> Result<Lesson, Message> {
        let step = &COURSE[index].steps[step_index];
        let position = step.game(Setup { seed: 0, ..cx.setup(Mode::Practice) })?;
        Ok(Lesson {
            index,
            step_index,
            game: match_from(cx, &position),
            phase: Phase::Trying,
            status: None,
            solution: step.solution(position.clone()),
            position,
            help: step.help,
            misses: 0,
        })
    }

    pub fn plan(&self) -> &'static Plan {
        &COURSE[self.index]
    }

    pub fn step(&self) -> &'static LessonStep {
        &self.plan().steps[self.step_index]
    }

    pub fn state(&self) -> &State {
        self.game.own().state()
    }

    pub fn is_finished(&self) -> bool {
        self.phase == Phase::Passed && self.step_index + 1 == self.plan().steps.len()
    }

    fn following(&self) -> Option<&'static Plan> {
        COURSE.get(self.index + 1)
    }

    /// Whether there is a piece to show. The one that appears after a try is over is no part of the step.
    pub fn has_piece(&self) -> bool {
        matches!(self.phase, Phase::Trying | Phase::Showing { .. })
    }

    fn pieces_left(&self) -> u32 {
        self.step().pieces().saturating_sub(self.state().pieces())
    }

    /// How many of the next pieces belong to the step.
    pub fn previews(&self) -> usize {
        let is_holding = self.state().modern().is_some_and(|modern| modern.hold().is_some());
        let dealt = self.state().pieces() as usize + usize::from(is_holding) + 1;
        self.step().queue.len().saturating_sub(dealt)
    }

    /// Returns where the solution puts its next piece, as long as the player has kept to the solution.
    fn target(&self) -> Option<&Piece> {
        let placing = self.solution.get(self.state().pieces() as usize)?;
        (self.has_piece() && placing.before.masks() == self.state().board().masks()).then_some(&placing.piece)
    }

    pub fn mark(&self) -> Option<Mark> {
        match (self.phase, self.state().last_lock()) {
            (Phase::Missed { .. }, Some(lock)) if lock.rows == 0 && self.is_in_place(lock) => {
                Some((lock.piece, Style::Crossed))
            }
            _ => self.target().filter(|_| self.help >= Help::Outline).map(|&piece| (piece, Style::Suggested)),
        }
    }

    /// Whether the piece is still where it locked, since garbage may have lifted it.
    fn is_in_place(&self, lock: &Lock) -> bool {
        lock.piece.cells().all(|(x, y)| self.state().board().cell(x, y) == Some(lock.piece.kind()))
    }

    fn next_press(&self, cx: &Context) -> Option<Action> {
        path::next_press(self.state(), self.target()?, &available_actions(cx))
    }

    /// Says which press to make now or, where none is given away, how the try stands.
    pub fn instruction(&self, cx: &Context) -> Instruction {
        match self.phase {
            Phase::Passed => {
                Instruction { words: self.onward(), ..Instruction::to_press(cx, Action::HardDrop) }
            }
            Phase::Shown { .. } | Phase::Missed { .. } => Instruction::plain(text::LESSON_AGAIN),
            _ if self.help == Help::Presses && self.target().is_some() => match self.next_press(cx) {
                Some(action) => Instruction::to_press(cx, action),
                None => Instruction::plain(text::LESSON_ASTRAY),
            },
            _ => Instruction::plain(text::LESSON_PIECES_LEFT.with([Message::number(self.pieces_left())])),
        }
    }

    /// Says where [`Command::GoOn`] leads.
    fn onward(&self) -> Message {
        match self.following() {
            _ if !self.is_finished() => text::LESSON_NEXT_STEP.into(),
            Some(plan) => text::LESSON_NEXT.with([plan.title.into()]),
            None => text::LEARN_PLAY.into(),
        }
    }

    /// Returns the game time at which the lesson next does something by itself.
    pub fn due(&self) -> Option<Ms> {
        match self.phase {
            Phase::Showing { next_press: time }
            | Phase::Shown { until: time }
            | Phase::Missed { until: time } => Some(time),
            Phase::Trying | Phase::Passed => None,
        }
    }

    /// Resets the step's position. The explanation of a miss stays in view, to be read.
    fn retry(&mut self, cx: &mut Context) {
        match self.phase {
            Phase::Showing { .. } | Phase::Shown { .. } => {
                self.status = Tone::Plain.of(text::LESSON_YOUR_TURN)
            }
            Phase::Trying | Phase::Passed => self.status = None,
            Phase::Missed { .. } => {}
        }
        (self.game, self.phase) = (match_from(cx, &self.position), Phase::Trying);
    }

    fn show(&mut self, cx: &mut Context) {
        self.retry(cx);
        (self.help, self.status) = (Help::Presses, Tone::Plain.of(text::LESSON_WATCH));
        self.phase = Phase::Showing { next_press: self.game.clock().time() + PRESS_MS };
    }

    fn show_press(&mut self, cx: &Context, time: Ms) {
        let press = self.next_press(cx);
        if let Some(action) = press {
            // The action is released first, since the player may be holding it down.
            for pressed in [false, true, false] {
                self.game.act(action, pressed);
            }
        }
        self.phase = match self.next_press(cx) {
            None => Phase::Shown { until: time + LINGER_MS },
            Some(Action::SoftDrop) if press == Some(Action::SoftDrop) => {
                Phase::Showing { next_press: time + ROW_MS }
            }
            Some(_) => Phase::Showing { next_press: time + PRESS_MS },
        };
    }

    fn press(&mut self, cx: &mut Context, action: Action) {
        if action == Action::HardDrop && cx.guard.blocks_drop(cx.now) {
            return;
        }
        match self.phase {
            Phase::Trying => {}
            Phase::Passed if action == Action::HardDrop => return self.go_on(cx),
            Phase::Passed => return,
            // A hard drop that only asks for another try must not also drop that try's first piece.
            _ if action == Action::HardDrop => {
                cx.guard.raise(cx.now);
                return self.retry(cx);
            }
            _ => self.retry(cx),
        }
        cx.guard.lower();
        if let Some(lock) = self.game.act(action, true) {
            self.judge(cx, &lock);
        }
        if self.phase != Phase::Trying {
            cx.guard.raise(cx.now);
        }
    }

    fn judge(&mut self, cx: &mut Context, lock: &Lock) {
        match self.step().goal.judge(self.state(), lock, self.pieces_left() == 0) {
            Verdict::Reached => self.pass(cx),
            Verdict::Open => self.status = None,
            Verdict::Missed(words) => self.miss(words.into()),
            Verdict::Short(words) => self.miss(text::LESSON_BOTH.with([words, self.plan().tip.into()])),
        }
    }

    fn miss(&mut self, words: Message) {
        self.phase = Phase::Missed { until: self.game.clock().time() + LINGER_MS };
        self.status = Tone::Bad.of(words);
        self.misses += 1;
        if self.misses.is_multiple_of(MISSES_FOR_HELP) {
            self.help = if self.help == Help::None { Help::Outline } else { Help::Presses };
        }
    }

    fn pass(&mut self, cx: &mut Context) {
        self.phase = Phase::Passed;
        self.status = Tone::Good.of(self.step().goal.praise());
        if self.is_finished() {
            let plan = self.plan();
            cx.store.update(|course: &mut Course| course.pass(plan.name));
            cx.play(Sound::Win);
            self.status = Tone::Good.of(text::LESSON_PASSED.with([plan.gist.into()]));
        }
    }

    fn go_on(&mut self, cx: &mut Context) {
        cx.guard.raise(cx.now);
        match self.following() {
            _ if !self.is_finished() => match Lesson::at(cx, self.index, self.step_index + 1) {
                Ok(next) => *self = next,
                Err(message) => cx.warn(message),
            },
            Some(plan) => cx.go(Navigation::Replace(Route::Lesson(plan.name.to_owned()))),
            None => super::learn::play_a_game(cx),
        }
    }
}

impl Screen for Lesson {
    fn advance(&mut self, cx: &mut Context) {
        self.game.advance(cx.player_input());
        while let Some(time) =
            self.due().filter(|&time| self.game.takes_presses() && time <= self.game.clock().time())
        {
            match self.phase {
                Phase::Showing { .. } => self.show_press(cx, time),
                _ => self.retry(cx),
            }
        }
    }

    fn takes(&self, _cx: &Context, control: Control, _focus: Focus) -> bool {
        !matches!(control, Control::Redo | Control::Shuffle)
    }

    fn control(&mut self, cx: &mut Context, control: Control, pressed: bool) {
        match control {
            Control::Action(action) if pressed => self.press(cx, action),
            Control::Action(action) => _ = self.game.act(action, false),
            Control::Undo | Control::Restart => {
                cx.guard.lower();
                self.retry(cx);
            }
            Control::Hint => self.show(cx),
            Control::Redo | Control::Shuffle | Control::Pause => {}
        }
    }

    fn stage(&self) -> Option<&Match> {
        Some(&self.game)
    }

    fn stage_mut(&mut self) -> Option<&mut Match> {
        Some(&mut self.game)
    }
}

impl Commands for Lesson {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, Command::GoOn: Command) {
        if self.phase == Phase::Passed {
            self.go_on(cx);
        }
    }
}
