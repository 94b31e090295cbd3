//! Follows a game through its pictures, by a beam search for the placements that explain them best.
//!
//! No one picture is trusted: it may be torn, flashing or blank, and a piece at rest may yet be tucked. A guess is dropped
//! only when later pictures have shown it to be wrong.

use std::rc::Rc;

use tetris_core::{Ms, Piece};

use super::frames::{Frame, HEIGHT, Rows};
use super::placements::{self, FULL_ROW};

const BEAM: usize = 10;
/// A wrong cell costs this much, and a cell of the falling piece 1, so that a piece at rest is taken to have locked.
const WRONG_CELL: u32 = 8;
/// A picture with more wrong cells than this tells nothing.
const MOST_WRONG: u32 = 10;
/// A guess that has cost this much more than the best is dropped.
const MARGIN: u32 = 4 * MOST_WRONG * WRONG_CELL;
/// A stack is *confirmed* by a picture with no wrong cell, or by two with no more than this.
const CONFIRMING: u32 = 1;
/// The cleared rows are gone within this time. No two pieces lock within the shorter one.
const CLEAR_MS: Ms = 800;
const LEAST_MS_A_PIECE: Ms = 90;
/// The game is lost sight of when no picture has confirmed the best guess for this long.
const LOST_MS: Ms = 1500;
const RETRY_MS: Ms = 150;
/// A stack to start from is what this many pictures in a row have in common.
const STEADY_FRAMES: usize = 3;
/// Any stack but an empty one is trusted only if this many placements follow from it.
const LEAST_LOCKS: usize = 4;

#[derive(Clone)]
pub(super) struct Lock {
    /// The first picture that shows the piece at rest.
    pub frame: usize,
    pub piece: Piece,
    pub lines: u32,
    pub after: Rows,
}

/// A part of the game in which every stack was seen.
pub(super) struct Stretch {
    pub first_frame: usize,
    pub rows: Rows,
    pub locks: Vec<Lock>,
}

/// The latest lock of a guess. The earlier ones are shared with other guesses, in one list.
struct Step {
    lock: Lock,
    previous: Option<usize>,
    /// Whether the stack before the lock was confirmed.
    was_confirmed: bool,
}

#[derive(Clone)]
struct Guess {
    stack: Rows,
    cost: u32,
    step: Option<usize>,
    /// When the latest piece locked, and the stack with its full rows if it cleared any.
    locked: Option<Ms>,
    uncleared: Option<Rows>,
    is_confirmed: bool,
    /// Whether a picture has come near to confirming it.
    is_half_confirmed: bool,
    /// A stack to start from may have a cell of the falling piece in it. So no cell is excused until it has outlasted that piece.
    is_trusted: bool,
    /// The piece that was in the preview at the latest lock.
    expected: Option<char>,
    /// The latest picture to have confirmed this stack or an earlier one.
    last_seen: usize,
    clearing: Option<Rc<[Piece]>>,
}

/// Counts the cells in which a picture differs from a stack and one falling piece, and the cells of that piece.
fn compare(picture: &Rows, stack: &Rows) -> (u32, u32) {
    let rows = picture.iter().zip(stack).filter(|&(_, &row)| row != FULL_ROW);
    let (missing, extra) = rows.fold((0, 0), |(missing, extra), (seen, row)| {
        (missing + (row & !seen).count_ones(), extra + (seen & !row).count_ones())
    });
    (missing + extra.saturating_sub(4), extra.min(4))
}

impl Guess {
    fn look_at(&mut self, index: usize, frame: &Frame) {
        let cost = |(wrong, falling): (u32, u32)| (wrong * WRONG_CELL + falling).min(MOST_WRONG * WRONG_CELL);
        let plain = compare(&frame.rows, &self.stack);
        let uncleared =
            self.uncleared.filter(|_| self.locked.is_some_and(|locked| frame.time - locked < CLEAR_MS));
        // A clear costs a little while it lasts, or it would be taken to have begun early.
        self.cost +=
            uncleared.map_or(u32::MAX, |rows| cost(compare(&frame.rows, &rows)) + 1).min(cost(plain));
        // A row that was wrongly taken to clear leaves a stack two cells short. Only the top edge cuts a piece in half.
        let is_half_a_piece = plain.1 == 2 && frame.rows[HEIGHT - 1] == self.stack[HEIGHT - 1];
        if plain.0 <= if self.is_trusted { CONFIRMING } else { 0 } && !is_half_a_piece {
            self.is_trusted |= self.locked.is_some();
            self.is_confirmed |= std::mem::replace(&mut self.is_half_confirmed, true) || plain.0 == 0;
            self.last_seen = index;
        }
    }

    /// Lists the pieces that may have locked by this picture.
    fn candidates(&mut self, frame: &Frame) -> Vec<Piece> {
        let (wrong, _) = compare(&frame.rows, &self.stack);
        let extra = std::array::from_fn(|y| frame.rows[y] & !self.stack[y]);
        let mut pieces = if wrong <= MOST_WRONG { placements::seen(&self.stack, &extra) } else { Vec::new() };
        if wrong > 0 && self.is_confirmed {
            pieces
                .extend(self.clearing.get_or_insert_with(|| placements::clearing(&self.stack).into()).iter());
        }
        pieces
    }

