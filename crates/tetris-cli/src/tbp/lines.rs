//! Reading lines without waiting for them, and in bounded memory.

use std::{
    io::{BufRead, BufReader, Read},
    sync::mpsc::{self, Receiver},
    thread,
};

use crate::input;

/// The longest line that is read. A `start` message is only about 2 kB.
pub const MAX_LINE_BYTES: usize = 1 << 20;

pub enum TextLine {
    Text(String),
    TooLong,
}

/// Returns the lines of `source` that are not blank. A thread reads them until `source` ends or fails.
pub fn lines_of(source: impl Read + Send + 'static) -> Receiver<TextLine> {
    let (sender, receiver) = mpsc::sync_channel(16);
    thread::spawn(move || {
        let mut reader = BufReader::new(source);
        loop {
            let mut bytes = Vec::new();
            if reader.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).ok()? == 0 {
                return Some(());
            }
            if bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
                sender.send(TextLine::TooLong).ok()?;
                reader.skip_until(b'\n').ok()?;
                continue;
            }
            // A damaged line is passed on all the same, so that whoever parses it can say what was wrong.
            let (text, _) = input::decode(&bytes);
            let text = text.trim();
            if !text.is_empty() {
                sender.send(TextLine::Text(text.to_owned())).ok()?;
            }
        }
    });
    receiver
}
