//! What a player has made or been given, and must still have after a reload or an import.

use serde_json::{Value, json};
use tetris_core::{Action, Game, Mode, Setup};

use super::device::FakeDevice;
use super::tab::Tab;
use crate::screens::Page;
use crate::screens::menu::Menu;
use crate::screens::practice::{self, Practice};
use crate::screens::records::{self, Records};
use crate::screens::shapes::{self, READY_SETS, ShapeEditor, Source};
use crate::screens::viewer::Viewer;
use crate::store::choice::Choice;
use crate::{Clip, Event};

#[test]
fn a_best_that_an_import_beats_can_still_be_watched() {
    let mut tab = Tab::new();
    tab.lose(Mode::Ultra);
    let mut file = tab.export();
    let own = file["bests"]["games"][0].clone();
    (file["bests"]["games"][0]["score"], file["bests"]["games"][0]["at"]) = (json!(99_999), json!(1));
    file["bests"]["games"][0].as_object_mut().unwrap().remove("replay");
    (0..2).for_each(|_| _ = tab.import(&file.to_string()));
    // These push its replay out of the history.
    (0..20).for_each(|_| tab.lose(Mode::Dig));
    tab.open_page(Page::Records);
    let scores: Vec<_> = tab.screen::<Records>().bests.0.iter().map(|best| json!(best.score)).collect();
    assert_eq!(scores, [json!(99_999), own["score"].clone()]);
    tab.command::<Records>(records::Command::Watch(1));
    assert_eq!(json!(tab.screen::<Viewer>().game.own().replay()), own["replay"]);
}

#[test]
fn an_imported_game_that_was_played_further_or_finished_does_not_come_back_as_it_was() {
    let mut elsewhere = Tab::new();
    elsewhere.play(Mode::Marathon);
    elsewhere.press("Space");
    elsewhere.back();
    let (file, mut tab) = (elsewhere.export().to_string(), Tab::new());
    let saved = |tab: &mut Tab| {
        tab.go_to_menu();
        tab.import(&file);
        let saved = &tab.screen::<Menu>().saved;
        saved.offered.len() + saved.put_aside.len()
    };
    assert_eq!(saved(&mut tab), 1);
    for (play, left) in [((|tab| tab.press("Space")) as fn(&mut Tab), 1), (Tab::top_out, 0)] {
        tab.go_on(Mode::Marathon);
        tab.elapse(1200);
        play(&mut tab);
        assert_eq!(saved(&mut tab), left);
    }
}

#[test]
fn practices_pattern_outlasts_a_reload_and_an_export() {
    let mut tab = Tab::new();
    tab.play(Mode::Practice);
    tab.command::<Practice>(practice::Command::SetQueue("T,[SZO]p2".into()));
    tab.reload();
    let mut other = Tab::new();
    other.import(&tab.export().to_string());
    for mut tab in [tab, other] {
        tab.go_on(Mode::Practice);
        tab.press("KeyN");
        assert_eq!(tab.screen::<Practice>().pattern(), Some("T,[SZO]p2"));
        assert!(
            tab.state().config().setup().queue.starts_with('T')
                && tab.state().config().setup().queue.len() == 3
        );
    }
}

#[test]
fn a_friends_shapes_come_with_their_board_and_can_be_kept() {
    let mut friend = Tab::new();
    friend.choose(Mode::Pivot, Choice::Width, 7);
    friend.choose(Mode::Pivot, Choice::Height, 13);
    friend.open_page(Page::Shapes);
    friend.command::<ShapeEditor>(shapes::Command::UseReadySet(2));
    friend.command::<ShapeEditor>(shapes::Command::Edit(shapes::Edit::Remove));
    friend.command::<ShapeEditor>(shapes::Command::CopyLink);
    let Some(Clip::Link(fragment)) = friend.copied else { panic!("no link was copied") };

    let mut tab = Tab::open(&FakeDevice::with(&[]), &format!("#{fragment}"));
    let game = |tab: &Tab| {
        (tab.state().board().width(), tab.state().config().height(), tab.state().config().shapes().len())
    };
    tab.command::<ShapeEditor>(shapes::Command::Play);
    assert_eq!(game(&tab), (7, 13, 3));
    tab.back();
    tab.command::<ShapeEditor>(shapes::Command::KeepSet);
    tab.event(Event::Pasted(format!("See https://example.org/#{}.", fragment.replace('&', "&amp;"))));
    tab.command::<ShapeEditor>(shapes::Command::KeepSet);
    let editor = tab.screen::<ShapeEditor>();
    assert!(matches!(editor.source, Source::Own(_)) && editor.own_sets.0.len() == 1);
    tab.reload();
    tab.play(Mode::Pivot);
    assert_eq!(game(&tab), (7, 13, 3));
}

