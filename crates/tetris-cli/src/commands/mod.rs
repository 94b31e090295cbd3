//! One file a subcommand, each with its `Args` and a `run`.

use crate::{failure::Failure, output::Output};

#[derive(clap::Subcommand)]
pub enum Command {
    // For example: `Verify(verify::Args)`, run by `Self::Verify(args) => verify::run(args, output)`.
}

impl Command {
    pub fn run(self, output: Output) -> Result<(), Failure> {
        let _ = output;
        match self {}
    }
}
