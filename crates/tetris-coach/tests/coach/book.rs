//! The opener book: every entry can be played with keys, and the build rates are the published ones.

use tetris_bot::{Moves, Placement, Position};
use tetris_coach::book::{self, Book, ParseError, ParseErrorKind, Progress};
use tetris_coach::review::Review;
use tetris_core::modern::Spin;
use tetris_core::{Game, Mode, Setup};

use crate::trials;

/// The moves of a whole variation, in some order.
fn some_order(at: &Progress, dead_ends: &mut Vec<Progress>) -> Option<Vec<Placement>> {
    if at.stage().is_none() {
        return Some(Vec::new());
    }
    if dead_ends.contains(at) {
        return None;
    }
    dead_ends.push(at.clone());
    at.remaining().into_iter().find_map(|target| {
        let ways = Moves::default().placements(&at.board(), target.piece()).into_iter();
        let way = ways.filter(|way| way.with_spin(Spin::None) == target).max_by_key(|way| way.spin())?;
        Some([vec![way], some_order(&at.after(way)?, dead_ends)?].concat())
    })
}

fn play(moves: &[Placement], mode: Mode) -> Game {
    let queue = moves.iter().map(|placement| placement.piece().letter()).collect();
    let mut game = Game::new(Setup { queue, ..Setup::new(mode, 1) }.validate().unwrap());
    for &placement in moves {
        let taps = Position::of(game.state())
            .unwrap()
            .taps(game.state(), placement)
            .expect("keys can make the move");
        taps.into_iter().for_each(|tap| game.tap(tap, 0));
        let lock = game.state().last_lock().unwrap();
        assert_eq!(Placement::from_piece(&lock.piece, lock.clear.spin), Some(placement));
    }
    game
}

#[test]
fn every_variation_and_its_mirror_is_played_with_keys_and_read_back_whole() {
    for opener in Book::bundled().openers() {
        for (index, start) in opener.starts().enumerate() {
            let moves = some_order(&start, &mut Vec::new())
                .unwrap_or_else(|| panic!("{} {index}: {start:?}", opener.name()));
            play(&moves, Mode::Versus);
            assert_eq!(
                Book::bundled().identify(&moves).unwrap().moves,
                moves.len(),
                "{} {index}",
                opener.name()
            );
        }
    }
}

#[test]
fn every_diagram_follows_another() {
    let text = include_str!("../../data/openers.txt");
    for (entry, opener) in text.split("\nopener ").skip(1).zip(Book::bundled().openers()) {
        let mut stages = Vec::new();
        for mut at in opener.starts().filter(|start| !start.is_mirrored()) {
            for placement in some_order(&at, &mut Vec::new()).unwrap() {
                stages.extend(at.is_between_stages().then(|| format!("{:?}", at.board())));
                at = at.after(placement).unwrap();
            }
        }
        for diagram in entry.split("\n\n").filter(|block| block.contains('X')) {
            let rows = diagram.lines().filter(|line| !line.starts_with('#'));
            let base: Vec<_> = rows
                .map(|row| row.replace(|cell| cell != 'X', "."))
                .skip_while(|row| !row.contains('X'))
                .collect();
            assert!(stages.contains(&base.join("/")), "{}:\n{diagram}", opener.name());
        }
    }
}

#[test]
fn the_books_build_rates_are_what_counting_gives() {
    for opener in Book::bundled().openers() {
        assert_eq!(book::bags_that_build(&opener.first_stages()), opener.bags(), "{}", opener.name());
    }
}

