//! Which controls are down, and since when. It outlives a game, so that a held key charges over a countdown.

use tetris_core::Action;

use super::Control;

struct Press {
    /// A key's code, a gamepad's button or a finger.
    source: String,
    control: Control,
    at: f64,
}

#[derive(Default)]
pub struct HeldControls(Vec<Press>);

impl HeldControls {
    /// True if the control was not down already by another source.
    pub fn press(&mut self, source: &str, control: Control, at: f64) -> bool {
        let is_new = !self.is_down(control);
        if !self.has_source(source) {
            self.0.push(Press { source: source.to_owned(), control, at });
        }
        is_new
    }

    /// The control that this lets go of, unless another source still holds it.
    pub fn release(&mut self, source: &str) -> Option<Control> {
        let control = self.0.remove(self.0.iter().position(|press| press.source == source)?).control;
        (!self.is_down(control)).then_some(control)
    }

    pub fn release_all(&mut self) -> Vec<Control> {
        std::mem::take(&mut self.0).into_iter().map(|press| press.control).collect()
    }

    pub fn has_source(&self, source: &str) -> bool {
        self.0.iter().any(|press| press.source == source)
    }

    pub fn is_down(&self, control: Control) -> bool {
        self.0.iter().any(|press| press.control == control)
    }

    /// The direction pressed last of those that are down, and when.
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
        assert!(held.press("ArrowLeft", left, 1.0));
        assert!(!held.press("KeyJ", left, 2.0));
        assert_eq!(held.release("ArrowLeft"), None);
        assert_eq!(held.release("KeyJ"), Some(left));
        assert_eq!(held.release("KeyJ"), None);
    }
}
