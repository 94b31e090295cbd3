//! The settings screen: colours, soft drop as a speed, and TETR.IO's file.

use proptest::prelude::*;
use serde_json::{Value, json};
use tetris_core::{Action, Handling};
use tetris_play::input::Control;
use tetris_play::settings::{Palette, Settings};
use tetris_play::words::Message;

use super::english;
use super::tab::Tab;
use crate::screens::Page;
use crate::screens::settings::{
    Command, Report, Scope, SettingsScreen, Timing, Unit, color_warning, conflict,
};
use crate::{Command as AppCommand, Event};

const HOLD: Control = Control::Action(Action::Hold);
const LEFT: Control = Control::Action(Action::Left);

fn open() -> Tab {
    let mut tab = Tab::new();
    tab.open_page(Page::Settings);
    tab
}

impl Tab {
    fn ask_settings(&mut self, command: Command) {
        self.command::<SettingsScreen>(command);
    }

    fn bring(&mut self, file: impl ToString) {
        self.ask_settings(Command::Import(Ok(file.to_string())));
    }

    fn bind(&mut self, control: Control, code: &str) {
        self.ask_settings(Command::Listen(control));
        self.ask_settings(Command::Bind(code.into()));
    }
}

fn settings(tab: &Tab) -> &Settings {
    &tab.app.context().settings
}

fn codes(tab: &Tab, control: Control) -> String {
    settings(tab).bindings.codes(control).collect::<Vec<_>>().join(" ")
}

fn reported(tab: &Tab, part: fn(&Report) -> &Vec<Message>) -> String {
    let report = tab.screen::<SettingsScreen>().report().expect("there is no report");
    Message::Joined(" | ", part(report).clone()).say(&*english())
}

fn has_conflict(tab: &Tab) -> bool {
    let bindings = &settings(tab).bindings;
    Control::all().flat_map(|control| bindings.codes(control)).any(|code| conflict(bindings, code).is_some())
}

fn with_keys(custom: Value) -> Value {
    json!({ "controls": { "style": "custom", "custom": custom } })
}

fn ttc() -> Value {
    json!({
        "controls": { "style": "custom", "custom": {
            "moveLeft": ["KEYJ", ""], "moveRight": [null, "KEYL"], "softDrop": ["KEYK"], "hardDrop": ["KEYH"],
            "rotateCW": [], "hold": ["TAB", "BUTTON_2"], "exit": ["BACKQUOTE"], "retry": ["F4"], "chat": ["KEYT"],
        } },
        "handling": { "das": 6.5, "arr": 0, "dcd": "1.5000000000000002", "sdf": 41, "safelock": false, "cancel": true,
            "irs": "tap", "ihs": "off" },
        "volume": { "music": 1 },
    })
}

#[test]
fn a_ttc_sets_handling_and_keys_and_says_what_it_did() {
    let mut tab = open();
    tab.bring(ttc());
    assert_eq!(
        settings(&tab).handling,
        Handling { das: 108, arr: 0, soft_drop: 0, dcd: 25, drop_guard: 0, das_cancel: true }
    );
    assert_eq!(codes(&tab, LEFT), "KeyJ Pad14");
    assert_eq!(codes(&tab, HOLD), "Tab Pad2");
    assert_eq!(codes(&tab, Control::Action(Action::RotateCw)), "ArrowUp KeyX Pad1");
    assert_eq!(codes(&tab, Control::Pause), "Backquote Escape KeyP Pad9");
    assert_eq!(codes(&tab, Control::Hint), "");
    assert_eq!(
        reported(&tab, |report| &report.taken),
        "DAS 6.5 frames | ARR 0.0 frames | Soft drop at SDF ∞ | DCD 1.5 frames | Drop guard off | DAS cancel on | \
         Your keys | Your gamepad buttons"
    );
    assert!(reported(&tab, |report| &report.cautions).starts_with("Hint has no key now"));
    assert_eq!(
        reported(&tab, |report| &report.left_out),
        "Rotation buffering (IRS) | Keys for chat, targets and menus | Sound and video options"
    );
}

