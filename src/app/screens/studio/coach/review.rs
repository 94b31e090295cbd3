//! The review of a game: a grade for each piece as it comes from the worker, and the better move.

use tetris_bot::review::{Grade, Review};
use tetris_core::{Action, Playback, Replay, State};

use crate::app::context::Cx;
use crate::app::dom::{El, el};
use crate::app::input::Control;
use crate::app::route::{Page, Route};
use crate::app::screens::Screen;
use crate::app::screens::studio::practice;
use crate::app::screens::studio::query::{self, Query};
use crate::app::stage::Stage;
use crate::app::stage::figures::Figure;
use crate::app::storage::coach::{Coach, Puzzle};
use crate::app::tally::Tally;
use crate::app::text;
use crate::cells::Style;
use crate::engine::Ask;
use crate::engine::wire::Graded;
use crate::js::Js;

/// In a longer game, a bar of the graph stands for the worst of several pieces.
const MOST_BARS: usize = 200;
/// The loss that fills the graph's height.
const TALLEST_LOSS: u32 = 600;
/// How many moves of the better line are drawn, the better move included.
const LINE_SHOWN: usize = 4;

pub struct ReviewScreen {
    playback: Playback,
    pieces: usize,
    moves: Vec<Graded>,
    /// Those not yet handed to storage.
    new_puzzles: Vec<Puzzle>,
    shown: usize,
    /// Until the player picks a move, the view goes to the worst one found.
    follows_worst: bool,
    query: Query,
    stage: Stage,
}

fn panel() -> El {
    el("#review")
}

fn grade_title(grade: Grade) -> &'static str {
    text::named("grade", grade.name())
}

impl ReviewScreen {
    pub fn new(replay: Replay) -> Result<ReviewScreen, String> {
        let mode = replay.config().mode();
        if !Review::knows(mode) {
            return Err(text::fill("review.none", &[&text::named("mode", mode.name())]));
        }
        let mut playback = Playback::new(replay);
        playback.seek(playback.replay().end());
        let pieces = playback.state().pieces() as usize;
        playback.seek_piece(0);
        let (query, stage) = (Query::default(), Stage::default());
        Ok(ReviewScreen {
            playback,
            pieces,
            moves: Vec::new(),
            new_puzzles: Vec::new(),
            shown: 0,
            follows_worst: true,
            query,
            stage,
        })
    }

    fn add(&mut self, graded: Graded) {
        if !graded.solutions.is_empty() {
            self.playback.seek_piece(self.moves.len() as u32);
            self.new_puzzles.extend(make_puzzle(self.playback.state(), &graded));
        }
        if self.follows_worst {
            self.shown = graded.worst.first().map_or(0, |&index| index as usize);
        }
        self.moves.push(graded);
        self.show_bar(self.moves.len() - 1);
    }

    fn pieces_a_bar(&self) -> usize {
        self.pieces.div_ceil(MOST_BARS).max(1)
    }

    fn show_bar(&self, index: usize) {
        let (bars, first) = (panel().find(".bars"), index - index % self.pieces_a_bar());
        let loss = self.moves[first..=index].iter().map(|graded| graded.loss).max().unwrap_or(0);
        let bar = if index == first { bars.add("i") } else { bars.find("i:last-child") };
        bar.set("data-grade", Grade::of(loss).name())
            .style("--loss", &(loss.min(TALLEST_LOSS) * 100 / TALLEST_LOSS).to_string());
    }

    fn count(&self, is_counted: impl Fn(Grade) -> bool) -> usize {
        self.moves.iter().filter(|graded| is_counted(Grade::of(graded.loss))).count()
    }

    fn show_summary(&self) {
        let (panel, latest) = (panel(), self.moves.last());
        let accuracy = latest.map(|latest| format!("{}.{}%", latest.accuracy / 10, latest.accuracy % 10));
        panel.find(".accuracy").text(accuracy.as_deref().unwrap_or("–"));
        panel
            .find("progress")
            .show(self.moves.len() < self.pieces)
            .set("value", &self.moves.len().to_string());
        panel.find("[data-do=cancel]").show(self.query.is_waiting());
        let mistakes = self.count(Grade::is_mistake);
        panel.find("[data-do=retry]").show(mistakes > 0).text(&text::fill("review.retry", &[&mistakes]));
        for (count, grade) in panel.all(".grades dd").iter().zip(Grade::ALL) {
            count.text(&self.count(|other| other == grade).to_string());
        }
        let worst = latest.map_or(&[][..], |latest| &latest.worst);
        for (place, button) in panel.all(".worst button").iter().enumerate() {
            button.show(place < worst.len());
            if let Some((index, graded)) =
                worst.get(place).and_then(|&index| Some((index, self.moves.get(index as usize)?)))
            {
                button.set("value", &index.to_string()).set("data-grade", Grade::of(graded.loss).name());
                button.text(&text::fill("review.worst", &[&(index + 1)]));
            }
        }
    }

