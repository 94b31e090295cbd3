use tetris_core::{Day, Game, Mode, Phase, Setup};
use tetris_play::game::Category;

use crate::engine::BotSettings;
use crate::stats::medals::{Ladder, Medal, Targets};

/// A short Dig goes well or badly by luck, so it is played more often.
fn seeds_for(category: Category) -> u32 {
    if category.mode == Mode::Dig && category.goal <= Some(10) { 101 } else { 21 }
}

/// Returns the bot's time or score. A race that it does not finish takes for ever.
fn bots_result(category: Category, bot: u32, seed: u32) -> u64 {
    let setup = Setup { goal: category.goal, level: category.level, ..Setup::new(category.mode, seed) };
    let (mut game, level) =
        (Game::new(setup.validate().unwrap()), BotSettings::new(bot.into(), None).level());
    while game.state().is_playing() {
        let next = level.next_move(&game, 1);
        next.play(&mut game);
        // A move for after the end of Ultra has no taps, and so would let no time pass.
        game.tick(next.time + 1);
    }
    match game.state() {
        state if !category.is_race() => state.score(),
        state if state.phase() == Phase::Done => state.time().into(),
        _ => u64::MAX,
    }
}

#[test]
#[ignore = "it plays over a thousand games"]
fn each_target_is_what_its_bot_reaches_in_three_games_of_four() {
    let mut wrong = Vec::new();
    for (targets, medal) in
        Targets::ALL.into_iter().flat_map(|targets| Medal::ALL.map(|medal| (targets, medal)))
    {
        let category = targets.category;
        let mut results: Vec<_> = (0..seeds_for(category))
            .map(|seed| bots_result(category, medal.bot(category.mode), seed))
            .collect();
        results.sort_unstable();
        let reached = results[if category.is_race() { 3 } else { 1 } * results.len() / 4];
        let is_won = Ladder::of(category, Some(reached)).unwrap().won >= Some(medal);
        let is_close = reached.abs_diff(targets.result(medal).into()) <= reached / 10;
        if !(is_won && is_close) {
            wrong.push((category.mode, category.goal, medal, reached));
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn a_result_wins_each_medal_from_its_target_on() {
    for targets in Targets::ALL {
        let won = |result: u64| Ladder::of(targets.category, Some(result)).unwrap().won;
        for (medal, lower) in Medal::ALL.into_iter().zip([None, Some(Medal::Bronze), Some(Medal::Silver)]) {
            let target = u64::from(targets.result(medal));
            let just_short = if targets.category.is_race() { target + 1 } else { target - 1 };
            assert_eq!((won(target), won(just_short)), (Some(medal), lower), "{targets:?}");
        }
        assert_eq!(Ladder::of(targets.category, None).unwrap().won, None);
    }
}

#[test]
fn every_daily_and_each_standard_mode_has_medals_and_an_altered_game_has_none() {
    let has_medals = |setup: Setup| Ladder::of(Category::of(&setup.validate().unwrap()), None).is_some();
    assert!((0..7).all(|day| has_medals(Day(day).setup())));
    assert!(
        [Mode::Marathon, Mode::Sprint, Mode::Ultra, Mode::Dig]
            .into_iter()
            .all(|mode| has_medals(Setup::new(mode, 1)))
    );
    assert!(!has_medals(Setup { level: Some(15), ..Setup::new(Mode::Marathon, 1) }));
    assert!(!has_medals(Setup { rate: Some(10), ..Setup::new(Mode::Dig, 1) }));
}
