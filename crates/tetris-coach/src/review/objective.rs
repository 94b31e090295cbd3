//! What each mode asks of a move, as data.

use tetris_bot::{Level, Position, StackWeights, Weights};
use tetris_core::modern::Scoring;
use tetris_core::{Goal, Mode, State};

use super::finish::Finish;

/// One way to play a mode well.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub weights: Weights,
    /// The budget for finding the best move.
    pub nodes: u32,
    /// The search's value for one point of loss.
    pub unit: i32,
    /// A style that is sound but second-rate adds this percentage of the first style's loss to its own.
    pub handicap_percent: u32,
}

impl Style {
    /// The bot cares only where a line ends. A coach also counts the positions along it, by `path_weight`:
    /// a hole is a fault even when five perfect moves would mend it.
    pub const fn new(weights: Weights, path_weight: i32, unit: i32) -> Self {
        // The hand-made evaluation is smooth, and needs less search than the learned one.
        let nodes = if weights.network_share == 0 { 10_000 } else { 20_000 };
        Self { weights: Weights { path_weight, ..weights }, nodes, unit, handicap_percent: 0 }
    }

    const fn second_rate(self) -> Self {
        Self { handicap_percent: 20, ..self }
    }
}

const ATTACK: Style = Style::new(Weights::VERSUS, 200, 5);
const SOLO_ATTACK: Style = Style::new(Weights::ATTACK, 200, 5);
const POINTS: Style = Style::new(Weights::POINTS, 200, 5);
const TIDY: Style = Style::new(Weights::TIDY, 300, 7);
const DIG: Style = Style::new(Weights::DIG, 200, 10);
/// Stacks cleanly, keeps a well, and takes the quads and spins that come.
const STACKING: Style = Style::new(
    Weights { attack: 400, stack: Some(StackWeights { well: 200, ..StackWeights::TIDY }), ..Weights::TIDY },
    300,
    7,
);
/// The strongest opponent's search. What it would play is not marked down, however risky it looks.
const STRONGEST_LEVEL: Style = Style {
    weights: Weights::VERSUS,
    nodes: Level::ALL[Level::ALL.len() - 1].nodes,
    unit: 3,
    handicap_percent: 0,
};
/// Clean stacking scores less than spins do, but is no blunder.
const PLAIN: Style = Style { unit: 10, ..TIDY }.second_rate();
/// An overhang that a spin will use is slow, but is no hole.
const SPINNING: Style = POINTS.second_rate();

/// How many pieces it takes to know a player's pace.
const PACE_KNOWN: u32 = 5;

#[derive(Clone, Copy)]
pub(super) struct Objective {
    /// The first style names the best move. The others excuse good moves that the first does not understand.
    pub styles: &'static [Style],
    /// Whether spins, combos and back to back count for anything.
    pub scores: bool,
    /// Whether they count as attack, and not as points.
    pub attacks: bool,
    /// Whether grey rows are worth clearing for their own sake.
    pub digs: bool,
    /// The loss for each key press beyond par.
    pub key_loss: u32,
    /// The loss for each extra piece that a move takes to reach the goal.
    pub piece_loss: u32,
    pub finish: Option<Finish>,
    /// About how many more pieces the clock leaves time for.
    pub pieces_left: Option<usize>,
}

impl Objective {
    pub fn of(state: &State) -> Self {
        let (finish, pieces_left) = (Finish::of(state), pieces_left(state));
        let scoring = Self {
            styles: &[POINTS, PLAIN],
            scores: true,
            attacks: false,
            digs: false,
            key_loss: 0,
            piece_loss: 0,
            finish,
            pieces_left,
        };
        let racing = Self { scores: false, piece_loss: 70, ..scoring };
        match state.config().mode() {
            Mode::Marathon | Mode::Ultra => scoring,
            Mode::Versus => {
                Self { styles: &[ATTACK, PLAIN, STRONGEST_LEVEL], attacks: true, digs: true, ..scoring }
            }
            Mode::Sprint => Self { styles: &[TIDY, SPINNING], key_loss: 40, ..racing },
            Mode::Dig => Self { styles: &[DIG, PLAIN], digs: true, ..racing },
            // Whoever practises with another scoring is practising its attack.
            _ if state.config().setup().scoring != Scoring::STANDARD => {
                Self { styles: &[SOLO_ATTACK, STACKING, TIDY], attacks: true, ..scoring }
            }
            _ => Self { styles: &[STACKING, TIDY, POINTS], ..scoring },
        }
    }

    /// Whether a setup can be worth its cost: not in Dig, nor when the game is about to end.
    pub fn has_plans(&self) -> bool {
        self.finish.is_none() && (self.scores || !self.digs)
    }

    /// The position and style to search with. When time is about to run out, only points matter.
    pub fn adapt(&self, position: &Position, style: Style) -> (Position, Style) {
        let mut position = position.clone();

        let Some(pieces) = self.pieces_left.filter(|&pieces| pieces < position.queue.len()) else {
            return (position, style);
        };
        position.queue.truncate(pieces + usize::from(position.hold.is_none()));
        position.bag = None;
        (position, Style { weights: Weights { network_share: 0, ..Weights::POINTS }, ..POINTS })
    }
}

fn pieces_left(state: &State) -> Option<usize> {
    let setup = state.config().setup();
    let limit =
        setup.goal.filter(|_| setup.mode.goal() == Some(Goal::Time) && state.pieces() >= PACE_KNOWN)?;
    let pace = (state.time() / state.pieces()).max(1);
    Some((limit.saturating_sub(state.time()) / pace).max(1) as usize)
}
