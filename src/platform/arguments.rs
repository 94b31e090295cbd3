//! Reads what a caller passes to the `Game` class, which may be anything at all, and makes what it returns.

use js_sys::{JsString, Uint8Array};
use tetris_core::{Action, Config, Error, Fault, MAX_TIME, Ms, Replay, Span, State};
use wasm_bindgen::prelude::*;

use super::js::Js;
use super::{config, json};

#[wasm_bindgen]
extern "C" {
    pub type Argument;
}

impl Argument {
    pub fn is_given(&self) -> bool {
        Js::of(self).present().is_some()
    }

    pub fn config(&self) -> Result<Config, Error> {
        config::read(&Js::of(self))?.validate()
    }

    pub fn action(&self) -> Result<Action, Error> {
        Action::parse(&config::name(&Js::of(self)))
    }

    pub fn flag(&self, name: &str) -> Result<bool, Error> {
        config::flag(name, Js::of(self))
    }

    /// Anything but a whole number reads as a value that the core will refuse.
    pub fn number(&self) -> u32 {
        config::number(Js::of(self))
    }

    pub fn time(&self) -> Result<Ms, Error> {
        let ms = self.as_f64().filter(|ms| (0.0..f64::from(MAX_TIME) + 1.0).contains(ms));
        ms.map(|ms| ms as Ms).ok_or_else(|| Span::new(0, MAX_TIME, 0).error("time (ms)"))
    }

    pub fn replay(&self) -> Result<Replay, Error> {
        let text = self
            .is_string()
            .then(|| self.unchecked_ref::<JsString>())
            .ok_or_else(|| config::wrong_type("replay", "a string"))?;
        // The length is checked before the text is copied in, since wasm memory never shrinks.
        if text.length() as usize > Replay::MAX_CHARS {
            return Err(Error::new(Fault::ReplayTooLong, &[&Replay::MAX_CHARS]));
        }
        Replay::decode(&String::from(text))
    }
}

/// An export returns a JavaScript value in a `Result`, even if it cannot fail. Node 20 inlines a call that returns a bare
/// `externref`, and aborts if the caller is deoptimised during it; it never inlines a `Result`.
pub type Returned<T> = Result<T, JsError>;

pub fn describe_state(state: &State) -> JsValue {
    json::to_js(&state.snapshot())
}

/// Returns a view of wasm memory, which any later call into the module may invalidate.
pub fn view(bytes: &[u8]) -> Uint8Array {
    // SAFETY: The view goes straight to the module's caller, and the docs say how long it is valid.
    unsafe { Uint8Array::view(bytes) }
}
