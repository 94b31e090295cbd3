//! Enters a member's solo games in their clubs' tables, in the background.
//!
//! The games wait in the history, so those that were played offline go with the next game or visit of that day. The server
//! counts a game for the day on which it arrives.

use tetris_core::{Day, Replay};
use tetris_net::Refusal;
use tetris_net::club::Table;
use tetris_net::matchmaking::{FromMatchmaker, ToMatchmaker};

use super::matchmaker::{Incoming, Matchmaker};
use crate::context::effect::{SocketEvent, SocketId};
use crate::context::identity;
use crate::context::state::Context;
use crate::store::bookmarks::Bookmarks;
use crate::store::records::Record;
use crate::store::records::history::History;

#[derive(Default)]
pub(crate) struct Submissions {
    batch: Option<Batch>,
}

struct Batch {
    server: Matchmaker,
    /// The date of the latest game that was looked at.
    until: u64,
    /// The table and the date of each game that has had no answer.
    awaited: Vec<(Table, u64)>,
}

fn suits(table: Table, record: &Record, today: Day) -> bool {
    let is_own_solo = record.ranked && !record.is_round() && record.borrowed.is_none();
    let is_table_game =
        |code: &String| Replay::decode(code).is_ok_and(|game| table.takes(game.config(), today));
    is_own_solo
        && record.mode == table.mode(today)
        && record.result().is_some()
        && record.lines > 0
        && record.replay.as_ref().is_some_and(is_table_game)
}

impl Batch {
    /// Sends the best new game for each table that the player is in.
    fn start(cx: &mut Context) -> Option<Batch> {
        let bookmarks: Bookmarks = cx.store.load();
        let tables =
            Some(bookmarks.tables()).filter(|tables| !tables.is_empty() && cx.device.has_server())?;
        let (History(mut games), today) = (cx.store.load(), cx.today());
        // A clock that has been set back must not hold up every later game.
        let since = Some(bookmarks.entered_until)
            .filter(|date| (today.first_ms()..=cx.device.date()).contains(date))
            .unwrap_or(today.first_ms());
        games.retain(|game| (since + 1..=cx.device.date()).contains(&game.at));
        let until = games.iter().map(|game| game.at).max()?;
        let mut batch =
            Batch { server: Matchmaker::new(identity::introduce(cx).0), until, awaited: Vec::new() };
        for &table in tables {
            let suited = games.iter().filter(|game| suits(table, game, today));
            let best = suited.reduce(|best, game| if game.beats(Some(best)) { game } else { best });
            if let Some(Record { at, replay: Some(replay), .. }) = best {
                batch.server.ask(cx, ToMatchmaker::Submit(table, replay.clone()));
                batch.awaited.push((table, *at));
            }
        }
        Some(batch)
    }
}

impl Submissions {
    pub fn next_wake(&self) -> Option<f64> {
        self.batch.as_ref()?.server.next_wake()
    }

    pub fn advance(&mut self, cx: &mut Context) {
        if self.batch.is_none() && std::mem::take(&mut cx.has_games_to_enter) {
            self.batch = Batch::start(cx);
        }
        let Some(batch) = &mut self.batch else { return };
        batch.server.advance(cx);
        if batch.awaited.is_empty() {
            cx.store.update(|bookmarks: &mut Bookmarks| bookmarks.entered_until = batch.until);
            self.stop(cx);
        } else if batch.server.is_failing() {
            self.stop(cx);
        }
    }

    pub fn receive(&mut self, cx: &mut Context, id: SocketId, signal: &SocketEvent) {
        let Some(batch) = self.batch.as_mut().filter(|batch| !batch.awaited.is_empty()) else { return };
        let Some(Incoming::Message(message)) = batch.server.receive(cx, id, signal) else { return };
        match message {
            FromMatchmaker::Refused(_) | FromMatchmaker::Submitted(Err(Refusal::NoDatabase)) => self.stop(cx),
            FromMatchmaker::Submitted(answer) => {
                cx.entries_answered += 1;
                let (table, date) = batch.awaited.remove(0);
                if answer == Err(Refusal::NotMember) {
                    cx.store.update(|bookmarks: &mut Bookmarks| bookmarks.leave_table(table));
                }
                // Another tab may have sent the same game.
                if date == batch.until && answer != Err(Refusal::RepeatedGame) {
                    cx.table_places = Some(answer);
                }
            }
            _ => {}
        }
    }

    fn stop(&mut self, cx: &mut Context) {
        self.batch.take().into_iter().for_each(|mut batch| batch.server.close(cx));
    }
}
