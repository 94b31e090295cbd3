//! Turns the page's time into a game's time. Nothing counts frames.

use tetris_core::Ms;

/// How long each number of a countdown is shown.
pub const BEAT_MS: Ms = 400;
/// The beats of the countdown before a game or round begins, or a saved game goes on.
pub const FIRST_BEATS: u32 = 3;
/// The countdown after Restart is long enough to read the queue and charge a direction, and no longer.
pub const RESTART_BEATS: u32 = 1;
/// A game in play is saved this often, in case the tab dies unannounced.
pub const AUTOSAVE_MS: f64 = 2000.0;
/// A running game is woken far more often than this, so a longer gap means that the page was frozen.
const STALL_MS: f64 = 1000.0;
/// On a slow device, the first layout of a game can itself take a second.
const WARM_UP_MS: f64 = 200.0;

pub struct Clock {
    /// The game's time in ms, which is below `start` during the countdown.
    time: f64,
    start: f64,
    /// The page's time when the clock was last advanced, or `None` while it is paused.
    seen: Option<f64>,
    /// The ms of game time that pass in each ms of the page's time.
    speed: f64,
}

impl Clock {
    /// Makes a running clock that reaches the game time `start` after a countdown of `beats` beats.
    pub(super) fn new(start: Ms, beats: u32, now: f64) -> Clock {
        let time = f64::from(start) - f64::from(beats * BEAT_MS);
        Clock { time, start: start.into(), seen: Some(now), speed: 1.0 }
    }

    pub(super) fn advance(&mut self, now: f64) {
        if let Some(seen) = self.seen.filter(|&seen| now > seen) {
            self.time += (now - seen) * self.speed;
            self.seen = Some(now);
        }
    }

    /// Skips the time for which the page was frozen. Returns true if that happened in play; a game that is only
    /// starting just goes on.
    pub(super) fn skip_stall(&mut self, now: f64) -> bool {
        let Some(gap) = self.seen.map(|seen| now - seen).filter(|&gap| gap > STALL_MS) else { return false };
        self.seen = Some(now);
        let is_warming_up = self.time < self.start + WARM_UP_MS && gap < 2.0 * STALL_MS;
        self.countdown().is_none() && !is_warming_up
    }

    /// Catches up with `now` without letting any game time pass.
    pub(super) fn stand_still(&mut self, now: f64) {
        self.seen = self.seen.map(|_| now);
    }

    /// Sets the clock so that the game's time was 0 at the page's time `origin`.
    pub(super) fn sync_to(&mut self, origin: f64) {
        self.time = self.seen.map_or(self.time, |seen| seen - origin);
    }

    pub(super) fn pause(&mut self) {
        self.seen = None;
    }

    pub(super) fn resume(&mut self, now: f64) {
        self.seen.get_or_insert(now);
    }

    pub(super) fn set_time(&mut self, time: Ms) {
        (self.time, self.start) = (time.into(), time.into());
    }

    pub(super) fn set_speed(&mut self, percent: u32) {
        self.speed = f64::from(percent) / 100.0;
    }

    pub fn is_paused(&self) -> bool {
        self.seen.is_none()
    }

    pub fn time(&self) -> Ms {
        self.time.max(self.start) as Ms
    }

    /// Returns the beats that are left of the countdown, or `None` once it is over.
    pub fn countdown(&self) -> Option<u32> {
        (self.time < self.start).then(|| ((self.start - self.time) / f64::from(BEAT_MS)).ceil() as u32)
    }

    /// Converts a game time, past or future, to the page's time. Returns `None` while the clock is paused.
    pub fn page_time(&self, time: Ms) -> Option<f64> {
        Some(self.seen? + (f64::from(time) - self.time) / self.speed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_is_the_same_at_any_frame_rate() {
        for frames in [30, 60, 144] {
            let mut clock = Clock::new(0, 0, 500.0);
            for frame in 1..=frames {
                let now = 500.5 + 1000.0 * f64::from(frame) / f64::from(frames);
                assert!(!clock.skip_stall(now));
                clock.advance(now);
            }
            assert_eq!(clock.time(), 1000);
        }
    }

    #[test]
    fn a_countdown_a_pause_and_a_stall_take_no_game_time() {
        let mut clock = Clock::new(100, 2, 0.0);
        clock.advance(400.0);
        assert_eq!((clock.time(), clock.countdown()), (100, Some(1)));
        clock.advance(850.0);
        clock.pause();
        clock.advance(900.0);
        clock.resume(5000.0);
        assert!(clock.skip_stall(9000.0));
        clock.advance(9000.0);
        assert_eq!((clock.time(), clock.countdown()), (150, None));
    }
}