    fn after(&self, piece: Piece, index: usize, &Frame { time, preview, .. }: &Frame) -> (Guess, Step) {
        let placed = placements::with_piece(&self.stack, &piece);
        let (stack, lines) = (
            placements::without_full_rows(&placed),
            placed.iter().filter(|&&row| row == FULL_ROW).count() as u32,
        );
        // Two pieces that turn up together may have come in either order.
        let is_hasty = self.locked.is_some_and(|locked| time - locked < LEAST_MS_A_PIECE);
        // Two kinds of piece can leave the same stack once a row has cleared.
        let is_unexpected = self.expected.is_some_and(|kind| kind != piece.kind().letter());
        let guess = Guess {
            stack,
            cost: self.cost + WRONG_CELL * (u32::from(is_hasty) + u32::from(is_unexpected)),
            is_half_confirmed: false,
            expected: preview,
            locked: Some(time),
            uncleared: (lines > 0).then_some(placed),
            is_confirmed: false,
            clearing: None,
            ..*self
        };
        let lock = Lock { frame: index, piece, lines, after: stack };
        (guess, Step { lock, previous: self.step, was_confirmed: self.is_confirmed && !is_hasty })
    }
}

/// Follows the game from a stack until it is lost sight of. Returns the best guess, and all the guesses' steps.
fn track(frames: &[Frame], first: usize, stack: Rows) -> (Guess, Vec<Step>) {
    let start = Guess {
        stack,
        cost: 0,
        step: None,
        locked: None,
        uncleared: None,
        is_confirmed: false,
        is_half_confirmed: false,
        expected: None,
        is_trusted: stack == [0; HEIGHT],
        last_seen: first,
        clearing: None,
    };
    let (mut beam, mut steps) = (vec![start], Vec::new());
    for (index, frame) in frames.iter().enumerate().skip(first) {
        if frame.time - frames[beam[0].last_seen].time > LOST_MS && index > beam[0].last_seen + STEADY_FRAMES
        {
            break;
        }
        // A blank picture would favour whichever guess has the least on its board.
        if frame.rows == [0; HEIGHT] && beam[0].stack != frame.rows {
            continue;
        }
        let mut guesses = Vec::new();
        for mut guess in beam.drain(..) {
            let pieces = guess.candidates(frame).into_iter();
            let locked: Vec<_> = pieces.map(|piece| guess.after(piece, index, frame)).collect();
            guesses.push((guess, None));
            guesses.extend(locked.into_iter().map(|(guess, step)| (guess, Some(step))));
        }
        guesses.iter_mut().for_each(|(guess, _)| guess.look_at(index, frame));
        guesses.sort_by_key(|(guess, _)| guess.cost);
        for (mut guess, step) in guesses {
            let is_near = beam.first().is_none_or(|best: &Guess| guess.cost <= best.cost + MARGIN);
            if beam.len() < BEAM && is_near && beam.iter().all(|other| other.stack != guess.stack) {
                guess.step = step.as_ref().map(|_| steps.len()).or(guess.step);
                steps.extend(step);
                beam.push(guess);
            }
        }
    }
    (beam.swap_remove(0), steps)
}

/// Cuts a guess's locks into stretches, leaving out each lock that has an unconfirmed stack before or after it.
fn confirmed(guess: &Guess, steps: &[Step], start: Stretch) -> Vec<Stretch> {
    let mut own: Vec<_> =
        std::iter::successors(guess.step, |&step| steps[step].previous).map(|step| &steps[step]).collect();
    own.reverse();
    let (mut stretches, mut current) = (Vec::new(), start);
    for (index, step) in own.iter().enumerate() {
        if step.was_confirmed && own.get(index + 1).map_or(guess.is_confirmed, |next| next.was_confirmed) {
            current.locks.push(step.lock.clone());
        } else {
            let next = Stretch { first_frame: step.lock.frame, rows: step.lock.after, locks: Vec::new() };
            stretches.push(std::mem::replace(&mut current, next));
        }
    }
    stretches
        .into_iter()
        .chain([current])
        .filter(|stretch| stretch.locks.len() >= if stretch.rows == [0; HEIGHT] { 1 } else { LEAST_LOCKS })
        .collect()
}

/// Returns the stack that these pictures agree on, unless rows are being cleared in them.
fn steady(frames: &[Frame]) -> Option<Rows> {
    let mut rows: Rows =
        std::array::from_fn(|y| frames.iter().fold(FULL_ROW, |row, frame| row & frame.rows[y]));
    // A stack has no empty row, so whatever is above one is falling.
    let height = rows.iter().position(|&row| row == 0).unwrap_or(HEIGHT);
    rows[height..].fill(0);
    (!rows.contains(&FULL_ROW) && frames.iter().all(|frame| compare(&frame.rows, &rows).0 == 0))
        .then_some(rows)
}

pub(super) fn follow(frames: &[Frame]) -> Vec<Stretch> {
    let (mut stretches, mut first_frame) = (Vec::new(), 0);
    while let Some(window) = frames.get(first_frame..first_frame + STEADY_FRAMES) {
        let Some(rows) = steady(window) else {
            first_frame += 1;
            continue;
        };
        let (guess, steps) = track(frames, first_frame, rows);
        stretches.extend(confirmed(&guess, &steps, Stretch { first_frame, rows, locks: Vec::new() }));
        let retry = frames[guess.last_seen].time + RETRY_MS;
        first_frame = frames.partition_point(|frame| frame.time < retry);
    }
    stretches
}
