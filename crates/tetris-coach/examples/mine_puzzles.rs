//! Finds puzzles in the bot's own games, and always the same ones. `scripts/train puzzles` runs it.

use std::collections::{HashMap, HashSet};

use oorandom::Rand32;
use tetris_bot::{Bitboard, Level, Placement, Position, Search, Weights};
use tetris_coach::puzzles::{Puzzle, PuzzleState, Theme};
use tetris_core::modern::{Clear, Spin, Tetromino};
use tetris_core::{Game, Handling, Mode, Setup, State};

const GAMES: u32 = 3000;
/// How many a theme may have of one move, of two, and so on.
const QUOTAS: [usize; 5] = [40, 85, 90, 65, 45];
/// A stack of this height is in danger.
const HIGH: usize = 15;

fn main() {
    let (mut counts, mut boards) = (HashMap::new(), HashSet::new());
    for seed in 0..GAMES {
        let game = bot_game(seed);
        // The positions of one game are much alike, so it gives at most one puzzle of a theme.
        for &theme in Theme::ALL {
            let spans = (1..=QUOTAS.len()).rev().flat_map(|moves| game.windows(moves));
            let mut wanted =
                spans.filter(|span| counts.get(&(theme, span.len())).unwrap_or(&0) < &QUOTAS[span.len() - 1]);
            if let Some(puzzle) =
                wanted.find_map(|span| mine(theme, span).filter(|it| boards.insert(it.rows.clone())))
            {
                *counts.entry((theme, puzzle.solution.len())).or_insert(0) += 1;
                println!("{puzzle}");
            }
        }
    }
}

/// Each position and the move made there. One game in eight is long, and under garbage; the rest are openings.
fn bot_game(seed: u32) -> Vec<(State, Placement)> {
    let (mut random, is_long) = (Rand32::new(seed.into()), seed.is_multiple_of(8));
    let mut game = Game::new(Setup::new(Mode::Versus, seed).validate().expect("the defaults are valid"));
    let mut turns = Vec::new();
    while game.state().is_playing() && turns.len() < if is_long { 120 } else { 10 } {
        let time = game.state().time() + 400;
        if is_long && random.rand_range(0..100) < 24 {
            _ = game.receive(random.rand_range(1..6), random.rand_range(0..10), time - 400);
        }
        game.tick(time);
        let before = game.state().clone();
        Level::ALL[4].plan(&before, seed).into_iter().for_each(|tap| game.tap(tap, time));
        let lock = game.state().last_lock().filter(|lock| lock.time == time);
        let Some(played) = lock.and_then(|lock| Placement::from_piece(&lock.piece, lock.clear.spin)) else {
            break;
        };
        turns.push((before, played));
    }
    turns
}

fn tally(position: &Position, last: Clear) -> PuzzleState {
    PuzzleState::new(last, position.grey_rows, position.board.height())
}

/// The puzzle whose pieces are those that the bot played from a position, if it has exactly one best answer.
fn mine(theme: Theme, span: &[(State, Placement)]) -> Option<Puzzle> {
    let (board, moves) = (span[0].0.board(), span.len() as u32);
    let pieces = span.iter().map(|(_, played)| played.piece());
    let start = Position { grey_rows: board.grey_rows(), ..Position::new(board.into(), pieces) };
    let (mut end, mut last) = (start.clone(), Clear::default());
    let has_bots_line =
        span.iter().all(|&(_, played)| end.play(played).inspect(|clear| last = *clear).is_some());
    let bots =
        if has_bots_line { theme.measure(tally(&start, Clear::default()), tally(&end, last)) } else { 0 };
    let cells = board.masks().iter().map(|row| row.count_ones()).sum::<u32>() + 4 * moves;
    let least = match theme {
        _ if !(1..=HIGH + 3).contains(&board.stack_height()) => return None,
        Theme::Spin if moves <= 4 && bots >= 2 && span[span.len() - 1].1.piece() == Tetromino::T => bots,
        Theme::Dig if moves <= 4 && bots >= moves.min(3) => bots,
        Theme::Survive if moves <= 4 && board.stack_height() >= HIGH && bots > moves.min(3) => bots,
        Theme::Combo if moves >= 2 && bots == moves => bots,
        Theme::PerfectClear if cells.is_multiple_of(10) && cells <= 50 => 1,
        _ => return None,
    };
    let ceiling = if theme == Theme::PerfectClear { cells as usize / 10 } else { HIGH + 5 };
    let mut miner =
        Miner { theme, least, start: tally(&start, Clear::default()), line: Vec::new(), found: Vec::new() };
    miner.search(&start, Clear::default(), ceiling);
    let [(target, solution)] = <[_; 1]>::try_from(miner.found).ok()?;
    let puzzle = Puzzle { theme, target, rating: rate(&start, &solution), rows: board.rows(), solution };
    (puzzle.solution.len() == span.len() && is_within_reach(&puzzle)).then_some(puzzle)
}

