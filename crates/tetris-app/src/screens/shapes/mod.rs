//! Pivot's shape editor.

mod code;
mod sets;

use tetris_core::{Config, Error, Mode, Setup, ShapeSetup};

pub use self::code::{GRID, cell_at};
pub use self::sets::READY_SETS;
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::effect::Effect;
use crate::link;
use crate::notice::Offer;
use crate::route::Route;
use crate::ticket::{Terms, Ticket};
use crate::words::{Message, text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// A shape of the set, by its index.
    Choose(usize),
    Edit(Edit),
    Play,
    CopyLink,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    /// A cell of the grid, counted row by row from the top.
    Flip(u8),
    SetColor(u32),
    SetTurns(bool),
    Add,
    Remove,
    /// By its index in [`READY_SETS`].
    LoadReadySet(usize),
}

#[derive(Clone, PartialEq)]
pub struct ShapeEditor {
    /// Never empty.
    pub shapes: Vec<ShapeSetup>,
    pub chosen: usize,
    /// The set is a link's or a ready one, so storing it replaces the stored set rather than edits it.
    is_borrowed: bool,
}

impl ShapeEditor {
    /// With the set of a link, or else the one last worked on.
    pub(super) fn new(cx: &Context, link: Option<&str>) -> Result<ShapeEditor, Message> {
        let Some(code) = link else {
            let own = sets::read(&cx.settings.shapes).ok().filter(|shapes| !shapes.is_empty());
            let shapes = own.map_or_else(|| sets::read(READY_SETS[0].1), Ok)?;
            return Ok(ShapeEditor { shapes, chosen: 0, is_borrowed: false });
        };
        let bad_link = |fault: Message| text::SHAPES_BAD_LINK.with(&[fault]);
        let editor =
            ShapeEditor { shapes: sets::read(code).map_err(bad_link)?, chosen: 0, is_borrowed: true };
        editor.config(cx).map_err(|error| bad_link(error.into()))?;
        Ok(editor)
    }

    pub fn shape(&self) -> &ShapeSetup {
        &self.shapes[self.chosen]
    }

    pub fn is_full(&self) -> bool {
        self.shapes.len() >= Setup::MAX_SHAPES
    }

    /// Why the set cannot be played, in the editor's own terms: a piece's letter, not a config's field.
    pub fn fault(&self) -> Option<Message> {
        self.shapes.iter().find_map(|shape| {
            let error =
                Setup { shapes: Some(vec![shape.clone()]), ..Setup::new(Mode::Pivot, 0) }.validate().err()?;
            Some(Message::about(text::SHAPES_CELLS.with(&[shape.kind.into()]), error))
        })
    }

    fn config(&self, cx: &Context) -> Result<Config, Error> {
        Setup { shapes: Some(self.shapes.clone()), ..cx.chosen_setup(Mode::Pivot) }.validate()
    }

    fn add_shape(&mut self) {
        let is_unused =
            |&letter: &char| letter != 'X' && self.shapes.iter().all(|shape| shape.kind != letter);
        if let Some(kind) = ('A'..='Z').find(is_unused) {
            self.chosen = self.shapes.len();
            let color = Some(sets::pigment(self.chosen));
            self.shapes.push(ShapeSetup { kind, cells: vec![(0, 0)], color, turns: true });
        }
    }

    fn edit(&mut self, edit: Edit) {
        let shape = &mut self.shapes[self.chosen];
        match edit {
            Edit::Flip(index) if index >= GRID * GRID => {}
            Edit::Flip(index) if shape.cells.contains(&cell_at(index)) => {
                shape.cells.retain(|&cell| cell != cell_at(index));
            }
            Edit::Flip(index) => shape.cells.push(cell_at(index)),
            Edit::SetColor(color) => shape.color = Some(color),
            Edit::SetTurns(turns) => shape.turns = turns,
            Edit::Add => self.add_shape(),
            Edit::Remove if self.shapes.len() > 1 => _ = self.shapes.remove(self.chosen),
            Edit::Remove => {}
            Edit::LoadReadySet(index) => {
                if let Some(Ok(shapes)) = READY_SETS.get(index).map(|(_, code)| sets::read(code)) {
                    (self.shapes, self.is_borrowed) = (shapes, true);
                }
            }
        }
        self.chosen = self.chosen.min(self.shapes.len() - 1);
    }

    fn store(&mut self, cx: &mut Context) {
        let (old, new) = (cx.settings.shapes.clone(), code::write(&self.shapes));
        if std::mem::take(&mut self.is_borrowed) && old != new && sets::is_own_work(&old) {
            cx.offer(Offer::RestoreShapes(old));
        }
        cx.change_settings(|settings| settings.shapes = new);
    }
}

impl Screen for ShapeEditor {}

impl Commands for ShapeEditor {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Choose(index) => self.chosen = index.min(self.shapes.len() - 1),
            Command::Edit(edit) => {
                self.edit(edit);
                self.store(cx);
            }
            Command::Play => {
                cx.follow(self.config(cx).map(|config| Route::Play(Ticket::new(config, Terms::default()))))
            }
            Command::CopyLink => cx.request(Effect::Copy(link::to_shapes(&code::write(&self.shapes)))),
        }
    }
}
