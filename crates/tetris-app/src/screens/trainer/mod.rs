//! The screen on which puzzles, openers, finesse and perfect clears are trained.

mod drill;
mod finesse;
mod opener;
mod perfect;
mod puzzles;
mod solving;
mod trial;

use tetris_coach::puzzles::Theme;
use tetris_core::{Action, Replay};
use tetris_play::game::Match;
use tetris_play::input::{Control, Focus};
use tetris_play::words::{Message, text};

pub use self::drill::{Drill, Exercise};
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::engine::Reply;
use crate::store::coach::{Coach, Puzzle};
use crate::store::matches::Owner;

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
        let puzzles = cx.store.load::<Coach>().puzzles;
        Trainer::puzzles(cx, puzzles, Owner::Player { borrowed: 0 })
    }

    pub(super) fn puzzles(cx: &Context, puzzles: Vec<Puzzle>, owner: Owner) -> Result<Trainer, Message> {
        puzzles::Puzzles::start(cx, puzzles, owner).map(Trainer::new)
    }

    pub(super) fn finesse(cx: &mut Context) -> Result<Trainer, Message> {
        Ok(Trainer::new(finesse::Finesse::start(cx)?))
    }

    pub(super) fn perfect_clears(cx: &mut Context) -> Result<Trainer, Message> {
        Ok(Trainer::new(perfect::PerfectClears::start(cx)?))
    }

    pub(super) fn solving(cx: &mut Context, theme: Option<Theme>) -> Result<Trainer, Message> {
        Ok(Trainer::new(solving::Solving::start(cx, theme, None)?))
    }

    pub(super) fn timed_run(cx: &mut Context) -> Result<Trainer, Message> {
        let run = solving::TimedRun::new(cx);
        Ok(Trainer::new(solving::Solving::start(cx, None, Some(run))?))
    }

    pub(super) fn opener(cx: &mut Context, name: Option<&str>) -> Result<Trainer, Message> {
        let book = cx.book.clone().ok_or(text::LOAD_FAILED)?;
        Ok(Trainer::new(opener::OpenerDrill::start(cx, &book, name)?))
    }

    pub(super) fn trial(cx: &Context, game: Replay, index: u32) -> Result<Trainer, Message> {
        trial::Trial::start(cx, game, index).map(Trainer::new)
    }

    fn act(&mut self, cx: &mut Context, action: Action, pressed: bool) {
        let Trainer { exercise, drill } = self;
        if pressed && action == Action::HardDrop && cx.now < drill.ignores_input_until {
            return;
        }
        if pressed && (drill.is_settled || !exercise.allows(action)) {
            if action == Action::HardDrop {
                exercise.go_on(cx, drill);
            }
        } else if let Some(lock) = drill.game.act(action, pressed) {
            drill.shown = None;
            exercise.judge(cx, drill, lock);
        }
    }
}

impl Screen for Trainer {
    fn advance(&mut self, cx: &mut Context) {
        self.drill.game.advance(cx.player_input());
        self.exercise.advance(cx, &mut self.drill);
        if let Some(words) = self.exercise.exit_message() {
            cx.back_with(words);
        }
    }

    fn receive(&mut self, cx: &mut Context, reply: &Reply) {
        self.exercise.receive(cx, &mut self.drill, reply);
    }

    fn reread(&mut self, cx: &mut Context) {
        self.exercise.reread(cx, &mut self.drill);
    }

    fn takes(&self, _cx: &Context, _control: Control, _focus: Focus) -> bool {
        true
    }

    fn control(&mut self, cx: &mut Context, control: Control, pressed: bool) {
        match control {
            Control::Action(action) => self.act(cx, action, pressed),
            Control::Undo | Control::Restart => self.exercise.retry(cx, &mut self.drill),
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
        match command {
            Command::Next if cx.now < self.drill.ignores_input_until => {}
            Command::Next => self.exercise.next(cx, &mut self.drill),
            Command::Discard => self.exercise.discard(cx, &mut self.drill),
        }
    }
}
