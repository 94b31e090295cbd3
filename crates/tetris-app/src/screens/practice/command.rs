//! Practice's buttons and fields.

use tetris_play::words::Message;
use tetris_study::picture::Format;
use tetris_study::{Cursor, Study, Task};

use super::advice::Advice;
use super::{Practice, Question, Tool};
use crate::context::Context;
use crate::context::effect::{Clip, Effect};
use crate::context::route::{Navigation, Route};
use crate::screens::Commands;

/// The texts that an author types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Words {
    StudyTitle,
    ChapterTitle,
    Comment,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    TogglePainting,
    ChooseTool(Tool),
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
    SeekPerfectClear,

    /// Goes so many steps along the line, and stops at either end.
    TurnPage(isize),
    /// Goes to the variation that is so many after this one.
    TurnVariation(isize),
    GoTo(Cursor),
    GradeMove,
    Write(Words, String),
    /// Adds a step that changes nothing, for more words.
    AddPage,
    Promote,
    DeleteStep,
    Mirror,
    /// Adds a chapter that begins with the present position.
    AddChapter,
    MoveChapter(isize),
    DeleteChapter,
    SetTask(Option<Task>),
    /// Makes the line that the solver has found the task's answer.
    AddSolversLine,
    Solve,
    Drill,
    /// Makes the study one of the player's own.
    Keep,

    Ask(Question),
    SetPattern(String),
    SetLines(Option<u8>),
    SetPieces(u8),
    SetUsesHold(bool),
    Search,
    StopSearch,
    /// Adds the solution with this index to the study.
    AddSolution(usize),
    AddFewest,
    AddChance,

    CopyLink,
    /// Copies a link that starts the tasks at once.
    CopyTasksLink,
    CopyShortLink,
    CopyEmbed,
    CopyDiagram,
    SaveFile,
    SavePicture(Format),
}

impl Practice {
    fn try_command(&mut self, cx: &mut Context, command: Command) -> Result<(), Message> {
        match command {
            Command::TogglePainting => {
                self.brush.toggle_cursor();
                self.advice = Advice::default();
            }
            Command::ChooseTool(tool) => {
                (self.brush.tool, self.brush.picked, self.advice) = (tool, Vec::new(), Advice::default())
            }
            Command::PutBrushDown(x, y) => self.paint(cx, (x, y), true)?,
            Command::DragBrush(x, y) => self.paint(cx, (x, y), false)?,
            Command::LiftBrush => self.brush.lift(),
            Command::Wipe => self.wipe(cx)?,
            Command::SetQueue(letters) => self.set_queue(cx, &letters)?,
            Command::SetHold(letter) => self.set_hold(cx, &letter)?,
            Command::SetGarbage(rows) => self.set_garbage(cx, &rows)?,
            Command::ImportDiagram(code) => self.import(cx, &code)?,
            Command::SeekPerfectClear => self.advice = Advice::seek_perfect_clear(cx, self.game.own()),

            Command::TurnPage(offset) => self.turn_page(cx, offset)?,
            Command::TurnVariation(offset) => self.turn_variation(cx, offset)?,
            Command::GoTo(at) => self.visit(cx, at)?,
            Command::GradeMove => self.grade_move(cx)?,
            Command::Write(words, typed) => self.write(cx, words, typed)?,
            Command::Promote => {
                self.rearrange(cx, |study, at| at.step = study.chapter_mut(at.chapter).promote(at.step))?
            }
            Command::AddPage => self.add_page(cx)?,
            Command::DeleteStep => self.delete_step(cx)?,
            Command::Mirror => self.mirror(cx)?,
            Command::AddChapter => self.add_chapter(cx)?,
            Command::MoveChapter(offset) => self.move_chapter(cx, offset)?,
            Command::DeleteChapter => self.delete_chapter(cx)?,
            Command::SetTask(task) => self.set_task(cx, task)?,
            Command::AddSolversLine => self.add_solvers_line(cx)?,
            Command::Solve => cx.go(Navigation::Open(Route::Tasks(self.study().clone(), self.at().chapter))),
            Command::Drill => self.drill(cx)?,
            Command::Keep => self.adopt(cx),

            Command::Ask(question) => self.finder.choose(cx, question),
            Command::SetPattern(pattern) => self.finder.pattern = pattern,
            Command::SetLines(lines) => self.finder.lines = lines,
            Command::SetPieces(pieces) => self.finder.pieces = pieces,
            Command::SetUsesHold(uses_hold) => self.finder.uses_hold = uses_hold,
            Command::Search => {
                self.finder.search(cx, &self.history.present().study, self.history.present().at)
            }
            Command::StopSearch => self.finder.stop(cx),
            Command::AddSolution(index) => self.add_solutions(cx, index..index + 1)?,
            Command::AddFewest => {
                self.add_solutions(cx, 0..self.finder.findings().map_or(0, |found| found.fewest))?
            }
            Command::AddChance => self.add_chance(cx)?,

            Command::CopyLink => self.copy_link(cx),
            Command::CopyTasksLink => {
                cx.request(Effect::Copy(Clip::Link(self.study().fragment(Cursor::default()) + Study::SOLVE)))
            }
            Command::CopyShortLink => self.ask_for_short_link(cx),
            Command::CopyEmbed => self.copy_embed(cx),
            Command::CopyDiagram => self.copy_diagram(cx)?,
            Command::SaveFile => self.save_file(cx),
            Command::SavePicture(format) => self.ask_for_picture(cx, format),
        }
        Ok(())
    }
}

impl Commands for Practice {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        let outcome = self.try_command(cx, command);
        self.conclude(cx, outcome);
    }
}
