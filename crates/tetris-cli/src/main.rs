//! The `fangkuai` command.

use std::process::ExitCode;

use clap::Parser;
use tetris_cli::{commands::Command, failure::Failure, output::Output};

/// Fangkuai's engine: check and review replays, read diagrams, solve positions and run bots.
#[derive(Parser)]
#[command(name = "fangkuai", version, arg_required_else_help = false)]
struct Cli {
    /// Print JSON, for programs
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

fn run() -> Result<(), Failure> {
    match Cli::try_parse() {
        Ok(cli) => cli.command.run(Output::new(cli.json)),
        Err(mistake) if mistake.use_stderr() => Err(mistake.into()),
        Err(help) => Ok(help.print()?),
    }
}

fn main() -> ExitCode {
    run().map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
