//! The slide show's elements, and drawing a step in them.

use std::rc::Rc;

use tetris_app::context::study::{chapter_title, describe_task};
use tetris_core::Player;
use tetris_play::cells::{Cells, Style};
use tetris_play::words::{Catalog, Message, Text, text};
use tetris_study::slides::{Slide, Slides};
use tetris_study::{Chapter, Cursor, Pieces, Study};

use crate::platform::address;
use crate::platform::dom::{self, El};
use crate::platform::host::Host;

/// The piece in play, and five more.
const PIECES_SHOWN: usize = 6;
const LONGEST_CAPTION: usize = 40;

pub struct View {
    painter: Host,
    catalog: Rc<dyn Catalog>,
    /// The address's fragment, without its place.
    subject: String,
    root: El,
    sections: El,
    canvases: Vec<El>,
    pieces: El,
    comment: El,
    choices: El,
    /// The two buttons that turn the page, and the count between them.
    turns: [El; 3],
    link: El,
}

fn cells(slide: &Slide, rows: usize) -> Cells {
    let mut cells = Cells::default();
    cells.clear(slide.board.width(), rows);
    for (x, y) in (0..rows as i32).flat_map(|y| (0..slide.board.width() as i32).map(move |x| (x, y))) {
        cells.set(x, y, slide.board.cell(x, y), Style::Locked);
    }
    slide.piece.inspect(|piece| cells.add_piece(piece, Style::Bright));
    for (x, y) in slide.marks.iter().map(|&(x, y)| (x.into(), y.into())) {
        let piece = slide.piece.filter(|piece| piece.cells().any(|cell| cell == (x, y)));
        cells.set(x, y, piece.map(|piece| piece.kind()).or(slide.board.cell(x, y)), Style::Suggested);
    }
    cells
}

/// To step on from the start of a task would give its answer away.
pub fn is_puzzle(slides: &Slides) -> bool {
    slides.at().step == 0 && slides.chapter().is_some_and(|chapter| chapter.task.is_some())
}

/// A study's board keeps its size. A game's stack varies too much for that, so its board grows four rows at a time.
fn rows_shown(slides: &Slides, boards: &[Slide]) -> usize {
    let highest = boards.iter().map(Slide::height).max().unwrap_or(0);
    if slides.study().is_some() {
        slides.rows()
    } else {
        highest.max(1).next_multiple_of(4).min(slides.rows())
    }
}

fn name(seat: usize, player: &Player) -> Message {
    match player.bot {
        Some(level) => text::MATCH_BOT.with([Message::number(level)]),
        None if player.name.is_empty() => text::MATCH_PLAYER.with([Message::number(seat + 1)]),
        None => player.name.as_str().into(),
    }
}

/// A variation is called by its first comment, or else by its pieces, as far as its next choice.
fn caption(chapter: &Chapter, first: usize) -> Message {
    let choices = |index| chapter.children(index).count();
    let run = Vec::from_iter(
        chapter
            .subtree(first)
            .take(LONGEST_CAPTION)
            .take_while(|&index| index == first || choices(index - 1) == 1),
    );
    let steps = || run.iter().map(|&index| chapter.step(index));
    let letters: String =
        steps().filter_map(|step| step.piece).map(|pose| pose.piece.letter()).take(PIECES_SHOWN).collect();
    match (
        steps().map(|step| step.comment.trim()).find(|comment| !comment.is_empty()),
        choices(first + run.len() - 1),
    ) {
        (Some(words), _) if words.chars().nth(LONGEST_CAPTION).is_none() => words.into(),
        (Some(words), _) => words.chars().take(LONGEST_CAPTION).chain(['…']).collect::<String>().into(),
        _ if letters.is_empty() => text::SLIDES_VARIATION.into(),
        (None, 0 | 1) => letters.into(),
        (None, count) => text::SLIDES_WAYS.with([letters.into(), Message::number(count)]),
    }
}

