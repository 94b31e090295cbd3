//! Input as people really give it, and as nobody should.

use proptest::prelude::*;
use serde_json::{Value, json};
use tetris_core::MatchRecord;
use tetris_import::{Fault, MAX_BYTES, import, import_text, is_likely_replay};

use crate::support;
use crate::support::jstris::{HARD_DROP, HOLD, SLIDE_LEFT, Tape, compressed};
use crate::support::tetrio::{Script, season_2};
use crate::support::{last_state, refusal, seeded};

fn ttrm() -> Value {
    Script::new(season_2()).garbage(json!({})).keep("moveLeft", 25).drop().tap("hold").drop().file()
}

fn jstris() -> Value {
    Tape::default().garbage(2, 3).acts(&[SLIDE_LEFT, HARD_DROP, HOLD, HARD_DROP]).file(json!({}))
}

fn fault(text: &str) -> Fault {
    import(text.as_bytes()).unwrap_err().fault
}

#[test]
fn what_is_around_a_replay_changes_nothing() {
    let code = compressed(&jstris());
    let wrapped = code
        .as_bytes()
        .chunks(20)
        .map(|line| str::from_utf8(line).unwrap())
        .collect::<Vec<_>>()
        .join("\r\n ");
    for (plain, other) in [
        (ttrm().to_string(), format!("{:#}", ttrm())),
        (code, wrapped),
        (jstris().to_string(), compressed(&jstris())),
    ] {
        let expected = import(plain.as_bytes()).unwrap();
        for text in [
            format!("\u{feff}{plain}\r\n"),
            format!("\n\t \"{plain}\" "),
            format!("“{plain}”"),
            format!("`{plain}`"),
            format!("```json\r\n{plain}\r\n```\r\n"),
            format!("```JSON{plain}```"),
            format!("~~~\n{plain}\n~~~"),
            format!("my game:\n```\n{plain}\n```\nwhat went wrong?"),
            other,
        ] {
            assert!(is_likely_replay(&text), "{text}");
            assert_eq!(import(text.as_bytes()).unwrap(), expected);
            assert_eq!(import_text(&text).unwrap(), expected);
        }
    }
}

#[test]
fn backticks_in_a_replay_are_no_code_block() {
    let mut file = ttrm();
    file["replay"]["rounds"][0][0]["username"] = "`N4I{`".into();
    for text in [file.to_string(), format!("```json\n{file}\n```")] {
        assert_eq!(import_text(&text).unwrap().record.players()[0].name, "`N4I{`");
    }
}

#[test]
fn utf_16_and_our_own_code_give_the_same_match() {
    let (text, expected) = (format!("\u{feff}{}", ttrm()), import(ttrm().to_string().as_bytes()).unwrap());
    let [little, big]: [Vec<u8>; 2] =
        [u16::to_le_bytes, u16::to_be_bytes].map(|unit| text.encode_utf16().flat_map(unit).collect());
    let with_half_a_unit = [&little[..], b"\n"].concat();
    for bytes in [little, with_half_a_unit, big, expected.record.encode().unwrap().into_bytes()] {
        let imported = import(&bytes).unwrap();
        assert_eq!((&imported.record, &imported.games), (&expected.record, &expected.games));
    }
}

#[test]
fn a_replay_that_is_cut_anywhere_is_called_cut_short() {
    // A compressed string may end in a character that holds nothing.
    for text in [ttrm().to_string(), jstris().to_string(), compressed(&jstris())] {
        for length in 3..text.len() - 2 {
            assert_eq!(fault(&text[..length]), Fault::CutShort, "{}", &text[..length]);
        }
    }
}

#[test]
fn other_things_are_not_replays() {
    let settings = r#"{"handling":{"arr":2},"controls":{"softDrop":["s"]}}"#;
    for text in [
        "",
        " ",
        "hello",
        "v115@vhAAgH",
        "[1]",
        "{}",
        "{ not: json }",
        r#"{"data":[1]}"#,
        r#"{"replay":"fk1-AAAA"}"#,
        settings,
    ] {
        assert_eq!((fault(text), is_likely_replay(text)), (Fault::NotAReplay, false), "{text}");
    }
    assert_eq!(import(b"\x89PNG\r\n\x1a\n\xff\xfe").unwrap_err().fault, Fault::NotAReplay);
    assert_eq!(fault(&ttrm().to_string().replacen(':', ";", 3)), Fault::Damaged);
}

