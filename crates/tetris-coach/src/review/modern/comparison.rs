//! Why a move was worse than the best one. Reasons describe a loss, and never change it.

use tetris_bot::{Bitboard, MoveResult, Placement, Position, Rollout};
use tetris_core::modern::{Clear, Spin, Spins, Tetromino};

use super::grader::Verdict;
use super::objective::Objective;
use super::played::PlayedMove;
use super::spins;
use crate::review::grade::Unit;
use crate::review::reasons::Reason;
use crate::review::surface;

const MAX_REASONS: usize = 3;
/// A piece buries a hole if that is in one of this many highest rows that have any.
const NEAR_HOLES: usize = 2;
const HIGH_STACK: usize = 12;
/// By how much a move's stack or combo must differ from the best move's, for that to be mentioned.
const ROUGHER: usize = 3;
const HIGHER: usize = 2;
const LONGER_COMBO: u32 = 2;

/// What comes of a move, and of the best line after it.
struct Consequences {
    line: Vec<Placement>,
    clear: Clear,
    /// The position just after the move, before any garbage rises.
    after: Position,
    /// What each move of the line does, this one included.
    results: Vec<MoveResult>,
    /// The stack that the line leaves.
    end: Bitboard,
}

impl Consequences {
    fn of(before: &Position, line: &[Placement]) -> Option<Self> {
        let (mut after, mut rollout) = (before.clone(), Rollout::new(before));
        let clear = after.play(line[0])?;
        let results = line.iter().map(|&placement| rollout.play(placement)).collect();
        Some(Self { line: line.to_vec(), clear, after, results, end: rollout.board() })
    }

    fn tops_out(&self) -> bool {
        self.results.iter().any(|result| result.topped_out)
    }

    fn count(&self, is_wanted: impl Fn(&Clear) -> bool) -> usize {
        self.results.iter().filter(|result| is_wanted(&result.clear)).count()
    }

    fn longest_combo(&self) -> u32 {
        self.results.iter().map(|result| result.clear.combo).max().unwrap_or(0)
    }

    fn dug(&self) -> u32 {
        self.results.iter().map(|result| u32::from(result.dug)).sum()
    }

    fn risen(&self) -> u32 {
        self.results.iter().map(|result| u32::from(result.rise.rows)).sum()
    }

    fn holes(&self) -> usize {
        surface::holes(&self.after.board)
    }

    fn ready_spin(&self) -> u32 {
        spins::ready_spin(&self.after.board, self.after.moves)
    }

    /// The T-spins that the line makes, or leaves ready.
    fn spins(&self) -> usize {
        self.count(is_spin_clear) + usize::from(spins::ready_spin(&self.end, self.after.moves) >= 2)
    }

