//! A position as a player sees it, and the compact forms of it that evaluation and search share.

mod bag;
mod node;
mod rules;
pub(crate) mod stack;

use std::collections::VecDeque;

use tetris_core::modern::{Chain, Clear, LockResult, Multiplier, Scoring, Spin, Spins, Tetromino};
use tetris_core::{Action, State};

pub use self::bag::Bag;
pub(crate) use self::node::NodeState;
pub use self::node::{MoveResult, Rise};
pub use self::rules::OpeningPhase;
pub(crate) use self::rules::Rules;
use self::stack::Stack;
use crate::{Bitboard, Fall, Movement, Moves, Placement};

/// How many rows higher than ours the pieces of an imported game are taken to appear.
const IMPORTED_HEADROOM: u32 = 1;

/// All that the bot knows of a game: what a player can see, and the rules that it is played by. The pieces after the
/// queue are not in it, and neither are the holes of garbage that has yet to rise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub board: Bitboard,
    /// The piece in play comes first, then the next ones.
    pub queue: VecDeque<Tetromino>,
    pub hold: Option<Tetromino>,
    /// This is false once the piece in play has come by holding.
    pub can_hold: bool,
    /// What is left in the bag after the queue, if pieces come in bags.
    pub bag: Option<Bag>,
    pub chain: Chain,
    /// The rows of garbage that are queued.
    pub incoming: u32,
    /// How many of the bottom rows are grey.
    pub grey_rows: u32,
    /// In Dig, how many more are still to come from below, to top those up.
    pub grey_rows_to_come: u32,
    pub scoring: Scoring,
    /// How much overtime has raised attack. It hardly grows in the time of a few moves, so playing does not change it.
    pub multiplier: Multiplier,
    pub opening: OpeningPhase,
    pub moves: Moves,
    pub fall: Fall,
    /// Whether a grounded piece locks once it has used up its moves.
    pub limits_moves: bool,
    /// How many rows higher than usual the stack may be before it ends the game.
    pub headroom: u32,
}

impl Position {
    /// A position with the standard scoring and no gravity, in which nothing is held or incoming.
    pub fn new(board: Bitboard, queue: impl IntoIterator<Item = Tetromino>) -> Self {
        Self {
            board,
            queue: queue.into_iter().collect(),
            hold: None,
            can_hold: true,
            bag: None,
            chain: Chain::default(),
            incoming: 0,
            grey_rows: 0,
            grey_rows_to_come: 0,
            scoring: Scoring::STANDARD,
            multiplier: Multiplier::ONE,
            opening: OpeningPhase::default(),
            moves: Moves::default(),
            fall: Fall::ByRows,
            limits_moves: false,
            headroom: 0,
        }
    }

    /// A game's position, with its scoring, gravity and kicks, and no half turns. Returns `None` unless a modern piece
    /// is in play.
    pub fn of(state: &State) -> Option<Self> {
        let (modern, &piece) = state.modern().zip(state.piece())?;
        let (setup, grey_rows) = (state.config().setup(), state.board().grey_rows());
        let queue = [piece].into_iter().chain(state.next());
        let Movement { moves, fall, limits_moves, .. } =
            Movement::of(state, Moves { kicks: setup.kicks, half_turns: false });
        Some(Self {
            board: state.board().into(),
            queue: queue.filter_map(|piece| Tetromino::from_kind(piece.kind())).collect(),
            hold: modern.hold().and_then(|piece| Tetromino::from_kind(piece.kind())),
            can_hold: modern.can_hold(),
            bag: Some(state.bag().collect()),
            chain: modern.chain(),
            incoming: modern.incoming(),
            grey_rows,
            grey_rows_to_come: modern
                .grey_rows_left()
                .filter(|_| setup.rate.is_none())
                .map_or(0, |left| left.saturating_sub(grey_rows)),
            scoring: setup.scoring,
            multiplier: setup.scoring.multiplier(state.time()),
            opening: OpeningPhase::of(state),
            moves,
            fall,
            limits_moves,
            headroom: if is_transcribed(state) { IMPORTED_HEADROOM } else { 0 },
        })
    }

    /// The piece in play, then the one that holding brings if that is another.
    pub fn pieces_at_hand(&self) -> impl Iterator<Item = Tetromino> + use<> {
        let current = self.queue.front().copied();
        let other = self.hold.or(self.queue.get(1).copied());
        current.into_iter().chain(other.filter(|_| self.can_hold && current.is_some() && other != current))
    }

    /// Every move, for pieces that start where they appear.
    pub fn placements(&self) -> Vec<Placement> {
        let (mut list, movement) = (Vec::new(), self.movement());
        self.pieces_at_hand().for_each(|piece| movement.generate(&self.board, piece, &mut list));
        list
    }

