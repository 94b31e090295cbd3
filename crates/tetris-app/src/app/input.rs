//! From keys and gamepad buttons to controls, and from those to the top screen.

use tetris_core::{Action, Mode};

use super::App;
use crate::input::gamepad::{Button, MenuStep, Pad};
use crate::input::{Control, Focus, Holder, KeyPress, Means};
use crate::notice::Notice;
use crate::play::Interruption;
use crate::route::Move;
use crate::words::text;

/// A worn switch bounces for less than this, and no finger comes back so soon.
const BOUNCE_MS: f64 = 35.0;

const HARD_DROP: Control = Control::Action(Action::HardDrop);

impl App {
    /// True if the key is the game's, and the browser should do nothing with it.
    pub fn key_down(&mut self, key: &KeyPress) -> bool {
        let (code, holder) = (key.code.as_str(), Holder::Key(key.code.clone()));
        if let Some(control) = self.editing_shortcut(key) {
            self.deferred_key = None;
            self.control(control, true);
            return true;
        }
        let is_for_focus = match key.focus {
            _ if code == "Tab" => self.moves_focus(key),
            Focus::Field => true,
            Focus::Button => matches!(code, "Space" | "Enter" | "NumpadEnter"),
            Focus::Slider => code != "Space",
            Focus::Page | Focus::TrialBoard => false,
        };
        let is_for_game = !is_for_focus && !self.is_shortcut(key);
        if self.awaits_player && is_for_game && self.cx.settings.bindings.control(code, None).is_some() {
            self.resume();
            return true;
        }
        let control = self.usable_control(code, key.focus).filter(|_| is_for_game);
        if key.is_repeat {
            // A key still held from play must not scroll the page or press a button.
            return self.cx.held.is_holding(&holder) || control.is_some();
        }
        if let Some((shift, control)) =
            self.deferred_key.take().filter(|_| code != "Tab" && key.modifiers.is_empty())
        {
            self.press(Holder::Key(shift), control);
        }
        self.release(&holder);
        match control {
            Some(control) if code.starts_with("Shift") && self.has_no_hurry() => {
                self.deferred_key = Some((code.to_owned(), control));
            }
            Some(HARD_DROP)
                if self.cx.settings.bounce_guard && self.cx.now - self.drop_released < BOUNCE_MS => {}
            Some(control) => {
                self.cx.last_means = Some(Means::Keys);
                self.press(holder, control);
            }
            // macOS tells of no key that comes up while Meta is down.
            None if code.starts_with("Meta") => self.release_all(),
            None if code == "Escape" && !key.is_composing && self.pausable().is_none() => {
                self.cx.go(Move::Back)
            }
            None => {}
        }
        control.is_some()
    }

    /// True if the key was the game's.
    pub fn key_up(&mut self, code: &str) -> bool {
        let holder = Holder::Key(code.to_owned());
        if let Some((_, control)) = self.deferred_key.take_if(|(shift, _)| shift == code) {
            self.press(holder.clone(), control);
        }
        let was_held = self.cx.held.is_holding(&holder);
        if self.cx.held.control_of(&holder) == Some(HARD_DROP) {
            self.drop_released = self.cx.now;
        }
        if was_held && code.starts_with("Meta") {
            self.release_all();
        }
        self.release(&holder);
        was_held
    }

    /// Whether the game has no gravity, and has tools beside it that Tab moves among.
    fn has_no_hurry(&self) -> bool {
        self.pausable().is_some_and(|stage| stage.own().state().config().mode() == Mode::Practice)
    }

    /// Tab may be one of the player's keys, but must always leave them a way to the buttons.
    fn moves_focus(&self, tab: &KeyPress) -> bool {
        let is_racing = self.is_in_play() && !self.has_no_hurry();
        let resumes = self.cx.settings.bindings.control(&tab.code, None) == Some(Control::Pause);
        tab.focus != Focus::Page || !is_racing && (tab.is_shifted || self.is_paused() && !resumes)
    }

