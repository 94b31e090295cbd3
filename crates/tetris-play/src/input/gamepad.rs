//! Turns polls of gamepads into presses and releases. Real pads are noisy, come several at once, and are not all standard.

/// A stick presses beyond `PRESS_TILT` and releases within `RELEASE_TILT`, so that a worn stick does not waver.
const PRESS_TILT: f64 = 0.6;
const RELEASE_TILT: f64 = 0.35;
/// A hat is a D-pad that is reported as one axis. It goes clockwise from −1 (up) to 1 in eight steps, and
/// rests above this value.
const HAT_REST: f64 = 1.1;
/// An axis of 256 steps has its centre at 0.004.
const CENTRE: f64 = 0.005;
const MOST_INPUTS: u32 = 64;

/// One gamepad at one moment.
#[derive(Clone, Debug, Default)]
pub struct Pad {
    /// The pad's index in the browser's list, which it keeps while it is connected.
    pub index: u32,
    pub is_standard: bool,
    pub buttons: Vec<bool>,
    pub axes: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// A button's number in the standard mapping, or else in the pad's own.
    Numbered(u32),
    /// An axis of a pad that is not standard, and whether it is above its rest. It does nothing unless it is bound.
    Axis(u32, bool),
    /// Up on the stick moves through menus but must never hard drop, so it cannot be bound.
    StickUp,
}

impl Button {
    pub const CONFIRM: Button = Button::Numbered(0);
    pub const CANCEL: Button = Button::Numbered(1);
    pub const UP: Button = Button::Numbered(12);
    pub const DOWN: Button = Button::Numbered(13);
    pub const LEFT: Button = Button::Numbered(14);
    pub const RIGHT: Button = Button::Numbered(15);

    /// Returns the button's code in the bindings.
    pub fn code(self) -> String {
        match self {
            Button::Numbered(number) => format!("Pad{number}"),
            Button::Axis(axis, has_risen) => format!("PadAxis{axis}{}", if has_risen { '+' } else { '-' }),
            Button::StickUp => String::new(),
        }
    }
}

/// What a button asks of a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuStep {
    Press,
    /// Moves the focus to the next control (1), or the previous one (−1).
    Move(i32),
    /// Changes the control's value, or moves the focus if the control has none.
    Adjust(i32),
}

/// What is remembered of one pad between polls.
#[derive(Default)]
struct Known {
    index: u32,
    /// The value at which each axis rests. That is its first value, unless it has since been dead centre or, like a hat at
    /// rest, beyond its range.
    rests: Vec<f64>,
    /// The buttons that have been down since the pad was first seen, and so may be stuck.
    stuck: Vec<Button>,
    down: Vec<Button>,
    has_been_used: bool,
}

/// Returns the D-pad buttons that a hat's value stands for.
fn hat(value: f64) -> &'static [Button] {
    use Button as B;
    const WAYS: [&[Button]; 8] = [
        &[B::UP],
        &[B::UP, B::RIGHT],
        &[B::RIGHT],
        &[B::DOWN, B::RIGHT],
        &[B::DOWN],
        &[B::DOWN, B::LEFT],
        &[B::LEFT],
        &[B::UP, B::LEFT],
    ];
    WAYS.get(((value + 1.0) * 3.5 + 0.5) as usize).copied().unwrap_or_default()
}

impl Known {
    fn new(pad: &Pad) -> Known {
        let mut known = Known { index: pad.index, rests: pad.axes.clone(), ..Known::default() };
        if !pad.is_standard {
            known.stuck = known.read(pad);
        }
        known
    }

    fn read(&mut self, pad: &Pad) -> Vec<Button> {
        let pressed = (0..MOST_INPUTS).zip(&pad.buttons).filter(|(_, is_down)| **is_down);
        let mut down: Vec<_> = pressed.map(|(number, _)| Button::Numbered(number)).collect();
        for ((axis, &value), rest) in (0..MOST_INPUTS).zip(&pad.axes).zip(&mut self.rests) {
            if value > HAT_REST || value.abs() < CENTRE && *rest <= HAT_REST {
                *rest = value;
            }
            let (button, tilt) = match (pad.is_standard, axis) {
                (true, 0) => (if value < 0.0 { Button::LEFT } else { Button::RIGHT }, value),
                (true, 1) => (if value < 0.0 { Button::StickUp } else { Button::DOWN }, value),
                (true, _) => continue,
                (false, _) if *rest > HAT_REST => {
                    down.extend(hat(value));
                    continue;
                }
                (false, _) => (Button::Axis(axis, value > *rest), value - *rest),
            };
            if tilt.abs() > if self.down.contains(&button) { RELEASE_TILT } else { PRESS_TILT } {
                down.push(button);
            }
        }
        down
    }

