//! Writing a position as a diagram of one page.

use super::digits::Text;
use super::field::{HEIGHT, UNCHANGED, cell_at, cell_count, colour_number};
use super::reader::{NEW_COMMENT, PIECE_FORMS, USUAL_COLOURS};
use super::{Quiz, comment};
use crate::{Board, Error, Fault};

/// Writes a modern board as v115, with any hold and queue as a quiz comment. It fails where the format has no room: for a
/// stack above 23 rows, or a queue of over 4,000 pieces or so.
pub fn write(board: &Board, quiz: &Quiz) -> Result<String, Error> {
    if board.stack_height() > HEIGHT as usize {
        return Err(Error::new(Fault::DiagramTooHigh, &[&HEIGHT]));
    }
    let escaped = comment::escape(&quiz.to_comment());
    if escaped.len() > comment::MAX_LENGTH {
        let room = comment::MAX_LENGTH - (escaped.len() - quiz.queue.len());
        return Err(Error::new(Fault::DiagramQueueTooLong, &[&room]));
    }
    let mut text = Text::new();
    write_field(&mut text, board);
    let flags = if quiz.is_empty() { USUAL_COLOURS } else { USUAL_COLOURS | NEW_COMMENT };
    text.put(flags * cell_count(HEIGHT) * PIECE_FORMS, 3);
    if !quiz.is_empty() {
        comment::write(&mut text, &escaped);
    }
    Ok(text.0)
}

fn write_field(text: &mut Text, board: &Board) {
    let cells = cell_count(HEIGHT);
    let colours: Vec<u32> = (0..cells)
        .map(|index| cell_at(index, HEIGHT))
        .map(|(x, y)| colour_number(board.cell(x, y)))
        .collect();
    for run in colours.chunk_by(u32::eq) {
        text.put((UNCHANGED + run[0]) * cells + run.len() as u32 - 1, 2);
    }
    if board.stack_height() == 0 {
        // An unchanged field is followed by the number of pages that repeat it.
        text.put(0, 1);
    }
}
