//! Running the built command.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fangkuai"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(args: &[&str], input: &[u8]) -> Output {
    let mut child = command(args).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

/// What a successful run prints.
pub fn text(args: &[&str]) -> String {
    let output = run(args, b"");
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr)), (Some(0), "".into()));
    String::from_utf8(output.stdout).unwrap()
}

pub fn json(args: &[&str]) -> Value {
    serde_json::from_str(&text(&[args, &["--json"]].concat())).unwrap()
}

/// Checks for status 2, no result, and one line on standard error that names the cause.
pub fn assert_refused(args: &[&str], cause: &str) {
    let output = run(args, b"");
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(
        (output.status.code(), output.stdout.len(), message.lines().count()),
        (Some(2), 0, 1),
        "{message}"
    );
    assert!(message.contains(cause), "{message}");
}
