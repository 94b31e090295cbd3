//! A board, in any element: its canvas, the effects over it, and the signs of pressure around it.

use tetris_core::{Config, Mode, OwnShapes, State};
use tetris_play::cells::{Cells, sky_rows};
use tetris_play::game::figures::charge;
use tetris_play::game::{BoardEvents, Landing, LastSeen};
use tetris_play::input::gesture::Point;
use tetris_play::model::Model;
use tetris_play::words::Text;

use super::markup::board::Well;
use crate::platform::dom::El;
use crate::ui::output::Ui;
use crate::ui::shown::Shown;

/// The stack is in danger within this many rows of the top.
const DANGER_ROWS: usize = 4;

pub struct BoardView {
    /// What [`BoardView::paint`] shows.
    pub cells: Cells,
    /// The waiting garbage to show in place of the game's own.
    pub incoming: Option<u32>,
    /// This is the element around the canvas, over which a view may lay words of its own.
    pub well: El,
    canvas: El,
    /// Whether the game goes on and its stack is in danger, the rows of garbage that are waiting, and those
    /// of its own charge.
    pressure: Shown<(bool, bool, usize, usize)>,
    /// This is compared with the game to tell what has happened since it was last shown.
    last_shown: Option<LastSeen>,
    /// The element whose canvases take their colours from the level in Classic, and the level that they have.
    pub frame: El,
    level: Shown<u32>,
}

/// Tells the style sheet, and the painter of the canvases inside `element`, a config's size and colours.
pub fn apply_config(element: &El, config: &Config) {
    let (columns, sky) = (config.board().width(), sky_rows(config));
    let mut style = format!("--columns:{columns};--rows:{};--sky:{sky};", config.height() + sky);
    for shape in config.setup().shapes.iter().flat_map(OwnShapes::setups) {
        if let Some(color) = shape.color {
            style += &format!("--piece-{}:#{color:06x};", shape.kind);
        }
    }
    element
        .set("style", &style)
        .toggle("data-tones", false)
        .toggle("data-flat", config.mode() == Mode::Pivot);
}

impl BoardView {
    /// The board fills `slot`, an element of the class `slot` to which the style sheet gives a size.
    pub fn mount(ui: &Ui<impl Model>, slot: &El, config: &Config, label: Text) -> BoardView {
        apply_config(slot, config);
        // The stage has a well in its markup, and any other slot keeps the one that it was first given.
        let well = slot.first_child().unwrap_or_else(|| Well::add_to(ui, slot).root);
        let canvas = well.canvas();
        canvas.set("aria-label", &ui.say(label));
        BoardView {
            cells: Cells::default(),
            incoming: None,
            well,
            canvas,
            pressure: Shown::default(),
            last_shown: None,
            frame: slot.clone(),
            level: Shown::default(),
        }
    }

    pub fn paint(&self, ui: &Ui<impl Model>) {
        ui.host.paint(&self.canvas, &self.cells);
    }

    pub fn draw_game(&mut self, ui: &Ui<impl Model>, state: &State, with_ghost: bool) {
        self.show_level(ui, state);
        self.cells.draw_game(state, with_ghost);
        self.paint(ui);
        self.show_pressure(state);
        let events = self.last_shown.map(|before| before.events_since(state)).unwrap_or_default();
        self.show_landing(ui, &events, state);
    }

    pub fn show_level(&mut self, ui: &Ui<impl Model>, state: &State) {
        if state.classic().is_some() && self.level.changes_to(&state.level()) {
            self.frame.set("data-tones", &(state.level() % 10).to_string());
            ui.host.restyle();
        }
    }

    pub fn show_pressure(&mut self, state: &State) {
        let height = state.config().height();
        let incoming = self.incoming.or(state.modern().map(|modern| modern.incoming())).unwrap_or(0) as usize;
        let is_in_danger = state.board().stack_height() + incoming + DANGER_ROWS > height;
        let charge = charge(state) as usize;
        if self.pressure.changes_to(&(state.is_playing(), is_in_danger, incoming, charge)) {
            self.well
                .toggle("data-out", !state.is_playing())
                .toggle("data-danger", is_in_danger)
                .toggle("data-charged", charge > 0)
                .style("--incoming", &incoming.min(height).to_string())
                .style("--charge", &charge.min(height).to_string());
        }
    }

    /// Compares the game with how it was last seen, for the lock that is among the events if one is.
    pub fn landing<'a>(&mut self, events: &BoardEvents, state: &'a State) -> Option<Landing<'a>> {
        let now = LastSeen::of(state);
        Landing::of(events, self.last_shown.replace(now).unwrap_or(now), state)
    }

    /// Shows the lock that is among the events, if one is. Call it after every paint of a game in play.
    pub fn show_landing<'a>(
        &mut self,
        ui: &Ui<impl Model>,
        events: &BoardEvents,
        state: &'a State,
    ) -> Option<Landing<'a>> {
        let landing = self.landing(events, state)?;
        if let Some(picture) = landing.picture(ui.effects) {
            ui.host.land(&self.canvas, &picture);
        }
        Some(landing)
    }

    /// Returns the cell under a point of the page, if it is on the board.
    pub fn cell_under(&self, point: Point) -> Option<(i32, i32)> {
        let rect = self.canvas.rect();
        let (across, up) = ((point.x - rect.left) / rect.width, 1.0 - (point.y - rect.top) / rect.height);
        let cell = ((across * self.cells.columns as f64) as i32, (up * self.cells.rows() as f64) as i32);
        ((0.0..1.0).contains(&across) && (0.0..1.0).contains(&up)).then_some(cell)
    }
}
