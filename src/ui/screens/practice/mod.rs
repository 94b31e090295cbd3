//! Practice: the stage, painting on its board, and the tools beside it. Four sheets take turns below the tools.

mod board;
mod finder;
mod set_up;
mod study;

use tetris_app::screens::practice::{Command, Practice, Tool};
use tetris_core::Kind;
use tetris_play::game::figures;
use tetris_play::model::Model;
use tetris_play::words::{Message, Status, text};
use tetris_study::Cursor;
use tetris_study::picture::Format;

use self::finder::FinderSheet;
use self::set_up::SetUpSheet;
use self::study::StudySheet;
use super::markup::practice::{Button, Field, Markup};
use crate::platform::dom::{self, El};
use crate::ui::components::panel::PanelPages;
use crate::ui::components::stage::{self, Part, Stage};
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

const PLACE: &str = "place";
const MARK: &str = "mark";

/// They are in the order of the markup.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sheet {
    SetUp,
    Study,
    Finder,
    Share,
}

pub struct PracticeView {
    stage: Stage,
    pages: PanelPages,
    sheet: Sheet,
    set_up: SetUpSheet,
    study: StudySheet,
    finder: FinderSheet,
    /// Whether Undo and Redo can be used, whether Paint is on, and the brush's tool.
    tools: Shown<([bool; 3], Tool)>,
    status: Shown<Option<Status>>,
    losses: Shown<Option<Message>>,
    revision: Shown<u32>,
    /// Until then, a stray click paints nothing on a study that is being read.
    has_chosen_tool: bool,
}

fn read_tool(value: &str) -> Option<Tool> {
    match value {
        PLACE => Some(Tool::Place),
        MARK => Some(Tool::Mark),
        _ => Kind::from_letter(value.parse().ok()?).map(Tool::Colour),
    }
}

/// The keys for moving through a study. They give way to the player's own.
fn shortcut(practice: &Practice, code: &str) -> Option<Command> {
    let chapter = |offset| Cursor { chapter: practice.at().chapter.saturating_add_signed(offset), step: 0 };
    let is_in_outline = Markup::outline().contains(&dom::focused());
    Some(match (code, is_in_outline) {
        ("BracketLeft", _) | ("ArrowLeft", true) => Command::TurnPage(-1),
        ("BracketRight", _) | ("ArrowRight", true) => Command::TurnPage(1),
        ("Home", _) => Command::TurnPage(isize::MIN),
        ("End", _) => Command::TurnPage(isize::MAX),
        ("ArrowUp", true) => Command::TurnVariation(-1),
        ("Backslash", _) | ("ArrowDown", true) => Command::TurnVariation(1),
        ("PageUp", _) => Command::GoTo(chapter(-1)),
        ("PageDown", _) => Command::GoTo(chapter(1)),
        _ => return None,
    })
}

impl PracticeView {
    fn open_sheet(&mut self, sheet: Sheet) -> Response<Command> {
        self.sheet = sheet;
        for (index, (tab, own)) in Markup::tabs().into_iter().zip(Markup::sheets()).enumerate() {
            tab.set_flag("aria-pressed", index == sheet as usize);
            own.show(index == sheet as usize);
        }
        Markup::panel()
            .toggle("data-study", sheet == Sheet::Study)
            .toggle("data-long", matches!(sheet, Sheet::Study | Sheet::Finder));
        Response::Handled
    }

    fn show_tools(&mut self, ui: &Ui, practice: &Practice) {
        let tools = (
            [practice.can_undo(), practice.can_redo(), practice.brush.cursor.is_some()],
            practice.brush.tool,
        );
        if self.tools.changes_to(&tools) {
            let ([can_undo, can_redo, is_painting], tool) = tools;
            Markup::undo().set_flag("aria-disabled", !can_undo);
            Markup::redo().set_flag("aria-disabled", !can_redo);
            Markup::paint().set_flag("aria-pressed", is_painting);
            Markup::brushes()
                .iter()
                .for_each(|brush| brush.set_checked(read_tool(&brush.value()) == Some(tool)));
        }
        let status = practice.status();
        if self.status.changes_to(&status) {
            ui.write_status(&Markup::status(), status.as_ref());
        }
        let losses = practice.losses();
        if self.losses.changes_to(&losses) {
            ui.write(&Markup::losses(), losses.as_ref());
            Markup::copy_diagram().text(&ui.say(if losses.is_some() {
                text::SHARE_ANYWAY
            } else {
                text::PRACTICE_EXPORT
            }));
        }
    }

