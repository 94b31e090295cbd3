//! A write never undoes another.

use tetris_core::{Action, Mode};
use tetris_play::input::Control;

use super::tab::Tab;
use crate::context::route::Route;
use crate::screens::Page;
use crate::screens::menu::Menu;
use crate::screens::settings::{self, SettingsScreen};
use crate::screens::shapes::{self, Edit, ShapeEditor};
use crate::{Device, Event};

fn two_tabs() -> (Tab, Tab) {
    let first = Tab::new();
    let second = Tab::open(&first.device, "");
    (first, second)
}

#[test]
fn a_write_that_failed_is_merged_with_what_another_tab_wrote_since() {
    let (mut first, mut second) = two_tabs();
    first.device.is_full.set(true);
    first.lose(Mode::Ultra);
    first.device.is_full.set(false);
    (0..3).for_each(|_| second.lose(Mode::Dig));
    first.lose(Mode::Ultra);
    assert!(first.app.context().store.is_working());
    assert_eq!(second.export()["history"]["games"].as_array().unwrap().len(), 5);
}

#[test]
fn an_old_copy_of_a_game_does_not_replace_one_that_has_gone_further() {
    let (mut first, mut second) = two_tabs();
    first.play(Mode::Zen);
    first.press("Space Escape");
    second.event(Event::StorageChanged);
    second.go_on(Mode::Zen);
    second.elapse(1200);
    second.press("Space Space Space");
    second.back();
    first.press("Escape");
    first.elapse(3000);
    first.back();
    assert_eq!(first.screen::<Menu>().saved.offered.len(), 1);
    first.go_on(Mode::Zen);
    assert_eq!(first.state().pieces(), 4);
}

#[test]
fn an_edit_of_shapes_builds_on_the_other_tabs() {
    let (mut first, mut second) = two_tabs();
    first.go(Route::Shapes(None));
    first.command::<ShapeEditor>(shapes::Command::Edit(Edit::Add));
    second.event(Event::StorageChanged);
    second.go(Route::Shapes(None));
    first.command::<ShapeEditor>(shapes::Command::Edit(Edit::Add));
    second.command::<ShapeEditor>(shapes::Command::Edit(Edit::Flip(0)));
    first.command::<ShapeEditor>(shapes::Command::Undo);
    assert_eq!(first.screen::<ShapeEditor>().shapes, second.screen::<ShapeEditor>().shapes);
    assert_eq!(first.screen::<ShapeEditor>().shapes.len(), 9);
}

#[test]
fn a_key_that_is_bound_in_one_tab_works_in_the_other() {
    let (mut first, mut second) = two_tabs();
    first.open_page(Page::Settings);
    first.command::<SettingsScreen>(settings::Command::Listen(Control::Action(Action::HardDrop)));
    first.command::<SettingsScreen>(settings::Command::Bind("KeyQ".into()));
    second.event(Event::StorageChanged);
    second.play(Mode::Zen);
    second.press("KeyQ");
    assert_eq!(second.state().pieces(), 1);
}

#[test]
fn a_game_that_sits_paused_does_not_take_continue_from_a_later_one() {
    let (mut first, mut second) = two_tabs();
    first.play(Mode::Zen);
    first.press("Space Escape");
    second.play(Mode::Zen);
    second.press("Space Space");
    second.back();
    first.elapse(5000);
    second.reload();
    second.go_on(Mode::Zen);
    assert_eq!(second.state().pieces(), 2);
}

#[test]
fn a_tab_that_hears_of_an_edit_between_its_two_writes_makes_no_set_of_it() {
    let (mut first, mut second) = two_tabs();
    for tab in [&mut first, &mut second] {
        tab.event(Event::StorageChanged);
        tab.go(Route::Shapes(None));
        tab.command::<ShapeEditor>(shapes::Command::Edit(Edit::Add));
    }
    let earlier = first.device.read("fangkuai.settings").unwrap();
    second.command::<ShapeEditor>(shapes::Command::Edit(Edit::Add));
    first.device.write("fangkuai.settings", &earlier).unwrap();
    first.event(Event::StorageChanged);
    assert_eq!(first.screen::<ShapeEditor>().own_sets.0.len(), 1);
}
