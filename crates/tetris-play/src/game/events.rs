//! What has happened on a board since it was last drawn, and how that is heard, named and shown.

use serde::Serialize;
use tetris_core::modern::{Clear, Modern, Scoring, Spin, Tetromino};
use tetris_core::{Cue, Cues, Lock, Mode, Phase, State};

use super::figures::charge;
use crate::settings::Effects;
use crate::sound::Sound;
use crate::words::{Message, Text, text};

const CUE_SOUNDS: [(Cue, Sound); 5] = [
    (Cue::Shift, Sound::Shift),
    (Cue::Turn, Sound::Turn),
    (Cue::Hold, Sound::Hold),
    (Cue::GarbageRose, Sound::Garbage),
    (Cue::BoardWiped, Sound::Loss),
];
pub const CLEAR_NAMES: [Text; 5] =
    [text::CLEAR_1, text::CLEAR_2, text::CLEAR_3, text::CLEAR_4, text::CLEAR_5];

#[derive(Clone, Copy, Debug, Default)]
pub struct BoardEvents {
    pub cues: Cues,
    /// The latest lock since the last draw, if there was any.
    pub lock: Option<Lock>,
}

impl BoardEvents {
    /// Returns the sounds of the cues. The lock's own sounds come from its [`Landing`].
    pub fn sounds(self) -> impl Iterator<Item = Sound> {
        CUE_SOUNDS.into_iter().filter(move |&(cue, _)| self.cues.has(cue)).map(|(_, sound)| sound)
    }
}

/// The parts of a game's state that are needed to tell, at the next draw, what a lock has changed.
#[derive(Clone, Copy, Debug)]
pub struct LastSeen {
    pieces: u32,
    level: u32,
    sent: u32,
    charge: u32,
    piece_y: i32,
}

impl LastSeen {
    pub fn of(state: &State) -> LastSeen {
        LastSeen {
            pieces: state.pieces(),
            level: state.level(),
            sent: state.modern().map_or(0, Modern::sent),
            charge: charge(state),
            piece_y: state.piece().map_or(0, |piece| piece.y),
        }
    }

    /// Works out the events of a board whose match reports none. They have a lock if exactly one piece has locked since.
    pub fn events_since(self, state: &State) -> BoardEvents {
        BoardEvents {
            cues: Cues::default(),
            lock: state.last_lock().copied().filter(|_| self.is_just_before(state)),
        }
    }

    fn is_just_before(self, state: &State) -> bool {
        self.pieces + 1 == state.pieces()
    }
}

/// What a callout, which is a line of text over the board, is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CalloutKind {
    Lines,
    Quad,
    Spin,
    BackToBack,
    Combo,
    Perfect,
    Level,
    Advice,
}

impl CalloutKind {
    /// The name that the style sheets use for this kind.
    pub fn name(self) -> &'static str {
        ["lines", "quad", "spin", "b2b", "combo", "perfect", "level", "advice"][self as usize]
    }
}

/// What the effects are told of a lock. `Landing` in `www/flair/landing.js` describes each field.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LandingPicture {
    manner: &'static str,
    cells: Vec<u32>,
    letter: u32,
    rows: u64,
    fell: u32,
    weight: u32,
    sent: u32,
    is_spin: bool,
    is_perfect: bool,
    is_new_level: bool,
    has_risen: bool,
    is_wiped: bool,
    is_lost: bool,
}

/// A lock, and everything about its result that is worth showing.
pub struct Landing<'a> {
    state: &'a State,
    lock: Lock,
    cues: Cues,
    /// How many rows a hard drop took the piece down.
    fell: u32,
    is_new_level: bool,
    /// The rows of garbage that went to another board.
    sent: u32,
    /// The rows sent by the streak that this lock ended.
    surge: u32,
}

