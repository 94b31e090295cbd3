//! The study's sheet: its chapters, the comment, the tree of moves and the chapter's task.

use tetris_app::context::study::{chapter_title, describe_task};
use tetris_app::screens::practice::outline::{self, Chip, Row};
use tetris_app::screens::practice::{Command, Practice, Words};
use tetris_play::words::{Message, text};
use tetris_study::{Cursor, Task};

use crate::platform::dom::{self, El};
use crate::ui::components::list::List;
use crate::ui::output::Ui;
use crate::ui::screens::markup::practice::{Field, Markup, StepChip};
use crate::ui::shown::Shown;
use crate::ui::view::Edit;

/// Deeper variations are indented no further.
const MOST_INDENT: usize = 5;

pub struct StudySheet {
    outline: List<Row>,
    /// The present step's button, which is the outline's one stop for Tab.
    current: Option<El>,
    titles: Shown<Vec<Message>>,
    /// The study's revision, and whether it is the player's own.
    revision: Shown<(u32, bool)>,
}

pub fn read(field: Field, edit: &Edit) -> Option<Command> {
    let value = edit.element.value();
    Some(match field {
        Field::Comment => Command::Write(Words::Comment, value),
        Field::StudyTitle => Command::Write(Words::StudyTitle, value),
        Field::ChapterTitle => Command::Write(Words::ChapterTitle, value),
        _ if !edit.is_final => return None,
        Field::Chapter => Command::GoTo(Cursor { chapter: value.parse().ok()?, step: 0 }),
        _ => Command::SetTask(value.parse().ok().and_then(|index: usize| Task::ALL.get(index).copied())),
    })
}

fn add_chip(ui: &Ui, row: &El, &Chip { step, depth, piece, has_comment }: &Chip) {
    let chip = StepChip::add_to(ui, row).root;
    let place = piece.map(|pose| (pose.piece.letter(), pose.to_piece().bounds().0.0 + 1));
    let (sign, name) = match place {
        Some((letter, column)) => {
            (letter, text::STUDY_MOVE.with([Message::number(depth), letter.into(), Message::number(column)]))
        }
        None if depth == 0 => ('◦', text::STUDY_START.into()),
        None => ('✎', text::STUDY_STEP.with([Message::number(depth)])),
    };
    chip.text(&sign.to_string()).set("value", &step.to_string()).toggle("data-comment", has_comment);
    chip.set("aria-label", &ui.say(name))
        .style("--brush", &format!("var(--piece-{})", place.map_or('X', |_| sign)));
    if let Some((_, column)) = place {
        chip.add("sub").text(&column.to_string());
    }
}

impl StudySheet {
    pub fn mount(ui: &Ui) -> StudySheet {
        let tasks = Markup::task().clear().clone();
        tasks.add("option").set("value", "").text(&ui.say(text::TASK_NONE));
        for (index, task) in Task::ALL.into_iter().enumerate() {
            tasks.add("option").set("value", &index.to_string()).text(&ui.say(describe_task(task)));
        }
        Markup::comment_field().set("placeholder", &ui.say(text::STUDY_COMMENT));
        StudySheet {
            outline: List::new(Markup::outline()),
            current: None,
            titles: Shown::default(),
            revision: Shown::default(),
        }
    }

    fn show_outline(&mut self, ui: &Ui, practice: &Practice) {
        let (current, had_focus) = (practice.at().step, Markup::outline().contains(&dom::focused()));
        // The moves of someone else's task would give its answer away.
        let is_secret = !practice.is_kept() && practice.chapter().task.is_some() && current == 0;
        let has_moves = practice.chapter().steps().len() > 1 && !is_secret;
        self.outline.show(
            if has_moves { outline::rows(practice.chapter(), current) } else { Vec::new() },
            |row, shown| {
                row.style("--indent", &shown.indent.min(MOST_INDENT).to_string());
                if !shown.caption.is_empty() {
                    row.add("small").set("dir", "auto").text(&shown.caption);
                }
                shown.chips.iter().for_each(|chip| add_chip(ui, row, chip));
            },
        );
        let place = |(row, element): (&Row, &El)| {
            let index = row.chips.iter().position(|chip| chip.step == current)?;
            element.buttons().get(index).cloned()
        };
        let chip = self.outline.rows().find_map(place);
        self.current
            .take()
            .inspect(|earlier| _ = earlier.set_flag("aria-current", false).set("tabindex", "-1"));
        if let Some(chip) = chip {
            Markup::outline()
                .scroll_to(self.current.insert(chip).set_flag("aria-current", true).set("tabindex", "0"));
            self.current.iter().filter(|_| had_focus).for_each(El::focus);
        }
        Markup::grade().set_flag("aria-disabled", practice.shown_step().piece.is_none());
        Markup::promote().set_flag("aria-disabled", practice.shown_step().depth() == practice.shown_index());
        Markup::delete_step().set_flag("aria-disabled", !has_moves);
    }

    pub fn draw(&mut self, ui: &Ui, practice: &Practice) {
        if !self.revision.changes_to(&(practice.revision, practice.is_kept())) {
            return;
        }
        let (study, chapter) = (practice.study(), practice.chapter());
        let titles: Vec<_> = (0..study.chapters.len()).map(|index| chapter_title(study, index)).collect();
        if self.titles.changes_to(&titles) {
            let list = Markup::chapter().clear().clone();
            for (index, title) in titles.into_iter().enumerate() {
                list.add("option").set("value", &index.to_string()).text(&ui.say(title));
            }
        }
        Markup::chapter().set_value(&practice.at().chapter.to_string());
        let fields = [
            (Markup::comment_field(), Words::Comment),
            (Markup::study_title(), Words::StudyTitle),
            (Markup::chapter_title(), Words::ChapterTitle),
        ];
        // To write a field that is being typed in would move its caret.
        for (field, words) in
            fields.into_iter().filter(|(field, words)| field.value() != practice.words(*words))
        {
            field.set_value(practice.words(words));
        }
        self.show_outline(ui, practice);
        let task = Task::ALL.iter().position(|&task| Some(task) == chapter.task);
        Markup::task().set_value(&task.map(|index| index.to_string()).unwrap_or_default());
        ui.write_status(&Markup::task_status(), practice.task_status().as_ref());
        Markup::add_answer().show(practice.has_solvers_line());
        let tasks = study.tasks().count();
        Markup::solve().show(tasks > 0).text(&ui.say(text::STUDY_SOLVE.with([Message::number(tasks)])));
        Markup::drill()
            .show(chapter.next(0).is_some() && chapter.position_after(0).board.stack_height() == 0);
        Markup::keep().show(!practice.is_kept());
    }
}
