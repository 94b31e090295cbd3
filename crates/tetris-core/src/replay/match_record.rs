//! A whole match: who played, every game of every round, and who won each.

use super::bits::{Reader, Writer};
use super::envelope::{self, Label};
use super::format::{self, from_newer_build};
use super::{altered, check_limits};
use crate::{Error, Fault, Replay};

const LABEL: Label = Label { name: "fm", parameter: "m=", newest: 1 };

/// A player and a round each end with tagged fields, so that they can grow.
const END: u32 = 0;
const BOT_LEVEL: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// This is empty for a player who gave no name.
    pub name: String,
    /// The bot's level, if this player is our bot.
    pub bot: Option<u32>,
}

impl Player {
    /// The longest name, in characters.
    pub const MAX_NAME: usize = 40;

    /// Makes a player with this name. A long name is cut, and control characters are left out.
    pub fn named(name: &str) -> Player {
        let is_shown = |&symbol: &char| {
            // Bidirectional controls are left out too, since they could reverse the text that follows the name.
            !symbol.is_control() && !matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        };
        let name: String = name.trim().chars().filter(is_shown).take(Player::MAX_NAME).collect();
        Player { name: name.trim().to_owned(), bot: None }
    }

    pub fn bot(level: u32) -> Player {
        Player { name: String::new(), bot: Some(level) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// There is a game for each player, in their order and on one clock, or none at all if only the result is known.
    pub games: Vec<Replay>,
    /// The winner's index in the list of players, or `None` if nobody won.
    pub winner: Option<usize>,
}

impl Round {
    pub fn new(games: Vec<Replay>, winner: Option<usize>) -> Round {
        Round { games, winner }
    }
}

/// A whole match. At least one of its rounds has games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchRecord {
    players: Vec<Player>,
    rounds: Vec<Round>,
}

impl MatchRecord {
    pub const MAX_PLAYERS: usize = 8;
    pub const MAX_ROUNDS: usize = 1000;

    pub fn new(mut players: Vec<Player>, rounds: Vec<Round>) -> Result<MatchRecord, Error> {
        let wrong_count = |field, least, most| Err(Error::new(Fault::WrongCount, &[&field, &least, &most]));
        let seats = players.len();
        if !(1..=MatchRecord::MAX_PLAYERS).contains(&seats) {
            return wrong_count("players", 1, MatchRecord::MAX_PLAYERS);
        }
        if rounds.len() > MatchRecord::MAX_ROUNDS || rounds.iter().all(|round| round.games.is_empty()) {
            return wrong_count("rounds", 1, MatchRecord::MAX_ROUNDS);
        }
        if rounds.iter().any(|round| ![0, seats].contains(&round.games.len())) {
            return wrong_count("games", seats, seats);
        }
        if rounds.iter().any(|round| round.winner.is_some_and(|winner| winner >= seats)) {
            return Err(Error::new(Fault::OutOfRange, &[&"winner", &0, &(seats - 1)]));
        }
        for player in &mut players {
            *player = Player { bot: player.bot.map(|level| level.min(99)), ..Player::named(&player.name) };
        }
        Ok(MatchRecord { players, rounds })
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    /// Counts the rounds that each player won.
    pub fn wins(&self) -> Vec<usize> {
        let wins = |seat| self.rounds.iter().filter(|round| round.winner == Some(seat)).count();
        (0..self.players.len()).map(wins).collect()
    }

    /// Writes the match as one string of `A–Z a–z 0–9 - _`. It fails only for a match past the limits of a replay.
    pub fn encode(&self) -> Result<String, Error> {
        let mut out = Writer::default();
        out.number(self.players.len() as u32);
        self.players.iter().for_each(|player| write_player(&mut out, player));
        out.number(self.rounds.len() as u32);
        let mut events = 0;
        for round in &self.rounds {
            out.optional(round.winner.map(|winner| winner as u32));
            out.flag(!round.games.is_empty());
            for game in &round.games {
                events += game.inputs().len();
                check_limits(events, game.end().into())?;
                out.number(format::version(game));
                format::write(&mut out, game);
            }
            out.number(END);
        }
        let text = envelope::seal(&LABEL, 1, &out.bytes);
        if text.len() > Replay::MAX_CHARS { Err(envelope::too_long()) } else { Ok(text) }
    }

    /// Reads a match, with any white space in it and any address or message around it.
    /// Text that has none gets [`Fault::NotAReplay`].
    pub fn decode(text: &str) -> Result<MatchRecord, Error> {
        let (_, body) = envelope::open(&LABEL, text)?;
        let mut from = Reader::new(&body);
        let seats = from.count(MatchRecord::MAX_PLAYERS)?;
        let players = (0..seats).map(|_| read_player(&mut from)).collect::<Result<_, _>>()?;
        let (mut rounds, mut events) = (Vec::new(), 0);
        for _ in 0..from.count(MatchRecord::MAX_ROUNDS)? {
            let mut round = Round::new(Vec::new(), from.optional()?.map(|winner| winner as usize));
            for _ in 0..if from.flag()? { seats } else { 0 } {
                let version = from.number()?;
                let game = format::read(&mut from, version)?;
                events += game.inputs().len();
                check_limits(events, 0)?;
                round.games.push(game);
            }
            rounds.push(round);
            if from.number()? != END {
                return Err(from_newer_build());
            }
        }
        if from.is_at_last_byte() { MatchRecord::new(players, rounds) } else { Err(altered()) }
    }
}

fn write_player(out: &mut Writer, player: &Player) {
    out.number(player.name.len() as u32);
    out.octets(player.name.as_bytes());
    if let Some(level) = player.bot {
        out.number(BOT_LEVEL);
        out.number(level);
    }
    out.number(END);
}

fn read_player(from: &mut Reader) -> Result<Player, Error> {
    let length = from.count(Player::MAX_NAME * size_of::<char>())?;
    let name = (0..length).map(|_| Ok(from.fixed(8)? as u8)).collect::<Result<_, Error>>()?;
    let mut player = Player { name: String::from_utf8(name).map_err(|_| altered())?, bot: None };
    loop {
        match from.number()? {
            END => return Ok(player),
            BOT_LEVEL => player.bot = Some(from.number()?),
            _ => return Err(from_newer_build()),
        }
    }
}