/// Tries every line, until it has found two that do as well as is asked.
struct Miner {
    theme: Theme,
    least: u32,
    start: PuzzleState,
    line: Vec<Placement>,
    found: Vec<(u32, Vec<Placement>)>,
}

impl Miner {
    fn search(&mut self, position: &Position, last: Clear, ceiling: usize) {
        let achieved = self.theme.measure(self.start, tally(position, last));
        let cells = |line: &[Placement]| line.iter().map(|placement| placement.cells()).collect::<Vec<_>>();
        if achieved >= self.least && self.found.iter().all(|(_, line)| cells(line) != cells(&self.line)) {
            self.found.push((achieved, self.line.clone()));
        }
        let Some(&piece) = position.queue.front() else { return };
        for placement in position.moves.placements(&position.board, piece) {
            if self.found.len() > 1 {
                return;
            }
            let is_needless =
                self.theme == Theme::Spin && position.queue.len() == 1 && placement.spin() != Spin::Full;
            if is_needless || self.theme == Theme::PerfectClear && placement.top() > ceiling {
                continue;
            }
            let mut next = position.clone();
            if let Some(clear) =
                next.play(placement).filter(|clear| clear.lines > 0 || self.theme != Theme::Combo)
            {
                self.line.push(placement);
                self.search(&next, clear, ceiling.saturating_sub(clear.lines as usize));
                self.line.pop();
            }
        }
    }
}

/// Whether keys can play the solution with a soft drop that goes all the way, which is how most players use it.
fn is_within_reach(puzzle: &Puzzle) -> bool {
    let setup = Setup { handling: Handling { soft_drop: 0, ..Handling::default() }, ..puzzle.setup() };
    let mut game = Game::new(setup.validate().expect("a position of a game is valid"));
    puzzle.solution.iter().all(|&placement| {
        let taps = Position::of(game.state()).and_then(|position| position.taps(game.state(), placement));
        taps.map(|taps| taps.into_iter().for_each(|tap| game.tap(tap, 0))).is_some()
    })
}

fn is_tuck(board: &Bitboard, placement: Placement) -> bool {
    let is_covered = |(x, y): (i32, i32)| board.rows()[y as usize..].iter().any(|row| row >> x & 1 == 1);
    placement.cells().into_iter().any(is_covered)
}

/// Estimates a puzzle's difficulty. Each move adds to it, and adds more if it looks poor to a plain stacker or goes
/// under a roof.
fn rate(start: &Position, solution: &[Placement]) -> u32 {
    let (mut position, mut rating) = (Position { can_hold: false, ..start.clone() }, 350);
    for &placement in solution {
        position.can_hold = false;
        let ranked = Search::new(&position, &Weights::TIDY).first_move_values();
        let rank = ranked.iter().position(|(other, _)| other.cells() == placement.cells()).unwrap_or(0);
        rating += 170 + 70 * (rank + 1).ilog2() + if is_tuck(&position.board, placement) { 130 } else { 0 };
        position.play(placement);
    }
    rating
}
