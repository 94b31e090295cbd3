//! Measures the review on people's games on textbook openers and on the engine's own games.
//!
//! `cargo run --release -p tetris-cli --example audit -- [--only PART] [--without-book] [MATCH…]`

use std::error::Error;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use tetris_coach::book::{self, Book, Opener};
use tetris_coach::review::{Grade, Reason, Review};
use tetris_core::modern::Spin;
use tetris_core::{MatchRecord, Mode, Playback, Replay};

#[path = "../../tetris-coach/tests/coach/trials.rs"]
mod trials;

/// An opener has reached its T-spin if one comes within three bags.
const OPENING: usize = 21;
const GAMES_AN_OPENER: usize = 5;
/// One of this many of people's moves is shifted.
const SHIFT_EVERY: usize = 5;
const ENGINE_GAMES: u32 = 20;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Rates,
    Textbook,
    Worst,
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
            Part::Worst => worst(),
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

fn textbook(args: &Args) {
    let [mut games, mut moves] = [(); 2].map(|()| Share::default());
    for game in Book::bundled()
        .openers()
        .iter()
        .flat_map(|opener| trials::textbook_games(opener).take(GAMES_AN_OPENER))
    {
        let grades: Vec<_> = review_of(args, &game).map(|graded| graded.grade.is_mistake()).collect();
        games.count(grades.contains(&true));
        grades.into_iter().for_each(|is_mistake| moves.count(is_mistake));
    }
    games.print("textbook openers with a mistake or a blunder");
    moves.print("of their moves");
}

fn worst() {
    for mode in [Mode::Versus, Mode::Marathon, Mode::Sprint, Mode::Dig] {
        let [mut planted, mut own] = [(); 2].map(|()| Share::default());
        for graded in (0..ENGINE_GAMES).flat_map(|seed| trials::review_with_worst_moves(mode, seed)) {
            if trials::is_planted(graded.index) { &mut planted } else { &mut own }
                .count(graded.grade.is_mistake());
        }
        planted.print(&format!("worst placements in {}, graded mistake or blunder", mode.name()));
        own.print("of the engine's own moves between them");
    }
}

fn openers(args: &Args, games: &[&Replay]) {
    let (mut mistakes, mut named) = (Share::default(), Share::default());
    for game in games {
        let mut playback = Playback::new((*game).clone());
        let clears = std::iter::from_fn(|| playback.place_next().map(|lock| lock.clear));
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

fn shifts(games: &[&Replay]) {
    let mut found = Share::default();
    games
        .iter()
        .flat_map(|game| trials::shifted_moves(game, SHIFT_EVERY))
        .for_each(|graded| found.count(graded.grade.is_mistake()));
    found.print("people's moves, shifted one column onto a hole, graded mistake or blunder");
}

fn whole_games(args: &Args, matches: &[MatchRecord]) {
    let [mut faults, mut mistakes, mut causeless, mut no_better, mut behind, mut winners] =
        [(); 6].map(|()| Share::default());
    for round in matches.iter().flat_map(MatchRecord::rounds) {
        let mut accuracies = Vec::new();
        for game in &round.games {
            let mut review = review_of(args, game);
            for graded in review.by_ref() {
                faults.count(graded.grade >= Grade::Inaccuracy);
                mistakes.count(graded.grade.is_mistake());
                if graded.grade >= Grade::Inaccuracy {
                    no_better.count(graded.gaps.is_empty());
                    let [played, best] = graded.continuations.each_ref().map(|line| line.outcome);
                    behind
                        .count(!played.topped_out && best.attack + best.ready < played.attack + played.ready);
                }
                if graded.grade.is_mistake() {
                    causeless.count(graded.reasons == [Reason::WorseFit]);
                }
            }
            accuracies.push(review.summary().accuracy());
        }
        if let (Some(winner), [first, second]) = (round.winner(), &accuracies[..]) {
            winners.count(if winner == 0 { first > second } else { second > first });
        }
    }
    faults.print("people's moves that are faulted");
    mistakes.print("people's moves graded mistake or blunder");
    causeless.print("of those have a figure and no cause");
    no_better.print("faults whose better line is no better as shown");
    behind.print("faults whose better line has less attack, made or ready, to show for its better stack");
    winners.print("rounds whose winner has the higher accuracy");
}
