//! Practice: no gravity, undo without limit, and a board that can be edited.

mod brush;
mod diagram;
mod editing;
mod history;
mod pattern;

use tetris_core::{Action, Board, Error, Kind, Mode, Replay, Setup, State};
use tetris_play::cells::Mark;
use tetris_play::game::{Conditions, GameSpec, Match, Pausing, Seat};
use tetris_play::input::{Control, Focus};
use tetris_play::words::{Message, Status, Tone, text};

pub use self::brush::Brush;
pub use self::diagram::OpenDiagram;
use self::history::History;
use self::pattern::QueuePattern;
use super::hint::Hint;
use super::launch;
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::engine::{Answer, PerfectClear, Reply, Request};
use crate::store::saved_game::Saver;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    TogglePainting,
    ChooseColor(Kind),
    /// Starts a stroke at this cell of the board.
    PutBrushDown(i32, i32),
    DragBrush(i32, i32),
    LiftBrush,
    Wipe,
    /// This and the next three commands carry a field's text as it was typed.
    SetQueue(String),
    SetHold(String),
    SetGarbage(String),
    ImportDiagram(String),
    TurnPage(isize),
    SeekPerfectClear,
    CopyDiagram,
    CopyLink,
}

pub struct Practice {
    pub game: Match,
    pub brush: Brush,
    pub diagram: Option<OpenDiagram>,
    history: History,
    /// What a shuffle draws from, in place of bags.
    pattern: Option<QueuePattern>,
    /// Painted full rows stay in view until the first press.
    shows_draft: bool,
    hint: Hint,
    /// What is known of a perfect clear, while the hint is about one.
    perfect_clear: Option<Status>,
    saver: Saver,
}

fn solo(cx: &Context, spec: GameSpec) -> Match {
    Match::solo(Seat::keys_with_config_kept(spec), Pausing::Always, 0, cx.now)
}

impl Practice {
    pub(super) fn new(cx: &Context, spec: GameSpec) -> Practice {
        Practice::with_draft(cx, spec, None)
    }

    /// Gives a resumed board the pattern that was saved with it.
    pub(super) fn with_pattern(self, text: Option<String>) -> Practice {
        Practice { pattern: text.and_then(|text| QueuePattern::read(&text, 0).ok()), ..self }
    }

    pub(super) fn from_diagram(cx: &Context, code: &str) -> Result<Practice, Error> {
        let diagram = OpenDiagram::read(code)?;
        let scoring = launch::chosen_game(cx, Mode::Practice)?.config().setup().scoring;
        let (replay, draft) =
            editing::start_from(Setup { scoring, ..diagram.setup(cx) }, &diagram.page.board)?;
        let practice = Practice::with_draft(cx, GameSpec::resumed(replay, Conditions::default()), draft);
        Ok(Practice { diagram: Some(diagram), ..practice })
    }

    fn with_draft(cx: &Context, spec: GameSpec, draft: Option<Board>) -> Practice {
        Practice {
            history: History::new(&spec, draft),
            saver: cx.saver(&spec),
            game: solo(cx, spec),
            brush: Brush::default(),
            diagram: None,
            pattern: None,
            shows_draft: true,
            hint: Hint::default(),
            perfect_clear: None,
        }
    }

    pub fn state(&self) -> &State {
        self.game.own().state()
    }

    fn draft(&self) -> Option<&Board> {
        self.history.draft().filter(|_| self.shows_draft)
    }

    /// The board that the player sees.
    pub fn board(&self) -> &Board {
        self.draft().unwrap_or(self.state().board())
    }

    /// Whether the board is shown as it is painted, rather than as it is played.
    pub fn is_editing(&self) -> bool {
        self.brush.cursor.is_some() || self.draft().is_some()
    }

    pub fn marks(&self) -> Vec<Mark> {
        self.hint.marks(self.state(), self.board())
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_go(-1)
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_go(1)
    }

    pub fn status(&self) -> Option<Status> {
        match &self.perfect_clear {
            Some(status) => Some(status.clone()),
            None if self.brush.cursor.is_some() => Tone::Plain.of(text::PRACTICE_PAINTING),
            None if self.state().is_playing() => None,
            None => Tone::Bad.of(text::PRACTICE_OVER),
        }
    }

    /// Notes that the board is now the player's own work, and no longer just what a link opened.
    fn touch(&mut self, cx: &mut Context) {
        self.saver.touch();
        cx.link_depth = None;
    }

    fn spec(&self) -> GameSpec {
        let mut spec = self.game.own().spec();
        spec.conditions.chosen = self.history.chosen() as u32;
        spec
    }

    /// Saves the game aside before the whole board is replaced, since Undo lasts only as long as this screen.
    fn put_aside(&mut self, cx: &mut Context) {
        let spec = self.spec();
        self.saver.pattern = self.pattern().map(str::to_owned);
        self.saver.give_up(&mut cx.store, &spec, None);
        self.saver = cx.saver(&spec);
    }

    /// Switches to the game that an undo, a redo or an edit has led to.
    fn go_to(&mut self, cx: &mut Context, replay: Replay) {
        self.touch(cx);
        self.game = solo(cx, GameSpec { replay, ..self.game.own().spec() });
        self.shows_draft = true;
        (self.hint, self.perfect_clear) = (Hint::default(), None);
    }

