//! `fangkuai event`: makes an arena or a knockout on a server.

use std::io;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ValueEnum, value_parser};
use serde_json::json;
use tetris_net::event::{EventKind, EventSettings, NewEvent};
use tetris_net::matchmaking::{self, FromMatchmaker, MatchmakerHello, ToMatchmaker};
use tetris_net::{EventCode, GameType, Refusal, RoomRules, clean_title};

use crate::failure::Failure;
use crate::online::{Connection, Incoming, Site, new_secret};
use crate::output::Output;

const USUAL_MINUTES: u16 = 30;
const WAIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Arena,
    Knockout,
}

#[derive(clap::Args)]
pub struct Args {
    /// A server's address, such as http://127.0.0.1:8080/
    address: Site,
    #[arg(long, ignore_case = true)]
    kind: Kind,
    /// The rounds that win a match [default: 1 in an arena, and 2 in a knockout]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=RoomRules::MAX_WINS.into()))]
    wins: Option<u8>,
    /// How long an arena lasts [default: 30]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=EventKind::MAX_MINUTES.into()))]
    minutes: Option<u16>,
    /// How long from now it starts. Its organiser can start it sooner
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u32).range(..=i64::from(NewEvent::MAX_STARTS_IN)))]
    starts_in: u32,
    /// In a knockout, a player is out only after two lost matches
    #[arg(long)]
    double: bool,
    #[arg(long, default_value = "versus", ignore_case = true, value_parser = game_parser())]
    game: GameType,
    /// The starting level of Marathon or Classic
    #[arg(long, value_name = "N")]
    level: Option<u8>,
    /// Its name [default: its kind]
    #[arg(long, value_parser = |typed: &str| clean_title(typed).ok_or(Refusal::BadTitle))]
    title: Option<String>,
}

fn game_parser() -> impl TypedValueParser<Value = GameType> {
    PossibleValuesParser::new(GameType::ALL.map(GameType::name)).try_map(|name| {
        GameType::ALL
            .into_iter()
            .find(|game| game.name().eq_ignore_ascii_case(&name))
            .ok_or(Refusal::OutOfRange)
    })
}

impl Args {
    fn settings(&self) -> Result<EventSettings, Failure> {
        let (kind, title, wins) = match (self.kind, self.double) {
            (Kind::Arena, true) => {
                return Err(Failure::bad_input("--double is for a knockout, not an arena"));
            }
            (Kind::Arena, false) => {
                (EventKind::Arena { minutes: self.minutes.unwrap_or(USUAL_MINUTES) }, "Arena", 1)
            }
            (Kind::Knockout, _) if self.minutes.is_some() => {
                return Err(Failure::bad_input("--minutes is for an arena, not a knockout"));
            }
            (Kind::Knockout, false) => (EventKind::SingleElimination, "Knockout", 2),
            (Kind::Knockout, true) => (EventKind::DoubleElimination, "Knockout", 2),
        };
        let rules = RoomRules { level: self.level, ..RoomRules::new(self.game, self.wins.unwrap_or(wins)) };
        if !rules.is_valid() {
            return Err(Failure::bad_input(format!("{} cannot start at that --level", self.game.name())));
        }
        Ok(EventSettings { title: self.title.clone().unwrap_or(title.into()), kind, rules })
    }
}

fn make(site: &Site, event: NewEvent) -> Result<EventCode, Failure> {
    let hello = MatchmakerHello { key: new_secret()? };
    let mut connection = Connection::open(site, matchmaking::PATH.into(), &hello)?;
    connection.send(&ToMatchmaker::MakeEvent(Box::new(event)));
    loop {
        match connection.read(WAIT, &hello)? {
            Incoming::Message(FromMatchmaker::EventMade(code)) => return Ok(code),
            Incoming::Message(FromMatchmaker::Refused(refusal)) => {
                return Err(io::Error::other(refusal).into());
            }
            Incoming::Message(FromMatchmaker::Ping(_)) => connection.send(&ToMatchmaker::Pong),
            Incoming::Lost => return Err(io::Error::other("the server closed the connection").into()),
            Incoming::Message(_) | Incoming::Nothing => {}
        }
    }
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let (settings, organiser) = (args.settings()?, new_secret()?);
    let code =
        make(&args.address, NewEvent { settings, starts_in: Some(args.starts_in), organiser, club: None })?;
    let (site, code) = (&args.address.url, code.as_str());
    let (link, results) = (format!("{site}?event={code}"), format!("{site}api/events/{code}"));
    let secret_link = format!("{link}#organiser={}", organiser.to_hex());
    output.show(
        || json!({ "code": code, "link": link, "results": results, "organiserLink": secret_link }),
        || {
            format!(
                "To share:           {link}\nIts results:        {results}\nFor you, in secret: {secret_link}"
            )
        },
    )
}
