//! What the network can be asked about.

use tetris_core::modern::Spins;

/// A way to play that the network has learned. It estimates what is still to be gained toward each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Attack, while garbage keeps coming.
    Versus,
    /// Attack, with no garbage to come.
    Attack,
    Points,
    /// Grey rows, which are topped up from below.
    Dig,
}

/// One of the network's outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Head {
    Versus,
    Attack,
    /// Versus, when no garbage will come in the next few moves. Only the tuner asks about this.
    Lull,
    LeagueVersus,
    LeagueAttack,
    LeagueLull,
    Points,
    Dig,
}

impl Head {
    pub const COUNT: usize = Head::Dig as usize + 1;

    /// League's outputs serve every scoring in which any piece can spin.
    pub fn of(aim: Aim, spins: Spins) -> Head {
        match (aim, spins == Spins::Immobile) {
            (Aim::Versus, false) => Head::Versus,
            (Aim::Versus, true) => Head::LeagueVersus,
            (Aim::Attack, false) => Head::Attack,
            (Aim::Attack, true) => Head::LeagueAttack,
            (Aim::Points, _) => Head::Points,
            (Aim::Dig, _) => Head::Dig,
        }
    }

    pub fn in_lull(self) -> Head {
        match self {
            Head::Versus => Head::Lull,
            Head::LeagueVersus => Head::LeagueLull,
            other => other,
        }
    }
}