#[test]
fn a_best_from_another_tab_appears_in_records_at_once() {
    let mut tab = Tab::new();
    tab.open_page(Page::Records);
    Tab::open(&tab.device, "").lose(Mode::Ultra);
    tab.event(Event::StorageChanged);
    assert_eq!(tab.screen::<Records>().bests.0.len(), 1);
}

/// Returns a game whose replay has nearly this many characters.
fn long_replay(characters: usize) -> String {
    let mut game = Game::new(Setup::new(Mode::Practice, 1).validate().unwrap());
    let mut code = String::new();
    while code.len() < characters * 95 / 100 {
        let start = game.state().time();
        (1..500).for_each(|tap| game.tap(Action::RotateCw, start + 100 * tap));
        code = game.replay().encode().unwrap();
    }
    code
}

#[test]
fn all_the_stated_limits_together_fit_in_a_browsers_five_million_characters() {
    let sample = std::fs::read_to_string("../../tests/samples/95d0502/export.json").unwrap();
    let (mut file, replay) = (sample.parse::<Value>().unwrap(), long_replay(50_000));
    let vary = |entry: &Value, count: u64, changes: &dyn Fn(u64) -> Value| -> Value {
        let copy = |index| {
            let mut copy = entry.clone();
            copy.as_object_mut().unwrap().extend(changes(index).as_object().unwrap().clone());
            copy
        };
        (0..count).map(copy).collect()
    };
    let best = file["bests"]["games"][0].clone();
    file["bests"]["games"] =
        vary(&best, 100, &|goal| json!({ "goal": goal + 1, "at": goal, "replay": replay }));
    let (at, big) = (
        1_700_000_000_000u64,
        json!({ "score": 1_000_000, "lines": 1000, "pieces": 2500, "time": 1_000_000, "replay": null }),
    );
    let game = vary(&best, 1, &|_| big.clone())[0].take();
    file["history"]["games"] =
        vary(&game, 5100, &|index| json!({ "at": at + index, "replay": (index > 5000).then_some(&replay) }));
    let unfinished = vary(&file["games"][0]["game"], 50, &|id| json!({ "id": id, "replay": replay }));
    file["games"] =
        unfinished.as_array().unwrap().iter().map(|game| json!({ "version": 2, "game": game })).collect();
    let mut tab = Tab::new();
    assert!(tab.import(&file.to_string()).starts_with("Imported"));

    // The other documents are bounded by their numbers of entries.
    let size = |entry: &Value| entry.to_string().len() + 1;
    let puzzle = file["coach"]["puzzles"].as_array().unwrap().iter().map(size).max().unwrap() + 70;
    let set = size(
        &json!({ "id": u32::MAX, "name": "n".repeat(40), "code": READY_SETS[1].1.replace("..", ".ffffff.") }),
    );
    let (checksum, day) = (11, 70);
    let others = 540 * puzzle
        + 540 * set
        + 40 * size(&file["settings"])
        + (10_000 + 2000 + 400) * checksum
        + 3650 * day;
    let stored: usize = tab.device.storage.borrow().iter().map(|(key, text)| key.len() + text.len()).sum();
    assert!(stored > 3_300_000 && stored + others < 5_000_000, "{stored} + {others}");
}
