//! What has happened on a board since it was last drawn, and how that is heard and named.

use tetris_core::modern::{Clear, Spin};
use tetris_core::{Cue, Cues, Lock};

use crate::effect::Sound;
use crate::words::{Message, Text, text};

const CUE_SOUNDS: [(Cue, Sound); 5] = [
    (Cue::Shift, Sound::Shift),
    (Cue::Turn, Sound::Turn),
    (Cue::Hold, Sound::Hold),
    (Cue::GarbageRose, Sound::Garbage),
    (Cue::BoardWiped, Sound::Loss),
];
const CLEAR_NAMES: [Text; 5] = [text::CLEAR_1, text::CLEAR_2, text::CLEAR_3, text::CLEAR_4, text::CLEAR_5];

#[derive(Clone, Copy, Debug, Default)]
pub struct News {
    pub cues: Cues,
    /// The latest, if there were several.
    pub lock: Option<Lock>,
}

fn sound_of(clear: Clear) -> Sound {
    match clear {
        Clear { perfect: true, .. } => Sound::Win,
        Clear { spin: Spin::Mini | Spin::Full, combo, .. } => Sound::Spin { combo },
        Clear { lines: 0, .. } => Sound::Lock,
        Clear { lines: 4.., combo, .. } => Sound::BigClear { combo },
        Clear { combo, .. } => Sound::Clear { combo },
    }
}

impl News {
    pub fn sounds(self) -> impl Iterator<Item = Sound> {
        let cued = CUE_SOUNDS.into_iter().filter(move |&(cue, _)| self.cues.has(cue));
        cued.map(|(_, sound)| sound).chain(self.lock.map(|lock| sound_of(lock.clear)))
    }

    /// What the clear is called, with its extras after it. Empty if there was none with a name.
    pub fn clear_names(self) -> Vec<Message> {
        let Some(Lock { clear, .. }) = self.lock else { return Vec::new() };
        let lines =
            CLEAR_NAMES.iter().take(clear.lines as usize).next_back().map(|&name| Message::from(name));
        let name = match clear.spin {
            Spin::None => lines,
            Spin::Mini => Some(text::CLEAR_MINI.with(lines.as_slice())),
            Spin::Full => Some(text::CLEAR_SPIN.with(lines.as_slice())),
        };
        let names = [
            name,
            clear.back_to_back.then(|| text::CLEAR_B2B.into()),
            (clear.combo > 1).then(|| text::CLEAR_COMBO.with(&[Message::number(clear.combo)])),
            clear.perfect.then(|| text::CLEAR_PERFECT.into()),
        ];
        names.into_iter().flatten().collect()
    }
}
