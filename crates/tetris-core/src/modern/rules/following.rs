//! How the modern rules follow a [`Transcript`], in place of keys and gravity.

use super::Modern;
use crate::field::{Field, Reach};
use crate::modern::falling::Falling;
use crate::modern::{HEIGHT, SPAWN};
use crate::rules::{Moment, Rules, Stage};
use crate::{Cue, Ms, Phase, Piece, RecordedLock, Shape, TranscriptEvent, TranscriptStep};

/// The game's position in the config's transcript.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Following {
    pub(super) steps_used: usize,
    /// Halfway through its time in play, a piece is moved over the place where it will lock. This holds the time of that
    /// move, and the piece's orientation and column after it.
    hover: Option<(Ms, u8, i32)>,
}

impl Following {
    pub(super) fn due(self, field: &Field) -> Option<Moment> {
        let step = (field.config.steps().get(self.steps_used)?.time, Stage::Lock);
        Some(self.hover.map_or(step, |(time, ..)| step.min((time, Stage::Gravity))))
    }
}

impl Modern {
    /// Spawns a piece as high as it must be to fit, since other games let a piece appear higher than ours do.
    pub(super) fn bring_in_above_stack(&mut self, field: &mut Field, shape: Shape, following: Following) {
        let usual = Piece::new(shape, 0, SPAWN.0, SPAWN.1);
        let mut places = (0..HEIGHT as i32 - SPAWN.1).map(|rows| usual.moved(0, rows));
        field.appear(places.find(|piece| field.board.fits(piece)).unwrap_or(usual));
        field.fall(Reach::Step);
        let mut coming = field.config.steps().iter().skip(following.steps_used);
        let hover = match coming.find(|step| !matches!(step.event, TranscriptEvent::Receive { .. })) {
            Some(TranscriptStep { time, event: TranscriptEvent::Lock(placed) }) => {
                let (orientation, x, _) = placed.pose();
                Some((field.now.midpoint(*time), orientation, x))
            }
            _ => None,
        };
        self.following = Some(Following { hover, ..following });
    }

    /// Does what [`Following::due`] announced.
    pub(super) fn follow(&mut self, field: &mut Field, stage: Stage, following: Following) {
        if let Some((_, orientation, x)) = following.hover.filter(|_| stage == Stage::Gravity) {
            self.following = Some(Following { hover: None, ..following });
            let hovering = field.piece.map(|piece| Piece::new(*piece.shape(), orientation, x, piece.y));
            field.piece = hovering.filter(|piece| field.board.fits(piece)).or(field.piece);
            return;
        }
        self.following = Some(Following { steps_used: following.steps_used + 1, ..following });
        let (config, score) = (field.config.clone(), field.score);
        match config.steps().get(following.steps_used).map(|step| &step.event) {
            Some(TranscriptEvent::Hold) => {
                // The game that this was imported from has already allowed the hold, even if it is a second one.
                self.can_hold = true;
                self.swap_hold(field);
            }
            Some(&TranscriptEvent::Receive { lines, hole }) => _ = self.receive(lines, hole, field.now),
            Some(TranscriptEvent::Lock(placed)) => self.lock_as_told(field, placed),
            Some(&TranscriptEvent::End(phase)) => field.end(phase),
            Some(TranscriptEvent::Unread(_)) => {}
            Some(TranscriptEvent::HandOver) | None => self.hand_over(field),
        }
        // Only the game itself knows how far each piece was dropped, so its own count replaces ours.
        if let Some(gain) = config.points_at(following.steps_used) {
            field.score = score + u64::from(gain);
        }
    }

    fn lock_as_told(&mut self, field: &mut Field, placed: &RecordedLock) {
        let (orientation, x, y) = placed.pose();
        field.piece = field.piece.map(|piece| Piece::new(*piece.shape(), orientation, x, y));
        if !field.can_move(0, 0) {
            return field.end(Phase::Over);
        }
        self.place(field, placed.spin);
        if let Some(lock) = &mut field.last_lock {
            lock.clear.attack = placed.attack;
        }
        self.attack = self.attack.saturating_add(placed.attack);
        self.sent = self.sent.saturating_add(placed.sent);
        self.incoming.cancel(placed.cancelled + placed.risen.len() as u32);
        for &hole in &placed.risen {
            field.board.push_grey_row(hole.into());
            field.cues.add(Cue::GarbageRose);
        }
        self.can_hold = true;
        self.spawn(field);
    }

    fn hand_over(&mut self, field: &mut Field) {
        self.following = None;
        self.falling = Falling::new(field);
        if !field.can_move(0, 0) {
            field.end(Phase::Over);
        }
    }
}
