//! The bot that a host can add to a room. It plays directly on the server's board.

use std::collections::VecDeque;

use tetris_bot::Level;
use tetris_core::{Action, Handling, Ms};
use tetris_net::{BoardInput, ClientInput};

use crate::board::{STEP_MS, ServerBoard};

pub struct ServerBot {
    level: Level,
    variation: u32,
    taps: VecDeque<(Ms, Action)>,
}

impl ServerBot {
    /// Both numbers count from 1. Bots with different variations play differently, so they do not mirror each
    /// other.
    pub fn new(level: u8, variation: u32, board: &mut ServerBoard) -> ServerBot {
        board.apply(BoardInput::Handling(Handling { drop_guard: 0, ..Handling::default() }), 0);
        ServerBot { level: Level::ALL[usize::from(level) - 1], variation, taps: VecDeque::new() }
    }

    pub fn play(&mut self, board: &mut ServerBoard, clock: Ms) {
        while board.is_standing() {
            if self.taps.is_empty() {
                self.taps = self.level.next_move(&board.game, self.variation).schedule(board.time());
            }
            let Some((time, action)) = self.taps.pop_front_if(|&mut (time, _)| time <= clock) else { break };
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

    /// The time at which the bot next drops a piece, or its board should be relayed again.
    pub fn due(&self, board: &ServerBoard) -> Ms {
        self.taps.back().map_or(0, |&(time, _)| time).clamp(board.time() + 1, board.time() + STEP_MS)
    }
}
