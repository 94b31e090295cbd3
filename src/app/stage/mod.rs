//! The board and all that stands around it. Every screen that shows a game shows it here.

mod effects;
pub mod figures;
pub mod legend;

use tetris_core::{Action, Config, Cues, Lock, Mode, Ms, Piece, State};

use self::effects::Effects;
use self::figures::{Figure, FigureList};
use super::clock::Clock;
use super::context::Cx;
use super::dom::{El, el};
use super::session::Session;
use super::sound::Phrase;
use super::tally::Tally;
use super::text;
use crate::cells::{Cells, Style, sky_rows};

/// One number of a countdown.
pub const BEAT_MS: Ms = 400;
/// How often a running time is redrawn, which is most of what a game costs. It is prime, so that the last digits vary.
const CLOCK_REDRAW_MS: Ms = 97;
/// How long a piece is lit after it locks.
const GLOW_MS: Ms = 90;
/// A game with nothing due is still woken this often, so that a stall can be told from a wait.
const HEARTBEAT_MS: Ms = 250;

#[derive(Default)]
pub struct Stage {
    pub cells: Cells,
    boxes: Cells,
    board: El,
    next: El,
    hold: El,
    figures: FigureList,
    effects: Effects,
    beat: Ms,
    glow_ends: Option<Ms>,
}

/// Gives a board, and the canvases inside `element`, the look of a config.
pub fn dress(element: &El, config: &Config) {
    let rows = config.height() + sky_rows(config);
    let mut style = format!("--columns:{};--rows:{rows};--sky:{};", config.board().width(), sky_rows(config));
    for shape in config.setup().shapes.iter().flatten() {
        if let Some(color) = shape.color {
            style += &format!("--piece-{}:#{color:06x};", shape.kind);
        }
    }
    element.set("style", &style).toggle("data-flat", config.mode() == Mode::Pivot);
}

impl Stage {
    /// Lays the stage out for a game. Of the elements that have `data-for`, it shows those for one of `parts`.
    pub fn open(cx: &Cx, config: &Config, parts: &str, figures: &[Figure]) -> Stage {
        let (section, mode) = (el("#game"), config.mode());
        dress(&section, config);
        section.set("data-parts", parts).set("data-previews", &config.previews().to_string());
        for element in section.all("[data-for]") {
            element.show(
                element.attr("data-for").split(' ').any(|name| parts.split(' ').any(|part| part == name)),
            );
        }
        for button in section.all("[data-action]") {
            button.toggle(
                "disabled",
                !Action::parse(&button.attr("data-action")).is_ok_and(|action| mode.has(action)),
            );
        }
        el("#game h1").text(text::named("mode", mode.name()));
        el("#hold-box").show(mode.has(Action::Hold));
        el("#next-box").show(true);
        el("#countdown").text("");
        legend::show(cx, mode);
        cx.host.restyle();
        Stage {
            board: el("#board"),
            next: el("#next"),
            hold: el("#hold"),
            figures: FigureList::new(&el("#figures"), figures),
            effects: Effects::new(),
            ..Stage::default()
        }
    }

    /// Draws a game, with `marks` laid over the stack.
    pub fn draw(&mut self, cx: &Cx, state: &State, tally: &Tally, marks: &[(Piece, Style)]) {
        self.cells.draw_game(state, cx.settings.ghost);
        self.light_last_lock(state);
        #[cfg(feature = "full")]
        self.cells.add_marks(marks);
        if let Some(piece) = state.piece().filter(|_| !marks.is_empty()) {
            self.cells.add_piece(piece, Style::Falling);
        }
        self.draw_cells(cx, state, tally);
    }

    /// On the canvas, since an animation for every piece would cost as much as all the drawing.
    fn light_last_lock(&mut self, state: &State) {
        let is_in_place = |lock: &&Lock| {
            lock.piece.cells().all(|(x, y)| state.board().cell(x, y) == Some(lock.piece.kind()))
        };
        let is_fresh =
            |lock: &&Lock| lock.rows == 0 && state.is_playing() && state.time() < lock.time + GLOW_MS;
        let lock = state.last_lock().filter(is_fresh).filter(is_in_place);
        self.glow_ends = lock.map(|lock| lock.time + GLOW_MS);
        lock.into_iter().for_each(|lock| self.cells.add_piece(&lock.piece, Style::Bright));
    }

    /// Draws `cells` as they are, and all around them from the game.
    pub fn draw_cells(&mut self, cx: &Cx, state: &State, tally: &Tally) {
        cx.host.paint(&self.board, &self.cells);
        self.boxes.draw_next(state);
        cx.host.paint(&self.next, &self.boxes);
        if let Some(modern) = state.modern() {
            let style = if modern.can_hold() { Style::Falling } else { Style::Faded };
            self.boxes.draw_boxes(state.config(), 1, &mut modern.hold().into_iter(), style);
            cx.host.paint(&self.hold, &self.boxes);
        }
        self.figures.update(state, tally);
        self.effects.show_pressure(state);
    }

    /// Sounds and shows what has happened since the last call. Call it after drawing.
    pub fn react(&mut self, cx: &Cx, state: &State, cues: Cues) {
        self.effects.react(cx, state, cues);
    }

    /// After a jump, the latest lock is not news.
    #[cfg(feature = "full")]
    pub fn forget_locks(&mut self) {
        self.effects.pieces = None;
    }

    /// Draws a game in play, and returns when to draw it again.
    pub fn play(&mut self, cx: &Cx, session: &mut Session, marks: &[(Piece, Style)]) -> Option<f64> {
        let cues = session.game.take_cues();
        let state = session.game.state();
        self.draw(cx, state, &session.tally, marks);
        self.react(cx, state, cues);
        self.pace(cx, &session.clock, state.next_due())
    }

    /// Shows the countdown, and returns the page's time of the next thing worth drawing.
    pub fn pace(&mut self, cx: &Cx, clock: &Clock, due: Option<Ms>) -> Option<f64> {
        let beat = clock.countdown().unwrap_or(0).div_ceil(BEAT_MS);
        if std::mem::replace(&mut self.beat, beat) != beat {
            let countdown = el("#countdown");
            countdown.text("");
            if beat > 0 {
                countdown.add("b").text(&beat.to_string());
            }
            cx.sound.play_raised(Phrase::COUNT, if beat == 0 { 5 } else { 0 });
        }
        if beat > 0 {
            return Some(clock.page_time(clock.time())? - f64::from((beat - 1) * BEAT_MS));
        }
        if clock.time() >= self.figures.time_due {
            self.figures.time_due = clock.time() + CLOCK_REDRAW_MS;
        }
        let redraw = match self.glow_ends.take() {
            _ if self.figures.has_running_time() => self.figures.time_due,
            Some(time) => time,
            None => clock.time() + HEARTBEAT_MS,
        };
        clock.page_time(due.map_or(redraw, |due| due.min(redraw)))
    }
}
