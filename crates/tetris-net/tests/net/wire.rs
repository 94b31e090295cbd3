//! Decoding bytes that are not a message of this version.

use proptest::prelude::*;
use tetris_net::room::{RoomHello, ToRoom};
use tetris_net::{Refusal, wire};

#[test]
fn another_version_is_named_whatever_follows_it() {
    let refusal = |bytes: &[u8]| wire::decode_hello::<RoomHello>(bytes).unwrap_err();
    assert_eq!(refusal(&[1, 1, 2]), Refusal::OlderProtocol);
    assert_eq!(refusal(&[3]), Refusal::NewerProtocol);
    assert_eq!([refusal(&[]), refusal(&[2, 1])], [Refusal::Malformed; 2]);
    assert_eq!(wire::decode::<ToRoom>(&[0, 1, 0, 0, 1, 0, 0, 16]), Err(Refusal::Malformed));
    assert_eq!(wire::decode::<ToRoom>(&[5, 0]), Err(Refusal::Malformed));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(5000) })]

    #[test]
    fn whatever_can_be_read_is_written_back_to_the_same(bytes in prop::collection::vec(prop_oneof![0..9u8, any::<u8>()], 0..12)) {
        if let Ok(message) = wire::decode::<ToRoom>(&bytes) {
            prop_assert_eq!(wire::decode(&wire::encode(&message)), Ok(message));
        }
    }
}
