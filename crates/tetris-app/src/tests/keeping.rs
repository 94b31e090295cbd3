//! Nothing that a player made is lost to one press.

use tetris_core::{Action, Game, Mode, Setup};
use tetris_play::game::{Conditions, GameSpec};
use tetris_play::model::Model;
use tetris_play::model::embed::AskedGame;

use super::device::FakeDevice;
use super::tab::Tab;
use crate::context::route::Route;
use crate::screens::Page;
use crate::screens::menu::Menu;
use crate::screens::practice::{self, Practice};
use crate::screens::records::{self, Records};
use crate::screens::settings::{self, Setting, SettingsScreen};
use crate::screens::shapes::{self, Edit, ShapeEditor};
use crate::screens::viewer::{self, Viewer};
use crate::store::choice::Choice;
use crate::store::ownership::Owner;
use crate::{Command, Device, Event};

const DIAGRAM: &str = "v115@9gI8AeI8AeI8AeI8KeAgH";

fn leave_after_two_pieces(tab: &mut Tab, mode: Mode) {
    tab.play(mode);
    tab.press("Space Space");
    tab.back();
}

fn open_latest_put_aside(tab: &mut Tab) {
    tab.open_page(Page::Records);
    let name = tab.screen::<Records>().put_aside[0].name.clone();
    tab.command::<Records>(records::Command::Continue(name));
}

fn bring_back_latest(tab: &mut Tab) {
    tab.open_page(Page::Records);
    let id = tab.screen::<Records>().bin[0].id;
    tab.command::<Records>(records::Command::BringBack(id));
    tab.back();
}

fn start_from_host(tab: &mut Tab, waits: bool) {
    let setup = Setup::new(Mode::Marathon, 1);
    let asked = AskedGame { setup, has_seed: false, has_handling: false, has_kicks: false, waits };
    tab.event(Event::HostStart(Ok(Box::new(asked))));
}

fn add_shape(tab: &mut Tab) -> usize {
    tab.command::<ShapeEditor>(shapes::Command::Edit(Edit::Add));
    tab.screen::<ShapeEditor>().shapes.len()
}

#[test]
fn each_mode_keeps_an_unfinished_game() {
    let mut tab = Tab::new();
    for mode in Mode::ALL {
        tab.play(mode);
        tab.press("ArrowLeft");
        tab.back();
    }
    tab.reload();
    for mode in Mode::ALL {
        tab.go_on(mode);
        assert_eq!(tab.state().config().mode(), mode);
        tab.back();
    }
}

#[test]
fn a_game_that_is_restarted_or_followed_by_another_is_put_aside() {
    for restarts in [true, false] {
        let mut tab = Tab::new();
        tab.play(Mode::Zen);
        tab.press("Space Space");
        if restarts {
            tab.press("Escape KeyR");
        } else {
            tab.back();
            tab.play(Mode::Zen);
            tab.press("Space");
        }
        tab.reload();
        open_latest_put_aside(&mut tab);
        assert_eq!(tab.state().pieces(), 2);
    }
}

#[test]
fn a_friends_game_that_is_left_untouched_replaces_nothing() {
    let mut friends = Game::new(Setup::new(Mode::Marathon, 9).validate().unwrap());
    (1..6).for_each(|piece| friends.tap(Action::HardDrop, piece * 500));
    let mut tab = Tab::new();
    leave_after_two_pieces(&mut tab, Mode::Marathon);
    tab.go(Route::Watch(friends.replay().clone(), Owner::Other));
    tab.elapse(1700);
    tab.command::<Viewer>(viewer::Command::TakeOver);
    tab.reload();
    tab.go_on(Mode::Marathon);
    assert_eq!(tab.state().pieces(), 2);
}

#[test]
fn a_game_that_starts_by_itself_offers_the_unfinished_one_and_leaves_it_be() {
    for is_hosts in [true, false] {
        let mut tab = Tab::new();
        leave_after_two_pieces(&mut tab, Mode::Marathon);
        let start = |device| {
            let mut tab = Tab::open(device, if is_hosts { "" } else { "mode=marathon&seed=5&autostart=1" });
            if is_hosts {
                start_from_host(&mut tab, false);
            }
            tab
        };
        let mut restarted = start(&tab.device);
        restarted.press("KeyR");
        restarted.back();
        let mut offered = start(&tab.device);
        offered.event(Event::Command(Command::AcceptOffer));
        assert_eq!(offered.state().pieces(), 2);
    }
}

#[test]
fn a_hosts_game_can_wait_for_the_player_and_is_not_stored_if_nobody_touches_it() {
    let mut tab = Tab::new();
    start_from_host(&mut tab, true);
    tab.elapse(5000);
    assert_eq!((tab.state().time(), tab.app.input().awaits_player), (0, true));
    start_from_host(&mut tab, false);
    tab.elapse(300_000);
    assert!(!tab.state().is_playing());
    assert_eq!(tab.device.keys(), [""; 0]);
}

#[test]
fn a_game_that_reaches_the_longest_replay_ends_and_is_recorded() {
    let mut game = Game::new(Setup::new(Mode::Zen, 1).validate().unwrap());
    game.tap(Action::HardDrop, 24 * 3_600_000 - 4000);
    let mut tab = Tab::new();
    tab.go(Route::Play(GameSpec::resumed(game.replay().clone(), Conditions::default())));
    tab.elapse(2000);
    tab.press("Space");
    tab.elapse(5000);
    tab.reload();
    tab.open_page(Page::Records);
    assert!(tab.screen::<Records>().recent().next().unwrap().replay.is_some());
}