impl Landing<'_> {
    /// Describes the lock in `events`, if there is one. Only a modern game is compared with `before`, and only if that was
    /// one piece ago, which it may not be after a seek or an undo.
    pub fn of<'a>(events: &BoardEvents, before: LastSeen, state: &'a State) -> Option<Landing<'a>> {
        let mut landing = Landing {
            state,
            lock: events.lock?,
            cues: events.cues,
            fell: 0,
            is_new_level: false,
            sent: 0,
            surge: 0,
        };
        if state.modern().is_some() && before.is_just_before(state) {
            landing.fell = (before.piece_y - landing.lock.piece.y).max(0) as u32;
            landing.is_new_level = state.level() > before.level;
            landing.surge = if charge(state) == 0 { before.charge } else { 0 };
            if state.config().mode() == Mode::Versus {
                landing.sent = LastSeen::of(state).sent.saturating_sub(before.sent);
            }
        }
        Some(landing)
    }

    pub fn sounds(&self) -> impl Iterator<Item = Sound> {
        let own = match self.lock.clear {
            Clear { perfect: true, .. } => Sound::Win,
            Clear { spin: Spin::Mini | Spin::Full, combo, .. } => Sound::Spin { combo },
            Clear { lines: 0, .. } => Sound::Lock,
            Clear { lines: 4.., combo, .. } => Sound::BigClear { combo },
            Clear { combo, .. } => Sound::Clear { combo },
        };
        let all = [(true, own), (self.fell > 0, Sound::Drop), (self.is_new_level, Sound::LevelUp)];
        all.into_iter().filter(|&(is_heard, _)| is_heard).map(|(_, sound)| sound)
    }

    /// Returns the clear's name, followed by its extras, such as a combo. The list is empty if nothing has a name.
    pub fn names(&self) -> Vec<(CalloutKind, Message)> {
        let clear = self.lock.clear;
        let lines =
            CLEAR_NAMES.iter().take(clear.lines as usize).next_back().map(|&name| Message::from(name));
        let kind = self.lock.piece.kind();
        let name = match clear.spin {
            Spin::Mini if kind != Tetromino::T.kind() => {
                let details: Vec<_> = [kind.letter().into()].into_iter().chain(lines).collect();
                Some((CalloutKind::Spin, text::CLEAR_OTHER_SPIN.with(details)))
            }
            Spin::None => {
                lines.map(|name| (if clear.lines < 4 { CalloutKind::Lines } else { CalloutKind::Quad }, name))
            }
            Spin::Mini => Some((CalloutKind::Lines, text::CLEAR_MINI.with(lines.as_slice()))),
            Spin::Full => Some((CalloutKind::Spin, text::CLEAR_SPIN.with(lines.as_slice()))),
        };
        let counted = |feat, name: Text, count| (feat, name.with([Message::number(count)]));
        let streak = self.state.modern().filter(|_| self.state.config().setup().scoring != Scoring::STANDARD);
        let names = [
            name,
            clear.back_to_back.then(|| match streak {
                Some(modern) => counted(
                    CalloutKind::BackToBack,
                    text::CLEAR_STREAK,
                    modern.chain().streak.saturating_sub(1),
                ),
                None => (CalloutKind::BackToBack, text::CLEAR_B2B.into()),
            }),
            (self.surge > 0).then(|| counted(CalloutKind::Quad, text::CLEAR_SURGE, self.surge)),
            (clear.combo > 1).then(|| counted(CalloutKind::Combo, text::CLEAR_COMBO, clear.combo)),
            clear.perfect.then(|| (CalloutKind::Perfect, text::CLEAR_PERFECT.into())),
            self.is_new_level.then(|| counted(CalloutKind::Level, text::CLEAR_LEVEL, self.state.level())),
        ];
        names.into_iter().flatten().collect()
    }

    /// Rates how much to celebrate the lock, from 0 for a piece that only locked up to 10. From 4 on, it
    /// gets the big effects.
    pub fn weight(&self) -> u32 {
        let Clear { lines, spin, perfect, back_to_back, combo, .. } = self.lock.clear;
        let extras = u32::from(back_to_back) + combo / 2 + 4 * u32::from(perfect) + self.surge;
        (lines + [0, 1, 3][spin as usize] + extras).min(10)
    }

    /// Describes the lock for the effects. Returns `None` if none are to be shown.
    pub fn picture(&self, effects: Effects) -> Option<LandingPicture> {
        // Classic erases its rows on the board itself.
        if effects == Effects::Off || self.state.classic().is_some() {
            return None;
        }
        let (lock, columns) = (&self.lock, self.state.board().width() as i32);
        Some(LandingPicture {
            manner: if self.state.modern().is_some() { effects.name() } else { "plain" },
            cells: lock.piece.cells().map(|(x, y)| (y * columns + x) as u32).collect(),
            letter: lock.piece.kind().number().into(),
            rows: lock.rows,
            fell: self.fell,
            weight: self.weight(),
            sent: self.sent,
            is_spin: lock.clear.spin != Spin::None,
            is_perfect: lock.clear.perfect,
            is_new_level: self.is_new_level,
            has_risen: self.cues.has(Cue::GarbageRose),
            is_wiped: self.cues.has(Cue::BoardWiped),
            is_lost: self.state.phase() == Phase::Over,
        })
    }
}
