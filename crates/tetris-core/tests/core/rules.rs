//! Rules that the known answers do not reach: dealing, Dig, held keys, limits and bad configs.

use std::collections::HashSet;

use tetris_core::modern::{Duel, Kicks, Modern, Tetromino, finesse};
use tetris_core::{
    Action, Departure, Game, Handling, Held, MAX_TIME, Mode, OwnShapes, Phase, Setup, ShapeSetup,
};

fn start(setup: Setup) -> Game {
    Game::new(setup.validate().unwrap())
}

fn leftmost(game: &Game) -> i32 {
    game.state().piece().unwrap().bounds().0.0
}

fn first_two(mode: Mode, seed: u32) -> (char, char) {
    let game = start(Setup::new(mode, seed));
    (game.state().piece().unwrap().kind().letter(), game.state().next().next().unwrap().kind().letter())
}

fn holes(game: &Game) -> Vec<usize> {
    let rows = game.state().board().rows();
    rows.iter().rev().filter(|row| row.contains('X')).filter_map(|row| row.find('.')).collect()
}

#[test]
fn every_run_of_seven_is_a_bag_even_for_seed_zero() {
    for seed in [0, 1, u32::MAX] {
        let queue = start(Setup::new(Mode::Zen, seed)).state().practice_setup().queue;
        let bags: HashSet<_> = queue.as_bytes().chunks(7).collect();
        assert!(
            bags.len() > 10 && bags.iter().all(|bag| bag.iter().collect::<HashSet<_>>().len() == 7),
            "{queue}"
        );
    }
}

#[test]
fn neighbouring_seeds_deal_evenly_and_classic_seldom_repeats() {
    for (mode, repeats) in
        [(Mode::Original, 880..1120), (Mode::Pivot, 880..1120), (Mode::Classic, 190..310), (Mode::Zen, 0..1)]
    {
        let pairs: Vec<_> = (0..7000).map(|seed| first_two(mode, seed)).collect();
        for letter in "TJLSZIO".chars() {
            let count = pairs.iter().filter(|pair| pair.0 == letter).count();
            assert!((880..1120).contains(&count), "{mode:?} dealt {letter} first {count} times");
        }
        assert!(repeats.contains(&pairs.iter().filter(|pair| pair.0 == pair.1).count()), "{mode:?}");
    }
}

#[test]
fn dig_keeps_ten_rows_and_never_lines_up_two_holes() {
    for seed in 0..50 {
        let holes = holes(&start(Setup::new(Mode::Dig, seed)));
        assert_eq!(holes.len(), 10);
        assert!(holes.windows(2).all(|pair| pair[0] != pair[1]));
    }
    assert_eq!(holes(&start(Setup { goal: Some(3), ..Setup::new(Mode::Dig, 1) })).len(), 3);
}

fn plug_top_hole(game: &mut Game) {
    let hole = *holes(game).last().unwrap() as i32;
    game.tap(Action::RotateCw, 0);
    while leftmost(game) != hole {
        game.tap(if leftmost(game) < hole { Action::Right } else { Action::Left }, 0);
    }
    game.tap(Action::HardDrop, 0);
}

#[test]
fn dig_tops_up_after_a_piece_that_clears_nothing_and_ends_at_its_goal() {
    let dig = |goal| start(Setup { goal: Some(goal), queue: "IO".into(), ..Setup::new(Mode::Dig, 5) });
    let mut game = dig(18);
    plug_top_hole(&mut game);
    assert_eq!((holes(&game).len(), game.state().modern().unwrap().grey_rows_left()), (9, Some(17)));
    game.tap(Action::HardDrop, 0);
    assert_eq!(holes(&game).len(), 10);

    let mut game = dig(1);
    plug_top_hole(&mut game);
    assert_eq!(game.state().phase(), Phase::Done);
}

#[test]
fn a_direction_held_over_the_countdown_keeps_its_charge() {
    let holding = |ms, arr| {
        let (held, handling) =
            (Some(Held { action: Action::Left, ms }), Handling { arr, dcd: 50, ..Handling::default() });
        start(Setup { held, handling, queue: "T".into(), ..Setup::new(Mode::Sprint, 1) })
    };
    assert_eq!(leftmost(&holding(500, 0)), 0);
    assert_eq!(leftmost(&holding(500, 33)), 2);
    let mut game = holding(100, 33);
    game.tick(66);
    assert_eq!(leftmost(&game), 3);
    game.tick(67);
    assert_eq!(leftmost(&game), 2);
    game.key(Action::Left, false, 70);
    game.tick(400);
    assert_eq!(leftmost(&game), 2);
}

