//! A whole match: who played, every game of every round, and the order in which each left the sides.

use std::cmp::Reverse;

use super::bits::{Reader, Writer};
use super::format::{self, from_newer_build};
use super::{altered, check_limits};
use crate::envelope::{self, Label};
use crate::{Error, Fault, Ranking, Replay, Side, Terms};

const LABEL: Label = Label { name: "fm", parameter: "m=", newest: 2 };
/// A match is written in the first version if it fits, so that older builds can open it.
const MAX_PLAYERS_IN_VERSION_1: usize = 8;

/// A player and a round each end with tagged fields, so that they can grow.
const END: u32 = 0;
const BOT_LEVEL: u32 = 1;
const TEAM: u32 = 2;
const HANDICAP: u32 = 3;
const PLACES: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// This is empty for a player who gave no name.
    pub name: String,
    /// The bot's level, if this player is our bot.
    pub bot: Option<u32>,
    pub terms: Terms,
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
        Player { name: name.trim().to_owned(), ..Player::default() }
    }

    pub fn bot(level: u32) -> Player {
        Player { bot: Some(level), ..Player::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// There is a game for each player, in their order and on one clock, or none at all if only the result is known.
    pub games: Vec<Replay>,
    pub ranking: Ranking,
}

impl Round {
    /// Makes a round of which only the winner's seat is known, if anyone won.
    pub fn new(games: Vec<Replay>, winner: Option<usize>) -> Round {
        Round { games, ranking: Ranking::won_by(winner.map(Side::alone)) }
    }

    /// The first seat of the side that won.
    pub fn winner(&self) -> Option<usize> {
        self.ranking.winner().map(Side::first)
    }
}

/// A whole match. At least one of its rounds has games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchRecord {
    players: Vec<Player>,
    rounds: Vec<Round>,
}

impl MatchRecord {
    pub const MAX_PLAYERS: usize = Side::MAX_SEATS;
    pub const MAX_ROUNDS: usize = 1000;

