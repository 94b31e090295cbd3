//! The bot that a host can add to a room. It plays directly on the server's board, but thinks elsewhere.

use std::collections::VecDeque;

use tetris_bot::{Level, TimedMove};
use tetris_core::{Action, Game, Handling, Ms};
use tetris_net::{BoardInput, ClientInput};

use crate::board::{STEP_MS, ServerBoard};
use crate::types::ServerTime;

pub struct ServerBot {
    level: Level,
    variation: u32,
    taps: VecDeque<(Ms, Action)>,
    is_thinking: bool,
    /// The board's time at the latest search. One that has found no move would find none again until time passes.
    searched_at: Option<Ms>,
}

/// A board in one of a room's rounds, which is known by the time of its start.
#[derive(Clone, Copy, Debug)]
pub struct BotSeat {
    pub round_start: ServerTime,
    pub board: usize,
}

/// The search for one move. It takes milliseconds, and needs nothing of the room.
#[derive(Debug)]
pub struct BotTask {
    seat: BotSeat,
    level: Level,
    variation: u32,
    game: Game,
}

pub struct BotMove {
    pub(crate) seat: BotSeat,
    /// How many pieces had locked before the one that this moves.
    pieces: u32,
    timed: TimedMove,
}

impl BotTask {
    pub fn run(&self) -> BotMove {
        let timed = self.level.next_move(&self.game, self.variation);
        BotMove { seat: self.seat, pieces: self.game.state().pieces(), timed }
    }
}

impl ServerBot {
    /// Both numbers count from 1. Bots with different variations play differently, so they do not mirror each
    /// other.
    pub fn new(level: u8, variation: u32, board: &mut ServerBoard) -> ServerBot {
        board.apply(BoardInput::Handling(Handling { drop_guard: 0, ..Handling::default() }), 0);
        let level = Level::ALL[usize::from(level) - 1];
        ServerBot { level, variation, taps: VecDeque::new(), is_thinking: false, searched_at: None }
    }

    /// Makes the taps that are due. The board runs on while the bot thinks, as a person's does.
    pub fn play(&mut self, board: &mut ServerBoard, clock: Ms) {
        while board.is_standing()
            && let Some((time, action)) = self.taps.pop_front_if(|&mut (time, _)| time <= clock)
        {
            for input in [true, false]
                .into_iter()
                .filter_map(|pressed| ClientInput::key(action, pressed).to_board_input())
            {
                board.apply(input, time);
            }
        }
        if board.is_standing() {
            board.run_to(clock);
        }
    }

    /// Returns the search for the next move, if the bot needs one and has not yet asked for it.
    pub fn take_task(&mut self, board: &ServerBoard, seat: BotSeat) -> Option<BotTask> {
        let is_busy = self.is_thinking || !self.taps.is_empty();
        if is_busy || !board.is_standing() || self.searched_at == Some(board.time()) {
            return None;
        }
        (self.is_thinking, self.searched_at) = (true, Some(board.time()));
        Some(BotTask { seat, level: self.level, variation: self.variation, game: board.game.clone() })
    }

    /// A move is dropped if its piece has locked by itself meanwhile.
    pub fn receive(&mut self, found: &BotMove, board: &ServerBoard) {
        self.is_thinking = false;
        if found.pieces == board.state().pieces() {
            self.taps = found.timed.schedule(board.time());
        }
    }

    /// The time at which the bot next drops a piece, or its board should be relayed again.
    pub fn due(&self, board: &ServerBoard) -> Ms {
        self.taps.back().map_or(Ms::MAX, |&(time, _)| time).clamp(board.time() + 1, board.time() + STEP_MS)
    }
}
