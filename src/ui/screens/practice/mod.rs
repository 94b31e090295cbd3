//! Practice: the stage, painting on its board, and the tools beside it.

use tetris_app::screens::practice::{Command, Practice};
use tetris_core::Kind;
use tetris_core::fumen::Quiz;
use tetris_play::cells::Style;
use tetris_play::game::figures;
use tetris_play::words::{Message, Status, text};

use super::markup::practice::{Button, Field, Markup};
use crate::platform::dom::{self, El};
use crate::ui::components::panel::PanelPages;
use crate::ui::components::stage::{self, Part, Stage};
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

pub struct PracticeView {
    stage: Stage,
    pages: PanelPages,
    pieces: Shown<Quiz>,
    garbage: Shown<u32>,
    /// Whether Undo and Redo can be used, and whether Paint is on.
    tools: Shown<[bool; 3]>,
    status: Shown<Option<Status>>,
    /// The page's index, their number, and its comment.
    page: Shown<Option<(usize, usize, String)>>,
    /// A field that has been submitted, and how many notices there had been. If none follows, it was taken.
    submitted: Option<(El, u32)>,
}

fn read_field(field: Field, value: String) -> Option<Command> {
    match field {
        Field::Queue => Some(Command::SetQueue(value)),
        Field::Hold => Some(Command::SetHold(value)),
        Field::Garbage => Some(Command::SetGarbage(value)),
        Field::Diagram => (!value.trim().is_empty()).then_some(Command::ImportDiagram(value)),
        Field::Brush => Kind::from_letter(value.parse().ok()?).map(Command::ChooseColor),
    }
}

impl PracticeView {
    fn compose_draft(&mut self, practice: &Practice) {
        let (cells, state, board) = (&mut self.stage.board.cells, practice.state(), practice.board());
        cells.draw_stack(state.config(), board);
        if let Some(piece) = state.piece() {
            cells.add_piece(piece, Style::Falling);
        }
        cells.add_marks(&practice.marks());
        if let Some((x, y)) = practice.brush.cursor {
            cells.set(x, y, board.cell(x, y), Style::Suggested);
        }
    }

    fn show_fields(&mut self, ui: &Ui, practice: &Practice) {
        if let Some((field, _)) =
            self.submitted.take().filter(|&(_, notices)| notices == ui.cx().notices.count)
        {
            if field == Markup::diagram() {
                field.set_value("");
                self.pages.show_second(false);
            }
            self.pieces.forget();
            self.garbage.forget();
            // If the player has gone on to another field, the focus stays there.
            if dom::focused() == field {
                stage::focus();
            }
        }
        let rows = practice.state().modern().map_or(0, |modern| modern.incoming());
        if self.garbage.changes_to(&rows) {
            Markup::garbage().set_value(&rows.to_string());
        }
        let pieces = practice.known_pieces();
        if self.pieces.changes_to(&pieces) {
            let queue: String = pieces.queue.iter().map(|piece| piece.letter()).collect();
            let hold: String = pieces.hold.iter().map(|piece| piece.letter()).collect();
            Markup::queue().set_value(practice.pattern().unwrap_or(&queue));
            Markup::hold().set_value(&hold);
        }
    }

    fn show_tools(&mut self, ui: &Ui, practice: &Practice) {
        let tools = [practice.can_undo(), practice.can_redo(), practice.brush.cursor.is_some()];
        if self.tools.changes_to(&tools) {
            let [can_undo, can_redo, is_painting] = tools;
            Markup::undo().set_flag("aria-disabled", !can_undo);
            Markup::redo().set_flag("aria-disabled", !can_redo);
            Markup::paint().set_flag("aria-pressed", is_painting);
        }
        let status = practice.status();
        if self.status.changes_to(&status) {
            ui.write_status(&Markup::status(), status.as_ref());
        }
    }

    fn show_page(&mut self, ui: &Ui, practice: &Practice) {
        let page =
            practice.diagram.as_ref().map(|open| (open.index, open.page_count(), open.page.comment.clone()));
        if self.page.changes_to(&page) {
            let (index, count, comment) = page.unwrap_or_default();
            let place = text::PRACTICE_PAGE.with([Message::number(index + 1), Message::number(count)]);
            Markup::pages().show(count > 1);
            Markup::page_number().text(&ui.say(place));
            // A small window has its beginning on the first page, and all of it on the second.
            for place in Markup::comments() {
                place.text(&comment);
            }
        }
    }
}

impl View for PracticeView {
    type Screen = Practice;
    type Markup = Markup;

    fn mount(ui: &Ui, practice: &Practice) -> PracticeView {
        let (config, color) = (practice.state().config(), practice.brush.color.letter().to_string());
        for brush in Markup::brushes() {
            brush.set_checked(brush.value() == color);
        }
        let pages = PanelPages { panel: Markup::panel(), button: Markup::more() };
        pages.show_second(false);
        let parts = [Part::Controls, Part::Pausing];
        PracticeView {
            stage: Stage::mount(ui, config, &parts, figures::live(config, &ui.cx().settings)),
            pages,
            pieces: Shown::default(),
            garbage: Shown::default(),
            tools: Shown::default(),
            status: Shown::default(),
            page: Shown::default(),
            submitted: None,
        }
    }

    fn draw(&mut self, ui: &Ui, practice: &Practice) -> Option<f64> {
        if practice.is_editing() {
            self.compose_draft(practice);
        } else {
            self.stage.compose(ui, practice.state(), &practice.marks());
        }
        let redraw = self.stage.draw_in_play(ui, &practice.game);
        self.show_fields(ui, practice);
        self.show_tools(ui, practice);
        self.show_page(ui, practice);
        redraw
    }

    fn press(&mut self, _ui: &Ui, _practice: &Practice, button: Button, _element: &El) -> Response<Command> {
        Response::Command(match button {
            Button::More => return self.pages.turn(),
            Button::Paint => {
                self.pages.show_second(false);
                Command::TogglePainting
            }
            Button::Perfect => {
                self.pages.show_second(false);
                Command::SeekPerfectClear
            }
            Button::Wipe => Command::Wipe,
            Button::EarlierPage => Command::TurnPage(-1),
            Button::LaterPage => Command::TurnPage(1),
            Button::CopyDiagram => Command::CopyDiagram,
            Button::Copy => Command::CopyLink,
        })
    }

    fn edit(&mut self, ui: &Ui, _practice: &Practice, field: Field, edit: &Edit) -> Response<Command> {
        let command = read_field(field, edit.element.value()).filter(|_| edit.is_final);
        if command.is_some() {
            self.submitted = Some((edit.element.clone(), ui.cx().notices.count));
        }
        command.into()
    }

    fn respond(&mut self, _ui: &Ui, practice: &Practice, input: &Input) -> Response<Command> {
        let (brush, board) = (&practice.brush, &self.stage.board);
        match *input {
            Input::Key("Escape") => self.pages.escape(),
            Input::PointerDown { at, is_finger } if !is_finger || brush.cursor.is_some() => {
                board.cell_under(at).map(|(x, y)| Command::PutBrushDown(x, y)).into()
            }
            Input::PointerMove(at) if brush.is_down() => {
                board.cell_under(at).map(|(x, y)| Command::DragBrush(x, y)).into()
            }
            Input::PointerUp => Response::Command(Command::LiftBrush),
            _ => Response::Ignored,
        }
    }
}
