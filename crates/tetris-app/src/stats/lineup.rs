//! A match as it is described: who played, and how it stands.

use tetris_core::{MatchRecord, Mode, Replay, Side};
use tetris_play::game::Conditions;
use tetris_play::words::{Message, text};

use super::places::{describe_place, team_name};
use crate::store::Store;
use crate::store::game_id::match_id;
use crate::store::matches::KeptMatch;
use crate::store::ownership::{Claims, OwnSeat, Source};
use crate::store::records::Record;
use crate::store::training::Training;

/// A list of names has this many, and then the number of the rest.
const MAX_NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Lineup {
    pub record: MatchRecord,
    pub own: Option<OwnSeat>,
    /// When the match was played, in ms since 1970, if that is known.
    pub at: Option<u64>,
}

/// Names the bot in a seat. `levels` has the level of each seat's bot; where two share one, they are numbered.
pub fn name_bot(level: u32, seat: usize, levels: impl Iterator<Item = Option<u32>>) -> Message {
    let alike: Vec<_> =
        levels.enumerate().filter(|&(_, other)| other == Some(level)).map(|(seat, _)| seat).collect();
    let name = text::MATCH_BOT.with([Message::number(level)]);
    match alike.iter().position(|&other| other == seat) {
        Some(index) if alike.len() > 1 => text::MATCH_NUMBERED.with([name, Message::number(index + 1)]),
        _ => name,
    }
}

impl Lineup {
    pub fn new(record: MatchRecord, own: Option<OwnSeat>) -> Lineup {
        Lineup { record, own, at: None }
    }

    pub(crate) fn of_kept(kept: &KeptMatch, claims: &Claims) -> Option<Lineup> {
        let own = kept.borrowed.map(|borrowed| OwnSeat::Played { borrowed });
        let mut lineup = Lineup { record: kept.record()?, own, at: Some(kept.at) };
        lineup.recognise(claims);
        Some(lineup)
    }

    /// A link or a file may be of a match that the player played here. Returns the kept copy if so, unless it has fewer rounds.
    pub(crate) fn own_copy(&self, kept: &KeptMatch, claims: &Claims) -> Option<Lineup> {
        let is_whole = |own: &Lineup| own.record.rounds().len() >= self.record.rounds().len();
        Lineup::of_kept(kept, claims).filter(|own| kept.borrowed.is_some() && is_whole(own))
    }

    /// Whether the match is among those that are stored.
    pub(crate) fn is_kept(&self) -> bool {
        self.at.is_some() || matches!(self.own, Some(OwnSeat::Played { .. }))
    }

    /// Finds the player's seat by their names. Returns whether to ask which is theirs: they have never said, and this match has names.
    pub(crate) fn recognise(&mut self, claims: &Claims) -> bool {
        // A capture names nobody, so it is taken for the game of whoever has brought its file.
        let is_brought_capture = self.at.is_some()
            && self.is_imported()
            && self.games_of(0).all(|game| game.config().mode() == Mode::Classic);
        self.own = self
            .own
            .or_else(|| claims.named_seat(&self.record))
            .or(is_brought_capture.then_some(OwnSeat::Named(0)));
        self.own.is_none()
            && claims.names.is_empty()
            && self.record.players().iter().any(|player| !player.name.is_empty())
    }

    /// Stores this seat's name as the player's own. `None` means that no seat is theirs.
    pub(crate) fn claim(&mut self, store: &mut Store, seat: Option<usize>) {
        let Some(player) = seat.and_then(|seat| self.record.players().get(seat)) else { return };
        self.own = store.update(|claims: &mut Claims| claims.add_name(&player.name)).named_seat(&self.record);
        if self.is_fight() && self.is_imported() {
            store.update(Training::skip_beginners_puzzles);
        }
    }

    /// A match of two opens on its report, and any other in the viewer.
    pub fn opens_on_report(&self) -> bool {
        self.seats().len() == 2
    }

    /// Whether its players sent each other garbage.
    pub fn is_fight(&self) -> bool {
        self.seats().len() > 1 && self.games_of(0).all(|game| game.config().mode() == Mode::Versus)
    }

    fn is_imported(&self) -> bool {
        self.games_of(0).all(|game| game.config().setup().transcript.is_some() && game.inputs().is_empty())
    }

    /// Returns the first round from this one on that has games, or else the first of all that has.
    pub(crate) fn watchable_round(&self, from: usize) -> usize {
        let rounds = self.record.rounds();
        (from..rounds.len())
            .chain(0..rounds.len())
            .find(|&index| !rounds[index].games.is_empty())
            .unwrap_or(0)
    }

    /// Names whom the player met, or a solo game's mode.
    pub fn opponents(&self) -> Message {
        let others = self.names_of(&self.sides_from(self.home_seat())[1..]);
        match self.games_of(0).next().filter(|_| others.is_empty()) {
            Some(game) => game.config().mode().into(),
            None => text::MATCH_AGAINST.with([Message::Joined(", ", others)]),
        }
    }

    /// Returns the player's side, if it is theirs only by its name.
    pub(crate) fn source(&self) -> Option<Source> {
        let Some(OwnSeat::Named(seat)) = self.own else { return None };
        Some(Source { match_id: match_id(&self.record), name: self.record.players()[seat].name.clone() })
    }

    /// A match has one date, so its rounds are put a millisecond apart.
    pub(crate) fn date_of(&self, round: usize) -> Option<u64> {
        Some(self.at?.saturating_add(round as u64))
    }

