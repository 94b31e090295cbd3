use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::{Value, json};
use tetris_core::{Action, Mode};
use tetris_net::room::RoomHello;
use tetris_net::wire;
use tetris_play::input::Control;

use super::device::FakeDevice;
use super::tab::Tab;
use crate::context::effect::{SocketCommand, SocketEvent};
use crate::context::route::Route;
use crate::screens::Page;
use crate::screens::analysis::Analysis;
use crate::screens::play::Play;
use crate::screens::records::Records;
use crate::screens::versus::Versus;
use crate::store::choice::Choice;
use crate::{Device, Event};

fn sample(folder: &str, name: &str) -> String {
    std::fs::read_to_string(format!("../../tests/samples/{folder}/{name}.json")).unwrap()
}

fn device_with(folder: &str) -> Rc<FakeDevice> {
    let files = std::fs::read_dir(format!("../../tests/samples/{folder}")).unwrap();
    let names =
        files.filter_map(|file| Some(file.ok()?.file_name().to_str()?.strip_suffix(".json")?.to_owned()));
    let texts: Vec<_> = names
        .filter(|name| name != "export" && !name.starts_with("game-"))
        .map(|name| (sample(folder, &name), name))
        .collect();
    FakeDevice::with(&texts.iter().map(|(text, name)| (name.as_str(), text.as_str())).collect::<Vec<_>>())
}

