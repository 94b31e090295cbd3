//! The page that leads to the course, the trainers and the glossary.

pub mod glossary;
pub mod spotting;

use tetris_core::Mode;
use tetris_play::game::{Conditions, GameSpec};
use tetris_play::words::Message;

use super::lesson::{COURSE, Plan};
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::route::{Navigation, Route};
use crate::store::course::Course;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Opens the first lesson that has not been passed or, after them all, starts a game.
    GoOn,
}

pub struct Learn {
    /// Whether each lesson of [`COURSE`] has been passed.
    pub passed: Vec<bool>,
}

/// Starts the game of Marathon that follows the course.
pub(super) fn play_a_game(cx: &mut Context) {
    match cx.chosen_setup(Mode::Marathon).validate() {
        Ok(config) => cx.go(Navigation::Start(Route::Play(GameSpec::new(config, Conditions::default())))),
        Err(error) => cx.warn(error),
    }
}

impl Learn {
    pub(super) fn new(_cx: &mut Context) -> Result<Learn, Message> {
        Ok(Learn { passed: Vec::new() })
    }

    pub fn next(&self) -> Option<&'static Plan> {
        COURSE.iter().zip(&self.passed).find(|(_, is_passed)| !**is_passed).map(|(plan, _)| plan)
    }
}

impl Screen for Learn {
    fn enter(&mut self, cx: &mut Context) {
        self.reread(cx);
    }

    fn reread(&mut self, cx: &mut Context) {
        let course = cx.store.load::<Course>();
        self.passed = COURSE.iter().map(|plan| course.has_passed(plan.name)).collect();
    }
}

impl Commands for Learn {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, Command::GoOn: Command) {
        match self.next() {
            Some(plan) => cx.go(Navigation::Open(Route::Lesson(plan.name.to_owned()))),
            None => play_a_game(cx),
        }
    }
}
