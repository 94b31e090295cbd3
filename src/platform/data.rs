//! Plain data, between Rust's types and JavaScript's objects.

use js_sys::{Array, JSON, Object, Uint8Array};
use tetris_app::data::{self, Plain, Value};
use tetris_core::State;
use wasm_bindgen::prelude::*;

use super::js::Js;

/// Nothing that the game writes is nested half as deep.
const MAX_DEPTH: usize = 32;

/// How an export returns a JavaScript value, though it cannot fail. Node 20 inlines a call that returns a
/// bare `externref`, and aborts if the caller is deoptimised during it; it never inlines a `Result`.
pub type Returned<T> = Result<T, JsError>;

#[wasm_bindgen]
extern "C" {
    /// What JSON could hold, as JavaScript has it.
    #[wasm_bindgen(typescript_type = "unknown")]
    pub type Data;
}

impl Data {
    pub fn write(item: &impl Plain) -> Data {
        to_js(&item.write()).unchecked_into()
    }

    pub fn read<T: Plain>(&self) -> Option<T> {
        T::read(&to_value(&Js::of(self), MAX_DEPTH)?)
    }

    pub fn of_state(state: &State) -> Data {
        JSON::parse(&state.to_json()).unwrap_or_default().unchecked_into()
    }
}

/// A view of wasm memory, which any later call into the module may end.
pub fn view(bytes: &[u8]) -> Uint8Array {
    // SAFETY: it goes straight to the module's caller, whose docs say how long it is good for.
    unsafe { Uint8Array::view(bytes) }
}

pub(super) fn parse(json: &str) -> Option<Value> {
    to_value(&Js(JSON::parse(json).ok()?), MAX_DEPTH)
}

pub(super) fn print(value: &Value) -> String {
    JSON::stringify(&to_js(value)).ok().and_then(|text| text.as_string()).unwrap_or_default()
}

pub(super) fn to_js(value: &Value) -> JsValue {
    match value {
        Value::Null => JsValue::NULL,
        Value::Flag(flag) => (*flag).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().map(to_js).collect::<Array>().into(),
        Value::Object(fields) => {
            let object = Js(Object::new().into());
            for (name, value) in &fields.0 {
                object.set(name, to_js(value));
            }
            object.0
        }
    }
}

/// `None` if it is nested too deep.
fn to_value(js: &Js, depth: usize) -> Option<Value> {
    if let Some(simple) = js.number().map(Value::Number).or_else(|| js.string().map(Value::Text)) {
        return Some(simple);
    }
    if let Some(array) = js.items(usize::MAX) {
        let mut items = Vec::new();
        for item in &array {
            items.push(to_value(item, depth.checked_sub(1)?)?);
        }
        return Some(Value::List(items));
    }
    let Some(names) = js.keys() else { return Some(js.flag().write()) };
    let mut fields = Vec::new();
    for name in names {
        let value = to_value(&js.get(&name), depth.checked_sub(1)?)?;
        fields.push((name, value));
    }
    Some(Value::Object(data::Object(fields)))
}
