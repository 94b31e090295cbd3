//! The review of a game: its graph of losses, and one move on the board.

use tetris_app::screens::review::{Command, Review, Side, comments};
use tetris_app::stats::figure_rows;
use tetris_bot::classic::Hands;
use tetris_coach::review::Grade;
use tetris_play::game::{Tally, figures};
use tetris_play::words::{Message, text};

use super::markup::review::{Button, Field, Markup};
use crate::platform::dom::El;
use crate::ui::components::panel::PanelPages;
use crate::ui::components::rivals;
use crate::ui::components::side_board::SideBoard;
use crate::ui::components::stage::{self, Part, Stage};
use crate::ui::output::Ui;
use crate::ui::program::Input;
use crate::ui::shown::Shown;
use crate::ui::view::{Edit, Response, View};

/// In a longer game, a bar of the graph stands for the worst of several pieces.
const MOST_BARS: usize = 200;
/// The loss that fills the graph's height.
const TALLEST_LOSS: u32 = 600;

/// A piece that took this many times the usual fills the graph of times.
const TALLEST_TIME: u64 = 4;

pub struct ReviewView {
    stage: Stage,
    rival: Option<SideBoard>,
    pages: PanelPages,
    /// Each grade has an element that shows how many moves got it.
    counts: Vec<El>,
    /// How many moves the graph has.
    graphed: usize,
    /// How many are graded, whether more are coming, and how many can be retried.
    progress: Shown<(usize, bool, usize)>,
    /// Rewriting the same verdict would have a screen reader say it again.
    verdict: Shown<(Message, Option<Hands>)>,
}

fn pieces_a_bar(review: &Review) -> usize {
    review.pieces.div_ceil(MOST_BARS).max(1)
}

impl ReviewView {
    fn extend_graph(&mut self, review: &Review) {
        // A review that the engine has had to start again starts its graph again.
        if review.moves.len() < self.graphed {
            Markup::bars().clear();
            self.graphed = 0;
        }
        for index in self.graphed..review.moves.len() {
            let (bars, first) = (Markup::bars(), index - index % pieces_a_bar(review));
            let loss = review.moves[first..=index].iter().map(|graded| graded.loss).max().unwrap_or(0);
            let bar = bars.last_child().filter(|_| index > first).unwrap_or_else(|| bars.add("i"));
            let height = loss.min(TALLEST_LOSS) * 100 / TALLEST_LOSS;
            bar.set("data-grade", Grade::of(loss).name()).style("--loss", &height.to_string());
        }
        self.graphed = review.moves.len();
    }

    fn show_summary(&self, ui: &Ui, review: &Review) {
        let (latest, graded) = (review.moves.last(), review.moves.len());
        let accuracy = latest.map(|latest| ui.say(figure_rows::percent(latest.accuracy)));
        Markup::accuracy().text(accuracy.as_deref().unwrap_or("–"));
        Markup::progress().show(graded < review.pieces).set("value", &graded.to_string());
        let partial = text::REVIEW_PARTIAL.with([Message::number(graded), Message::number(review.pieces)]);
        Markup::summary().text(&ui.say(if review.is_complete() {
            text::REVIEW_ACCURACY.into()
        } else {
            partial
        }));
        Markup::go_on().show(!review.is_complete() && !review.is_grading());
        Markup::cancel().show(review.is_grading());
        Markup::hands()
            .show(review.hands.is_some())
            .set_value(&review.hands.map(|hands| hands.to_string()).unwrap_or_default());
        let mistakes = review.puzzles.len();
        let retry = text::REVIEW_RETRY.with([Message::number(mistakes)]);
        Markup::retry().show(mistakes > 0).text(&ui.say(retry));
        for (count, grade) in self.counts.iter().zip(Grade::ALL) {
            count.text(&review.count(|other| other == grade).to_string());
        }
        for (place, button) in Markup::worst().iter().enumerate() {
            let index = latest.and_then(|latest| latest.worst.get(place)).map(|&index| index as usize);
            button.show(index.is_some());
            if let Some((index, graded)) = index.and_then(|index| Some((index, review.moves.get(index)?))) {
                button.set("value", &index.to_string()).set("data-grade", graded.grade().name());
                button.text(&ui.say(text::REVIEW_WORST.with([Message::number(index + 1)])));
            }
        }
    }

