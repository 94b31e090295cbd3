//! Pivot's shape editor.

use tetris_app::screens::shapes::{
    Command, Edit, GRID, LONGEST_NAME, READY_SETS, ShapeEditor, Source, cell_at, title,
};
use tetris_core::{Kind, ShapeSetup};
use tetris_play::cells::{Cells, Style};
use tetris_play::words::{Message, Tone, text};

use super::markup::shapes::{Button, CellButton, Field, Markup, OwnSetButton, ReadySetButton, ShapeButton};
use crate::platform::dom::{self, El};
use crate::ui::output::Ui;
use crate::ui::shown::Shown;
use crate::ui::view::{self, Response, View};

#[derive(Default)]
pub struct ShapesView {
    shown: Shown<ShapeEditor>,
    /// The ids of the sets that have buttons.
    listed: Shown<Vec<u32>>,
}

fn color_of(shape: &ShapeSetup) -> String {
    format!("#{:06x}", shape.color.unwrap_or_default())
}

fn thumbnail(shape: &ShapeSetup) -> Cells {
    let mut cells = Cells::default();
    cells.clear(GRID.into(), GRID.into());
    for &(x, y) in &shape.cells {
        let place = |offset: i8| i32::from(offset + ShapeSetup::REACH);
        cells.set(place(x), place(y), Kind::from_letter(shape.kind), Style::Locked);
    }
    cells
}

fn show_shape(shape: &ShapeSetup) {
    let grid = Markup::drawing();
    for (index, button) in (0..).zip(grid.style("--color", &color_of(shape)).children()) {
        button.set_flag("aria-pressed", shape.cells.contains(&cell_at(index)));
    }
    Markup::color().set_value(&color_of(shape));
    Markup::turns().set_checked(shape.turns);
}

fn show_set(ui: &Ui, editor: &ShapeEditor) {
    let list = Markup::set();
    let had_focus = list.contains(&dom::focused());
    list.clear();
    for (index, shape) in editor.shapes.iter().enumerate() {
        let button = ShapeButton::add_to(ui, &list);
        button
            .root
            .set("value", &index.to_string())
            .set("aria-label", &ui.say(text::SHAPES_PIECE.with([shape.kind.into()])))
            .set_flag("aria-pressed", index == editor.chosen)
            .style(&format!("--piece-{}", shape.kind), &color_of(shape));
        ui.host.paint(&button.picture(), &thumbnail(shape));
        button.letter().text(&shape.kind.to_string());
        if had_focus && index == editor.chosen {
            button.root.focus();
        }
    }
}

impl ShapesView {
    /// The sets' buttons are kept where they can be, so that one which is being clicked is still there for
    /// the click.
    fn show_sets(&mut self, ui: &Ui, editor: &ShapeEditor) {
        let (list, sets) = (Markup::own_sets(), &editor.own_sets.0);
        if self.listed.changes_to(&sets.iter().map(|set| set.id).collect()) {
            list.clear();
            for set in sets {
                OwnSetButton::add_to(ui, &list).root.set("value", &set.id.to_string());
            }
        }
        for (index, (set, button)) in sets.iter().zip(list.children()).enumerate() {
            let (name, is_in_use) = (ui.say(title(set, index)), editor.source == Source::Own(set.id));
            button.text(&name).set_flag("aria-pressed", is_in_use);
            if is_in_use {
                Markup::name().set_value(&set.name).set("placeholder", &name);
            }
        }
        for (index, button) in Markup::ready_sets().children().iter().enumerate() {
            button.set_flag("aria-pressed", editor.source == Source::Ready(index));
        }
        for element in [Markup::own_sets_title(), list] {
            element.show(!sets.is_empty());
        }
        Markup::keep().show(editor.source == Source::Link);
        for element in [Markup::name_label(), Markup::delete()] {
            element.show(editor.own_set().is_some());
        }
    }
}

impl View for ShapesView {
    type Screen = ShapeEditor;
    type Markup = Markup;

    fn mount(ui: &Ui, _editor: &ShapeEditor) -> ShapesView {
        let (grid, ready) = (Markup::drawing(), Markup::ready_sets());
        grid.clear();
        for index in 0..GRID * GRID {
            let place = [Message::number(index / GRID + 1), Message::number(index % GRID + 1)];
            CellButton::add_to(ui, &grid)
                .root
                .set("value", &index.to_string())
                .set("aria-label", &ui.say(text::SHAPES_CELL.with(place)))
                .toggle("disabled", cell_at(index) == (0, 0));
        }
        ready.clear();
        for (index, (name, _)) in READY_SETS.into_iter().enumerate() {
            ReadySetButton::add_to(ui, &ready).root.set("value", &index.to_string()).text(&ui.say(name));
        }
        Markup::name().set("maxlength", &LONGEST_NAME.to_string());
        ShapesView::default()
    }

    fn draw(&mut self, ui: &Ui, editor: &ShapeEditor) -> Option<f64> {
        if self.shown.changes_to(editor) {
            show_shape(editor.shape());
            show_set(ui, editor);
            self.show_sets(ui, editor);
            Markup::undo().set_flag("aria-disabled", !editor.can_undo());
            let fault = editor.fault();
            Markup::play().toggle("disabled", fault.is_some());
            Markup::copy().toggle("disabled", fault.is_some());
            Markup::add().toggle("disabled", editor.is_full());
            Markup::remove().toggle("disabled", editor.shapes.len() == 1);
            ui.write_status(&Markup::status(), fault.and_then(|fault| Tone::Bad.of(fault)).as_ref());
        }
        None
    }

    fn press(&mut self, _ui: &Ui, _editor: &ShapeEditor, button: Button, element: &El) -> Response<Command> {
        let value = element.value();
        match button {
            Button::Flip => value.parse().ok().map(Edit::Flip).map(Command::Edit),
            Button::Add => Some(Command::Edit(Edit::Add)),
            Button::Remove => Some(Command::Edit(Edit::Remove)),
            Button::Choose => value.parse().ok().map(Command::Choose),
            Button::UndoEdit => Some(Command::Undo),
            Button::Load => value.parse().ok().map(Command::UseReadySet),
            Button::Use => value.parse().ok().map(Command::UseOwnSet),
            Button::Keep => Some(Command::KeepSet),
            Button::Delete => Some(Command::DeleteSet),
            Button::Play => Some(Command::Play),
            Button::Copy => Some(Command::CopyLink),
        }
        .into()
    }

    fn edit(
        &mut self,
        _ui: &Ui,
        _editor: &ShapeEditor,
        field: Field,
        edit: &view::Edit,
    ) -> Response<Command> {
        let value = edit.element.value();
        match field {
            Field::Name => edit.is_final.then_some(Command::Rename(value)),
            Field::Turns => Some(Command::Edit(Edit::SetTurns(edit.element.is_checked()))),
            // While it is being picked, a colour passes through a hundred others.
            Field::Color if !edit.is_final => None,
            Field::Color => {
                ShapeSetup::parse_color("color", &value).ok().map(Edit::SetColor).map(Command::Edit)
            }
        }
        .into()
    }
}
