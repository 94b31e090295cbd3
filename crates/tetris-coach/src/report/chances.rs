//! Who was winning: a logistic model of both sides' [`inputs`], whose weights `scripts/train` makes.

use serde::{Deserialize, Serialize};
use tetris_core::{Ms, Phase, Playback, Replay};

use super::outlook::inputs;

/// A line for each input, with its name and its weight.
const WEIGHTS: &str = include_str!("chances.txt");

/// The first seat's chance of winning a round, through the round, in thousandths.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chances {
    /// There is one for every [`Self::STEP`] at which both games went on. None depends on anything later than itself.
    samples: Vec<u16>,
    /// The moment at which one game ended before the other, and the certainty that this made.
    end: Option<(Ms, u16)>,
}

fn chance(log_odds: f32) -> u16 {
    // Rounding the lead, and not the chance, keeps the two seats exactly alike.
    let lead = ((log_odds.abs() / 2.0).tanh() * 500.0).round().min(499.0) as u16;
    if log_odds < 0.0 { 500 - lead } else { 500 + lead }
}

impl Chances {
    pub const STEP: Ms = 500;
    pub const CERTAIN: u16 = 1000;

    pub fn of(games: [&Replay; 2]) -> Chances {
        let weights: Vec<f32> = WEIGHTS.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        let mut playbacks = games.map(|game| Playback::new(game.clone()));
        let end = games[0].end().min(games[1].end());
        let sample = |time| {
            playbacks.iter_mut().for_each(|playback| playback.seek(time));
            let inputs = inputs(playbacks.each_ref().map(Playback::state), time)?;
            Some(chance(inputs.iter().zip(&weights).map(|(input, weight)| input * weight).sum()))
        };
        let samples = (0..=end).step_by(Self::STEP as usize).map_while(sample).collect();
        playbacks.iter_mut().for_each(|playback| playback.seek(playback.replay().end()));
        let lost_at = playbacks
            .map(|playback| (playback.state().phase() == Phase::Over).then(|| playback.state().time()));
        let end = match lost_at {
            [Some(first), second] if second.is_none_or(|second| first < second) => Some((first, 0)),
            [first, Some(second)] if first != Some(second) => Some((second, Self::CERTAIN)),
            _ => None,
        };
        Chances { samples, end }
    }

    /// Each moment, with the chance then.
    pub fn points(&self) -> impl Iterator<Item = (Ms, u16)> {
        (0..).step_by(Self::STEP as usize).zip(self.samples.iter().copied()).chain(self.end)
    }

    /// The same round, from the other seat.
    #[must_use]
    pub fn swapped(&self) -> Chances {
        let other = |chance: u16| Self::CERTAIN.saturating_sub(chance);
        Chances {
            samples: self.samples.iter().copied().map(other).collect(),
            end: self.end.map(|(time, chance)| (time, other(chance))),
        }
    }
}
