use std::cell::Cell;
use std::rc::Rc;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};
use tetris_core::Mode;
use tetris_play::game::Interruption;
use tetris_play::input::KeyPress;
use tetris_play::model::embed::HostMessage;
use tetris_play::model::{KeyboardInput, Model};
use tetris_play::starter::{Starter, StarterEffect};

use super::device::FakeDevice;
use super::english;
use super::tab::{Tab, environment, parse_address};
use crate::screens::Page;
use crate::screens::menu::Menu;
use crate::screens::records::Records;
use crate::screens::result::ResultScreen;
use crate::{App, Device};

fn next_number() -> u32 {
    thread_local!(static COUNT: Cell<u32> = const { Cell::new(0) });
    COUNT.replace(COUNT.get() + 1)
}

/// The starter, with the page's part played by the test.
struct FirstVisit {
    starter: Starter,
    device: Rc<FakeDevice>,
    query: String,
    now: f64,
    told: Vec<HostMessage>,
    wants_app: bool,
}

impl FirstVisit {
    fn open(query: &str) -> FirstVisit {
        let date = || 1_700_000_000_000 + u64::from(next_number());
        let starter = Starter::new(environment(), parse_address(query), english(), date, next_number, 0.0);
        let mut visit = FirstVisit {
            starter,
            device: FakeDevice::with(&[]),
            query: query.into(),
            now: 0.0,
            told: Vec::new(),
            wants_app: false,
        };
        visit.happen(|_| {});
        visit
    }

    fn happen(&mut self, action: impl FnOnce(&mut Starter)) {
        self.starter.advance(self.now);
        action(&mut self.starter);
        self.starter.settle();
        self.starter.take_events();
        self.starter.autosave();
        for effect in self.starter.take_effects() {
            match effect {
                StarterEffect::Store => {
                    _ = self.device.write("fangkuai.starter-1", &json!(self.starter.progress()).to_string())
                }
                StarterEffect::Tell(message) => self.told.push(message),
                StarterEffect::FetchApp { .. } => self.wants_app = true,
            }
        }
    }

    fn elapse(&mut self, ms: u32) {
        for _ in 0..ms.div_ceil(100) {
            self.now += 100.0;
            self.happen(|_| {});
        }
    }

    fn press(&mut self, codes: &str) {
        for code in codes.split(' ') {
            self.happen(|starter| {
                _ = starter.key_down(&KeyPress { code: code.into(), ..KeyPress::default() })
            });
            self.now += 10.0;
            self.happen(|starter| _ = starter.key_up(code));
        }
    }

    fn top_out(&mut self) {
        while self.starter.stage().is_some_and(|stage| stage.ended().is_none()) {
            self.press("Space");
        }
    }

    fn hand_over(&mut self) -> Tab {
        let handover = json!(self.starter.handover().expect("a key is down, or a countdown runs"));
        let handover = serde_json::from_value(handover).unwrap();
        let app = App::take_over(
            self.device.clone(),
            environment(),
            parse_address(&self.query),
            english(),
            handover,
            self.now,
        );
        Tab::with(&self.device, app)
    }
}

const MARATHON: &str = "mode=marathon&seed=1&autostart=1";

fn games_played(tab: &mut Tab) -> usize {
    tab.export()["history"]["games"].as_array().unwrap().len()
}

#[test]
fn it_leaves_rooms_faults_and_modes_with_an_engine_to_the_app() {
    for query in ["", "lang=zh&theme=dark", "mode=dig&rate=30", "mode=pivot&width=12&autostart=1"] {
        assert!(Starter::can_follow(&parse_address(query)), "{query}");
    }
    for query in ["room=abcd", "level=99", "lang=xx", "mode=zen", "mode=practice", "mode=versus"] {
        assert!(!Starter::can_follow(&parse_address(query)), "{query}");
    }
}

#[test]
fn a_game_that_nobody_touches_stores_nothing_and_fetches_nothing() {
    let mut visit = FirstVisit::open(MARATHON);
    visit.elapse(5000);
    visit.press("Escape");
    assert!(!visit.wants_app);
    let tab = visit.hand_over();
    assert_eq!((tab.state().time(), tab.device.keys().len()), (5000, 0));
}

#[test]
fn a_paused_game_goes_on_in_the_app_with_no_countdown_and_is_saved_once() {
    let mut visit = FirstVisit::open(MARATHON);
    visit.press("ArrowLeft Space");
    assert!(visit.wants_app);
    visit.press("Escape");
    let mut tab = visit.hand_over();
    assert!(tab.app.is_paused() && tab.told.is_empty());
    tab.press("Escape Space");
    assert_eq!(tab.state().pieces(), 2);
    tab.go_to_menu();
    let saved = &tab.screen::<Menu>().saved;
    assert_eq!((saved.offered.len(), saved.put_aside.len(), tab.device.keys().len()), (1, 0, 2));
}

#[test]
fn a_page_that_closes_before_the_app_has_come_loses_nothing() {
    let mut visit = FirstVisit::open(MARATHON);
    visit.top_out();
    visit.press("KeyR ArrowLeft Space KeyR Space Space");
    visit.happen(|starter| starter.interrupt(Interruption::Unattended));
    let mut tab = Tab::open(&visit.device, "");
    assert_eq!((games_played(&mut tab), tab.screen::<Menu>().saved.put_aside.len()), (1, 1));
    assert!(!tab.app.settings().expert_figures && tab.device.document("starter-1").is_null());
    tab.go_on(Mode::Marathon);
    assert_eq!(tab.state().pieces(), 2);
}

