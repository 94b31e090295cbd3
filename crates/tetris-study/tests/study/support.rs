use oorandom::Rand32;
use tetris_core::modern::{Tetromino, empty_board};
use tetris_core::{Action, Board, Game, Kind, Mode, Replay, Setup};
use tetris_study::{Chapter, Garbage, Pieces, Pose, Position, Stack, Step, Study, Task};

pub fn pick<T: Copy>(random: &mut Rand32, items: &[T]) -> T {
    items[below(random, items.len())]
}

pub fn below(random: &mut Rand32, end: usize) -> usize {
    random.rand_range(0..end as u32) as usize
}

/// The cells of rows that are given from the top, with `/` between them.
fn cells(rows: &str) -> impl Iterator<Item = (i32, i32, Kind)> {
    let in_row = |(y, row): (i32, &str)| {
        Vec::from_iter(
            (0..).zip(row.chars()).filter_map(|(x, letter)| Some((x, y, Kind::from_letter(letter)?))),
        )
    };
    (0..).zip(rows.rsplit('/')).flat_map(in_row)
}

pub fn board(rows: &str) -> Board {
    let mut board = empty_board();
    cells(rows).for_each(|(x, y, kind)| board.set(x, y, Some(kind)));
    board
}

pub fn pose(rows: &str) -> Pose {
    Pose::on_cells(&Vec::from_iter(cells(rows).map(|(x, y, _)| (x, y)))).unwrap()
}

pub fn pieces(letters: &str) -> Pieces {
    Pieces { hold: None, queue: letters.chars().filter_map(Tetromino::from_letter).collect() }
}

/// A chapter of one line.
pub fn chapter(rows: &str, queue: &str, moves: &[&str]) -> Chapter {
    let mut chapter =
        Chapter::new(&Position { board: board(rows), pieces: pieces(queue), ..Position::default() });
    moves.iter().fold(0, |parent, rows| chapter.play(parent, pose(rows)));
    chapter
}

fn words(random: &mut Rand32) -> String {
    (0..below(random, 12))
        .map(|_| pick(random, &['a', ' ', '<', '&', ';', '#', '\n', '\u{1}', '方', '🙂']))
        .collect()
}

pub fn random_chapter(random: &mut Rand32) -> Chapter {
    let mut chapter = Chapter::default();
    (chapter.title, chapter.task) =
        (words(random), Some(pick(random, &Task::ALL)).filter(|_| below(random, 2) == 0));
    for _ in 0..below(random, 25) {
        let parent = chapter.steps().len() - 1 - below(random, chapter.steps().len()) / 3;
        let board = chapter.position_after(parent).board;
        let piece =
            pick(random, &Tetromino::ALL).piece(below(random, 4) as u8, 2 + below(random, 6) as i32, 36);
        let mut step = Step::of_move(Pose::of(&board.landing(&piece)).unwrap()).with_comment(words(random));
        match below(random, 8) {
            0 => step.toggle_mark((below(random, 10) as u8, below(random, 20) as u8)),
            1 => step.stack = Some(Stack::of(&self::board("SSZ......./LLLLLLLLLL"))),
            2 => step.pieces = Some(pieces("TJLSZ")),
            3 => step.garbage = Some(vec![Garbage { lines: 3, hole: below(random, 10) as u8 }]),
            4 => step.piece = None,
            _ => {}
        }
        chapter.add(parent, step);
    }
    chapter
}

pub fn random_study(random: &mut Rand32) -> Study {
    Study {
        title: words(random),
        chapters: (0..=below(random, 3)).map(|_| random_chapter(random).into()).collect(),
    }
}

/// A game in which these pieces are dropped where they appear, a second apart.
pub fn dropped(mode: Mode, queue: &str) -> Replay {
    let mut game = Game::new(Setup { queue: queue.into(), ..Setup::new(mode, 1) }.validate().unwrap());
    (1..=queue.len() as u32).for_each(|second| game.tap(Action::HardDrop, second * 1000));
    game.replay().clone()
}
