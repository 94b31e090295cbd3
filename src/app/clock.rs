//! Turns the page's time into a game's time. Nothing counts frames.

use tetris_core::Ms;

/// A running game is woken far more often than this, so a longer gap means that the page was frozen.
const STALL_MS: f64 = 1000.0;
/// On a slow device, the first layout of a game can itself take a second.
const WARM_UP_MS: f64 = 200.0;

pub struct Clock {
    /// The game's time; below `start` during the countdown.
    time: f64,
    start: f64,
    /// The page's time when last advanced, or `None` while paused.
    seen: Option<f64>,
}

impl Clock {
    /// A running clock that reaches the game time `start` after `countdown` ms.
    pub fn new(start: Ms, countdown: Ms, now: f64) -> Clock {
        Clock { time: f64::from(start) - f64::from(countdown), start: start.into(), seen: Some(now) }
    }

    /// No time passes over a stall. False if there was one in play; a game that is only starting just goes on.
    pub fn advance(&mut self, now: f64) -> bool {
        let Some(seen) = self.seen.filter(|&seen| now > seen) else { return true };
        let is_smooth = now - seen <= STALL_MS;
        if is_smooth {
            self.time += now - seen;
        }
        self.seen = Some(now);
        is_smooth
            || self.countdown().is_some()
            || self.time < self.start + WARM_UP_MS && now - seen < 2.0 * STALL_MS
    }

    pub fn pause(&mut self) {
        self.seen = None;
    }

    pub fn resume(&mut self, now: f64) {
        self.seen.get_or_insert(now);
    }

    pub fn is_paused(&self) -> bool {
        self.seen.is_none()
    }

    pub fn time(&self) -> Ms {
        self.time.max(self.start) as Ms
    }

    /// The ms left of the countdown, while there are any.
    pub fn countdown(&self) -> Option<Ms> {
        (self.time < self.start).then(|| (self.start - self.time).ceil() as Ms)
    }

    /// The page's time at which the game's will be, or was, `time`. `None` while paused.
    pub fn page_time(&self, time: Ms) -> Option<f64> {
        Some(self.seen? + f64::from(time) - self.time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_is_the_same_at_any_frame_rate() {
        for frames in [30, 60, 144] {
            let mut clock = Clock::new(0, 0, 500.0);
            (1..=frames).for_each(|frame| {
                assert!(clock.advance(500.5 + 1000.0 * f64::from(frame) / f64::from(frames)))
            });
            assert_eq!(clock.time(), 1000);
        }
    }

    #[test]
    fn a_countdown_a_pause_and_a_stall_take_no_game_time() {
        let mut clock = Clock::new(100, 600, 0.0);
        clock.advance(200.0);
        assert_eq!((clock.time(), clock.countdown()), (100, Some(400)));
        clock.advance(650.0);
        clock.pause();
        clock.advance(900.0);
        clock.resume(5000.0);
        assert!(!clock.advance(9000.0));
        assert_eq!((clock.time(), clock.countdown()), (150, None));
    }
}
