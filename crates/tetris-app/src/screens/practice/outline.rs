//! A chapter's tree as rows to show: one for each run of steps that has no choice in it.

use std::sync::Arc;

use tetris_core::modern::Tetromino;
use tetris_study::{Chapter, Step};

/// Three pages of so many steps are shown: the one that the player is in, and one on each side.
const PAGE: usize = 60;
const LONGEST_CAPTION: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chip {
    pub step: usize,
    pub depth: usize,
    pub piece: Option<Tetromino>,
    pub has_comment: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// How many choices lead to it.
    pub indent: usize,
    /// How the first comment of a variation begins.
    pub caption: String,
    pub chips: Vec<Chip>,
}

/// For each step, whether it is one of several after the same step, and how many such choices lead to it.
fn choices(chapter: &Chapter) -> Vec<(bool, usize)> {
    let (mut is_choice, mut path) = (vec![false; chapter.steps().len()], Vec::new());
    for (index, step) in chapter.steps().iter().enumerate() {
        if let Some(&sibling) = path.get(step.depth()) {
            (is_choice[sibling], is_choice[index]) = (true, true);
        }
        path.truncate(step.depth());
        path.push(index);
    }
    let mut indents = Vec::new();
    let choice = |(step, is_choice): (&Arc<Step>, bool)| {
        indents.truncate(step.depth());
        let indent = indents.last().unwrap_or(&0) + usize::from(is_choice);
        indents.push(indent);
        (is_choice, indent)
    };
    chapter.steps().iter().zip(is_choice).map(choice).collect()
}

pub fn rows(chapter: &Chapter, current: usize) -> Vec<Row> {
    let (first, mut rows) = ((current / PAGE).saturating_sub(1) * PAGE, Vec::<Row>::new());
    for (index, (is_choice, indent)) in choices(chapter).into_iter().enumerate().skip(first).take(3 * PAGE) {
        if is_choice || rows.is_empty() {
            rows.push(Row { indent, caption: String::new(), chips: Vec::new() });
        }
        let (step, row) = (chapter.step(index), rows.last_mut().expect("one has just been added"));
        if indent > 0 && row.caption.is_empty() {
            row.caption = step.comment.chars().take(LONGEST_CAPTION).collect();
        }
        let (piece, has_comment) = (step.piece.map(|pose| pose.piece), !step.comment.is_empty());
        row.chips.push(Chip { step: index, depth: step.depth(), piece, has_comment });
    }
    rows
}
