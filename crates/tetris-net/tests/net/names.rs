//! Room codes, match ids and names, as people type and paste them.

use tetris_net::{ClubCode, EventCode, MatchId, RoomCode, Secret, clean_name, clean_program_name};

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

#[test]
fn a_code_is_found_inside_quotes_and_markdown() {
    let wrappings = [
        ("#", ""),
        ("`", "`"),
        ("```\n", "\n```"),
        ("```text\r\n", "\r\n```\r\n"),
        ("```", "\n```"),
        ("~~~ sh\n", "\n~~~"),
        ("\"#", "\"."),
        ("“", "”"),
        ("「", "」。"),
        ("<", ">"),
        ("**", "**"),
        ("_", "_"),
        ("＃\u{200b}", "\u{feff}！"),
    ];
    for (before, after) in wrappings {
        for code in ["AbC-7", "https://a.example/?room=abc-7"] {
            let text = format!("{before}{code}{after}");
            assert_eq!(RoomCode::parse(&text).as_ref().map(RoomCode::as_str), Some("abc-7"), "{text}");
        }
        assert!(MatchId::parse(&format!("{before}abcdefgh234567{after}")).is_some(), "{before}");
    }
    for text in ["```\n```", "`abc`", "abcd efgh", "http://a/?room=abcd_ef", "```\nabcd\nefgh\n```"] {
        assert_eq!(RoomCode::parse(text), None, "{text}");
    }
}

#[test]
fn a_name_must_have_something_visible() {
    let blanks = "\u{fe0f}\u{e0020}\u{34f}\u{ad}\u{61c}\u{115f}\u{1160}\u{17b4}\u{180e}\u{2064}\u{206a}\u{2800}\u{3164}\
        \u{ffa0}\u{fffc}\u{301}\u{1bca0}\u{1d159}\u{1d173}\u{e0100}\u{e0fff}";
    for blank in blanks.chars().map(String::from).chain([blanks.into()]) {
        assert_eq!([clean_name(&blank), clean_program_name(&blank)], [None, None], "{blank:?}");
    }
    for name in ["❤\u{fe0f}", "e\u{301}", "한", "_", "👩\u{200d}🚀", "नमस्ते"] {
        assert_eq!(clean_name(name).as_deref(), Some(name));
    }
}

#[test]
fn only_a_program_may_be_named_like_a_bot() {
    let bots = "Bot 3,bot3,BOT,Bot #12,Bot 3 (2),Ｂｏｔ　３,B\u{200b}ot 3,B0t 3,\u{412}\u{43e}t 3,𝐁𝐨𝐭 𝟑,机器人 3,3 级电脑,\
        3级电脑 2,Ann (bot),Ann [BOT],Ann（电脑）,Ann (bot) 2,Бот 3,Ann (бот),봇 3,Ann（CPU）";
    for name in bots.split(',') {
        assert_eq!((clean_name(name), clean_program_name(name).as_deref()), (None, Some(name)));
    }
    for name in ["Botany", "Abbot 3", "Robot", "Bot slayer", "Ann (both)", "电脑高手", "3"] {
        assert_eq!(clean_name(name).as_deref(), Some(name));
    }
}

#[test]
fn the_code_of_an_event_or_a_club_says_which_it_is() {
    for text in
        [" E-ABCDEFGH\r\n", "`e-abcdefgh`.", "https://a.example/?lang=zh&event=e-abcdefgh#organiser=00"]
    {
        assert_eq!(
            (EventCode::parse(text).unwrap().as_str(), ClubCode::parse(text)),
            ("e-abcdefgh", None),
            "{text}"
        );
    }
    for text in ["e-abcdefg", "abcdefgh", "http://a/?room=e-abcdefgh", "c-abcdefgh"] {
        assert_eq!(EventCode::parse(text), None, "{text}");
    }
    let event = EventCode::parse("e-abcdefgh").unwrap();
    assert_eq!(event.room(12).fixture(), Some((event, 12)));
    assert_eq!(RoomCode::parse("e-abcdefgh-012").unwrap().fixture(), None, "one fixture has one room");
}
