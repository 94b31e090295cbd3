//! Practice: no gravity, undo without limit, and a board that can be edited. All that is played and painted on it is a
//! study, which joins the player's own once it has more than a board can hold.

mod advice;
mod brush;
mod chapters;
mod command;
mod editing;
mod finder;
mod findings;
mod goal;
mod history;
mod moves;
pub mod outline;
mod painting;
mod pattern;
mod saving;
mod sharing;

use tetris_core::modern::Scoring;
use tetris_core::{Action, Board, Mode, State};
use tetris_play::cells::{Mark, Style};
use tetris_play::game::{Conditions, GameSpec, Match, Pausing, Seat};
use tetris_play::input::{Control, Focus};
use tetris_play::words::{Message, Status, Tone, text};
use tetris_study::slides::Slide;
use tetris_study::{Chapter, Cursor, Pieces, Step, Study};

use self::advice::Advice;
pub use self::brush::{Brush, Tool};
pub use self::command::{Command, Words};
pub use self::finder::{Finder, Question};
use self::goal::GoalCheck;
use self::history::{Entry, History};
use self::sharing::Sharing;
use super::launch;
use super::screen::Screen;
use crate::context::Context;
use crate::context::effect::Fetched;
use crate::context::study::{Home, OpenStudy};
use crate::engine::Reply;
use crate::store::editing::Editing;
use crate::store::saved_game::Saver;

pub struct Practice {
    pub game: Match,
    pub brush: Brush,
    pub finder: Finder,
    pub sharing: Sharing,
    pub home: Home,
    /// A counter that changes with the study, and with the place in it.
    pub revision: u32,
    history: History,
    /// The step as a diagram shows it, with its piece and its full rows. It stays in view until the first press.
    page: Option<Slide>,
    /// The words that the latest entry of the history is the typing of.
    typing: Option<Words>,
    advice: Advice,
    goal: GoalCheck,
    saver: Saver,
    /// Whether the study has changed since it was stored, or since it came from a link.
    is_unsaved: bool,
    /// The scoring of a chapter that has none of its own.
    scoring: Scoring,
}

fn solo(cx: &Context, spec: GameSpec) -> Match {
    Match::solo(Seat::keys_with_config_kept(spec), Pausing::Always, 0, cx.now)
}

impl Practice {
    /// `pattern` is the one that a resumed board was saved with.
    pub(super) fn new(cx: &Context, spec: GameSpec, pattern: Option<&str>) -> Practice {
        let scoring = spec.config().setup().scoring;
        Practice::with(cx, moves::history_of(&spec, pattern), spec, Home::Board, scoring)
    }

    pub(super) fn of_study(
        cx: &Context,
        OpenStudy { study, at, home }: OpenStudy,
    ) -> Result<Practice, Message> {
        let own = launch::chosen_game(cx, Mode::Practice)?.config().setup().clone();
        let (scoring, entry) =
            (own.scoring, moves::entry_at(at.within(&study), study, own, Pieces::default())?);
        let spec = GameSpec::resumed(entry.game(), Conditions::default());
        let mut practice = Practice::with(cx, History::new(entry.pasted()), spec, home, scoring);
        practice.show_page();
        Ok(practice)
    }

    fn with(cx: &Context, history: History, spec: GameSpec, home: Home, scoring: Scoring) -> Practice {
        Practice {
            saver: cx.saver(&spec),
            game: solo(cx, spec),
            brush: Brush::default(),
            finder: Finder::default(),
            sharing: Sharing::default(),
            home,
            revision: 0,
            history,
            page: None,
            typing: None,
            advice: Advice::default(),
            goal: GoalCheck::default(),
            is_unsaved: false,
            scoring,
        }
    }

    pub fn state(&self) -> &State {
        self.game.own().state()
    }

    pub fn study(&self) -> &Study {
        &self.history.present().study
    }

    pub fn at(&self) -> Cursor {
        self.history.present().at
    }

    pub fn chapter(&self) -> &Chapter {
        &self.study().chapters[self.at().chapter]
    }

    /// The step whose words and marks are in view. A diagram's first page is in view before its piece has been played.
    pub fn shown_index(&self) -> usize {
        self.at().step.max(self.chapter().first_page())
    }

    pub fn shown_step(&self) -> &Step {
        self.chapter().step(self.shown_index())
    }

    /// The step as a diagram, while that is in view in place of the game. A piece is always placed on the game's own board.
    pub fn page(&self) -> Option<&Slide> {
        self.page.as_ref().filter(|_| self.brush.tool != Tool::Place)
    }

    /// The board that the player sees.
    pub fn board(&self) -> Board {
        let Some(page) = self.page() else { return self.state().board().clone() };
        let mut board = page.board.clone();
        page.piece.iter().for_each(|piece| board.put(piece));
        board
    }

