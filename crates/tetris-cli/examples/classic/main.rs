//! Measures the engines and the reviews of Classic, Original and Pivot.
//! `docs/contributors/engine.md` and `docs/contributors/coach.md` have the methods.

mod misdrops;
mod stack_rabbit;

use std::error::Error;
use std::path::PathBuf;
use std::thread;
use std::time::Instant;

use clap::Parser;
use tetris_bot::classic::{Hands, Network, Player};
use tetris_coach::book::Book;
use tetris_coach::review::{Coach, Grade};
use tetris_core::{Game, Mode, Setup};

use self::stack_rabbit::StackRabbit;

const HANDS: Hands = Hands::Taps(12);
/// From level 18, these are the lines at which levels 29 and 49 begin.
const LEVEL_29: u32 = 230;
const LEVEL_49: u32 = 430;
const GAMES_GRADED: usize = 10;

#[derive(Parser)]
struct Args {
    /// A program that answers each line of its input as StackRabbit answers a request for a move
    stack_rabbit: Option<PathBuf>,
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    games: u32,
}

fn engine(reaction: u32, depth: u32) -> Player<'static> {
    Player { network: Network::tuned(), hands: HANDS, reaction, depth, stop: None }
}

fn coach() -> Coach<'static> {
    Coach { hands: Some(HANDS), ..Coach::new(Book::bundled()) }
}

/// One player's games from level 18.
struct Run {
    games: Vec<Game>,
    ms_a_piece: f64,
}

impl Run {
    fn of(count: u32, goal: u32, mut play_piece: impl FnMut(&mut Game)) -> Run {
        let start = Instant::now();
        let play = |seed| {
            let setup = Setup { level: Some(18), goal: Some(goal), ..Setup::new(Mode::Classic, seed) };
            let mut game = Game::new(setup.validate().expect("the setup is legal"));
            while game.state().is_playing() {
                play_piece(&mut game);
            }
            game
        };
        let games: Vec<_> = (1..=count).map(play).collect();
        let pieces: u32 = games.iter().map(|game| game.state().pieces()).sum();
        Run { games, ms_a_piece: start.elapsed().as_secs_f64() * 1000.0 / f64::from(pieces) }
    }

    fn mean(&self, measure: impl Fn(&Game) -> f64) -> f64 {
        self.games.iter().map(measure).sum::<f64>() / self.games.len() as f64
    }

    fn score(&self) -> f64 {
        self.mean(|game| game.state().score() as f64)
    }

    fn print(&self, name: &str) {
        let score = self.score();
        let error = (self.mean(|game| (game.state().score() as f64 - score).powi(2))
            / self.games.len() as f64)
            .sqrt();
        let short = self.games.iter().filter(|game| game.state().lines() < LEVEL_29).count();
        println!(
            "{name}: {score:.0} ± {error:.0}, {:.1} ms a piece; {short} of {} games ended before level 29",
            self.ms_a_piece,
            self.games.len()
        );
    }
}

fn print_mistakes(name: &str, grades: &[Grade]) {
    let mistakes = grades.iter().filter(|grade| grade.is_mistake()).count();
    println!(
        "{name}: {:.1}% of {} are graded mistake or blunder",
        100.0 * mistakes as f64 / grades.len() as f64,
        grades.len()
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let Args { stack_rabbit, games } = Args::parse();
    let mut program = stack_rabbit.as_deref().map(StackRabbit::start).transpose()?;
    let (own, peer) = thread::scope(|scope| {
        let peer = program
            .as_mut()
            .map(|program| scope.spawn(|| Run::of(games, LEVEL_29, |game| program.play_piece(game))));
        (
            Run::of(games, LEVEL_29, |game| engine(0, 3).play_piece(game)),
            peer.map(|peer| peer.join().expect("StackRabbit answers")),
        )
    });
    own.print("Fangkuai, to 230 lines");
    if let Some((peer, program)) = peer.zip(program) {
        peer.print("StackRabbit, to 230 lines");
        println!("  {} of its moves could not be made", program.impossible);
        println!(
            "Fangkuai has {:.3} times its score, in {:.2} times its time",
            own.score() / peer.score(),
            own.ms_a_piece / peer.ms_a_piece
        );
        let reviews =
            peer.games.iter().take(GAMES_GRADED).flat_map(|game| coach().review(game.replay().clone()));
        let grades: Vec<_> =
            reviews.flat_map(|review| review.without_solutions().map(|graded| graded.grade)).collect();
        print_mistakes("StackRabbit's moves", &grades);
    }
    for mode in [Mode::Classic, Mode::Original, Mode::Pivot] {
        let grades: Vec<_> = (1..=games).flat_map(|seed| misdrops::grades(mode, seed)).collect();
        print_mistakes(&format!("Misdrops in {}", mode.name()), &grades);
    }
    Run::of(games, LEVEL_49, |game| engine(350, 3).play_piece(game))
        .print("Fangkuai with 350 ms of reaction, to level 49");
    Ok(())
}
