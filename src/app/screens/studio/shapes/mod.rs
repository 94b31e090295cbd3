//! Pivot's shape editor.

mod code;

use tetris_core::{Config, Error, Kind, Mode, Setup, ShapeSetup};

use self::code::{Flaw, GRID};
use super::{Tone, set_status};
use crate::app::context::Cx;
use crate::app::dom::{El, el};
use crate::app::route::{Page, Route, Terms, Ticket};
use crate::app::screens::{Screen, menu};
use crate::app::{address, text};
use crate::cells::{Cells, Style};

const READY_SETS: [(&str, &str); 4] = [
    ("four", "1~T.mlnh..t~J.mlng..t~L.mlni..t~S.mlhi..t~Z.mnhg..t~I.mlno..t~O.mnhi..f"),
    (
        "five",
        "1~F.mlhir..t~I.mklno..t~L.mlnoj..t~N.mlkhi..t~P.mnhir..t~T.mhgir..t~U.mlngi..t~V.mhcno..t~W.mlgrs..t\
         ~C.mlnhr..f~Y.mlnoh..t~Z.mhgrs..t~A.mnhgr..t~B.mnlkf..t~D.mnohg..t~E.mlhgr..t~G.mnlkh..t~S.mhirq..t",
    ),
    ("small", "1~A.m..f~B.mn..t~C.mln..t~D.mnh..t"),
    ("odd", "1~C.mlnhr..f~H.mlngiqs..t~U.mlngi..t~W.mlgrs..t~A.m..f~B.mn..t"),
];

/// For shapes that come with no colour.
const PIGMENTS: [u32; 9] =
    [0xd9829f, 0x4fa391, 0x8b86d6, 0xdfae4c, 0x5c9bd6, 0xe2604a, 0xa9c270, 0xc98d5e, 0x7fd0d8];

pub struct ShapeEditor {
    shapes: Vec<ShapeSetup>,
    chosen: usize,
    /// The set is a link's or a ready one, so storing it replaces the stored set rather than edits it.
    is_borrowed: bool,
}

fn read_set(code: &str) -> Result<Vec<ShapeSetup>, String> {
    let mut shapes = code::read(code).map_err(|flaw| match flaw {
        Flaw::Version => text::t("shapes.badVersion").to_owned(),
        Flaw::Shape(number) => text::fill("shapes.badPart", &[&number]),
    })?;
    for (shape, pigment) in shapes.iter_mut().zip(PIGMENTS.into_iter().cycle()) {
        shape.color.get_or_insert(pigment);
    }
    Ok(shapes)
}

fn is_own_work(code: &str) -> bool {
    let set = read_set(code);
    !code.is_empty() && READY_SETS.iter().all(|(_, ready)| read_set(ready) != set)
}

fn color_text(shape: &ShapeSetup) -> String {
    format!("#{:06x}", shape.color.unwrap_or_default())
}

impl ShapeEditor {
    /// With the set of a link or, if `code` is empty, the one last worked on.
    pub fn new(cx: &Cx, code: &str) -> Result<ShapeEditor, String> {
        let is_link = !code.is_empty();
        let shapes = match read_set(if is_link { code } else { &cx.settings.shapes }) {
            Ok(shapes) if is_link || !shapes.is_empty() => shapes,
            Err(fault) if is_link => return Err(text::fill("shapes.badLink", &[&fault])),
            _ => read_set(READY_SETS[0].1)?,
        };
        let editor = ShapeEditor { shapes, chosen: 0, is_borrowed: is_link };
        match editor.config(cx) {
            Err(error) if is_link => Err(text::fill("shapes.badLink", &[&text::explain(&error)])),
            _ => Ok(editor),
        }
    }

    fn config(&self, cx: &Cx) -> Result<Config, Error> {
        Setup { shapes: Some(self.shapes.clone()), ..menu::chosen_setup(cx, Mode::Pivot) }.validate()
    }

    /// In the editor's own terms: a piece's letter, not a config's field.
    fn fault(&self, cx: &Cx) -> Option<String> {
        self.shapes.iter().find_map(|shape| {
            let mut error =
                Setup { shapes: Some(vec![shape.clone()]), ..cx.setup(Mode::Pivot) }.validate().err()?;
            error.details[0] = text::fill("shapes.cells", &[&shape.kind]);
            Some(text::explain(&error))
        })
    }

    fn show_set(&self, cx: &Cx) {
        let list = el("#set");
        list.text("");
        for (index, shape) in self.shapes.iter().enumerate() {
            let button = list.add("button");
            button.set("data-do", "choose").set("value", &index.to_string());
            button.set("aria-label", &text::fill("shapes.piece", &[&shape.kind]));
            button
                .set("aria-pressed", &(index == self.chosen).to_string())
                .style("--piece-A", &color_text(shape));
            let mut cells = Cells::default();
            cells.clear(GRID.into(), GRID.into());
            for &(x, y) in &shape.cells {
                let place = |offset: i8| i32::from(offset + ShapeSetup::REACH);
                cells.set(place(x), place(y), Kind::from_letter('A'), Style::Locked);
            }
            cx.host.paint(&button.add("span").set("class", "slot").add("canvas"), &cells);
        }
    }

