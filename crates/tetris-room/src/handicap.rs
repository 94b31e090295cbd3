//! Suggests handicaps from the rounds that a room has played.

use tetris_core::{State, Terms};
use tetris_net::{Contest, lines_left};

/// In a fight, strength is attack a minute. Attack well below this rate is mostly cancelled, and counts for less.
/// It was fitted to the bot, by `examples/handicaps.rs`.
const SLIGHT_ATTACK: f64 = 2.0;
/// The first fight that is won or lost under handicaps moves a strength by this share, and later ones by less.
const FIRST_CORRECTION: f64 = 0.05;
const ROUNDS_TO_HALVE_CORRECTION: f64 = 8.0;

/// What one player has shown in a room's rounds of its present game.
#[derive(Clone, Debug, Default)]
pub struct Form {
    rounds: u32,
    minutes: f64,
    /// The sum of what the game asks for: attack, lines or points.
    output: f64,
    handicapped_fights: u32,
    /// What those have shown that the rates did not, as the logarithm of a factor.
    correction: f64,
}

/// How one round went for one board.
pub struct Performance<'a> {
    pub state: &'a State,
    /// The share of the other sides that did not finish ahead of this board's, from 0 to 1.
    pub success: f64,
    /// Whether any board of the round had a handicap.
    pub is_handicapped: bool,
}

impl Form {
    pub fn add(&mut self, Performance { state, success, is_handicapped }: Performance) {
        let contest = Contest::of(state.config().mode());
        // Handicaps change how much garbage there is to fight with, so such rounds count only by how they ended.
        if contest == Contest::Fight && is_handicapped && self.rounds > 0 {
            let step =
                FIRST_CORRECTION / (1.0 + f64::from(self.handicapped_fights) / ROUNDS_TO_HALVE_CORRECTION);
            self.correction += step * (2.0 * success - 1.0);
            self.handicapped_fights += 1;
            return;
        }
        self.rounds += 1;
        self.minutes += f64::from(state.time()) / 60_000.0;
        self.output += match contest {
            Contest::Fight => state.modern().map_or(0, |modern| modern.attack()).into(),
            Contest::Race => {
                f64::from(state.config().setup().goal.unwrap_or(0).saturating_sub(lines_left(state)))
            }
            Contest::Score => state.score() as f64,
        };
    }

    fn strength(&self, contest: Contest) -> Option<f64> {
        (self.minutes > 0.0).then(|| match contest {
            Contest::Fight => {
                let rate = self.output / self.minutes;
                rate * rate / (rate + SLIGHT_ATTACK) * self.correction.exp()
            }
            Contest::Race => self.output / self.minutes,
            Contest::Score => self.output / f64::from(self.rounds),
        })
    }
}

/// Returns a handicap for each player, which brings them down to the weakest. Someone who has not played gets none.
pub fn suggest(contest: Contest, forms: &[&Form]) -> Option<Vec<u8>> {
    let strengths: Vec<_> = forms.iter().map(|form| form.strength(contest)).collect();
    strengths.iter().flatten().nth(1)?;
    let weakest = strengths.iter().flatten().copied().fold(f64::MAX, f64::min);
    let handicap = |strength: Option<f64>| {
        let share = strength.filter(|&own| own > weakest).map_or(1.0, |own| weakest / own);
        (100.0 * (1.0 - share)).round().min(Terms::MAX_HANDICAP.into()) as u8
    };
    Some(strengths.into_iter().map(handicap).collect())
}
