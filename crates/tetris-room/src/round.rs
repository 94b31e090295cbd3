//! One round: its boards on one clock, the garbage between them, and who won.

use rand::RngExt;
use rand::rngs::StdRng;
use tetris_core::modern::WIDTH;
use tetris_core::{Event, Game, Mode, Ms, Phase, State};
use tetris_net::room::RoundResult;
use tetris_net::rows_sent;

use crate::board::ServerBoard;
use crate::server_bot::{BotMove, BotSeat, BotTask, ServerBot};
use crate::types::ServerTime;

/// A round that has lasted this long is awarded to whoever is doing best.
const MAX_ROUND_MS: Ms = 15 * 60_000;

pub struct ServerRound {
    pub boards: Vec<ServerBoard>,
    pub result: Option<RoundResult>,
    bots: Vec<Option<ServerBot>>,
    /// The moment at which the countdown ends, and the round's time is 0.
    start: ServerTime,
    /// Rows that were sent when nobody was left to get them.
    untargeted: u32,
}

/// Where the garbage of a round has gone. `sent` is always the sum of the other four, which tests check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GarbageTotals {
    pub sent: u32,
    /// The rows that cancelled each other on their way, counting both attacks.
    pub crossed: u32,
    pub landed: u32,
    pub waiting: u32,
    pub untargeted: u32,
}

/// Ranks the boards of a round that ends with several still standing. More is better.
fn progress(state: &State) -> i64 {
    match state.config().mode() {
        Mode::Versus => -(state.board().stack_height() as i64),
        _ => state
            .modern()
            .and_then(|modern| modern.grey_rows_left())
            .map_or(state.lines().into(), |left| -i64::from(left)),
    }
}

impl ServerRound {
    pub fn new(seats: Vec<(ServerBoard, Option<ServerBot>)>, start: ServerTime) -> ServerRound {
        let (boards, bots) = seats.into_iter().unzip();
        ServerRound { boards, result: None, bots, start, untargeted: 0 }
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

    /// Delivers a board's attacks to the next board that is still standing, in seat order.
    fn deliver(&mut self, from: usize, clock: Ms, random: &mut StdRng) {
        for lines in self.boards[from].take_outgoing() {
            let mut others = (from + 1..self.boards.len()).chain(0..from);
            match others.find(|&to| self.boards[to].is_standing()) {
                _ if self.boards[from].state().config().mode() != Mode::Versus => self.untargeted += lines,
                Some(to) => {
                    self.boards[to].queue_attack(lines as u8, random.random_range(0..WIDTH as u8), clock)
                }
                None => self.untargeted += lines,
            }
        }
    }

    pub fn next_due(&self) -> Option<ServerTime> {
        let standing = self.boards.iter().zip(&self.bots).filter(|(board, _)| board.is_standing());
        let dues = standing.map(|(board, bot)| bot.as_ref().map_or(board.deadline(), |bot| bot.due(board)));
        Some(self.start + ServerTime::from(dues.min()?))
    }

    /// The game's time at which the round was decided, once every standing board is known to have passed that
    /// time.
    pub fn decided_at(&self) -> Option<Ms> {
        let is_done = |board: &&ServerBoard| board.state().phase() == Phase::Done;
        let first_done = self.boards.iter().filter(is_done).map(ServerBoard::time).min();
        let out_at =
            |board: &ServerBoard| if board.is_standing() || is_done(&board) { Ms::MAX } else { board.time() };
        let (mut last_out, mut last_but_one_out, mut last_player_out) = (0, 0, 0);
        for (board, bot) in self.boards.iter().zip(&self.bots) {
            last_but_one_out = last_but_one_out.max(out_at(board).min(last_out));
            last_out = last_out.max(out_at(board));
            // Nobody waits for bots to finish with each other.
            last_player_out = last_player_out.max(if bot.is_none() { out_at(board) } else { 0 });
        }
        let end =
            first_done.unwrap_or(MAX_ROUND_MS).min(MAX_ROUND_MS).min(last_but_one_out).min(last_player_out);
        self.boards.iter().all(|board| !board.is_standing() || board.time() > end).then_some(end)
    }

    /// Cuts every board back to that time, and names the winner.
    pub fn end_at(&mut self, end: Ms) -> RoundResult {
        let (mut cuts, mut scores) = (Vec::new(), Vec::new());
        for board in &mut self.boards {
            let outlasts = board.is_standing() || board.time() > end;
            if board.time() > end {
                board.game = board.game.replay().game_at(end);
            }
            let is_done = board.state().phase() == Phase::Done;
            scores.push(
                (is_done || outlasts)
                    .then(|| (is_done, progress(board.state()).saturating_mul((!is_done).into()))),
            );
            cuts.push((board.game.replay().inputs().len() as u32, board.time()));
        }
        let best = scores.iter().flatten().max();
        let mut leaders = (0..).zip(&scores).filter(|(_, score)| score.is_some() && score.as_ref() == best);
        // A draw among bots would only make the players wait for another round.
        let is_bot = |board: u8| self.bots[usize::from(board)].is_some();
        let first = leaders.next().map(|(board, _)| board);
        let winner = first.filter(|&first| leaders.all(|(other, _)| is_bot(first) && is_bot(other)));
        self.result.insert(RoundResult { winner, cuts }).clone()
    }

    /// Call this before [`ServerRound::end_at`], which cuts the boards back.
    pub fn garbage_totals(&self) -> GarbageTotals {
        let landed = |game: &Game| -> u32 {
            let lines = |event| if let Event::Garbage { lines, .. } = event { u32::from(lines) } else { 0 };
            game.replay().inputs().iter().map(|input| lines(input.event)).sum()
        };
        let total = |count: &dyn Fn(&ServerBoard) -> u32| self.boards.iter().map(count).sum();
        GarbageTotals {
            sent: total(&|board| rows_sent(&board.game)),
            crossed: total(&|board| 2 * board.crossed),
            landed: total(&|board| landed(&board.game)),
            waiting: total(&ServerBoard::rows_waiting),
            untargeted: self.untargeted,
        }
    }
}
