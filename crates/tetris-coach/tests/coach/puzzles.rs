//! The mined puzzles.

use std::collections::HashSet;

use tetris_bot::Position;
use tetris_coach::puzzles::{ParseError, Puzzle, PuzzleState, Puzzles, Theme};
use tetris_core::modern::Clear;
use tetris_core::{Action, Game, Handling, Setup};

#[test]
fn there_are_a_thousand_different_ones_of_every_theme_and_length() {
    let all = Puzzles::bundled().all();
    assert_eq!(all.len(), include_str!("../../data/puzzles.txt").lines().count());
    assert!(all.len() >= 1000);
    assert_eq!(all.iter().map(Puzzle::id).collect::<HashSet<_>>().len(), all.len());
    assert!(Theme::ALL.iter().all(|&theme| all.iter().filter(|puzzle| puzzle.theme == theme).count() >= 50));
    assert_eq!(all.iter().map(|puzzle| puzzle.solution.len()).collect::<HashSet<_>>(), (1..=5).collect());
    assert!(all.iter().all(|puzzle| Puzzle::parse(&puzzle.to_string()).as_ref() == Some(puzzle)));
}

/// With the default handling, a key every tenth of a second, and the soft drop held until the piece lands.
#[test]
fn each_is_solved_with_real_keys_by_its_last_move_and_no_sooner() {
    for puzzle in Puzzles::bundled().all() {
        let instant = Setup { handling: Handling { soft_drop: 0, ..Handling::default() }, ..puzzle.setup() };
        let [mut planner, mut game] =
            [instant, puzzle.setup()].map(|setup| Game::new(setup.validate().unwrap()));
        let tally = |game: &Game, last| {
            PuzzleState::new(last, game.state().board().grey_rows(), game.state().board().stack_height())
        };
        let start = tally(&game, Clear::default());
        for (count, &placement) in (1..).zip(&puzzle.solution) {
            for key in Position::of(planner.state()).unwrap().taps(planner.state(), placement).unwrap() {
                assert_ne!(key, Action::Hold);
                planner.tap(key, 0);
                let time = game.state().time() + 50;
                game.key(key, true, time);
                game.key(key, false, time + if key == Action::SoftDrop { 700 } else { 50 });
            }
            let achieved = puzzle.theme.measure(start, tally(&game, game.state().last_lock().unwrap().clear));
            assert_eq!(achieved >= puzzle.target, count == puzzle.solution.len(), "{puzzle}");
        }
    }
}

#[test]
fn a_damaged_list_is_refused_with_its_line() {
    let sound = "dig 1 500 XXXXXX.... I,0,6,0,0";
    assert_eq!(Puzzles::parse(&format!("{sound}\r\n\r\n{sound}")).unwrap().all().len(), 2);
    assert_eq!(Puzzles::parse(""), Err(ParseError { line: 1 }));
    let cut = (1..sound.len()).map(|length| sound[..length].to_owned());
    let altered =
        [("dig", "方"), ("....", "..."), ("....", "XXXX"), (",6,", ",7,"), ("6,0", "6,9999"), ("0,0", "0,3")];
    for damaged in cut.chain(altered.map(|(from, to)| sound.replace(from, to))) {
        assert_eq!(Puzzles::parse(&format!("{sound}\n{damaged}")), Err(ParseError { line: 2 }), "{damaged}");
    }
}

#[test]
fn a_short_list_gives_a_puzzle_for_any_roll() {
    let puzzles = Puzzles::parse("dig 1 500 XXXXXX.... I,0,6,0,0").unwrap();
    assert!((0..30).all(|roll| puzzles.pick(None, 600, &[], roll) == puzzles.all().first()));
    assert_eq!(puzzles.pick(Some(Theme::Spin), 600, &[], 0), None);
}

#[test]
fn a_puzzle_is_within_reach_even_where_its_theme_has_few_and_never_comes_twice_running() {
    for &theme in Theme::ALL {
        let mut seen = Vec::new();
        for roll in 0..100 {
            let puzzle = Puzzles::bundled().pick(Some(theme), 600, &seen, roll).unwrap();
            assert!(puzzle.rating < 1000 && seen.last() != Some(&puzzle.id()), "{puzzle}");
            seen.push(puzzle.id());
        }
    }
}
