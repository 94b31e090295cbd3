//! A game's state as plain data, for the module, the page's messages and the command line alike.

use serde::Serialize;

use crate::modern::Spin;
use crate::{Kind, Lock, Mode, Ms, Phase, Piece, State};

/// The object that the module's `state()` returns. `docs/hosts/module.md` describes each field.
///
/// `piece` and `hold` are null when there is none. The fields after `pieces` are left out under rules that
/// have no such thing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Snapshot {
    pub mode: Mode,
    pub seed: u32,
    pub time: Ms,
    pub width: u32,
    pub height: u32,
    pub phase: Phase,
    pub rows: Vec<String>,
    pub piece: Option<PieceSnapshot>,
    pub next: Vec<Kind>,
    pub hold: Option<Kind>,
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub combo: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub b2b: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub streak: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sent: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub incoming: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faults: Option<u32>,
    /// This is left out under other rules, and null in a modern game until a piece has locked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last: Option<Option<LockSnapshot>>,
}

/// A piece's letter, and its cells sorted by x and then y.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PieceSnapshot {
    pub kind: Kind,
    pub cells: Vec<(i32, i32)>,
}

/// What the latest lock achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct LockSnapshot {
    pub lines: u32,
    pub spin: Spin,
    pub perfect: bool,
    pub attack: u32,
}

impl Piece {
    pub fn snapshot(&self) -> PieceSnapshot {
        PieceSnapshot { kind: self.kind(), cells: self.sorted_cells() }
    }
}

impl Lock {
    pub fn snapshot(&self) -> LockSnapshot {
        let clear = self.clear;
        LockSnapshot { lines: clear.lines, spin: clear.spin, perfect: clear.perfect, attack: clear.attack }
    }
}

impl State {
    pub fn snapshot(&self) -> Snapshot {
        let (config, modern) = (self.config(), self.modern());
        Snapshot {
            mode: config.mode(),
            seed: config.setup().seed,
            time: self.time(),
            width: self.board().width() as u32,
            height: config.height() as u32,
            phase: self.phase(),
            rows: self.board().rows(),
            piece: self.piece().map(Piece::snapshot),
            next: self.next().map(|piece| piece.kind()).collect(),
            hold: modern.and_then(|modern| modern.hold()).map(|piece| piece.kind()),
            score: self.score(),
            lines: self.lines(),
            level: self.level(),
            pieces: self.pieces(),
            frame: self.frame(),
            combo: modern.map(|modern| modern.chain().combo),
            b2b: modern.map(|modern| modern.chain().is_back_to_back()),
            streak: modern.map(|modern| modern.chain().streak),
            attack: modern.map(|modern| modern.attack()),
            sent: modern.map(|modern| modern.sent()),
            incoming: modern.map(|modern| modern.incoming()),
            faults: modern.map(|modern| modern.faults()),
            last: modern.map(|_| self.last_lock().map(Lock::snapshot)),
        }
    }
}
