//! Times the bot's moves for a match on the page.

use tetris_app::engine::Plan;
use tetris_bot::Level;
use tetris_core::{Game, Ms};

const WIDEST_GAP: Ms = 110;
/// Two bots that never slip would mirror each other for ever, so the one in the player's seat opens at random.
const CARELESS_OPENING: u32 = 4;

/// The next move in a game, one pace after the last lock. The two sides of a match slip differently.
pub fn plan(game: &Game, level: &Level, side: u32) -> Plan {
    let state = game.state();
    let mut time = (state.last_lock().map_or(0, |lock| lock.time) + level.pace).max(state.time());
    let mut ahead = game.clone();
    if ahead.tick_until_lock(time) {
        // On a high stack, a slow bot must hurry or the piece will lock by itself.
        time = ahead.state().time().saturating_sub(1).max(state.time());
        ahead = game.clone();
        ahead.tick(time);
    }
    let level = if side == 0 && state.pieces() < CARELESS_OPENING { level.careless() } else { *level };
    let taps = level.plan(ahead.state(), state.config().setup().seed ^ side);
    let together = Plan { taps, time, gap: 0 };
    // The first half of the time is left for thinking.
    let gap = ((time - state.time()) / 2 / together.taps.len().max(1) as Ms).min(WIDEST_GAP);
    let spread = Plan { taps: together.taps.clone(), time, gap };
    if outcome(game, &spread) == outcome(game, &together) { spread } else { together }
}

fn outcome(game: &Game, plan: &Plan) -> Option<tetris_core::Lock> {
    let mut game = game.clone();
    for (time, action) in plan.schedule(game.state().time()) {
        game.tap(action, time);
    }
    game.state().last_lock().copied()
}

#[cfg(test)]
mod tests {
    use tetris_core::{Mode, Setup};

    use super::*;

    #[test]
    fn two_bots_that_never_slip_still_play_apart() {
        for seed in 0..5 {
            let [first, second] = [0, 1].map(|side| {
                let mut game = Game::new(Setup::new(Mode::Versus, seed).validate().unwrap());
                while game.state().pieces() < 6 {
                    for (time, action) in plan(&game, &Level::ALL[6], side).schedule(game.state().time()) {
                        game.tap(action, time);
                    }
                }
                game.state().board().rows()
            });
            assert_ne!(first, second, "seed {seed}");
        }
    }

    #[test]
    fn a_bot_locks_one_piece_each_pace_and_clears_lines() {
        let (mut game, level) = (Game::new(Setup::new(Mode::Versus, 3).validate().unwrap()), &Level::ALL[3]);
        for piece in 1..=30 {
            for (time, action) in plan(&game, level, 1).schedule(game.state().time() + 20) {
                game.tap(action, time);
            }
            assert_eq!((game.state().pieces(), game.state().time()), (piece, piece * level.pace));
        }
        assert!(game.state().lines() >= 4);
    }
}
