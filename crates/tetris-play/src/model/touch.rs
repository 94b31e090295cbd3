//! Touch input, from the on-screen buttons and from gestures on the board.

use super::program::Model;
use tetris_core::Action;

use crate::input::gesture::{Gesture, Point, Stroke};
use crate::input::{Control, Holder, InputDevice};

impl<M: Model> TouchInput for M {}

pub trait TouchInput: Model {
    /// Handles a pointer that goes down on an on-screen button.
    fn press_button(&mut self, pointer: i32, action: Action) {
        let input = self.input_mut();
        (input.last_device, input.gestures_in_a_row) = (Some(InputDevice::Touch), 0);
        self.press(Holder::Pointer(pointer), Control::Action(action));
    }

    /// Handles a pointer that slides onto a button. Only Left, Right and Soft drop follow a thumb, since they commit the
    /// player to nothing.
    fn slide_to_button(&mut self, pointer: i32, action: Action) {
        let (holder, control) = (Holder::Pointer(pointer), Control::Action(action));
        let is_move =
            |control| matches!(control, Control::Action(Action::Left | Action::Right | Action::SoftDrop));
        if is_move(control)
            && self.input().held.control_of(&holder).is_some_and(|held| held != control && is_move(held))
        {
            self.release(&holder);
            self.press(holder, control);
        }
    }

    fn is_down(&self, action: Action) -> bool {
        self.input().held.is_down(Control::Action(action))
    }

    fn tap(&mut self, action: Action) {
        self.press(Holder::Tap, Control::Action(action));
        self.release(&Holder::Tap);
    }

    /// Handles a finger that goes down on the stage, whose board is `board_width` pixels wide. While another
    /// finger is there, it is ignored, unless that one has made a flick and is only late in lifting.
    fn start_gesture(&mut self, pointer: i32, at: Point, board_width: f64) {
        if let Some((other, gesture)) = &self.input().gesture {
            let end = gesture.resting_at(at.time);
            if gesture.flick(end).is_none() {
                return;
            }
            self.lift_pointer(*other, Some(end));
        }
        let Some(game) = self.on_view() else { return };
        let gesture = Gesture::new(at, board_width / game.state.board().width() as f64, game.state);
        let input = self.input_mut();
        (input.gesture, input.last_device) = (Some((pointer, gesture)), Some(InputDevice::Touch));
        input.gestures_in_a_row += 1;
    }

    fn move_pointer(&mut self, pointer: i32, to: Point) {
        let Some((_, mut gesture)) = self.input_mut().gesture.take_if(|(own, _)| *own == pointer) else {
            return;
        };
        let strokes = self.on_view().map(|game| gesture.drag(to, game.state)).unwrap_or_default();
        self.input_mut().gesture = Some((pointer, gesture));
        for stroke in strokes {
            self.play_stroke(pointer, stroke);
        }
    }

    /// Handles a pointer that lifts. `at` is `None` if the browser has cancelled the pointer.
    fn lift_pointer(&mut self, pointer: i32, at: Option<Point>) {
        let gesture = self.input_mut().gesture.take_if(|(own, _)| *own == pointer);
        if let (Some((_, gesture)), Some(at), Some(game)) = (gesture, at, self.on_view())
            && let Some(stroke) = gesture.lift(at, game.state)
        {
            self.play_stroke(pointer, stroke);
        }
        self.release(&Holder::Pointer(pointer));
    }

    fn play_stroke(&mut self, pointer: i32, stroke: Stroke) {
        match stroke {
            Stroke::Tap(action) => self.tap(action),
            Stroke::Hold(action) => self.press(Holder::Pointer(pointer), Control::Action(action)),
            Stroke::LetGo => self.release(&Holder::Pointer(pointer)),
        }
    }
}
