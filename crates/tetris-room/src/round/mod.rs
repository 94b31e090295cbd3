//! One round: its boards on one clock. `garbage` carries their attacks, and `decision` says when it ends and how.

mod decision;
mod garbage;

use rand::rngs::StdRng;
use tetris_core::{Ms, Side};
use tetris_net::Contest;
use tetris_net::room::RoundResult;

pub use self::garbage::GarbageTotals;
use crate::board::ServerBoard;
use crate::server_bot::{BotMove, BotSeat, BotTask, ServerBot};
use crate::types::ServerTime;

pub struct ServerRound {
    pub boards: Vec<ServerBoard>,
    pub result: Option<RoundResult>,
    bots: Vec<Option<ServerBot>>,
    sides: Vec<Side>,
    contest: Contest,
    /// The moment at which the countdown ends, and the round's time is 0.
    start: ServerTime,
    /// Rows that were sent when nobody was left to get them.
    untargeted: u32,
    /// The rows that handicaps have added to attacks, less those that they have taken away.
    handicapped: i32,
    /// In a match for score, the time by which the last side in play was ahead of all the others.
    overtaken_at: Option<Ms>,
}

impl ServerRound {
    pub fn new(
        seats: Vec<(ServerBoard, Option<ServerBot>)>,
        contest: Contest,
        start: ServerTime,
    ) -> ServerRound {
        let (boards, bots): (Vec<_>, _) = seats.into_iter().unzip();
        let sides = Side::group(boards.iter().map(|board| board.terms));
        ServerRound {
            boards,
            result: None,
            bots,
            sides,
            contest,
            start,
            untargeted: 0,
            handicapped: 0,
            overtaken_at: None,
        }
    }

    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    /// The round's time, which is negative during the countdown.
    pub fn clock(&self, now: ServerTime) -> i64 {
        now as i64 - self.start as i64
    }

    /// Advances bots and late boards to `now`, and delivers the attacks that have been made.
    pub fn advance(&mut self, now: ServerTime, random: &mut StdRng) {
        let clock = self.clock(now).max(0) as Ms;
        for index in 0..self.boards.len() {
            match &mut self.bots[index] {
                Some(bot) => bot.play(&mut self.boards[index], clock),
                None => self.boards[index].catch_up(clock),
            }
            self.deliver(index, clock, random);
        }
        for (board, _) in self.boards.iter_mut().zip(&self.bots).filter(|(_, bot)| bot.is_some()) {
            board.receive_all_attacks();
        }
        self.overtaken_at = self.overtaken_at.or_else(|| self.find_overtaking());
    }

    /// Returns the searches that bots are newly waiting for.
    pub fn take_bot_tasks(&mut self) -> impl Iterator<Item = BotTask> {
        let (seats, round_start) = (self.bots.iter_mut().zip(&self.boards).enumerate(), self.start);
        seats.filter_map(move |(index, (bot, board))| {
            bot.as_mut()?.take_task(board, BotSeat { round_start, board: index })
        })
    }

    /// A move for an earlier round is ignored.
    pub fn receive_bot_move(&mut self, found: &BotMove) {
        let BotSeat { round_start, board } = found.seat;
        if round_start == self.start
            && let Some(bot) = &mut self.bots[board]
        {
            bot.receive(found, &self.boards[board]);
        }
    }

    pub fn next_due(&self) -> Option<ServerTime> {
        let standing = self.boards.iter().zip(&self.bots).filter(|(board, _)| board.is_standing());
        let dues = standing.map(|(board, bot)| bot.as_ref().map_or(board.deadline(), |bot| bot.due(board)));
        Some(self.start + ServerTime::from(dues.min()?))
    }
}
