use tetris_core::{Action, Mode};
use tetris_play::game::figures;
use tetris_play::input::Prompt;
use tetris_play::input::gesture::Point;
use tetris_play::model::TouchInput;

use super::device::FakeDevice;
use super::tab::Tab;
use crate::context::route::Route;
use crate::screens::Page;
use crate::screens::menu::Menu;
use crate::screens::modes::{self, Modes};
use crate::screens::play::{self, Play};
use crate::screens::result::ResultScreen;
use crate::screens::settings::{self, SettingsScreen};
use crate::store::choice::Choice;

fn prompt(tab: &Tab) -> Option<Prompt> {
    tab.screen::<Play>().game.prompt(&tab.app.context().settings.prompts)
}

fn mode_of_play(tab: &Tab) -> Mode {
    tab.screen::<Menu>().play.as_ref().unwrap().category.mode
}

fn shows_pace(tab: &Tab) -> bool {
    figures::live(
        &tetris_core::Setup::new(Mode::Marathon, 0).validate().unwrap(),
        &tab.app.context().settings,
    )
    .contains(&figures::PACE)
}

#[test]
fn play_starts_marathon_and_then_the_last_mode_unless_the_address_names_one() {
    let mut tab = Tab::new();
    assert_eq!(mode_of_play(&tab), Mode::Marathon);
    tab.choose(Mode::Sprint, Choice::Goal, 20);
    assert_eq!(mode_of_play(&tab), Mode::Marathon);
    tab.lose(Mode::Dig);
    tab.reload();
    assert_eq!(mode_of_play(&tab), Mode::Dig);

    let mut linked = Tab::open(&tab.device, "mode=ultra");
    assert_eq!(mode_of_play(&linked), Mode::Ultra);
    linked.open_page(Page::Modes);
    linked.command::<Modes>(modes::Command::Pick(Mode::Zen));
    linked.command::<Modes>(modes::Command::Play);
    linked.back();
    assert_eq!(mode_of_play(&linked), Mode::Zen);
}

#[test]
fn each_prompt_goes_once_it_is_obeyed_and_stays_gone() {
    let mut tab = Tab::open(&FakeDevice::with(&[]), "autostart=1&mode=marathon&queue=OIIOO");
    assert_eq!(prompt(&tab), Some(Prompt::Move));
    tab.press("ArrowDown");
    assert_eq!(prompt(&tab), Some(Prompt::Move));
    tab.press("ArrowRight ArrowRight ArrowRight ArrowRight");
    assert_eq!(prompt(&tab), Some(Prompt::Turn));
    tab.press("KeyZ");
    assert_eq!(prompt(&tab), Some(Prompt::Drop));
    tab.press("Space ArrowRight Space ArrowLeft ArrowLeft ArrowLeft");
    assert_eq!(prompt(&tab), Some(Prompt::FillRow));
    tab.press("Space");
    assert_eq!(prompt(&tab), Some(Prompt::Hold));

    tab.reload();
    tab.play(Mode::Classic);
    tab.press("KeyC");
    assert_eq!(prompt(&tab), None);
    tab.back();
    tab.play(Mode::Marathon);
    assert_eq!(prompt(&tab), Some(Prompt::Hold));
    tab.press("KeyC");
    assert_eq!(prompt(&tab), None);
}

#[test]
fn a_newcomer_stays_a_beginner_whatever_is_stored_first() {
    let mut tab = Tab::new();
    assert!(!shows_pace(&tab) && tab.device.storage.borrow().is_empty());
    tab.go(Route::Finesse);
    tab.press("Space");
    tab.reload();
    assert!(!tab.device.document("coach").is_null() && !shows_pace(&tab));
    tab.open_page(Page::OwnSetup);
    tab.back();
    assert!(!shows_pace(&tab) && !tab.app.context().settings.prompts.is_empty(), "a look changes nothing");
    tab.open_page(Page::OwnSetup);
    tab.command::<SettingsScreen>(settings::Command::FinishSetup);
    tab.reload();
    tab.play(Mode::Marathon);
    assert!(shows_pace(&tab) && prompt(&tab).is_none());
}

#[test]
fn whoever_has_played_here_keeps_the_experts_figures_and_gets_no_prompts() {
    for document in [("history", r#"{"games":[],"version":1}"#), ("settings", r#"{"volume":10,"version":1}"#)]
    {
        let mut tab = Tab::open(&FakeDevice::with(&[document]), "");
        tab.play(Mode::Marathon);
        tab.reload();
        tab.play(Mode::Marathon);
        assert!(shows_pace(&tab) && prompt(&tab).is_none(), "{document:?}");
    }
}

#[test]
fn a_drag_counts_as_one_key_in_play_and_in_the_result() {
    let mut tab = Tab::open(&FakeDevice::with(&[]), "autostart=1&mode=sprint&queue=OO");
    tab.happen(|app| {
        let at = |x| Point { x, y: 0.0, time: 0.0 };
        app.start_gesture(1, at(0.0), 200.0);
        app.move_pointer(1, at(-80.0));
        app.lift_pointer(1, Some(at(-80.0)));
        app.tap(Action::HardDrop);
    });
    tab.press("ArrowRight ArrowRight ArrowRight ArrowRight Space");
    let tally = tab.screen::<Play>().game.own().tally();
    assert_eq!((tally.keys, tally.faults(1), tally.faults(2)), (2 + 5, 0, 3));
    tab.command::<Play>(play::Command::Finish);
    let tally = &tab.screen::<ResultScreen>().result.tally;
    assert_eq!((tally.keys, tally.faults(2)), (7, 3));
}