    /// Ctrl+Z and its kin. They go by the letter on the key, as everywhere, unless the layout is not a Latin one.
    fn editing_shortcut(&self, key: &KeyPress) -> Option<Control> {
        // Where Ctrl is one of the player's keys, it may just be down still as they go on to another.
        let control = self.cx.settings.bindings.control(&key.code, None);
        let is_next_move =
            !self.is_shortcut(key) && control.is_some_and(|control| !self.cx.held.is_down(control));
        let is_command = matches!(key.modifiers[..], ["Control" | "Meta"]) && !is_next_move;
        let letter = if key.symbol.is_ascii() { &key.symbol } else { key.code.strip_prefix("Key")? };
        match letter {
            _ if !is_command || key.focus == Focus::Field || !self.has_no_hurry() => None,
            "z" | "Z" if !key.is_shifted => Some(Control::Undo),
            "z" | "Z" | "y" | "Y" => Some(Control::Redo),
            _ => None,
        }
    }

    /// Whether a modifier is down that is not itself one of the player's keys.
    fn is_shortcut(&self, key: &KeyPress) -> bool {
        let is_held = |name: &str, side: &str| self.cx.held.is_holding(&Holder::Key(format!("{name}{side}")));
        let is_bound =
            |name: &str| key.code.starts_with(name) || is_held(name, "Left") || is_held(name, "Right");
        key.modifiers.iter().any(|name| !is_bound(name))
    }

    /// While there is one, it must be polled in every frame.
    pub fn has_gamepad(&self) -> bool {
        self.gamepads.any()
    }

    /// Takes the pads as they are now, and returns the buttons that have gone down, for [`App::press_pad`].
    pub fn poll_gamepads(&mut self, pads: &[Pad]) -> Vec<Button> {
        let changes = self.gamepads.poll(pads);
        if changes.was_unplugged {
            self.interrupt(Interruption::Unattended);
            self.cx.notify(Notice::Confirmation(text::GAMEPAD_LOST));
        }
        for button in changes.released {
            self.release(&Holder::Key(button.code()));
        }
        changes.pressed
    }

    /// A button that the screen has no use for works its menu, which is the page's to do.
    pub fn press_pad(&mut self, button: Button, focus: Focus) -> Option<MenuStep> {
        if self.awaits_player {
            self.resume();
            return None;
        }
        if let Some(control) = self.usable_control(&button.code(), focus) {
            self.cx.last_means = Some(Means::Gamepad);
            self.press(Holder::Key(button.code()), control);
            return None;
        }
        if self.is_in_play() {
            return None;
        }
        self.cx.uses_gamepad = true;
        match button {
            Button::CONFIRM => return Some(MenuStep::Press),
            Button::UP | Button::StickUp => return Some(MenuStep::Move(-1)),
            Button::DOWN => return Some(MenuStep::Move(1)),
            Button::LEFT => return Some(MenuStep::Adjust(-1)),
            Button::RIGHT => return Some(MenuStep::Adjust(1)),
            Button::CANCEL if self.is_paused() => self.resume(),
            Button::CANCEL => self.cx.go(Move::Back),
            _ => {}
        }
        None
    }

    /// The control that a key or button stands for, if the screen has a use for it now.
    fn usable_control(&self, code: &str, focus: Focus) -> Option<Control> {
        let mode = self.top().on_view().map(|game| game.state.config().mode());
        let control = self.cx.settings.bindings.control(code, mode)?;
        let is_blocked = self.is_paused() && matches!(control, Control::Action(_));
        (!is_blocked && self.top().takes(&self.cx, control, focus)).then_some(control)
    }

    pub(super) fn press(&mut self, holder: Holder, control: Control) {
        if self.cx.held.press(holder, control, self.cx.now) {
            self.control(control, true);
        }
    }

    pub(super) fn release(&mut self, holder: &Holder) {
        if let Some(control) = self.cx.held.release(holder) {
            self.control(control, false);
        }
    }

    pub(super) fn release_all(&mut self) {
        (self.gesture, self.deferred_key) = (None, None);
        for control in self.cx.held.release_all() {
            self.control(control, false);
        }
    }

    /// Acts on a control, whichever key, button or gesture it came from.
    pub(super) fn control(&mut self, control: Control, pressed: bool) {
        match control {
            Control::Action(_) if pressed && self.is_paused() => return,
            Control::Action(_) => {}
            _ if !pressed => return,
            Control::Pause if self.is_paused() => return self.resume(),
            Control::Pause if self.is_in_play() => return self.interrupt(Interruption::Asked),
            _ if self.is_paused() => self.resume(),
            _ => {}
        }
        self.screens.top_mut().control(&mut self.cx, control, pressed);
    }
}
