//! Pivot's shape editor. The set that it shows is the one that Pivot is played with.

mod code;
mod edit;
mod sets;

use tetris_core::{Config, Error, Mode, OwnShapes, Setup, ShapeSetup};
use tetris_play::game::{Conditions, GameSpec};
use tetris_play::model::{Notice, Offer};
use tetris_play::words::{Message, text};

pub use self::code::{GRID, cell_at};
pub use self::edit::Edit;
pub use self::sets::READY_SETS;
use super::launch;
use super::screen::{Commands, Screen};
use crate::context::effect::Clip;
use crate::context::route::Route;
use crate::context::{Context, link};
use crate::store::bin::{self, Discarded};
use crate::store::choice::Choice;
use crate::store::shape_sets::{ShapeSet, ShapeSets};

pub const LONGEST_NAME: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Chooses the set's shape with this index.
    Choose(usize),
    Edit(Edit),
    Undo,
    /// Uses the set with this index in [`READY_SETS`].
    UseReadySet(usize),
    /// Uses the player's own set with this id.
    UseOwnSet(u32),
    Rename(String),
    DeleteSet,
    /// Makes the set from a link, and its board, the player's own.
    KeepSet,
    Play,
    CopyLink,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Ready(usize),
    Link,
    Own(u32),
}

#[derive(Clone, PartialEq)]
pub struct ShapeEditor {
    /// The set on view, which is never empty.
    pub shapes: Vec<ShapeSetup>,
    pub chosen: usize,
    /// Editing a set that is not the player's own makes a copy that is.
    pub source: Source,
    pub own_sets: ShapeSets,
    /// The width and height of the board that came with a link.
    link_size: Option<(u32, u32)>,
    /// The set as it was before each edit since it was chosen.
    earlier: Vec<Vec<ShapeSetup>>,
}

/// A set's name, or its number if it has none.
pub fn title(set: &ShapeSet, index: usize) -> Message {
    if set.name.is_empty() {
        text::SHAPES_UNNAMED.with([Message::number(index + 1)])
    } else {
        set.name.as_str().into()
    }
}

/// Routes to the same game with other shapes. Pivot's usual seven stay out of the setup, so that it can set a record.
fn with_shapes(spec: &GameSpec, shapes: Vec<ShapeSetup>) -> Result<Route, Error> {
    if sets::find_ready(&code::write(&shapes)) == Some(0) {
        return Ok(Route::Play(spec.clone()));
    }
    let setup = Setup {
        shapes: Some(OwnShapes::new(shapes)?),
        queue: String::new(),
        ..spec.config().setup().clone()
    };
    Ok(Route::Play(GameSpec::new(setup.validate()?, spec.conditions)))
}

/// Routes to a game with the set in use or, if that cannot be played, to the editor, which says why.
pub(super) fn route_with_own_set(cx: &Context, spec: &GameSpec) -> Route {
    let shapes = sets::read(&cx.settings.shapes).ok();
    shapes.and_then(|shapes| with_shapes(spec, shapes).ok()).unwrap_or(Route::Shapes(None))
}

/// Adds the set in use to the player's list, which lacks it if it came from an imported file or an older version.
fn list_set_in_use(cx: &mut Context) {
    let code = cx.settings.shapes.clone();
    if sets::find_ready(&code).is_none() && cx.store.load::<ShapeSets>().with_code(&code).is_none() {
        let set = ShapeSet { id: cx.device.random(), name: String::new(), code };
        cx.store.update(|sets: &mut ShapeSets| sets.add(set));
    }
}

