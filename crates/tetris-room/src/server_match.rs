//! A match, in which rounds are played until one side has won enough of them or is the only one left.

use rand::RngExt;
use rand::rngs::StdRng;
use tetris_core::modern::Kicks;
use tetris_core::{Game, MatchRecord, Player, Ranking, Replay, Side, Terms};
use tetris_net::room::{MemberKind, RoundResult};
use tetris_net::{MatchId, RoomRules};

use crate::board::ServerBoard;
use crate::round::ServerRound;
use crate::secret_hash::SecretHash;
use crate::server_bot::ServerBot;
use crate::types::ServerTime;

const COUNTDOWN_MS: ServerTime = 2000;
/// These two limits end a match of endless draws, and keep its record small enough to send.
const MAX_ROUNDS: usize = 99;
const MAX_INPUTS: usize = 500_000;
/// This is added to a program's name, since a record has no other way to tell it from a person.
const PROGRAM_MARK: &str = " (bot)";

pub struct Participant {
    pub name: String,
    pub kind: MemberKind,
    /// This is `None` for one of the server's bots, and for a player who has been deleted.
    pub key: Option<SecretHash>,
    pub kicks: Kicks,
    pub terms: Terms,
    pub has_left: bool,
    pub has_played: bool,
}

pub struct ServerMatch {
    pub id: MatchId,
    pub began: ServerTime,
    pub participants: Vec<Participant>,
    pub round: ServerRound,
    rules: RoomRules,
    /// The games and the result of each round that is over. As text, a game takes an eighth of the memory.
    played: Vec<(Vec<String>, Ranking)>,
    /// How many inputs those rounds have in all.
    inputs: usize,
}

fn new_round(
    participants: &[Participant],
    rules: RoomRules,
    epoch: u32,
    now: ServerTime,
    random: &mut StdRng,
) -> ServerRound {
    let seed = random.random();
    let mut variations = 1..;
    let seat = |participant: &Participant| {
        let game = Game::new(rules.config(seed, participant.kicks, participant.terms));
        let mut board = ServerBoard::new(game, participant.terms, epoch);
        board.has_left = participant.has_left;
        let level = if let MemberKind::Bot(level) = participant.kind { Some(level) } else { None };
        let bot = level.and_then(|level| Some(ServerBot::new(level, variations.next()?, &mut board)));
        (board, bot)
    };
    ServerRound::new(participants.iter().map(seat).collect(), rules.game_type.contest(), now + COUNTDOWN_MS)
}

impl ServerMatch {
    pub fn new(
        id: MatchId,
        participants: Vec<Participant>,
        rules: RoomRules,
        epoch: u32,
        now: ServerTime,
        random: &mut StdRng,
    ) -> ServerMatch {
        let round = new_round(&participants, rules, epoch, now, random);
        ServerMatch { id, began: now, participants, round, rules, played: Vec::new(), inputs: 0 }
    }

    pub fn begin_round(&mut self, epoch: u32, now: ServerTime, random: &mut StdRng) {
        self.round = new_round(&self.participants, self.rules, epoch, now, random);
    }

    /// The number of the current round, from 1.
    pub fn round_number(&self) -> u32 {
        self.played.len() as u32 + u32::from(self.round.result.is_none())
    }

    /// Each board of the current round, as an encoded replay.
    pub fn games(&self) -> Vec<String> {
        self.round.boards.iter().map(|board| board.game.replay().encode().unwrap_or_default()).collect()
    }

    pub fn record_round(&mut self, result: &RoundResult) {
        self.inputs += result.cuts.iter().map(|&(inputs, _)| inputs as usize).sum::<usize>();
        self.played.push((self.games(), result.ranking.clone()));
        for (participant, board) in self.participants.iter_mut().zip(&self.round.boards) {
            participant.has_played |= board.has_been_played();
        }
    }

    pub fn withdraw(&mut self, board: usize) {
        // The last side has already won, and does not lose by leaving.
        if self.remaining().count() > 1 {
            self.participants[board].has_left = true;
            self.round.boards[board].has_left = true;
        }
    }

    pub fn wins(&self, board: u8) -> u8 {
        self.played.iter().filter(|(_, ranking)| ranking.is_won_by(board.into())).count() as u8
    }

    /// The sides that have someone who has not left.
    fn remaining(&self) -> impl Iterator<Item = Side> {
        let is_there = |side: &Side| side.seats().any(|seat| !self.participants[seat].has_left);
        self.round.sides().iter().copied().filter(is_there)
    }

    pub fn winner(&self) -> Option<Side> {
        let by_rounds =
            self.round.sides().iter().copied().find(|side| self.wins(side.first() as u8) >= self.rules.wins);
        by_rounds.or(self.remaining().next().filter(|_| self.remaining().count() == 1))
    }

    /// Whether nobody touched the latest round. Such rounds are drawn for ever, since all have the same pieces.
    pub fn is_unattended(&self) -> bool {
        !self.round.boards.iter().any(ServerBoard::has_been_played)
    }

    pub fn draws(&self) -> usize {
        self.played.iter().filter(|(_, ranking)| ranking.winner().is_none()).count()
    }

    /// Whether there is a winner whose win says something of skill. The loser must have played, and so must a
    /// winner who has only been left alone.
    pub fn was_contested(&self) -> bool {
        let Some(winner) = self.winner() else { return false };
        let is_by_forfeit = self.participants.iter().any(|participant| participant.has_left);
        let mut boards = self.participants.iter().enumerate();
        boards.all(|(board, participant)| participant.has_played || winner.has(board) && !is_by_forfeit)
    }

    /// The answer only holds between rounds.
    pub fn is_over(&self) -> bool {
        let is_player = |participant: &Participant| {
            !participant.has_left && !matches!(participant.kind, MemberKind::Bot(_))
        };
        let has_players = self.participants.iter().any(is_player);
        self.winner().is_some()
            || !has_players
            || self.played.len() >= MAX_ROUNDS
            || self.inputs >= MAX_INPUTS
    }

    /// Builds the match's record. A side that is left alone is awarded the rounds that it still needed.
    pub fn finish(&mut self) -> Option<MatchRecord> {
        if let Some(winner) = self.winner() {
            let owed = self.rules.wins.saturating_sub(self.wins(winner.first() as u8));
            self.played.extend(std::iter::repeat_n((Vec::new(), Ranking::won_by(Some(winner))), owed.into()));
        }
        let named = |participant: &Participant| match participant.kind {
            MemberKind::Bot(level) => Player::bot(level.into()),
            _ if participant.key.is_none() => Player::default(),
            MemberKind::Person => Player::named(&participant.name),
            MemberKind::Program => {
                let name = participant.name.chars().take(Player::MAX_NAME - PROGRAM_MARK.len());
                Player::named(&name.chain(PROGRAM_MARK.chars()).collect::<String>())
            }
        };
        let player = |participant: &Participant| Player { terms: participant.terms, ..named(participant) };
        let round = |(games, ranking): &mut (Vec<String>, Ranking)| {
            let games =
                std::mem::take(games).iter().map(|game| Replay::decode(game).ok()).collect::<Option<_>>();
            tetris_core::Round { games: games.unwrap_or_default(), ranking: ranking.clone() }
        };
        MatchRecord::new(
            self.participants.iter().map(player).collect(),
            self.played.iter_mut().map(round).collect(),
        )
        .ok()
    }
}
