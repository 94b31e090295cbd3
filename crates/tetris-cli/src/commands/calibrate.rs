//! `fangkuai calibrate`: whether the review tells good moves from bad ones.

use oorandom::Rand32;
use serde_json::{Value, json};

use tetris_bot::{Bitboard, Evaluation, Level, Position, Search, StackWeights, Weights};
use tetris_coach::book::Book;
use tetris_coach::review::Review;
use tetris_core::{Action, Game, Mode, Param, RuleSet, State, modern::Scoring};

use crate::referee::{BotCommand, Choice, Conditions, MS_A_MOVE, Seat};
use crate::{failure::Failure, output::Output, progress};

const PIECES_A_GAME: u32 = 100;
/// A bad move is planted once in this many pieces, which leaves the bot time to mend its stack.
const PLANT_EVERY: u32 = 10;

#[derive(clap::Args)]
pub struct Args {
    /// Commands that speak the Tetris Bot Protocol, such as "fangkuai tbp"
    #[arg(value_name = "BOT")]
    bots: Vec<BotCommand>,
    /// How many games of 100 pieces each player has
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1000))]
    games: u32,
    /// The modern mode to play and review
    #[arg(long, default_value = "versus", value_parser = Mode::parse)]
    mode: Mode,
    /// Leave out the plain stacker and the levels
    #[arg(long)]
    bots_only: bool,
    #[command(flatten)]
    conditions: Conditions,
}

#[derive(Clone, Copy)]
enum Player {
    /// The bot in a seat. If bad moves are `planted` in its games, only those moves are counted.
    Bot {
        seat: usize,
        planted: bool,
    },
    /// A stand-in for a careful person, which stacks for quads, sees two next pieces and knows no spins.
    Plain,
    Level(usize),
}

#[derive(Default)]
struct Tally {
    moves: u32,
    mistakes: u32,
    /// The accuracy of each game, in tenths of a percent.
    accuracies: Vec<u32>,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    if args.conditions.scoring != Scoring::STANDARD && !args.mode.uses(Param::Scoring) {
        return Err(Failure::bad_input(format!("{} has only the standard scoring", args.mode.name())));
    }
    if args.mode.rule_set() != RuleSet::Modern {
        return Err(Failure::bad_input(format!(
            "these players know only the modern modes, and {} is not one",
            args.mode.name()
        )));
    }
    let seats = args.bots.iter().map(|bot| Seat::new(bot.clone(), &args.conditions));
    let mut calibration = Calibration { seats: seats.collect::<Result<_, _>>()?, args: &args, last: None };
    let bots = (0..calibration.seats.len())
        .flat_map(|seat| [false, true].map(|planted| Player::Bot { seat, planted }));
    let others = [Player::Plain].into_iter().chain((0..Level::ALL.len()).map(Player::Level));
    let players: Vec<_> = bots.chain(others.filter(|_| !args.bots_only)).collect();
    let bar = progress::bar(players.len() as u64 * u64::from(args.games), "games");
    let mut rows = Vec::new();
    for player in players {
        let mut tally = Tally::default();
        for number in bar.wrap_iter(0..args.games) {
            calibration.play_and_review(player, number, &mut tally)?;
        }
        rows.push((calibration.name(player), tally));
    }
    drop(bar);
    output.show(
        || rows.iter().map(|(name, tally)| tally.json(name)).collect(),
        || rows.iter().map(|(name, tally)| tally.text(name)).collect(),
    )
}

fn new_game(args: &Args, number: u32) -> Result<Game, Failure> {
    Ok(Game::new(args.conditions.config_in(args.mode, number)?))
}

struct Calibration<'a> {
    args: &'a Args,
    seats: Vec<Seat>,
    /// The bot's last move, unless another was made in its place.
    last: Option<Choice>,
}

