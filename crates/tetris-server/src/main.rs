//! The `fangkuai-server` program, which sets up logging and runs the server until a signal stops it.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::thread::available_parallelism;

use clap::Parser;
use tetris_server::{Server, ServerOptions, move_to_postgres};
use tokio::runtime::{Builder, Runtime};
use tokio::signal;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const _: () = assert!(cfg!(panic = "unwind"), "a panic must unwind, so that it ends only its own room");

#[cfg(unix)]
async fn stop_signal() -> io::Result<()> {
    let mut terminate = signal::unix::signal(signal::unix::SignalKind::terminate())?;
    tokio::select! {
        _ = terminate.recv() => Ok(()),
        interrupt = signal::ctrl_c() => interrupt,
    }
}

#[cfg(not(unix))]
async fn stop_signal() -> io::Result<()> {
    signal::ctrl_c().await
}

async fn run(options: ServerOptions) -> anyhow::Result<()> {
    if options.move_to_postgres {
        println!("{}", move_to_postgres(&options).await?);
        return Ok(());
    }
    // Each player takes a file descriptor, and the usual soft limit is only 1,024.
    rlimit::increase_nofile_limit(u64::MAX)?;
    let mut server = Server::start(options).await?;
    let greet_and_serve = async {
        println!("Fangkuai is at http://{}/", server.local_address());
        if let Some(address) = server.address_to_share() {
            println!(
                "Open that address on this computer. Its rooms' links will lead others to http://{address}/"
            );
        }
        server.failure().await
    };
    // The signal handlers are installed first, since a script may send a signal as soon as it reads the
    // address.
    tokio::select! {
        biased;
        signal = stop_signal() => signal?,
        failure = greet_and_serve => return Err(failure),
    }
    tokio::select! {
        () = server.stop() => Ok(()),
        again = stop_signal() => Ok(again?),
    }
}

fn start_log(level: Level) {
    // sqlx would log every statement, of which an idle server makes several a second.
    let targets = Targets::new()
        .with_default(level)
        .with_target("sqlx", level.min(Level::WARN))
        .with_target("sqlx::query", Level::ERROR);
    let log = tracing_subscriber::fmt().with_writer(io::stderr).with_ansi(io::stderr().is_terminal());
    // Reporting that the log cannot be written, as on a full disk, would panic.
    log.with_max_level(level).with_target(false).log_internal_errors(false).finish().with(targets).init();
}

/// Puts an error and its causes on one line. Each of sqlx's errors already ends with its cause.
fn describe(error: &anyhow::Error) -> String {
    let mut causes: Vec<_> = error.chain().map(ToString::to_string).collect();
    causes.dedup_by(|cause, effect| effect.ends_with(&**cause));
    causes.join(": ")
}

/// By default, a crowd that loads the site would get a thread for each file, and those would take the cores from the
/// sockets. This leaves a few threads for files beside those on which bots think and replays are played.
fn runtime() -> io::Result<Runtime> {
    let cores = available_parallelism().map_or(1, NonZeroUsize::get);
    Builder::new_multi_thread().max_blocking_threads(cores + 3).enable_all().build()
}

fn main() -> ExitCode {
    let options = ServerOptions::parse();
    start_log(options.log);
    match runtime().map_err(Into::into).and_then(|runtime| runtime.block_on(run(options))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}", describe(&error));
            ExitCode::FAILURE
        }
    }
}