    pub fn seats(&self) -> std::ops::Range<usize> {
        0..self.record.players().len()
    }

    /// Returns the player's own seat, or the first seat if they were not in the match.
    pub fn home_seat(&self) -> usize {
        self.own.map_or(0, OwnSeat::seat)
    }

    /// Returns every seat in order, starting at `first` and wrapping round.
    pub fn seats_from(&self, first: usize) -> impl Iterator<Item = usize> + use<> {
        (first..self.seats().end).chain(0..first)
    }

    pub fn name(&self, seat: usize) -> Message {
        let player = &self.record.players()[seat];
        match player.bot {
            Some(level) => name_bot(level, seat, self.record.players().iter().map(|player| player.bot)),
            None if !player.name.is_empty() => player.name.as_str().into(),
            None if self.own.is_some_and(|own| own.seat() == seat) => text::MATCH_YOU.into(),
            None => text::MATCH_PLAYER.with([Message::number(seat + 1)]),
        }
    }

    /// Names one seat's game of one round, unless the match has no other seats.
    pub fn caption(&self, round: usize, seat: usize) -> Option<Message> {
        let parts = vec![self.name(seat), text::MATCH_ROUND.with([Message::number(round + 1)])];
        (self.record.players().len() > 1).then_some(Message::Joined(" · ", parts))
    }

    /// Returns every side, starting at that of the seat `first`.
    fn sides_from(&self, first: usize) -> Vec<Side> {
        let mut sides = self.record.sides();
        let start = sides.iter().position(|side| side.has(first)).unwrap_or(0);
        sides.rotate_left(start);
        sides
    }

    pub fn side_name(&self, side: Side) -> Message {
        self.record.players()[side.first()].terms.team.map_or_else(|| self.name(side.first()), team_name)
    }

    fn names_of(&self, sides: &[Side]) -> Vec<Message> {
        let named = if sides.len() > MAX_NAMED + 1 { MAX_NAMED } else { sides.len() };
        let rest = (sides.len() > named).then(|| format!("+{}", sides.len() - named).into());
        sides[..named].iter().map(|&side| self.side_name(side)).chain(rest).collect()
    }

    /// Returns the players' names as `A – B`, or a solo game's player and mode.
    pub fn title(&self) -> Message {
        let names = self.names_of(&self.sides_from(self.home_seat()));
        let mode =
            self.games_of(0).next().filter(|_| self.seats().len() == 1).map(|game| game.config().mode());
        Message::Joined(
            " · ",
            [Message::Joined(" – ", names)].into_iter().chain(mode.map(Message::from)).collect(),
        )
    }

    /// Returns the score after this many rounds, such as `2–1`, starting with the wins of seat `first`. Of more
    /// than two sides, it gives only that seat's wins.
    pub fn score(&self, first: usize, rounds: usize) -> String {
        let wins = |seat| {
            self.record.rounds().iter().take(rounds).filter(|round| round.ranking.is_won_by(seat)).count()
        };
        match self.sides_from(first)[..] {
            [_, other] => format!("{}–{}", wins(first), wins(other.first())),
            _ => format!("★{}", wins(first)),
        }
    }

    /// Says who won a round. Only an imported match is known to have been played out, so only its last round names its winner.
    pub fn describe_winner(&self, round: usize) -> Option<Message> {
        let (rounds, wins) = (self.record.rounds(), self.record.wins());
        let is_imported = self.is_imported();
        let is_last = rounds[round + 1..].iter().all(|later| later.games.is_empty());
        let leader =
            self.seats().find(|&seat| self.seats().all(|other| other == seat || wins[seat] > wins[other]));
        match (
            leader.filter(|&seat| {
                is_imported && is_last && rounds.last().is_some_and(|last| last.ranking.is_won_by(seat))
            }),
            rounds[round].ranking.winner(),
        ) {
            _ if self.seats().len() == 1 => None,
            (Some(leader), _) => Some(text::MATCH_WON.with([self.name(leader)])),
            (None, Some(winner)) => Some(text::ROOM_ROUND_WINNER.with([self.side_name(winner)])),
            (None, None) => Some(text::VERSUS_DRAWN.into()),
        }
    }

    /// Returns what the match came to: its score, the player's place among many, or a solo game's time or points.
    pub fn result(&self) -> Option<Message> {
        if let sides @ 3.. = self.record.sides().len() {
            return Some(describe_place(self.record.ranking().place(self.own?.seat()) + 1, sides));
        }
        if self.seats().len() > 1 {
            return Some(self.score(self.home_seat(), usize::MAX).into());
        }
        let game = self.games_of(0).next().map(|game| game.game_at(game.end()))?;
        let record = Record::new(game.state(), Conditions::default(), 0);
        (record.category().is_race() || game.state().config().has_score()).then(|| record.describe_result())
    }

    pub fn describe_round(&self, index: usize) -> Message {
        let round = &self.record.rounds()[index];
        let parts = [
            Some(text::MATCH_ROUND.with([Message::number(index + 1)])),
            round.ranking.winner().map(|winner| text::MATCH_WINNER.with([self.side_name(winner)])),
            round.games.is_empty().then(|| text::MATCH_LEFT_OUT.into()),
        ];
        Message::Joined(" · ", parts.into_iter().flatten().collect())
    }

    pub(super) fn games_of(&self, seat: usize) -> impl Iterator<Item = &Replay> {
        self.record.rounds().iter().filter_map(move |round| round.games.get(seat))
    }
}
