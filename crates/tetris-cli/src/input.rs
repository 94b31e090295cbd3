//! Where input comes in, from an argument, a file or standard input, and becomes text for the parsers.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tetris_core::{MatchRecord, Replay};
use tetris_study::{ShortId, Study};

use crate::failure::Failure;

/// This is above the longest replay or diagram, so that their own limits give the message.
const MAX_BYTES: u64 = 64 << 20;

/// Reads bytes as UTF-8, or as UTF-16 if they begin with its byte-order mark. Also returns whether any were malformed.
pub fn decode(bytes: &[u8]) -> (String, bool) {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // Files that were joined by `cat` have a mark at the start of each, and the decoder removes only the first.
    (text.replace('\u{feff}', ""), is_malformed)
}

/// Decodes an argument as if it were a file, since it may have come from one, as in `"$(cat queue.txt)"`.
pub fn literal(argument: &str) -> String {
    decode(argument.as_bytes()).0
}

/// Returns the argument itself, or all of standard input if the argument is `-`.
pub fn text(argument: String) -> Result<String, Failure> {
    if argument != "-" {
        return Ok(literal(&argument));
    }
    read(io::stdin(), "standard input")
}

/// As [`text`], but names the cause if that is a short link, which does not hold its study.
pub fn study_text(argument: String) -> Result<String, Failure> {
    let text = text(argument)?;
    match ShortId::in_link(&text).filter(|_| !Study::is_in(&text)) {
        Some(id) => Err(Failure::bad_input(format!(
            "a short link does not hold its study; its server has that at {}",
            id.path()
        ))),
        None => Ok(text),
    }
}

/// Reads one game of ours, from an argument or from standard input as [`text`] does.
pub fn replay(argument: String) -> Result<Replay, Failure> {
    let text = text(argument)?;
    Replay::decode(&text).map_err(|error| {
        if tetris_import::is_likely_replay(&text) || MatchRecord::decode(&text).is_ok() {
            Failure::bad_input(
                "this is a match or another game's replay; `fangkuai import --json` gives each game's own",
            )
        } else {
            error.into()
        }
    })
}

/// Returns the text of the file or the argument, whichever is given. A file named `-` is standard input too.
pub fn text_or_file(argument: Option<String>, file: Option<PathBuf>) -> Result<Option<String>, Failure> {
    let Some(path) = file else { return argument.map(text).transpose() };
    if is_standard(None, Some(&path)) {
        return text("-".into()).map(Some);
    }
    let name = path.display().to_string();
    match File::open(&path).map_err(Failure::from).and_then(|file| read(file, &name)) {
        Err(Failure::Io(error)) => Err(Failure::bad_input(format!("cannot read {name}: {error}"))),
        result => result.map(Some),
    }
}

/// Reads the first `most` bytes of a file, or of standard input if the path is `-`.
pub fn bytes(path: &Path, most: u64) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    if is_standard(None, Some(path)) {
        io::stdin().take(most).read_to_end(&mut bytes)?;
    } else if let Err(error) = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)) {
        return Err(Failure::bad_input(format!("cannot read {}: {error}", path.display())));
    }
    Ok(bytes)
}

pub fn is_standard(argument: Option<&str>, file: Option<&Path>) -> bool {
    argument == Some("-") || file == Some(Path::new("-"))
}

fn read(source: impl Read, name: &str) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Failure::bad_input(format!("{name} is longer than {} MiB", MAX_BYTES >> 20)));
    }
    match decode(&bytes) {
        (text, false) => Ok(text),
        (_, true) => Err(Failure::bad_input(format!("{name} is not UTF-8 text"))),
    }
}
