//! Gamepads, through the standard mapping: from what is polled to buttons going down and up.

const STICK_THRESHOLD: f64 = 0.6;

/// One gamepad at one moment.
#[derive(Clone, Debug, Default)]
pub struct Pad {
    pub buttons: Vec<bool>,
    pub axes: Vec<f64>,
}

/// By its number in the standard mapping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button(u32);

impl Button {
    pub const CONFIRM: Button = Button(0);
    pub const CANCEL: Button = Button(1);
    pub const UP: Button = Button(12);
    pub const DOWN: Button = Button(13);
    pub const LEFT: Button = Button(14);
    pub const RIGHT: Button = Button(15);
    /// The stick, pushed up, moves through menus but must never hard drop. It cannot be bound.
    pub const STICK_UP: Button = Button(31);

    /// Its name in the bindings.
    pub fn code(self) -> String {
        format!("Pad{}", self.0)
    }
}

/// What a button asks of a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuStep {
    Press,
    /// To the next control (1), or the previous one (−1).
    Move(i32),
    /// Changes the control's value, or moves if it has none.
    Adjust(i32),
}

/// All the pads, as if they were one.
#[derive(Default)]
pub struct Gamepads {
    connected: usize,
    down: Vec<Button>,
}

pub struct Changes {
    pub was_unplugged: bool,
    pub released: Vec<Button>,
    pub pressed: Vec<Button>,
}

fn buttons_down(pad: &Pad) -> impl Iterator<Item = Button> {
    let pressed = (0..Button::STICK_UP.0).zip(&pad.buttons).filter(|(_, is_down)| **is_down);
    let ways = [(Button::LEFT, Button::RIGHT), (Button::STICK_UP, Button::DOWN)];
    let tilts = ways.into_iter().zip(&pad.axes).filter(|(_, tilt)| tilt.abs() > STICK_THRESHOLD);
    pressed
        .map(|(number, _)| Button(number))
        .chain(tilts.map(|((less, more), &tilt)| if tilt < 0.0 { less } else { more }))
}

impl Gamepads {
    pub fn any(&self) -> bool {
        self.connected > 0
    }

    pub fn poll(&mut self, pads: &[Pad]) -> Changes {
        let mut down = Vec::new();
        for button in pads.iter().flat_map(buttons_down) {
            if !down.contains(&button) {
                down.push(button);
            }
        }
        let only_in = |one: &[Button], other: &[Button]| {
            one.iter().copied().filter(|button| !other.contains(button)).collect()
        };
        let changes = Changes {
            was_unplugged: pads.len() < self.connected,
            released: only_in(&self.down, &down),
            pressed: only_in(&down, &self.down),
        };
        *self = Gamepads { connected: pads.len(), down };
        changes
    }
}
