//! A list of the figures that players watch.

use tetris_core::State;
use tetris_play::game::Tally;
use tetris_play::game::figures::Figure;
use tetris_play::model::Model;

use crate::platform::dom::El;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;

struct Row {
    figure: Figure,
    element: El,
    value: Shown<Option<u64>>,
    length: Shown<usize>,
}

/// It fills a `<dl>`, and touches the page only where a value has changed.
pub struct FigureList(Vec<Row>);

impl FigureList {
    pub fn mount(ui: &Ui<impl Model>, list: &El, figures: &[Figure]) -> FigureList {
        list.clear();
        let add_row = |&figure: &Figure| {
            let row = list.add("div");
            row.set("data-figure", figure.name).add("dt").text(&ui.say(figure.title));
            let element = row.add("dd");
            element.text("–");
            Row { figure, element, value: Shown::default(), length: Shown::default() }
        };
        FigureList(figures.iter().map(add_row).collect())
    }

    /// Without `with_time`, the figures that change with time alone are left as they stand.
    pub fn update(&mut self, ui: &Ui<impl Model>, state: &State, tally: &Tally, with_time: bool) {
        for row in self.0.iter_mut().filter(|row| with_time || !row.figure.runs) {
            let value = row.figure.measure(state, tally);
            if row.value.changes_to(&value) {
                let text = ui.say(row.figure.describe(value));
                row.element.rewrite(&text);
                // The style sheet shrinks a long number to fit.
                if row.length.changes_to(&text.chars().count()) {
                    row.element.style("--length", &text.chars().count().to_string());
                }
            }
        }
    }

    pub fn has_running_time(&self) -> bool {
        self.0.iter().any(|row| row.figure.runs)
    }
}
