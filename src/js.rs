//! Reading and making plain JavaScript values, at a fraction of the size of a serde bridge.

use js_sys::{Array, JSON, Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};

/// How an export returns a JavaScript value, though it cannot fail. Node 20 inlines a call that returns a
/// bare `externref`, and aborts if the caller is deoptimised during it; it never inlines a `Result`.
#[cfg(feature = "engine")]
pub type Returned<T> = Result<T, JsValue>;

#[derive(Clone, Default)]
pub struct Js(pub JsValue);

impl Js {
    pub fn object() -> Js {
        Js(Object::new().into())
    }

    pub fn array<T: Into<JsValue>>(items: impl IntoIterator<Item = T>) -> Js {
        Js(items.into_iter().map(Into::into).collect::<Array>().into())
    }

    pub fn letter(letter: char) -> Js {
        Js(JsValue::from_str(letter.encode_utf8(&mut [0; 4])))
    }

    /// The value, or `null`.
    pub fn nullable<T: Into<JsValue>>(value: Option<T>) -> Js {
        Js(value.map_or(JsValue::NULL, Into::into))
    }

    pub fn parse(json: &str) -> Option<Js> {
        JSON::parse(json).ok().map(Js)
    }

    pub fn to_json(&self) -> String {
        JSON::stringify(&self.0).ok().and_then(|text| text.as_string()).unwrap_or_default()
    }

    pub fn with(self, key: &str, value: impl Into<JsValue>) -> Js {
        self.set(key, value.into());
        self
    }

    #[inline(never)]
    fn set(&self, key: &str, value: JsValue) {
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

    /// An array's items, unless it has more than `most`.
    pub fn list(&self, most: usize) -> Option<Vec<Js>> {
        self.items(most).filter(|items| items.len() <= most)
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

impl From<Js> for JsValue {
    fn from(js: Js) -> JsValue {
        js.0
    }
}
