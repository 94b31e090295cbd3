//! Reads the book's text. Each diagram is one stage, and they are joined here into whole variations.

use tetris_bot::Bitboard;
use tetris_core::modern::{HEIGHT, Tetromino, VISIBLE_HEIGHT, WIDTH};

use super::opener::Opener;
use super::variation::{Part, PartSet, Variation};

/// The pieces of a diagram, in the order in which they become parts. Lower case is a second piece of one kind.
const LETTERS: &str = "IJLOSZijloszTt";
/// Each stage multiplies the variations, so a short text could otherwise ask for billions.
const MAX_VARIATIONS: usize = 1000;

/// Why a text is not a book.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} of the opener book {kind}")]
pub struct ParseError {
    /// Lines are counted from 1.
    pub line: usize,
    pub kind: ParseErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseErrorKind {
    #[error("should be \"opener NAME\"")]
    NoOpener,
    #[error("is not a comment, \"opener NAME\", \"builds 0 to {}\" or a row of {WIDTH} cells", Opener::BAGS)]
    UnknownLine,
    #[error(
        "begins a diagram that must have 1 to {VISIBLE_HEIGHT} rows, a piece, and four cells for each letter"
    )]
    BadDiagram,
    #[error("begins an opener that has no diagram on an empty board")]
    NoFirstStage,
    #[error(
        "begins an opener of more than {MAX_VARIATIONS} variations, {} pieces or {HEIGHT} rows",
        Variation::MAX_PARTS
    )]
    TooLarge,
}

/// An opener as the text has it.
struct Entry<'a> {
    line: usize,
    name: &'a str,
    bags: u32,
    diagrams: Vec<Diagram>,
}

struct Diagram {
    /// The cells that are there when the stage begins.
    base: Bitboard,
    pieces: Vec<(Tetromino, [(usize, usize); 4])>,
}

pub(super) fn openers(text: &str) -> Result<Vec<Opener>, ParseError> {
    entries(text)?.iter().map(Entry::opener).collect()
}

fn is_row(line: &str) -> bool {
    line.len() == WIDTH && line.chars().all(|cell| matches!(cell, '.' | 'X') || LETTERS.contains(cell))
}

fn entries(text: &str) -> Result<Vec<Entry<'_>>, ParseError> {
    let mut entries = Vec::new();
    let mut lines = (1..).zip(text.lines().map(str::trim)).peekable();
    while let Some((line, content)) = lines.next() {
        let error = |kind| ParseError { line, kind };
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        if let Some(name) = content.strip_prefix("opener ") {
            entries.push(Entry { line, name, bags: 0, diagrams: Vec::new() });
            continue;
        }
        let entry = entries.last_mut().ok_or(error(ParseErrorKind::NoOpener))?;
        if is_row(content) {
            let mut rows = vec![content];
            while let Some((_, row)) = lines.next_if(|(_, next)| is_row(next)) {
                rows.push(row);
            }
            rows.reverse();
            entry.diagrams.push(Diagram::of(&rows).ok_or(error(ParseErrorKind::BadDiagram))?);
        } else {
            let bags = content.strip_prefix("builds ").and_then(|number| number.parse().ok());
            entry.bags =
                bags.filter(|&bags| bags <= Opener::BAGS).ok_or(error(ParseErrorKind::UnknownLine))?;
        }
    }
    if entries.is_empty() { Err(ParseError { line: 1, kind: ParseErrorKind::NoOpener }) } else { Ok(entries) }
}

impl Diagram {
    /// The rows are given from the floor up.
    fn of(rows: &[&str]) -> Option<Diagram> {
        let mut pieces = Vec::new();
        for letter in LETTERS.chars() {
            let cells =
                (0..).zip(rows).flat_map(|(y, row)| row.match_indices(letter).map(move |(x, _)| (x, y)));
            let cells: Vec<_> = cells.collect();
            if !cells.is_empty() {
                pieces.push((Tetromino::from_letter(letter)?, cells.try_into().ok()?));
            }
        }
        let base =
            Bitboard::from_rows(rows.iter().map(|row| row.match_indices('X').map(|(x, _)| 1 << x).sum()));
        (rows.len() <= VISIBLE_HEIGHT && !pieces.is_empty()).then_some(Diagram { base, pieces })
    }

    /// The variation with this as its next stage, or `None` if that is more than a variation can hold.
    fn extend(&self, start: &Variation) -> Option<Variation> {
        if start.parts.len() + self.pieces.len() > Variation::MAX_PARTS {
            return None;
        }
        let uncleared: Vec<_> = start.rows(PartSet::MAX).uncleared().collect();
        let (mut longer, stage) = (start.clone(), start.parts.last().map_or(0, |part| part.stage + 1));
        for &(piece, mut cells) in &self.pieces {
            for (_, y) in &mut cells {
                *y = *uncleared.get(*y)?;
            }
            longer.parts.push(Part { piece, cells, stage, spin_lines: 0 });
        }
        // The stage's first T must be a spin if it lies in a row that the stage fills.
        let end = longer.rows(PartSet::MAX);
        if let Some(part) =
            longer.parts.iter_mut().find(|part| part.stage == stage && part.piece == Tetromino::T)
        {
            let is_cleared =
                |&y: &usize| end.0[y] == Bitboard::FULL_ROW && part.cells.iter().any(|cell| cell.1 == y);
            part.spin_lines = (0..HEIGHT).filter(is_cleared).count();
        }
        Some(longer)
    }
}

impl Entry<'_> {
    fn opener(&self) -> Result<Opener, ParseError> {
        let error = |kind| ParseError { line: self.line, kind };
        if !self.diagrams.iter().any(|diagram| diagram.base.is_empty()) {
            return Err(error(ParseErrorKind::NoFirstStage));
        }
        let mut variations = Vec::new();
        add_variations(Variation::default(), &self.diagrams, &mut variations)
            .ok_or(error(ParseErrorKind::TooLarge))?;
        Ok(Opener::new(self.name, self.bags, variations))
    }
}

/// Adds every way on from `start`, each as far as a later diagram follows. Returns `None` if a limit is passed.
fn add_variations(start: Variation, diagrams: &[Diagram], found: &mut Vec<Variation>) -> Option<()> {
    let (board, found_before) = (start.rows(PartSet::MAX).board(), found.len());
    // An empty board in the middle of an opener is a perfect clear, which ends it.
    let is_finished = !start.parts.is_empty() && board.is_empty();
    for (index, diagram) in diagrams.iter().enumerate() {
        if !is_finished && diagram.base == board {
            add_variations(diagram.extend(&start)?, &diagrams[index + 1..], found)?;
        }
    }
    if found.len() == found_before {
        found.push(start);
    }
    (found.len() <= MAX_VARIATIONS).then_some(())
}
