//! The finder's sheet: its question, its progress, and a small board for each solution.

use tetris_app::screens::practice::{Command, Finder, Practice, Question};
use tetris_bot::finder::MAX_SPIN_PIECES;
use tetris_bot::perfect::MAX_LINES;
use tetris_play::words::{Message, text};

use crate::platform::dom::El;
use crate::ui::components::pictures;
use crate::ui::output::Ui;
use crate::ui::screens::markup::practice::{Field, Markup, SolutionTile};
use crate::ui::shown::Shown;
use crate::ui::view::Response;

const QUESTIONS: [(&str, Question); 4] = [
    ("perfect", Question::PerfectClears),
    ("setup", Question::Setup),
    ("doubles", Question::Doubles),
    ("triples", Question::Triples),
];
/// So many solutions are listed at first, and at each request for more.
const PAGE: usize = 60;

#[derive(Default)]
pub struct FinderSheet {
    question: Shown<Question>,
    progress: Shown<Option<u32>>,
    revision: Shown<u32>,
    /// The revisions of the study and of the findings.
    status: Shown<[u32; 2]>,
    listed: usize,
    wanted: usize,
}

pub fn read(field: Field, element: &El) -> Option<Command> {
    let value = element.value();
    Some(match field {
        Field::Question => Command::Ask(QUESTIONS.into_iter().find(|&(name, _)| name == value)?.1),
        Field::Lines => Command::SetLines(value.parse().ok()),
        Field::Pieces => Command::SetPieces(value.parse().ok()?),
        Field::UsesHold => Command::SetUsesHold(element.is_checked()),
        _ => Command::SetPattern(value),
    })
}

impl FinderSheet {
    pub fn mount(ui: &Ui, finder: &Finder) -> FinderSheet {
        let lines = Markup::lines().clear().clone();
        lines.add("option").set("value", "").text(&ui.say(text::FINDER_AUTO));
        (1..=MAX_LINES).for_each(|count| _ = lines.add("option").text(&count.to_string()));
        lines.set_value(&finder.lines.map(|count| count.to_string()).unwrap_or_default());
        let pieces = Markup::pieces().clear().clone();
        (1..=MAX_SPIN_PIECES).for_each(|count| _ = pieces.add("option").text(&count.to_string()));
        pieces.set_value(&finder.pieces.to_string());
        Markup::question().set_value(QUESTIONS[finder.question as usize].0);
        Markup::pattern().set_value(&finder.pattern);
        Markup::uses_hold().set_checked(finder.uses_hold);
        FinderSheet::default()
    }

    pub fn list_more(&mut self) -> Response<Command> {
        self.wanted += PAGE;
        Response::Handled
    }

    fn show_summary(&mut self, ui: &Ui, finder: &Finder) {
        let findings = finder.findings();
        Markup::additions().show(findings.is_some());
        Markup::add_fewest().show(finder.has_lines() && findings.is_some_and(|findings| findings.fewest > 0));
        let (failed, listed) = findings.map_or((0, &[][..]), |it| (it.total - it.solved, &it.failed));
        Markup::failures().show(failed > 0);
        Markup::failure_count().text(&ui.say(text::FINDER_FAILED.with([Message::number(failed)])));
        Markup::failed().text(&(listed.join(" ") + if listed.len() < failed as usize { " …" } else { "" }));
        Markup::solutions().clear();
        Markup::more_solutions().show(false);
        (self.listed, self.wanted) = (0, PAGE);
    }

    pub fn draw(&mut self, ui: &Ui, practice: &Practice) {
        let finder = &practice.finder;
        if self.status.changes_to(&[practice.revision, finder.revision]) {
            ui.write_status(&Markup::chance(), practice.finder_status().as_ref());
        }
        if self.question.changes_to(&finder.question) {
            Markup::lines_label().show(finder.question == Question::PerfectClears);
            Markup::pieces_label().show(matches!(finder.question, Question::Doubles | Question::Triples));
        }
        if self.progress.changes_to(&finder.progress()) {
            let percent = finder.progress();
            Markup::progress().show(percent.is_some()).set("value", &percent.unwrap_or(0).to_string());
            Markup::search().text(&ui.say(if percent.is_some() {
                text::REVIEW_CANCEL
            } else {
                text::FINDER_SEARCH
            }));
        }
        if self.revision.changes_to(&finder.revision) {
            self.show_summary(ui, finder);
        }
        let Some(findings) = finder.findings().filter(|_| finder.has_lines() && self.listed < self.wanted)
        else {
            return;
        };
        for (index, found) in findings.solutions.iter().enumerate().take(self.wanted).skip(self.listed) {
            let (tile, share) = (SolutionTile::add_to(ui, &Markup::solutions()), finder.share(found.queues));
            let name = text::FINDER_ADD.with([Message::number(index + 1), share.clone()]);
            tile.button().set("value", &index.to_string()).set("aria-label", &ui.say(name));
            tile.root.style("--rows", &found.picture.split('/').count().to_string());
            tile.root.toggle("data-fewest", index < findings.fewest);
            tile.share().text(&ui.say(share));
            tile.picture().set("data-picture", &found.picture);
            pictures::paint(ui, &tile.root);
        }
        self.listed = self.wanted;
        Markup::more_solutions().show(self.listed < findings.solutions.len());
    }
}