    fn restart(&mut self, cx: &mut Context) {
        if self.state().pieces() > 0 {
            self.put_aside(cx);
        }
        let game = self.history.go_to_start_of_replay();
        self.go_to(cx, game.replay().clone());
    }

    fn step(&mut self, cx: &mut Context, offset: isize) {
        if !self.history.can_go(offset) && !self.saver.is_touched() {
            return;
        }
        let game = self.history.go(offset);
        self.go_to(cx, game.replay().clone());
    }

    fn seek_perfect_clear(&mut self, cx: &mut Context) {
        let game = self.game.own().replay().clone();
        self.hint = Hint::ask(cx, Request::PerfectClear { game, lines: None }, self.state());
        self.perfect_clear = Tone::Plain.of(text::ENGINE_THINKING);
    }

    fn act(&mut self, cx: &mut Context, action: Action, pressed: bool) {
        if let Some((x, y)) = self.brush.cursor.filter(|_| pressed) {
            if action == Action::HardDrop {
                self.command(cx, Command::PutBrushDown(x, y));
                self.brush.lift();
            }
            return self.brush.move_cursor(action);
        }
        if pressed {
            self.touch(cx);
            self.shows_draft = false;
        }
        if self.game.act(action, pressed).is_some() {
            self.history.add_move(self.game.own().replay());
        }
        // Once a perfect clear is being shown, it is asked for again after each move until it is done.
        if pressed && matches!(action, Action::HardDrop | Action::Hold) {
            let was_guiding = self.perfect_clear.take().is_some() && self.hint.is_under_way();
            if was_guiding && self.state().board().stack_height() > 0 {
                self.seek_perfect_clear(cx);
            }
        }
    }

    fn try_command(&mut self, cx: &mut Context, command: Command) -> Result<(), Error> {
        match command {
            Command::TogglePainting => {
                self.brush.toggle_cursor();
                (self.hint, self.perfect_clear) = (Hint::default(), None);
            }
            Command::ChooseColor(color) => self.brush.color = color,
            Command::PutBrushDown(x, y) => self.paint(cx, (x, y), true)?,
            Command::DragBrush(x, y) => self.paint(cx, (x, y), false)?,
            Command::LiftBrush => self.brush.lift(),
            Command::Wipe => self.wipe(cx)?,
            Command::SetQueue(letters) => self.set_queue(cx, &letters)?,
            Command::SetHold(letter) => self.set_hold(cx, &letter)?,
            Command::SetGarbage(rows) => self.set_garbage(cx, &rows)?,
            Command::ImportDiagram(code) => self.import(cx, &code)?,
            Command::TurnPage(offset) => self.turn_page(cx, offset)?,
            Command::SeekPerfectClear => self.seek_perfect_clear(cx),
            Command::CopyDiagram => self.copy_diagram(cx, false)?,
            Command::CopyLink => self.copy_diagram(cx, true)?,
        }
        Ok(())
    }
}

impl Screen for Practice {
    fn advance(&mut self, cx: &mut Context) {
        self.game.advance(cx.player_input());
    }

    fn receive(&mut self, cx: &mut Context, reply: &Reply) {
        if self.hint.is_awaited() && *reply == Reply::Failed {
            self.perfect_clear = None;
        }
        if let Some(Answer::PerfectClear(answer)) = self.hint.receive(cx, reply, self.game.own().state()) {
            self.perfect_clear = match answer {
                PerfectClear::Found(line) => {
                    Tone::Good.of(text::PERFECT_FOUND.with([Message::number(line.len())]))
                }
                PerfectClear::Impossible => Tone::Bad.of(text::PERFECT_NONE),
                PerfectClear::Unknown => Tone::Plain.of(text::PERFECT_UNKNOWN),
            };
        }
    }

    fn takes(&self, _cx: &Context, _control: Control, _focus: Focus) -> bool {
        true
    }

    fn control(&mut self, cx: &mut Context, control: Control, pressed: bool) {
        match control {
            Control::Action(action) => self.act(cx, action, pressed),
            Control::Undo => self.step(cx, -1),
            Control::Redo => self.step(cx, 1),
            Control::Restart => self.restart(cx),
            Control::Shuffle => {
                if let Err(error) = self.shuffle(cx) {
                    cx.warn(error);
                }
            }
            Control::Hint => {
                self.hint = Hint::ask(cx, Request::Hint(self.game.own().replay().clone()), self.state());
                self.perfect_clear = None;
            }
            Control::Pause => {}
        }
    }

    fn stage(&self) -> Option<&Match> {
        Some(&self.game)
    }

    fn stage_mut(&mut self) -> Option<&mut Match> {
        Some(&mut self.game)
    }

    fn keep(&mut self, cx: &mut Context) {
        let spec = self.spec();
        self.saver.pattern = self.pattern().map(str::to_owned);
        self.saver.save(&mut cx.store, &spec, None);
    }
}

impl Commands for Practice {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        if let Err(error) = self.try_command(cx, command) {
            cx.warn(error);
        }
    }
}
