//! The results of a lock: its clear, its score, and the rows that it cancels and sends.

use super::{Modern, rate};
use crate::Param;
use crate::field::Field;
use crate::modern::{Attack, Clear, LockResult, Spin};

impl Modern {
    pub(in crate::modern) fn sent_parts(&self) -> [u32; Attack::PARTS] {
        self.sent_parts
    }

    /// Locks the piece where it is. Returns the lines that it cleared, and its attack.
    pub(super) fn place(&mut self, field: &mut Field, spin: Spin) -> (u32, Attack) {
        field.place();
        let scoring = field.config.setup().scoring;
        // Counting grey rows takes time, so it is done only where they matter.
        let counts_grey = self.dig.is_some() || scoring.grey_bonus > 0;
        let grey_rows = |field: &Field| if counts_grey { field.board.grey_rows() } else { 0 };
        let grey_before = grey_rows(field);
        let lines = field.clear_rows();
        let grey_cleared = grey_before - grey_rows(field);
        self.count_as_dug(grey_cleared);

        let perfect = lines > 0 && field.board.stack_height() == 0;
        let result = LockResult { lines, spin, perfect, cleared_grey: grey_cleared > 0 };
        let attack = scoring.attack(&mut self.chain, result, scoring.multiplier(field.now));
        let mut clear = Clear::new(result, self.chain, attack.total());
        let table = field.config.setup().points.as_ref();
        if let Some(table) = table {
            clear.points = table.points(&clear);
            field.level = table.level(field.lines);
        }
        if let Some(lock) = &mut field.last_lock {
            lock.clear = clear;
        }
        field.score += u64::from(clear.points) * u64::from(field.level);
        if let Some(levels) = field.config.mode().span(Param::Level).filter(|_| table.is_none()) {
            field.level = field.level.max(1 + field.lines / 10).min(levels.max);
        }
        (lines, attack)
    }

    /// Cancels queued rows with the attack of the piece just placed, and counts the rest as sent.
    pub(super) fn send(&mut self, field: &Field, attack: Attack) {
        if attack.total() == 0 {
            return;
        }
        self.attack = self.attack.saturating_add(attack.total());
        let (scoring, queued) = (&field.config.setup().scoring, self.incoming.rows);
        let is_opening = field.pieces <= scoring.opening_pieces.into();
        let sent = attack.parts().map(|part| {
            let cancels_twice = is_opening && self.incoming.rows >= self.sent;
            let rest = self.incoming.cancel(part);
            self.incoming.cancel(if cancels_twice { part } else { 0 });
            self.sent = self.sent.saturating_add(rest);
            rest
        });
        if scoring.sends_parts {
            self.sent_parts = sent;
        }
        if rate(field).is_some() {
            self.count_as_dug(queued - self.incoming.rows);
        }
    }

    fn count_as_dug(&mut self, rows: u32) {
        if let Some(dig) = &mut self.dig {
            dig.rows_left = dig.rows_left.saturating_sub(rows);
        }
    }
}