#[test]
fn undoing_a_ttc_restores_the_settings_and_the_trial_board() {
    let mut tab = open();
    let before = settings(&tab).clone();
    let trial_das =
        |tab: &Tab| tab.screen::<SettingsScreen>().trial.own().state().config().setup().handling.das;
    tab.bring(ttc());
    assert_eq!(trial_das(&tab), 108);
    tab.event(Event::Command(AppCommand::AcceptOffer));
    assert_eq!((settings(&tab), trial_das(&tab)), (&before, 167));
    assert_eq!(tab.screen::<SettingsScreen>().report(), None);
}

#[test]
fn a_preset_layout_is_taken_and_not_the_custom_keys_beside_it() {
    for (style, left, half_turn) in [
        ("guideline", "ArrowLeft Numpad4 Pad14", "KeyA Pad3"),
        ("wasd", "KeyA Numpad4 Pad14", "ArrowUp Numpad2 Pad3"),
    ] {
        let (mut tab, mut file) = (open(), ttc());
        file["controls"]["style"] = style.into();
        tab.bring(file);
        assert_eq!([codes(&tab, LEFT), codes(&tab, Control::Action(Action::Rotate180))], [left, half_turn]);
        assert_eq!(reported(&tab, |report| &report.cautions), "");
        assert!(!has_conflict(&tab));
    }
}

#[test]
fn what_cannot_be_taken_as_it_is_gets_a_word() {
    let mut tab = open();
    let mut file = with_keys(json!({ "moveLeft": ["AXIS_0_NEG", "keyq"], "hold": ["KEYQ", "SHIFTLEFT"] }));
    file["handling"] = json!({ "das": 0, "arr": 1e300, "sdf": 1 });
    tab.bring(file);
    assert_eq!(settings(&tab).handling.timings()[..3], [1, 500, 500]);
    let cautions = reported(&tab, |report| &report.cautions);
    for words in [
        "DAS goes from 1 to 1000 ms here, so it is 1 ms",
        "ARR goes from 0 to 500",
        "Soft drop goes from",
        "AXIS_0_NEG (Left) · KEYQ (Hold)",
        "Hold has only Shift",
    ] {
        assert!(cautions.contains(words), "{words} in {cautions}");
    }
    tab.ask_settings(Command::Unbind(HOLD, "Pad4".into()));
    assert_eq!(codes(&tab, HOLD), "ShiftLeft Pad5");
}

#[test]
fn a_damaged_or_foreign_ttc_is_refused_with_the_reason_and_changes_nothing() {
    let changed = |path: &str, value: Value| {
        let mut file = ttc();
        *file.pointer_mut(path).unwrap() = value;
        file.to_string()
    };
    let files = [
        (ttc().to_string()[..90].to_owned(), "cut short"),
        ("ttcf\0\u{1}\0\0".into(), "not TETR.IO's settings"),
        (json!({ "handling": { "das": 100, "arr": 0 } }).to_string(), "not TETR.IO's settings"),
        (json!({ "replay": { "rounds": [] } }).to_string(), "not TETR.IO's settings"),
        (changed("/handling", json!([])), "damaged at handling."),
        (changed("/handling/das", json!("fast")), "handling.das"),
        (changed("/handling/arr", json!(-1)), "handling.arr"),
        (changed("/handling/cancel", json!("no")), "handling.cancel"),
        (changed("/controls/style", json!("dvorak")), "controls.style"),
        (changed("/controls/custom", json!(3)), "controls.custom"),
        (changed("/controls/custom/hold", json!("TAB")), "controls.custom.hold"),
        (changed("/controls/custom/retry", json!([7])), "controls.custom.retry"),
        (changed("/controls/custom/exit", json!(vec!["KEYE"; 51])), "controls.custom.exit"),
    ];
    let mut tab = open();
    let before = (settings(&tab).clone(), tab.device.storage.borrow().clone());
    for (file, reason) in files {
        tab.bring(&file);
        assert!(tab.notice().contains(reason), "{file}: {}", tab.notice());
        assert_eq!((settings(&tab).clone(), tab.device.storage.borrow().clone()), before);
    }
}

