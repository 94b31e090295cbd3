//! The board in the middle of the screen and all that stands around it, for every screen that shows a game.

mod figures;
pub mod legend;
mod overlays;

use tetris_core::{Action, Config, Lock, Mode, Ms, State};
use tetris_play::cells::{Cells, Mark, Style};
use tetris_play::game::figures::Figure;
use tetris_play::game::{BEAT_MS, Clock, Landing, Match, Tally};
use tetris_play::input::Control;
use tetris_play::model::Model;
use tetris_play::settings::Effects;
use tetris_play::sound::Sound;
use tetris_play::words::{Message, text};

pub use self::figures::FigureList;
pub use self::overlays::{call_out, show_banner, show_focus, show_pause};
use super::board::{self, BoardView};
pub use super::markup::game::Markup as GameMarkup;
use crate::platform::dom::El;
use crate::ui::markup::{self, queries};
use crate::ui::output::Ui;

/// Rewriting a running time is most of what a game costs. After the first of these it is done along with
/// anything else that is drawn, and after the second by itself. They are prime, so that the last digits vary.
const CLOCK_REDRAW_MS: (Ms, Ms) = (79, 101);
/// With effects off, the digits flicker less.
const CALM_CLOCK_REDRAW_MS: (Ms, Ms) = (241, 331);
/// How long a piece is lit after it locks.
const GLOW_MS: Ms = 90;
/// A game with nothing due is still woken this often, so that a stall can be told from a wait.
const HEARTBEAT_MS: Ms = 250;

/// The markup says, with `data-for`, which of these each optional element belongs to.
#[derive(Clone, Copy)]
pub enum Part {
    Solo,
    /// The player has on-screen buttons.
    Controls,
    Pausing,
    Hint,
    Rival,
    Viewer,
    Review,
    Room,
    /// A lesson or a trainer, which has nothing to lose by being left.
    Training,
}

pub struct Stage {
    pub board: BoardView,
    /// How many next pieces are shown, at most.
    pub previews: usize,
    boxes: Cells,
    next: El,
    hold: El,
    figures: FigureList,
    /// The number that the countdown shows, or 0.
    beat: u32,
    /// The game's time when its running figures were last written.
    time_shown: Option<Ms>,
}

/// Returns the piece that has just locked, while it is lit. That is done on the canvas, since an animation
/// for every piece would cost as much as all the drawing.
fn glowing<'a>(ui: &Ui<impl Model>, state: &'a State) -> Option<&'a Lock> {
    let is_fresh = |lock: &&Lock| lock.rows == 0 && state.is_playing() && state.time() < lock.time + GLOW_MS;
    let is_in_place =
        |lock: &&Lock| lock.piece.cells().all(|(x, y)| state.board().cell(x, y) == Some(lock.piece.kind()));
    state.last_lock().filter(|_| ui.effects != Effects::Off).filter(is_fresh).filter(is_in_place)
}

/// Gives the keyboard to the game.
pub fn focus() {
    GameMarkup::stage().focus();
}

/// Puts a player's name where the mode's would be. It is isolated, since it may run from right to left.
pub fn show_name(ui: &Ui<impl Model>, name: Message) {
    GameMarkup::title().clear().add("bdi").text(&ui.say(name));
}

fn show_controls(ui: &Ui<impl Model>, section: &El, mode: Mode, has_hints: bool) {
    for button in queries::action_buttons(section) {
        button.show(Action::parse(&button.attr("data-action")).is_ok_and(|action| mode.has(action)));
    }
    for list in GameMarkup::key_lists() {
        legend::show_keys(ui, &list, mode, &|control| control != Control::Hint || has_hints);
    }
    legend::show_gestures(ui, &GameMarkup::gestures(), mode);
}

/// Marks the on-screen buttons of the actions that a task does not allow, for the style sheet to hide in their places.
pub fn limit_controls(allows: impl Fn(Action) -> bool) {
    for button in queries::action_buttons(&GameMarkup::section()) {
        button.toggle("data-unused", !Action::parse(&button.attr("data-action")).is_ok_and(&allows));
    }
}

fn name_clear(ui: &Ui<impl Model>, landing: &Landing) {
    let names = landing.names();
    if !names.is_empty() {
        call_out(ui, names, landing.weight());
    }
}

impl Stage {
    pub fn mount(ui: &Ui<impl Model>, config: &Config, parts: &[Part], figures: &[Figure]) -> Stage {
        let (section, mode) = (GameMarkup::section(), config.mode());
        let names: Vec<_> = parts.iter().map(|&part| markup::part_name(part)).collect();
        board::apply_config(&section, config);
        section.set("data-parts", &names.join(" ")).set("data-previews", &config.previews().to_string());
        for element in queries::optional_parts(&section) {
            element.show(element.attr("data-for").split(' ').any(|name| names.contains(&name)));
        }
        GameMarkup::title().text(&ui.say(mode));
        GameMarkup::hold_box().show(mode.has(Action::Hold));
        GameMarkup::next_box().show(true);
        GameMarkup::countdown().clear();
        GameMarkup::callout().clear();
        show_controls(
            ui,
            &section,
            mode,
            parts.iter().any(|part| matches!(part, Part::Hint | Part::Training)) || mode == Mode::Practice,
        );
        let mut board = BoardView::mount(ui, &GameMarkup::board(), config, text::STAGE_BOARD);
        board.frame = section;
        Stage {
            board,
            previews: usize::MAX,
            boxes: Cells::default(),
            next: GameMarkup::next(),
            hold: GameMarkup::hold(),
            figures: FigureList::mount(ui, &GameMarkup::figures(), figures),
            beat: 0,
            time_shown: None,
        }
    }

