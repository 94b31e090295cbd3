//! The server's copy of one player's game, and the limits on the input that it accepts.

use std::collections::VecDeque;

use tetris_core::modern::Exchange;
use tetris_core::{Event, Game, Ms, State, Terms};
use tetris_net::room::{InputBatch, MAX_BATCH_INPUTS, ResumePoint};
use tetris_net::{
    Attack, BoardInput, ClientInput, Contest, ReceivedAttacks, Refusal, Target, Timed, rows_sent,
};

/// How far a board may fall behind the round's clock, and how long an attack may wait to be received.
pub const MAX_LAG_MS: Ms = 3000;
/// How far a board may be ahead of the round's clock, since a client's clock may run a little fast.
const MAX_LEAD_MS: i64 = 500;
/// The server advances an idle board, and relays its time to the others, in steps of this length.
pub const STEP_MS: Ms = 250;
/// This is twenty times what people press. The burst is for a program that makes a whole move at once.
const INPUTS_PER_SECOND: u32 = 200;
const INPUT_BURST: u32 = 1000;
/// This bounds a round's memory. The fastest person would press half as many keys in the longest round.
const MAX_INPUTS_PER_ROUND: u32 = 60_000;
/// A change of handling takes as much memory as this many keys, and people make none in a round.
const HANDLING_COST: u32 = 20;

fn cost(inputs: &Timed<ClientInput>) -> u32 {
    inputs
        .items
        .iter()
        .map(|(_, input)| if matches!(input, ClientInput::Handling(_)) { HANDLING_COST } else { 1 })
        .sum()
}

struct PendingAttack {
    attack: Attack,
    /// The attack's lines, less the rows that have crossed it so far.
    left: u32,
    /// The time on the round's clock at which the server applies the attack itself.
    due: Ms,
}

pub struct ServerBoard {
    pub game: Game,
    pub terms: Terms,
    pub target: Target,
    /// What handicaps have left over of its attacks, in hundredths of a row.
    pub part_row: u32,
    pub has_left: bool,
    /// The server has changed the board or refused its input, so the player must be sent a new snapshot.
    pub needs_resync: bool,
    /// How many of the player's own rows have cancelled attacks that were on their way here.
    pub crossed: u32,
    epoch: u32,
    input_count: u32,
    /// The cost of those inputs, which is held against the limits above.
    input_cost: u32,
    received: ReceivedAttacks,
    pending: VecDeque<PendingAttack>,
    /// How many attacks the player has been sent.
    attacks_sent: u32,
    rows_counted: u32,
    /// The lines of each attack that this board has made and that has not been delivered.
    outgoing: Vec<u32>,
    /// How many of its inputs the others have been sent, and up to what time.
    relayed: (usize, Ms),
}

impl ServerBoard {
    pub fn new(game: Game, terms: Terms, epoch: u32) -> ServerBoard {
        ServerBoard {
            game,
            terms,
            target: Target::default(),
            part_row: 0,
            has_left: false,
            needs_resync: false,
            crossed: 0,
            epoch,
            input_count: 0,
            input_cost: 0,
            received: ReceivedAttacks::default(),
            pending: VecDeque::new(),
            attacks_sent: 0,
            rows_counted: 0,
            outgoing: Vec::new(),
            relayed: (0, 0),
        }
    }

    pub fn state(&self) -> &State {
        self.game.state()
    }

    pub fn time(&self) -> Ms {
        self.state().time()
    }

    pub fn is_standing(&self) -> bool {
        self.state().is_playing() && !self.has_left
    }

    pub fn progress(&self) -> i64 {
        Contest::of(self.state().config().mode()).progress(self.state(), self.terms)
    }

    /// Whether its player has pressed a key and placed a piece. Pieces also lock with nobody there.
    pub fn has_been_played(&self) -> bool {
        let mut inputs = self.game.replay().inputs().iter();
        self.state().pieces() > 0
            && inputs.any(|input| matches!(input.event, Event::Key { pressed: true, .. }))
    }

    /// Plays the whole batch, or refuses it and plays none of it.
    pub fn play(&mut self, batch: &InputBatch, clock: i64) -> Result<(), Refusal> {
        // A batch that was sent before the player learned of a resync is not their fault, so it is only
        // ignored.
        if batch.epoch != self.epoch || self.needs_resync {
            return Ok(());
        }
        self.check(batch, clock).inspect_err(|_| self.needs_resync = true)?;
        self.input_count += batch.inputs.items.len() as u32;
        self.input_cost += cost(&batch.inputs);
        for (time, input) in batch.inputs.iter() {
            self.run_to(time);
            match input.to_board_input() {
                Some(input) => self.apply(input, time),
                None => self.receive_attack(),
            }
        }
        self.run_to(batch.inputs.until);
        Ok(())
    }

