//! The stack of open screens, with the menu at the bottom.

use crate::context::Context;
use crate::screens::menu::Menu;
use crate::screens::{AnyScreen, Screen};

/// Beyond this many above the menu, the oldest screen is forgotten.
pub const MAX_DEPTH: usize = 8;

pub struct Stack {
    menu: AnyScreen,
    above: Vec<AnyScreen>,
    /// Counts the times that a screen has come to the top.
    pub entries: u32,
}

impl Default for Stack {
    fn default() -> Stack {
        Stack { menu: Menu::default().into(), above: Vec::new(), entries: 0 }
    }
}

impl Stack {
    pub fn depth(&self) -> usize {
        self.above.len()
    }

    pub fn top(&self) -> &AnyScreen {
        self.above.last().unwrap_or(&self.menu)
    }

    pub fn top_mut(&mut self) -> &mut AnyScreen {
        self.above.last_mut().unwrap_or(&mut self.menu)
    }

    /// The screens between the menu and the top one.
    pub fn covered(&self) -> &[AnyScreen] {
        &self.above[..self.depth().saturating_sub(1)]
    }

    pub fn above_menu(&self) -> &[AnyScreen] {
        &self.above
    }

    pub fn above_menu_mut(&mut self) -> &mut [AnyScreen] {
        &mut self.above
    }

    /// Visits every screen. Those beneath the top one cannot ask for a change of screen.
    pub fn each(&mut self, cx: &mut Context, visit: &dyn Fn(&mut dyn Screen, &mut Context)) {
        let asked = cx.navigation.take();
        for screen in self.above.iter_mut().rev().skip(1) {
            visit(&mut **screen, cx);
        }
        cx.navigation = None;
        visit(&mut **self.top_mut(), cx);
        // An earlier request for a change of screen wins. A screen that wants to leave asks again on every advance.
        cx.navigation = asked.or(cx.navigation.take());
    }

    pub fn push(&mut self, cx: &mut Context, screen: AnyScreen) {
        if self.depth() >= MAX_DEPTH {
            self.above.remove(0).leave(cx);
        }
        self.above.push(screen);
    }

    pub fn pop(&mut self, cx: &mut Context, count: usize) {
        for mut screen in self.above.drain(self.above.len().saturating_sub(count)..).rev() {
            screen.leave(cx);
        }
    }

    /// Tells the top screen that it has come to the top.
    pub fn enter(&mut self, cx: &mut Context) {
        self.entries += 1;
        self.top_mut().enter(cx);
    }
}
