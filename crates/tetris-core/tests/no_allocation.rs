//! A tick never allocates, so a long game cannot make the page stutter.

use tetris_core::{Action, Game, Mode, Setup};

#[test]
fn a_tick_never_allocates() {
    for mode in Mode::ALL {
        let mut game = Game::new(Setup::new(mode, 1).validate().unwrap());
        game.receive(3, 1, 0).unwrap();
        game.key(Action::SoftDrop, true, 0);
        game.key(Action::Left, true, 0);
        let allocations =
            allocation_counter::measure(|| (0..600_000).step_by(16).for_each(|time| game.tick(time)));
        assert!(game.state().pieces() > 0 || mode == Mode::Practice);
        assert_eq!(allocations.count_total, 0, "{mode:?}");
    }
}