#[test]
fn a_ttc_is_not_taken_if_it_could_not_be_undone() {
    let mut tab = open();
    tab.device.is_full.set(true);
    tab.bring(ttc());
    assert_eq!(settings(&tab).handling, Handling::default());
    assert_eq!(tab.screen::<SettingsScreen>().report(), None);
    assert_ne!(tab.notice(), "");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_layout_leaves_no_conflict_survives_a_reload_and_is_the_same_twice(
        keys in prop::collection::vec(prop::collection::vec("KEY[A-Z]|BUTTON_1?[0-9]|ESCAPE|SPACE|.{0,50}", 0..20), 5),
    ) {
        let names = ["moveLeft", "hardDrop", "hold", "exit", "retry"];
        let file = with_keys(names.into_iter().zip(keys).collect());
        let mut tab = open();
        tab.bring(&file);
        let once = settings(&tab).clone();
        prop_assert!(tab.screen::<SettingsScreen>().report().is_some() && !has_conflict(&tab));
        tab.bring(&file);
        tab.reload();
        prop_assert_eq!(settings(&tab), &once);
    }
}

#[test]
fn soft_drop_is_given_as_a_speed_and_shown_as_one() {
    let mut tab = open();
    for (factor, ms, shown) in [(6.0, 139, "6"), (20.0, 42, "20"), (2.5, 333, "2.5"), (f64::INFINITY, 0, "∞")]
    {
        tab.ask_settings(Command::SetTiming(Timing::SOFT_DROP, factor, Unit::Factor));
        let handling = settings(&tab).handling;
        assert_eq!(
            (handling.soft_drop, Timing::SOFT_DROP.describe(handling, Unit::Factor).as_str()),
            (ms, shown)
        );
    }
    for factor in [1.0, 0.0, -5.0, f64::NAN] {
        tab.ask_settings(Command::SetTiming(Timing::SOFT_DROP, factor, Unit::Factor));
        assert!(tab.notice().contains("from 1.7 up"), "{factor}");
        assert_eq!(settings(&tab).handling.soft_drop, 0);
    }
}

#[test]
fn tab_can_be_bound_and_escape_cancels() {
    let mut tab = open();
    tab.bind(LEFT, "Escape");
    tab.bind(LEFT, "Tab");
    assert_eq!(codes(&tab, LEFT), "ArrowLeft Pad14 Tab");
}

#[test]
fn own_colors_start_from_the_palette_in_use_and_are_kept_once_one_is_picked() {
    let mut tab = open();
    let choose = |tab: &mut Tab, palette, color| {
        tab.ask_settings(Command::ChoosePalette { palette, in_use: [color; 7] });
        tab.app.context().look().own_colors
    };
    assert_eq!(choose(&mut tab, Palette::Own, 1), [1; 7]);
    assert!(choose(&mut tab, Palette::Familiar, 1).is_empty());
    assert_eq!(choose(&mut tab, Palette::Own, 2), [2; 7]);
    tab.ask_settings(Command::PickColors([3; 7]));
    choose(&mut tab, Palette::Familiar, 3);
    assert_eq!(choose(&mut tab, Palette::Own, 2), [3; 7]);
}

#[test]
fn a_color_that_is_lost_against_the_well_is_named() {
    let colors = [0x111111, 0xffffff, 0x808080, 0x808080, 0x808080, 0x000040, 0x808080];
    let warning = |well| color_warning(colors, well).unwrap().say(&*english());
    assert!(warning(0x000000).contains(": I J."));
    assert!(warning(0xfdfaf2).contains(": O."));
    assert_eq!(color_warning([0x808080; 7], 0), None);
}

#[test]
fn the_page_for_a_player_from_another_game_turns_on_the_experts_figures() {
    let mut tab = open();
    assert!(!settings(&tab).expert_figures);
    tab.back();
    tab.open_page(Page::OwnSetup);
    assert_eq!(tab.screen::<SettingsScreen>().scope, Scope::OwnSetup);
    tab.command::<SettingsScreen>(Command::FinishSetup);
    assert!(settings(&tab).expert_figures && tab.is_at_menu());
}
