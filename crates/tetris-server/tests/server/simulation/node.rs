//! What one server has in memory, and its spool.

use std::path::Path;

use tetris_net::RoomCode;
use tetris_room::{MatchQueue, Room};
use tetris_server::spool::Spool;

pub struct Node {
    pub run: u32,
    pub queue: MatchQueue,
    pub rooms: Vec<(RoomCode, Room)>,
    pub spool: Spool,
}

impl Node {
    pub async fn start(folder: &Path, run: u32) -> Node {
        Node {
            run,
            queue: MatchQueue::default(),
            rooms: Vec::new(),
            spool: Spool::open(folder).await.unwrap(),
        }
    }

    pub fn room(&mut self, code: &RoomCode) -> Option<&mut Room> {
        self.rooms.iter_mut().find(|(other, _)| other == code).map(|(_, room)| room)
    }
}

/// The server to which the proxy sends a room.
pub fn node_of(code: &RoomCode) -> usize {
    code.as_str().bytes().map(usize::from).sum::<usize>() % 2
}
