//! Brings together two changes that were made to one document without knowledge of each other.

use crate::data::{Object, Value};

/// `theirs`, with what was done to `base` to make `own`. Lists count as sets; where both changed one value, `own` stands.
pub fn merge(base: &Value, own: Value, theirs: Value) -> Value {
    match (own, theirs) {
        (own, theirs) if own == *base => theirs,
        (Value::Object(own), Value::Object(mut theirs)) => {
            let nothing = Object::default();
            let base = base.object().unwrap_or(&nothing);
            theirs.0.retain(|(name, value)| !own.get(name).is_null() || value != base.get(name));
            for (name, value) in own.0 {
                let merged = merge(base.get(&name), value, theirs.take(&name));
                theirs.set(&name, merged);
            }
            Value::Object(theirs)
        }
        (Value::List(own), Value::List(mut theirs)) => {
            let base = base.list().unwrap_or_default();
            theirs.retain(|item| own.contains(item) || !base.contains(item));
            for item in own {
                if !base.contains(&item) && !theirs.contains(&item) {
                    theirs.push(item);
                }
            }
            Value::List(theirs)
        }
        (own, _) => own,
    }
}