/// Whether `new` has all that `old` has.
fn includes(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old
            .iter()
            .all(|(name, old)| name == "version" || new.get(name).is_some_and(|new| includes(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| includes(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn what_each_version_stored_and_exported_opens_whole() {
    for folder in ["version-1", "played-1", "played-2"] {
        let (mut stored, mut imported) = (Tab::open(&device_with(folder), ""), Tab::new());
        assert!(stored.notice().is_empty(), "{folder}");
        assert!(imported.import(&sample(folder, "export")).starts_with("Imported"));
        let archive = stored.export();
        for part in ["settings", "bests", "history", "coach", "games"] {
            assert_eq!(imported.export()[part], archive[part], "{folder}: {part}");
        }
        for name in ["settings", "bests", "history", "coach"] {
            assert!(includes(&archive[name], &sample(folder, name).parse().unwrap()), "{folder}: {name}");
        }
    }
}

#[test]
fn a_streak_a_course_a_race_and_a_beginners_settings_open_whole() {
    let (stored, mut imported) = (Tab::open(&device_with("played-3"), ""), Tab::new());
    assert!(stored.notice().is_empty());
    assert!(imported.import(&sample("played-3", "export")).starts_with("Imported"));
    for mut tab in [stored, imported] {
        let archive = tab.export();
        for name in ["settings", "bests", "history", "course", "daily"] {
            assert!(includes(&archive[name], &sample("played-3", name).parse().unwrap()), "{name}");
        }
        tab.go_on(Mode::Sprint);
        assert_eq!((tab.state().pieces(), tab.screen::<Play>().rival().unwrap().replay().end()), (2, 2330));
    }
}

#[test]
fn kept_matches_and_a_league_series_at_its_own_pace_open_whole() {
    let mut tab = Tab::open(&device_with("played-4"), "");
    assert!(tab.notice().is_empty());
    for name in ["settings", "history", "matches"] {
        assert!(includes(&tab.export()[name], &sample("played-4", name).parse().unwrap()), "{name}");
    }
    tab.go(Route::Analysis(Vec::new()));
    assert_eq!(tab.screen::<Analysis>().matches.listed.len(), 2);
    tab.go_to_menu();
    tab.go_on(Mode::Versus);
    let standing = tab.screen::<Versus>().standing;
    assert_eq!((standing.pace, standing.wins), (Some(400), [0, 1]));
    assert_eq!(tab.state().config().setup().scoring.name(), "league");
}

#[test]
fn a_player_their_rounds_against_people_their_training_and_their_studies_open_whole() {
    let (mut stored, mut imported) = (Tab::open(&device_with("played-5"), ""), Tab::new());
    assert!(stored.notice().is_empty());
    assert!(imported.import(&stored.export().to_string()).starts_with("Imported"));
    for mut tab in [stored, imported] {
        let archive = tab.export();
        for name in ["player", "history", "matches", "training", "studies"] {
            assert!(includes(&archive[name], &sample("played-5", name).parse().unwrap()), "{name}");
        }
    }
}

#[test]
fn a_seat_that_was_held_is_offered() {
    let device = device_with("played-5");
    device.has_server.set(true);
    assert!(Tab::open(&device, "").notice().contains("still on"));
}

#[test]
fn a_saved_match_goes_on_with_its_score_and_both_games() {
    for folder in ["played-1", "played-2"] {
        let mut tab = Tab::open(&device_with(folder), "");
        tab.go_on(Mode::Versus);
        let versus = tab.screen::<Versus>();
        let standing = versus.standing;
        assert_eq!((standing.bot.number(), standing.wins_needed, standing.wins), (5, 3, [1, 0]));
        assert_eq!((tab.state().pieces(), versus.rival().state().board().stack_height()), (7, 4));
    }
}

#[test]
fn an_old_best_is_filed_under_the_level_that_its_replay_starts_at() {
    let device = device_with("played-1");

    Tab::open(&device, "");
    let bests = device.document("bests");
    let level = |score: u32| {
        bests["games"].as_array().unwrap().iter().find(|best| best["score"] == score).unwrap().get("level")
    };
    assert_eq!([level(6610), level(61), level(3294)], [Some(&json!(5)), Some(&json!(9)), None]);
}

#[test]
fn games_from_different_starting_levels_have_their_own_bests() {
    let mut tab = Tab::new();
    for level in [1, 9] {
        tab.choose(Mode::Marathon, Choice::Level, level);
        tab.play(Mode::Marathon);
        tab.top_out();
        tab.back();
    }
    tab.open_page(Page::Records);
    assert_eq!(tab.screen::<Records>().bests.0.len(), 2);
}

#[test]
fn an_absent_setting_has_its_default_and_a_bad_one_spoils_only_itself() {
    let stored = json!({
        "version": 1, "volume": 900, "grid": false, "toCome": [1.5],
        "handling": { "das": 90, "arr": "fast" }, "bindings": { "left": ["KeyJ"], "teleport": ["KeyT"] },
    });
    let mut tab = Tab::open(&FakeDevice::with(&[("settings", &stored.to_string())]), "");
    assert!(tab.notice().contains("set aside"));
    let settings = &tab.app.context().settings;
    assert_eq!(
        (settings.volume, settings.grid, settings.handling.das, settings.handling.arr),
        (50, false, 90, 33)
    );
    assert_eq!(settings.bindings.codes(Control::Action(Action::Left)).collect::<Vec<_>>(), ["KeyJ"]);
    assert_eq!(settings.bindings.control("Space", None), Some(Control::Action(Action::HardDrop)));

    tab.reload();
    assert_eq!(tab.notice(), "");
    let kept = json!({
        "toCome": [1.5], "bindings": { "teleport": ["KeyT"] }, "aside": [["handling.arr", "fast"], ["volume", 900]],
    });
    assert!(includes(&tab.device.document("settings"), &kept));
}

#[test]
fn a_bad_entry_or_one_of_an_unknown_mode_is_kept_aside_by_itself() {
    for (change, words) in [(("mode", json!("battle")), "newer version"), (("score", json!(-1)), "set aside")]
    {
        let mut history: Value = sample("played-1", "history").parse().unwrap();
        history["games"][3][change.0] = change.1;
        let mut tab = Tab::open(&FakeDevice::with(&[("history", &history.to_string())]), "");
        assert!(tab.notice().contains(words), "{}", tab.notice());
        tab.play(Mode::Ultra);
        tab.top_out();
        tab.open_page(Page::Records);
        assert_eq!(tab.screen::<Records>().recent().count(), 26);
        assert_eq!(tab.export()["history"]["aside"], json!([["games", history["games"][3]]]));
    }
}

#[test]
fn an_entry_that_an_older_build_set_aside_is_taken_back() {
    let game = &sample("played-1", "bests").parse::<Value>().unwrap()["games"][0];
    let bests = json!({ "games": [], "aside": [["games", game]], "version": 2 });
    let mut tab = Tab::open(&FakeDevice::with(&[("bests", &bests.to_string())]), "");
    assert_eq!(tab.export()["bests"], json!({ "games": [game], "version": 3 }));
}

#[test]
fn a_saved_game_from_a_newer_build_is_called_that() {
    let tab =
        Tab::open(&FakeDevice::with(&[("game", &sample("version-1", "game").replace("fk1-", "fk3-"))]), "");
    assert!(tab.notice().contains("newer version"), "{}", tab.notice());
    assert!(tab.device.read("fangkuai.game").unwrap().contains("fk3-"));
}

#[test]
fn a_file_with_one_altered_replay_is_refused_whole_and_a_sound_one_mends_what_is_stored() {
    let sound = sample("played-1", "export");
    let file: Value = sound.parse().unwrap();
    let replay = file["bests"]["games"][0]["replay"].as_str().unwrap();
    let altered =
        format!("{}{}{}", &replay[..20], if &replay[20..21] == "A" { "B" } else { "A" }, &replay[21..]);
    let mut tab = Tab::new();
    assert!(tab.import(&sound.replace(replay, &altered)).contains("damaged"));
    assert_eq!(tab.device.keys(), [""; 0]);

    let mut tab = Tab::open(
        &FakeDevice::with(&[("bests", &sample("played-2", "bests").replace(replay, &altered))]),
        "",
    );
    tab.import(&sound);
    assert_eq!(tab.export()["bests"]["games"][0]["replay"], replay);
}

#[test]
fn thousands_of_imported_bests_leave_the_players_own() {
    let mut tab = Tab::new();
    tab.lose(Mode::Ultra);
    let own = tab.export()["bests"]["games"][0].clone();
    let mut file = Tab::new().export();
    let other = |goal| json!({ "mode": "marathon", "goal": goal });
    file["bests"]["games"] = (1..=5000)
        .map(|goal| {
            let mut best = own.clone();
            best.as_object_mut().unwrap().extend(other(goal).as_object().unwrap().clone());
            best
        })
        .collect();
    assert!(tab.import(&file.to_string()).starts_with("Imported"));
    tab.reload();
    assert_eq!((tab.notice(), &tab.export()["bests"]["games"][0]), (String::new(), &own));
}

#[test]
fn games_dated_in_the_future_take_no_replay_from_a_new_one() {
    let mut history: Value = sample("played-2", "history").parse().unwrap();
    for game in history["games"].as_array_mut().unwrap() {
        game["at"] = json!(9_000_000_000_000u64);
    }
    let mut tab = Tab::open(&FakeDevice::with(&[("history", &history.to_string())]), "");
    tab.lose(Mode::Dig);
    tab.open_page(Page::Records);
    let latest = tab.screen::<Records>().recent().next().unwrap();
    assert!(latest.category().mode == Mode::Dig && latest.replay.is_some());
}

#[test]
fn ending_a_game_reads_and_writes_none_of_the_older_history() {
    let mut history: Value = sample("played-1", "history").parse().unwrap();
    let mut game = history["games"][0].clone();
    game.as_object_mut().unwrap().remove("replay");
    history["games"] = (0..4000)
        .map(|at| {
            game["at"] = json!(at);
            game.clone()
        })
        .collect();
    let mut tab = Tab::open(&FakeDevice::with(&[("history", &history.to_string())]), "");
    tab.device.traffic.set(0);
    tab.lose(Mode::Dig);
    assert!(tab.device.traffic.get() < history.to_string().len() / 10, "{:?}", tab.device.traffic);
    assert_eq!(tab.export()["history"]["games"].as_array().unwrap().len(), 4001);
}

/// Reads a sample that is one JSON object, with every key in storage and its text.
fn storage_of(folder: &str, name: &str) -> BTreeMap<String, String> {
    serde_json::from_str(&sample(folder, name)).unwrap()
}

#[test]
fn all_that_release_95d0502_stored_opens_whole_and_is_exported_whole() {
    let (storage, export) = (storage_of("95d0502", "local-storage"), sample("95d0502", "export"));
    let device = Rc::new(FakeDevice { storage: storage.into(), ..FakeDevice::default() });
    let (stored, mut imported) = (Tab::open(&device, ""), Tab::new());
    assert_eq!(stored.notice(), "");
    assert!(imported.import(&export).starts_with("Imported"));
    // The settings that the import has replaced are in the bin, after the file's own things.
    let mut from_file = imported.export();
    from_file["bin"]["items"].as_array_mut().unwrap().pop();
    let mut tab = stored;
    assert_eq!(tab.export(), from_file);
    // A review of an imported game has a new id. Only settings, and what has been migrated, may have gained fields.
    let mut released: Value = export.parse().unwrap();
    for review in released["studies"]["games"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .filter(|review| review["faults"].is_null())
    {
        review.as_object_mut().unwrap().remove("id");
    }
    for (name, part) in released.as_object().unwrap() {
        let may_have_gained = ["settings", "bin", "bests", "history", "studies"].contains(&name.as_str());
        assert!(from_file[name] == *part || may_have_gained && includes(&from_file[name], part), "{name}");
    }
    for mode in [Mode::Original, Mode::Dig, Mode::Sprint, Mode::Practice, Mode::Versus] {
        tab.go_on(mode);
        assert_eq!((tab.state().config().mode(), tab.notice().as_str()), (mode, ""));
        tab.go_to_menu();
    }
}

#[test]
fn a_tab_of_release_95d0502_keeps_its_seat() {
    let note = storage_of("95d0502", "session-storage").remove("fangkuai.seat-0").unwrap();
    let device = FakeDevice::with(&[]);
    device.has_server.set(true);
    device.remember(&note);
    let mut tab = Tab::open(&device, "room=sr3ha7");
    let (socket, _) = tab.orders.pop_front().unwrap();
    tab.event(Event::Socket(socket, SocketEvent::Opened));
    let Some((_, SocketCommand::Send(bytes))) = tab.orders.pop_front() else { panic!("it sent nothing") };
    let hello: RoomHello = wire::decode_hello(&bytes).unwrap();
    assert_eq!(hello.token.to_hex(), note.parse::<Value>().unwrap()["token"]);
}

#[test]
fn the_documents_that_go_with_version_1_of_the_database_open_whole() {
    let storage = storage_of("played-6", "local-storage");
    let device = Rc::new(FakeDevice { storage: storage.clone().into(), ..FakeDevice::default() });
    let mut tab = Tab::open(&device, "");
    let archive = tab.export();
    for name in ["history", "coach", "training"] {
        assert!(includes(&archive[name], &storage[&format!("fangkuai.{name}")].parse().unwrap()), "{name}");
    }
    assert_eq!((tab.notice().as_str(), &archive["games"][0]["pattern"]), ("", &json!("T,[SZO]p2")));
}
