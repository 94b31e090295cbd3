//! Finished matches that wait for the database. Each becomes a file in the data folder, so that it outlasts the
//! server.

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tetris_net::event::{FixtureId, Outcome};
use tetris_net::{EventCode, MatchId};
use tetris_room::{FixtureResult, MatchReport, SecretHash};
use tokio::fs::{self, File};
use tokio::io::AsyncWriteExt;
use tracing::error;

use crate::store::FinishedMatch;

const PREFIX: &str = "waiting-";
const EXTENSION: &str = "json";
/// A file has this extension until all of it is on the disk.
const PARTIAL_EXTENSION: &str = "part";
const VERSION: u32 = 1;
/// If the disk fails too, this many matches wait in memory.
const MAX_IN_MEMORY: usize = 10_000;

/// What a file holds, as JSON.
#[derive(Serialize, Deserialize)]
struct MatchFile {
    version: u32,
    id: MatchId,
    ended_at: i64,
    duration_ms: u32,
    is_rated: bool,
    winner: Option<u8>,
    /// The hash of each player's key, and their name.
    players: Vec<Option<(String, String)>>,
    record: String,
    fixture: Option<(EventCode, FixtureId, Outcome)>,
}

fn encode(finished: &FinishedMatch) -> io::Result<Vec<u8>> {
    let FinishedMatch { report, ended_at } = finished.clone();
    let MatchReport { id, record, players, winner, is_rated, duration_ms, fixture } = report;
    let fixture = fixture.map(|FixtureResult { event, id, outcome }| (event, id, outcome));
    let players = players.into_iter().map(|seat| seat.map(|(key, name)| (key.to_string(), name))).collect();
    let file =
        MatchFile { version: VERSION, id, ended_at, duration_ms, is_rated, winner, players, record, fixture };
    Ok(serde_json::to_vec(&file)?)
}

fn decode(bytes: &[u8]) -> io::Result<FinishedMatch> {
    let MatchFile { version, id, ended_at, duration_ms, is_rated, winner, players, record, fixture } =
        serde_json::from_slice(bytes)?;
    if version != VERSION {
        return Err(io::Error::other("it was written by a newer fangkuai-server"));
    }
    let player = |(key, name): (String, String)| Some((SecretHash::parse(&key)?, name));
    let players = players.into_iter().map(|seat| seat.and_then(player)).collect();
    let fixture = fixture.map(|(event, id, outcome)| FixtureResult { event, id, outcome });
    Ok(FinishedMatch {
        report: MatchReport { id, record, players, winner, is_rated, duration_ms, fixture },
        ended_at,
    })
}

/// Servers that share a folder may take each other's files, so one that has gone is no error.
fn unless_gone<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

pub struct Spool {
    folder: PathBuf,
    /// The files' names sort by the dates of their matches.
    on_disk: BTreeSet<PathBuf>,
    /// These are newer than those on the disk.
    in_memory: VecDeque<FinishedMatch>,
}

impl Spool {
    /// Finds the matches that an earlier run has left, and proves that more can be written.
    pub async fn open(folder: &Path) -> io::Result<Spool> {
        fs::create_dir_all(folder).await?;
        let mut spool = Spool { folder: folder.into(), on_disk: BTreeSet::new(), in_memory: VecDeque::new() };
        fs::write(folder.join(format!("{PREFIX}probe.{PARTIAL_EXTENSION}")), "probe").await?;
        for partial in spool.files(PARTIAL_EXTENSION).await? {
            unless_gone(fs::remove_file(partial).await)?;
        }
        spool.on_disk = spool.files(EXTENSION).await?;
        Ok(spool)
    }

    pub fn count(&self) -> usize {
        self.on_disk.len() + self.in_memory.len()
    }

    /// The match is only in memory until [`Spool::flush`], since most are stored at once.
    pub fn push(&mut self, finished: FinishedMatch) {
        if self.in_memory.len() < MAX_IN_MEMORY {
            self.in_memory.push_back(finished);
        } else {
            error!("neither the database nor the disk takes a match, and it is lost");
        }
    }

    /// When the oldest match ended that is not yet on the disk.
    pub fn unwritten_since(&self) -> Option<i64> {
        self.in_memory.front().map(|finished| finished.ended_at)
    }

    pub async fn flush(&mut self) -> io::Result<()> {
        while let Some(finished) = self.in_memory.front() {
            self.on_disk.insert(self.write(finished).await?);
            self.in_memory.pop_front();
        }
        Ok(())
    }

    /// A file that cannot be read is left where it is, and passed over until the next start.
    pub async fn oldest(&mut self) -> Option<FinishedMatch> {
        while let Some(path) = self.on_disk.first() {
            match unless_gone(fs::read(path).await.and_then(|bytes| decode(&bytes))) {
                Ok(Some(finished)) => return Some(finished),
                Ok(None) => {}
                Err(error) => error!(%error, "cannot read {}", path.display()),
            }
            self.on_disk.pop_first();
        }
        self.in_memory.front().cloned()
    }

    /// Removes the match that [`Spool::oldest`] has just returned.
    pub async fn remove_oldest(&mut self) -> io::Result<()> {
        match self.on_disk.pop_first() {
            Some(path) => _ = unless_gone(fs::remove_file(path).await)?,
            None => _ = self.in_memory.pop_front(),
        }
        Ok(())
    }

    /// Takes a player out of every match that began before their deletion.
    pub async fn forget(&mut self, player: SecretHash, deleted_at: i64) -> io::Result<()> {
        let forget = |finished: &mut FinishedMatch| {
            finished.began_at() <= deleted_at && finished.report.forget(player)
        };
        self.in_memory.iter_mut().for_each(|finished| _ = forget(finished));
        for path in self.files(EXTENSION).await? {
            let Some(bytes) = unless_gone(fs::read(&path).await)? else { continue };
            match decode(&bytes) {
                Ok(mut finished) => {
                    if forget(&mut finished) {
                        self.write(&finished).await?;
                    }
                }
                Err(_) if String::from_utf8_lossy(&bytes).contains(&player.to_string()) => {
                    unless_gone(fs::remove_file(path).await)?;
                }
                Err(_) => {}
            }
        }
        Ok(())
    }

    async fn files(&self, extension: &str) -> io::Result<BTreeSet<PathBuf>> {
        let (mut entries, mut files) = (fs::read_dir(&self.folder).await?, BTreeSet::new());
        while let Some(entry) = entries.next_entry().await? {
            let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX);
            files.extend(
                Some(entry.path()).filter(|path| is_ours && path.extension() == Some(extension.as_ref())),
            );
        }
        Ok(files)
    }

    async fn write(&self, finished: &FinishedMatch) -> io::Result<PathBuf> {
        let name = format!("{PREFIX}{:014}-{}.{EXTENSION}", finished.ended_at, finished.report.id.as_str());
        let path = self.folder.join(name);
        let partial = path.with_extension(PARTIAL_EXTENSION);
        let written = async {
            let mut file = File::create(&partial).await?;
            file.write_all(&encode(finished)?).await?;
            // Only a flush reports a write that has failed.
            file.flush().await?;
            file.sync_all().await?;
            fs::rename(&partial, &path).await
        };
        if let Err(error) = written.await {
            _ = fs::remove_file(partial).await;
            return Err(error);
        }
        Ok(path)
    }
}