    fn show_advice(&self, ui: &Ui, review: &Review) {
        let advice = review.advice();
        ui.write(&Markup::opening(), review.note().as_ref());
        Markup::panel().toggle("data-advice", advice.is_some());
        Markup::grades().show(advice.is_none());
        Markup::advice().show(advice.is_some());
        let Some(habits) = advice else { return };
        Markup::encouragement().text(&ui.say(comments::encouragement(&review.moves)));
        for (index, (button, words)) in Markup::lessons().iter().zip(Markup::habits()).enumerate() {
            button.show(index < habits.len());
            if let Some(habit) = habits.get(index) {
                button.set("value", habit.lesson().unwrap_or_default());
                words.text(&ui.say(habit.advice()));
            }
        }
        if review.is_untouched() {
            self.pages.show_second(true);
        }
    }
}

/// Hangs a bar under each of the graph's, for the time that its piece took.
fn show_times(review: &Review) {
    let times = Markup::times().show(!review.turns.is_empty()).clear().clone();
    let usual = review.turns.last().map_or(0, |last| u64::from(last.time) / review.turns.len() as u64);
    for turn in review
        .turns
        .chunks(pieces_a_bar(review))
        .filter_map(|turns| turns.iter().max_by_key(|turn| turn.duration()))
    {
        let height = (u64::from(turn.duration()) * 100 / (TALLEST_TIME * usual).max(1)).min(100);
        times.add("i").toggle("data-threat", turn.waiting > 0).style("--time", &height.to_string());
    }
}

fn list_hands(ui: &Ui) {
    let list = Markup::hands();
    list.clear();
    for hands in [Hands::Das].into_iter().chain((Hands::TAPS.min..=Hands::TAPS.max).map(Hands::Taps)) {
        list.add("option").set("value", &hands.to_string()).text(&ui.say(comments::describe_hands(hands)));
    }
}

fn show_lines(ui: &Ui, review: &Review) {
    let outcomes = review.outcomes();
    Markup::lines().show(outcomes.is_some());
    let lines = [
        (Side::Played, Markup::played(), Markup::played_outcome()),
        (Side::Better, Markup::better(), Markup::better_outcome()),
    ];
    for ((side, button, words), outcome) in lines.into_iter().zip(outcomes.into_iter().flatten()) {
        button.set_flag("aria-pressed", review.preview.as_ref().is_some_and(|preview| preview.side == side));
        words.text(&ui.say(outcome));
    }
    Markup::try_move().show(review.graded().is_some());
}

fn show_move(ui: &Ui, review: &Review) {
    let verdict = ui.say(review.verdict());
    let grade =
        review.graded().filter(|_| review.preview.is_none()).map_or("", |graded| graded.grade().name());
    Markup::verdict().set("data-grade", grade).text(&verdict);
    Markup::slider().set_value(&(review.shown + 1).to_string()).set("aria-valuetext", &verdict);
    let thousandths = (review.shown * 1000 + 500) / review.pieces.max(1);
    Markup::bars().style("--at", &thousandths.to_string());
    ui.write(&Markup::stakes(), review.stakes().as_ref());
    let reasons = Markup::reasons();
    reasons.clear();
    for reason in review.reasons() {
        reasons.add("li").text(&ui.say(reason));
    }
}

impl View for ReviewView {
    type Screen = Review;
    type Markup = Markup;