    pub fn new(mut players: Vec<Player>, mut rounds: Vec<Round>) -> Result<MatchRecord, Error> {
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
        if rounds.iter().any(|round| !round.ranking.fits(seats)) {
            return Err(Error::new(Fault::OutOfRange, &[&"winner", &0, &(seats - 1)]));
        }
        for player in &mut players {
            (player.name, player.bot) =
                (Player::named(&player.name).name, player.bot.map(|level| level.min(99)));
        }
        let sides = Side::group(players.iter().map(|player| player.terms));
        for Round { ranking, .. } in rounds.iter_mut().filter(|_| sides.len() < seats) {
            *ranking = Ranking::of_places(&sides, |seat| ranking.place(seat));
        }
        Ok(MatchRecord { players, rounds })
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    pub fn sides(&self) -> Vec<Side> {
        Side::group(self.players.iter().map(|player| player.terms))
    }

    /// Counts the rounds that each player's side won.
    pub fn wins(&self) -> Vec<usize> {
        let wins = |seat| self.rounds.iter().filter(|round| round.ranking.is_won_by(seat)).count();
        (0..self.players.len()).map(wins).collect()
    }

    /// Orders the sides by their wins, and then by the sum of their places.
    pub fn ranking(&self) -> Ranking {
        let places = |seat| self.rounds.iter().map(|round| round.ranking.place(seat)).sum::<usize>();
        let wins = self.wins();
        Ranking::by(&self.sides(), |side| (wins[side.first()], Reverse(places(side.first()))))
    }

    /// Returns the same match, with its seats rotated so that this one is first.
    pub fn with_first_seat(&self, first: usize) -> MatchRecord {
        fn rotated<T: Clone>(items: &[T], first: usize) -> Vec<T> {
            items.iter().cycle().skip(first).take(items.len()).cloned().collect()
        }
        let players = rotated(&self.players, first);
        let sides = Side::group(players.iter().map(|player| player.terms));
        let round = |Round { games, ranking }: &Round| Round {
            games: rotated(games, first),
            ranking: Ranking::of_places(&sides, |seat| ranking.place((seat + first) % players.len())),
        };
        MatchRecord { rounds: self.rounds.iter().map(round).collect(), players }
    }

    /// Takes a player's name out of the match. Their board, team and handicap stay.
    pub fn remove_name(&mut self, seat: usize) {
        if let Some(player) = self.players.get_mut(seat) {
            player.name.clear();
        }
    }

    fn version(&self) -> u32 {
        let is_plain = self.players.len() <= MAX_PLAYERS_IN_VERSION_1
            && self.players.iter().all(|player| player.terms == Terms::default())
            && self.rounds.iter().all(|round| round.ranking.is_plain());
        if is_plain { 1 } else { 2 }
    }

    /// Writes the match as one string of `A–Z a–z 0–9 - _`. It fails only for a match past the limits of a replay.
    pub fn encode(&self) -> Result<String, Error> {
        let mut out = Writer::default();
        out.number(self.players.len() as u32);
        self.players.iter().for_each(|player| write_player(&mut out, player));
        out.number(self.rounds.len() as u32);
        let mut events = 0;
        for round in &self.rounds {
            out.optional(round.winner().map(|winner| winner as u32));
            out.flag(!round.games.is_empty());
            for game in &round.games {
                events += game.inputs().len();
                check_limits(events, game.end().into())?;
                out.number(format::version(game));
                format::write(&mut out, game);
            }
            if !round.ranking.is_plain() {
                out.number(PLACES);
                (0..self.players.len()).for_each(|seat| out.number(round.ranking.place(seat) as u32));
            }
            out.number(END);
        }
        let text = envelope::seal(&LABEL, self.version(), &out.bytes);
        if text.len() > Replay::MAX_CHARS { Err(envelope::too_long()) } else { Ok(text) }
    }

    /// Reads a match, with any white space in it and any address or message around it.
    /// Text that has none gets [`Fault::NotAReplay`].
    pub fn decode(text: &str) -> Result<MatchRecord, Error> {
        let (_, body) = envelope::open(&LABEL, text)?;
        let mut from = Reader::new(&body);
        let seats = from.count(MatchRecord::MAX_PLAYERS)?;
        let players: Vec<_> = (0..seats).map(|_| read_player(&mut from)).collect::<Result<_, _>>()?;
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
            read_round_fields(&mut from, &mut round, &players)?;
            rounds.push(round);
        }
        if from.is_at_last_byte() { MatchRecord::new(players, rounds) } else { Err(altered()) }
    }
}

fn write_player(out: &mut Writer, player: &Player) {
    out.number(player.name.len() as u32);
    out.octets(player.name.as_bytes());
    let Terms { team, handicap } = player.terms;
    let handicap = (handicap > 0).then_some(handicap.into());
    for (tag, value) in [(BOT_LEVEL, player.bot), (TEAM, team.map(u32::from)), (HANDICAP, handicap)] {
        if let Some(value) = value {
            out.number(tag);
            out.number(value);
        }
    }
    out.number(END);
}

fn read_player(from: &mut Reader) -> Result<Player, Error> {
    let length = from.count(Player::MAX_NAME * size_of::<char>())?;
    let name = (0..length).map(|_| Ok(from.fixed(8)? as u8)).collect::<Result<_, Error>>()?;
    let mut player = Player { name: String::from_utf8(name).map_err(|_| altered())?, ..Player::default() };
    loop {
        match from.number()? {
            END => return Ok(player),
            BOT_LEVEL => player.bot = Some(from.number()?),
            TEAM => player.terms.team = Some(from.count(u8::MAX.into())? as u8),
            HANDICAP => player.terms.handicap = from.count(u8::MAX.into())? as u8,
            _ => return Err(from_newer_build()),
        }
    }
}

fn read_round_fields(from: &mut Reader, round: &mut Round, players: &[Player]) -> Result<(), Error> {
    loop {
        match from.number()? {
            END => return Ok(()),
            PLACES => {
                let places: Vec<_> = players.iter().map(|_| from.number()).collect::<Result<_, _>>()?;
                let sides = Side::group(players.iter().map(|player| player.terms));
                round.ranking = Ranking::of_places(&sides, |seat| places[seat] as usize);
            }
            _ => return Err(from_newer_build()),
        }
    }
}
