//! Measures the review on people's games and on textbook openers.
//!
//! `cargo run --release -p tetris-cli --example audit -- [--only PART] [--without-book] [MATCH…]`

use std::error::Error;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use tetris_bot::{Bitboard, Placement, Position};
use tetris_coach::book::{self, Book, Opener};
use tetris_coach::review::{self, Grade, Reason, Review};
use tetris_core::modern::{Spin, Tetromino};
use tetris_core::{Game, MatchRecord, Mode, Playback, Replay, Setup};

/// An opener has reached its T-spin if one comes within three bags.
const OPENING: usize = 21;
const GAMES_AN_OPENER: usize = 5;
/// One of this many of people's moves is shifted.
const SHIFT_EVERY: usize = 5;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Rates,
    Textbook,
    Openers,
    Shifts,
    Games,
}

#[derive(Parser)]
struct Args {
    /// TETR.IO matches
    matches: Vec<PathBuf>,
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// Judge every opener as one that is in no book
    #[arg(long)]
    without_book: bool,
}

#[derive(Default)]
struct Share(u32, u32);

impl Share {
    fn count(&mut self, is_so: bool) {
        *self = Share(self.0 + u32::from(is_so), self.1 + 1);
    }

    fn print(&self, what: &str) {
        println!(
            "{:5.1}%  {what} ({} of {})",
            100.0 * f64::from(self.0) / f64::from(self.1.max(1)),
            self.0,
            self.1
        );
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let read = |path| Ok(tetris_import::import(&std::fs::read(path)?)?.record);
    let matches = args.matches.iter().map(read).collect::<Result<Vec<_>, Box<dyn Error>>>()?;
    let games: Vec<_> = matches.iter().flat_map(MatchRecord::rounds).flat_map(|round| &round.games).collect();
    for part in if args.only.is_empty() { Part::value_variants() } else { &args.only } {
        match part {
            Part::Rates => rates(),
            Part::Textbook => textbook(&args),
            Part::Openers => openers(&args, &games),
            Part::Shifts => shifts(&games),
            Part::Games => whole_games(&args, &matches),
        }
    }
    Ok(())
}

fn review_of(args: &Args, game: &Replay) -> Review {
    let book = if args.without_book { &Book::default() } else { Book::bundled() };
    Review::new(game.clone(), book).expect("the game is a modern one").without_solutions()
}

fn rates() {
    for opener in Book::bundled().openers() {
        Share(book::bags_that_build(&opener.first_stages()), Opener::BAGS).print(opener.name());
    }
}

/// The longest that these pieces allow of one variation, if that is more than its first stage.
fn play_opener(opener: &Opener, seed: u32) -> Option<Replay> {
    let fresh = Game::new(Setup::new(Mode::Versus, seed).validate().ok()?);
    let play = |mut progress: book::Progress| {
        let mut game = fresh.clone();
        while progress.stage().is_some() {
            let known = game.state().practice_setup()?;
            let queue: Vec<_> = known.queue.chars().filter_map(Tetromino::from_letter).collect();
            for placement in progress.finish_stage(Position::of(game.state())?.hold, &queue)? {
                let time = game.state().time() + 400;
                game.tick(time);
                Position::of(game.state())?
                    .taps(game.state(), placement)?
                    .into_iter()
                    .for_each(|tap| game.tap(tap, time));
                progress = progress.after(placement)?;
            }
        }
        Some(game.replay().clone()).filter(|_| game.state().lines() > 0)
    };
    opener.starts().filter_map(play).max_by_key(Replay::end)
}

fn textbook(args: &Args) {
    let mut all = Share::default();
    for opener in Book::bundled().openers() {
        for game in (0..200).filter_map(|seed| play_opener(opener, seed)).take(GAMES_AN_OPENER) {
            all.count(review_of(args, &game).any(|graded| graded.grade.is_mistake()));
        }
    }
    all.print("textbook openers with a mistake or a blunder");
}

fn openers(args: &Args, games: &[&Replay]) {
    let (mut mistakes, mut named) = (Share::default(), Share::default());
    for game in games {
        let mut playback = Playback::new((*game).clone());
        let clears = std::iter::from_fn(|| {
            playback.next_lock().then(|| playback.state().last_lock().map(|lock| lock.clear))?
        });
        let Some(spin) = clears.take(OPENING).position(|clear| clear.spin == Spin::Full && clear.lines > 0)
        else {
            continue;
        };
        let review = review_of(args, game);
        named.count(review.opening().is_some());
        review.take(spin + 1).for_each(|graded| mistakes.count(graded.grade.is_mistake()));
    }
    mistakes.print("people's moves, in openers that reached their T-spin, graded mistake or blunder");
    named.print("of those openers are named");
}

fn holes_after(board: &Bitboard, placement: Placement) -> u32 {
    let mut after = *board;
    after.place(placement);
    let step = |(above, cells): (u16, u32), row: &u16| (above | row, cells + (above & !row).count_ones());
    after.rows().iter().rev().fold((0, 0), step).1
}

/// The piece dropped one column to a side, if it covers more cells there.
fn shifted(view: &Position, played: Placement) -> Option<Placement> {
    let board = &view.board;
    let is_beside = |other: &Placement| {
        (other.piece(), other.orientation(), other.spin())
            == (played.piece(), played.orientation(), Spin::None)
            && other.x().abs_diff(played.x()) == 1
    };
    let drops = view.placements().into_iter().filter(is_beside);
    let covers = |other: &Placement| holes_after(board, *other) > holes_after(board, played);
    let tops = [-1, 1].map(|side| {
        drops
            .clone()
            .filter(|other| other.x() as isize - played.x() as isize == side)
            .max_by_key(|other| other.y())
    });
    tops.into_iter().flatten().find(covers)
}

fn shifts(games: &[&Replay]) {
    let mut found = Share::default();
    for game in games {
        let mut playback = Playback::new((*game).clone());
        let mut turns = Vec::new();
        while let Some(view) = Position::of(playback.state()).filter(|_| playback.next_lock()) {
            let lock = playback.state().last_lock().expect("a piece has locked");
            turns.extend(Placement::from_piece(&lock.piece, lock.clear.spin).map(|played| (view, played)));
        }
        for (index, (view, played)) in (0..).zip(&turns).step_by(SHIFT_EVERY) {
            if let Some(graded) =
                shifted(view, *played).and_then(|other| review::try_move(game, index, other, Book::bundled()))
            {
                found.count(graded.grade.is_mistake());
            }
        }
    }
    found.print("people's moves, shifted one column onto a hole, graded mistake or blunder");
}

fn whole_games(args: &Args, matches: &[MatchRecord]) {
    let [mut mistakes, mut vague, mut by_outcome, mut excused, mut winners] =
        [(); 5].map(|()| Share::default());
    for round in matches.iter().flat_map(MatchRecord::rounds) {
        let mut accuracies = Vec::new();
        for game in &round.games {
            let mut review = review_of(args, game);
            for graded in review.by_ref() {
                mistakes.count(graded.grade.is_mistake());
                excused.count(graded.plan.is_some());
                if graded.grade >= Grade::Inaccuracy {
                    by_outcome.count(graded.reasons == [Reason::WorseFit]);
                    vague.count(graded.reasons == [Reason::WorseFit] && graded.gaps.is_empty());
                }
            }
            accuracies.push(review.summary().accuracy());
        }
        if let (Some(winner), [first, second]) = (round.winner, &accuracies[..]) {
            winners.count(if winner == 0 { first > second } else { second > first });
        }
    }
    mistakes.print("people's moves graded mistake or blunder");
    excused.print("people's moves whose loss a plan lowered");
    by_outcome.print("faulted moves whose only reason is what the two lines come to");
    vague.print("faulted moves with no concrete reason");
    winners.print("rounds whose winner has the higher accuracy");
}