    /// Draws a match's own seat with `marks` over its stack, and its events. Returns when to draw it again.
    pub fn draw_match(&mut self, ui: &Ui<impl Model>, game: &Match, marks: &[Mark]) -> Option<f64> {
        self.compose(ui, game.own().state(), marks);
        self.draw_in_play(ui, game)
    }

    /// Puts a game into the board's cells.
    pub fn compose_game(&mut self, ui: &Ui<impl Model>, state: &State) {
        let cells = &mut self.board.cells;
        cells.draw_game(state, ui.model.settings().ghost);
        if let Some(lock) = glowing(ui, state) {
            cells.add_piece(&lock.piece, Style::Bright);
        }
    }

    /// Does the same, with marks over its stack.
    pub fn compose(&mut self, ui: &Ui<impl Model>, state: &State, marks: &[Mark]) {
        self.compose_game(ui, state);
        let cells = &mut self.board.cells;
        cells.add_marks(marks);
        if let Some(piece) = state.piece().filter(|_| !marks.is_empty()) {
            cells.add_piece(piece, Style::Falling);
        }
    }

    /// Does as [`Stage::draw_match`] does, with the board's cells as they are.
    pub fn draw_in_play(&mut self, ui: &Ui<impl Model>, game: &Match) -> Option<f64> {
        let redraw = self.draw_without_events(ui, game);
        self.show_events(ui, game.own().state());
        redraw
    }

    pub fn draw_without_events(&mut self, ui: &Ui<impl Model>, game: &Match) -> Option<f64> {
        let (state, clock) = (game.own().state(), game.clock());
        let (soonest, latest) =
            if ui.effects == Effects::Off { CALM_CLOCK_REDRAW_MS } else { CLOCK_REDRAW_MS };
        let is_time_due = clock.is_paused()
            || game.ended().is_some()
            || self.time_shown.is_none_or(|shown| !(shown..shown + soonest).contains(&clock.time()));
        if is_time_due {
            self.time_shown = Some(clock.time());
        }
        self.draw(ui, state, game.own().tally(), is_time_due);
        self.show_countdown(ui, clock);
        match clock.countdown() {
            Some(beats) => Some(clock.page_time(clock.time())? - f64::from((beats - 1) * BEAT_MS)),
            None => clock.page_time(self.next_redraw(ui, game, latest)),
        }
    }

    /// Draws the board's cells as they are, and all around them from the game.
    pub fn draw(&mut self, ui: &Ui<impl Model>, state: &State, tally: &Tally, with_time: bool) {
        self.board.show_level(ui, state);
        self.board.paint(ui);
        self.boxes.draw_some_next(state, self.previews);
        ui.host.paint(&self.next, &self.boxes);
        if let Some(modern) = state.modern() {
            self.boxes.draw_hold(state.config(), modern);
            ui.host.paint(&self.hold, &self.boxes);
        }
        self.figures.update(ui, state, tally, with_time);
        self.board.show_pressure(state);
    }

    pub fn time_shown(&self) -> Option<Ms> {
        self.time_shown
    }

    pub fn show_events(&mut self, ui: &Ui<impl Model>, state: &State) {
        ui.events.sounds().for_each(|sound| ui.play(sound));
        let Some(landing) = self.board.show_landing(ui, &ui.events, state) else { return };
        landing.sounds().for_each(|sound| ui.play(sound));
        name_clear(ui, &landing);
    }

    /// Of the events, it shows only the name of a clear, which is all that there is before the effects have been fetched.
    pub fn name_events(&mut self, ui: &Ui<impl Model>, state: &State) {
        if let Some(landing) = self.board.landing(&ui.events, state) {
            name_clear(ui, &landing);
        }
    }

    fn show_countdown(&mut self, ui: &Ui<impl Model>, clock: &Clock) {
        let beat = clock.countdown().unwrap_or(0);
        if std::mem::replace(&mut self.beat, beat) == beat {
            return;
        }
        let countdown = GameMarkup::countdown();
        countdown.clear();
        if beat > 0 {
            countdown.add("b").text(&beat.to_string());
        }
        ui.play(if beat > 0 { Sound::Count } else { Sound::Go });
    }

    /// Returns the game's time of the next thing worth drawing.
    fn next_redraw(&self, ui: &Ui<impl Model>, game: &Match, clock_redraw: Ms) -> Ms {
        let redraw = match (self.time_shown, glowing(ui, game.own().state())) {
            _ if game.ended().is_some() => game.clock().time() + HEARTBEAT_MS,
            (Some(shown), _) if self.figures.has_running_time() => shown + clock_redraw,
            (_, Some(lock)) => lock.time + GLOW_MS,
            _ => game.clock().time() + HEARTBEAT_MS,
        };
        game.next_change().map_or(redraw, |change| change.min(redraw))
    }
}