    fn check(&self, InputBatch { first, inputs, .. }: &InputBatch, clock: i64) -> Result<(), Refusal> {
        let count = inputs.items.len();
        let attacks_received =
            inputs.items.iter().filter(|(_, input)| *input == ClientInput::ReceiveAttack).count();
        let budget = (INPUT_BURST + inputs.until / 1000 * INPUTS_PER_SECOND).min(MAX_INPUTS_PER_ROUND);
        if *first != self.input_count {
            Err(Refusal::Repeated)
        } else if i64::from(inputs.until) > clock + MAX_LEAD_MS {
            Err(Refusal::Early)
        } else if ![self.time()].into_iter().chain(inputs.iter().map(|(time, _)| time)).is_sorted() {
            Err(Refusal::Late)
        } else if attacks_received > self.pending.len() {
            Err(Refusal::NoSuchAttack)
        } else if count > MAX_BATCH_INPUTS || self.input_cost + cost(inputs) > budget {
            Err(Refusal::TooManyKeys)
        } else {
            Ok(())
        }
    }

    pub fn apply(&mut self, input: BoardInput, time: Ms) {
        self.run_to(time);
        input.play(&mut self.game, time);
        self.count_rows();
    }

    pub fn run_to(&mut self, time: Ms) {
        while self.game.tick_until_lock(time) {
            self.count_rows();
        }
    }

    /// Cancels the attacks that are on their way here with newly sent rows, and keeps the rest for delivery.
    fn count_rows(&mut self) {
        let fresh = rows_sent(&self.game) - self.rows_counted;
        self.rows_counted += fresh;
        for mut lines in Exchange::batches(&self.game, fresh) {
            for pending in &mut self.pending {
                let crossed = lines.min(pending.left);
                (lines, pending.left, self.crossed) =
                    (lines - crossed, pending.left - crossed, self.crossed + crossed);
            }
            self.outgoing.extend((lines > 0).then_some(lines));
        }
    }

    pub fn take_outgoing(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.outgoing)
    }

    pub fn queue_attack(&mut self, lines: u8, hole: u8, clock: Ms) {
        let number = self.received.count + self.pending.len() as u32;
        let attack = Attack { number, lines, hole, seen: self.rows_counted };
        self.pending.push_back(PendingAttack { attack, left: lines.into(), due: clock + MAX_LAG_MS });
    }

    fn receive_attack(&mut self) {
        if let Some(pending) = self.pending.pop_front_if(|_| self.game.state().is_playing()) {
            self.received.receive(pending.attack, &mut self.game);
        }
    }

    pub fn receive_all_attacks(&mut self) {
        (0..self.pending.len()).for_each(|_| self.receive_attack());
    }

    pub fn rows_waiting(&self) -> u32 {
        self.pending.iter().map(|pending| pending.left).sum()
    }

    /// Acts for a player who is too far behind: runs the board with no keys, and applies overdue attacks.
    pub fn catch_up(&mut self, clock: Ms) {
        if self.is_standing() && clock >= self.time() + MAX_LAG_MS + STEP_MS {
            for release in self
                .state()
                .down()
                .iter()
                .filter_map(|action| ClientInput::key(action, false).to_board_input())
            {
                self.apply(release, self.time());
                self.needs_resync = true;
            }
            self.run_to(clock - MAX_LAG_MS);
        }
        while self.is_standing() && self.pending.front().is_some_and(|pending| pending.due <= clock) {
            self.receive_attack();
            self.needs_resync = true;
        }
    }

    /// When [`ServerBoard::catch_up`] will next have work, on the round's clock.
    pub fn deadline(&self) -> Ms {
        let lag = self.time() + MAX_LAG_MS + STEP_MS;
        self.pending.front().map_or(lag, |pending| pending.due.min(lag))
    }

    /// Returns the input that the other members have not yet been sent.
    pub fn take_unrelayed(&mut self, is_urgent: bool) -> Option<Timed<BoardInput>> {
        let (fresh, time) = (&self.game.replay().inputs()[self.relayed.0..], self.time());
        let step = if is_urgent || !self.is_standing() { 1 } else { STEP_MS };
        let inputs = (!fresh.is_empty() || time >= self.relayed.1 + step)
            .then(|| Timed::new(time, fresh.iter().map(|input| (input.time, input.event.into()))))?;
        self.relayed = (self.game.replay().inputs().len(), time);
        Some(inputs)
    }

    /// Returns the next attack that the player has not yet been sent.
    pub fn take_unsent_attack(&mut self) -> Option<Attack> {
        let attack = self
            .pending
            .iter()
            .map(|pending| pending.attack)
            .find(|attack| attack.number >= self.attacks_sent)?;
        self.attacks_sent = attack.number + 1;
        Some(attack)
    }

    /// Returns the point from which the player goes on. A resync begins a new epoch, which is counted in
    /// `epochs`.
    pub fn resume_point(&mut self, board: usize, epochs: &mut u32) -> ResumePoint {
        if std::mem::take(&mut self.needs_resync) {
            *epochs += 1;
            self.epoch = *epochs;
        }
        let attacks = self.pending.iter().map(|pending| pending.attack).collect();
        ResumePoint {
            board: board as u8,
            epoch: self.epoch,
            input_count: self.input_count,
            received: self.received,
            attacks,
        }
    }
}
