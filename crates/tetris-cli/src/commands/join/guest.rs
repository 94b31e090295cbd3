//! The program as a server knows it, from one room to the next.

use std::time::Instant;

use serde_json::json;
use tetris_net::Secret;
use tetris_net::room::{Lobby, MatchResult};

use super::bot_player::BotPlayer;
use crate::failure::Failure;
use crate::online::{Site, new_secret};
use crate::output::{Output, printable};

pub struct Guest {
    pub site: Site,
    pub key: Secret,
    pub name: String,
    pub player: BotPlayer,
    /// How many more matches it may play, if there is a limit.
    pub matches_left: Option<u32>,
    output: Output,
    began: Instant,
    /// The record of the last match that was reported. The server may send a result twice.
    last_record: String,
}

impl Guest {
    pub fn new(
        site: Site,
        name: String,
        player: BotPlayer,
        matches: Option<u32>,
        output: Output,
    ) -> Result<Guest, Failure> {
        let (key, began) = (new_secret()?, Instant::now());
        Ok(Guest {
            site,
            key,
            name,
            player,
            matches_left: matches,
            output,
            began,
            last_record: String::new(),
        })
    }

    pub fn now(&self) -> f64 {
        self.began.elapsed().as_secs_f64() * 1000.0
    }

    pub fn is_done(&self) -> bool {
        self.matches_left == Some(0)
    }

    /// Tells a person what the program is doing, in words that follow its name.
    pub fn tell(&self, words: &str) {
        if !self.output.wants_json() {
            eprintln!("{} {words}", printable(&self.name));
        }
    }

    pub fn report(&mut self, lobby: &Lobby, finished: &MatchResult) -> Result<(), Failure> {
        let Some(board) =
            lobby.own().and_then(|own| own.board).filter(|_| finished.record != self.last_record)
        else {
            return Ok(());
        };
        self.last_record.clone_from(&finished.record);
        self.matches_left = self.matches_left.map(|left| left.saturating_sub(1));
        let link = finished.id.as_ref().map(|id| format!("{}?match={}", self.site.url, id.as_str()));
        let has_won = finished.ranking.is_won_by(board.into());
        let players = lobby.seats.iter().filter(|seat| seat.board.is_some());
        let scores = players
            .map(|seat| format!("{} {}", printable(&seat.name), seat.wins))
            .collect::<Vec<_>>()
            .join(", ");
        self.output.show(
            || json!({ "won": has_won, "seat": board, "link": link, "record": finished.record }),
            || {
                format!(
                    "{}: {scores}  {}",
                    if has_won { "Won" } else { "Not won" },
                    link.as_deref().unwrap_or("")
                )
            },
        )
    }
}
