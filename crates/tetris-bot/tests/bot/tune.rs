//! The tuner.

use tetris_bot::tune::{RoundSettings, Tuner};
use tetris_bot::{Network, Position, Search, Weights};
use tetris_core::{Game, Mode, Setup};

use crate::support::play;

const ROUND: RoundSettings = RoundSettings { searches: 1500, width: 1, rate: 0.004 };

fn pieces_survived(network: &Network) -> u32 {
    let mut game = Game::new(Setup::new(Mode::Zen, 1).validate().unwrap());
    while game.state().board().stack_height() < 16 && game.state().pieces() < 100 {
        let position = Position::of(game.state()).unwrap();
        let mut search = Search::new(&position, &Weights::VERSUS)
            .among(&position.placements_in(game.state()))
            .with_network(network);
        play(&mut game, search.think(1).best().unwrap().placements[0]);
    }
    game.state().pieces()
}

#[test]
fn from_nothing_it_learns_to_keep_a_stack_down() {
    let mut tuner = Tuner::new(None, 1);
    let before = pieces_survived(&tuner.network());
    (0..25).for_each(|_| _ = tuner.run(ROUND));
    let after = pieces_survived(&tuner.network());
    assert!(before < 50 && after == 100, "{before} and {after}");
}

#[test]
fn a_seed_repeats_a_run_and_the_result_can_be_stored() {
    let run = |seed| {
        let mut tuner = Tuner::new(Some(Network::tuned()), seed);
        assert!(tuner.network() == *Network::tuned());
        assert!(tuner.run(ROUND).is_none() && tuner.run(RoundSettings { rate: 0.05, ..ROUND }).is_some());
        tuner.network()
    };
    let network = run(1);
    assert!(network == run(1) && network != run(2));
    assert!(network == Network::from_bytes(network.to_bytes()[..].try_into().unwrap()));
}