#[test]
fn a_change_of_handling_takes_hold_of_a_key_that_is_down() {
    let holding_left = |arr| {
        let handling = Handling { das: 100, arr, ..Handling::default() };
        let mut game = start(Setup { handling, queue: "TT".into(), ..Setup::new(Mode::Sprint, 1) });
        game.key(Action::Left, true, 0);
        game.tick(110);
        game
    };
    let mut game = holding_left(200);
    game.set_handling(Handling { arr: 0, ..Handling::default() }).unwrap();
    game.tick(299);
    assert_eq!(leftmost(&game), 1);
    game.tick(300);
    assert_eq!(leftmost(&game), 0);

    let mut game = holding_left(0);
    game.set_handling(Handling { arr: 200, ..Handling::default() }).unwrap();
    game.tap(Action::HardDrop, 120);
    assert_eq!(leftmost(&game), 3);
    game.tick(300);
    assert_eq!(leftmost(&game), 2);
}

#[test]
fn handling_that_is_bad_or_no_different_is_not_recorded() {
    let mut game = start(Setup::new(Mode::Sprint, 1));
    game.set_handling(Handling::default()).unwrap();
    let error = game.set_handling(Handling::from_timings([65_537, 0, 0, 0, 0], false)).unwrap_err();
    assert!(error.to_string().starts_with("handling.das must be"), "{error}");
    assert_eq!(game.replay().inputs(), []);
}

#[test]
fn following_a_finesse_route_is_no_fault_and_one_more_press_is_one() {
    for (kind, kicks) in Tetromino::ALL.into_iter().flat_map(|kind| Kicks::ALL.map(|kicks| (kind, kicks))) {
        for (route, extra) in
            finesse::routes(kind, kicks).into_iter().flat_map(|route| [(route.clone(), 0), (route, 2)])
        {
            let mut game =
                start(Setup { kicks, queue: kind.letter().into(), ..Setup::new(Mode::Practice, 1) });
            [Action::Left, Action::Right].into_iter().take(extra).for_each(|action| game.tap(action, 0));
            for (press, time) in route.presses.iter().zip((0..).step_by(1000)) {
                game.key(press.action, true, time);
                game.key(press.action, false, time + if press.to_wall { 900 } else { 0 });
            }
            game.tap(Action::HardDrop, 9000);
            let lock = game.state().last_lock().unwrap();
            assert_eq!(
                (finesse::footprint(&lock.piece), lock.faults),
                (finesse::footprint(&route.piece), extra as u32)
            );
        }
    }
}

#[test]
fn every_mode_reaches_the_end_of_time_with_keys_held() {
    // Zen, which never ends, takes longest; `tests/module.test.mjs` runs it to the end in an optimised build.
    for mode in Mode::ALL {
        let handling = Handling { das: 1, arr: 1, soft_drop: 1, ..Handling::default() };
        let mut game = start(Setup { handling, ..Setup::new(mode, 1) });
        game.key(Action::Left, true, 0);
        game.key(Action::SoftDrop, true, 0);
        let end = if mode == Mode::Zen { 3_600_000 } else { MAX_TIME };
        game.tick(end);
        assert_eq!(game.state().is_playing(), matches!(mode, Mode::Zen | Mode::Practice), "{mode:?}");
        assert_eq!(game.state().is_playing(), game.state().time() == end);
    }
}

#[test]
fn a_duel_delivers_what_is_sent() {
    let config = |board: &[&str]| {
        let board = board.iter().map(|row| row.to_string()).collect();
        Setup { board, queue: "I".into(), ..Setup::new(Mode::Versus, 1) }.validate().unwrap()
    };
    let mut duel = Duel::new([config(&["XXXXX.XXXX"; 5]), config(&[])]);
    duel.act(|games| games[0].tap(Action::RotateCw, 0));
    duel.tick(17_000);
    let [sender, receiver] = duel.games().each_ref().map(|game| game.state().modern().unwrap());
    assert_eq!((sender.sent(), receiver.incoming()), (0, 0));
    duel.tick(18_000);
    let [sender, receiver] = duel.games().each_ref().map(|game| game.state().modern().unwrap());
    assert_eq!((sender.sent(), receiver.incoming()), (4, 4));

    let resumed = Duel::resume(duel.games().clone());
    assert_eq!(format!("{resumed:?}"), format!("{duel:?}"));
}

#[test]
fn bad_garbage_names_its_field_and_changes_nothing() {
    let mut game = start(Setup::new(Mode::Versus, 1));
    assert_eq!(
        game.receive(41, 0, 500).unwrap_err().to_string(),
        "lines must be a whole number from 1 to 40"
    );
    assert_eq!(game.receive(1, 10, 500).unwrap_err().to_string(), "hole must be a whole number from 0 to 9");
    assert_eq!(game.state().time(), 0);
    (0..Modern::MAX_INCOMING / 40).for_each(|_| game.receive(40, 0, 0).unwrap());
    assert!(game.receive(1, 0, 0).unwrap_err().to_string().contains("4000 rows"));
}

