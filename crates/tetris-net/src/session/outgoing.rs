//! Reads the player's input from their game, and gathers it into batches for the server.

use tetris_core::{Game, Ms};

use crate::garbage::{Attack, ReceivedAttacks, rows_sent};
use crate::input::{ClientInput, Timed};
use crate::room::{InputBatch, MAX_BATCH_INPUTS, ResumePoint};

/// An input waits this long for others to join its batch, unless it attacks or ends the game.
const BATCH_DELAY_MS: Ms = 200;
/// Without input, an empty batch tells the server this often how far the game has got.
const IDLE_INTERVAL_MS: Ms = 500;

/// How far the game had got when the last batch was sent.
struct Progress {
    time: Ms,
    rows_sent: u32,
    has_ended: bool,
}

pub(super) struct Outgoing {
    pub board: usize,
    epoch: u32,
    received: ReceivedAttacks,
    /// Every input of this epoch, kept in case it must be sent again.
    inputs: Vec<(Ms, ClientInput)>,
    /// How many inputs the server already had when `inputs` began.
    base: u32,
    /// How many of the game's inputs have been looked at.
    inputs_read: usize,
    /// How many of `inputs` have been sent.
    sent: usize,
    reported: Progress,
    /// On a new connection, nothing is sent until the server has said how much it already has.
    is_paused: bool,
}

impl Outgoing {
    /// Starts from the server's copy of the game.
    pub fn new(resume_point: &ResumePoint, game: &Game) -> Outgoing {
        Outgoing {
            board: resume_point.board.into(),
            epoch: resume_point.epoch,
            received: resume_point.received,
            inputs: Vec::new(),
            base: resume_point.input_count,
            inputs_read: game.replay().inputs().len(),
            sent: 0,
            reported: Progress { time: game.state().time(), rows_sent: rows_sent(game), has_ended: false },
            is_paused: true,
        }
    }

    /// Whether the server's board is an earlier state of the player's, so that it only lacks some input.
    pub fn can_resume_from(&self, resume_point: &ResumePoint) -> bool {
        let known = self.base..=self.base + self.inputs.len() as u32;
        resume_point.epoch == self.epoch && known.contains(&resume_point.input_count)
    }

    pub fn resume(&mut self, resume_point: &ResumePoint, game: &mut Game) {
        self.sent = (resume_point.input_count - self.base) as usize;
        self.is_paused = false;
        self.reported.has_ended = false;
        resume_point.attacks.iter().for_each(|&attack| self.receive_attack(attack, game));
    }

    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    fn read(&mut self, game: &Game) {
        let fresh = game.replay().inputs().get(self.inputs_read..).unwrap_or_default();
        self.inputs.extend(
            fresh.iter().filter_map(|input| Some((input.time, ClientInput::from_event(input.event)?))),
        );
        self.inputs_read += fresh.len();
    }

    pub fn receive_attack(&mut self, attack: Attack, game: &mut Game) {
        if attack.number == self.received.count && game.state().is_playing() {
            self.read(game);
            self.inputs.push((game.state().time(), ClientInput::ReceiveAttack));
            self.received.receive(attack, game);
        }
    }

    /// The game's time at which the next batch is due.
    pub fn due(&self) -> Option<Ms> {
        let Progress { time: until, has_ended, .. } = self.reported;
        let due =
            self.inputs.get(self.sent).map_or(until + IDLE_INTERVAL_MS, |(time, _)| time + BATCH_DELAY_MS);
        (!self.is_paused && (!has_ended || self.sent < self.inputs.len())).then_some(due)
    }

    pub fn next_batch(&mut self, game: &Game) -> Option<InputBatch> {
        self.read(game);
        let (time, has_ended) = (game.state().time(), !game.state().is_playing());
        self.due().filter(|&due| due <= time || has_ended || rows_sent(game) > self.reported.rows_sent)?;
        let (first, last) = (self.sent, self.inputs.len().min(self.sent + MAX_BATCH_INPUTS));
        let until = self.inputs.get(last).map_or(time, |&(time, _)| time);
        self.sent = last;
        self.reported = Progress { time: until, rows_sent: rows_sent(game), has_ended };
        let inputs = Timed::new(until, self.inputs[first..last].iter().copied());
        Some(InputBatch { epoch: self.epoch, first: self.base + first as u32, inputs })
    }
}
