//! What all subcommands share: help, refusals, standard input and pipes.

use std::io::Write;

use crate::support::{assert_refused, command, run, text};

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

#[test]
fn a_byte_order_mark_changes_nothing_wherever_text_comes_in() {
    let same = |marked: &[&str]| {
        let plain: Vec<_> = marked.iter().map(|argument| argument.replace('\u{feff}', "")).collect();
        assert_eq!(text(marked), text(&plain.iter().map(String::as_str).collect::<Vec<_>>()), "{marked:?}");
    };
    for board in [
        "\u{feff}X.........\r\nXXXXXX....\r\n",
        "\u{feff}# v115@vhAAgH\r\nv115@RhA8Ie\r\nF8NeAgH # mine\r\nv115@vhAAgH\r\n",
        "\u{feff}##########\r\n2 # lines\r\n#XXX______\r\nX_________#v115@vhAAgH\r\nXXXXXX____",
    ] {
        same(&["placements", "\u{feff}T", "--board", board]);
    }
    // The last is two files, joined by `cat`.
    for pattern in [
        "\u{feff}T[SZO]![^T]*!",
        "\u{feff}# 注释; *p7\r\n\r\nT, *  # one; O\r\nI*#two\r\n",
        "\u{feff}T*\n\u{feff}I*",
    ] {
        same(&["pc", pattern, "--board", "XXXXXX..../XXXXXX....", "--lines", "2"]);
    }
    assert!(text(&["perft", "\u{feff}IOL"]).starts_with("5266 nodes"));
}

#[test]
fn utf_16_with_its_mark_is_read() {
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = "\u{feff}v115@bhF8NeAgH\r\n".encode_utf16().flat_map(unit).collect();
        assert_eq!(run(&["fumen", "-"], &bytes).stdout, text(&["fumen", "v115@bhF8NeAgH"]).as_bytes());
    }
}
