//! A PostgreSQL server of the test's own.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use nix::sys::signal::Signal;
use sqlx::{Connection, PgConnection};
use tempfile::TempDir;

use super::{Process, free_port, until, without_root};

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
    without_root(&mut command, &[folder.path()]);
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

    /// From now on it takes only connections with TLS. Returns the file of its certificate, which is for 127.0.0.1.
    pub async fn require_tls(&mut self) -> PathBuf {
        self.stop();
        let data = self.folder.path().join("db");
        let words = "req -x509 -newkey rsa:2048 -nodes -keyout server.key -out server.crt -subj /CN=tests \
            -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
        let made =
            without_root(Command::new("openssl").args(words.split(' ')), &[]).current_dir(&data).output();
        assert!(made.expect("openssl is needed").status.success());
        fs::write(data.join("postgresql.auto.conf"), "ssl = on").unwrap();
        fs::write(data.join("pg_hba.conf"), "hostssl all all 127.0.0.1/32 trust").unwrap();
        self.start().await;
        data.join("server.crt")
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
