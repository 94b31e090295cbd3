//! Why a move was worse than the best one.

use serde::{Deserialize, Serialize};
use tetris_bot::{Placement, Position};
use tetris_core::modern::{Clear, Spin, Spins, Tetromino, VISIBLE_HEIGHT};

use super::grader::Verdict;
use super::objective::Objective;
use super::played::PlayedMove;
use super::reach::until_garbage;
use super::surface;

const MAX_REASONS: usize = 3;
const HIGH_STACK: usize = 12;
/// How much rougher than after the best move a stack must be, to be called rough.
const ROUGHER: usize = 3;

macro_rules! reasons {
    ($($name:ident = $key:literal, $english:literal;)*) => {
        /// Something that is true of the move played, and not of the best one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Reason { $(#[doc = $english] #[serde(rename = $key)] $name,)* }

        impl Reason {
            /// Every reason, from the weightiest down.
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// The name under which it is stored and translated. It never changes.
            pub fn key(self) -> &'static str {
                match self { $(Self::$name => $key,)* }
            }

            pub fn english(self) -> &'static str {
                match self { $(Self::$name => $english,)* }
            }
        }
    };
}

reasons! {
    ToppedOut = "toppedOut", "It topped out.";
    MissedFinish = "missedFinish", "The better move reaches the goal with fewer pieces.";
    MissedPerfectClear = "missedPerfectClear", "It missed a perfect clear.";
    MissedTSpinTriple = "missedTSpinTriple", "It missed a T-spin triple.";
    MissedTSpinDouble = "missedTSpinDouble", "It missed a T-spin double.";
    MissedTSpinSingle = "missedTSpinSingle", "It missed a T-spin single.";
    MissedQuad = "missedQuad", "It missed a quad.";
    BlockedWell = "blockedWell", "It blocked the well.";
    CoveredHole = "coveredHole", "It covered a hole.";
    MissedDig = "missedDig", "It missed a chance to clear a grey row.";
    BuriedHole = "buriedHole", "It piled more on top of a hole.";
    BrokeBackToBack = "brokeBackToBack", "It broke back to back.";
    BrokeCombo = "brokeCombo", "It ended the combo.";
    LetGarbageIn = "letGarbageIn", "It let in garbage that could have been held off.";
    NoPlaceForNext = "noPlaceForNext", "It left no clean place for the next piece.";
    TooHigh = "tooHigh", "It left the stack dangerously high.";
    MissedSpinSetup = "missedSpinSetup", "The better move leads to a spin.";
    MissedQuadSetup = "missedQuadSetup", "The better move leads to a quad.";
    Rough = "rough", "It left the stack rough.";
    WorseFit = "worseFit", "The pieces in view fit better after the other move.";
    WastedKeys = "wastedKeys", "It took more key presses than it needed.";
}

impl Reason {
    /// Whether it is a fault even where perfect play after it would come to as much as the best line does.
    pub(super) fn is_always_a_fault(self) -> bool {
        matches!(
            self,
            Self::ToppedOut
                | Self::MissedFinish
                | Self::MissedPerfectClear
                | Self::BlockedWell
                | Self::CoveredHole
        )
    }
}

/// What comes of a move, and of the best line after it.
struct Consequences {
    line: Vec<Placement>,
    clear: Clear,
    after: Position,
    /// The clears of every move in the line, this one included.
    clears: Vec<Clear>,
}

impl Consequences {
    fn of(before: &Position, line: &[Placement]) -> Option<Self> {
        let (mut after, mut end) = (before.clone(), before.clone());
        let clear = after.play(line[0])?;
        let clears = until_garbage(before, line).iter().map_while(|&placement| end.play(placement)).collect();
        Some(Self { line: line.to_vec(), clear, after, clears })
    }

    fn tops_out(&self) -> bool {
        let is_out_of_view = self.clear.lines == 0 && self.line[0].y() >= VISIBLE_HEIGHT;
        is_out_of_view || self.next_piece().is_some_and(|next| self.after.board.spawn(next).is_none())
    }

    fn next_piece(&self) -> Option<Tetromino> {
        self.after.queue.front().copied()
    }

    fn leads_to(&self, is_wanted: impl Fn(&Clear) -> bool) -> bool {
        self.clears.iter().any(is_wanted)
    }

    fn holes(&self) -> usize {
        surface::holes(&self.after.board)
    }

    fn has_place_for_next(&self) -> bool {
        let (board, holes) = (self.after.board, self.holes());
        let places =
            self.next_piece().map(|next| self.after.moves.placements(&board, next)).unwrap_or_default();
        places.into_iter().any(|place| {
            let mut board = board;
            board.place(place);
            surface::holes(&board) <= holes
        })
    }
}

fn is_spin_clear(clear: &Clear) -> bool {
    clear.spin == Spin::Full && clear.lines > 0
}

/// Where every piece can spin, a mini is how most streaks are kept.
fn is_any_spin_clear(clear: &Clear) -> bool {
    clear.spin != Spin::None && clear.lines > 0
}

fn is_quad(clear: &Clear) -> bool {
    clear.lines == 4
}

struct Comparison<'a> {
    turn: &'a PlayedMove,
    objective: &'a Objective,
    played: Consequences,
    best: Consequences,
}

