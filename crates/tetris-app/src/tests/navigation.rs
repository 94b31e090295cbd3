use tetris_core::Mode;
use tetris_play::model::Model;

use super::device::FakeDevice;
use super::tab::Tab;
use crate::Event;
use crate::screens::Page;
use crate::screens::play::Play;
use crate::screens::practice::Practice;
use crate::screens::result::ResultScreen;
use crate::screens::shapes::ShapeEditor;
use crate::screens::viewer::Viewer;

#[test]
fn each_kind_of_link_opens_its_screen_from_the_address_or_pasted() {
    let mut author = Tab::new();
    author.play(Mode::Dig);
    author.top_out();
    let replay = format!("#r={}", author.screen::<ResultScreen>().result.game.replay().encode().unwrap());
    let opened = |fragment: &str| {
        let mut pasted = Tab::new();
        pasted.event(Event::Pasted(format!(" https://example.org/play/{fragment}\r\n")));
        [Tab::open(&FakeDevice::with(&[]), fragment), pasted]
    };
    for tab in opened(&replay) {
        assert_eq!(tab.screen::<Viewer>().end(), author.state().time());
    }
    for tab in opened("#f=v115@9gI8AeI8AeI8AeI8KeAgH") {
        assert_eq!(tab.screen::<Practice>().board().stack_height(), 4);
    }
    for tab in opened("#s=1~A.m..t") {
        assert_eq!(tab.screen::<ShapeEditor>().shapes.len(), 1);
    }
}

#[test]
fn a_screen_that_cannot_open_says_why_and_leaves_the_game_paused() {
    let mut tab = Tab::new();
    tab.play(Mode::Zen);
    tab.open_page(Page::Puzzles);
    tab.screen::<Play>();
    assert!(tab.app.is_paused() && tab.notice().starts_with("No mistakes"));
}

#[test]
fn a_replay_of_a_newer_format_is_called_newer() {
    assert!(Tab::open(&FakeDevice::with(&[]), "#r=fk7-AAAA").notice().contains("newer version"));
}

#[test]
fn back_pauses_a_game_and_then_goes_up_one_screen_at_a_time() {
    let mut tab = Tab::new();
    tab.play(Mode::Zen);
    tab.event(Event::BrowserBack);
    assert!(tab.app.is_paused());
    tab.open_page(Page::Settings);
    assert_eq!(tab.app.steps_back(), 2);
    tab.event(Event::BrowserBack);
    tab.screen::<Play>();
    tab.event(Event::BrowserBack);
    assert_eq!(tab.app.steps_back(), 0);
}