    fn has_place_for_next(&self) -> bool {
        let (board, holes) = (self.after.board, self.holes());
        let places = self.after.queue.front().map(|&next| self.after.moves.placements(&board, next));
        places.unwrap_or_default().into_iter().any(|place| {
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

        // A spin that is only put off has not been missed.
        self.missed(is_such) && self.best.clear.lines == lines && self.has_fewer(is_such)
    }

    /// The line after the move played has fewer such clears than the best line.
    fn has_fewer(&self, is_wanted: impl Fn(&Clear) -> bool) -> bool {
        self.played.count(&is_wanted) < self.best.count(&is_wanted)
    }

    /// The best line makes such a clear later, and the line after the move played has fewer.
    fn missed_setup(&self, is_wanted: fn(&Clear) -> bool) -> bool {
        !is_wanted(&self.best.clear) && self.has_fewer(is_wanted)
    }

    /// The move played used up this piece for nothing, and the best line has a use for it.
    fn wasted(&self, piece: Tetromino, its_use: fn(&Clear) -> bool) -> bool {
        self.played.line[0].piece() == piece && !its_use(&self.played.clear) && self.missed_setup(its_use)
    }

    fn counts_minis(&self) -> bool {
        self.turn.position.scoring.spins == Spins::Immobile
    }

    /// The best move clears with a mini, and the move played makes no hard clear.
    fn missed_mini(&self) -> bool {
        let is_hard = |clear: &Clear| is_any_spin_clear(clear) || is_quad(clear);
        self.counts_minis() && self.best.clear.spin == Spin::Mini && self.missed(is_hard)
    }

    /// The best move cancels waiting rows that the move played does not, and that its line lets in.
    fn missed_cancel(&self) -> bool {
        let cancelled = |after_move: &Consequences| after_move.clear.attack.min(self.turn.position.incoming);
        cancelled(&self.best) > cancelled(&self.played) && self.played.risen() > self.best.risen()
    }

    fn missed_spin_setup(&self) -> bool {
        !is_spin_clear(&self.best.clear) && self.played.spins() < self.best.spins()
            || self.counts_minis() && self.missed_setup(is_any_spin_clear)
    }

    /// A spin that was there to be taken weighs as much as a T's.
    fn rank(&self, reason: Reason) -> u8 {
        let is_at_hand = reason == Reason::MissedSpinSetup && self.missed_mini();
        (if is_at_hand { Reason::MissedTSpinSingle } else { reason }) as u8
    }

    fn stacked_on(&self, columns: u32) -> bool {
        self.only_played(|after_move| {
            surface::columns_left(&self.turn.position.board, &after_move.line[0].to_piece()) & columns != 0
        })
    }

    fn holds(&self, reason: Reason) -> bool {
        let Self { turn, objective, played, best } = self;
        let (before, scores) = (&turn.position, objective.scores());
        let shafts = |after_move: &Consequences| surface::shafts(&after_move.after.board);
        let height = |after_move: &Consequences| after_move.after.board.height();
        let roughness = |after_move: &Consequences| surface::roughness(&after_move.after.board);
        match reason {
            Reason::ToppedOut => turn.topped_out && !best.results[0].topped_out,
            Reason::LeadsToTopOut => !turn.topped_out && self.only_played(Consequences::tops_out),
            Reason::MissedFinish => {
                objective.finish.is_some_and(|finish| finish.is_sooner(before, &best.line, &played.line))
            }
            Reason::MissedPerfectClear => self.has_fewer(|clear| clear.perfect),
            Reason::MissedTSpinTriple => scores && self.missed_spin(3),
            Reason::MissedTSpinDouble => scores && self.missed_spin(2),
            Reason::MissedTSpinSingle => scores && self.missed_spin(1),
            Reason::MissedQuad => self.missed(is_quad),
            Reason::SpoiledSpin => {
                let ready = spins::ready_spin(&before.board, before.moves);
                scores
                    && ready >= 2
                    && self.only_played(|after_move| {
                        !is_spin_clear(&after_move.clear) && after_move.ready_spin() < ready
                    })
            }
            Reason::BlockedWell => {
                played.clear.lines == 0
                    && surface::well(&before.board).is_some_and(|x| self.stacked_on(1 << x))
            }
            Reason::CoveredHole => {
                // The overhang of a new slot is no hole.
                let makes_slot =
                    scores && played.ready_spin() > spins::ready_spin(&before.board, before.moves).max(1);
                !makes_slot && played.holes() > best.holes().max(surface::holes(&before.board))
            }
            Reason::MissedDig => objective.digs && played.after.grey_rows > best.after.grey_rows,
            Reason::BuriedHole => {
                (1..=NEAR_HOLES).any(|rows| self.stacked_on(surface::columns_over_holes(&before.board, rows)))
            }
            Reason::BrokeBackToBack => {
                scores
                    && before.chain.is_back_to_back()
                    && self.only_played(|after_move| !after_move.after.chain.is_back_to_back())
            }
            Reason::BrokeCombo => scores && before.chain.combo >= 2 && self.missed(|clear| clear.lines > 0),
            Reason::MissedCancel => self.missed_cancel(),
            Reason::LetGarbageIn => {
                turn.garbage_rose
                    && self.only_played(|after_move| after_move.results[0].rise.rows > 0)
                    && played.risen() > best.risen()
            }
            Reason::WastedT => scores && self.wasted(Tetromino::T, is_spin_clear),
            Reason::WastedI => scores && self.wasted(Tetromino::I, is_quad),
            Reason::MissedCombo => {
                objective.unit == Unit::Attack
                    && best.longest_combo() >= played.longest_combo().max(1) + LONGER_COMBO
            }
            Reason::NoPlaceForNext => self.only_played(|after_move| !after_move.has_place_for_next()),
            Reason::TooHigh => height(played) > height(best).max(HIGH_STACK),
            Reason::MissedSpinSetup => scores && (self.missed_mini() || self.missed_spin_setup()),
            Reason::MissedQuadSetup => scores && self.missed_setup(is_quad),
            Reason::MissedDownstack => {
                objective.digs && best.results[0].dug == 0 && best.dug() > played.dug() + u32::from(scores)
            }
            Reason::LeftHole => {
                (best.holes() + 1..=surface::holes(&before.board)).contains(&played.holes())
                    && best.holes() < surface::holes(&before.board)
            }
            Reason::WeakClear => {
                scores
                    && played.clear.attack == 0
                    && self.only_played(|after_move| after_move.clear.lines > 0)
            }
            Reason::MissedClear => {
                !is_spin_clear(&best.clear)
                    && !is_quad(&best.clear)
                    && best.results[0].dug == 0
                    && self.missed(|clear| clear.lines > 0)
            }
            Reason::NeedsAnI => shafts(played) > shafts(best).max(surface::shafts(&before.board)).max(1),
            Reason::BuiltUp => {
                height(played) >= height(best) + HIGHER
                    && height(played) <= HIGH_STACK
                    && height(played) > before.board.height()
            }
            Reason::Rough => roughness(played) >= roughness(best) + ROUGHER,
            Reason::WorseFit | Reason::Stalled | Reason::WastedKeys => false,
            // These are Classic's own.
            Reason::CoveredWell
            | Reason::NeedlessBurn
            | Reason::LeftTooLow
            | Reason::NotReady
            | Reason::MissedAdjustment => false,
        }
    }
}

/// The reasons that concern where the piece went.
pub(super) fn reasons(turn: &PlayedMove, objective: &Objective, verdict: &Verdict) -> Vec<Reason> {
    let before = &turn.position;
    let both = Consequences::of(before, &verdict.played).zip(Consequences::of(before, &verdict.best));
    let Some((played, best)) = both else { return Vec::new() };
    let comparison = Comparison { turn, objective, played, best };
    let mut found: Vec<_> = Reason::ALL.iter().copied().filter(|&reason| comparison.holds(reason)).collect();
    found.sort_by_key(|&reason| comparison.rank(reason));
    found.truncate(MAX_REASONS);
    found
}