impl Comparison<'_> {
    /// Whether a fact is true of the move played, and not of the best.
    fn only_played(&self, fact: impl Fn(&Consequences) -> bool) -> bool {
        fact(&self.played) && !fact(&self.best)
    }

    /// The best move makes such a clear now, and the move played does not.
    fn missed(&self, is_wanted: impl Fn(&Clear) -> bool) -> bool {
        self.only_played(|after_move| !is_wanted(&after_move.clear))
    }

    fn missed_spin(&self, lines: u32) -> bool {
        let is_such = |clear: &Clear| is_spin_clear(clear) && clear.lines >= lines;
        let count =
            |after_move: &Consequences| after_move.clears.iter().filter(|clear| is_such(clear)).count();
        // A spin that is only put off has not been missed.
        self.missed(is_such) && self.best.clear.lines == lines && count(&self.played) < count(&self.best)
    }

    /// The best line makes such a clear later, and the best line after the move played has none.
    fn missed_setup(&self, is_wanted: fn(&Clear) -> bool) -> bool {
        !is_wanted(&self.best.clear) && self.only_played(|after_move| !after_move.leads_to(is_wanted))
    }

    fn counts_minis(&self) -> bool {
        self.turn.position.scoring.spins == Spins::Immobile
    }

    /// The best move clears with a mini, and the move played makes no hard clear.
    fn missed_mini(&self) -> bool {
        let is_hard = |clear: &Clear| is_any_spin_clear(clear) || is_quad(clear);
        self.counts_minis() && self.best.clear.spin == Spin::Mini && self.missed(is_hard)
    }

    fn missed_spin_setup(&self) -> bool {
        self.missed_setup(is_spin_clear) || self.counts_minis() && self.missed_setup(is_any_spin_clear)
    }

    /// A spin that was there to be taken weighs as much as a T's.
    fn rank(&self, reason: Reason) -> u8 {
        let is_at_hand = reason == Reason::MissedSpinSetup && self.missed_mini();
        (if is_at_hand { Reason::MissedTSpinSingle } else { reason }) as u8
    }

    fn stacked_on(&self, columns: u16) -> bool {
        self.only_played(|after_move| {
            surface::columns_left(&self.turn.position.board, after_move.line[0]) & columns != 0
        })
    }

    fn holds(&self, reason: Reason) -> bool {
        let Self { turn, objective, played, best } = self;
        let before = &turn.position;
        let height = |after_move: &Consequences| after_move.after.board.height();
        let roughness = |after_move: &Consequences| surface::roughness(&after_move.after.board);
        match reason {
            Reason::ToppedOut => turn.topped_out && !best.tops_out(),
            Reason::MissedFinish => {
                objective.finish.is_some_and(|finish| finish.is_sooner(before, &best.line, &played.line))
            }
            Reason::MissedPerfectClear => {
                self.only_played(|after_move| !after_move.leads_to(|clear| clear.perfect))
            }
            Reason::MissedTSpinTriple => objective.scores && self.missed_spin(3),
            Reason::MissedTSpinDouble => objective.scores && self.missed_spin(2),
            Reason::MissedTSpinSingle => objective.scores && self.missed_spin(1),
            Reason::MissedQuad => self.missed(is_quad),
            Reason::BlockedWell => {
                played.clear.lines == 0
                    && surface::well(&before.board).is_some_and(|x| self.stacked_on(1 << x))
            }
            Reason::CoveredHole => played.holes() > best.holes().max(surface::holes(&before.board)),
            Reason::MissedDig => objective.digs && played.after.grey_rows > best.after.grey_rows,
            Reason::BuriedHole => self.stacked_on(surface::columns_over_top_hole(&before.board)),
            Reason::BrokeBackToBack => {
                objective.scores
                    && before.chain.is_back_to_back()
                    && self.only_played(|after_move| !after_move.after.chain.is_back_to_back())
            }
            Reason::BrokeCombo => {
                objective.scores && before.chain.combo >= 2 && self.missed(|clear| clear.lines > 0)
            }
            Reason::LetGarbageIn => turn.garbage_rose && self.missed(|clear| clear.lines > 0),
            Reason::NoPlaceForNext => self.only_played(|after_move| !after_move.has_place_for_next()),
            Reason::TooHigh => height(played) > height(best).max(HIGH_STACK),
            Reason::MissedSpinSetup => objective.scores && (self.missed_mini() || self.missed_spin_setup()),
            Reason::MissedQuadSetup => objective.scores && self.missed_setup(is_quad),
            Reason::Rough => roughness(played) >= roughness(best) + ROUGHER,
            Reason::WorseFit | Reason::WastedKeys => false,
        }
    }
}

/// The reasons that concern where the piece went.
pub(super) fn find(turn: &PlayedMove, objective: &Objective, verdict: &Verdict) -> Vec<Reason> {
    let before = &turn.position;
    let both = Consequences::of(before, &verdict.played).zip(Consequences::of(before, &verdict.best));
    let Some((played, best)) = both else { return Vec::new() };
    let comparison = Comparison { turn, objective, played, best };
    let mut found: Vec<_> = Reason::ALL.iter().copied().filter(|&reason| comparison.holds(reason)).collect();
    found.sort_by_key(|&reason| comparison.rank(reason));
    found.truncate(MAX_REASONS);
    found
}
