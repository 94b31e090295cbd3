//! A PostgreSQL server of the test's own.

use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use nix::sys::signal::Signal;
use nix::unistd::{Uid, User};
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use super::{Process, free_port, until};

pub struct Postgres {
    pub url: String,
    port: u16,
    process: Option<Process>,
    folder: TempDir,
}

/// PostgreSQL refuses to run as root, so root runs it as `nobody`.
fn command(program: &str, folder: &TempDir) -> Command {
    let programs = std::env::var_os("POSTGRES_BIN").map(PathBuf::from).unwrap_or_default();
    let mut command = Command::new(programs.join(program));
    if Uid::effective().is_root() {
        let user = User::from_name("nobody").unwrap().unwrap();
        std::os::unix::fs::chown(folder.path(), Some(user.uid.as_raw()), None).unwrap();
        command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
    }
    command.current_dir(folder.path()).env("LC_ALL", "C").args(["-D", "db"]).stdout(Stdio::null());
    command
}

impl Postgres {
    pub async fn new() -> Postgres {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        let made = command("initdb", &folder)
            .args(["--no-sync", "-U", "tests", "-A", "trust", "-E", "UTF8"])
            .status();
        assert!(made.expect("set POSTGRES_BIN to PostgreSQL's folder, as scripts/test does").success());
        let url = format!("postgres://tests@127.0.0.1:{port}/postgres");
        let mut postgres = Postgres { url, port, process: None, folder };
        postgres.start().await;
        postgres
    }

    pub async fn start(&mut self) {
        let mut command = command("postgres", &self.folder);
        command.args(["-F", "-h", "127.0.0.1", "-k", "", "-p", &self.port.to_string()]).stderr(Stdio::null());
        self.process = Some(Process(command.spawn().unwrap()));
        until(async || PgConnection::connect(&self.url).await.is_ok()).await;
    }

    pub fn stop(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.signal(Signal::SIGINT);
            _ = process.0.wait();
        }
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.stop();
    }
}