    fn show_page(&mut self, ui: &Ui, practice: &Practice) {
        let (number, count) = practice.page_numbers();
        Markup::page_number().text(&ui.say(text::PRACTICE_PAGE.with([number, count].map(Message::number))));
        Markup::earlier().set_flag("aria-disabled", practice.at().step == 0);
        Markup::later().set_flag("aria-disabled", number == count);
        Markup::pages().toggle("data-single", count == 1);
        let title = &practice.study().title;
        let tip = if title.is_empty() { text::PRACTICE_TIP.into() } else { Message::from(title.as_str()) };
        Markup::tip().toggle("data-title", !title.is_empty()).text(&ui.say(tip));
        Markup::copy_tasks().show(practice.study().chapters.iter().any(|chapter| chapter.task.is_some()));
        Markup::comment().text(&practice.shown_step().comment);
    }
}

impl View for PracticeView {
    type Screen = Practice;
    type Markup = Markup;

    fn mount(ui: &Ui, practice: &Practice) -> PracticeView {
        let (config, parts) = (practice.state().config(), [Part::Controls, Part::Pausing]);
        let mut view = PracticeView {
            stage: Stage::mount(ui, config, &parts, figures::live(config, &ui.cx().settings)),
            pages: PanelPages { panel: Markup::panel(), button: Markup::more() },
            sheet: Sheet::SetUp,
            set_up: SetUpSheet::default(),
            study: StudySheet::mount(ui),
            finder: FinderSheet::mount(ui, &practice.finder),
            tools: Shown::default(),
            status: Shown::default(),
            losses: Shown::default(),
            revision: Shown::default(),
            has_chosen_tool: false,
        };
        let is_study = practice.is_kept() || practice.study().has_words();
        view.open_sheet(if is_study { Sheet::Study } else { Sheet::SetUp });
        view.pages.show_second(is_study);
        Markup::copy_short().show(ui.cx().has_server());
        for brush in Markup::brushes() {
            brush.set("title", &brush.attr("aria-label"));
        }
        view
    }

    fn draw(&mut self, ui: &Ui, practice: &Practice) -> Option<f64> {
        board::compose(ui, &mut self.stage, practice);
        let redraw = self.stage.draw_in_play(ui, &practice.game);
        if self.set_up.has_taken_diagram(ui) {
            self.pages.show_second(practice.study().has_words());
            self.open_sheet(if practice.study().has_words() { Sheet::Study } else { Sheet::SetUp });
        }
        self.show_tools(ui, practice);
        if self.revision.changes_to(&practice.revision) {
            self.show_page(ui, practice);
        }
        match self.sheet {
            Sheet::SetUp => self.set_up.draw(practice),
            Sheet::Study => self.study.draw(ui, practice),
            Sheet::Finder => self.finder.draw(ui, practice),
            Sheet::Share => {}
        }
        redraw
    }

