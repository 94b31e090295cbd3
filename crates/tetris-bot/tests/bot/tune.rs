//! The tuner.

use tetris_bot::Network;
use tetris_bot::tune::{RoundSettings, Tuner};

const ROUND: RoundSettings = RoundSettings { samples: 500, width: 1, rate: 0.002 };

#[test]
fn learning_from_nothing_lowers_the_error() {
    let mut tuner = Tuner::new(None, 1);
    tuner.play(ROUND);
    let errors = [0; 12].map(|_| tuner.learn(ROUND));
    assert!(errors[11] < errors[0] * 0.7, "{errors:?}");
}

#[test]
fn a_seed_repeats_a_run_and_the_result_can_be_stored() {
    let run = |seed| {
        let mut tuner = Tuner::new(Some(Network::tuned()), seed);
        assert!(tuner.network() == *Network::tuned());
        tuner.run(RoundSettings { rate: 0.05, ..ROUND });
        tuner.network()
    };
    let network = run(1);
    assert!(network == run(1) && network != run(2));
    assert!(network == Network::from_bytes(network.to_bytes()[..].try_into().unwrap()));
}
