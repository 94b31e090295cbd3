//! A round as a client follows it: its clock, every board, and its own input.

use tetris_core::{Game, Ms, Replay, Side, Terms};

use super::outgoing::Outgoing;
use super::remote_board::RemoteBoard;
use crate::garbage::Attack;
use crate::input::{BoardInput, Timed};
use crate::room::{RoundResult, RoundSnapshot, ToRoom};

pub struct ClientRound {
    pub number: u32,
    /// Every board of the round. The player's own stands still here until the round is over, since the caller
    /// plays it.
    pub boards: Vec<RemoteBoard>,
    /// There is an entry for each board.
    pub terms: Vec<Terms>,
    pub sides: Vec<Side>,
    pub result: Option<RoundResult>,
    /// The moment, on the caller's clock, at which the round's time is 0.
    origin: f64,
    outgoing: Option<Outgoing>,
}

/// Rebuilds a game from its first `inputs` inputs, and runs it to the time `end`.
fn cut(game: &Game, (inputs, end): (u32, Ms)) -> Game {
    let mut game = game.replay().game_after(inputs as usize);
    game.tick(end);
    game
}

impl ClientRound {
    /// Builds a round from a snapshot. Also returns a new game for the player, unless their own can go on.
    pub(super) fn open(
        RoundSnapshot { number, clock, boards, terms, own: resume_point, result }: RoundSnapshot,
        before: Option<ClientRound>,
        own: Option<&mut Game>,
        now: f64,
    ) -> Option<(ClientRound, Option<Game>)> {
        let read = |code: &String| {
            Replay::decode(code).ok().map(|replay| RemoteBoard::new(replay.game_at(replay.end())))
        };
        let boards: Vec<_> = boards.iter().map(read).collect::<Option<_>>()?;
        let sides = (terms.len() == boards.len()).then(|| Side::group(terms.iter().copied()))?;
        let mut round = ClientRound {
            number,
            boards,
            terms,
            sides,
            result,
            origin: now - f64::from(clock),
            outgoing: None,
        };
        let Some(resume_point) = resume_point else { return Some((round, None)) };
        let kept = before
            .filter(|_| round.result.is_none())
            .and_then(|before| Some((before.origin, before.outgoing?)));
        if let Some(((origin, mut outgoing), own)) =
            kept.filter(|(_, outgoing)| outgoing.can_resume_from(&resume_point)).zip(own)
        {
            outgoing.resume(&resume_point, own);
            (round.origin, round.outgoing) = (origin.min(round.origin), Some(outgoing));
            return Some((round, None));
        }
        let mut game = round.boards.get(usize::from(resume_point.board))?.game().clone();
        let mut outgoing = Outgoing::new(&resume_point, &game);
        if round.result.is_none() {
            game.tick(round.time(now));
            outgoing.resume(&resume_point, &mut game);
        }
        round.outgoing = Some(outgoing);
        Some((round, Some(game)))
    }

    /// The index of the player's board, or `None` for a spectator.
    pub fn own(&self) -> Option<usize> {
        self.outgoing.as_ref().map(|outgoing| outgoing.board)
    }

    pub fn side_of(&self, board: usize) -> Side {
        self.sides.iter().copied().find(|side| side.has(board)).unwrap_or(Side::alone(board))
    }

    /// The moment, on the caller's clock, at which the round's time was or will be 0.
    pub fn origin(&self) -> f64 {
        self.origin
    }

    /// The round's time. It lags the server's by the shortest delay that any message has had, so input is
    /// never early.
    pub fn time(&self, now: f64) -> Ms {
        (now - self.origin) as Ms
    }

    pub(super) fn set_clock(&mut self, clock: i32, now: f64) {
        self.origin = self.origin.min(now - f64::from(clock));
    }

    pub(super) fn pause_input(&mut self) {
        self.outgoing.iter_mut().for_each(Outgoing::pause);
    }

    pub(super) fn receive_inputs(&mut self, played: &[(u8, Timed<BoardInput>)], now: f64) {
        let (time, own) = (self.time(now), self.own());
        for (index, inputs) in played.iter().filter(|(index, _)| own != Some(usize::from(*index))) {
            if let Some(board) = self.boards.get_mut(usize::from(*index)) {
                board.receive(inputs, time);
            }
        }
    }

    pub(super) fn receive_attack(&mut self, attack: Attack, own: &mut Game) {
        if let Some(outgoing) = &mut self.outgoing {
            outgoing.receive_attack(attack, own);
        }
    }

    /// Cuts every board back to the moment at which the round was decided, and returns the player's.
    pub(super) fn end(&mut self, result: RoundResult, own: Option<&mut Game>) -> Option<Game> {
        let own = self.own().zip(own);
        for (index, (board, &place)) in self.boards.iter_mut().zip(&result.cuts).enumerate() {
            board.play_to(Ms::MAX);
            let played = own.as_ref().filter(|(own, _)| *own == index).map_or(board.game(), |(_, game)| game);
            *board = RemoteBoard::new(cut(played, place));
        }
        self.result = Some(result);
        Some(self.boards.get(self.own()?)?.game().clone())
    }

    pub(super) fn advance(&mut self, own: Option<&Game>, now: f64, outbox: &mut Vec<ToRoom>) {
        let time = self.time(now);
        self.boards.iter_mut().for_each(|board| board.follow(time));
        if let Some((outgoing, own)) = self.outgoing.as_mut().zip(own).filter(|_| self.result.is_none()) {
            outbox.extend(std::iter::from_fn(|| outgoing.next_batch(own)).map(ToRoom::Input));
        }
    }

    pub(super) fn next_batch(&self) -> Option<f64> {
        let due = self.outgoing.as_ref().filter(|_| self.result.is_none())?.due()?;
        Some(self.origin + f64::from(due))
    }

    /// The moment at which another player's board next changes.
    pub fn next_change(&self, board: usize) -> Option<f64> {
        Some(self.origin + f64::from(self.boards.get(board)?.next_change()?))
    }
}