#[test]
fn a_link_is_told_what_to_do() {
    for (link, expected) in [
        ("jstris.jezevec10.com/replay/123", Fault::JstrisLink),
        ("https://TETR.IO/#R:abc", Fault::TetrioLink),
    ] {
        assert_eq!((fault(link), is_likely_replay(link)), (expected, true));
    }
}

#[test]
fn a_file_may_be_as_large_as_the_limit_and_no_larger() {
    let mut bytes = ttrm().to_string().into_bytes();
    bytes.resize(MAX_BYTES, b' ');
    assert!(import(&bytes).is_ok());
    bytes.push(b' ');
    assert_eq!(import(&bytes), Err(refusal(Fault::TooLarge, &["50"])));
    assert_eq!(import_text(str::from_utf8(&bytes).unwrap()), import(&bytes));
}

#[test]
fn a_claimed_frame_number_costs_no_time() {
    let endless = |options| support::import(&Script::new(options).wait(1 << 53).file()).unwrap_err().fault;
    assert_eq!(endless(json!({ "g": 0 })), Fault::TooLong);
    assert_eq!(endless(json!({ "locktime": 1e300 })), Fault::TooLong);
    // With gravity, the stack soon reaches the top.
    assert_eq!(endless(json!({})), Fault::PiecesDiffer);
}

#[test]
fn deep_nesting_costs_no_stack() {
    let deep = format!(r#"{{"replay":{{"rounds":{}{}}}}}"#, "[".repeat(200_000), "]".repeat(200_000));
    assert_eq!(fault(&deep), Fault::Damaged);
}

#[test]
fn a_string_that_would_unpack_to_far_more_is_not_unpacked() {
    assert_eq!(fault(&compressed(&json!({ "c": "a".repeat(200_000) }))), Fault::TooLong);
}

#[test]
fn text_from_the_file_is_kept_short_and_plain() {
    let long = format!("\u{202e}<b>{}", "x".repeat(1000));
    let why = support::import(&Script::new(json!({ "kickset": long })).file()).unwrap_err();
    assert!(why.to_string().len() < 120 && why.to_string().is_ascii(), "{why}");
    let mut file = ttrm();
    file["replay"]["rounds"][0][0]["username"] = long.into();
    assert_eq!(support::import(&file).unwrap().record.players()[0].name, format!("<b>{}", "x".repeat(37)));
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(leaves).collect(),
        Value::Object(fields) => fields.values_mut().flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

/// What is imported at all can be written, read back, and played to its end.
fn assert_usable(file: &Value) {
    let Ok(imported) = support::import(file) else { return };
    assert_eq!(MatchRecord::decode(&imported.record.encode().unwrap()).unwrap(), imported.record);
    imported.games.iter().for_each(|game| assert_eq!(last_state(&game.replay).time(), game.replay.end()));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_value_may_be_wrong(is_jstris: bool, changes in prop::collection::vec(any::<[prop::sample::Index; 2]>(), 1..4)) {
        let odd = json!([null, true, -1, 0, 0.5, 3, 255, 5000, 4_294_967_295u32, 1e308, "", "hold", [], {}]);
        let mut file = if is_jstris { jstris() } else { ttrm() };
        for [place, value] in changes {
            let mut leaves = leaves(&mut file);
            *leaves.swap_remove(place.index(leaves.len())) = value.get(odd.as_array().unwrap()).clone();
        }
        assert_usable(&file);
    }

    #[test]
    fn any_actions_may_come(codes in prop::collection::vec(0..16u32, 0..80)) {
        assert_usable(&Tape::default().acts(&codes).file(json!({})));
    }

    /// The guard on unpacking must read every string as the library does.
    #[test]
    fn any_text_survives_compression(name in ".{0,200}") {
        let mut file = jstris();
        file["name"] = name.into();
        prop_assert_eq!(import(compressed(&file).as_bytes()), support::import(&jstris()));
    }
}
