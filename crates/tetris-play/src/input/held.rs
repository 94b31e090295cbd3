//! Which controls are down, and since when. It outlives a game, so that a held key charges over a countdown.

use tetris_core::Action;

use super::control::Control;

/// What holds a control down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Holder {
    /// A key or a gamepad's button, by its code.
    Key(String),
    Pointer(i32),
    /// Nothing holds the control, so it is released at once.
    Tap,
}

struct Press {
    holder: Holder,
    control: Control,
    at: f64,
}

#[derive(Default)]
pub struct HeldControls(Vec<Press>);

impl HeldControls {
    /// Records a press. Returns true if the control was not down already.
    pub fn press(&mut self, holder: Holder, control: Control, at: f64) -> bool {
        let is_new = !self.is_down(control);
        if !self.is_holding(&holder) {
            self.0.push(Press { holder, control, at });
        }
        is_new
    }

    /// Records a release. Returns the control that is now up, or `None` if something else still holds it.
    pub fn release(&mut self, holder: &Holder) -> Option<Control> {
        let control = self.0.remove(self.0.iter().position(|press| press.holder == *holder)?).control;
        (!self.is_down(control)).then_some(control)
    }

    pub fn release_all(&mut self) -> Vec<Control> {
        std::mem::take(&mut self.0).into_iter().map(|press| press.control).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_holding(&self, holder: &Holder) -> bool {
        self.control_of(holder).is_some()
    }

    pub fn control_of(&self, holder: &Holder) -> Option<Control> {
        self.0.iter().find(|press| press.holder == *holder).map(|press| press.control)
    }

    pub fn is_down(&self, control: Control) -> bool {
        self.0.iter().any(|press| press.control == control)
    }

    /// Returns the direction pressed last of those that are down, and the time of that press.
    pub fn direction(&self) -> Option<(Action, f64)> {
        self.0.iter().rev().find_map(|press| match press.control {
            Control::Action(action) if action.direction().is_some() => Some((action, press.at)),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_control_with_two_keys_is_down_until_both_are_up() {
        let (mut held, left) = (HeldControls::default(), Control::Action(Action::Left));
        let [arrow, letter] = ["ArrowLeft", "KeyJ"].map(|code| Holder::Key(code.into()));
        assert!(held.press(arrow.clone(), left, 1.0));
        assert!(!held.press(letter.clone(), left, 2.0));
        assert_eq!(held.release(&arrow), None);
        assert_eq!(held.release(&letter), Some(left));
        assert_eq!(held.release(&letter), None);
    }
}
