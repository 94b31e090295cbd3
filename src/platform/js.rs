//! Reading a JavaScript value of unknown shape, a property at a time.
//!
//! A getter or a proxy may throw at any step. An exception that passed through Rust would leave the module's
//! stack as it stood, so every step catches.

use js_sys::{Array, Reflect};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Object, js_name = keys)]
    fn keys_of(object: &JsValue) -> Result<Array, JsValue>;

    #[wasm_bindgen(catch, js_namespace = Array, js_name = isArray)]
    fn is_array(value: &JsValue) -> Result<bool, JsValue>;
}

#[derive(Clone, Default)]
pub struct Js(pub JsValue);

impl Js {
    pub fn of(value: &impl AsRef<JsValue>) -> Js {
        Js(value.as_ref().clone())
    }

    pub fn set(&self, key: &str, value: JsValue) {
        _ = Reflect::set(&self.0, &key.into(), &value);
    }

    /// Reads a property, which is `undefined` if this is not an object. A getter that throws reads as NaN,
    /// which no field accepts.
    pub fn get(&self, key: &str) -> Js {
        if self.0.is_object() {
            Js(Reflect::get(&self.0, &key.into()).unwrap_or(f64::NAN.into()))
        } else {
            Js::default()
        }
    }

    /// Returns `None` for `undefined` and `null`.
    pub fn present(self) -> Option<Js> {
        (!self.0.is_undefined() && !self.0.is_null()).then_some(self)
    }

    /// Returns the keys of an object, or `None` for an array or any other value.
    pub fn keys(&self) -> Option<Vec<String>> {
        let keys = (self.0.is_object() && !is_array(&self.0).ok()?).then(|| keys_of(&self.0))?.ok()?;
        Some(keys.iter().filter_map(|key| key.as_string()).collect())
    }

    /// Returns an array's items. It stops one past `most`, so that the caller can tell that there are too many.
    pub fn items(&self, most: usize) -> Option<Vec<Js>> {
        let length = is_array(&self.0).ok()?.then(|| self.get("length").whole())??;
        (0..length)
            .take(most.saturating_add(1))
            .map(|index| Reflect::get(&self.0, &index.into()).ok().map(Js))
            .collect()
    }

    pub fn string(&self) -> Option<String> {
        self.0.as_string()
    }

    pub fn flag(&self) -> Option<bool> {
        self.0.as_bool()
    }

    pub fn number(&self) -> Option<f64> {
        self.0.as_f64()
    }

    /// Reads a whole number from 0 to 2³² − 1.
    pub fn whole(&self) -> Option<u32> {
        self.number().filter(|&number| f64::from(number as u32) == number).map(|number| number as u32)
    }
}
