//! Solo games on their way to a table.

use oorandom::Rand32;
use tetris_core::{Day, Game, Mode, Setup};
use tetris_net::Refusal;
use tetris_net::club::{MAX_ENTRY_CHARS, Table};
use tetris_room::{SimpleBot, check_entry};

/// The Daily of this day is for score, so a game of it that tops out counts.
fn today() -> Day {
    (20_000..).map(Day).find(|day| day.setup().mode == Mode::Ultra).unwrap()
}

/// Plays forty pieces well and then tops out, unless it is stopped sooner, with so many ms between keys.
fn play(setup: Setup, pieces: u32, gaps: std::ops::Range<u32>) -> Game {
    let (mut game, mut bot, mut random) =
        (Game::new(setup.validate().unwrap()), SimpleBot::new(40), Rand32::new(1));
    while game.state().is_playing() && game.state().pieces() < pieces {
        game.tick(game.state().time() + random.rand_range(gaps.clone()));
        bot.press_next_key(&mut game);
    }
    game
}

fn played(setup: Setup) -> Game {
    play(setup, u32::MAX, 40..160)
}

fn check(table: Table, game: &Game) -> Result<i64, Refusal> {
    check_entry(table, &game.replay().encode().unwrap(), today()).map(|entry| entry.merit)
}

#[test]
fn a_game_counts_by_what_its_replay_does() {
    for (table, setup) in [(Table::Ultra, Setup::new(Mode::Ultra, 1)), (Table::Daily, today().setup())] {
        let game = played(setup);
        assert!(game.state().lines() > 0);
        assert_eq!(check(table, &game), Ok(game.state().score() as i64));
    }
}

#[test]
fn each_way_to_cheat_is_refused_by_its_name() {
    let ultra = || Setup::new(Mode::Ultra, 1);
    let cases = [
        (Table::Sprint, played(ultra()), Refusal::ForgedGame),
        (Table::Ultra, played(Setup { queue: "IIIIIIIIII".into(), ..ultra() }), Refusal::ForgedGame),
        (Table::Ultra, played(Setup { goal: Some(600_000), ..ultra() }), Refusal::ForgedGame),
        (Table::Daily, played(Setup { seed: 1, ..today().setup() }), Refusal::ForgedGame),
        (Table::Daily, played(Day(today().0 - 1).setup()), Refusal::OtherDay),
        (Table::Daily, played(Day(today().0 + 7).setup()), Refusal::OtherDay),
        (Table::Ultra, play(ultra(), 30, 40..160), Refusal::UnfinishedGame),
        (Table::Sprint, played(Setup::new(Mode::Sprint, 1)), Refusal::UnfinishedGame),
        (Table::Ultra, play(ultra(), u32::MAX, 5..12), Refusal::ImpossibleGame),
    ];
    for (index, (table, game, refusal)) in cases.iter().enumerate() {
        assert_eq!(check(*table, game), Err(*refusal), "case {index}");
    }
    let code = played(ultra()).replay().encode().unwrap();
    let refusal = |code: &str| check_entry(Table::Ultra, code, today()).unwrap_err();
    assert_eq!(
        [refusal(&code[..code.len() - 9]), refusal(&"a".repeat(MAX_ENTRY_CHARS + 1))],
        [Refusal::ForgedGame, Refusal::LongGame]
    );
}

#[test]
fn a_copy_with_a_quicker_clock_is_known_for_the_same_game() {
    let fingerprint = |seed, gaps| {
        let code = play(Setup::new(Mode::Ultra, seed), u32::MAX, gaps).replay().encode().unwrap();
        check_entry(Table::Ultra, &code, today()).unwrap().fingerprint
    };
    assert_eq!(fingerprint(1, 40..160), fingerprint(1, 40..130));
    assert_ne!(fingerprint(1, 40..160), fingerprint(2, 40..160));
}

#[test]
fn a_copy_with_another_end_is_known_for_the_same_game() {
    let setup = || Setup::new(Mode::Ultra, 1);
    let (whole, mut altered) = (played(setup()), play(setup(), 35, 40..160));
    altered.tick(1_000_000);
    let fingerprint = |game: &Game| {
        check_entry(Table::Ultra, &game.replay().encode().unwrap(), today()).unwrap().fingerprint
    };
    assert_ne!(whole.state().score(), altered.state().score());
    assert_eq!(fingerprint(&whole), fingerprint(&altered));
}
