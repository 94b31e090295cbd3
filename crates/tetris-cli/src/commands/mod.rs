//! One file a subcommand, each with its `Args` and a `run`.

mod fumen;
mod perft;
mod placements;
mod verify;

use crate::{failure::Failure, output::Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a replay through, and show how it ends
    Verify(verify::Args),
    /// Show the pages of a fumen diagram
    Fumen(fumen::Args),
    /// List every way that a piece can lock
    Placements(placements::Args),
    /// Count the ways to play a queue, and time the move generator
    Perft(perft::Args),
}

impl Command {
    pub fn run(self, output: Output) -> Result<(), Failure> {
        match self {
            Self::Verify(args) => verify::run(args, output),
            Self::Fumen(args) => fumen::run(args, output),
            Self::Placements(args) => placements::run(args, output),
            Self::Perft(args) => perft::run(args, output),
        }
    }
}
