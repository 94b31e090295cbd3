//! `fangkuai import`: a TETR.IO or Jstris replay or a NestrisChamps capture, as a match of ours.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::{Value, json};
use tetris_core::{MatchRecord, Playback, Replay};
use tetris_import::{Imported, LeftOut, MAX_BYTES, VerifiedGame};
use time::OffsetDateTime;

use crate::output::{Output, printable};
use crate::{draw, failure::Failure, input, json};

#[derive(clap::Args)]
pub struct Args {
    /// A .ttrm, .ttr or .ngf file, a file that holds a Jstris replay or a match of ours, or - for standard input
    file: PathBuf,
}

pub fn run(args: Args, output: Output) -> Result<(), Failure> {
    let imported = read(args.file)?;
    output.print(&if output.wants_json() { json_report(&imported)? } else { text_report(&imported)? })
}

/// Imports a file, and says which rounds are left out. A Jstris string or a link that was given in place of a file's name
/// is taken as it is.
pub(super) fn read(file: PathBuf) -> Result<Imported, Failure> {
    let bytes = match file.to_str().filter(|text| tetris_import::is_likely_replay(text) && !file.exists()) {
        Some(text) => text.into(),
        None => input::bytes(&file, MAX_BYTES as u64 + 1)?,
    };
    let imported = tetris_import::import(&bytes)?;
    for LeftOut { round, why, .. } in &imported.left_out {
        writeln!(io::stderr(), "fangkuai: round {} is left out: {}", round + 1, printable(&why.to_string()))?;
    }
    let unread: usize = imported.games.iter().map(|game| game.replay.config().unread_parts()).sum();
    if unread > 0 {
        writeln!(
            io::stderr(),
            "fangkuai: parts of the capture that could not be read, and are passed over: {unread}"
        )?;
    }
    Ok(imported)
}

pub(super) fn name(record: &MatchRecord, player: usize) -> String {
    match record.players()[player].name.as_str() {
        "" if record.players()[player].bot.is_some() => "bot".to_owned(),
        "" => "player".to_owned(),
        name => printable(name),
    }
}

fn json_report(imported: &Imported) -> Result<String, Failure> {
    let game = |VerifiedGame { round, seat, player, replay, .. }: &VerifiedGame| {
        let (name, code) = (&imported.record.players()[*player].name, replay.encode()?);
        let (date, moves) = (imported.date, moves(replay));
        Ok(json!({ "round": round, "seat": seat, "name": name, "date": date, "replay": code, "moves": moves })
            .to_string())
    };
    let games = imported.games.iter().map(game).collect::<Result<Vec<_>, Failure>>()?;
    Ok(format!("[{}]", games.join(",")))
}

fn moves(replay: &Replay) -> Vec<Value> {
    let (mut playback, mut moves) = (Playback::new(replay.clone()), Vec::new());
    while playback.next_lock() {
        moves.extend(playback.state().last_lock().map(|lock| {
            let mut fields = json::piece(&lock.piece);
            fields["lines"] = lock.clear.lines.into();
            fields["attack"] = lock.clear.attack.into();
            fields
        }));
    }
    moves
}

fn text_report(Imported { source, date, record, .. }: &Imported) -> Result<String, Failure> {
    let name = |player| name(record, player);
    let mut text = format!("{}: ", source.name());
    text += &match record.wins()[..] {
        [first, second] => format!("{} {first} – {second} {}", name(0), name(1)),
        _ => record.rounds().iter().flat_map(|round| &round.games).take(1).map(mode).collect(),
    };
    text.extend(date.and_then(describe_date));
    text += "\n\nround  time       pieces  lines  attack    score\n";
    for (index, round) in record.rounds().iter().enumerate() {
        for (player, game) in round.games.iter().enumerate() {
            let number = if player == 0 { (index + 1).to_string() } else { String::new() };
            let result = if round.ranking.is_won_by(player) { ", won" } else { "" };
            text += &format!("{number:>5}  {}  {}{result}\n", figures(game), name(player));
        }
        if round.games.is_empty() {
            let result = round.winner().map(|winner| format!("  {}, won", name(winner))).unwrap_or_default();
            text += &format!("{:>5}  {:41}{result}\n", index + 1, "left out");
        }
    }
    Ok(format!("{text}\nTo watch it, add #m= and this to the game's address:\n{}", record.encode()?))
}

fn describe_date(ms: u64) -> Option<String> {
    let date = OffsetDateTime::from_unix_timestamp((ms / 1000).try_into().ok()?).ok()?;
    Some(format!(", on {} at {:02}:{:02} UTC", date.date(), date.hour(), date.minute()))
}

fn mode(game: &Replay) -> &'static str {
    game.config().mode().name()
}

fn figures(game: &Replay) -> String {
    let mut playback = Playback::new(game.clone());
    playback.seek(game.end());
    let state = playback.state();
    let attack = state.modern().map_or(0, |modern| modern.attack());
    let score = if game.config().has_score() { state.score().to_string() } else { String::new() };
    format!(
        "{:9}  {:6}  {:5}  {attack:6}  {score:>7}",
        draw::clock(state.time()),
        state.pieces(),
        state.lines()
    )
}
