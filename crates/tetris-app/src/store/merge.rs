//! Brings together two changes that were made to one document without knowledge of each other.

use serde_json::Value;

/// Applies to `theirs` the changes that turned `base` into `own`.
/// Lists count as sets. Where both changed one value, `own` wins.
pub fn merge(base: &Value, own: Value, theirs: Value) -> Value {
    match (own, theirs) {
        (own, theirs) if own == *base => theirs,
        (Value::Object(own), Value::Object(mut theirs)) => {
            theirs.retain(|name, value| own.contains_key(name) || *value != base[name]);
            for (name, value) in own {
                let merged = merge(&base[&name], value, theirs.remove(&name).unwrap_or_default());
                if !merged.is_null() {
                    theirs.insert(name, merged);
                }
            }
            Value::Object(theirs)
        }
        (Value::Array(own), Value::Array(mut theirs)) => {
            let base = base.as_array().map(Vec::as_slice).unwrap_or_default();
            theirs.retain(|item| own.contains(item) || !base.contains(item));
            for item in own {
                if !base.contains(&item) && !theirs.contains(&item) {
                    theirs.push(item);
                }
            }
            Value::Array(theirs)
        }
        (own, _) => own,
    }
}