    fn poll(&mut self, pad: &Pad) {
        let mut down = self.read(pad);
        self.stuck.retain(|button| down.contains(button));
        // A thumb on Left or Right brushes Up, which would hard drop.
        let is_brushed = !self.down.contains(&Button::UP)
            && (down.contains(&Button::LEFT) || down.contains(&Button::RIGHT));
        down.retain(|button| !(self.stuck.contains(button) || is_brushed && *button == Button::UP));
        self.has_been_used |=
            down.iter().any(|button| matches!(button, Button::Numbered(_))) || pad.is_standard;
        self.down = down;
    }
}

/// All the pads, as if they were one.
#[derive(Default)]
pub struct Gamepads(Vec<Known>);

pub struct Changes {
    /// A pad that may have been in the player's hands has gone.
    pub was_unplugged: bool,
    pub released: Vec<Button>,
    pub pressed: Vec<Button>,
}

fn only_in(one: &[Button], other: &[Button]) -> Vec<Button> {
    one.iter().copied().filter(|button| !other.contains(button)).collect()
}

impl Gamepads {
    pub fn any(&self) -> bool {
        !self.0.is_empty()
    }

    fn down(&self) -> Vec<Button> {
        let mut down = Vec::new();
        for &button in self.0.iter().flat_map(|known| &known.down) {
            if !down.contains(&button) {
                down.push(button);
            }
        }
        down
    }

    pub fn poll(&mut self, pads: &[Pad]) -> Changes {
        let before = self.down();
        let mut gone = std::mem::take(&mut self.0);
        for pad in pads {
            let place = gone.iter().position(|known| known.index == pad.index);
            let mut known = place.map_or_else(|| Known::new(pad), |place| gone.swap_remove(place));
            known.poll(pad);
            self.0.push(known);
        }
        let now = self.down();
        let was_unplugged = gone.iter().any(|known| known.has_been_used);
        Changes { was_unplugged, released: only_in(&before, &now), pressed: only_in(&now, &before) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standard(buttons: &[usize], axes: [f64; 2]) -> Pad {
        Pad {
            index: 0,
            is_standard: true,
            buttons: (0..17).map(|number| buttons.contains(&number)).collect(),
            axes: axes.into(),
        }
    }

    fn odd(axes: &[f64]) -> Pad {
        Pad { index: 1, is_standard: false, buttons: vec![true, false], axes: axes.into() }
    }

    fn presses<const N: usize>(polls: impl IntoIterator<Item = [Pad; N]>) -> Vec<Button> {
        let mut pads = Gamepads::default();
        polls.into_iter().flat_map(|poll| pads.poll(&poll).pressed).collect()
    }

    #[test]
    fn up_counts_only_once_the_thumb_has_left_the_side() {
        let polls = |polls: [&[usize]; 4]| presses(polls.map(|buttons| [standard(buttons, [0.0; 2])]));
        assert_eq!(polls([&[14], &[14, 12], &[14], &[]]), [Button::LEFT]);
        assert_eq!(polls([&[15], &[15, 12], &[12], &[]]), [Button::RIGHT, Button::UP]);
    }

    #[test]
    fn a_stick_that_wavers_about_the_threshold_presses_once() {
        let tilts = [0.0, -0.62, -0.55, -0.65, -0.5, -0.7, -0.1, -0.9];
        assert_eq!(presses(tilts.map(|tilt| [standard(&[], [tilt, 0.0])])), [Button::LEFT; 2]);
    }

    #[test]
    fn an_odd_device_at_rest_does_nothing_and_is_not_missed() {
        let mut pads = Gamepads::default();
        for buttons in [&[][..], &[], &[1]] {
            let pressed = pads.poll(&[standard(buttons, [0.0; 2]), odd(&[-1.0; 4])]).pressed;
            assert_eq!(pressed.len(), buttons.len());
        }
        assert!(!pads.poll(&[standard(&[], [0.0; 2])]).was_unplugged);
        assert!(pads.poll(&[]).was_unplugged);
    }

    #[test]
    fn a_d_pad_that_is_one_axis_is_a_d_pad_and_any_other_axis_can_be_bound() {
        let values = [3.286, 0.714, 3.286, 0.143, -1.0, 1.286, -0.429];
        assert_eq!(
            presses(values.map(|value| [odd(&[0.0, value])])),
            [Button::LEFT, Button::DOWN, Button::UP, Button::RIGHT]
        );
        let codes: Vec<_> =
            presses([-1.0, 1.0, -1.0].map(|value| [odd(&[value])])).into_iter().map(Button::code).collect();
        assert_eq!(codes, ["PadAxis0+"]);
    }

    #[test]
    fn an_axis_that_is_first_seen_tilted_finds_its_centre() {
        assert_eq!(presses([-1.0, 0.004, -1.0].map(|value| [odd(&[value])])), [Button::Axis(0, false)]);
    }
}
