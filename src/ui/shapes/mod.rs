//! Pivot's shape editor.

use tetris_app::cells::{Cells, Style};
use tetris_app::screens::shapes::{
    Command, Edit, GRID, LONGEST_NAME, READY_SETS, ShapeEditor, Source, cell_at, title,
};
use tetris_app::words::{Message, Tone, text};
use tetris_core::{Kind, ShapeSetup};

use super::markup;
use super::shown::Shown;
use super::view::{Input, Response, Ui, View};
use crate::platform::dom::{self, El};

pub struct ShapesView {
    section: El,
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

impl ShapesView {
    fn show_shape(&self, shape: &ShapeSetup) {
        let grid = self.section.find("#drawing");
        for (index, button) in (0..).zip(grid.style("--color", &color_of(shape)).all("button")) {
            button.set_flag("aria-pressed", shape.cells.contains(&cell_at(index)));
        }
        self.section.find("[name=color]").set_value(&color_of(shape));
        self.section.find("[name=turns]").set_checked(shape.turns);
    }

    fn show_set(&self, ui: &Ui, editor: &ShapeEditor) {
        let (list, had_focus) = (self.section.find("#set"), dom::focused().is_in("#set"));
        list.clear();
        for (index, shape) in editor.shapes.iter().enumerate() {
            let button = list.add("button");
            button
                .set("data-do", "choose")
                .set("value", &index.to_string())
                .set("aria-label", &ui.say(text::SHAPES_PIECE.with(&[shape.kind.into()])))
                .set_flag("aria-pressed", index == editor.chosen)
                .style(&format!("--piece-{}", shape.kind), &color_of(shape));
            ui.host.paint(&button.add("span").set("class", "slot").add("canvas"), &thumbnail(shape));
            button.add("span").text(&shape.kind.to_string());
            if had_focus && index == editor.chosen {
                button.focus();
            }
        }
    }

    /// Their buttons are kept where they can be, so that one which is being clicked is still there for the click.
    fn show_sets(&mut self, ui: &Ui, editor: &ShapeEditor) {
        let (list, sets) = (self.section.find("#own-sets"), &editor.own_sets.0);
        if self.listed.changes_to(&sets.iter().map(|set| set.id).collect()) {
            list.clear();
            for set in sets {
                list.add("button").set("data-do", "use").set("value", &set.id.to_string());
            }
        }
        for (index, (set, button)) in sets.iter().zip(list.all("button")).enumerate() {
            let (name, is_in_use) = (ui.say(title(set, index)), editor.source == Source::Own(set.id));
            button.text(&name).set_flag("aria-pressed", is_in_use);
            if is_in_use {
                self.section.find("[name=name]").set_value(&set.name).set("placeholder", &name);
            }
        }
        for (index, button) in self.section.all("#ready button").iter().enumerate() {
            button.set_flag("aria-pressed", editor.source == Source::Ready(index));
        }
        for element in self.section.all(".own") {
            element.show(!sets.is_empty());
        }
        for element in self.section.all(".named") {
            element.show(editor.own_set().is_some());
        }
    }
}

fn read_edit(input: &Input) -> Option<Edit> {
    Some(match *input {
        Input::Press("flip", button) => Edit::Flip(button.value().parse().ok()?),
        Input::Press("add", _) => Edit::Add,
        Input::Press("remove", _) => Edit::Remove,
        Input::Edit { field, .. } if field.attr("name") == "turns" => Edit::SetTurns(field.is_checked()),
        // While it is being picked, a colour passes through a hundred others.
        Input::Edit { field, is_final: true } => {
            Edit::SetColor(ShapeSetup::parse_color("color", &field.value()).ok()?)
        }
        _ => return None,
    })
}

impl View for ShapesView {
    type Screen = ShapeEditor;
    const SECTION: &str = "shapes";

    fn mount(ui: &Ui, _editor: &ShapeEditor) -> ShapesView {
        let section = markup::SHAPES.mount_section(ui.language);
        let (grid, ready) = (section.find("#drawing"), section.find("#ready"));
        grid.clear();
        for index in 0..GRID * GRID {
            let place = [Message::number(index / GRID + 1), Message::number(index % GRID + 1)];
            grid.add("button")
                .set("data-do", "flip")
                .set("value", &index.to_string())
                .set("aria-label", &ui.say(text::SHAPES_CELL.with(&place)))
                .toggle("disabled", cell_at(index) == (0, 0));
        }
        ready.clear();
        for (index, (name, _)) in READY_SETS.into_iter().enumerate() {
            ready.add("button").set("data-do", "load").set("value", &index.to_string()).text(&ui.say(name));
        }
        section.find("[name=name]").set("maxlength", &LONGEST_NAME.to_string());
        ShapesView { section, shown: Shown::default(), listed: Shown::default() }
    }

    fn draw(&mut self, ui: &Ui, editor: &ShapeEditor) -> Option<f64> {
        if self.shown.changes_to(editor) {
            self.show_shape(editor.shape());
            self.show_set(ui, editor);
            self.show_sets(ui, editor);
            self.section.find("[data-do=undo-edit]").set_flag("aria-disabled", !editor.can_undo());
            let fault = editor.fault();
            self.section.find("[data-do=play]").toggle("disabled", fault.is_some());
            self.section.find("[data-do=copy]").toggle("disabled", fault.is_some());
            self.section.find("[data-do=add]").toggle("disabled", editor.is_full());
            self.section.find("[data-do=remove]").toggle("disabled", editor.shapes.len() == 1);
            ui.write_status(&self.section, fault.and_then(|fault| Tone::Bad.of(fault)).as_ref());
        }
        None
    }

    fn respond(&mut self, _ui: &Ui, _editor: &ShapeEditor, input: &Input) -> Response<Command> {
        match *input {
            Input::Press("choose", button) => button.value().parse().ok().map(Command::Choose),
            Input::Press("undo-edit", _) => Some(Command::Undo),
            Input::Press("load", button) => button.value().parse().ok().map(Command::UseReadySet),
            Input::Press("use", button) => button.value().parse().ok().map(Command::UseOwnSet),
            Input::Press("delete", _) => Some(Command::DeleteSet),
            Input::Edit { field, is_final } if field.attr("name") == "name" => {
                is_final.then(|| Command::Rename(field.value()))
            }
            Input::Press("play", _) => Some(Command::Play),
            Input::Press("copy", _) => Some(Command::CopyLink),
            _ => read_edit(input).map(Command::Edit),
        }
        .into()
    }
}
