//! What given hands can do with the piece in play.

use tetris_core::classic::frame_at;
use tetris_core::{Piece, State};

use super::flood::{APPEARS, Flood, Obstacles, Poses};
use super::hands::{Hands, Timing};
use super::keys::{self, Press};
use super::stack::{Kind, Pose, Stack, kind_of};

/// A piece that is already on its way gets its next tap after this many frames, in which a hint can be read.
const FRAMES_TO_READ: u32 = 12;

pub(super) struct Reach {
    pub kind: Kind,
    start: Pose,
    pub timing: Timing,
    pub obstacles: Obstacles,
}

impl Reach {
    pub fn of(state: &State, hands: Hands) -> Option<Self> {
        let (classic, piece) = (state.classic()?, state.piece()?);
        let kind = kind_of(piece)?;
        let start = Pose::of(kind, piece)?;
        // A capture has no keys, so its player is taken to have kept a full charge.
        let charge = if state.config().setup().transcript.is_some() { u32::MAX } else { classic.charge() };
        let mut timing =
            Timing::new(hands, state.level(), (start == APPEARS && state.pieces() > 0).then_some(charge));
        timing.first_drop =
            classic.gravity_frame(state.level()).saturating_sub(frame_at(state.time())).max(1);
        timing.first_tap = if start == APPEARS { 1 } else { FRAMES_TO_READ };
        Some(Self { kind, start, timing, obstacles: Obstacles::new(&Stack::of(state.board()), kind) })
    }

    pub fn flood(&self) -> Flood {
        Flood::new(self.start, &self.timing)
    }

    pub fn poses(&self) -> Vec<Pose> {
        self.flood().locks(&self.obstacles, &self.timing)
    }

    pub fn presses(&self, via: Option<(u32, Poses)>, piece: &Piece) -> Option<Vec<Press>> {
        keys::presses(&self.obstacles, &self.timing, self.start, via, Pose::of(self.kind, piece)?)
    }
}

/// Lists every place where these hands can lock the piece in play.
pub fn placements(state: &State, hands: Hands) -> Vec<Piece> {
    let Some(reach) = Reach::of(state, hands) else { return Vec::new() };
    reach.poses().into_iter().map(|pose| pose.piece(reach.kind)).collect()
}

pub fn reaches(state: &State, hands: Hands, piece: &Piece) -> bool {
    Reach::of(state, hands)
        .is_some_and(|reach| Pose::of(reach.kind, piece).is_some_and(|pose| reach.poses().contains(&pose)))
}