#[test]
fn a_game_that_a_second_tab_has_filed_is_kept_once() {
    let mut visit = FirstVisit::open(MARATHON);
    visit.press("Space Escape");
    assert!(Tab::open(&visit.device, "").screen::<Menu>().saved.of(Mode::Marathon).is_some());
    visit.press("Escape");
    visit.top_out();
    Tab::open(&visit.device, "");
    let mut tab = visit.hand_over();
    tab.go_to_menu();
    assert!(tab.screen::<Menu>().saved.offered.is_empty());
    assert_eq!(tab.device.document("history")["games"].as_array().unwrap().len(), 1);
}

#[test]
fn a_handover_keeps_the_game_the_address_and_what_could_not_be_saved() {
    let mut visit = FirstVisit::open("mode=marathon&lang=zh&autostart=1");
    visit.device.is_full.set(true);
    visit.top_out();
    visit.press("KeyR ArrowLeft Space Escape");
    let mut tab = visit.hand_over();
    assert_eq!(
        (tab.state().snapshot(), tab.app.is_paused()),
        (visit.starter.on_view().unwrap().state.snapshot(), true)
    );
    assert_eq!(tab.app.catalog().language().code(), "zh");
    tab.open_page(Page::Records);
    assert_eq!(tab.screen::<Records>().recent().count(), 1);
}

#[test]
fn a_game_that_ends_waits_for_the_app_to_show_its_result() {
    let mut visit = FirstVisit::open(MARATHON);
    visit.press("Space");
    assert!(!visit.starter.is_loading());
    visit.happen(Starter::finish);
    assert!(visit.starter.is_loading());
    let mut tab = visit.hand_over();
    assert!(tab.screen::<ResultScreen>().details.comparison.is_some());
    assert_eq!(games_played(&mut tab), 1);
}

#[test]
fn the_app_takes_over_in_play_but_not_while_a_key_is_down_or_a_countdown_runs() {
    let mut visit = FirstVisit::open("seed=1");
    visit.happen(|starter| starter.play(Some(Mode::Marathon)));
    assert!(visit.starter.handover().is_none());
    visit.elapse(5000);
    visit.happen(|starter| {
        _ = starter.key_down(&KeyPress { code: "ArrowLeft".into(), ..KeyPress::default() })
    });
    assert!(visit.starter.handover().is_none());
    visit.happen(|starter| _ = starter.key_up("ArrowLeft"));
    let mut tab = visit.hand_over();
    for _ in 0..30 {
        visit.elapse(100);
        tab.elapse(100);
        assert_eq!(tab.state().snapshot(), visit.starter.on_view().unwrap().state.snapshot());
    }
}

#[test]
fn what_the_starter_stored_in_version_1_opens_whole() {
    let sample = std::fs::read_to_string("../../tests/samples/starter-1.json").unwrap();
    let mut tab = Tab::open(&FakeDevice::with(&[("starter-1", &sample)]), "");
    assert_eq!((games_played(&mut tab), tab.screen::<Menu>().saved.put_aside.len()), (1, 1));
    tab.go_on(Mode::Marathon);
    assert_eq!((tab.state().pieces(), tab.notice().as_str()), (2, ""));
}

/// The exported file, without what depends on the clock and on chance.
fn kept(tab: &mut Tab) -> Value {
    fn strip(value: &mut Value) {
        match value {
            Value::Object(fields) => {
                fields.retain(|name, _| name != "at" && name != "id");
                fields.values_mut().for_each(strip);
            }
            Value::Array(items) => items.iter_mut().for_each(strip),
            _ => {}
        }
    }
    tab.go_to_menu();
    let mut export = tab.export();
    strip(&mut export);
    export
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn the_starter_and_the_app_make_the_same_of_a_first_visit(
        mode in select(&["marathon", "sprint", "dig", "original", "pivot", "classic"][..]),
        keys in prop::collection::vec((select(&["Space Space Space Space", "Space", "ArrowLeft", "ArrowUp", "ArrowDown", "KeyC", "KeyP", "KeyR"][..]), 0..800u32), 1..30),
    ) {
        let query = format!("mode={mode}&seed=7&autostart=1");
        let (mut visit, mut alone) = (FirstVisit::open(&query), Tab::open(&FakeDevice::with(&[]), &query));
        for (codes, ms) in keys {
            visit.press(codes);
            alone.press(codes);
            visit.elapse(ms);
            alone.elapse(ms);
            prop_assert_eq!(visit.starter.on_view().unwrap().state.snapshot(), alone.state().snapshot());
        }
        visit.happen(|starter| starter.interrupt(Interruption::Asked));
        alone.happen(|app| app.interrupt(Interruption::Asked));
        prop_assert_eq!(&visit.told, &alone.told);
        let mut handed_over = visit.hand_over();
        prop_assert_eq!((handed_over.state().snapshot(), handed_over.app.look()), (alone.state().snapshot(), alone.app.look()));
        prop_assert_eq!(kept(&mut handed_over), kept(&mut alone));
    }
}
