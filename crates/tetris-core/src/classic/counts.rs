//! What console players count, beside the score. None of it changes the game.

/// Two presses of one direction count as tapping if they are no more than this many frames apart.
const LONGEST_TAP: u32 = 12;

/// Some gaps between taps, and how long they took together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tapping {
    pub gaps: u32,
    pub frames: u32,
}

impl Tapping {
    /// Returns the taps a second, in tenths.
    pub fn rate(self) -> Option<u32> {
        (u64::from(self.gaps) * 601).checked_div(self.frames.into()).map(|rate| rate as u32)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The lines that were cleared by quads, and by anything less.
    pub quad_lines: u32,
    pub burns: u32,
    /// What those lines would have scored at level 0.
    pub line_points: u32,
    /// The pieces that have appeared since the last I, and the most that ever did.
    pub drought: u32,
    pub longest_drought: u32,
    /// The score when the level first rose.
    pub transition_score: Option<u64>,
    /// The latest run of taps in one direction, and all of them.
    pub latest_taps: Tapping,
    pub taps: Tapping,
    /// The steps that held directions have made.
    pub repeats: u32,
    /// The direction and frame of the latest tap of the piece in play, and the run that it ends.
    run: Option<(i32, u32, Tapping)>,
}

impl Counts {
    /// The lines that have been seen to clear. A game that began in its middle has more.
    pub fn lines(&self) -> u32 {
        self.quad_lines + self.burns
    }

    pub(super) fn add_piece(&mut self, is_i: bool) {
        self.drought = if is_i { 0 } else { self.drought + 1 };
        self.longest_drought = self.longest_drought.max(self.drought);
        self.run = None;
    }

    pub(super) fn add_clear(&mut self, lines: u32) {
        *if lines == 4 { &mut self.quad_lines } else { &mut self.burns } += lines;
        self.line_points += super::POINTS[lines as usize];
    }

    pub(super) fn add_tap(&mut self, direction: i32, frame: u32) {
        let mut run = Tapping::default();
        if let Some((before, last, so_far)) = self.run
            && before == direction
            && frame - last <= LONGEST_TAP
        {
            let longer = |taps: Tapping| Tapping { gaps: taps.gaps + 1, frames: taps.frames + frame - last };
            run = longer(so_far);
            (self.latest_taps, self.taps) = (run, longer(self.taps));
        }
        self.run = Some((direction, frame, run));
    }
}
