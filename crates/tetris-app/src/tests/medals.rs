use tetris_core::{Game, Phase, Setup};

use crate::engine::BotSettings;
use crate::stats::medals::{Medal, Targets};

#[test]
fn probe() {
    for targets in Targets::ALL.into_iter().skip(8) {
        let c = targets.category;
        let rows: Vec<_> = [1, 2, 3, 5u32]
            .into_iter()
            .map(|bot| {
                let mut results: Vec<u64> = (0..21)
                    .map(|seed| {
                        let mut game = Game::new(
                            Setup { goal: c.goal, level: c.level, ..Setup::new(c.mode, seed) }
                                .validate()
                                .unwrap(),
                        );
                        let level = BotSettings::new(bot.into(), None).level();
                        while game.state().is_playing() && game.state().pieces() < 1500 {
                            let m = level.next_move(&game, 1);
                            m.play(&mut game);
                            game.tick(m.time + 1);
                        }
                        let s = game.state();
                        if !c.is_race() {
                            s.score()
                        } else if s.phase() == Phase::Done {
                            s.time() as u64 / 1000
                        } else {
                            99999
                        }
                    })
                    .collect();
                results.sort();
                format!("{}/{}/{}", results[5], results[10], results[15])
            })
            .collect();
        println!("{:?} {:?} {rows:?}", c.mode, c.goal);
    }
    _ = Medal::Gold;
}
