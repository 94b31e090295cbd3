use std::fs;
use std::path::PathBuf;

use tetris_study::Study;

use crate::support::{assert_refused, json, run, text};

const DIAGRAM: &str = "v115@vhF2OJzkBifB0sB9tBXjB";

fn file(name: &str) -> String {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name).display().to_string()
}

#[test]
fn a_diagram_goes_into_a_link_and_out_again() {
    let link =
        json(&["study", DIAGRAM, "--to", "link", "--site", "https://example.org/#old"])["text"].clone();
    assert!(link.as_str().unwrap().starts_with("https://example.org/#study=fs1-"));
    assert_eq!(text(&["study", link.as_str().unwrap(), "--to", "Fumen"]).trim(), DIAGRAM);
}

#[test]
fn what_a_diagram_leaves_out_is_named() {
    let study = Study { title: "A title".into(), ..Study::default() }.encode();
    let output = run(&["study", "-", "--to", "fumen"], study.as_bytes());
    assert_eq!(output.stdout, b"v115@vhAAgH\n");
    assert!(String::from_utf8(output.stderr).unwrap().contains("cannot hold this study's titles"));
}

#[test]
fn a_picture_is_of_the_kind_that_its_name_says() {
    for (name, start) in [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG"), ("a.gif", b"GIF89a")] {
        text(&["picture", DIAGRAM, "--move", "2", "--out", &file(name)]);
        assert!(fs::read(file(name)).unwrap().starts_with(start), "{name}");
    }
}

#[test]
fn bad_input_is_named() {
    assert_refused(&["study", "hello", "--to", "link"], "not a study");
    assert_refused(&["study", "#study=abcdef234567", "--to", "fumen"], "api/studies/abcdef234567");
    assert_refused(&["study", DIAGRAM, "--to", "link", "--chapter", "2"], "from 1 to 1");
    assert_refused(&["picture", DIAGRAM, "--out", &file("a.jpg")], ".svg, .png or .gif");
    assert_refused(&["picture", "fk1-AAAA", "--out", &file("b.svg")], "cut short");
    assert_refused(&["picture", DIAGRAM, "--out", &file("missing/a.svg")], "cannot write");
}
