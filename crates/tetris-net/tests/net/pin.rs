//! Holds a message to its bytes.

use std::collections::BTreeSet;
use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tetris_net::wire;

/// Checks that a value is written as these bytes, and that they are read as that value.
#[track_caller]
pub fn pin<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, bytes: &[u8]) {
    assert_eq!(wire::encode(&value), bytes, "{value:?}");
    assert_eq!(wire::decode(bytes), Ok(value));
}

/// Pins each case, and checks that no variant of the enum is left without one.
#[track_caller]
pub fn pin_enum<T: Serialize + DeserializeOwned + PartialEq + Debug>(cases: &[(T, &[u8])]) {
    for (value, bytes) in cases {
        assert_eq!(wire::encode(value), *bytes, "{value:?}");
        assert_eq!(wire::decode(bytes).as_ref(), Ok(value));
    }
    // serde rejects an unknown tag with an error of its own. A known tag is read, or runs out of bytes.
    let is_variant = |tag: &u8| postcard::from_bytes::<T>(&[*tag]) != Err(postcard::Error::SerdeDeCustom);
    let pinned: BTreeSet<u8> = cases.iter().map(|(_, bytes)| bytes[0]).collect();
    assert_eq!(pinned, (0..128).filter(is_variant).collect(), "every variant must be pinned");
}

#[track_caller]
pub fn pin_hello<T: Serialize + DeserializeOwned + PartialEq + Debug>(hello: T, bytes: &[u8]) {
    assert_eq!(wire::encode_hello(&hello), bytes, "{hello:?}");
    assert_eq!(wire::decode_hello(bytes), Ok(hello));
}
