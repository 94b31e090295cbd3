//! The stack of open screens, with the menu at the bottom.

use super::context::Cx;
use super::dom::{self, el};
use super::input::Control;
use super::route::{Leaving, Move, Page, Route};
use super::screens::menu::Menu;
use super::screens::{self, Screen};
use super::{address, notice, text};
use crate::js::Js;

/// Beyond this many, the oldest screen is forgotten.
const MAX_DEPTH: usize = 8;

pub struct Navigator {
    menu: Menu,
    stack: Vec<Box<dyn Screen>>,
    /// A move to a page that only the full module has.
    waiting: Option<Move>,
    /// Until the page is ready, its moves are those that its address asks for, not the player.
    pub is_ready: bool,
}

impl Navigator {
    pub fn new(cx: &mut Cx, handover: Option<Js>) -> Navigator {
        let mut navigator = Navigator { menu: Menu, stack: Vec::new(), waiting: None, is_ready: false };
        match handover {
            Some(handover) => navigator.take_over(cx, &handover),
            None => navigator.follow_address(cx),
        }
        navigator
    }

    fn follow_address(&mut self, cx: &mut Cx) {
        let fault = cx.address.check().err();
        self.show(cx);
        if let Some(message) = fault {
            notice::warn(&message);
        } else if let Some(route) = address::follow_fragment() {
            cx.follow(route);
        } else if cx.address.autostarts() {
            screens::menu::autostart(cx);
        }
    }

    fn take_over(&mut self, cx: &mut Cx, handover: &Js) {
        for route in handover.get("stack").items(MAX_DEPTH).unwrap_or_default().iter().filter_map(Route::read)
        {
            if let Ok(mut screen) = screens::open(cx, route) {
                screen.stop_clock();
                self.stack.push(screen);
            }
        }
        self.is_ready = handover.get("isReady").flag() == Some(true);
        self.show(cx);
        let leaving = [Leaving::Nothing, Leaving::ThisScreen, Leaving::Everything];
        let leaving = handover.get("leaving").whole().and_then(|index| leaving.get(index as usize).copied());
        cx.next_move = leaving.map(|leaving| Move { leaving, route: Route::read(&handover.get("route")) });
    }

    pub fn write(&self) -> Js {
        let stack = self.stack.iter().filter_map(|screen| screen.route()).map(|route| route.write());
        let waiting = self.waiting.as_ref();
        Js::object()
            .with("stack", Js::array(stack))
            .with("isReady", self.is_ready)
            .with("leaving", waiting.map(|next| next.leaving as u32))
            .with("route", Js::nullable(waiting.and_then(|next| next.route.as_ref()).map(Route::write)))
    }

    pub fn top(&mut self) -> &mut dyn Screen {
        match self.stack.last_mut() {
            Some(screen) => screen.as_mut(),
            None => &mut self.menu,
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn stop_waiting(&mut self) {
        self.waiting = None;
        dom::root().toggle("data-loading", false);
    }

    /// Makes the move that was asked for. False if there was none, or it could not be made.
    pub fn follow(&mut self, cx: &mut Cx) -> bool {
        let Some(next) = cx.next_move.take() else { return false };
        if next.route.as_ref().is_some_and(|route| !route.page.is_loaded()) {
            self.pause(cx);
            self.waiting = Some(next);
            dom::root().toggle("data-loading", true);
            cx.host.upgrade();
            return false;
        }
        self.stop_waiting();
        let page = next.route.as_ref().map(|route| route.page);
        let opened =
            next.route.filter(|route| route.page != Page::Menu).map(|route| screens::open(cx, route));
        let opened = match opened.transpose() {
            Ok(opened) => opened,
            Err(message) => {
                self.pause(cx);
                notice::warn(&message);
                return false;
            }
        };
        self.leave(cx, next.leaving);
        self.stack.extend(opened);
        if self.stack.is_empty() || page == Some(Page::Play) {
            address::drop_fragment();
        }
        if self.is_ready && page != Some(Page::Result) {
            notice::clear();
        }
        if self.is_ready && !self.stack.is_empty() {
            address::catch_back_button();
        }
        self.show(cx);
        cx.parting_words.take().into_iter().for_each(notice::warn);
        true
    }

    fn leave(&mut self, cx: &mut Cx, leaving: Leaving) {
        if leaving == Leaving::Nothing {
            self.pause(cx);
        } else {
            self.top().suspend(cx);
        }
        match leaving {
            Leaving::Nothing if self.stack.len() >= MAX_DEPTH => drop(self.stack.remove(0)),
            Leaving::Nothing => {}
            Leaving::ThisScreen => drop(self.stack.pop()),
            Leaving::Everything => self.stack.clear(),
        }
    }

    /// Lays out the top screen afresh.
    pub fn show(&mut self, cx: &mut Cx) {
        cx.host.set_idle(self.stack.is_empty());
        let id = self.top().section();
        for section in dom::root().all("main > section") {
            section.show(section.attr("id") == id);
        }
        dom::root().set("data-screen", id);
        el(&format!("#{id} [tabindex='-1']")).focus();
        self.top().show(cx);
        self.show_pause();
    }

    pub fn is_paused(&mut self) -> bool {
        self.top().clock().is_some_and(|clock| clock.is_paused())
    }

    /// Lets go of every key, and stops the clock if there is one.
    pub fn pause(&mut self, cx: &mut Cx) {
        for control in cx.held.release_all() {
            if let Control::Action(action) = control {
                self.top().act(cx, action, false);
            }
        }
        let was_running = !self.is_paused();
        self.top().stop_clock();
        self.top().suspend(cx);
        if was_running && self.is_paused() {
            notice::announce(text::t("pause.title"));
            self.show_pause();
        }
    }

    pub fn resume(&mut self, cx: &mut Cx) {
        if let Some(clock) = self.top().clock().filter(|clock| clock.is_paused()) {
            clock.resume(cx.now);
            self.show_pause();
            el("#stage").focus();
        }
    }

    fn show_pause(&mut self) {
        let is_paused = self.is_paused();
        el("#pause").show(is_paused);
        dom::root().toggle("data-paused", is_paused);
        if is_paused {
            // Not a button, which a late Space would press.
            el("#pause h2").focus();
        }
    }
}
