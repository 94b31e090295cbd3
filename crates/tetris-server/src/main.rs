//! The `fangkuai-server` program, which sets up logging and runs the server until a signal stops it.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::Parser;
use tetris_server::{Server, ServerOptions};
use tokio::signal;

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
    // Each player takes a file descriptor, and the usual soft limit is only 1,024.
    rlimit::increase_nofile_limit(u64::MAX)?;
    let server = Server::start(options).await?;
    let greet = async {
        println!("Fangkuai is at http://{}/", server.local_address());
        if let Some(address) = server.address_to_share() {
            println!("Others on this network can open http://{address}/");
        }
        Ok(())
    };
    // The signal handlers are installed first, since a script may send a signal as soon as it reads the
    // address.
    tokio::try_join!(biased; stop_signal(), greet)?;
    tokio::select! {
        () = server.stop() => Ok(()),
        again = stop_signal() => Ok(again?),
    }
}

#[tokio::main]
async fn main() -> ExitCode {
    let options = ServerOptions::parse();
    let log = tracing_subscriber::fmt().with_writer(io::stderr).with_ansi(io::stderr().is_terminal());
    log.with_max_level(options.log).with_target(false).init();
    match run(options).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
