//! `fangkuai tbp`: the bot, speaking the Tetris Bot Protocol.

use std::{
    io::{self, Write},
    iter,
    sync::mpsc::TryRecvError,
    time::Instant,
};

use serde_json::json;
use tetris_bot::{MAX_NODES, Network, Position, Search, Weights};
use tetris_core::{Setup, modern::Scoring};

use crate::{
    failure::Failure,
    output::printable,
    tbp::{BotMessage, FrontendMessage, MAX_LINE_BYTES, Move, TextLine, lines_of},
};

/// The bot looks at its input after this many nodes, which take a small fraction of a millisecond.
const NODES_A_SLICE: u32 = 1000;
/// The bot searches at least this many nodes before it suggests a move, however soon it is asked.
const MIN_NODES: u32 = 10_000;
/// Garbage comes as a new `start`. After this many moves without one, the bot stops expecting it.
const NO_GARBAGE_AFTER: u32 = 40;

#[derive(clap::Args)]
pub struct Args {
    /// Search this many positions a move, however much time there is, so that games repeat exactly
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_NODES)))]
    nodes: Option<u32>,
    /// Play with a network that `fangkuai tune` wrote
    #[arg(long, value_name = "FILE", value_parser = super::tune::read_network)]
    network: Option<Network>,
    /// Value positions as under this scoring, whichever is played by: standard or league
    #[arg(long, value_name = "SCORING", value_parser = Scoring::parse)]
    weights: Option<Scoring>,
    /// Play by this scoring, whichever the frontend names: standard or league
    #[arg(long, value_parser = Scoring::parse)]
    scoring: Option<Scoring>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    send(&BotMessage::Info {
        name: "Fangkuai".into(),
        version: env!("CARGO_PKG_VERSION").into(),
        author: "The Fangkuai project".into(),
        features: vec!["randomizer".into(), "move_info".into()],
    })?;
    let lines = lines_of(io::stdin());
    let mut bot = Bot {
        args: &args,
        scoring: args.scoring.unwrap_or_default(),
        position: None,
        moves_played: 0,
        search: None,
    };
    loop {
        let line = match lines.try_recv() {
            Ok(line) => Some(line),
            Err(TryRecvError::Empty) if bot.ponder() => continue,
            Err(_) => lines.recv().ok(),
        };
        let answer = match line.map(parse) {
            None | Some(Ok(FrontendMessage::Quit)) => return Ok(()),
            Some(message) => message.and_then(|message| bot.take(message)),
        };
        match answer {
            Ok(Some(answer)) => send(&answer)?,
            Ok(None) => {}
            Err(cause) => {
                let cause: String = cause.chars().take(200).collect();
                _ = writeln!(io::stderr(), "fangkuai: ignored a line: {}", printable(&cause));
            }
        }
    }
}

fn parse(line: TextLine) -> Result<FrontendMessage, String> {
    match line {
        TextLine::Text(text) => serde_json::from_str(&text).map_err(|error| error.to_string()),
        TextLine::TooLong => Err(format!("it is longer than {MAX_LINE_BYTES} bytes")),
    }
}

fn send(message: &BotMessage) -> io::Result<()> {
    writeln!(io::stdout(), "{}", json!(message))
}

struct Bot<'a> {
    args: &'a Args,
    scoring: Scoring,
    /// The bot has a position from a `start` message until the next `stop`.
    position: Option<Position>,
    moves_played: u32,
    /// The search of `position`, and when it began. A search starts when it is first needed.
    search: Option<(Search<'a>, Instant)>,
}

impl<'a> Bot<'a> {
    /// Handles a message, and returns the answer if there is one. A message that is refused changes nothing.
    fn take(&mut self, message: FrontendMessage) -> Result<Option<BotMessage>, String> {
        const STOPPED: &str = "it must come between start and stop";
        match message {
            FrontendMessage::Rules { scoring, .. } => {
                let named = scoring.as_str().map_or(Ok(Scoring::STANDARD), Scoring::parse);
                let Some(scoring) = self.args.scoring.or(named.ok()) else {
                    return Ok(Some(BotMessage::Error { reason: "unsupported_rules".into() }));
                };
                self.scoring = scoring;
                return Ok(Some(BotMessage::Ready));
            }
            FrontendMessage::Suggest => return Ok(Some(self.suggest().ok_or(STOPPED)?)),
            FrontendMessage::Quit | FrontendMessage::Unknown => return Ok(None),
            FrontendMessage::Start(start) => {
                (self.position, self.moves_played) = (Some(start.position(self.scoring)?), 0)
            }
            FrontendMessage::Stop => self.position = None,
            FrontendMessage::Play { r#move } => {
                let position = self.position.as_mut().ok_or(STOPPED)?;
                let played = r#move.placement().and_then(|placement| position.play(placement));
                played.ok_or("the move's piece is not at hand, or its cells are not free")?;
                self.moves_played = self.moves_played.saturating_add(1);
            }
            FrontendMessage::NewPiece { piece } => {
                let position = self.position.as_mut().ok_or(STOPPED)?;
                if position.queue.len() >= Setup::MAX_QUEUE {
                    return Err(format!("the queue has {} pieces already", Setup::MAX_QUEUE));
                }
                position.deal(piece.0);
            }
        }
        self.search = None;
        Ok(None)
    }

    fn search(&mut self) -> Option<&mut (Search<'a>, Instant)> {
        let (position, args) = (self.position.as_ref()?, self.args);
        let network = args.network.as_ref().unwrap_or_else(|| Network::tuned());
        let scoring = args.weights.unwrap_or(position.scoring);
        let weights = if self.moves_played >= NO_GARBAGE_AFTER { Weights::ATTACK } else { Weights::VERSUS };
        Some(self.search.get_or_insert_with(|| {
            (Search::new(position, &weights).with_network(network).valuing_as(&scoring), Instant::now())
        }))
    }

    /// Thinks a little more. Returns false if there was nothing left to think about.
    fn ponder(&mut self) -> bool {
        let most = self.args.nodes.unwrap_or(MAX_NODES);
        self.search().is_some_and(|(search, _)| {
            let before = search.nodes();
            search.think(most.min(before + NODES_A_SLICE));
            search.nodes() > before
        })
    }

    fn suggest(&mut self) -> Option<BotMessage> {
        let fewest = self.args.nodes.unwrap_or(MIN_NODES);
        let (search, began) = self.search()?;
        search.think(fewest);
        let line = search.best().map(|line| line.placements).unwrap_or_default();
        let nps = (f64::from(search.nodes()) / began.elapsed().as_secs_f64().max(1e-6)).round();
        let move_info = json!({ "nodes": search.nodes(), "nps": nps, "depth": line.len() });
        // A frontend whose rules differ a little plays the first move that it allows, so several are suggested.
        let others = search.first_move_values().into_iter().map(|(placement, _)| placement);
        let ranked =
            line.first().map(|&best| iter::once(best).chain(others.filter(move |&other| other != best)));
        let moves =
            ranked.into_iter().flatten().take(8).map(|placement| json!(Move::from(placement))).collect();
        Some(BotMessage::Suggestion { moves, move_info })
    }
}
