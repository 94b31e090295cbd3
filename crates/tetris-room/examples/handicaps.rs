//! Plays bots two levels apart in a room, presses Suggest, and counts the rounds that the weaker one then wins.

use std::collections::VecDeque;

use tetris_bot::Level;
use tetris_core::{Action, Ms};
use tetris_net::room::{FromRoom, MAX_BOT_LEVEL, RoomHello, ToRoom};
use tetris_net::{Client, GameType, RoomRules, Secret, Session};
use tetris_room::{ConnectionId, Room, RoomConfig, RoomOutput, ServerTime};

const EVENINGS: u8 = 20;
/// The rounds after each press. Before the first press, the two play a match to 3.
const ROUNDS_A_PRESS: u32 = 5;
const PRESSES: usize = 3;
const STEP_MS: ServerTime = 50;
const HOST: ConnectionId = ConnectionId(0);

/// A room whose host plays as one bot, against another that the room plays.
struct Evening {
    room: Room,
    host: Client,
    level: Level,
    taps: VecDeque<(Ms, Action)>,
    now: ServerTime,
}

impl Evening {
    fn new(seed: u8, [host_level, bot_level]: [u8; 2]) -> Evening {
        let mut room = Room::new(RoomConfig { server_run: 0, seed: [seed; 32], pair: None }, 0);
        let hello = RoomHello::new(Secret([1; 16]), Secret([2; 16]), "Host".into());
        room.connect(HOST, &hello, 0);
        room.receive(HOST, ToRoom::AddBot(bot_level), 0);
        let level = Level::ALL[usize::from(host_level) - 1];
        Evening { room, host: Client::new(Session::new(hello)), level, taps: VecDeque::new(), now: 0 }
    }

    fn send(&mut self, message: ToRoom) {
        self.room.receive(HOST, message, self.now);
    }

    /// Returns whether the room's own bot has won.
    fn play_match(&mut self, wins: u8) -> bool {
        self.send(ToRoom::SetRules(RoomRules::new(GameType::Versus, wins)));
        self.send(ToRoom::Ready(true));
        loop {
            self.now += STEP_MS;
            self.play_host();
            self.room.advance(self.now);
            for output in self.room.take_output().collect::<Vec<_>>() {
                match output {
                    RoomOutput::Think(task) => self.room.bot_moved(&task.run(), self.now),
                    RoomOutput::Store(report) => self.room.stored(&report.id, None, self.now),
                    RoomOutput::Send(_, FromRoom::Finished(result)) => return result.ranking.is_won_by(1),
                    RoomOutput::Send(to, message) if !to.is_empty() => {
                        let is_replaced = self.host.receive(message, self.now as f64);
                        if is_replaced {
                            self.taps.clear();
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    fn play_host(&mut self) {
        if let Some(game) = self.host.game(self.now as f64) {
            let time = game.state().time();
            while let Some((_, action)) = self.taps.pop_front_if(|(due, _)| *due <= time + STEP_MS as Ms) {
                game.tap(action, time);
            }
            if self.taps.is_empty() {
                self.taps = self.level.next_move(game, 2).schedule(time);
            }
        }
        self.host.poll(self.now as f64).into_iter().for_each(|message| self.send(message));
    }

    fn handicap(&self) -> u8 {
        self.host
            .session
            .lobby
            .iter()
            .flat_map(|lobby| &lobby.seats)
            .map(|seat| seat.terms.handicap)
            .max()
            .unwrap_or(0)
    }
}

fn measure(weaker: u8) -> String {
    let mut totals = [(0, 0); PRESSES];
    for seed in 0..EVENINGS {
        let mut evening = Evening::new(seed, [weaker + 2, weaker]);
        evening.play_match(3);
        for (wins, handicaps) in &mut totals {
            evening.send(ToRoom::SuggestHandicaps);
            *wins += (0..ROUNDS_A_PRESS).filter(|_| evening.play_match(1)).count() as u32;
            *handicaps += u32::from(evening.handicap());
        }
    }
    let evenings = u32::from(EVENINGS);
    let describe = |(wins, handicaps)| {
        format!("{:3}% at {}", 100 * wins / (evenings * ROUNDS_A_PRESS), handicaps / evenings)
    };
    format!("  levels {weaker} and {}  {}", weaker + 2, totals.map(describe).join("  "))
}

fn main() {
    println!("The share of rounds that the weaker bot wins, and the mean handicap, after each press");
    let lines = std::thread::scope(|scope| {
        let threads: Vec<_> =
            (1..=MAX_BOT_LEVEL - 2).map(|weaker| scope.spawn(move || measure(weaker))).collect();
        threads.into_iter().flat_map(|thread| thread.join()).collect::<Vec<_>>()
    });
    println!("{}", lines.join("\n"));
}
