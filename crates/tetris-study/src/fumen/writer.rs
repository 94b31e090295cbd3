//! Writing pages in order, each as its change from what the one before leaves.

use super::action::{self, COLOURED, MIRROR, NEW_COMMENT, NO_LOCK, RISE};
use super::digits::{self, put};
use super::field::{Field, HEIGHT, UNCHANGED, cell_at, cell_count};
use super::{Diagram, Page, comment, quiz};
use crate::{Error, Fault};

/// The count of pages that repeat a field is one digit.
const MOST_REPEATS: u8 = 63;

/// Writes pages as v115. It fails where the format has no room: for a stack above 23 rows, or for a long comment.
pub fn write(pages: impl IntoIterator<Item = Page>) -> Result<String, Error> {
    let (mut out, mut field, mut carried) = (Vec::new(), Field::new(), String::new());
    // This is where the count is, while the pages since it have changed nothing.
    let mut repeats: Option<usize> = None;
    for (number, page) in (1..).zip(pages) {
        if number > Diagram::MAX_PAGES {
            return Err(Error::new(Fault::DiagramTooManyPages, &[&Diagram::MAX_PAGES]));
        }
        let changes = changes(&field, &Field::of(&page));
        let is_unchanged = changes.iter().all(|&change| change == UNCHANGED);
        match repeats {
            Some(at) if is_unchanged && out[at] < MOST_REPEATS => out[at] += 1,
            _ => {
                for run in changes.chunk_by(u32::eq) {
                    put(&mut out, run[0] * cell_count(HEIGHT) + run.len() as u32 - 1, 2);
                }
                repeats = is_unchanged.then_some(out.len());
                out.extend(repeats.map(|_| 0));
            }
        }
        let has_comment = page.comment != carried || page.flags.restates_comment;
        let action = action::write(page.piece, flags(&page, number == 1, has_comment));
        let action = action.filter(|_| page.board.stack_height() <= HEIGHT as usize);
        put(&mut out, action.ok_or_else(|| Error::new(Fault::DiagramTooHigh, &[&HEIGHT, &number]))?, 3);
        if has_comment {
            comment::write(&mut out, &page.comment)
                .ok_or_else(|| Error::new(Fault::DiagramCommentTooLong, &[&comment::MAX_LENGTH, &number]))?;
        }
        (field, carried) = (Field::after(&page), quiz::carry_over(&page));
    }
    digits::to_text(&out)
}

fn changes(before: &Field, after: &Field) -> Vec<u32> {
    let cells = (0..cell_count(HEIGHT)).map(|index| cell_at(index, HEIGHT));
    cells.map(|cell| UNCHANGED + after.colour(cell) - before.colour(cell)).collect()
}

fn flags(Page { flags, .. }: &Page, is_first: bool, has_comment: bool) -> u32 {
    let all = [
        (RISE, flags.rises),
        (MIRROR, flags.mirrors),
        (COLOURED, is_first != flags.has_unusual_colours),
        (NEW_COMMENT, has_comment),
        (NO_LOCK, flags.is_unlocked),
    ];
    all.into_iter().filter(|&(_, is_set)| is_set).map(|(flag, _)| flag).sum()
}
