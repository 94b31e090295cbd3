//! The bot as an opponent, from one that a beginner beats to one that experts do not.

use oorandom::Rand32;
use tetris_core::{Action, Ms, State};

use crate::{Evaluation, Placement, Position, Search, StackWeights, Weights};

/// A careless move is drawn from this many of the moves that look best, and may look this much worse than the best.
const CARELESS_CHOICES: usize = 5;
const CARELESS_MAX_LOSS: i32 = 3500;

/// Stacks flat and waits for an I, as players do before they learn spins.
const QUADS: Weights = Weights {
    lines: [0, -700, -1000, -1200, 0],
    attack: 1000,
    evaluation: Evaluation::Stack(StackWeights { well: 500, holes: -2500, ..StackWeights::TIDY }),
    ..Weights::TIDY
};

/// How fast and how well the bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    /// The time from one lock to the next.
    pub pace: Ms,
    /// The search's budget for a move.
    pub nodes: u32,
    /// How many next pieces it looks at. With none, it never holds.
    previews: usize,
    /// The percentage of moves that are careless: chosen with no look ahead, and partly by chance.
    careless_percent: u32,
    weights: Weights,
}

impl Level {
    /// The opponents of Versus, from the weakest to the strongest.
    pub const ALL: [Level; 8] = [
        Level { pace: 2600, nodes: 100, previews: 0, careless_percent: 20, weights: Weights::TIDY },
        Level { pace: 1800, nodes: 200, previews: 1, careless_percent: 25, weights: QUADS },
        Level { pace: 1300, nodes: 500, previews: 2, careless_percent: 10, weights: QUADS },
        Level { pace: 1100, nodes: 600, previews: 2, careless_percent: 8, weights: Weights::VERSUS },
        Level { pace: 850, nodes: 1500, previews: 3, careless_percent: 5, weights: Weights::VERSUS },
        Level { pace: 600, nodes: 5000, previews: 4, careless_percent: 2, weights: Weights::VERSUS },
        Level { pace: 400, nodes: 20_000, previews: 5, careless_percent: 0, weights: Weights::VERSUS },
        Level { pace: 220, nodes: 50_000, previews: 5, careless_percent: 0, weights: Weights::VERSUS },
    ];

    /// The same level, except that every move is careless.
    pub fn careless(self) -> Level {
        Level { careless_percent: 100, ..self }
    }

    /// The taps that play one piece from where it is now, ending with the hard drop. There are none unless a modern
    /// piece is in play. It plays by the game's scoring, and within what its gravity, soft drop and limit on moves
    /// allow. The same state and seed give the same taps.
    ///
    /// The taps are for the state's own millisecond, since gravity may change what they do. To think ahead of time,
    /// tick a copy of the game to when they will be made, and plan for that.
    pub fn plan(&self, state: &State, seed: u32) -> Vec<Action> {
        let Some(mut position) = Position::of(state) else { return Vec::new() };
        position.can_hold &= self.previews > 0;
        if self.previews + 1 < position.queue.len() {
            position.queue.truncate(self.previews + 1);
            position.bag = None;
        }
        let mut random = Rand32::new_inc(seed.into(), state.pieces().into());
        let search = Search::new(&position, &self.weights).among(&position.placements_in(state));
        self.choose(search, &mut random)
            .and_then(|placement| position.taps(state, placement))
            .unwrap_or_else(|| vec![Action::HardDrop])
    }

    fn choose(&self, mut search: Search, random: &mut Rand32) -> Option<Placement> {
        if random.rand_range(0..100) >= self.careless_percent {
            return Some(search.think(self.nodes).best()?.placements[0]);
        }
        let moves = search.first_move_values();
        let least = moves.first()?.1 - CARELESS_MAX_LOSS;
        let tempting = moves.iter().take(CARELESS_CHOICES).take_while(|&&(_, value)| value >= least);
        Some(moves[random.rand_range(0..tempting.count() as u32) as usize].0)
    }
}
