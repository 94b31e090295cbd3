//! One piece of a replay: what the player saw, and what they did.

use tetris_bot::{Placement, Position};
use tetris_core::modern::{VISIBLE_HEIGHT, WIDTH};
use tetris_core::{Cue, Ms, Phase, Playback, State, TranscriptEvent, TranscriptStep};

use super::reach;
use crate::review::stall::Stall;
use crate::review::surface;

pub(super) struct PlayedMove {
    pub before: State,
    /// A grade may rest on this alone, since it has nothing that was out of the player's view.
    pub position: Position,
    pub played: Placement,
    pub time: Ms,
    pub faults: u32,
    pub stall: Option<Stall>,
    pub topped_out: bool,
    pub garbage_rose: bool,
    /// How many rows rose from below after the move, or `None` if the board was emptied.
    pub risen: Option<usize>,
}

impl PlayedMove {
    /// Plays on to the next lock.
    pub fn next(playback: &mut Playback) -> Option<Self> {
        let before = playback.state().clone();
        let (position, first_input) = (reach::position_of(&before)?, playback.inputs_used());
        let lock = playback.place_next()?;
        let cues = playback.take_cues();
        let played = Placement::from_piece(&lock.piece, lock.clear.spin)?;
        let mut left = position.board;
        left.place(played);
        let added = surface::cells(playback.state().board()).checked_sub(surface::cells(&left));
        let risen = added.map(|cells| cells as usize / (WIDTH - 1));
        Some(Self {
            risen,
            stall: Stall::of(&before, playback.state(), risen.unwrap_or(0) as u32),
            before,
            position,
            played,
            time: lock.time,
            faults: playback.replay().presses(first_input..playback.inputs_used()).faults(&lock),
            topped_out: playback.state().phase() == Phase::Over
                || is_told_lost(playback.state())
                || cues.has(Cue::BoardWiped),
            garbage_rose: cues.has(Cue::GarbageRose),
        })
    }

    /// The same position with another move, if that can be made there.
    pub fn with_move(self, played: Placement) -> Option<Self> {
        let mut after = self.position.clone();
        let is_out_of_view = after.play(played)?.lines == 0 && played.y() >= VISIBLE_HEIGHT;
        let is_shut_out = after.queue.front().is_some_and(|&next| after.board.spawn(next).is_none());
        let garbage_rose = self.position.incoming > 0 && after.chain.combo == 0;
        Some(Self {
            played,
            faults: 0,
            stall: None,
            topped_out: is_out_of_view || is_shut_out,
            garbage_rose,
            ..self
        })
    }
}

/// A transcript loses its game in a step of its own, which follows the last lock at once.
fn is_told_lost(state: &State) -> bool {
    let Some(transcript) = &state.config().setup().transcript else { return false };
    let ends_now =
        |step: &TranscriptStep| step.event == TranscriptEvent::End(Phase::Over) && step.time == state.time();
    let locks =
        || transcript.steps().iter().filter(|step| matches!(step.event, TranscriptEvent::Lock(_))).count();
    transcript.steps().last().is_some_and(ends_now) && locks() == state.pieces() as usize
}
