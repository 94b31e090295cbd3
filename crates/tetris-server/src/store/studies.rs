//! The studies behind short links. Each is kept until all who shared it have deleted themselves.

use sha2::{Digest, Sha256};
use sqlx::{AnyConnection, query, query_scalar};
use tetris_room::SecretHash;
use tetris_study::ShortId;

use super::Store;
use super::deletions::is_deleted_since;

/// A deletion overwrites all of a player's studies in one transaction, which has to be brief.
pub const STUDY_BYTES_A_PLAYER: u32 = 20_000_000;
/// A short code takes less room than its rows do.
const MIN_BYTES: u32 = 1000;

/// A study's code, with the names that its hash gives it.
pub struct SharedStudy {
    pub id: ShortId,
    pub code: String,
    digest: String,
}

impl SharedStudy {
    pub fn new(code: String) -> SharedStudy {
        let hash = Sha256::digest(&code);
        let bits = hash.iter().take(16).fold(0, |bits, &byte| bits << 8 | u128::from(byte));
        let symbol = |place| char::from_digit((bits / 36_u128.pow(place) % 36) as u32, 36);
        let id: String = (0..ShortId::LENGTH as u32).filter_map(symbol).collect();
        SharedStudy {
            id: ShortId::parse(&id).expect("the digits of base 36 are letters and digits"),
            code,
            digest: hash.iter().map(|byte| format!("{byte:02x}")).collect(),
        }
    }

    /// What the study counts as against a limit.
    pub fn bytes(&self) -> u32 {
        u32::try_from(self.code.len()).unwrap_or(u32::MAX).max(MIN_BYTES)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotShared {
    /// The id is another code's, or the host has taken the study down.
    IdTaken,
    /// The player deleted themselves while the request was on its way.
    PlayerDeleted,
    PlayerFull,
}

/// Takes away the player's shares and the studies that only they shared. Returns how many shares there were.
pub(super) async fn delete_sharer(connection: &mut AnyConnection, player: &str) -> sqlx::Result<u64> {
    let select = query_scalar("SELECT coalesce(max(bytes), 0) FROM sharers WHERE player = $1");
    let longest: i64 = select.bind(player).fetch_one(&mut *connection).await?;
    // SQLite may leave a copy of a row that it moves, and this table is too large to rewrite as the ladder is.
    // A code becomes as many spaces, since no row moves while all keep their lengths.
    let blank = query(
        "UPDATE studies SET code = substr($2, 1, length(code))
         WHERE id IN (SELECT study FROM sharers WHERE player = $1)
         AND NOT EXISTS (SELECT 1 FROM sharers WHERE study = studies.id AND player <> $1)",
    );
    blank.bind(player).bind(" ".repeat(longest as usize)).execute(&mut *connection).await?;
    let delete = query("DELETE FROM sharers WHERE player = $1");
    Ok(delete.bind(player).execute(connection).await?.rows_affected())
}

impl Store {
    pub async fn study(&self, id: &ShortId) -> sqlx::Result<Option<String>> {
        let select = query_scalar("SELECT code FROM studies WHERE id = $1");
        let code: Option<String> = select.bind(id.as_str()).fetch_optional(&self.pool).await?;
        Ok(code.filter(|code| !code.trim_start().is_empty()))
    }

    /// `asked_at` is the date on which the player's request arrived.
    pub async fn share_study(
        &self,
        study: &SharedStudy,
        player: SecretHash,
        asked_at: i64,
    ) -> sqlx::Result<Result<(), NotShared>> {
        let mut transaction = self.write().await?;
        if is_deleted_since(&mut transaction, player, asked_at).await? {
            return Ok(Err(NotShared::PlayerDeleted));
        }
        let (id, player, bytes) = (study.id.as_str(), player.to_string(), i64::from(study.bytes()));
        let select = query_scalar(
            "SELECT CAST(coalesce(sum(bytes), 0) AS BIGINT) FROM sharers WHERE player = $1 AND study <> $2",
        );
        let held: i64 = select.bind(&player).bind(id).fetch_one(&mut *transaction).await?;
        if held + bytes > STUDY_BYTES_A_PLAYER.into() {
            return Ok(Err(NotShared::PlayerFull));
        }
        let select = query_scalar("SELECT digest FROM studies WHERE id = $1");
        let digest: Option<String> = select.bind(id).fetch_optional(&mut *transaction).await?;
        if digest.is_some_and(|digest| digest != study.digest) {
            return Ok(Err(NotShared::IdTaken));
        }
        let upsert = query(
            "INSERT INTO studies (id, digest, code) VALUES ($1, $2, $3)
             ON CONFLICT (id) DO UPDATE SET code = $3 WHERE studies.code <> $3",
        );
        upsert.bind(id).bind(&study.digest).bind(&study.code).execute(&mut *transaction).await?;
        let insert =
            query("INSERT INTO sharers (study, player, bytes) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
        insert.bind(id).bind(&player).bind(bytes).execute(&mut *transaction).await?;
        transaction.commit().await.map(Ok)
    }
}