impl ShapeEditor {
    /// Opens the editor with the set from a link, or else with the set in use.
    pub(super) fn new(cx: &mut Context, link: Option<&str>) -> Result<ShapeEditor, Message> {
        let (shapes, own_sets) = (sets::read(READY_SETS[0].1)?, ShapeSets::default());
        let mut editor = ShapeEditor {
            shapes,
            chosen: 0,
            source: Source::Ready(0),
            own_sets,
            link_size: None,
            earlier: Vec::new(),
        };
        list_set_in_use(cx);
        editor.reread(cx);
        if let Some(code) = link {
            let bad_link = |fault: Message| text::SHAPES_BAD_LINK.with([fault]);
            (editor.shapes, editor.source) = (sets::read(code).map_err(bad_link)?, Source::Link);
            editor.link_size = code::read_size(code);
            let (width, height) = editor.link_size.unzip();
            let whole = OwnShapes::new(editor.shapes.clone())
                .and_then(|_| Setup { width, height, ..Setup::new(Mode::Pivot, 0) }.validate());
            whole.map_err(|error| {
                bad_link(editor.fault().unwrap_or_else(|| Message::about(text::SHAPES_SET.into(), error)))
            })?;
        }
        Ok(editor)
    }

    pub fn shape(&self) -> &ShapeSetup {
        &self.shapes[self.chosen]
    }