    fn show_move(&mut self) {
        self.playback.seek_piece(self.shown as u32);
        let (panel, graded) = (panel(), self.moves.get(self.shown));
        let grade = graded.map(|graded| Grade::of(graded.loss));
        let verdict = match grade {
            Some(grade) => text::fill("review.move", &[&(self.shown + 1), &grade_title(grade)]),
            None if self.pieces == 0 => text::t("review.empty").to_owned(),
            None => {
                text::t(if self.query.is_waiting() { "engine.thinking" } else { "review.stopped" }).to_owned()
            }
        };
        panel.find(".verdict").set("data-grade", grade.map_or("", Grade::name)).text(&verdict);
        panel.find("[name=move]").set_value(&(self.shown + 1).to_string()).set("aria-valuetext", &verdict);
        panel.find(".bars").style("--at", &((self.shown * 1000 + 500) / self.pieces.max(1)).to_string());
        let reasons = panel.find(".reasons");
        reasons.text("");
        let Some(graded) = graded else { return };
        graded.reasons.iter().for_each(|key| _ = reasons.add("li").text(text::named("reason", key)));
        let (best, in_play) =
            (graded.line[0].kind(), self.playback.state().piece().map(|piece| piece.kind()));
        if best != graded.played.kind() {
            let advice = if in_play == Some(best) { "review.unheld" } else { "review.held" };
            reasons.add("li").text(&text::fill(advice, &[&best.letter()]));
        }
    }

    fn pick(&mut self, index: usize) {
        self.shown = index.min(self.moves.len().saturating_sub(1));
        self.follows_worst = false;
        self.show_move();
    }

    fn step(&mut self, is_forward: bool) {
        self.pick(if is_forward { self.shown + 1 } else { self.shown.saturating_sub(1) });
    }

    fn keep_puzzles(&mut self, cx: &Cx) {
        let puzzles = std::mem::take(&mut self.new_puzzles);
        if !puzzles.is_empty() {
            cx.store.update(&|coach: &mut Coach| puzzles.iter().for_each(|puzzle| coach.keep(puzzle)));
        }
    }

    fn ask_for_next(&mut self, cx: &Cx, details: Js) {
        if self.moves.len() < self.pieces {
            self.query.ask(cx, Ask::Review, details.with("index", self.moves.len() as u32));
        } else {
            self.keep_puzzles(cx);
        }
    }
}

fn make_puzzle(state: &State, graded: &Graded) -> Option<Puzzle> {
    let setup = state.puzzle_setup()?;
    let (played, solutions) = (graded.played, graded.solutions.clone());
    Some(Puzzle { position: setup.validate().ok()?, mode: state.config().mode(), played, solutions })
}

impl Screen for ReviewScreen {
    fn show(&mut self, cx: &mut Cx) {
        let panel = panel();
        self.stage = Stage::open(
            cx,
            self.playback.replay().config(),
            "review",
            &[Figure::Score, Figure::Lines, Figure::Time],
        );
        panel.find("progress").set("max", &self.pieces.to_string());
        panel.find("[name=move]").set("max", &self.pieces.max(1).to_string());
        panel.find(".bars").text("").style("--bars", &self.pieces.div_ceil(self.pieces_a_bar()).to_string());
        (0..self.moves.len()).for_each(|index| self.show_bar(index));
        let grades = panel.find(".grades");
        grades.text("");
        for grade in Grade::ALL {
            let row = grades.add("div");
            row.set("data-grade", grade.name()).add("dt").text(grade_title(grade));
            row.add("dd");
        }
        if self.moves.is_empty() || self.query.is_waiting() {
            self.ask_for_next(cx, query::about(self.playback.replay()));
        }
        self.show_summary();
        self.show_move();
    }

    fn draw(&mut self, cx: &mut Cx) -> Option<f64> {
        let state = self.playback.state();
        self.stage.cells.draw_game(state, false);
        if let Some(graded) = self.moves.get(self.shown) {
            let mut marks =
                super::mark_line(state.board(), &graded.line[..graded.line.len().min(LINE_SHOWN)]);
            if graded.played.sorted_cells() != graded.line[0].sorted_cells() {
                // Over the faint moves, and under the better one.
                marks.insert(1, (graded.played, Style::Crossed));
            }
            self.stage.cells.add_marks(&marks);
        }
        self.stage.draw_cells(cx, state, &Tally::default());
        None
    }

    fn is_still(&self) -> bool {
        true
    }

    fn state(&self) -> Option<&State> {
        Some(self.playback.state())
    }

    fn takes(&self, _cx: &Cx, control: Control) -> bool {
        super::is_steering(control, &[Action::Left, Action::Right])
    }

    fn act(&mut self, _cx: &mut Cx, action: Action, pressed: bool) {
        if pressed && action.direction().is_some() {
            self.step(action == Action::Right);
        }
    }

    fn command(&mut self, cx: &mut Cx, name: &str, button: &El) {
        match name {
            "previous" | "next" => self.step(name == "next"),
            "pick" => self.pick(button.value().parse().unwrap_or(0)),
            "practise" => practice::open_position(cx, self.playback.state()),
            "retry" => {
                self.keep_puzzles(cx);
                cx.open(Route::with_text(
                    Page::Puzzles,
                    &self.playback.replay().config().setup().seed.to_string(),
                ));
            }
            "cancel" => {
                self.query.cancel();
                self.keep_puzzles(cx);
                self.show_summary();
                self.show_move();
            }
            _ => {}
        }
    }

    fn edit(&mut self, _cx: &mut Cx, field: &El, _is_final: bool) {
        self.pick(field.value().parse().unwrap_or(1usize).saturating_sub(1));
    }

    fn hear(&mut self, cx: &mut Cx, kind: &str, value: Js) {
        let was_on = (self.shown, self.shown < self.moves.len());
        if let Some(graded) = self.query.hear(kind, &value).as_ref().and_then(Graded::read) {
            self.add(graded);
            self.ask_for_next(cx, Js::object());
        }
        self.show_summary();
        // Rewriting the same verdict would have a screen reader say it again.
        if was_on == (self.shown, true) {
            self.playback.seek_piece(self.shown as u32)
        } else {
            self.show_move()
        }
    }

    fn suspend(&mut self, cx: &mut Cx) {
        self.keep_puzzles(cx);
    }
}