    pub fn marks(&self) -> Vec<Mark> {
        let step = self.shown_step();
        let unplayed = step.piece.filter(|_| !step.locks() || self.shown_index() != self.at().step);
        let advice = self.advice.marks(self.state(), &self.board());
        if advice.is_empty() {
            Vec::from_iter(unplayed.map(|pose| (pose.to_piece(), Style::Suggested)))
        } else {
            advice
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_go(-1)
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_go(1)
    }

    pub fn status(&self) -> Option<Status> {
        match (&self.advice.status, self.brush.tool) {
            (Some(status), _) => Some(status.clone()),
            (_, Tool::Place) => Tone::Plain.of(text::PRACTICE_PLACING),
            (_, Tool::Mark) => Tone::Plain.of(text::PRACTICE_MARKING),
            _ if self.brush.cursor.is_some() => Tone::Plain.of(text::PRACTICE_PAINTING),
            _ if self.state().is_playing() => None,
            _ => Tone::Bad.of(text::PRACTICE_OVER),
        }
    }

    fn show_page(&mut self) {
        let mut page = Slide::of(self.chapter(), self.at().step);
        page.piece.take_if(|_| !self.chapter().step(self.at().step).locks());
        let differs = page.piece.is_some() || page.board != *self.state().board();
        self.page = (differs || self.home != Home::Board).then_some(page);
    }

    /// Switches to the game of the history's present entry.
    fn load(&mut self, cx: &Context) {
        let replay = self.history.present().game();
        self.game = solo(cx, GameSpec { replay, ..self.game.own().spec() });
        (self.advice, self.typing, self.revision) = (Advice::default(), None, self.revision + 1);
        self.brush.picked.clear();
        self.show_page();
    }

    /// Makes a change that leads to another game.
    fn push(&mut self, cx: &mut Context, entry: Entry) {
        self.history.push(entry);
        self.load(cx);
        self.note_change(cx);
    }

    fn undo(&mut self, cx: &mut Context, offset: isize) {
        if !self.history.can_go(offset) && !self.saver.is_touched() {
            return;
        }
        self.history.go(offset);
        if !self.is_kept() {
            self.home = if self.history.present().is_pasted { Home::Link } else { Home::Board };
        }
        self.load(cx);
        // A move that is taken back leaves the board as it was played on, with its rows cleared.
        self.page.take_if(|page| page.piece.is_some());
        self.note_change(cx);
        self.is_unsaved &= self.is_kept() || self.can_undo();
    }

    /// In a study of the player's own the moves stay, as a line to come back to.
    fn restart(&mut self, cx: &mut Context) -> Result<(), Message> {
        if self.is_kept() {
            return self.visit(cx, self.history.start_of_run());
        }
        if self.state().pieces() > 0 {
            self.put_aside(cx);
        }
        match self.history.moves_in_run() {
            0 => self.load(cx),
            moves => self.undo(cx, -(moves as isize)),
        }
        Ok(())
    }

    fn act(&mut self, cx: &mut Context, action: Action, pressed: bool) -> Result<(), Message> {
        if let Some(cell) = self.brush.cursor.filter(|_| pressed) {
            self.brush.move_cursor(action);
            let painted = if action == Action::HardDrop { self.paint(cx, cell, true) } else { Ok(()) };
            self.brush.lift();
            return painted;
        }
        if pressed {
            self.touch(cx);
            self.page = None;
            self.advice.leave_page();
        }
        let lock = self.game.act(action, pressed);
        let is_guided =
            pressed && matches!(action, Action::HardDrop | Action::Hold) && self.advice.end_turn();
        lock.map_or(Ok(()), |lock| self.record(cx, &lock))?;
        // Once a perfect clear is being shown, it is asked for again after each move until it is done.
        if is_guided && self.state().board().stack_height() > 0 {
            self.advice = Advice::seek_perfect_clear(cx, self.game.own());
        }
        Ok(())
    }

    /// Ends every press and command.
    fn conclude(&mut self, cx: &mut Context, outcome: Result<(), Message>) {
        if let Err(words) = outcome {
            cx.warn(words);
        }
        if !self.brush.is_down() {
            self.check_goal(cx);
            self.save_study(cx);
        }
    }
}

impl Screen for Practice {
    fn advance(&mut self, cx: &mut Context) {
        self.game.advance(cx.player_input());
    }

    fn receive(&mut self, cx: &mut Context, reply: &Reply) {
        self.advice.receive(cx, reply, self.game.own().state());
        self.finder.receive(reply);
        self.receive_for_sharing(cx, reply);
        if let Some(outcome) = self.receive_goal(cx, reply) {
            self.conclude(cx, outcome);
        }
    }

    fn receive_from_server(&mut self, cx: &mut Context, fetched: &Fetched) {
        self.sharing.receive_short_link(cx, fetched);
    }

    fn leave(&mut self, cx: &mut Context) {
        self.finder.stop(cx);
        if self.is_kept() {
            Editing::forget(&mut cx.store);
        }
    }

    fn takes(&self, _cx: &Context, _control: Control, _focus: Focus) -> bool {
        true
    }

    fn control(&mut self, cx: &mut Context, control: Control, pressed: bool) {
        let mut outcome = Ok(());
        match control {
            Control::Action(action) => outcome = self.act(cx, action, pressed),
            Control::Undo => self.undo(cx, -1),
            Control::Redo => self.undo(cx, 1),
            Control::Restart => outcome = self.restart(cx),
            Control::Shuffle => outcome = self.shuffle(cx),
            Control::Hint => self.advice = Advice::hint(cx, self.game.own()),
            Control::Pause => {}
        }
        self.conclude(cx, outcome);
    }

    fn stage(&self) -> Option<&Match> {
        Some(&self.game)
    }

    fn stage_mut(&mut self) -> Option<&mut Match> {
        Some(&mut self.game)
    }

    fn keep(&mut self, cx: &mut Context) {
        self.save(cx);
    }
}