/// From Ivan's Comprehensive Opener Database, with the mirror and without.
#[test]
fn build_rates_are_the_published_ones() {
    let every_form = [
        ("TKI", 3560, 3318),
        ("DT Cannon", 4704, 4102),
        ("MKO", 2184, 2184),
        ("Albatross", 3612, 2324),
        ("Hachispin", 3416, 2184),
        ("Mountainous Stacking", 2688, 1680),
        ("Mountainous Stacking 3", 4368, 3360),
        ("SDPC", 3780, 3360),
        ("Stickspin", 3780, 3360),
        ("Pancake", 4480, 3976),
        ("Grace System", 3472, 3472),
        ("Mr. T-Spin's STD", 2884, 2184),
        ("Pelican", 2940, 1624),
        ("Number One", 1436, 848),
    ];
    // These are published for the form that keeps a piece in hold.
    let six_pieces = [
        ("Mountainous Stacking 2", 5040, 3360),
        ("Honey Cup", 2688, 1680),
        ("Stray Cannon", 4536, 3780),
        ("Gamushiro", 5040, 3360),
    ];
    for (rates, most_pieces) in [(&every_form[..], 7), (&six_pieces[..], 6)] {
        for &(name, both, one_side) in rates {
            let mut starts = Book::bundled().opener(name).unwrap().first_stages();
            starts.retain(|start| start.remaining().len() <= most_pieces);
            let plain: Vec<_> = starts.iter().filter(|start| !start.is_mirrored()).cloned().collect();
            assert_eq!(
                (book::bags_that_build(&starts), book::bags_that_build(&plain)),
                (both, one_side),
                "{name}"
            );
        }
    }
}

#[test]
fn a_textbook_opener_is_named_and_never_faulted_in_any_mode() {
    for name in ["DT Cannon", "Albatross", "Mountainous Stacking", "Stickspin"] {
        // The pieces come from real bags. A queue that is made to fit the opener may offer a perfect clear as well.
        let game = trials::textbook_games(Book::bundled().opener(name).unwrap()).next().unwrap();
        let grades: Vec<_> = Review::new(game, &Book::default())
            .unwrap()
            .without_solutions()
            .map(|graded| graded.grade)
            .collect();
        assert!(!grades.iter().any(|grade| grade.is_mistake()), "{name}: {grades:?}");
    }
}

const TKI: &str = "opener TKI\nbuilds 3560\n\nL..ZZ.S...\nLTTTZZSSOO\nLLTIIIISOO\n";

#[test]
fn line_endings_change_nothing() {
    assert_eq!(Book::parse(&TKI.replace('\n', "\r\n")).unwrap(), Book::parse(TKI).unwrap());
}

#[test]
fn a_damaged_book_is_refused_with_its_line() {
    // This stage leaves the board as it found it, so each copy of it can follow any that comes before.
    let (first, stage) = ("\nIIII......\n", "\nJJJJLLLLOO\nSSSSZZZZOO\nXXXX......\n");
    let [many_ways, many_pieces] =
        [12, 1000].map(|copies| format!("opener A\n{first}{}", stage.repeat(copies)));
    for (text, line, kind) in [
        (String::new(), 1, ParseErrorKind::NoOpener),
        ("<!doctype html>".into(), 1, ParseErrorKind::NoOpener),
        (TKI.replace("3560", "5041"), 2, ParseErrorKind::UnknownLine),
        (format!("{TKI}\nL..ZZ"), 8, ParseErrorKind::UnknownLine),
        (format!("{TKI}\n方块....\n"), 8, ParseErrorKind::UnknownLine),
        (TKI.replace("L..ZZ", "...ZZ"), 4, ParseErrorKind::BadDiagram),
        (format!("{TKI}\nXXXX......\n"), 8, ParseErrorKind::BadDiagram),
        (format!("{TKI}{}", "X.........\n".repeat(40)), 4, ParseErrorKind::BadDiagram),
        (format!("{TKI}opener Empty\n"), 7, ParseErrorKind::NoFirstStage),
        (many_ways, 1, ParseErrorKind::TooLarge),
        (many_pieces, 1, ParseErrorKind::TooLarge),
    ] {
        assert_eq!(Book::parse(&text), Err(ParseError { line, kind }), "{text}");
    }
}

#[test]
fn a_book_that_is_cut_or_altered_anywhere_is_refused_or_can_be_used() {
    let text: String =
        include_str!("../../data/openers.txt").lines().take(70).flat_map(|line| [line, "\n"]).collect();
    let moves = some_order(&Book::bundled().openers()[0].starts().next().unwrap(), &mut Vec::new()).unwrap();
    for at in 0..text.len() - 1 {
        let (before, after) = (&text[..at], &text[at..]);
        let swapped = format!("{before}{}{}{}", &after[1..2], &after[..1], &after[2..]);
        for damaged in [before.to_owned(), format!("{before}X{}", &after[1..]), swapped] {
            let Ok(book) = Book::parse(&damaged) else { continue };
            book.identify(&moves);
            book.openers()[0].starts().for_each(|start| _ = start.remaining());
        }
    }
}