impl View {
    pub fn new(root: &El, painter: Host, catalog: Rc<dyn Catalog>, slides: &Slides, fragment: &str) -> View {
        let say = |words: Message| words.say(&*catalog);
        let title = slides.study().map(|study| [&study.title, &study.chapters[0].title]);
        let title = title.into_iter().flatten().find(|title| !title.is_empty());
        let heading = root.add("h1").set("dir", "auto").text(title.map_or("Fangkuai", |title| title)).clone();
        if title.is_none() || slides.sections() > 1 {
            heading.set("class", "unseen");
        }
        let (sections, label) = (
            root.add("select"),
            if slides.study().is_some() { text::STUDY_CHAPTER } else { text::MATCH_ROUNDS },
        );
        sections.set("aria-label", &say(label.into())).show(slides.sections() > 1);
        for index in 0..slides.sections() {
            let round = || text::MATCH_ROUND.with([Message::number(index + 1)]);
            sections
                .add("option")
                .set("value", &index.to_string())
                .text(&say(slides.study().map_or_else(round, |study| chapter_title(study, index))));
        }
        let (body, footer) = (root.add("div"), root.add("footer"));
        let (boards, words) = (body.add("figure"), body.add("section"));
        let add_board = |seat: usize| {
            let place = boards.add("div");
            slides.players().get(seat).inspect(|player| _ = place.add("bdi").text(&say(name(seat, player))));
            place.add("div").set("class", "slot").add("canvas").set("role", "img").clone()
        };
        let add_turn = |offset: &str, sign: &str, label: Text| {
            footer
                .add("button")
                .set("data-turn", offset)
                .set("aria-label", &say(label.into()))
                .text(sign)
                .clone()
        };
        words.set("tabindex", "0").set("aria-label", &say(text::STUDY_COMMENT.into()));
        View {
            canvases: (0..slides.boards().len()).map(add_board).collect(),
            pieces: words.add("dl"),
            comment: words.add("p").set("dir", "auto").set("aria-live", "polite").clone(),
            choices: words.add("div"),
            turns: [
                add_turn("-1", "‹", text::PRACTICE_EARLIER),
                footer.add("output"),
                add_turn("1", "›", text::PRACTICE_LATER),
            ],
            link: footer.add("a").set("target", "_blank").set("rel", "noopener").clone(),
            subject: fragment.split('&').next().unwrap_or_default().to_owned(),
            root: root.clone(),
            sections,
            painter,
            catalog,
        }
    }

    fn say(&self, words: impl Into<Message>) -> String {
        words.into().say(&*self.catalog)
    }

    fn show_pieces(&self, Pieces { hold, queue }: &Pieces) {
        self.pieces.clear();
        for (title, pieces) in [(text::STAGE_HOLD, hold.as_slice()), (text::STAGE_NEXT, queue)] {
            if !pieces.is_empty() {
                self.pieces.add("dt").text(&self.say(title));
                let list = self.pieces.add("dd");
                for letter in pieces.iter().take(PIECES_SHOWN).map(|piece| piece.letter().to_string()) {
                    list.add("b").style("--brush", &["var(--piece-", &letter, ")"].concat()).text(&letter);
                }
            }
        }
    }

    fn show_choices(&self, chapter: &Chapter, step: usize) {
        let had_focus = self.choices.contains(&dom::focused());
        let choices: Vec<_> = chapter.children(step).collect();
        self.choices.clear();
        for &choice in choices.iter().filter(|_| choices.len() > 1 && (step > 0 || chapter.task.is_none())) {
            let words = self.say(caption(chapter, choice));
            self.choices.add("button").set("value", &choice.to_string()).set("dir", "auto").text(&words);
        }
        had_focus.then(|| self.turns[2].focus());
    }

    pub fn draw(&self, slides: &Slides) {
        let (at, line, boards) = (slides.at(), slides.line(), slides.boards());
        let rows = rows_shown(slides, &boards);
        for (canvas, slide) in self.canvases.iter().zip(&boards) {
            canvas.set("aria-label", &[self.say(text::STAGE_BOARD), slide.board.rows().join(" ")].join(" "));
            self.painter.paint(canvas, &cells(slide, rows));
        }
        let columns: usize = boards.iter().map(|slide| slide.board.width()).sum();
        let rows = rows + 2 * usize::from(!slides.players().is_empty());
        self.root.style("--columns", &columns.to_string()).style("--rows", &rows.to_string());
        self.sections.set_value(&at.chapter.to_string());

        let chapter = slides.chapter();
        let task = chapter.and_then(|chapter| chapter.task).filter(|_| at.step == 0);
        let task =
            task.map(|task| self.say(text::TASKS_TASK.with([describe_task(task)])) + " ").unwrap_or_default();
        self.comment.text(&(task + slides.comment()));
        self.root.toggle("data-words", chapter.is_some_and(Chapter::has_words));
        if let [slide] = &boards[..] {
            self.show_pieces(&slide.pieces);
        }
        chapter.inspect(|chapter| self.show_choices(chapter, at.step));

        // A game is counted in pieces, from none, and a study in pages.
        let (index, first) =
            (line.iter().position(|&step| step == at.step).unwrap_or(0), usize::from(chapter.is_some()));
        let [earlier, count, later] = &self.turns;
        count.text(&[index + first, line.len() - 1 + first].map(|number| number.to_string()).join("/"));
        earlier.set_flag("aria-disabled", index == 0);
        later.set_flag("aria-disabled", index + 1 == line.len());
        self.turns.iter().for_each(|part| _ = part.show(line.len() > 1 && !is_puzzle(slides)));

        let is_task = chapter.is_some_and(|chapter| chapter.task.is_some());
        let step = if is_task || at.step == line[0] { 0 } else { at.step };
        let end =
            [self.subject.as_str(), &Cursor { step, ..at }.suffix(), if is_task { Study::SOLVE } else { "" }];
        self.link.set("href", &address::link(None, &end.concat()));
        self.link.text(&self.say(if is_task { text::SLIDES_SOLVE } else { text::SLIDES_OPEN }));
    }
}