    fn refresh(&self, cx: &Cx) {
        let (section, shape, fault) = (el("#shapes"), &self.shapes[self.chosen], self.fault(cx));
        for (index, button) in (0..).zip(el("#drawing").style("--color", &color_text(shape)).all("button")) {
            button.set("aria-pressed", &shape.cells.contains(&code::cell_at(index)).to_string());
        }
        section.find("[name=color]").set_value(&color_text(shape));
        section.find("[name=turns]").js().with("checked", shape.turns);
        let is_full = self.shapes.len() >= Setup::MAX_SHAPES;
        for (name, is_off) in [
            ("play", fault.is_some()),
            ("copy", fault.is_some()),
            ("add", is_full),
            ("remove", self.shapes.len() == 1),
        ] {
            section.find(&format!("[data-do={name}]")).toggle("disabled", is_off);
        }
        set_status("#shapes", &fault.unwrap_or_default(), Tone::Bad);
        self.show_set(cx);
    }

    fn changed(&mut self, cx: &mut Cx) {
        self.chosen = self.chosen.min(self.shapes.len() - 1);
        let (old, new) = (cx.settings.shapes.clone(), code::write(&self.shapes));
        cx.change_settings(&|settings| settings.shapes = new.clone());
        if std::mem::take(&mut self.is_borrowed) && old != new && is_own_work(&old) {
            cx.suggest(text::t("shapes.replaced"), text::t("control.undo"), move |cx| {
                cx.change_settings(&|settings| settings.shapes = old.clone());
                address::drop_fragment();
                cx.replace(Route::to(Page::Shapes));
            });
        }
        self.refresh(cx);
    }

    fn flip_cell(&mut self, cell: (i8, i8)) {
        let cells = &mut self.shapes[self.chosen].cells;
        match cells.iter().position(|&own| own == cell) {
            Some(index) => _ = cells.remove(index),
            None => cells.push(cell),
        }
    }

    fn add_shape(&mut self) {
        let is_unused =
            |&letter: &char| letter != 'X' && self.shapes.iter().all(|shape| shape.kind != letter);
        if let Some(kind) = ('A'..='Z').find(is_unused) {
            self.chosen = self.shapes.len();
            let color = Some(PIGMENTS[self.chosen % PIGMENTS.len()]);
            self.shapes.push(ShapeSetup { kind, cells: vec![(0, 0)], color, turns: true });
        }
    }
}

impl Screen for ShapeEditor {
    fn section(&self) -> &'static str {
        "shapes"
    }

    fn show(&mut self, cx: &mut Cx) {
        let (grid, ready) = (el("#drawing"), el("#ready"));
        grid.text("");
        for index in 0..GRID * GRID {
            let label = text::fill("shapes.cell", &[&(index / GRID + 1), &(index % GRID + 1)]);
            let button = grid.add("button");
            button.set("data-do", "flip").set("value", &index.to_string()).set("aria-label", &label);
            button.toggle("disabled", code::cell_at(index) == (0, 0));
        }
        ready.text("");
        for (name, code) in READY_SETS {
            ready.add("button").set("data-do", "load").set("value", code).text(text::named("set", name));
        }
        self.refresh(cx);
    }

    fn command(&mut self, cx: &mut Cx, name: &str, button: &El) {
        let value = button.value();
        match name {
            "play" => {
                return cx.follow(
                    self.config(cx).map(|config| Route::play(Ticket::new(config, Terms::default()))),
                );
            }
            "copy" => return cx.host.copy(&address::link("s", &code::write(&self.shapes))),
            "choose" => {
                self.chosen = value.parse().unwrap_or(0);
                self.refresh(cx);
                return el("#set [aria-pressed=true]").focus();
            }
            "flip" => self.flip_cell(code::cell_at(value.parse().unwrap_or(0))),
            "add" => self.add_shape(),
            "remove" if self.shapes.len() > 1 => _ = self.shapes.remove(self.chosen),
            "load" => {
                self.shapes = read_set(&value).unwrap_or_else(|_| self.shapes.clone());
                self.is_borrowed = true;
            }
            _ => return,
        }
        self.changed(cx);
    }

    fn edit(&mut self, cx: &mut Cx, field: &El, _is_final: bool) {
        let shape = &mut self.shapes[self.chosen];
        match field.attr("name").as_str() {
            "color" => shape.color = ShapeSetup::parse_color("", &field.value()).ok().or(shape.color),
            "turns" => shape.turns = field.js().get("checked").flag() == Some(true),
            _ => return,
        }
        self.changed(cx);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The same for any two shapes that turning makes equal.
    fn outline(shape: &ShapeSetup) -> Vec<(i32, i32)> {
        let setup = Setup {
            shapes: Some(vec![ShapeSetup { turns: true, ..shape.clone() }]),
            ..Setup::new(Mode::Pivot, 0)
        };
        let piece = tetris_core::Piece::new(setup.validate().unwrap().shapes()[0], 0, 0, 0);
        let at_origin =
            |piece: tetris_core::Piece| piece.moved(-piece.bounds().0.0, -piece.bounds().0.1).sorted_cells();
        (0..4).map(|turns| at_origin(piece.turned(turns))).min().unwrap()
    }

    #[test]
    fn ready_sets_are_legal_and_have_no_shape_twice() {
        for ((_, code), count) in READY_SETS.into_iter().zip([7, 18, 4, 6]) {
            let shapes = code::read(code).unwrap();
            let outlines: std::collections::HashSet<_> = shapes.iter().map(outline).collect();
            assert_eq!(outlines.len(), count, "{code}");
            assert!(Setup { shapes: Some(shapes), ..Setup::new(Mode::Pivot, 0) }.validate().is_ok());
        }
    }
}
