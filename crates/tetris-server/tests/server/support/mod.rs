//! The built program, and clients for it, all on loopback.

pub mod clients;
pub mod data;
pub mod gatherings;
pub mod postgres;
pub mod studies;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::{Pid, Uid, User};
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_fangkuai-server");
/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(90);

pub async fn until(mut holds: impl AsyncFnMut() -> bool) {
    let wait = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(TIMEOUT, wait).await.expect("the condition never became true");
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// Root runs the command as `nobody`, who is given these files. Any other user runs it themselves.
pub fn without_root<'a>(command: &'a mut Command, files: &[&Path]) -> &'a mut Command {
    if Uid::effective().is_root() {
        let user = User::from_name("nobody").unwrap().unwrap();
        for file in files {
            std::os::unix::fs::chown(file, Some(user.uid.as_raw()), Some(user.gid.as_raw())).unwrap();
        }
        command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
    }
    command
}

/// Runs a server that must not start, and returns the one line in which it says why.
pub fn failure_of(command: &mut Command) -> String {
    let mut process = Process(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let greeting = BufReader::new(process.0.stdout.take().unwrap()).lines().next();
    assert!(greeting.is_none(), "it has started");
    let words = std::io::read_to_string(process.0.stderr.take().unwrap()).unwrap();
    assert_eq!((process.0.wait().unwrap().code(), words.lines().count()), (Some(1), 1), "{words}");
    words
}

pub fn log(home: &TempDir) -> String {
    fs::read_to_string(home.path().join("log")).unwrap()
}

/// A child process that is killed when the test ends.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, signal: Signal) {
        kill(Pid::from_raw(self.0.id() as i32), signal).unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Makes a working folder with a site of one page. The data and the log go there too.
pub fn home() -> TempDir {
    let home = TempDir::with_prefix("fangkuai 方块 #%?%20\\ ").unwrap();
    fs::create_dir(home.path().join("dist")).unwrap();
    fs::write(home.path().join("dist/index.html"), "<head></head>").unwrap();
    home
}

pub fn command(home: &Path, flags: &[&str]) -> Command {
    command_for(Path::new(PROGRAM), home, flags)
}

pub fn command_for(program: &Path, home: &Path, flags: &[&str]) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(home)
        .env("PORT", "0")
        .env_remove("DATABASE_URL")
        .env_remove("FANGKUAI_DATABASE_URL")
        .args(["--log", "debug"])
        .args(flags);
    command
}

pub struct Server {
    pub process: Process,
    pub port: u16,
}

impl Server {
    pub fn start(home: &TempDir, flags: &[&str]) -> Server {
        Server::spawn(home, &mut command(home.path(), flags))
    }

    /// The server's log is added to the file `log` in `home`.
    pub fn spawn(home: &TempDir, command: &mut Command) -> Server {
        let log = File::options().create(true).append(true).open(home.path().join("log")).unwrap();
        let mut process = Process(command.stdout(Stdio::piped()).stderr(log).spawn().unwrap());
        let line = BufReader::new(process.0.stdout.take().unwrap()).lines().next();
        let line =
            line.unwrap_or_else(|| panic!("{:?}", fs::read_to_string(home.path().join("log")))).unwrap();
        let port = line.strip_prefix("Fangkuai is at http://127.0.0.1:").unwrap().trim_end_matches('/');
        Server { process, port: port.parse().unwrap() }
    }

    pub fn health(&self) -> u16 {
        get(self.port, "/api/health").0
    }

    /// Stops it as a service manager would.
    pub fn stop(mut self) {
        self.process.signal(Signal::SIGTERM);
        assert!(self.process.0.wait().unwrap().success());
    }

    /// A metric that has not been counted yet reads as 0.
    pub fn metric(&self, name: &str) -> i64 {
        let (_, all) = get(self.port, "/api/metrics");
        all.lines()
            .find_map(|line| line.strip_prefix(&format!("fangkuai_{name} "))?.parse().ok())
            .unwrap_or(0)
    }
}

/// Returns the status and the whole response. The path is sent exactly as it is written.
pub fn get(port: u16, path: &str) -> (u16, String) {
    let (status, head, body) = get_with(port, path, &[]);
    (status, head + &String::from_utf8(body).unwrap())
}

/// Sends these header lines too, and returns the status, the head and the body.
pub fn get_with(port: u16, path: &str, headers: &[&str]) -> (u16, String, Vec<u8>) {
    exchange(port, &format!("GET {path} HTTP/1.0"), headers, b"")
}

/// Sends a request that has this first line, and returns the status, the head and the body.
pub fn exchange(port: u16, first_line: &str, headers: &[&str], body: &[u8]) -> (u16, String, Vec<u8>) {
    let (mut stream, mut answer) = (TcpStream::connect(("127.0.0.1", port)).unwrap(), Vec::new());
    let headers: String = headers.iter().map(|line| format!("{line}\r\n")).collect();
    let head = format!("{first_line}\r\nHost: 127.0.0.1\r\n{headers}\r\n");
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
    stream.read_to_end(&mut answer).unwrap();
    let body = answer.split_off(answer.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
    let head = String::from_utf8(answer).unwrap();
    (head[9..12].parse().unwrap(), head, body)
}
