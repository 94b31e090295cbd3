//! The screen on which puzzles, openers, finesse and perfect clears are trained.

mod drill;
mod finesse;
mod mined;
mod opener;
mod perfect;
mod puzzles;
mod solving;
mod tapping;
mod tasks;
mod timed_run;
mod trial;

use tetris_bot::classic::Hands;
use tetris_coach::puzzles::Theme;
use tetris_core::{Action, Lock, Replay};
use tetris_play::game::Match;
use tetris_play::input::{Control, Focus};
use tetris_play::words::{Message, text};
use tetris_study::Study;

pub use self::drill::{Drill, Exercise};
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::engine::Reply;
use crate::engine::own_opener::OwnOpener;
use crate::store::coach::{Coach, Puzzle};
use crate::store::ownership::Owner;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Next,
    Discard,
}

pub struct Trainer {
    pub exercise: Box<dyn Exercise>,
    pub drill: Drill,
}

impl Trainer {
    fn new((exercise, drill): (impl Exercise + 'static, Drill)) -> Trainer {
        Trainer { exercise: Box::new(exercise), drill }
    }

    pub(super) fn waiting_puzzles(cx: &mut Context) -> Result<Trainer, Message> {
        let puzzles = cx.store.load::<Coach>().waiting(&cx.store.load());
        Trainer::puzzles(cx, puzzles, Owner::Player { borrowed: 0 })
    }

    pub(super) fn puzzles(cx: &Context, puzzles: Vec<Puzzle>, owner: Owner) -> Result<Trainer, Message> {
        puzzles::Puzzles::start(cx, puzzles, owner).map(Trainer::new)
    }

    pub(super) fn finesse(cx: &mut Context) -> Result<Trainer, Message> {
        Ok(Trainer::new(finesse::Finesse::start(cx)?))
    }

    pub(super) fn tapping(cx: &Context) -> Result<Trainer, Message> {
        Ok(Trainer::new(tapping::Tapping::start(cx)?))
    }

    pub(super) fn perfect_clears(cx: &mut Context) -> Result<Trainer, Message> {
        Ok(Trainer::new(perfect::PerfectClears::start(cx)?))
    }

    pub(super) fn solving(cx: &mut Context, theme: Option<Theme>) -> Result<Trainer, Message> {
        Ok(Trainer::new(solving::Solving::start(cx, theme)?))
    }

    pub(super) fn timed_run(cx: &mut Context) -> Result<Trainer, Message> {
        Ok(Trainer::new(timed_run::TimedRun::start(cx)?))
    }

    pub(super) fn opener(cx: &mut Context, name: Option<&str>) -> Result<Trainer, Message> {
        let book = cx.book.clone().ok_or(text::LOAD_FAILED)?;
        Ok(Trainer::new(opener::OpenerDrill::start(cx, &book, name)?))
    }

    pub(super) fn own_opener(cx: &mut Context, opener: &OwnOpener) -> Result<Trainer, Message> {
        Ok(Trainer::new(opener::OpenerDrill::of_own(cx, opener)?))
    }

    pub(super) fn tasks(cx: &Context, study: &Study, first: usize) -> Result<Trainer, Message> {
        tasks::Tasks::start(cx, study, first).map(Trainer::new)
    }

    pub(super) fn trial(
        cx: &Context,
        game: Replay,
        index: u32,
        hands: Option<Hands>,
    ) -> Result<Trainer, Message> {
        trial::Trial::start(cx, game, index, hands).map(Trainer::new)
    }

    /// Raises the guard if a task ends or appears by itself, since a press may be on its way.
    fn guarding(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce(&mut dyn Exercise, &mut Context, &mut Drill),
    ) {
        let was_settled = self.drill.is_settled;
        change(&mut *self.exercise, cx, &mut self.drill);
        if self.drill.is_settled != was_settled {
            cx.guard.raise(cx.now);
        }
    }

    fn act(&mut self, cx: &mut Context, action: Action, pressed: bool) {
        let Trainer { exercise, drill } = self;
        match action {
            _ if !pressed => _ = drill.game.act(action, false),
            Action::HardDrop if cx.guard.blocks_drop(cx.now) => {}
            Action::HardDrop if drill.is_settled => {
                exercise.go_on(cx, drill);
                cx.guard.raise(cx.now);
            }
            _ if drill.is_settled || !exercise.allows(action) => {}
            _ => {
                cx.guard.lower();
                drill.has_begun |= drill.state().config().mode().has(action);
                if let Some(lock) = drill.game.act(action, true) {
                    self.judge(cx, lock);
                }
            }
        }
    }

    fn judge(&mut self, cx: &mut Context, lock: Lock) {
        self.drill.shown = None;
        self.exercise.judge(cx, &mut self.drill, lock);
        // The task has ended, or the board is back at the start of one.
        if self.drill.is_settled || self.drill.state().pieces() == 0 {
            cx.guard.raise_for_drops(cx.now);
        }
    }
}

impl Screen for Trainer {
    fn advance(&mut self, cx: &mut Context) {
        if let Some(lock) = self.drill.advance(cx.player_input()) {
            self.judge(cx, lock);
        }
        self.guarding(cx, |exercise, cx, drill| exercise.advance(cx, drill));
        if let Some(words) = self.exercise.exit_message() {
            cx.back_with(words);
        }
    }

    fn receive(&mut self, cx: &mut Context, reply: &Reply) {
        self.guarding(cx, |exercise, cx, drill| exercise.receive(cx, drill, reply));
    }

    fn reread(&mut self, cx: &mut Context) {
        self.exercise.reread(cx, &mut self.drill);
    }

    fn takes(&self, _cx: &Context, _control: Control, _focus: Focus) -> bool {
        true
    }

    fn control(&mut self, cx: &mut Context, control: Control, pressed: bool) {
        if matches!(control, Control::Undo | Control::Restart | Control::Hint) {
            cx.guard.lower();
        }
        match control {
            Control::Action(action) => self.act(cx, action, pressed),
            Control::Undo => self.exercise.retry(cx, &mut self.drill),
            Control::Restart => self.exercise.restart(cx, &mut self.drill),
            Control::Hint => self.exercise.reveal(cx, &mut self.drill),
            Control::Redo | Control::Shuffle => self.command(cx, Command::Next),
            Control::Pause => {}
        }
    }

    fn stage(&self) -> Option<&Match> {
        Some(&self.drill.game)
    }

    fn stage_mut(&mut self) -> Option<&mut Match> {
        Some(&mut self.drill.game)
    }
}

impl Commands for Trainer {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        if cx.guard.blocks_button(cx.now) {
            return;
        }
        cx.guard.raise(cx.now);
        match command {
            Command::Next => self.exercise.next(cx, &mut self.drill),
            Command::Discard => self.exercise.discard(cx, &mut self.drill),
        }
    }
}