    /// The moves that keys can still make in `state`, whose position this is. The piece in play starts from where it
    /// is now, and its moves come before those of the piece that holding brings.
    pub fn placements_in(&self, state: &State) -> Vec<Placement> {
        let mut moves = self.movement().search_in_play(state).placements();
        if let Some(held) = self.pieces_at_hand().nth(1) {
            moves.extend(self.movement().placements_by_keys(state.board(), held));
        }
        moves
    }

    /// Locks a piece, holding first if it is not the one in play. No garbage rises.
    ///
    /// Returns `None`, and changes nothing, if the piece is not at hand or its cells are taken. It does not ask whether
    /// keys can bring the piece there.
    pub fn play(&mut self, placement: Placement) -> Option<Clear> {
        let result = self.lock(placement)?;
        let attack = self.scoring.attack(&mut self.chain, result, self.multiplier);
        self.incoming = self.opening.cancel(self.incoming, attack);
        Some(Clear::new(result, self.chain, attack.total()))
    }

    /// Does the part of a move that is the same under every scoring.
    fn lock(&mut self, placement: Placement) -> Option<LockResult> {
        let piece = self.pieces_at_hand().find(|&piece| piece == placement.piece())?;
        let current = self.queue.pop_front_if(|_| self.board.fits(placement))?;
        if piece != current && self.hold.replace(current).is_none() {
            self.queue.pop_front();
        }
        let rows = (placement.y()..).zip(placement.rows()).take_while(|&(y, _)| y < self.grey_rows as usize);
        let dug = rows.filter(|&(y, cells)| cells != 0 && self.board.rows()[y] | cells == Bitboard::FULL_ROW);
        let dug = dug.count() as u32;
        self.grey_rows -= dug;
        self.can_hold = true;
        let lines = self.board.place(placement).into();
        Some(LockResult {
            lines,
            spin: placement.spin(),
            perfect: self.board.is_empty(),
            cleared_grey: dug > 0,
        })
    }

    /// Adds a piece to the end of the queue.
    pub fn deal(&mut self, piece: Tetromino) {
        self.queue.push_back(piece);
        self.bag = self.bag.map(|bag| bag.without(piece));
    }

    /// The taps that make a move in `state`, whose position this is: from where the piece is now, or after a hold.
    /// Returns `None` if the game's gravity, soft drop and limit on moves allow none.
    ///
    /// Where every piece can spin, a placement that can only be a spin is accepted without being named as one.
    pub fn taps(&self, state: &State, placement: Placement) -> Option<Vec<Action>> {
        let (movement, piece) = (Movement::of(state, self.moves), placement.piece());
        let holds = self.pieces_at_hand().position(|other| other == piece)? > 0;
        let keys = |target| match holds {
            false => movement.search_in_play(state).keys(target),
            true => Some([vec![Action::Hold], movement.keys(state.board(), target)?].concat()),
        };
        let is_unnamed_spin = movement.spins == Spins::Immobile
            && placement.spin() == Spin::None
            && self.board.is_stuck(placement);
        keys(placement).or_else(|| is_unnamed_spin.then(|| keys(placement.with_spin(Spin::Mini)))?)
    }

    /// The fewest keys for a tuck or a spin, from where the piece appears, to be shown to a player. A plain drop needs
    /// no explaining and gets none. A `SoftDrop` goes all the way, unless another follows it.
    pub fn tricky_keys(&self, placement: Placement) -> Vec<Action> {
        let board = &self.board;
        if board.has_open_sky(placement) && placement.spin() == Spin::None {
            return Vec::new();
        }
        let keys = |fall| Movement { fall, ..self.movement() }.keys(&board.to_board(), placement);
        keys(Fall::InstantDrop).or_else(|| keys(Fall::ByRows)).unwrap_or_default()
    }

    /// The rules that decide where a piece can lock.
    pub fn movement(&self) -> Movement {
        Movement {
            moves: self.moves,
            spins: self.scoring.spins,
            fall: self.fall,
            limits_moves: self.limits_moves,
        }
    }

    /// The form of this position that a search starts from.
    pub(crate) fn node_state(&self, reserve: Tetromino) -> NodeState {
        NodeState {
            stack: Stack::of(&self.board),
            reserve,
            combo: node::capped(self.chain.combo),
            streak: node::streak_that_counts(self.chain, &self.rules()),
            opening: self.opening,
            incoming: node::capped(self.incoming),
            grey: node::capped(self.grey_rows),
        }
    }

    pub(crate) fn rules(&self) -> Rules {
        Rules {
            scoring: self.scoring,
            multiplier: self.multiplier,
            movement: self.movement(),
            headroom: self.headroom,
            grey_rows_to_come: node::capped(self.grey_rows_to_come),
        }
    }
}

/// Whether the piece in play is moved by an imported game's transcript, and not by keys.
pub fn is_transcribed(state: &State) -> bool {
    state.modern().zip(state.piece()).is_some_and(|(modern, &piece)| modern.lock_state(piece).is_none())
}
