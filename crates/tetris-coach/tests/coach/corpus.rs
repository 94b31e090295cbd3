//! The graded positions of `tests/cases/graded.txt`.

use tetris_bot::Placement;
use tetris_coach::book::Book;
use tetris_coach::review::Grade;
use tetris_coach::review::modern::try_move;
use tetris_core::modern::{Scoring, Spin, Tetromino};
use tetris_core::{Action, Game, Mode, Setup};

use crate::support::setup;

/// Returns what is wrong with the review's grade of a case, if anything is.
fn check(case: &str) -> Option<String> {
    let lines: Vec<_> = case.lines().filter(|line| !line.starts_with('#')).collect();
    let (heading, picture) = lines.split_first()?;
    let [mode, queue, expected, ref extras @ ..] = *heading.split(' ').collect::<Vec<_>>() else {
        panic!("{heading}")
    };
    let rows: Vec<_> = picture.iter().map(|row| row.replace(|cell: char| cell.is_lowercase(), ".")).collect();
    let board: Vec<_> = rows.iter().map(String::as_str).collect();
    let scoring = if extras.contains(&"league") { Scoring::LEAGUE } else { Scoring::STANDARD };
    let setup = Setup { scoring, ..setup(Mode::parse(mode).unwrap(), &board, queue) };
    let mut game = Game::new(setup.validate().unwrap());
    game.tap(Action::HardDrop, 0);

    let cells = (0..)
        .zip(picture.iter().rev())
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, cell)| ((x, y), cell)));
    let (cells, letters): (Vec<_>, Vec<_>) = cells.filter(|(_, cell)| cell.is_lowercase()).unzip();
    let piece = Tetromino::from_letter(letters[0].to_ascii_uppercase()).unwrap();
    let spin = if extras.contains(&"spin") { Spin::Full } else { Spin::None };
    let placement = Placement::on_cells(piece, cells.try_into().unwrap()).unwrap().with_spin(spin);
    let graded = try_move(game.replay(), 0, placement, &Book::default()).unwrap();
    let is_right = match expected {
        "sound" => graded.grade <= Grade::Good,
        reason => graded.grade.is_mistake() && graded.reasons.iter().any(|own| own.key() == reason),
    };
    (!is_right).then(|| format!("{case}\nlost {} to {:?}: {:?}\n", graded.loss, graded.best, graded.reasons))
}

#[test]
fn every_position_gets_its_grade() {
    let wrong: Vec<_> = include_str!("../cases/graded.txt").split("\n\n").filter_map(check).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
