use std::rc::Rc;

use serde_json::{Value, json};
use tetris_core::{Action, Mode};

use super::device::FakeDevice;
use super::tab::Tab;
use crate::input::Control;
use crate::route::Route;
use crate::screens::menu::{self, Menu};
use crate::screens::records::Records;
use crate::screens::settings::{self, SettingsScreen};
use crate::screens::versus::Versus;
use crate::store::settings::Choice;
use crate::{Device, store};

const DOCUMENTS: [&str; 5] = ["settings", "bests", "history", "coach", "game"];

fn sample(folder: &str, name: &str) -> String {
    std::fs::read_to_string(format!("../../tests/samples/{folder}/{name}.json")).unwrap()
}

fn device_with(folder: &str) -> Rc<FakeDevice> {
    let texts = DOCUMENTS.map(|name| sample(folder, name));
    FakeDevice::with(&DOCUMENTS.into_iter().zip(texts.iter().map(String::as_str)).collect::<Vec<_>>())
}

fn export(tab: &mut Tab) -> Value {
    tab.go(Route::Settings);
    tab.command::<SettingsScreen>(settings::Command::Export);
    tab.back();
    tab.download.parse().unwrap()
}

fn import(tab: &mut Tab, text: &str) {
    tab.go(Route::Settings);
    tab.command::<SettingsScreen>(settings::Command::Import(Ok(text.into())));
    assert!(tab.notice().starts_with("Imported"), "{}", tab.notice());
    tab.back();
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
        assert!(stored.notice().is_empty() && store::is_current(&*stored.device), "{folder}");
        import(&mut imported, &sample(folder, "export"));
        let archive = export(&mut stored);
        assert_eq!(export(&mut imported), archive, "{folder}");
        for name in ["settings", "bests", "history", "coach"] {
            assert!(includes(&archive[name], &sample(folder, name).parse().unwrap()), "{folder}: {name}");
        }
    }
}

#[test]
fn a_saved_match_goes_on_with_its_score_and_both_games() {
    for folder in ["played-1", "played-2"] {
        let mut tab = Tab::open(&device_with(folder), "");
        tab.command::<Menu>(menu::Command::Continue);
        let versus = tab.screen::<Versus>();
        let standing = versus.standing;
        assert_eq!((standing.bot.number(), standing.wins_needed, standing.wins), (5, 3, [1, 0]));
        assert_eq!((tab.state().pieces(), versus.rival().state().board().stack_height()), (7, 4));
    }
}

#[test]
fn an_old_best_is_filed_under_the_level_that_its_replay_starts_at() {
    let device = device_with("played-1");
    assert!(!store::is_current(&*device));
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
        tab.command::<Menu>(menu::Command::Choose(Mode::Marathon, Choice::Level, level));
        tab.play(Mode::Marathon);
        tab.top_out();
        tab.back();
    }
    tab.go(Route::Records);
    assert_eq!(tab.screen::<Records>().bests.len(), 2);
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
        tab.go(Route::Records);
        assert_eq!(tab.screen::<Records>().recent().count(), 26);
        assert_eq!(export(&mut tab)["history"]["aside"], json!([["games", history["games"][3]]]));
    }
}

#[test]
fn an_entry_that_an_older_build_set_aside_is_taken_back() {
    let game = &sample("played-1", "bests").parse::<Value>().unwrap()["games"][0];
    let bests = json!({ "games": [], "aside": [["games", game]], "version": 2 });
    let mut tab = Tab::open(&FakeDevice::with(&[("bests", &bests.to_string())]), "");
    assert_eq!(export(&mut tab)["bests"], json!({ "games": [game], "version": 2 }));
}

#[test]
fn a_saved_game_from_a_newer_build_is_called_that() {
    let tab =
        Tab::open(&FakeDevice::with(&[("game", &sample("version-1", "game").replace("fk1-", "fk2-"))]), "");
    assert!(tab.notice().contains("newer version"), "{}", tab.notice());
    assert!(tab.device.read("fangkuai.game").unwrap().contains("fk2-"));
}
