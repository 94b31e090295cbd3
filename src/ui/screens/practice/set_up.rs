//! The fields that set a position's pieces and garbage, or take a diagram.

use tetris_app::screens::practice::{Command, Practice};
use tetris_study::Pieces;

use crate::platform::dom::{self, El};
use crate::ui::components::stage;
use crate::ui::output::Ui;
use crate::ui::screens::markup::practice::{Field, Markup};
use crate::ui::shown::Shown;
use crate::ui::view::Edit;

#[derive(Default)]
pub struct SetUpSheet {
    pieces: Shown<Pieces>,
    garbage: Shown<u32>,
    /// A field that has been submitted, and how many notices there had been. If none follows, it was taken.
    submitted: Option<(El, u32)>,
}

impl SetUpSheet {
    pub fn read(&mut self, ui: &Ui, field: Field, edit: &Edit) -> Option<Command> {
        let value = Some(edit.element.value()).filter(|_| edit.is_final)?;
        let command = match field {
            Field::Queue => Command::SetQueue(value),
            Field::Hold => Command::SetHold(value),
            Field::Garbage => Command::SetGarbage(value),
            _ if value.trim().is_empty() => return None,
            _ => Command::ImportDiagram(value),
        };
        self.submitted = Some((edit.element.clone(), ui.cx().notices.count));
        Some(command)
    }

    /// Lets go of a field that has been taken, and returns whether that was a diagram.
    pub fn has_taken_diagram(&mut self, ui: &Ui) -> bool {
        let Some((field, _)) = self.submitted.take().filter(|&(_, notices)| notices == ui.cx().notices.count)
        else {
            return false;
        };
        self.pieces.forget();
        self.garbage.forget();
        // If the player has gone on to another field, the focus stays there.
        if dom::focused() == field {
            stage::focus();
        }
        let is_diagram = field == Markup::diagram();
        if is_diagram {
            field.set_value("");
        }
        is_diagram
    }

    pub fn draw(&mut self, practice: &Practice) {
        let rows = practice.state().modern().map_or(0, |modern| modern.incoming());
        if self.garbage.changes_to(&rows) {
            Markup::garbage().set_value(&rows.to_string());
        }
        let pieces = practice.known_pieces();
        if self.pieces.changes_to(&pieces) {
            Markup::queue().set_value(practice.pattern().unwrap_or(&pieces.letters()));
            Markup::hold().set_value(&String::from_iter(pieces.hold.map(|piece| piece.letter())));
        }
    }
}
