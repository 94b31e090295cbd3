//! What all subcommands share: help, refusals, standard input and pipes.

mod common;

use std::io::Write;

use common::{assert_refused, command, run, text};

#[test]
fn help_is_a_result() {
    assert!(text(&["--help"]).contains("verify"));
    assert!(text(&["fumen", "--help"]).contains("--json"));
    assert!(text(&["--version"]).starts_with("fangkuai "));
}

#[test]
fn bad_arguments_get_one_line() {
    assert_refused(&[], "requires a subcommand");
    assert_refused(&["verfy"], "'verify'");
    assert_refused(&["verify"], "<REPLAY>");
    assert_refused(&["fumen", "v115@vhAAgH", "--jsn"], "--jsn");
    assert_refused(&["fumen", "v115@vh\u{1b}[2J"], "\\u{1b}");
}

#[test]
fn a_huge_argument_is_not_echoed_whole() {
    assert!(run(&[&"x".repeat(50_000)], b"").stderr.len() < 500);
}

#[test]
fn a_dash_reads_standard_input() {
    let piped = run(&["fumen", "-"], "\u{feff}v115@bhF8NeAgH\r\n".as_bytes());
    assert_eq!(piped.stdout, text(&["fumen", "v115@bhF8NeAgH"]).as_bytes());
    assert_eq!(run(&["fumen", "-"], b"\xff\x00\xfe").status.code(), Some(2));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = command(&["fumen", "-"]).spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(b"v115@vhAAgH").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
