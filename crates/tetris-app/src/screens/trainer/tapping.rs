//! Classic's tapping drill: take an I over a stack to the well at the left wall. Each quad makes the stack a row higher.

use tetris_bot::classic::{self, Hands};
use tetris_core::{Error, Game, Lock, Mode, Piece, Setup, State};
use tetris_play::cells::Style;
use tetris_play::game::figures;
use tetris_play::sound::Sound;
use tetris_play::words::{Message, Text, Tone, text};

use super::drill::{Drill, Exercise};
use crate::context::Context;

const LEVEL: u32 = 19;
const FIRST_HEIGHT: usize = 4;

pub struct Tapping {
    height: usize,
    /// The slowest taps that reach the well.
    needed: u32,
    /// The taps a second of the last try, in tenths.
    rate: Option<u32>,
}

/// The game begins in its middle, so that the piece falls from the first tap on.
fn setup(height: usize) -> Setup {
    Setup {
        level: Some(LEVEL),
        lines: Some(0),
        queue: "I".into(),
        board: vec![".XXXXXXXXX".into(); height],
        ..Setup::new(Mode::Classic, 0)
    }
}

fn in_well(state: &State, rate: u32) -> Option<Piece> {
    classic::placements(state, Hands::Taps(rate)).into_iter().find(|piece| piece.lowest_row() == 0)
}

/// Returns `None` if nobody taps fast enough.
fn rate_needed(height: usize) -> Option<u32> {
    let game = Game::new(setup(height).validate().ok()?);
    (Hands::TAPS.min..=Hands::TAPS.max).find(|&rate| in_well(game.state(), rate).is_some())
}

impl Tapping {
    pub fn start(cx: &Context) -> Result<(Tapping, Drill), Error> {
        let mut tapping = Tapping { height: 0, needed: 0, rate: None };
        let mut drill = Drill::new(cx, setup(FIRST_HEIGHT).validate()?);
        tapping.set_up(cx, &mut drill, FIRST_HEIGHT);
        Ok((tapping, drill))
    }

    /// Sets up this height, or the present one again if this one is beyond anyone.
    fn set_up(&mut self, cx: &Context, drill: &mut Drill, height: usize) {
        if let Some(needed) = rate_needed(height) {
            (self.height, self.needed) = (height, needed);
        }
        if let Ok(config) = setup(self.height).validate() {
            *drill = Drill::new(cx, config);
        }
        drill.marks.extend(in_well(drill.state(), self.needed).map(|piece| (piece, Style::Suggested)));
    }
}

impl Exercise for Tapping {
    fn title(&self) -> Text {
        text::PAGE_TAPPING
    }

    fn task(&self) -> Message {
        text::TAPPING_TASK.with([Message::number(self.needed)])
    }

    fn figures(&self) -> Vec<(Text, Message)> {
        vec![
            (text::TAPPING_HEIGHT, Message::number(self.height)),
            (text::FIGURE_TAP_RATE, figures::TAP_RATE.describe(self.rate.map(u64::from))),
        ]
    }

    fn shows_previews(&self) -> bool {
        false
    }

    fn offers_help(&self) -> bool {
        false
    }

    fn next_title(&self) -> Text {
        text::TAPPING_HIGHER
    }

    fn judge(&mut self, cx: &mut Context, drill: &mut Drill, lock: Lock) {
        let is_made = lock.clear.lines == 4;
        self.rate = drill.state().classic().and_then(|classic| classic.counts().taps.rate());
        self.set_up(cx, drill, self.height + usize::from(is_made));
        cx.play(if is_made { Sound::BigClear { combo: 0 } } else { Sound::Garbage });
        drill.status =
            if is_made { Tone::Good.of(text::TAPPING_MADE) } else { Tone::Bad.of(text::TAPPING_MISSED) };
    }

    fn retry(&mut self, cx: &mut Context, drill: &mut Drill) {
        self.set_up(cx, drill, self.height);
    }

    fn restart(&mut self, cx: &mut Context, drill: &mut Drill) {
        self.set_up(cx, drill, FIRST_HEIGHT);
    }

    fn reveal(&mut self, _cx: &mut Context, _drill: &mut Drill) {}

    fn next(&mut self, cx: &mut Context, drill: &mut Drill) {
        self.set_up(cx, drill, self.height + 1);
    }
}