#[test]
fn a_bad_config_names_its_field() {
    let (marathon, pivot) = (Setup::new(Mode::Marathon, 1), Setup::new(Mode::Pivot, 1));
    for (setup, message) in [
        (Setup { level: Some(21), ..marathon.clone() }, "level must be a whole number from 1 to 20"),
        (
            Setup { goal: Some(0), ..Setup::new(Mode::Sprint, 1) },
            "goal must be a whole number from 1 to 10000",
        ),
        (
            Setup { handling: Handling { das: 0, ..Handling::default() }, ..marathon.clone() },
            "handling.das must be",
        ),
        (Setup { queue: "T1".into(), ..marathon.clone() }, "queue has \"1\", but may only have: TJLSZIO"),
        (Setup { queue: "T".repeat(10_001), ..marathon.clone() }, "queue must have 0 to 10000"),
        (Setup { queue: "S2".into(), ..Setup::new(Mode::Original, 1) }, "orientations of S are 0 to 1"),
        (Setup { board: vec!["XXXXXXXXXX".into()], ..marathon.clone() }, "board row 1 is full"),
        (Setup { board: vec!["X.".into()], ..marathon.clone() }, "board row 1 must have 10 cells"),
        (Setup { hold: Some('Q'), ..marathon.clone() }, "hold has \"Q\""),
        (Setup { width: Some(33), ..pivot.clone() }, "width must be a whole number from 6 to 32"),
    ] {
        let error = setup.validate().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_config_ignores_what_its_mode_does_not_use_and_takes_text_as_people_type_it() {
    let clean =
        Setup { queue: "TI".into(), board: vec!["XT........".into()], ..Setup::new(Mode::Classic, 1) };
    let handling = Handling { das: 0, ..Handling::default() };
    let board = vec!["..........".into(), " #t________\r".into()];
    let typed =
        Setup { queue: " t, i\n".into(), board, goal: Some(0), width: Some(99), handling, ..clean.clone() };
    assert_eq!(typed.validate(), clean.validate());
}

#[test]
fn a_standard_game_has_no_departures() {
    for mode in Mode::ALL {
        let setup = Setup { kicks: Kicks::SrsPlus, combo: Some(0), ..Setup::new(mode, 9) };
        assert_eq!(setup.validate().unwrap().departures(), [], "{mode:?}");
    }
    let default_or_unread =
        Setup { goal: Some(40), level: Some(5), width: Some(6), ..Setup::new(Mode::Sprint, 1) };
    assert_eq!(default_or_unread.validate().unwrap().departures(), []);
}

#[test]
fn a_departure_is_a_head_start_or_makes_a_variant() {
    let (marathon, pivot) = (Setup::new(Mode::Marathon, 1), Setup::new(Mode::Pivot, 1));
    let dot = ShapeSetup { kind: 'A', cells: vec![(0, 0)], color: None, turns: true };
    for (setup, departure, is_head_start) in [
        (Setup { queue: "T".into(), ..marathon.clone() }, Departure::Queue, true),
        (Setup { board: vec!["X.........".into()], ..marathon.clone() }, Departure::Board, true),
        (
            Setup { shapes: Some(OwnShapes::new(vec![dot]).unwrap()), ..pivot.clone() },
            Departure::Shapes,
            true,
        ),
        (Setup { goal: Some(0), ..marathon.clone() }, Departure::Goal(0), false),
        (Setup { level: Some(5), ..marathon.clone() }, Departure::Level(5), false),
        (Setup { width: Some(6), ..pivot.clone() }, Departure::Width(6), false),
        (Setup { height: Some(30), ..pivot.clone() }, Departure::Height(30), false),
        (Setup { hold: Some('t'), ..marathon.clone() }, Departure::Hold('T'), true),
        (Setup { streak: 1, ..marathon.clone() }, Departure::B2b, true),
        (Setup { combo: Some(2), ..marathon.clone() }, Departure::Combo(2), true),
    ] {
        assert_eq!(setup.validate().unwrap().departures(), [departure]);
        assert_eq!(departure.is_head_start(), is_head_start, "{departure:?}");
    }
}

#[test]
fn a_bad_shape_names_its_field() {
    let shape =
        |kind, cells: &[(i8, i8)]| ShapeSetup { kind, cells: cells.to_vec(), color: None, turns: true };
    for (shape, message) in [
        (shape('X', &[(0, 0)]), "shapes[0].kind must be"),
        (shape('A', &[(1, 0), (0, 0)]), "shapes[0].cells must begin with the pivot"),
        (shape('A', &[(0, 0), (1, 1)]), "shapes[0].cells must be joined"),
        (shape('A', &[(0, 0), (0, 0)]), "shapes[0].cells must all be different"),
        (shape('A', &[(0, 0), (0, -128)]), "from -2 to 2"),
    ] {
        let error = OwnShapes::new(vec![shape]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
