//! Room codes, match ids and names, as people type and paste them.

use tetris_net::{MatchId, RoomCode, Secret, clean_name};

#[test]
fn a_code_is_found_as_people_paste_it() {
    let pasted =
        [" AbC-7\r\n", "https://a.example/?lang=zh&room=abc-7&autostart=1", "Come (http://a/?ROOM=abc-7)."];
    for text in pasted {
        assert_eq!(RoomCode::parse(text).unwrap().as_str(), "abc-7", "{text}");
    }
    for text in ["abc", "a b c d", "../../etc", "房间房间", &"a".repeat(33), "http://a/?room="] {
        assert_eq!(RoomCode::parse(text), None, "{text}");
    }
    assert_eq!(MatchId::parse("http://a/#match=ABCDEFGH234567 ").unwrap().as_str(), "abcdefgh234567");
}

#[test]
fn a_name_is_cleaned_and_a_secret_is_never_shown() {
    assert_eq!(clean_name(" <b>方\u{202e}块\n").as_deref(), Some("<b>方块"));
    assert_eq!([clean_name(" \t\u{3164}\u{200b}"), clean_name(&"名".repeat(41))], [None, None]);
    let secret = Secret([1; 16]);
    assert_eq!((format!("{secret:?}"), Secret::from_hex(&secret.to_hex())), ("Secret".into(), Some(secret)));
}