#[test]
fn a_game_whose_record_cannot_be_stored_keeps_what_was_stored_of_it() {
    let mut tab = Tab::new();
    leave_after_two_pieces(&mut tab, Mode::Ultra);
    tab.go_on(Mode::Ultra);
    tab.elapse(1200);
    tab.device.is_full.set(true);
    tab.top_out();
    tab.reload();
    tab.go_on(Mode::Ultra);
    assert_eq!(tab.state().pieces(), 2);
}

#[test]
fn drawn_shapes_outlast_a_ready_set_an_import_a_removal_and_a_deletion() {
    let mut tab = Tab::new();
    tab.go(Route::Shapes(None));
    let (count, id) = (add_shape(&mut tab), tab.screen::<ShapeEditor>().own_set().unwrap().id);
    tab.command::<ShapeEditor>(shapes::Command::UseReadySet(1));
    tab.import(&Tab::new().export().to_string());
    tab.command::<ShapeEditor>(shapes::Command::UseOwnSet(id));
    tab.command::<ShapeEditor>(shapes::Command::Edit(Edit::Remove));
    tab.command::<ShapeEditor>(shapes::Command::Undo);
    assert_eq!(tab.screen::<ShapeEditor>().shapes.len(), count);
    tab.command::<ShapeEditor>(shapes::Command::DeleteSet);
    tab.reload();
    bring_back_latest(&mut tab);
    tab.go(Route::Shapes(None));
    assert_eq!(tab.screen::<ShapeEditor>().shapes.len(), count);
}

#[test]
fn pivot_is_played_with_the_editors_set_at_the_menus_size_from_either_screen() {
    let mut tab = Tab::new();
    tab.choose(Mode::Pivot, Choice::Width, 14);
    tab.go(Route::Shapes(None));
    let count = add_shape(&mut tab);
    let game = |tab: &Tab| {
        (tab.state().board().width(), tab.state().config().setup().shapes.clone().unwrap().shapes().len())
    };
    tab.command::<ShapeEditor>(shapes::Command::Play);
    assert_eq!(game(&tab), (14, count));
    tab.reload();
    tab.play(Mode::Pivot);
    assert_eq!(game(&tab), (14, count));
}

#[test]
fn a_link_leaves_the_address_once_its_content_has_been_edited() {
    let mut tab = Tab::open(&FakeDevice::with(&[]), "#s=1~A.m..t");
    assert!(tab.app.shows_link());
    assert_eq!((add_shape(&mut tab), tab.app.shows_link()), (2, false));

    let mut tab = Tab::open(&FakeDevice::with(&[]), &format!("#f={DIAGRAM}"));
    assert!(tab.app.shows_link());
    tab.command::<Practice>(practice::Command::PutBrushDown(0, 6));
    assert!(!tab.app.shows_link());
}

#[test]
fn a_painted_board_outlasts_a_pasted_diagram_and_a_reload() {
    let mut tab = Tab::new();
    leave_after_two_pieces(&mut tab, Mode::Marathon);
    tab.play(Mode::Practice);
    tab.command::<Practice>(practice::Command::PutBrushDown(3, 6));
    let painted = tab.screen::<Practice>().board();
    tab.event(Event::Pasted(DIAGRAM.into()));
    assert_ne!(tab.screen::<Practice>().board(), painted);
    tab.press("KeyU");
    tab.reload();
    assert!(tab.screen::<Menu>().saved.of(Mode::Marathon).is_some());
    tab.go_on(Mode::Practice);
    assert_eq!(tab.screen::<Practice>().board(), painted);
}

#[test]
fn a_queue_longer_than_the_preview_is_kept_whole() {
    let mut tab = Tab::new();
    tab.play(Mode::Practice);
    tab.command::<Practice>(practice::Command::SetQueue("IIIIIIOOOOOO".into()));
    tab.command::<Practice>(practice::Command::PutBrushDown(3, 0));
    tab.reload();
    tab.go_on(Mode::Practice);
    assert_eq!(tab.screen::<Practice>().known_pieces().queue.len(), 12);
}

#[test]
fn a_board_that_is_cleared_or_pasted_over_is_put_aside() {
    for command in [practice::Command::Wipe, practice::Command::ImportDiagram(DIAGRAM.into())] {
        let mut tab = Tab::new();
        tab.play(Mode::Practice);
        tab.command::<Practice>(practice::Command::PutBrushDown(3, 6));
        tab.command::<Practice>(command);
        tab.reload();
        open_latest_put_aside(&mut tab);
        assert_eq!(tab.screen::<Practice>().board().stack_height(), 7);
    }
}

#[test]
fn settings_are_not_reset_while_they_cannot_be_put_aside() {
    let mut tab = Tab::new();
    tab.open_page(Page::Settings);
    tab.command::<SettingsScreen>(settings::Command::Set(Setting::Volume(7)));
    tab.device.is_full.set(true);
    tab.command::<SettingsScreen>(settings::Command::Reset);
    assert!(tab.app.context().settings.volume == 7 && tab.notice().starts_with("Could not save"));
}

#[test]
fn settings_that_an_import_replaced_can_be_brought_back() {
    let mut tab = Tab::new();
    tab.open_page(Page::Settings);
    tab.command::<SettingsScreen>(settings::Command::Set(Setting::Volume(7)));
    assert!(tab.import(&Tab::new().export().to_string()).contains("replaced yours"));
    tab.reload();
    assert_eq!(tab.app.context().settings.volume, 50);
    bring_back_latest(&mut tab);
    assert_eq!(tab.app.context().settings.volume, 7);
}
