use tetris_core::Action;
use tetris_play::input::{Focus, KeyPress};
use tetris_play::model::{KeyboardInput, Model, TouchInput};

use super::device::FakeDevice;
use super::tab::Tab;

fn game(mode: &str, settings: &str) -> Tab {
    let device = FakeDevice::with(&[("settings", &format!(r#"{{{settings}"version":1}}"#))]);
    Tab::open(&device, &format!("autostart=1&mode={mode}&queue=OTI"))
}

fn key(code: &str) -> KeyPress {
    KeyPress { code: code.into(), ..KeyPress::default() }
}

/// Presses and releases a key, and returns whether the game took it.
fn strike(tab: &mut Tab, key: KeyPress) -> bool {
    let mut is_taken = false;
    tab.happen(|app| is_taken = app.key_down(&key));
    tab.key(&key.code, false);
    is_taken
}

#[test]
fn the_bounce_guard_ignores_only_a_press_that_follows_a_release_at_once() {
    for (settings, gap, pieces) in
        [("", 5.0, 2), (r#""bounceGuard":true,"#, 5.0, 1), (r#""bounceGuard":true,"#, 40.0, 2)]
    {
        let mut tab = game("marathon", settings);
        tab.press("Space");
        tab.now += gap;
        assert!(strike(&mut tab, key("Space")));
        assert_eq!(tab.state().pieces(), pieces, "{settings} {gap}");
    }
}

#[test]
fn a_bound_tab_plays_but_leaves_a_way_to_the_buttons() {
    let shifted = || KeyPress { is_shifted: true, ..key("Tab") };
    let mut tab = game("marathon", r#""bindings":{"restart":["Tab"]},"#);
    tab.press("Space");
    assert!(strike(&mut tab, key("Tab")));
    assert_eq!(tab.state().pieces(), 0);
    tab.press("Escape");
    assert!(!strike(&mut tab, key("Tab")) && tab.app.is_paused());
    tab.press("Escape");
    tab.elapse(500);
    tab.top_out();
    assert!(
        !strike(&mut tab, shifted()) && !strike(&mut tab, KeyPress { focus: Focus::Button, ..key("Tab") })
    );
    assert!(strike(&mut tab, key("Tab")) && tab.state().is_playing());
    assert!(!strike(&mut game("marathon", ""), key("Tab")));
}

#[test]
fn control_z_undoes_in_practice_by_the_letter_on_the_key() {
    let chord = |modifier, code, symbol: &str| KeyPress {
        modifiers: vec![modifier],
        symbol: symbol.into(),
        ..key(code)
    };
    let mut tab = game("practice", "");
    tab.press("Space Space Space");
    let steps = [
        (chord("Control", "KeyZ", "z"), 2),
        (chord("Meta", "KeyW", "z"), 1),
        (chord("Control", "KeyZ", "w"), 1),
        (chord("Control", "KeyZ", "я"), 0),
        (KeyPress { is_shifted: true, ..chord("Control", "KeyZ", "Z") }, 1),
        (chord("Control", "KeyY", "y"), 2),
        (KeyPress { focus: Focus::Field, ..chord("Control", "KeyZ", "z") }, 2),
    ];
    for (press, pieces) in steps {
        strike(&mut tab, press.clone());
        assert_eq!(tab.state().pieces(), pieces, "{press:?}");
    }
    assert!(!strike(&mut game("marathon", ""), chord("Control", "KeyZ", "z")));
}

#[test]
fn control_z_undoes_even_where_control_and_z_turn_the_piece() {
    let mut tab = game("practice", r#""bindings":{"rotateCcw":["KeyZ","ControlLeft"]},"#);
    tab.press("Space Space");
    tab.key("ControlLeft", true);
    strike(&mut tab, KeyPress { modifiers: vec!["Control"], symbol: "z".into(), ..key("KeyZ") });
    assert_eq!(tab.state().pieces(), 1);
}

#[test]
fn a_thumb_slides_from_left_to_right_but_never_onto_the_hard_drop() {
    let mut tab = game("marathon", "");
    tab.happen(|app| {
        app.press_button(1, Action::Left);
        app.slide_to_button(1, Action::Right);
        app.slide_to_button(1, Action::HardDrop);
        app.slide_to_button(2, Action::Left);
    });
    assert_eq!([Action::Left, Action::Right].map(|action| tab.app.is_down(action)), [false, true]);
    assert_eq!(tab.state().pieces(), 0);
}