impl Calibration<'_> {
    fn name(&self, player: Player) -> String {
        match player {
            Player::Bot { seat, planted: false } => self.seats[seat].name.clone(),
            Player::Bot { seat, planted: true } => format!("bad moves planted in {}", self.seats[seat].name),
            Player::Plain => "a plain stacker".to_owned(),
            Player::Level(index) => format!("level {}", index + 1),
        }
    }

    fn play_and_review(&mut self, player: Player, number: u32, tally: &mut Tally) -> Result<(), Failure> {
        let mut game = new_game(self.args, number)?;
        let mut counted = Vec::new();
        self.last = None;
        for piece in 1..=PIECES_A_GAME {
            game.tick(piece * MS_A_MOVE);
            if game.state().is_playing() {
                counted.push(self.play_piece(player, &mut game)?);
            }
        }
        self.seats.iter_mut().for_each(Seat::reset);
        let mut review = Review::new(game.replay().clone(), Book::bundled())?.without_solutions();
        for (graded, _) in review.by_ref().zip(counted).filter(|&(_, counts)| counts) {
            tally.moves += 1;
            tally.mistakes += u32::from(graded.grade.is_mistake());
        }
        tally.accuracies.extend(review.summary().accuracy());
        Ok(())
    }

    /// Plays one piece, and returns whether the move counts toward the tally.
    fn play_piece(&mut self, player: Player, game: &mut Game) -> Result<bool, Failure> {
        let state = game.state();
        let taps = match player {
            Player::Level(index) => Level::ALL[index].plan(state, state.config().setup().seed),
            Player::Plain => plain_move(state).unwrap_or_else(|| vec![Action::HardDrop]),
            Player::Bot { seat, planted } => {
                let is_due = planted && state.pieces() % PLANT_EVERY == PLANT_EVERY - 1;
                let Some(taps) = is_due.then(|| bad_move(state)).flatten() else {
                    return self.bot_move(seat, game).map(|()| !planted);
                };
                self.last = None;
                taps
            }
        };
        let (time, pieces) = (state.time(), state.pieces());
        for tap in taps {
            if game.state().pieces() == pieces {
                game.tap(tap, time);
            }
        }
        Ok(true)
    }

    fn bot_move(&mut self, seat: usize, game: &mut Game) -> Result<(), Failure> {
        let seat = &mut self.seats[seat];
        seat.show(game.state(), self.last.as_ref());
        self.args.conditions.let_think();
        seat.ask();
        let choice = seat
            .choice(game.state())
            .map_err(|forfeit| Failure::bad_input(format!("{} {forfeit}", seat.name)))?;
        self.last.insert(choice).play(game);
        Ok(())
    }
}

fn plain_move(state: &State) -> Option<Vec<Action>> {
    let evaluation = Evaluation::Stack(StackWeights { well: 400, ..StackWeights::TIDY });
    let weights = Weights { lines: [0, -400, -600, -600, 3000], evaluation, ..Weights::TIDY };
    let mut position = Position::of(state)?;
    position.bag = None;
    position.queue.truncate(3);
    position.taps(state, Search::new(&position, &weights).think(1000).best()?.placements[0])
}

/// Picks a move that clears nothing and covers an empty cell. It is chosen at random, with no help from the review that
/// it is meant to test.
fn bad_move(state: &State) -> Option<Vec<Action>> {
    let position = Position::of(state)?;
    let mut moves = Vec::new();
    position.pieces_at_hand().for_each(|piece| position.moves.generate(&position.board, piece, &mut moves));
    moves.retain(|&placement| {
        let mut board = position.board;
        board.place(placement) == 0 && covered(&board) > covered(&position.board)
    });
    let mut random = Rand32::new_inc(state.config().setup().seed.into(), state.pieces().into());
    position.taps(state, *moves.get(random.rand_u32() as usize % moves.len().max(1))?)
}

/// Counts the empty cells that have a filled cell somewhere above them.
fn covered(board: &Bitboard) -> u32 {
    let step = |(above, cells): (u16, u32), row: &u16| (above | row, cells + (above & !row).count_ones());
    board.rows().iter().rev().fold((0, 0), step).1
}

impl Tally {
    fn accuracy(&self) -> f64 {
        f64::from(self.accuracies.iter().sum::<u32>()) / self.accuracies.len().max(1) as f64 / 10.0
    }

    fn json(&self, name: &str) -> Value {
        json!({ "player": name, "moves": self.moves, "mistakes": self.mistakes, "accuracy": self.accuracy() })
    }

    fn text(&self, name: &str) -> String {
        let share = 100.0 * f64::from(self.mistakes) / f64::from(self.moves.max(1));
        format!(
            "{name:40}{share:5.1}% of {:4} moves are mistakes or blunders; accuracy {:.1}%\n",
            self.moves,
            self.accuracy()
        )
    }
}
