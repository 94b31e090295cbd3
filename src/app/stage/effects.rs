//! Flashes, names and sounds. They are CSS animations over the board, so none can hold up input.

use tetris_core::modern::{Clear, Spin};
use tetris_core::{Cue, Cues, Lock, State};

use crate::app::context::Cx;
use crate::app::dom::{El, el};
use crate::app::sound::Phrase;
use crate::app::{notice, text};

/// The stack is in danger within this many rows of the top.
const DANGER_ROWS: usize = 4;

const CUE_SOUNDS: [(Cue, Phrase); 5] = [
    (Cue::Shift, Phrase::SHIFT),
    (Cue::Turn, Phrase::TURN),
    (Cue::Hold, Phrase::HOLD),
    (Cue::GarbageRose, Phrase::GARBAGE),
    (Cue::BoardWiped, Phrase::LOSS),
];

#[derive(Default)]
pub struct Effects {
    well: El,
    flashes: El,
    callout: El,
    /// How many pieces had locked when last seen.
    pub pieces: Option<u32>,
    /// Whether the stack is in danger, and the rows of garbage that are waiting.
    pressure: Option<(bool, u32)>,
}

/// What the clear is called, with its extras after it. Empty if it has no name.
fn name_clear(clear: &Clear) -> Vec<String> {
    let lines = text::named("clear", &clear.lines.min(5).to_string());
    let name = match clear.spin {
        Spin::None => lines.to_owned(),
        spin => text::fill(if spin == Spin::Mini { "clear.mini" } else { "clear.spin" }, &[&lines]),
    };
    let extras = [
        (clear.back_to_back, "clear.b2b"),
        (clear.combo > 1, "clear.combo"),
        (clear.perfect, "clear.perfect"),
    ];
    let extras =
        extras.into_iter().filter(|&(applies, _)| applies).map(|(_, key)| text::fill(key, &[&clear.combo]));
    [name].into_iter().filter(|name| !name.is_empty()).chain(extras).collect()
}

impl Effects {
    pub fn new() -> Effects {
        let (flashes, callout) = (el("#flashes"), el("#callout"));
        flashes.text("");
        callout.text("");
        Effects { well: el("#well"), flashes, callout, ..Effects::default() }
    }

    pub fn show_pressure(&mut self, state: &State) {
        let incoming = state.modern().map_or(0, |modern| modern.incoming());
        let in_danger =
            state.board().stack_height() + incoming as usize + DANGER_ROWS > state.config().height();
        if self.pressure.replace((in_danger, incoming)) != Some((in_danger, incoming)) {
            self.well.toggle("data-danger", in_danger).style("--incoming", &incoming.min(20).to_string());
        }
    }

    pub fn react(&mut self, cx: &Cx, state: &State, cues: Cues) {
        for (_, phrase) in CUE_SOUNDS.into_iter().filter(|&(cue, _)| cues.has(cue)) {
            cx.sound.play(phrase);
        }
        let has_locked = self.pieces.replace(state.pieces()).is_some_and(|before| state.pieces() > before);
        if let Some(lock) = state.last_lock().filter(|_| has_locked) {
            // Classic erases its rows on the board itself.
            self.flash(lock, state.classic().is_none());
            self.call_out(&lock.clear);
            let phrase = match lock.clear {
                Clear { perfect: true, .. } => Phrase::WIN,
                Clear { spin: Spin::Mini | Spin::Full, .. } => Phrase::SPIN,
                Clear { lines: 0, .. } => Phrase::LOCK,
                Clear { lines: 4.., .. } => Phrase::BIG_CLEAR,
                _ => Phrase::CLEAR,
            };
            cx.sound.play_raised(phrase, lock.clear.combo.saturating_sub(1).min(8));
        }
    }

    fn flash(&self, lock: &Lock, with_rows: bool) {
        if lock.rows == 0 && lock.clear.spin == Spin::None {
            return;
        }
        let layer = self.flashes.text("").add("div");
        let mark = |class, x: i32, y: i32| {
            _ = layer.add("i").set("class", class).set("style", &format!("--x:{x};--y:{y}"))
        };
        (0..64).filter(|y| with_rows && lock.rows >> y & 1 == 1).for_each(|y| mark("row", 0, y));
        if lock.clear.spin != Spin::None {
            mark("spin", lock.piece.x, lock.piece.y);
        }
    }

    fn call_out(&self, clear: &Clear) {
        let names = name_clear(clear);
        if !names.is_empty() {
            let callout = self.callout.text("").add("p");
            callout.toggle("data-big", clear.lines >= 4 || clear.spin != Spin::None || clear.perfect);
            names.iter().for_each(|name| _ = callout.add("span").text(name));
            notice::announce(&names.join(", "));
        }
    }
}
