//! The whole club, and the chance by which things happen to it.

use std::path::PathBuf;

use oorandom::Rand32;
use tempfile::TempDir;
use tetris_room::ConnectionId;
use tetris_server::store::Store;

use super::audit::{Audit, Coverage};
use super::node::{Node, node_of};
use super::tab::{Place, Tab};
use crate::support::data::{FAIL_WRITES, MEND, holds, run_sql};

const PLAYERS: u8 = 5;
const STEP_MS: u64 = 200;
const START_DATE: i64 = 1_800_000_000_000;

pub struct Club<'a> {
    pub now: u64,
    pub random: Rand32,
    pub store: Store,
    pub is_failing: bool,
    pub nodes: Vec<Node>,
    pub tabs: Vec<Tab>,
    /// A player takes a new name after each deletion.
    pub names: Vec<String>,
    pub connections: u64,
    pub audit: Audit,
    pub coverage: &'a mut Coverage,
    pub folders: [PathBuf; 2],
    _home: TempDir,
}

impl<'a> Club<'a> {
    pub async fn open(seed: u64, coverage: &'a mut Coverage) -> Club<'a> {
        let home = TempDir::new().unwrap();
        let folders = ["first", "second"].map(|name| home.path().join(name));
        let tab = |number| Tab { who: number % PLAYERS, connection: ConnectionId(0), place: Place::Menu };
        Club {
            now: 0,
            random: Rand32::new(seed),
            store: Store::sqlite(&folders[0]).await.unwrap(),
            is_failing: false,
            nodes: vec![Node::start(&folders[0], 0).await, Node::start(&folders[1], 1).await],
            tabs: (0..2 * PLAYERS).map(tab).collect(),
            names: (0..PLAYERS).map(|who| format!("Player {who} since 0.")).collect(),
            connections: 0,
            audit: Audit::default(),
            coverage,
            folders,
            _home: home,
        }
    }

    pub fn date(&self) -> i64 {
        START_DATE + self.now as i64
    }

    pub fn roll(&mut self, below: usize) -> usize {
        self.random.rand_range(0..below as u32) as usize
    }

    pub fn tab_on(&self, connection: ConnectionId) -> Option<usize> {
        self.tabs.iter().position(|tab| tab.connection == connection)
    }

    pub async fn step(&mut self) {
        self.now += STEP_MS;
        let (tab, node) = (self.roll(self.tabs.len()), self.roll(2));
        match self.roll(3000) {
            0..150 if !self.is_failing => self.seek(tab, node).await,
            150..400 => self.press_rematch(tab),
            400..480 => self.leave(tab),
            480..500 => self.reconnect(tab).await,
            500..505 => self.restart(node).await,
            505..510 if !self.is_failing => self.delete(self.tabs[tab].who).await,
            510..520 if !self.is_failing => self.set_failing(true).await,
            520..550 if self.is_failing => self.set_failing(false).await,
            _ => {}
        }
        (0..self.tabs.len()).for_each(|tab| self.play(tab));
        for node in 0..2 {
            self.nodes[node].rooms.iter_mut().for_each(|(_, room)| room.advance(self.now));
            self.carry_output(node).await;
            self.nodes[node].rooms.retain(|(_, room)| !room.is_abandoned());
            if self.now.is_multiple_of(2000) {
                self.renew_claims(node).await;
                self.save(node).await;
                self.pair(node).await;
            }
        }
        self.audit.check_one_match_each(
            self.nodes.iter().flat_map(|node| &node.rooms).filter_map(|(_, room)| room.rated_match()),
        );
        if self.now.is_multiple_of(60_000) {
            self.audit.check_data(&self.folders).await;
        }
    }

    async fn restart(&mut self, node: usize) {
        self.coverage.restarts += 1;
        self.nodes[node] = Node::start(&self.folders[node], self.random.rand_u32()).await;
        for tab in 0..self.tabs.len() {
            match &self.tabs[tab].place {
                Place::Queue(other) if *other == node => self.tabs[tab].place = Place::Menu,
                Place::Room(visit) if node_of(&visit.code) == node => self.reconnect(tab).await,
                _ => {}
            }
        }
    }

    /// When the database is back, someone may delete themselves before the waiting matches have been stored.
    async fn set_failing(&mut self, is_failing: bool) {
        self.is_failing = is_failing;
        run_sql(&self.folders[0], if is_failing { FAIL_WRITES } else { MEND }).await;
        if !is_failing {
            self.renew_claims(0).await;
            self.renew_claims(1).await;
            let who = self.roll(2 * usize::from(PLAYERS));
            if let Some(name) = self.names.get(who) {
                self.coverage.deleted_while_waiting += u32::from(holds(&self.folders[1], name));
                self.delete(who as u8).await;
            }
        }
    }
}
