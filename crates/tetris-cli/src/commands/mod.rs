//! The subcommands. Each has a file of its own, with an `Args` and a `run`.

mod arena;
mod calibrate;
mod cover;
mod event;
mod fumen;
mod import;
mod join;
mod pc;
mod perft;
mod picture;
mod placements;
mod play;
mod report;
mod review;
mod solo;
mod spins;
mod study;
mod tbp;
mod tune;
mod verify;

use crate::{failure::Failure, output::Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a replay through, and show how it ends
    Verify(verify::Args),
    /// Grade each piece of a replay, and show the worst moments
    Review(review::Args),
    /// Show a match's figures, who was winning, and why each round was lost
    Report(report::Args),
    /// Have the engine play a solo game through the keys, and print its replay
    Play(play::Args),
    /// Read a TETR.IO or Jstris replay, or a NestrisChamps capture
    Import(import::Args),
    /// Show the pages of a fumen diagram
    Fumen(fumen::Args),
    /// Turn a fumen diagram into a study's link, or a study into a diagram
    Study(study::Args),
    /// Draw a diagram, a study, a replay or a match as SVG, PNG or GIF
    Picture(picture::Args),
    /// List every way that a piece can lock
    Placements(placements::Args),
    /// Count the ways to play a queue, and time the move generator
    Perft(perft::Args),
    /// Run the bot, speaking the Tetris Bot Protocol on standard input and output
    Tbp(tbp::Args),
    /// Play two programs that speak the Tetris Bot Protocol against each other
    Arena(arena::Args),
    /// Measure how much attack such programs make with no opponent
    Solo(solo::Args),
    /// Seat such a program in a room, or enter it in an event
    Join(join::Args),
    /// Make an arena or a knockout on a server
    Event(event::Args),
    /// Count the queues that give a perfect clear, and list the solutions
    Pc(pc::Args),
    /// Count the queues that can build a setup
    Cover(cover::Args),
    /// List the T-spin doubles or triples that can be made from a board
    Spins(spins::Args),
    /// Measure how well the review tells good moves from bad ones
    Calibrate(calibrate::Args),
    /// Tune the bot's network, or Classic's, by self-play
    Tune(tune::Args),
}

impl Command {
    pub fn run(self, output: Output) -> Result<(), Failure> {
        match self {
            Self::Verify(args) => verify::run(args, output),
            Self::Review(args) => review::run(args, output),
            Self::Report(args) => report::run(args, output),
            Self::Play(args) => play::run(args, output),
            Self::Import(args) => import::run(args, output),
            Self::Fumen(args) => fumen::run(args, output),
            Self::Study(args) => study::run(args, output),
            Self::Picture(args) => picture::run(args, output),
            Self::Placements(args) => placements::run(args, output),
            Self::Perft(args) => perft::run(args, output),
            Self::Tbp(args) => tbp::run(args),
            Self::Arena(args) => arena::run(args, output),
            Self::Solo(args) => solo::run(args, output),
            Self::Join(args) => join::run(args, output),
            Self::Event(args) => event::run(args, output),
            Self::Pc(args) => pc::run(args, output),
            Self::Cover(args) => cover::run(args, output),
            Self::Spins(args) => spins::run(args, output),
            Self::Calibrate(args) => calibrate::run(args, output),
            Self::Tune(args) => tune::run(args, output),
        }
    }
}