    pub fn is_full(&self) -> bool {
        self.shapes.len() >= Setup::MAX_SHAPES
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn own_set(&self) -> Option<&ShapeSet> {
        if let Source::Own(id) = self.source { self.own_sets.get(id) } else { None }
    }

    /// Why the set cannot be played, in the editor's own terms: a piece's letter, not a config's field.
    pub fn fault(&self) -> Option<Message> {
        self.shapes.iter().find_map(|shape| {
            let error = OwnShapes::new(vec![shape.clone()]).err()?;
            Some(Message::about(text::SHAPES_CELLS.with([shape.kind.into()]), error))
        })
    }

    fn show(&mut self, source: Source, code: &str) {
        let Some(shapes) = sets::read(code).ok().filter(|shapes| !shapes.is_empty()) else { return };
        if source != self.source {
            self.earlier.clear();
        }
        (self.chosen, self.shapes, self.source) = (self.chosen.min(shapes.len() - 1), shapes, source);
    }

    fn use_set(&mut self, cx: &mut Context, source: Source, code: &str) {
        self.show(source, code);
        let code = if source == Source::Ready(0) { "" } else { code };
        cx.change_settings(|settings| settings.shapes = code.to_owned());
        cx.link_depth = None;
    }

    /// Takes in what another tab has done to the player's sets.
    fn reload(&mut self, cx: &mut Context) {
        self.own_sets = cx.store.load();
        if let Some(set) = self.own_set().filter(|set| set.code != code::write(&self.shapes)).cloned() {
            // An undo would now throw away the other tab's work.
            self.earlier.clear();
            self.show(self.source, &set.code);
        }
    }

    /// Stores these shapes as the set on view, which becomes one of the player's own if it was not.
    fn store(&mut self, cx: &mut Context, shapes: &[ShapeSetup]) {
        let code = code::write(shapes);
        let kept = self.own_set().or(self.own_sets.with_code(&code).filter(|_| self.source == Source::Link));
        let id = kept.map_or_else(|| self.own_sets.free_id(cx.device.random()), |set| set.id);
        if kept.is_none() && self.own_sets.0.len() >= ShapeSets::MOST {
            return cx.warn(text::SHAPES_TOO_MANY.with([Message::number(ShapeSets::MOST)]));
        }
        self.own_sets =
            cx.store.update(|sets: &mut ShapeSets| match sets.0.iter_mut().find(|set| set.id == id) {
                Some(set) => set.code.clone_from(&code),
                None => sets.0.push(ShapeSet { id, name: String::new(), code: code.clone() }),
            });
        if let Some((width, height)) = self.size_from_link() {
            cx.change_settings(|settings| {
                Choice::Width.set(settings, Mode::Pivot, width);
                Choice::Height.set(settings, Mode::Pivot, height);
            });
        }
        self.source = Source::Own(id);
        self.use_set(cx, self.source, &code);
    }

    fn edit(&mut self, cx: &mut Context, edit: Edit) {
        self.reload(cx);
        let mut shapes = self.shapes.clone();
        let chosen = edit.apply(&mut shapes, self.chosen);
        if shapes == self.shapes {
            return;
        }
        // Of several removals in a row, only the first needs a copy of the set.
        let is_trimmed = self.earlier.last().is_some_and(|last| last.len() > self.shapes.len());
        if let Some(set) = self.own_set().filter(|_| edit == Edit::Remove && !is_trimmed)
            && bin::put(&mut cx.store, Discarded::Shapes(set.clone())).is_none()
        {
            return cx.warn(text::STORAGE_FAILED);
        }
        let before = self.shapes.clone();
        self.store(cx, &shapes);
        // The edit is refused if there is no room for another set.
        self.earlier.extend((self.shapes != before).then_some(before));
        self.chosen = chosen.min(self.shapes.len() - 1);
    }

    fn rename(&mut self, cx: &mut Context, name: &str) {
        let (Source::Own(id), name) = (self.source, name.trim().chars().take(LONGEST_NAME).collect()) else {
            return;
        };
        self.own_sets = cx.store.update(|sets: &mut ShapeSets| {
            if let Some(set) = sets.0.iter_mut().find(|set| set.id == id) {
                set.name = name;
            }
        });
    }

    fn delete_set(&mut self, cx: &mut Context) {
        self.reload(cx);
        let Some(set) = self.own_set().cloned() else { return };
        let Some(in_bin) = bin::put(&mut cx.store, Discarded::Shapes(set.clone())) else {
            return cx.warn(text::STORAGE_FAILED);
        };
        self.use_set(cx, Source::Ready(0), READY_SETS[0].1);
        self.own_sets = cx.store.update(|sets: &mut ShapeSets| sets.0.retain(|own| own.id != set.id));
        cx.notify(Notice::Offer(text::SHAPES_DELETED, Offer::BringBack(in_bin)));
    }

    fn size_from_link(&self) -> Option<(u32, u32)> {
        self.link_size.filter(|_| self.source == Source::Link)
    }

    /// Returns the game that the set is played in: the player's usual one, on the link's board if it came with one.
    fn config(&self, cx: &Context) -> Result<Config, Error> {
        let own = launch::chosen_game(cx, Mode::Pivot)?.config().setup().clone();
        let (width, height) = self.size_from_link().or(own.width.zip(own.height)).unzip();
        Setup { width, height, ..own }.validate()
    }

    fn play(&self, cx: &Context) -> Result<Route, Error> {
        with_shapes(&GameSpec::new(self.config(cx)?, Conditions::default()), self.shapes.clone())
    }

    fn link(&self, cx: &Context) -> Result<Clip, Error> {
        let config = self.config(cx)?;
        let size = config.setup().width.zip(config.setup().height).map(code::write_size).unwrap_or_default();
        Ok(link::to_shapes(&(code::write(&self.shapes) + &size)))
    }
}

impl Screen for ShapeEditor {
    /// Shows the set in use.
    fn reread(&mut self, cx: &mut Context) {
        self.reload(cx);
        let code = cx.settings.shapes.clone();
        if self.source == Source::Link || self.own_set().is_some_and(|set| set.code == code) {
            return;
        }
        match (self.own_sets.with_code(&code), sets::find_ready(&code)) {
            (Some(set), _) => self.show(Source::Own(set.id), &code),
            (None, Some(index)) => self.show(Source::Ready(index), READY_SETS[index].1),
            (None, None) => {}
        }
    }
}

impl Commands for ShapeEditor {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Choose(index) => self.chosen = index.min(self.shapes.len() - 1),
            Command::Edit(edit) => self.edit(cx, edit),
            Command::Undo => {
                self.reload(cx);
                if let Some(shapes) = self.earlier.pop() {
                    self.store(cx, &shapes);
                }
            }
            Command::UseReadySet(index) => {
                if let Some((_, code)) = READY_SETS.get(index) {
                    self.use_set(cx, Source::Ready(index), code);
                }
            }
            Command::UseOwnSet(id) => {
                self.reload(cx);
                if let Some(set) = self.own_sets.get(id).cloned() {
                    self.use_set(cx, Source::Own(id), &set.code);
                }
            }
            Command::Rename(name) => self.rename(cx, &name),
            Command::DeleteSet => self.delete_set(cx),
            Command::KeepSet => {
                self.reload(cx);
                self.store(cx, &self.shapes.clone());
            }
            Command::Play => cx.follow(self.play(cx)),
            Command::CopyLink => cx.copy(self.link(cx)),
        }
    }
}
