//! The settings of open rooms of friends, which are kept for the sake of a restart.

use sqlx::{query, query_as};
use tetris_net::{Format, GameType, RoomCode, RoomRules};
use tetris_room::{RoomSettings, SecretHash};

use super::Store;

impl Store {
    /// A room with no settings has been closed, and its row is deleted.
    pub async fn save_rooms(
        &self,
        rooms: &[(RoomCode, Option<RoomSettings>)],
        server_run: u32,
        date: i64,
    ) -> sqlx::Result<()> {
        let mut transaction = self.write().await?;
        for (code, settings) in rooms {
            let statement = match settings {
                None => query("DELETE FROM rooms WHERE code = $1").bind(code.as_str()),
                Some(RoomSettings { rules, host }) => query(
                    "INSERT INTO rooms (code, game_type, wins, host, server_run, saved_at, start_level, seating)
                     VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (code) DO UPDATE SET
                       game_type = $2, wins = $3, host = $4, server_run = $5, saved_at = $6, start_level = $7, seating = $8",
                )
                .bind(code.as_str())
                .bind(rules.game_type as i64)
                .bind(i64::from(rules.wins))
                .bind(host.to_string())
                .bind(i64::from(server_run))
                .bind(date)
.bind(rules.level.map_or(-1, i64::from))
.bind(Format::ALL.iter().position(|&format| format == rules.format).unwrap_or(0) as i64),
            };
            statement.execute(&mut *transaction).await?;
        }
        transaction.commit().await
    }

    /// The settings that an earlier run or another server has left. A row of this run is of a room that it has
    /// closed, and is about to be deleted.
    pub async fn room_settings(
        &self,
        code: &RoomCode,
        server_run: u32,
    ) -> sqlx::Result<Option<RoomSettings>> {
        let select = query_as(
            "SELECT game_type, wins, start_level, seating, host FROM rooms WHERE code = $1 AND server_run <> $2",
        );
        let row = select.bind(code.as_str()).bind(i64::from(server_run)).fetch_optional(&self.pool).await?;
        Ok(row.and_then(|(game_type, wins, level, format, host): (i64, i64, i64, i64, String)| {
            let (game_type, format) =
                (*GameType::ALL.get(game_type as usize)?, *Format::ALL.get(format as usize)?);
            let rules = RoomRules { game_type, wins: wins as u8, level: level.try_into().ok(), format };
            Some(RoomSettings { rules, host: SecretHash::parse(&host).unwrap_or(SecretHash::NOBODY) })
        }))
    }
}
