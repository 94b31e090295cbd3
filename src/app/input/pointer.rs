//! Fingers and the mouse: the on-screen buttons, gestures on the stage, and painting on the board.

use tetris_core::Action;
use web_sys::PointerEvent;

use super::Control;
use super::gesture::{Gesture, Point, Stroke};
use crate::app::App;
use crate::app::dom::{El, el};

fn source(event: &PointerEvent) -> String {
    format!("Pointer{}", event.pointer_id())
}

fn point(event: &PointerEvent) -> Point {
    Point { x: event.client_x().into(), y: event.client_y().into(), time: event.time_stamp() }
}

fn button_action(target: &El) -> Option<Action> {
    let button = target.closest("[data-action], [data-try]");
    Action::parse(&(button.attr("data-action") + &button.attr("data-try"))).ok()
}

impl App {
    pub(in crate::app) fn pointer_down(&mut self, event: &PointerEvent, target: &El) {
        self.take_focus();
        let is_finger = event.pointer_type() != "mouse";
        if let Some(action) = button_action(target) {
            return self.press(&source(event), Control::Action(action));
        }
        let is_on_stage = target.closest("#stage").exists() && !target.closest("button").exists();
        if !is_on_stage
            || self.screens.is_paused()
            || self.gesture.is_some()
            || self.draw_on_board(event, true)
        {
            return;
        }
        if let Some(state) = self.screens.top().state().filter(|_| is_finger) {
            let cell = el("#board").rect()[2] / state.board().width() as f64;
            self.gesture = Some((event.pointer_id(), Gesture::new(point(event), cell, state)));
        }
    }

    pub(in crate::app) fn pointer_move(&mut self, event: &PointerEvent) {
        if self.gesture.is_none() {
            self.draw_on_board(event, false);
        }
        let gesture = self.gesture.as_mut().filter(|(id, _)| *id == event.pointer_id());
        if let Some(((_, gesture), state)) = gesture.zip(self.screens.top().state()) {
            let strokes = gesture.drag(point(event), state);
            self.play_strokes(event, strokes);
        }
    }

    pub(in crate::app) fn pointer_up(&mut self, event: &PointerEvent, is_deliberate: bool) {
        let gesture = self.gesture.take_if(|(id, _)| *id == event.pointer_id()).filter(|_| is_deliberate);
        if let Some(((_, gesture), state)) = gesture.zip(self.screens.top().state()) {
            let stroke = gesture.lift(point(event), state);
            self.play_strokes(event, stroke.into_iter().collect());
        }
        self.release(&source(event));
        self.screens.top().command(&mut self.cx, "lift", &El::default());
        self.cx.sound.unlock();
    }

    pub(in crate::app) fn tap_button(&mut self, target: &El) {
        if let Some(action) = button_action(target) {
            self.tap(action);
        }
    }

    fn tap(&mut self, action: Action) {
        self.press("Tap", Control::Action(action));
        self.release("Tap");
    }

    fn play_strokes(&mut self, event: &PointerEvent, strokes: Vec<Stroke>) {
        for stroke in strokes {
            match stroke {
                Stroke::Tap(action) => self.tap(action),
                Stroke::Hold(action) => self.press(&source(event), Control::Action(action)),
            }
        }
    }

    /// True if the screen took it as painting.
    fn draw_on_board(&mut self, event: &PointerEvent, is_start: bool) -> bool {
        let Point { x, y, .. } = point(event);
        let is_finger = event.pointer_type() != "mouse";
        self.screens.top().point(&mut self.cx, (x, y), is_start, is_finger)
    }
}
