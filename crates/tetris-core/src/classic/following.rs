//! How the Classic rules follow a [`Transcript`](crate::Transcript), in place of keys and gravity.

use super::{Classic, frame_at, time_of};
use crate::field::{Field, Reach};
use crate::rules::{Moment, Rules, Stage};
use crate::{Kind, Ms, Phase, Piece, TranscriptEvent, TranscriptStep, UnreadPart};

impl Classic {
    /// Whether the game has come to a part of its capture that could not be read.
    pub(crate) fn is_unread(&self, field: &Field) -> bool {
        let step = self.steps_used.and_then(|used| field.config.steps().get(used));
        step.is_some_and(|step| matches!(step.event, TranscriptEvent::Unread(_)))
    }

    /// A transcript has only where each piece locked. So the piece is led there, in as many moves as it has rows to fall.
    pub(super) fn due_to_follow(&self, field: &Field, used: usize) -> Option<Moment> {
        let TranscriptStep { time, event } = field.config.steps().get(used)?;
        let sooner = match (event, &field.piece) {
            (TranscriptEvent::Unread(_), _) => Ms::MAX,
            (TranscriptEvent::Lock(_), None) => time_of(self.entry).min(*time),
            (_, None) => time_of(self.entry),
            (TranscriptEvent::Lock(placed), Some(piece)) if piece.y > placed.pose().2 => {
                let since = time_of(self.dropped).min(*time);
                since + (time - since) / (piece.y - placed.pose().2 + 1) as Ms
            }
            _ => Ms::MAX,
        };
        Some((sooner.max(field.now), Stage::Gravity).min((*time, Stage::Lock)))
    }

    /// Does what [`Classic::due_to_follow`] announced.
    pub(super) fn follow(&mut self, field: &mut Field, stage: Stage, used: usize) {
        let (config, score, frame) = (field.config.clone(), field.score, frame_at(field.now));
        let Some(step) = config.steps().get(used) else { return };
        match (&step.event, field.piece) {
            (_, None) if stage == Stage::Gravity => return self.spawn(field),
            (TranscriptEvent::Lock(placed), Some(piece)) => {
                let (orientation, x, y) = placed.pose();
                if stage == Stage::Gravity {
                    field.piece = Some(Piece::new(*piece.shape(), orientation, piece.x, piece.y - 1));
                    field.shift((x - piece.x).signum(), Reach::Step);
                    self.dropped = frame;
                    return;
                }
                (field.piece, self.dropped) = (Some(Piece::new(*piece.shape(), orientation, x, y)), frame);
                self.lock(field, frame, 0);
            }
            (TranscriptEvent::Unread(part), _) => self.pass_over(field, part),
            (&TranscriptEvent::End(phase), _) => field.end(phase),
            (TranscriptEvent::HandOver, _) => {
                (self.steps_used, self.first_drop, self.entry) = (None, 0, self.entry.max(frame + 1));
                self.dropped = if field.piece.is_some() { frame } else { self.dropped };
                return;
            }
            _ => {}
        }
        self.steps_used = Some(used + 1);
        field.score = config.points_at(used).map_or(field.score, |gain| score + u64::from(gain));
    }

    fn pass_over(&mut self, field: &mut Field, part: &UnreadPart) {
        // The piece that was last seen in the preview is among those that were missed.
        if field.piece.take().is_none() {
            field.deal();
        }
        field.board.wipe();
        for (y, row) in (0..).zip(&part.rows) {
            (0..10).filter(|x| row >> x & 1 == 1).for_each(|x| field.board.set(x, y, Some(Kind::GREY)));
        }
        field.lines += u32::from(part.lines);
        self.update_level(field);
        if field.phase == Phase::Playing {
            self.spawn(field);
        }
    }
}
