//! Reading a JavaScript value of unknown shape, a property at a time.

use js_sys::{Array, Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};

#[derive(Clone, Default)]
pub struct Js(pub JsValue);

impl Js {
    pub fn of(value: &impl AsRef<JsValue>) -> Js {
        Js(value.as_ref().clone())
    }

    pub fn set(&self, key: &str, value: JsValue) {
        _ = Reflect::set(&self.0, &key.into(), &value);
    }

    /// A property; `undefined` if this is no object.
    pub fn get(&self, key: &str) -> Js {
        if self.0.is_object() {
            Js(Reflect::get(&self.0, &key.into()).unwrap_or_default())
        } else {
            Js::default()
        }
    }

    /// `None` for `undefined` and `null`.
    pub fn present(self) -> Option<Js> {
        (!self.0.is_undefined() && !self.0.is_null()).then_some(self)
    }

    /// `None` unless this is an object other than an array.
    pub fn keys(&self) -> Option<Vec<String>> {
        let is_record = self.0.is_object() && !self.0.is_array();
        is_record.then(|| {
            Object::keys(self.0.unchecked_ref::<Object>()).iter().filter_map(|key| key.as_string()).collect()
        })
    }

    /// An array's items. It stops one past `most`, so that the caller can tell and refuse.
    pub fn items(&self, most: usize) -> Option<Vec<Js>> {
        Some(self.0.dyn_ref::<Array>()?.iter().take(most + 1).map(Js).collect())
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

    /// A whole number from 0 to 2³² − 1.
    pub fn whole(&self) -> Option<u32> {
        self.number().filter(|&number| f64::from(number as u32) == number).map(|number| number as u32)
    }
}
