//! A hint on the board of a game in play.

use tetris_core::{Game, Piece, State};

use crate::app::context::Cx;
use crate::app::dom::el;
use crate::app::screens::studio::query::{self, Query};
use crate::app::screens::studio::{Tone, set_status};
use crate::app::{notice, text};
use crate::cells::Style;
use crate::engine::Ask;
use crate::engine::wire::{self, PerfectClear};
use crate::js::Js;

const PANEL: &str = "#practice";

#[derive(Default)]
pub struct Hint {
    query: Query,
    /// How many pieces had locked when it was asked for: it goes with the next lock.
    pieces: u32,
    line: Vec<Piece>,
    seeks_perfect_clear: bool,
}

impl Hint {
    pub fn ask(&mut self, cx: &Cx, game: &Game) {
        *self = Hint { pieces: game.state().pieces(), ..Hint::default() };
        self.query.ask(cx, Ask::Hint, query::about(game.replay()));
    }

    pub fn ask_for_perfect_clear(&mut self, cx: &Cx, game: &Game) {
        *self = Hint { pieces: game.state().pieces(), seeks_perfect_clear: true, ..Hint::default() };
        self.query.ask(cx, Ask::PerfectClear, query::about(game.replay()));
        set_status(PANEL, text::t("engine.thinking"), Tone::Plain);
    }

    /// After a move: a perfect clear that is being shown is shown on to its end.
    pub fn follow(&mut self, cx: &Cx, game: &Game) {
        let is_under_way = !self.line.is_empty() || self.query.is_waiting();
        if self.seeks_perfect_clear && is_under_way && game.state().board().stack_height() > 0 {
            self.ask_for_perfect_clear(cx, game);
        }
    }

    pub fn hear(&mut self, kind: &str, message: &Js, state: &State) {
        let Some(answer) = self.query.hear(kind, message) else { return };
        if self.seeks_perfect_clear {
            self.hear_perfect_clear(PerfectClear::read(&answer));
        } else {
            self.line.extend(wire::read_piece(&answer));
        }
        if self.line.first().zip(state.piece()).is_some_and(|(best, own)| best.kind() != own.kind()) {
            el("#callout").text("").add("p").add("span").text(text::t("hint.hold"));
            notice::announce(text::t("hint.hold"));
        }
    }

    fn hear_perfect_clear(&mut self, answer: PerfectClear) {
        match answer {
            PerfectClear::Found(line) => {
                set_status(PANEL, &text::fill("perfect.found", &[&line.len()]), Tone::Good);
                self.line = line;
            }
            PerfectClear::Impossible => set_status(PANEL, text::t("perfect.none"), Tone::Bad),
            PerfectClear::Unknown => set_status(PANEL, text::t("perfect.unknown"), Tone::Plain),
        }
    }

    pub fn marks(&self, state: &State) -> Vec<(Piece, Style)> {
        if self.line.is_empty() || self.pieces != state.pieces() {
            Vec::new()
        } else {
            super::mark_line(state.board(), &self.line)
        }
    }
}
