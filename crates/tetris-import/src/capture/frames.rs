//! The frames of an `.ngf` file. `docs/contributors/formats.md` has their layout.

use std::io::{ErrorKind, Read};

use flate2::read::MultiGzDecoder;
use tetris_core::Ms;

use crate::{Fault, Refusal};

pub(super) const WIDTH: usize = 10;
pub(super) const HEIGHT: usize = 20;
/// This is more than an hour at 60 frames a second.
const MAX_MEGABYTES: usize = 20;
const GZIP: [u8; 2] = [0x1f, 0x8b];

const PIECES: &[u8; 7] = b"TJZOSLI";

/// A longer wait between two frames is shortened to this.
const LONGEST_WAIT: Ms = 10_000;
/// A new game shows in this many pictures with no lines and less than this score. The old one's are looked for this far back.
const RESET_FRAMES: usize = 20;
const FRESH_SCORE: u32 = 200;
const RESET_SEARCH: usize = 1000;

/// A board from the floor up. Bit x of a row is set if that cell is taken.
pub(super) type Rows = [u16; HEIGHT];

/// What was read from one picture. Any of it may be wrong.
pub(super) struct Frame {
    game: Option<u32>,
    pub time: Ms,
    pub rows: Rows,
    pub preview: Option<char>,
    pub lines: Option<u32>,
    pub level: Option<u32>,
    pub score: Option<u32>,
}

/// How a file's frames are laid out, which the first byte of each says.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Layout {
    version: u8,
    length: usize,
    /// The byte at which the board begins. Each of its cells takes two bits.
    board: usize,
}

impl Layout {
    fn of(first_byte: u8) -> Option<Layout> {
        let (version, length, board) = match first_byte {
            0x20..0x40 => (1, 71, 20),
            0x40..0x60 => (2, 72, 22),
            0x60..0x80 => (3, 73, 23),
            // Version 4 leaves out the fields that a kind of capture does not have.
            0x90 => (4, 64, 14),
            0x91 => (4, 74, 24),
            0x92 => (4, 65, 15),
            _ => return None,
        };
        Some(Layout { version, length, board })
    }
}

/// Whether these are frames, and not text whose first letter looks like a version.
fn is_unpacked(head: &[u8]) -> bool {
    let Some(Layout { length, .. }) = head.first().copied().and_then(Layout::of) else { return false };
    [length, 2 * length].iter().all(|&start| head.get(start) == head.first())
        && head[..length].windows(8).any(|run| run == [0; 8])
}

/// Whether a file is to be read as a capture, by its first 256 bytes. A browser may have unpacked it as it downloaded.
pub fn is_capture(head: &[u8]) -> bool {
    head.starts_with(&GZIP) || is_unpacked(head)
}

fn unpack(bytes: &[u8]) -> Result<Vec<u8>, Refusal> {
    let (mut unpacked, limit) = (Vec::new(), MAX_MEGABYTES * 1_000_000);
    let source: Box<dyn Read> =
        if bytes.starts_with(&GZIP) { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
    let outcome = source.take(limit as u64 + 1).read_to_end(&mut unpacked);
    match outcome {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(Fault::CutShort.into()),
        Err(_) => Err(Refusal::damaged("gzip")),
        Ok(length) if length > limit => Err(Refusal::new(Fault::CaptureTooLarge, &[&MAX_MEGABYTES])),
        Ok(_) => Ok(unpacked),
    }
}

/// Reads fields from the start of a frame, most significant bit first.
struct Fields(u128);

impl Fields {
    /// A field of all ones could not be read from the picture.
    fn take(&mut self, bits: u32) -> Option<u32> {
        let value = (self.0 >> (u128::BITS - bits)) as u32;
        self.0 <<= bits;
        (value != (1 << bits) - 1).then_some(value)
    }
}

/// Returns the frame, with the time that the capture's own clock gave it.
fn parse(bytes: &[u8], layout: Layout) -> Frame {
    let mut fields = Fields(bytes[..16].iter().fold(0, |word, &byte| word << 8 | u128::from(byte)));
    let _version_and_player = fields.take(if layout.version == 4 { 16 } else { 8 });
    let game = fields.take(16);
    let time = fields.take(28).unwrap_or(0);
    let (lines, level, score) = if layout.version == 1 {
        let score = fields.take(21);
        (fields.take(9), fields.take(6), score)
    } else {
        (fields.take(12), fields.take(8), fields.take(24))
    };
    // Version 4 has the highest bits of the lines and of the score in its second byte.
    let high = if layout.version == 4 { u32::from(bytes[1]) } else { 0 };
    let (lines, score) = (lines.map(|low| low | (high & 4) << 10), score.map(|low| low | (high & 3) << 24));
    let _charge = fields.take(5);
    let preview = fields.take(3).map(|index| char::from(PIECES[index as usize]));
    let (board, mut rows) = (&bytes[layout.board..], [0; HEIGHT]);
    for cell in (0..WIDTH * HEIGHT).filter(|cell| board[cell / 4] >> (6 - cell % 4 * 2) & 3 != 0) {
        rows[HEIGHT - 1 - cell / WIDTH] |= 1 << (cell % WIDTH);
    }
    Frame { game, time, rows, preview, lines, level, score }
}

/// Returns a file's frames, with times that begin at 0 and never run backward.
pub(super) fn read(bytes: &[u8]) -> Result<Vec<Frame>, Refusal> {
    let unpacked = unpack(bytes)?;
    let layout = unpacked.first().copied().and_then(Layout::of).ok_or(Fault::NotACapture)?;
    let length = layout.length;
    if unpacked.chunks(length).any(|frame| Layout::of(frame[0]) != Some(layout)) || !unpacked.contains(&0) {
        return Err(Fault::NotACapture.into());
    }
    if !unpacked.len().is_multiple_of(length) {
        return Err(Fault::CutShort.into());
    }
    let mut frames: Vec<_> = unpacked.chunks(length).map(|frame| parse(frame, layout)).collect();

    let (mut time, mut clock): (Ms, _) = (0, frames[0].time);
    for frame in &mut frames {
        time += frame.time.saturating_sub(std::mem::replace(&mut clock, frame.time)).min(LONGEST_WAIT);
        frame.time = time.min(tetris_core::MAX_TIME);
    }
    Ok(frames)
}

/// Whether the numbers go back to nothing at this picture, and stay there for too long to be a misreading.
fn is_reset(frames: &[Frame], index: usize) -> bool {
    let is_fresh =
        |frame: &Frame| frame.lines == Some(0) && frame.score.is_some_and(|score| score < FRESH_SCORE);
    let has_lines = |frame: &Frame| frame.lines > Some(0);
    let last_lines = || {
        frames[..index]
            .iter()
            .rev()
            .take(RESET_SEARCH)
            .filter(|frame| frame.lines.is_some())
            .take(RESET_FRAMES)
    };
    frames.get(index..index + RESET_FRAMES).is_some_and(|after| after.iter().all(is_fresh))
        && last_lines().take_while(|frame| has_lines(frame)).count() == RESET_FRAMES
}

/// Splits a capture into its games.
pub(super) fn games(frames: &[Frame]) -> impl Iterator<Item = &[Frame]> {
    let mut index = 0;
    frames.chunk_by(move |before, after| {
        index += 1;
        before.game == after.game && !is_reset(frames, index)
    })
}