    fn mount(ui: &Ui, review: &Review) -> ReviewView {
        let pages = PanelPages { panel: Markup::panel(), button: Markup::more() };
        pages.show_second(false);
        Markup::progress().set("max", &review.pieces.to_string());
        Markup::slider().set("max", &review.pieces.max(1).to_string());
        Markup::bars().clear().style("--bars", &review.pieces.div_ceil(pieces_a_bar(review)).to_string());
        let grades = Markup::grades();
        grades.clear();
        let mut counts = Vec::new();
        for grade in Grade::ALL {
            let row = grades.add("div");
            row.set("data-grade", grade.name()).add("dt").text(&ui.say(review.grade_title(grade)));
            counts.push(row.add("dd"));
        }
        let config = review.state().config();
        let parts = if review.rival.is_some() { &[Part::Review, Part::Rival][..] } else { &[Part::Review] };
        let stage = Stage::mount(ui, config, parts, figures::in_review(config));
        let rival = review
            .rival
            .as_ref()
            .map(|(name, game)| rivals::mount_side(ui, name.clone(), game.state().config()));
        list_hands(ui);
        Markup::add_to_study().show(review.state().modern().is_some());
        show_times(review);
        if let Some(caption) = &review.caption {
            stage::show_name(ui, caption.clone());
        }
        ReviewView {
            stage,
            rival,
            pages,
            counts,
            graphed: 0,
            progress: Shown::default(),
            verdict: Shown::default(),
        }
    }

    fn draw(&mut self, ui: &Ui, review: &Review) -> Option<f64> {
        let (cells, state) = (&mut self.stage.board.cells, review.state());
        match &review.preview {
            Some(preview) => cells.draw_stack(state.config(), &preview.board(state.board())),
            None => cells.draw_game(state, false),
        }
        self.stage.board.incoming = review.preview.as_ref().and_then(|preview| preview.incoming());
        self.stage.board.cells.add_marks(&review.marks());
        self.stage.draw(ui, review.state(), &Tally::default(), true);
        if let Some((board, (_, game))) = self.rival.as_mut().zip(review.rival.as_ref()) {
            board.draw(ui, game.state());
        }
        if self.progress.changes_to(&(review.moves.len(), review.is_grading(), review.puzzles.len())) {
            self.extend_graph(review);
            self.show_summary(ui, review);
            self.show_advice(ui, review);
        }
        if self.verdict.changes_to(&(review.verdict(), review.hands)) {
            show_move(ui, review);
            show_lines(ui, review);
        }
        review.preview.as_ref()?.due
    }

    fn press(&mut self, _ui: &Ui, _review: &Review, button: Button, element: &El) -> Response<Command> {
        match button {
            Button::More => return self.pages.turn(),
            Button::Previous => Some(Command::Previous),
            Button::Next => Some(Command::Next),
            Button::Pick => {
                self.pages.show_second(false);
                element.value().parse().ok().map(Command::Pick)
            }
            Button::Walk if *element == Markup::played() => Some(Command::Preview(Side::Played)),
            Button::Walk => Some(Command::Preview(Side::Better)),
            Button::Try => Some(Command::Try),
            Button::AddToStudy => Some(Command::AddToStudy),
            Button::Practise => Some(Command::Practise),
            Button::Retry => Some(Command::Retry),
            Button::Cancel => Some(Command::Stop),
            Button::GoOn => Some(Command::GoOn),
        }
        .into()
    }

    fn edit(&mut self, _ui: &Ui, _review: &Review, field: Field, edit: &Edit) -> Response<Command> {
        match field {
            Field::Hands => {
                edit.element.value().parse().ok().filter(|_| edit.is_final).map(Command::SetHands).into()
            }
            Field::Move => {
                self.verdict.forget();
                let number: Option<usize> = edit.element.value().parse().ok();
                number.map(|number| Command::Pick(number.saturating_sub(1))).into()
            }
        }
    }

    fn respond(&mut self, _ui: &Ui, _review: &Review, input: &Input) -> Response<Command> {
        match input {
            Input::Key("Escape") => self.pages.escape(),
            _ => Response::Ignored,
        }
    }
}
