//! The checks. They know only what the players did, and look only at what a player or a host could see.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use sqlx::{Connection, query_as, query_scalar};
use tetris_net::MatchId;
use tetris_net::matchmaking::RATED_MATCHES_A_PAIR;
use tetris_net::room::FromRoom;
use tetris_room::{MatchReport, SecretHash};

use crate::support::data::{contents, holds, names_in, open_sqlite};

#[derive(Debug, Default)]
pub struct Coverage {
    pub rated: u32,
    pub unplayed: u32,
    pub waited: u32,
    pub deletions: u32,
    pub deleted_while_waiting: u32,
    pub restarts: u32,
    pub turned_away: u32,
}

#[derive(Default)]
pub struct Audit {
    /// Each match in which a player has dropped a piece.
    drops: HashSet<(String, SecretHash)>,
    /// The two players of each match that has begun, in the order of their keys.
    pairs: HashMap<String, [SecretHash; 2]>,
    counted: HashMap<[SecretHash; 2], u32>,
    /// Each player's rating, as the matches that counted have left it.
    ratings: HashMap<SecretHash, u16>,
    deleted_names: Vec<String>,
}

impl Audit {
    pub fn began(&mut self, id: &MatchId, mut players: [SecretHash; 2]) {
        players.sort();
        self.pairs.insert(id.as_str().into(), players);
    }

    pub fn dropped(&mut self, id: &MatchId, player: SecretHash) {
        self.drops.insert((id.as_str().into(), player));
    }

    pub fn check_one_match_each<'a>(&self, in_play: impl Iterator<Item = &'a MatchId>) {
        let mut playing = HashSet::new();
        assert!(
            in_play.flat_map(|id| self.pairs[id.as_str()]).all(|key| playing.insert(key)),
            "two matches at once"
        );
    }

    pub fn stored(&mut self, report: &MatchReport, ratings: &[(u16, u16)]) {
        if ratings.is_empty() {
            return;
        }
        let (id, pair) = (report.id.as_str(), self.pairs[report.id.as_str()]);
        let has_dropped = |key| self.drops.contains(&(id.into(), key));
        let loser = &report.players[1 - usize::from(report.winner.unwrap())];
        assert!(
            loser.as_ref().map_or(pair.into_iter().any(has_dropped), |&(key, _)| has_dropped(key)),
            "an unplayed match counted"
        );
        let counted = self.counted.entry(pair).or_default();
        *counted += u32::from(!ratings.contains(&(0, 0)));
        assert!(*counted <= RATED_MATCHES_A_PAIR, "a pair was not braked");
        for (seat, &(before, after)) in
            report.players.iter().zip(ratings).filter(|(_, change)| **change != (0, 0))
        {
            assert_eq!(self.ratings.insert(seat.as_ref().unwrap().0, after).unwrap_or(1500), before);
        }
    }

    pub fn deleted(&mut self, player: SecretHash) {
        self.ratings.remove(&player);
        self.counted.retain(|pair, _| !pair.contains(&player));
    }

    /// From now on, this name may be nowhere.
    pub fn forbid(&mut self, name: String) {
        self.deleted_names.push(name);
    }

    fn check_names(&self, names: impl IntoIterator<Item = String>) {
        names.into_iter().for_each(|name| {
            assert!(!self.deleted_names.contains(&name), "{name} has outlived its deletion")
        });
    }

    pub fn check_message(&self, message: &FromRoom) {
        match message {
            FromRoom::Lobby(lobby) => self
                .check_names(lobby.seats.iter().chain(&lobby.spectators).map(|member| member.name.clone())),
            FromRoom::Finished(result) => self.check_names(names_in(&result.record)),
            _ => {}
        }
    }

    /// The first folder has the database, and each may have waiting matches.
    pub async fn check_data(&self, folders: &[PathBuf]) {
        let mut database = open_sqlite(&folders[0]).await;
        let rows: Vec<(String, f64)> =
            query_as("SELECT player, rating FROM players").fetch_all(&mut database).await.unwrap();
        let ladder =
            rows.iter().map(|(key, rating)| (SecretHash::parse(key).unwrap(), rating.round() as u16));
        assert_eq!(ladder.collect::<HashMap<_, _>>(), self.ratings, "a rating has moved without a match");
        let mut records: Vec<String> =
            query_scalar("SELECT record FROM matches").fetch_all(&mut database).await.unwrap();
        database.close().await.unwrap();
        for folder in folders {
            self.check_names(self.deleted_names.iter().filter(|name| holds(folder, name)).cloned());
            let files = contents(folder, "waiting-")
                .into_iter()
                .map(|text| text.parse::<serde_json::Value>().unwrap());
            records.extend(files.map(|file| file["record"].as_str().unwrap().to_owned()));
        }
        self.check_names(records.iter().flat_map(|record| names_in(record)));
    }
}