    fn press(&mut self, ui: &Ui, practice: &Practice, button: Button, element: &El) -> Response<Command> {
        let index = element.value().parse().unwrap_or_default();
        if matches!(button, Button::Paint | Button::Perfect) {
            self.pages.show_second(false);
        }
        // A second tap would delete what comes in place of the first thing, or stop the search that the first began.
        if matches!(
            button,
            Button::DeleteStep
                | Button::DeleteChapter
                | Button::AddChapter
                | Button::AddPage
                | Button::Search
        ) {
            ui.host.shield();
        }
        Response::Command(match button {
            Button::More => return self.pages.turn(),
            Button::SetUpSheet => return self.open_sheet(Sheet::SetUp),
            Button::StudySheet => return self.open_sheet(Sheet::Study),
            Button::FinderSheet => return self.open_sheet(Sheet::Finder),
            Button::ShareSheet => return self.open_sheet(Sheet::Share),
            Button::MoreSolutions => return self.finder.list_more(),
            Button::Paint => {
                stage::focus();
                Command::TogglePainting
            }
            Button::Perfect => Command::SeekPerfectClear,
            Button::EarlierPage => Command::TurnPage(-1),
            Button::LaterPage => Command::TurnPage(1),
            Button::Wipe => Command::Wipe,
            Button::Mirror => Command::Mirror,
            Button::GoTo => Command::GoTo(Cursor { step: index, ..practice.at() }),
            Button::Grade => Command::GradeMove,
            Button::AddPage => Command::AddPage,
            Button::Promote => Command::Promote,
            Button::DeleteStep => Command::DeleteStep,
            Button::AddChapter => Command::AddChapter,
            Button::ChapterEarlier => Command::MoveChapter(-1),
            Button::ChapterLater => Command::MoveChapter(1),
            Button::DeleteChapter => Command::DeleteChapter,
            Button::AddAnswer => Command::AddSolversLine,
            Button::Solve => Command::Solve,
            Button::Drill => Command::Drill,
            Button::Keep => Command::Keep,
            Button::Search if practice.finder.progress().is_some() => Command::StopSearch,
            Button::Search => Command::Search,
            Button::AddSolution => Command::AddSolution(index),
            Button::AddFewest => Command::AddFewest,
            Button::AddChance => Command::AddChance,
            Button::Copy => Command::CopyLink,
            Button::CopyTasks => Command::CopyTasksLink,
            Button::CopyShort => Command::CopyShortLink,
            Button::CopyEmbed => Command::CopyEmbed,
            Button::CopyDiagram => Command::CopyDiagram,
            Button::SaveFile => Command::SaveFile,
            Button::SavePicture => return Format::parse(&element.value()).map(Command::SavePicture).into(),
        })
    }

    fn edit(&mut self, ui: &Ui, _practice: &Practice, field: Field, edit: &Edit) -> Response<Command> {
        match field {
            Field::Brush => {
                self.has_chosen_tool = true;
                // The arrows would otherwise go on choosing colours, where a mouse has chosen one.
                if !edit.element.has_visible_focus() {
                    stage::focus();
                }
                read_tool(&edit.element.value()).map(Command::ChooseTool)
            }
            Field::Queue | Field::Hold | Field::Garbage | Field::Diagram => self.set_up.read(ui, field, edit),
            Field::Chapter | Field::Comment | Field::StudyTitle | Field::ChapterTitle | Field::Task => {
                study::read(field, edit)
            }
            Field::Question | Field::Pattern | Field::Lines | Field::Pieces | Field::UsesHold => {
                finder::read(field, edit.element)
            }
        }
        .into()
    }

    fn respond(&mut self, ui: &Ui, practice: &Practice, input: &Input) -> Response<Command> {
        let (brush, board) = (&practice.brush, &self.stage.board);
        match *input {
            Input::Key("Escape") if dom::focused() == Markup::comment_field() => {
                stage::focus();
                Response::Handled
            }
            Input::Key("Escape") => self.pages.escape(),
            Input::Key("Enter" | "NumpadEnter") if dom::focused() == Markup::pattern() => {
                Response::Command(Command::Search)
            }
            Input::Key(code) => {
                let focused = dom::focused();
                let is_free = Markup::outline().contains(&focused)
                    || ui.cx().settings.bindings.control(code, None).is_none();
                shortcut(practice, code)
                    .filter(|_| is_free && !focused.is_field() && !ui.model.is_paused())
                    .into()
            }
            Input::PointerDown { at, is_finger }
                if brush.cursor.is_some()
                    || !is_finger && (self.has_chosen_tool || !practice.is_being_read()) =>
            {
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
