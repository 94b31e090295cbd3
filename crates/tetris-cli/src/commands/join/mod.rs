//! `fangkuai join`: seats a program that speaks the Tetris Bot Protocol in a room.

mod bot_player;
mod connection;

use std::io;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;
use tetris_core::Player;
use tetris_net::room::{FromRoom, Lobby, MAX_SEATS, MatchResult, Presence, RoomHello, RoomPhase, ToRoom};
use tetris_net::{Client, Refusal, Secret, Session, clean_program_name};

use self::bot_player::BotPlayer;
use self::connection::{Connection, RoomAddress};
use crate::failure::Failure;
use crate::output::{Output, printable};
use crate::referee::BotCommand;

/// The server holds a seat for about this long, so there is no use in trying for longer.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(60);
const RECONNECT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// A room's link, such as http://127.0.0.1:8080/?room=abcd
    address: RoomAddress,
    /// A command that speaks the Tetris Bot Protocol, such as "fangkuai tbp"
    bot: BotCommand,
    /// What the room calls it [default: the name that the bot gives]
    #[arg(long, value_parser = |typed: &str| clean_program_name(typed).ok_or(Refusal::BadName))]
    name: Option<String>,
    /// The time from one piece to the next, in which the bot thinks
    #[arg(long, value_name = "MS", default_value_t = 500, value_parser = clap::value_parser!(u32).range(100..=5000))]
    pace: u32,
    /// Leave after this many matches [default: stay]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    matches: Option<u32>,
}

struct BotClient {
    args: Args,
    output: Output,
    player: BotPlayer,
    client: Client,
    began: Instant,
    /// The record of the last match that was reported. The server may send a result twice.
    last_record: String,
    matches_played: u32,
}

fn secret() -> Result<Secret, Failure> {
    let mut secret = Secret([0; 16]);
    getrandom::fill(&mut secret.0).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(secret)
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let player = BotPlayer::new(args.bot.clone(), args.pace)?;
    let name =
        args.name.clone().or(clean_program_name(&Player::named(player.name()).name)).unwrap_or("Bot".into());
    let (token, key) = (secret()?, secret()?);
    let hello = RoomHello {
        token,
        key,
        name,
        is_program: true,
        has_plus_kicks: false,
        is_spectator: false,
        resumes: None,
    };
    let mut connection = Connection::open(&args.address, &hello).map_err(|error| {
        Failure::bad_input(format!("cannot reach a server at {}: {error}", args.address.site))
    })?;
    let client = Client::new(Session::new(hello));
    let mut bot_client = BotClient {
        args,
        output,
        player,
        client,
        began: Instant::now(),
        last_record: String::new(),
        matches_played: 0,
    };
    let outcome = bot_client.run(&mut connection);
    connection.send(&ToRoom::Leave);
    outcome
}

impl BotClient {
    fn now(&self) -> f64 {
        self.began.elapsed().as_secs_f64() * 1000.0
    }

    fn run(&mut self, connection: &mut Connection) -> Result<(), Failure> {
        while self.args.matches != Some(self.matches_played) {
            match connection.read() {
                Ok(Some(message)) => self.receive(message)?,
                Ok(None) => {}
                Err(error) => *connection = self.reconnect(&*error)?,
            }
            let now = self.now();
            if let Some(game) = self.client.game(now) {
                self.player.play(game)?;
            }
            self.client.poll(self.now()).iter().for_each(|message| connection.send(message));
        }
        Ok(())
    }

    fn reconnect(&mut self, cause: &dyn std::error::Error) -> Result<Connection, Failure> {
        self.client.session.disconnect();
        let since = Instant::now();
        while since.elapsed() < RECONNECT_TIMEOUT {
            sleep(RECONNECT_INTERVAL);
            if let Ok(connection) = Connection::open(&self.args.address, &self.client.session.hello) {
                return Ok(connection);
            }
        }
        Err(io::Error::other(format!("the connection was lost: {cause}")).into())
    }

    fn receive(&mut self, message: FromRoom) -> Result<(), Failure> {
        if matches!(message, FromRoom::Lobby(_))
            && self.client.session.lobby.is_none()
            && !self.output.wants_json()
        {
            eprintln!(
                "{} is in the room, and will play when everyone is ready.",
                printable(&self.client.session.hello.name)
            );
        }
        let is_lobby = matches!(message, FromRoom::Lobby(_));
        match &message {
            // After these refusals, the bot carries on over a new connection.
            FromRoom::Refused(
                Refusal::Silent | Refusal::Unread | Refusal::WrongToken | Refusal::Restarted,
            ) => {}
            FromRoom::Refused(refusal) if refusal.is_fatal() => return Err(io::Error::other(*refusal).into()),
            FromRoom::Finished(finished) => self.report_result(finished)?,
            _ => {}
        }
        if self.client.receive(message, self.now()) {
            self.player.reset();
        }
        if let Some(lobby) =
            self.client.session.lobby.clone().filter(|lobby| is_lobby && lobby.phase != RoomPhase::Playing)
        {
            self.get_ready(&lobby)?;
        }
        Ok(())
    }

    fn get_ready(&mut self, lobby: &Lobby) -> Result<(), Failure> {
        self.player.follow_rules(lobby.rules)?;
        let taken = lobby.seats.iter().filter(|seat| seat.presence != Presence::Gone).count();
        // A match's result arrives just after its lobby. If that match is the last, the bot must not ask for
        // a rematch.
        let is_unreported = lobby.phase == RoomPhase::Ended && self.client.session.finished.is_none();
        let is_last = is_unreported && self.args.matches == Some(self.matches_played + 1);
        match lobby.own_seat().map(|seat| &lobby.seats[seat]) {
            None if taken < MAX_SEATS && !lobby.is_rated => self.client.session.send(ToRoom::Sit(true)),
            Some(own) if !(own.is_ready || is_last && own.board.is_some()) => {
                self.client.session.send(ToRoom::Ready(true));
            }
            _ => {}
        }
        Ok(())
    }

    fn report_result(&mut self, finished: &MatchResult) -> Result<(), Failure> {
        let Some(lobby) = self.client.session.lobby.as_ref().filter(|_| finished.record != self.last_record)
        else {
            return Ok(());
        };
        let Some(board) = lobby.own().and_then(|own| own.board) else { return Ok(()) };
        self.last_record.clone_from(&finished.record);
        self.matches_played += 1;
        let link = finished.id.as_ref().map(|id| format!("{}#match={}", self.args.address.site, id.as_str()));
        let has_won = finished.winner == Some(board);
        let scores = lobby.seats.iter().map(|seat| format!("{} {}", printable(&seat.name), seat.wins));
        let scores = scores.collect::<Vec<_>>().join(", ");
        self.output.show(
            || json!({ "won": has_won, "seat": board, "link": link, "record": finished.record }),
            || {
                format!(
                    "{}: {scores}  {}\n",
                    if has_won { "Won" } else { "Not won" },
                    link.as_deref().unwrap_or("")
                )
            },
        )
    }
}
