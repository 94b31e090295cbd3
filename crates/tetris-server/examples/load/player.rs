//! A player with the real client and ten keys a second.
//!
//! It sends what a page would, at a fraction of the cost: it wakes only when a batch is due, presses the keys of the
//! time since then all at once, and does not play the other's board.

use std::cell::RefCell;
use std::time::Duration;

use axum::body::Bytes;
use tetris_core::Ms;
use tetris_net::room::{FromRoom, RoomHello, ToRoom};
use tetris_net::{Client, Secret, Session, wire};
use tetris_room::SimpleBot;
use tokio::time::{Instant, timeout_at};

use crate::socket::Socket;
use crate::stats::Stats;

const KEY_MS: f64 = 100.0;
/// A client sends a key this long after it was pressed, with those that have come since.
const BATCH_MS: f64 = 200.0;
/// The bytes of the header of a short WebSocket frame from a client.
const FRAME_HEADER: u64 = 6;

pub struct Player {
    pub client: Client,
    socket: Socket,
    bot: SimpleBot,
    began: Instant,
    next_key: f64,
    next_batch: f64,
}

impl Player {
    /// After so many pieces the player drops each one unmoved, and soon loses.
    pub async fn connect(port: u16, room: &str, key: Secret, piece_limit: u32) -> anyhow::Result<Player> {
        let socket = Socket::open(port, &format!("api/rooms/{room}")).await?;
        let client = Client::new(Session::new(RoomHello::new(Secret(rand::random()), key, "Load".into())));
        let (bot, next_key) = (SimpleBot::new(piece_limit), rand::random_range(0.0..KEY_MS + BATCH_MS));
        Ok(Player { client, socket, bot, began: Instant::now(), next_key, next_batch: next_key + BATCH_MS })
    }

    pub async fn greet(&mut self) -> anyhow::Result<()> {
        self.socket.send(wire::encode_hello(&self.client.session.hello)).await
    }

    fn now(&self) -> f64 {
        self.began.elapsed().as_secs_f64() * 1000.0
    }

    /// Waits for a message, or until the next batch is due.
    pub async fn next(&mut self) -> anyhow::Result<Option<Bytes>> {
        let due = self.began + Duration::from_secs_f64(self.next_batch / 1000.0);
        timeout_at(due, self.socket.next()).await.ok().transpose()
    }

    fn press_keys(&mut self, now: f64, stats: &RefCell<Stats>) {
        while self.next_key <= now {
            if let Some(game) = self.client.game(self.next_key) {
                self.bot.press_next_key(game);
                stats.borrow_mut().keys += 1;
            }
            self.next_key += KEY_MS;
        }
    }

    pub fn is_in_play(&mut self, stats: &RefCell<Stats>) -> bool {
        let now = self.now();
        self.press_keys(now, stats);
        self.client.game(now).is_some()
    }

    /// Returns whether the player has been given a new game.
    pub fn receive(&mut self, message: FromRoom, stats: &RefCell<Stats>) -> bool {
        let now = self.now();
        self.press_keys(now, stats);
        let is_replaced = self.client.receive(message, now);
        if is_replaced {
            self.bot.reset();
        }
        is_replaced
    }

    /// Sends what is due, and returns the game's time of the last batch that had keys.
    pub async fn flush(&mut self, stats: &RefCell<Stats>) -> anyhow::Result<Option<Ms>> {
        let (now, mut sent) = (self.now(), None);
        self.press_keys(now, stats);
        for message in self.client.poll(now) {
            if let ToRoom::Input(batch) = &message {
                sent = sent.max((!batch.inputs.items.is_empty()).then_some(batch.inputs.until));
                self.next_batch = now;
            }
            let bytes = wire::encode(&message);
            stats.borrow_mut().count_message(bytes.len() as u64 + FRAME_HEADER);
            self.socket.send(bytes).await?;
        }
        if self.next_batch <= now {
            self.next_batch = self.next_key + BATCH_MS;
        }
        Ok(sent)
    }
}
