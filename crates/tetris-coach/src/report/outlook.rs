//! What the chance of winning is worked out from: how one side stands at one moment.

use tetris_bot::{Position, Rollout, Search, Weights};
use tetris_core::{Ms, State};

/// The engine looks at each board with this many nodes.
const NODES: u32 = 1000;
/// Early in a round, a side's rate of attack is drawn toward 36 a minute, as if it had kept that up for 20 seconds.
const PRIOR: (f32, f32) = (12.0, 20.0);

/// The names of the inputs that [`inputs`] gives, in order.
pub const INPUTS: [&str; 7] = ["pressure", "risk", "danger", "threat", "exposure", "digging", "rate"];

struct Outlook {
    /// The stack and the waiting rows, in boards.
    load: f32,
    /// The attack that the engine expects to lose from here, against an average position.
    risk: f32,
    /// What the engine would send and dig with the pieces in view.
    attack: f32,
    dug: f32,
    /// The attack so far, a second.
    rate: f32,
}

impl Outlook {
    fn of(state: &State, time: Ms) -> Option<Outlook> {
        let position = Position::of(state)?;
        let line = Search::new(&position, &Weights::VERSUS).think(NODES).best();
        let value = line.as_ref().map_or(Weights::VERSUS.top_out, |line| line.value);
        let (mut rollout, mut attack, mut dug) = (Rollout::new(&position), 0, 0);
        for result in line.iter().flat_map(|line| &line.placements).map(|&placement| rollout.play(placement))
        {
            (attack, dug) = (attack + result.clear.attack, dug + result.dug);
        }
        Some(Outlook {
            load: (position.board.height() as u32 + position.incoming).min(30) as f32 / 20.0,
            risk: (-value as f32 / 1000.0).clamp(-15.0, 55.0),
            attack: attack.min(20) as f32,
            dug: dug.into(),
            rate: (state.modern()?.attack() as f32 + PRIOR.0) / (time as f32 / 1000.0 + PRIOR.1),
        })
    }

    /// Each is scaled to be about 1 when it matters.
    fn against(&self, other: &Outlook) -> [f32; INPUTS.len()] {
        let danger = self.risk.max(0.0) / 40.0;
        [
            self.load * self.load,
            self.risk / 20.0,
            danger * danger,
            self.attack / 10.0,
            self.load * other.attack / 10.0,
            self.dug / 5.0,
            self.rate.ln(),
        ]
    }
}

/// The model's inputs at one moment of a round. Each is the first side's less the second's, so neither seat is favoured.
/// There are none unless both have a piece in play.
pub fn inputs([first, second]: [&State; 2], time: Ms) -> Option<[f32; INPUTS.len()]> {
    let (first, second) = (Outlook::of(first, time)?, Outlook::of(second, time)?);
    let (own, other) = (first.against(&second), second.against(&first));
    Some(std::array::from_fn(|input| own[input] - other[input]))
}
